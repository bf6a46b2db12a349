"""Turn a table's index plays, as they were written, into complete ones that fit its chart."""

from collections.abc import Callable, Sequence

from coach.counting.model.indices import chart_at, chart_has, indices_for_cell, milder_chart_play
from coach.errors import CoachError
from coach.game.actions import Action
from coach.notation.index_plays import HOW_TO_WRITE, WrittenIndex
from coach.strategy.chart import CODES, Cell, Chart
from coach.strategy.index import INSURANCE_CELL, IndexPlay

GetSolverIndices = Callable[[], Sequence[IndexPlay]]


def complete_indices(
    chart: Chart, written: Sequence[WrittenIndex], get_solver_indices: GetSolverIndices
) -> tuple[IndexPlay, ...]:
    """Fill in the plays that written indices leave out, and check them against the chart."""
    return tuple(complete_indices_with_lines(chart, written, get_solver_indices))


def complete_indices_with_lines(
    chart: Chart, written: Sequence[WrittenIndex], get_solver_indices: GetSolverIndices
) -> dict[IndexPlay, WrittenIndex]:
    """Complete and check each written index play, and map the result to the line it came from.

    If a line gives no play for high counts, that is inferred from the solver's indices. If it
    gives none for low counts, that is what the chart would do instead.
    """
    indices: dict[tuple[Cell, Action], IndexPlay] = {}
    lines: dict[IndexPlay, WrittenIndex] = {}
    for line in written:
        cell = line.cell
        place = line.place
        above = line.at_or_above
        below = line.below
        if above is None:
            above, below = _infer_plays(chart, line, get_solver_indices)
        index = IndexPlay(cell, line.at, above, below or _default_other_play(chart, cell, above))
        if chart_has(chart, cell, Action.SPLIT) and index.bolder_play in (
            Action.STAND,
            Action.DOUBLE,
        ):
            raise CoachError(
                f"The chart says to split {cell}, and this line does not mention split, so it "
                "would never apply.",
                "Make split one of the plays in this line, or remove the line.",
                place,
            )
        if indices.setdefault((cell, index.bolder_play), index) != index:
            raise CoachError(
                f"{cell} has two lines that say when to {index.bolder_play}.", "Keep one.", place
            )
        lines[index] = line
    for index, line in lines.items():
        _check_other_play(chart, index, list(lines), line.place)
    return lines


def _default_other_play(chart: Chart, cell: Cell, play: Action) -> Action:
    """Return the play for the other side of an index that names only `play`.

    If `play` is hit, that is stand. If it is declining insurance, that is insuring. Otherwise it is
    what the chart does in this cell when not making `play`, such as hit in place of a double.
    """
    bolder = {Action.HIT: Action.STAND, Action.DECLINE: Action.INSURE}
    return bolder.get(play) or milder_chart_play(chart, cell, play)


def _infer_plays(
    chart: Chart, line: WrittenIndex, get_solver_indices: GetSolverIndices
) -> tuple[Action, Action]:
    """Return the plays (at or above, below) for a line that names none for high counts.

    They come from the solver's nearest index on the cell that fits what was written. If none fits
    but the line names its play for low counts, the chart supplies the other.
    """
    cell = line.cell
    below = line.below
    fitting = [
        index
        for index in indices_for_cell(chart, cell, get_solver_indices())
        if below in (None, index.below) and line.heading_play in (None, index.bolder_play)
    ]
    fitting.sort(key=lambda index: abs(index.at - line.at))
    if not fitting and below:
        chart_play = Action.DECLINE if cell == INSURANCE_CELL else CODES[chart[cell]][0]
        above = _default_other_play(chart, cell, below) if chart_play is below else chart_play
        return above, below
    if not fitting:
        raise CoachError(
            f"This line gives a count for {cell}, but does not say which play to make.",
            HOW_TO_WRITE,
            line.place,
        )
    nearest, *others = fitting
    if others and abs(others[0].at - line.at) <= abs(nearest.at - line.at) + 1:
        plays = f"{nearest.bolder_play} or to {others[0].bolder_play}"
        raise CoachError(f"On {cell}, this could be to {plays}.", HOW_TO_WRITE, line.place)
    return nearest.at_or_above, nearest.below


def _check_other_play(chart: Chart, index: IndexPlay, indices: list[IndexPlay], place: str) -> None:
    """Raise `CoachError` unless the milder of an index's two plays agrees with the chart.

    From mild to bold, plays go hit, stand, double, split, surrender. An index decides only whether
    its bolder play is made. The milder play must be the chart's, either as it stands or as the
    `indices` change it. `place` is the file and line, for the error.
    """
    mild_count = index.at - 1 if index.at_or_above is index.bolder_play else index.at
    mild = index.play(mild_count)
    usual = milder_chart_play(chart, index.cell, index.bolder_play)
    if mild is usual:
        return
    if not chart_has(chart_at(chart, indices, mild_count), index.cell, mild):
        raise CoachError(
            f"This line says to {mild} on {index.cell} when you do not {index.bolder_play}, but "
            f"the chart says {usual}.",
            f"Change {mild} to {usual} in this line. Or, if you count cards, add a line with the "
            f"count at which to {mild}.",
            place,
        )
