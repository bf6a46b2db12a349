"""How a counter's index plays change the chart.

An index play is a cell whose play depends on the count. It chooses between two plays, and the one
that comes later in `BOLDNESS` is called the bolder, or `bold`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from coach.game.actions import Action
from coach.strategy.chart import (
    CELLS,
    CODES,
    Cell,
    Chart,
    RowKind,
    code_for,
    total_cell,
)
from coach.strategy.index import BOLDNESS, INSURANCE_CELL, IndexPlay


class DerivedIndex(NamedTuple):
    """An index play that the solver found, with the figures that it was chosen from."""

    best: IndexPlay
    # By count: what the bolder play gains in a round, times the share of rounds at that count.
    bold_gains: dict[int, float]

    def gain(self, index: IndexPlay, chart: Chart, bets: Mapping[int, float]) -> float:
        """What following `index` wins per round over following the chart, with these bets by count.

        `index` must be about the same cell and play as this one's `best`, the index that the solver
        found, but may switch at another count.
        """
        bold = index.bolder_play
        chart_is_bold = chart_has(chart, index.cell, bold)
        counts_that_differ = [
            count for count in self.bold_gains if (index.play(count) is bold) != chart_is_bold
        ]
        bold_gain = sum([bets[count] * self.bold_gains[count] for count in counts_that_differ], 0.0)
        return 0.0 - bold_gain if chart_is_bold else bold_gain  # `0.0 -` never gives -0.0


def chart_has(chart: Chart, cell: Cell, action: Action) -> bool:
    """Whether the chart's code in this cell has the action, as first choice or as a fallback."""
    return cell in chart.codes and action in CODES[chart[cell]]


def is_played_as_total(chart: Chart, cell: Cell) -> bool:
    """Whether the cell is a pair that the chart plays as its total, as 5,5 is played as hard 10.

    Such a pair takes the total's indices too.
    """
    return cell.row.kind is RowKind.PAIRS and chart[cell] == chart[total_cell(cell)]


def milder_chart_play(chart: Chart, cell: Cell, bold: Action) -> Action:
    """The play that an index for `bold` falls back on in this cell, at counts against it.

    That is declining for insurance, and hitting for standing. Otherwise it is the first of the
    chart's plays for the cell, or for a pair's total, that comes before `bold` in the order hit,
    stand, double, split, surrender.
    """
    if bold is Action.INSURE:
        return Action.DECLINE
    if bold is Action.STAND:
        return Action.HIT
    actions = CODES[chart[cell]]
    if cell.row.kind is RowKind.PAIRS:
        actions += CODES[chart[total_cell(cell)]]
    return next(action for action in actions if BOLDNESS.index(action) < BOLDNESS.index(bold))


def indices_for_cell(chart: Chart, cell: Cell, indices: Iterable[IndexPlay]) -> list[IndexPlay]:
    """The indices that apply to a cell: its own, and its total's if it is a pair played as that."""
    cells = [cell]
    if cell in chart.codes and is_played_as_total(chart, cell):
        cells.append(total_cell(cell))
    return [index for index in indices if index.cell in cells]


def chart_at(chart: Chart, indices: Sequence[IndexPlay], count: int) -> Chart:
    """The chart to play at this count: the basic one, changed wherever an index says so."""
    by_cell: dict[Cell, list[IndexPlay]] = {}
    for index in indices:
        by_cell.setdefault(index.cell, []).append(index)
    codes: dict[Cell, str] = {}
    for cell in CELLS:  # the pairs come last, so their totals' codes are already known
        codes[cell] = codes[total_cell(cell)] if is_played_as_total(chart, cell) else chart[cell]
        if cell not in by_cell:
            continue
        actions = set(CODES[codes[cell]])
        for index in by_cell[cell]:
            play = index.play(count)
            if index.bolder_play is Action.STAND:
                actions -= {Action.STAND, Action.HIT}
                actions.add(play)
            elif play is index.bolder_play:
                actions.add(play)
            else:
                actions.discard(index.bolder_play)
        if not actions & {Action.HIT, Action.STAND, Action.SPLIT}:  # a pair that is no longer split
            actions |= set(CODES[codes[total_cell(cell)]])
        boldest, *rest = sorted(actions, key=BOLDNESS.index, reverse=True)
        codes[cell] = code_for(boldest, rest)
    insures = any(index.play(count) is Action.INSURE for index in by_cell.get(INSURANCE_CELL, ()))
    return Chart(codes, insures)


def play_with_priority(
    chart: Chart, indices: Sequence[IndexPlay], index: IndexPlay
) -> Action | None:
    """The play, if any, that takes priority over this index at the index's own count.

    For example, surrendering 16 against a ten comes before the index for standing on it.
    """
    if index.cell == INSURANCE_CELL:
        return None
    first_choice = CODES[chart_at(chart, indices, index.at)[index.cell]][0]
    return (
        first_choice if BOLDNESS.index(first_choice) > BOLDNESS.index(index.bolder_play) else None
    )


def describe_index(chart: Chart, indices: Sequence[IndexPlay], index: IndexPlay) -> str:
    """Describe an index in a sentence, adding "if you may not surrender" or the like if needed."""
    priority = play_with_priority(chart, indices, index)
    if priority:
        return str(index).replace(":", f", if you may not {priority}:")
    return str(index)
