from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import pytest

from coach.app.solutions import solution_for
from coach.game.cards import UPCARDS, Card, rank_of_value
from coach.game.round import Round
from coach.game.rules import Rules
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.notation.rules import parse_rules
from coach.odds.lookups import LookupTables, SimulatedStrategy
from coach.odds.luck import HandValueTables, LuckTracker
from coach.odds.simulator import play_shoes, shuffled_shoes, simulate_batches
from coach.strategy.chart import CELLS, CODES, Cell, Chart, possible_special_rows
from tests.counting.counter import SYSTEMS
from tests.helpers import REFERENCES, SHIPPED, best_edge, grader_at, here, load, random_rules

HI_LO, KO, HALVES = (SYSTEMS[name] for name in ("hi-lo", "ko", "halves"))
RED_SEVEN = (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)


class Counter:
    def __init__(self, decks, tags, start):
        self.decks, self.tags, self.start = decks, tags, start
        self.running = self.cards = 0

    def see(self, card):
        self.running += self.tags[0 if card.rank == "A" else int(card.rank) - 1]
        self.cards += 1

    def count(self):
        if self.start is None:
            return int(52 * self.running // (52 * self.decks - self.cards))
        return int((self.start + self.running) // 1)


def wild_chart(rng, rules):
    """Any code in any cell, with splits often enough to test re-splits."""
    codes = [code for code in CODES if code not in ("P", "Rp")]
    special = [
        Cell(row, up)
        for row in possible_special_rows(rules)
        for up in UPCARDS
        if rng.random() < 0.5
    ]
    return Chart(
        {
            c: rng.choice(codes + ["P", "Rp"] * 4 * (c.row.kind == "pairs"))
            for c in (*CELLS, *special)
        },
        insures=rng.random() < 0.5,
    )


class Unsolved(NamedTuple):
    """Stands in for a table's values, which wild charts need only where no play is legal."""

    rules: Rules

    def play(self, chart, situation):
        return chart.play(situation) or situation.legal[-1]


def by_the_round_engine(rules, strategy, cards, bet):
    """Each round's net and the count at its bet, as far as the shoe safely goes."""
    seen = Counter(rules.decks, strategy.tags or HI_LO, strategy.start)
    top = len(strategy.charts) - 1
    shoe = Shoe(rules.decks, Random(0), seen)
    shoe.stack(Card(rank_of_value(card + 1), "s") for card in cards)

    def count():
        return min(max(seen.count() - strategy.lowest, 0), top)

    others = [partial(strategy.values.play, chart) for chart in strategy.others]
    while seen.cards < rules.effective_penetration(len(others), max(strategy.hands)) * len(cards):
        spots = strategy.hands[(at_bet := count()) % len(strategy.hands)]
        round_ = Round(rules, shoe, bet, others=others, spots=spots if others else max(spots, 1))
        while round_.situation and seen.cards < len(cards) - 1:
            round_.apply(Move(strategy.values.play(strategy.charts[count()], round_.situation)))
        if seen.cards >= len(cards) - 1:
            return
        yield round_.settlement.net, at_bet


@pytest.mark.parametrize("seed", range(48))
def test_it_equals_the_round_engine_round_for_round(seed):
    rng = Random(seed)
    rules = replace(
        random_rules(rng, rare=24 <= seed < 36), penetration=rng.choice([0.5, 0.75, 0.8])
    )
    is_wild = seed % 2 or seed >= 36
    if is_wild:
        values, chart = Unsolved(rules), wild_chart(rng, rules)
    else:
        values, chart, _ = solution_for(here(), rules)
    strategy = SimulatedStrategy(values, [chart])
    if is_wild:
        strategy = SimulatedStrategy(values, [wild_chart(rng, rules) for _ in range(5)], HI_LO, -2)
    if seed >= 36:
        tags, start = [(HI_LO, None), (HALVES, None), (KO, -3), (RED_SEVEN, -2)][seed % 4]
        strategy = strategy._replace(tags=tags, start=start, hands=(0, 1, 2, 1, 2))
    if seed % 3 == 0:
        strategy = strategy._replace(
            others=[chart, wild_chart(rng, rules), chart][: rng.randint(1, 3)]
        )
    lookups, shoes = (
        LookupTables(strategy),
        shuffled_shoes(rules.decks, 150 // rules.decks, np.random.default_rng(seed)),
    )
    played = play_shoes(lookups, shoes)
    for number, cards in enumerate(shoes.tolist()):
        expected = list(by_the_round_engine(rules, strategy, cards, lookups.bet))
        dealt = played.dealt[:, number]
        ours = list(zip(played.nets[dealt, number], played.counts[dealt, number], strict=True))
        assert ours[: len(expected)] == expected
        assert len(ours) - len(expected) <= (rules.decks == 1)


@pytest.mark.parametrize(
    "rare",
    ["5CC", "OBBO", "BB+1 SPL1", "DAH NDAS", "DHARD", "P22", "FREE RSA", "FREE P22 6CC DAH HSA"],
)
def test_so_it_does_for_each_rare_rule_on_shoes_stacked_with_pairs_to_split(rare):
    rules, rng = parse_rules(f"6D H17 {rare}"), np.random.default_rng(1)
    values, chart, _ = solution_for(here(), rules)
    splitting = {cell: "P" for cell in CELLS if cell.row.kind == "pairs"}
    strategy = SimulatedStrategy(values, [Chart({**chart.codes, **splitting})])
    lookups, shoes = LookupTables(strategy), shuffled_shoes(6, 800, rng)
    shoes[:, 2], shoes[::2, 1] = shoes[:, 0], 0  # a pair, and half the time against an ace
    expected = [
        next(by_the_round_engine(rules, strategy, s[:60], lookups.bet))[0] for s in shoes.tolist()
    ]
    assert play_shoes(lookups, shoes).nets[0].tolist() == expected


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_the_mean_from_a_fresh_shoe_is_the_reference_edge(name):
    grader = grader_at(name)
    values = solution_for(here(), replace(grader.rules, penetration=0)).values
    lookups = LookupTables(SimulatedStrategy(values, [grader.chart]))
    runs, nets = simulate_batches(lookups, 1, 10**9), []
    while sum(map(len, nets)) < 2_000_000:
        played, _ = next(runs)
        nets.append(played.nets[played.dealt])
    nets = np.concatenate(nets) / lookups.bet
    edge = (
        load(f"reference/{name}")["house_edge"] if name in REFERENCES else best_edge(grader.rules)
    )
    assert abs(nets.mean() + edge) < 3 * nets.std() / len(nets) ** 0.5


@pytest.mark.parametrize(
    ("table", "others", "hands"),
    [("1D H17", 0, 1), ("1D S17 ENHC ES", 0, 2), ("2D H17 PEEKA RSA LS", 2, 2)],
)
def test_luck_is_most_of_the_swing_and_averages_nothing_at_any_count(table, others, hands):
    rules = parse_rules(table)
    values, chart, _ = solution_for(here(), rules)
    charts = [chart, Chart(chart.codes, insures=True)]
    lookups = LookupTables(
        SimulatedStrategy(values, charts, HI_LO, 2, [chart] * others, hands=(hands,))
    )
    runs = [played for played, _ in simulate_batches(lookups, 1, 9_000_000, with_luck=True)]
    for count in (0, 1):
        nets, luck = (
            np.concatenate([getattr(p, name)[p.dealt & (p.counts == count)] for p in runs])
            for name in ("nets", "luck")
        )
        assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
        assert (nets - luck).var() < nets.var() / 10


def test_over_every_card_that_could_have_come_a_draws_luck_is_exactly_nothing():
    grader, place = grader_at("1D H17"), 30
    shoes = shuffled_shoes(1, 1, np.random.default_rng(1)).repeat(52 - place, axis=0)
    for shoe, other in zip(shoes, range(place, 52), strict=True):
        shoe[[place, other]] = shoe[[other, place]]
    lookups, numbers = (
        LookupTables(SimulatedStrategy(grader.values, [grader.chart])),
        np.arange(len(shoes)),
    )
    luck = LuckTracker(HandValueTables(lookups), shoes.ravel(), 52)
    split_ten_against_a_six = np.full(len(shoes), 95)
    luck.record_split_card(52 * numbers + place, split_ten_against_a_six, np.full(len(shoes), 59))
    found = luck.collect(numbers)
    assert (found.mean(), found.std() > 0.1) == (pytest.approx(0, abs=1e-5), True)


def test_a_shuffle_keeps_the_cards_and_favours_no_place():
    shoes = shuffled_shoes(1, 20_000, np.random.default_rng(1))
    assert (np.sort(shoes) == np.repeat(range(10), [4] * 9 + [16])).all()
    assert (shoes == 9).mean(axis=0) == pytest.approx(4 / 13, abs=0.012)
