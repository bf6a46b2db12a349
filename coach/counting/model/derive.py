"""Find a table's index plays: the counts at which one play overtakes another.

Every unsplit hand that the chart leads to, long ones included, is valued at every usual count, by
interpolating between the solved shoes. A cell's index is the count from which changing the play
gains most over all of the cell's hands together.

A cell can have several indices, one for each play. The plays are ranked by `BOLDNESS`, and each
index says when its bolder play beats the best of the milder ones.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from coach.counting.model.indices import (
    DerivedIndex,
    chart_has,
    is_played_as_total,
    milder_chart_play,
)
from coach.counting.model.values import SolvedShoes, interpolation_weights
from coach.game.actions import INSURANCE, Action, Situation, situation_at
from coach.game.cards import UPCARDS, VALUE_RANKS, rank_of_value, state_of
from coach.solver.hands import Floats
from coach.strategy.chart import Cell, Chart, cell_of, total_cell
from coach.strategy.index import BOLDNESS, IndexPlay
from coach.strategy.values import ActionValues, deal_chance, dealer_blackjack_chance

_RAREST = 2e-6  # a hand with less than this chance of coming up in a round is left out


def derive_indices(values: ActionValues, chart: Chart, shoes: SolvedShoes) -> list[DerivedIndex]:
    """Work out every index play that the table has. `values` are those of the full shoe."""
    frequencies = shoes.counts.frequencies
    true_counts = tuple(shoes.counts.trues[count] for count in frequencies)
    # For each cell and bolder play: what that play gains in a round, at each count.
    gains: dict[tuple[Cell, Action], Floats] = defaultdict(lambda: np.zeros(len(true_counts)))
    for upcard in UPCARDS:
        for hand, chance in _hands_dealt(values, chart, rank_of_value(upcard)):
            solved_counts, solved = shoes.shoes_that_can_deal(hand)
            if len(solved_counts) < 2:
                continue
            plays = sorted(hand.legal, key=BOLDNESS.index)
            in_solved = [[shoe.value(hand, play) for shoe in solved] for play in plays]
            worth = in_solved @ _weight_matrix(tuple(solved_counts), true_counts)  # [play, count]
            best_so_far = np.maximum.accumulate(worth)
            for n, cell in _indices_affected(chart, hand, plays):
                no_bolder_is_better = best_so_far[n] == best_so_far[-1]
                lead_over_milder = worth[n] - best_so_far[n - 1]
                gains[cell, plays[n]] += chance * no_bolder_is_better * lead_over_milder

    indices = []
    for (cell, bold), gain in gains.items():
        weighted = gain * list(frequencies.values())
        by_count = dict(zip(frequencies, weighted.tolist(), strict=True))
        if index := _best_index(chart, cell, bold, by_count):
            indices.append(index)
    return indices


@lru_cache(maxsize=1024)
def _weight_matrix(solved_counts: tuple[float, ...], true_counts: tuple[float, ...]) -> Floats:
    """The weights that interpolate figures known at `solved_counts` to each of `true_counts`.

    The result is indexed [solved count, true count].
    """
    weights = np.zeros((len(solved_counts), len(true_counts)))
    for column, true in enumerate(true_counts):
        for shoe, weight in interpolation_weights(solved_counts, true):
            weights[shoe, column] = weight
    return weights


def _hands_dealt(
    values: ActionValues, chart: Chart, upcard: str
) -> Iterator[tuple[Situation, float]]:
    """Yield each unsplit hand that the chart leads to against this upcard, with its chance.

    The chance is that of meeting the hand in one round. Hands of three or more cards are included,
    and so is the offer of insurance.
    """
    rules = values.rules
    shoe = values.shoe
    hands: dict[tuple[str, ...], float] = {}
    cards: tuple[str, ...]
    for cards in combinations_with_replacement(VALUE_RANKS, 2):
        chance = len(set(cards)) * deal_chance(shoe, (upcard, *cards), ())
        if upcard == "A":
            yield Situation(cards, upcard, legal=INSURANCE), chance
        ends_early = (
            dealer_blackjack_chance(shoe, Situation(cards, upcard)) if rules.peeks(upcard) else 0
        )
        hands[cards] = chance * (1 - ends_early)
    while hands:
        longer_hands: dict[tuple[str, ...], float] = defaultdict(float)
        for cards, chance in hands.items():
            if chance < _RAREST or state_of(cards).points >= 21:
                continue
            hand = situation_at(rules, cards, upcard)
            yield hand, chance
            if values.play(chart, hand) is Action.HIT:
                for rank in VALUE_RANKS:
                    longer = tuple(sorted((*cards, rank)))
                    longer_hands[longer] += chance * deal_chance(shoe, (rank,), (upcard, *cards))
        hands = longer_hands


def _indices_affected(
    chart: Chart, hand: Situation, plays: list[Action]
) -> Iterator[tuple[int, Cell]]:
    """Yield each index play that this hand helps to set, as a position in `plays` and a cell.

    `plays` are the hand's legal plays, in the order hit, stand, double, split, surrender. The index
    is for choosing the play at that position over the earlier ones. A pair that is played as its
    total counts towards the total's cell, except on whether to split. A pair that the chart splits
    counts only on whether to split and whether to surrender.
    """
    cell = cell_of(hand)
    for n, bold in enumerate(plays[1:], start=1):
        if hand.is_insurance or bold is Action.SPLIT:
            yield n, cell
        elif is_played_as_total(chart, cell):
            yield n, total_cell(cell)
        elif bold is Action.SURRENDER or not chart_has(chart, cell, Action.SPLIT):
            yield n, cell


def _best_index(
    chart: Chart, cell: Cell, bold: Action, bold_gains: dict[int, float]
) -> DerivedIndex | None:
    """Find the count at which it gains most to switch to or from the play `bold` in this cell.

    `bold_gains` is what that play gains at each count over the milder ones, such as doubling over
    hitting, weighted by how often the count comes up. The result is None if no index does better
    than making one play at every usual count.
    """
    mild = milder_chart_play(chart, cell, bold)
    always_bold = sum(bold_gains.values())
    by_chart = always_bold if chart_has(chart, cell, bold) else 0.0
    gains: dict[IndexPlay, float] = {}
    bold_below = 0.0  # what the bolder play gains at the counts passed so far
    for count, gain in bold_gains.items():
        bold_from_here = always_bold - bold_below
        gains[IndexPlay(cell, count, at_or_above=bold, below=mild)] = bold_from_here - by_chart
        gains[IndexPlay(cell, count, at_or_above=mild, below=bold)] = bold_below - by_chart
        bold_below += gain
    # The gains are rounded, so that a tie goes to the lowest count and not to floating-point noise.
    best = max(gains, key=lambda index: round(gains[index], 14))
    play_never_changes = best.at == min(bold_gains)
    return None if play_never_changes else DerivedIndex(best, bold_gains)
