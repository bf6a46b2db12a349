"""Charlies, Australian hole cards, wider doubling, the push on 22 and free bets."""

from dataclasses import replace
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from coach.app.solutions import solution_for
from coach.game.actions import situation_at
from coach.game.cards import VALUE, VALUE_RANKS
from coach.game.round import Round
from coach.game.shoe import Shoe
from coach.notation.cards import parse_ranks
from coach.notation.rules import parse_rules
from coach.odds.lookups import LookupTables, SimulatedStrategy
from coach.odds.simulator import simulate_batches
from coach.solver.edge import HouseEdgeCalculator
from coach.solver.solve import solve
from coach.strategy.chart import Cell, Chart, HandCondition, Row, RowKind, split_card_first
from coach.strategy.values import deal_chance, dealer_blackjack_chance
from tests.helpers import hand, here, load, play_by_chart, rules_from
from tests.solver.brute_force import BruteForce

MIXTURES = (
    "6D S17 5CC",
    "6D H17 DAH DHARD NDAS P22",
    "8D H17 SPL1 HSA BB+1 ES DAH 6CC",
    "6D S17 OBBO LS RSA 7CC",
    "6D H17 RSA HSA LS Free Bet DAH 6CC",
)


def free_hand(rules, text):
    cards, upcard = text.split(" v ")
    return situation_at(rules, split_card_first(parse_ranks(cards)), upcard, 2, free=True)


@pytest.mark.parametrize("table", load("rare-rules"), ids=lambda table: table["house_edge"])
def test_the_second_solvers_figures(table):
    rules = rules_from(table["rules"])
    values, _, edge = solution_for(here(), rules)
    assert 0 <= edge - table["house_edge"] < 1e-4
    for read, hands in ((hand, table["ev"]), (free_hand, table.get("ev_free", {}))):
        for cards, expected in hands.items():
            assert values.of(read(rules, cards)) == pytest.approx(expected, abs=1e-8), cards


TINY_SHOE = (4, 4, 2, 0, 0, 2, 0, 2, 0, 9)  # aces to tens


@pytest.mark.parametrize(
    ("table", "cards"),
    [
        ("1D S17 5CC", "A,2 v 10"),
        ("1D S17 5CC ENHC SPL1", "3,3 v A"),
        ("1D H17 6CC DAH", "A,A,2 v 6"),
        ("1D S17 7CC", "A,A,2,2 v 8"),
        ("1D S17 OBBO", "10,2 v A"),
        ("1D S17 OBBO", "8,8 v 10"),
        ("1D S17 BB+1 SPL1", "8,8 v A"),
        ("1D H17 BB+1 SPL1 DAH 5CC", "6,6 v 10"),
        ("1D S17 BB+1 SPL1 HSA DSA", "A,A v 10"),
        ("1D S17 DAH NDAS", "3,3 v 6"),
        ("1D S17 DAH DHARD HSA SPL1", "A,A v 6"),
        ("1D H17 P22", "8,8 v 6"),
        ("1D H17 Free Bet", "8,3 v A"),
        ("1D H17 Free Bet RSA", "A,A v 6"),
        ("1D S17 Free Bet SPL2", "10,10 v 6"),
        ("1D S17 FREE DAH 5CC", "3,3 v 10"),
        ("1D H17 Free Bet DAH", "free 2,A v 6"),
        ("1D H17 Free Bet 5CC", "free 3,6 v 10"),
        ("1D S17 Free Bet RSA", "free A,A v 10"),
    ],
)
def test_brute_force_on_a_tiny_shoe(table, cards):
    rules, free = parse_rules(table), cards.startswith("free")
    situation = (free_hand if free else hand)(rules, cards.removeprefix("free "))
    solved = solve(rules, TINY_SHOE).values.of(situation)
    slow = BruteForce(rules, TINY_SHOE, VALUE[situation.upcard])
    held = tuple(VALUE[rank] for rank in situation.cards)
    assert solved == pytest.approx({a: slow.value(held, a, free) for a in solved}, abs=1e-12)


def edge_of_the_best_play(values):
    """From the values of the first two cards, and so with no chart."""
    edge = 0
    for first, second, upcard in product(VALUE_RANKS, repeat=3):
        dealt = situation_at(values.rules, (first, second), upcard)
        ended = dealer_blackjack_chance(values.shoe, dealt) * values.rules.peeks(upcard)
        net = (1 - ended) * max(values.of(dealt).values()) - ended * (not dealt.state.is_blackjack)
        edge -= net * deal_chance(values.shoe, (first, second, upcard), ())
    return edge


@pytest.mark.parametrize("table", MIXTURES)
def test_the_chart_gives_up_under_a_hundredth_of_a_point(table):
    values, _, edge = solution_for(here(), parse_rules(table))
    assert 0 <= edge - edge_of_the_best_play(values) < 1e-4


def test_the_ordinary_chart_at_free_bet_costs_what_the_second_solver_finds():
    values, _, edge = solution_for(here(), parse_rules("6D H17 RSA Free Bet"))
    ordinary = solution_for(here(), parse_rules("6D H17 RSA")).chart
    assert HouseEdgeCalculator(values).house_edge(ordinary) - edge == pytest.approx(
        0.022, abs=0.0005
    )


@pytest.mark.parametrize("table", MIXTURES)
@pytest.mark.slow
def test_seeded_play_agrees_with_the_edge(table):
    """`Round` plays a few rounds, and the simulator, which equals it, enough to be exact."""
    rules = replace(parse_rules(table), penetration=0)
    solution = solution_for(here(), rules)
    shoe, nets = Shoe(rules.decks, Random(1)), []
    for _ in range(10_000):
        nets.append(play_by_chart(Round(rules, shoe, 100), solution))
        shoe.clear_table(0)
    assert abs(fmean(nets) + solution.house_edge) < 3 * stdev(nets) / sqrt(len(nets))
    assert_simulated(solution.values, solution.chart, solution.house_edge)


@pytest.mark.slow
def test_the_edge_of_a_chart_whose_free_hands_never_split_again():
    values, chart, best = solution_for(here(), parse_rules("6D H17 RSA Free Bet CSM"))
    free_pairs = [Row(RowKind.PAIRS, pair, HandCondition(free=True)) for pair in range(1, 10)]
    totals = {row: Row(RowKind.HARD, 2 * row.number, row.when) for row in free_pairs[1:]}
    codes = {Cell(r, up): chart[Cell(t, up)] for r, t in totals.items() for up in range(1, 11)}
    edited = Chart({**chart.codes, **codes})
    edge = HouseEdgeCalculator(values).house_edge(edited)
    assert edge - best > 0.001
    assert_simulated(values, edited, edge, cards=150_000_000)


def assert_simulated(values, chart, edge, cards=30_000_000):
    lookups = LookupTables(SimulatedStrategy(values, [chart]))
    nets = np.concatenate([run.nets[run.dealt] for run, _ in simulate_batches(lookups, 1, cards)])
    assert abs(nets.mean() / lookups.bet + edge) < 3 * nets.std() / lookups.bet / sqrt(len(nets))
