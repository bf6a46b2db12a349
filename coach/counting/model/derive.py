"""Find a table's index plays: where, over all of a cell's hands, one play overtakes another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from coach.counting.model.indices import DerivedIndex, chart_has, follows_total, otherwise
from coach.counting.model.values import SolvedShoes, between
from coach.game.actions import INSURANCE, Action, Situation, situation_at
from coach.game.cards import UPCARDS, VALUE_RANKS, rank_worth, state_of
from coach.solver.hands import Floats
from coach.strategy.chart import Cell, Chart, cell_of, total_cell
from coach.strategy.index import BOLDNESS, IndexPlay
from coach.strategy.values import ActionValues, deal_chance, dealer_blackjack

_RAREST = 2e-6  # times a round, below which a hand is left out


def derive(values: ActionValues, chart: Chart, shoes: SolvedShoes) -> list[DerivedIndex]:
    """Every index that the table has. `values` are the full shoe's."""
    frequencies = shoes.counts.frequencies
    trues = tuple(shoes.counts.trues[count] for count in frequencies)
    # For each question, and each count: what the bolder play gains in a round at that count.
    leads: dict[tuple[Cell, Action], Floats] = defaultdict(lambda: np.zeros(len(trues)))
    for upcard in UPCARDS:
        for hand, chance in _hands_dealt(values, chart, rank_worth(upcard)):
            points, solved = shoes.holding(hand)
            if len(points) < 2:
                continue
            ladder = sorted(hand.legal, key=BOLDNESS.index)
            in_solved = [[shoe.value(hand, action) for shoe in solved] for action in ladder]
            worth = in_solved @ _weights(tuple(points), trues)  # [rung, count]
            best_so_far = np.maximum.accumulate(worth)
            for rung, cell in _questions(chart, hand, ladder):
                matters = best_so_far[rung] == best_so_far[-1]  # or else a bolder play is best
                leads[cell, ladder[rung]] += (
                    chance * matters * (worth[rung] - best_so_far[rung - 1])
                )

    found = []
    for (cell, bold), lead in leads.items():
        weighted = lead * list(frequencies.values())
        by_count = dict(zip(frequencies, weighted.tolist(), strict=True))
        found.append(_best_index(chart, cell, bold, by_count))
    return [derived for derived in found if derived]


@lru_cache(maxsize=1024)
def _weights(points: tuple[float, ...], trues: tuple[float, ...]) -> Floats:
    """[solved shoe, count]: how much each shoe weighs in a value at that count."""
    weights = np.zeros((len(points), len(trues)))
    for column, true in enumerate(trues):
        for shoe, weight in between(points, true):
            weights[shoe, column] = weight
    return weights


def _hands_dealt(
    values: ActionValues, chart: Chart, upcard: str
) -> Iterator[tuple[Situation, float]]:
    """Each unsplit hand that the chart leads to, with its chance a round. Long hands count too."""
    rules, shoe = values.rules, values.shoe
    hands: dict[tuple[str, ...], float] = {}
    cards: tuple[str, ...]
    for cards in combinations_with_replacement(VALUE_RANKS, 2):
        chance = len(set(cards)) * deal_chance(shoe, (upcard, *cards), ())
        if upcard == "A":
            yield Situation(cards, upcard, legal=INSURANCE), chance
        ended = dealer_blackjack(shoe, Situation(cards, upcard)) if rules.peeks(upcard) else 0
        hands[cards] = chance * (1 - ended)
    while hands:
        drawn: dict[tuple[str, ...], float] = defaultdict(float)
        for cards, chance in hands.items():
            if chance < _RAREST or state_of(cards).points >= 21:
                continue
            hand = situation_at(rules, cards, upcard)
            yield hand, chance
            for rank in VALUE_RANKS if values.play(chart, hand) is Action.HIT else ():
                drawn[*sorted((*cards, rank))] += chance * deal_chance(
                    shoe, (rank,), (upcard, *cards)
                )
        hands = drawn


def _questions(chart: Chart, hand: Situation, ladder: list[Action]) -> Iterator[tuple[int, Cell]]:
    """Each rung of the ladder that this hand has a say in, and the cell whose question it is."""
    cell = cell_of(hand)
    for rung, bold in enumerate(ladder[1:], start=1):
        if hand.is_insurance or bold is Action.SPLIT:
            yield rung, cell
        elif follows_total(chart, cell):
            yield rung, total_cell(cell)
        elif bold is Action.SURRENDER or not chart_has(chart, cell, Action.SPLIT):
            yield rung, cell


def _best_index(
    chart: Chart, cell: Cell, bold: Action, leads: dict[int, float]
) -> DerivedIndex | None:
    """None where one play is best at every count that comes up."""
    mild = otherwise(chart, cell, bold)
    always_bold = sum(leads.values())
    by_chart = always_bold if chart_has(chart, cell, bold) else 0.0
    gains: dict[IndexPlay, float] = {}
    bold_below = 0.0  # what the bolder play gains at the counts passed so far
    for count, lead in leads.items():
        bold_from_here = always_bold - bold_below
        gains[IndexPlay(cell, count, at_or_above=bold, below=mild)] = bold_from_here - by_chart
        gains[IndexPlay(cell, count, at_or_above=mild, below=bold)] = bold_below - by_chart
        bold_below += lead
    # Rounded, so that noise does not choose between equals: the lowest count does.
    best = max(gains, key=lambda index: round(gains[index], 14))
    never_turns = best.at == min(leads)
    return None if never_turns else DerivedIndex(best, leads)
