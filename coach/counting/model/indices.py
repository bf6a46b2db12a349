"""What a counter's indices do to the chart."""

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
    """The solver's index, with what it rests on."""

    best: IndexPlay
    leads: dict[int, float]  # by count: what the bolder play gains a round, times the count's share

    def gain(self, index: IndexPlay, chart: Chart, bets: Mapping[int, float]) -> float:
        """What playing by `index`, for this same question, adds a round to playing by the chart."""
        bold = index.bold
        is_charted = chart_has(chart, index.cell, bold)
        departs = (count for count in self.leads if (index.play(count) is bold) != is_charted)
        lead = sum([bets[count] * self.leads[count] for count in departs], 0.0)
        return 0.0 - lead if is_charted else lead


def chart_has(chart: Chart, cell: Cell, action: Action) -> bool:
    return cell in chart.codes and action in CODES[chart[cell]]


def follows_total(chart: Chart, cell: Cell) -> bool:
    """A pair that is played as its total takes the total's indices too."""
    return cell.row.kind is RowKind.PAIRS and chart[cell] == chart[total_cell(cell)]


def otherwise(chart: Chart, cell: Cell, bold: Action) -> Action:
    """What the chart does in this cell when it does not do `bold`."""
    if bold in (Action.INSURE, Action.STAND):
        return Action.DECLINE if bold is Action.INSURE else Action.HIT
    actions = CODES[chart[cell]]
    if cell.row.kind is RowKind.PAIRS:
        actions += CODES[chart[total_cell(cell)]]
    return next(action for action in actions if BOLDNESS.index(action) < BOLDNESS.index(bold))


def indices_on(chart: Chart, cell: Cell, indices: Iterable[IndexPlay]) -> list[IndexPlay]:
    cells = (
        (cell, total_cell(cell)) if cell in chart.codes and follows_total(chart, cell) else (cell,)
    )
    return [index for index in indices if index.cell in cells]


def chart_at(chart: Chart, indices: Sequence[IndexPlay], count: int) -> Chart:
    by_cell: dict[Cell, list[IndexPlay]] = {}
    for index in indices:
        by_cell.setdefault(index.cell, []).append(index)
    codes: dict[Cell, str] = {}
    for cell in CELLS:  # the pairs come last
        codes[cell] = codes[total_cell(cell)] if follows_total(chart, cell) else chart[cell]
        if cell not in by_cell:
            continue
        actions = set(CODES[codes[cell]])
        for index in by_cell[cell]:
            actions -= {index.bold, Action.HIT} if index.bold is Action.STAND else {index.bold}
            if index.bold in (Action.STAND, index.play(count)):
                actions.add(index.play(count))
        if not actions & {Action.HIT, Action.STAND, Action.SPLIT}:  # a pair that is no longer split
            actions |= set(CODES[codes[total_cell(cell)]])
        boldest, *rest = sorted(actions, key=BOLDNESS.index, reverse=True)
        codes[cell] = code_for(boldest, rest)
    insures = any(index.play(count) is Action.INSURE for index in by_cell.get(INSURANCE_CELL, ()))
    return Chart(codes, insures)


def comes_first(chart: Chart, indices: Sequence[IndexPlay], index: IndexPlay) -> Action | None:
    """A bolder play that the cell has at this index, as surrender is on 16 against a ten."""
    if index.cell == INSURANCE_CELL:
        return None
    first = CODES[chart_at(chart, indices, index.at)[index.cell]][0]
    return first if BOLDNESS.index(first) > BOLDNESS.index(index.bold) else None


def in_words(chart: Chart, indices: Sequence[IndexPlay], index: IndexPlay) -> str:
    first = comes_first(chart, indices, index)
    return str(index).replace(":", f", if you may not {first}:") if first else str(index)
