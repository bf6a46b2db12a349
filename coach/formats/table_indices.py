"""A table's own indices: from lines as they were written to indices that fit its chart."""

from collections.abc import Callable, Sequence

from coach.counting.model.indices import chart_at, chart_has, indices_on, otherwise
from coach.errors import CoachError
from coach.game.actions import Action
from coach.notation.index_plays import HOW_TO_WRITE, WrittenIndex
from coach.strategy.chart import CODES, Cell, Chart
from coach.strategy.index import INSURANCE_CELL, IndexPlay

SolversIndices = Callable[[], Sequence[IndexPlay]]


def complete_indices(
    chart: Chart, written: Sequence[WrittenIndex], solvers: SolversIndices
) -> tuple[IndexPlay, ...]:
    return tuple(lines_by_index(chart, written, solvers))


def lines_by_index(
    chart: Chart, written: Sequence[WrittenIndex], solvers: SolversIndices
) -> dict[IndexPlay, WrittenIndex]:
    """Where no play is given for below the index, it is what the chart would do instead."""
    indices: dict[tuple[Cell, Action], IndexPlay] = {}
    lines: dict[IndexPlay, WrittenIndex] = {}
    for line in written:
        cell, count, above, below, place, *_ = line
        if above is None:
            above, below = _solvers_plays(chart, line, solvers)
        index = IndexPlay(cell, count, above, below or _other_play(chart, cell, above))
        if chart_has(chart, cell, Action.SPLIT) and index.bold in (Action.STAND, Action.DOUBLE):
            raise CoachError(
                f"The chart splits {cell}, so this would never apply.",
                "Make split one of its plays.",
                place,
            )
        if indices.setdefault((cell, index.bold), index) != index:
            raise CoachError(f"{cell} has two indices to {index.bold}.", "Keep one.", place)
        lines[index] = line
    for index, line in lines.items():
        _check_other_play(chart, index, list(lines), line.place)
    return lines


def _other_play(chart: Chart, cell: Cell, play: Action) -> Action:
    bolder = {Action.HIT: Action.STAND, Action.DECLINE: Action.INSURE}
    return bolder.get(play) or otherwise(chart, cell, play)


def _solvers_plays(
    chart: Chart, line: WrittenIndex, solvers: SolversIndices
) -> tuple[Action, Action]:
    """The plays of the solver's nearest index on the cell that fits what was written."""
    cell, count, _, below, place, _, about, *_ = line
    here = indices_on(chart, cell, solvers())
    fitting = [i for i in here if below in (None, i.below) and about in (None, i.bold)]
    fitting.sort(key=lambda index: abs(index.at - count))
    if not fitting and below:
        first = Action.DECLINE if cell == INSURANCE_CELL else CODES[chart[cell]][0]
        return _other_play(chart, cell, below) if first is below else first, below
    if not fitting:
        raise CoachError(
            f"The solver has no index for {cell}, so name the play.", HOW_TO_WRITE, place
        )
    nearest, *others = fitting
    if others and abs(others[0].at - count) <= abs(nearest.at - count) + 1:
        plays = f"{nearest.bold} or to {others[0].bold}"
        raise CoachError(f"On {cell}, this could be to {plays}.", HOW_TO_WRITE, place)
    return nearest.at_or_above, nearest.below


def _check_other_play(chart: Chart, index: IndexPlay, indices: list[IndexPlay], place: str) -> None:
    """An index decides only whether its bolder play is made, so the other must be the chart's."""
    side = index.at - 1 if index.at_or_above is index.bold else index.at
    mild, usual = index.play(side), otherwise(chart, index.cell, index.bold)
    if mild is not usual and not chart_has(chart_at(chart, indices, side), index.cell, mild):
        raise CoachError(
            f"Where it does not {index.bold} on {index.cell}, the chart says {usual}, not {mild}.",
            "Change that play, or give it an index of its own.",
            place,
        )
