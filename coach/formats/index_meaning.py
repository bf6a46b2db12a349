"""Work out what an imported index play means, where its words leave something open.

Only an index that the solver has for the same cell may settle the question. If it has none, the
line has probably been misread, and is refused.
"""

from collections.abc import Sequence

from coach.counting.model.indices import chart_has, indices_for_cell
from coach.errors import CoachError
from coach.game.actions import Action
from coach.notation.index_plays import WrittenIndex
from coach.strategy.chart import Chart
from coach.strategy.index import IndexPlay
from coach.strategy.prose import format_signed

_WRITE_IN_FULL_REMEDY = "Write it in full, like 16 v 10: stand at 0 or more, else hit"
_MAX_SURRENDER_DISTANCE = (
    3  # counts by which a list's index for surrender may differ from the solver's
)


def resolve_ambiguous_index(
    chart: Chart, line: WrittenIndex, solver_indices: Sequence[IndexPlay]
) -> WrittenIndex:
    """Settle which cell, and which side of the count, an imported index play is for.

    The solver's indices for that cell decide. Raises `CoachError` if the line is still unclear.
    `chart` is the table's basic strategy, which shows whether the line's play is a departure from
    it.
    """
    line = _resolve_cell(chart, line, solver_indices)
    cell_indices = indices_for_cell(chart, line.cell, solver_indices)
    if line.at_or_above and line.at_or_above is not Action.HIT:
        line = line._replace(heading_play=None)  # its own words outweigh a heading
    fitting = [
        index
        for index in _indices_with_named_play(line, cell_indices)
        if line.heading_play in (None, index.bolder_play)
    ]
    nearest = min(fitting, key=lambda index: abs(index.at - line.at), default=None)
    if nearest is None:
        _refuse_if_incomplete(chart, line)
        return line
    if _named_play(line) is None:
        _refuse_doubtful_surrender(line, nearest, cell_indices)
    if (
        line.at_or_above is Action.HIT
        and not line.side_is_unclear
        and nearest.bolder_play is not Action.STAND
    ):
        _refuse_if_incomplete(chart, line)
    return _resolve_side(line, nearest) if line.side_is_unclear else line


def _named_play(line: WrittenIndex) -> Action | None:
    """Return the play that the line names, preferring the one for high counts, or else None."""
    return line.at_or_above or line.below


def _indices_with_named_play(line: WrittenIndex, indices: Sequence[IndexPlay]) -> list[IndexPlay]:
    """Return the indices that have the line's play on either side, or all if it names no play."""
    play = _named_play(line)
    return [index for index in indices if play in (None, index.at_or_above, index.below)]


def _resolve_cell(
    chart: Chart, line: WrittenIndex, solver_indices: Sequence[IndexPlay]
) -> WrittenIndex:
    """Return the line with its cell settled, where the heading above it may no longer apply.

    `18 v 2` could then be soft 18 or hard 18. The cell for which the solver has a matching index is
    chosen. Raises if both have, or neither. A line with one reading is returned as it is.
    """
    if line.cell_without_heading is None:
        return line
    cells = line.cell, line.cell_without_heading
    likely = [
        cell
        for cell in cells
        if _indices_with_named_play(line, indices_for_cell(chart, cell, solver_indices))
    ]
    if len(likely) != 1:
        cause = f"This line could be about {cells[0]}, by the heading above, or {cells[1]}."
        raise CoachError(cause, f"Name the hand in full, like {cells[1]}.", line.place)
    return line._replace(cell=likely[0], cell_without_heading=None)


def _refuse_if_incomplete(chart: Chart, line: WrittenIndex) -> None:
    """Raise `CoachError` if an imported index play says too little to be used without guessing.

    It may lack the play, whether that is for counts above or below the number, or what to do
    otherwise, where `chart` does not make these plain. This check is for lines that no index of the
    solver's can settle.
    """
    play = _named_play(line)
    if play is None or line.heading_play:
        what = f"to {line.heading_play} on" if line.heading_play else "for"
        cause = (
            f"This line names no play, and coach has no index play {what} {line.cell} to guess it "
            "from."
        )
        raise CoachError(cause, _WRITE_IN_FULL_REMEDY, line.place)
    is_charted = chart_has(chart, line.cell, play)
    # A play that is not the chart's, at a count above zero, can only be for that count and up.
    if line.side_is_unclear and (is_charted or line.at <= 0):
        cause = f"This line does not say whether to {play} above or below that count."
        raise CoachError(cause, _WRITE_IN_FULL_REMEDY, line.place)
    hits_where_chart_never_stands = line.at_or_above is Action.HIT and not chart_has(
        chart, line.cell, Action.STAND
    )
    names_both_plays = line.at_or_above and line.below
    needs_other_play = hits_where_chart_never_stands or (line.below and is_charted)
    if needs_other_play and not names_both_plays:
        cause = f"This line does not say what to do on {line.cell} when you do not {play}."
        raise CoachError(cause, _WRITE_IN_FULL_REMEDY, line.place)


def _refuse_doubtful_surrender(
    line: WrittenIndex, nearest: IndexPlay, cell_indices: Sequence[IndexPlay]
) -> None:
    """Raise `CoachError` if a count with no play would be taken for surrender on weak evidence.

    On a stiff hand, a count alone may be for surrendering or for standing. `cell_indices` are the
    solver's for the cell, and `nearest` is the one matched to the line. If that is a surrender, the
    line is refused if another index is nearer by more than 1, or if it is over 3 from `nearest` and
    not under a "Surrender" heading.
    """
    if nearest.bolder_play is not Action.SURRENDER:
        return
    distance = abs(nearest.at - line.at)
    is_another_nearer = any(abs(index.at - line.at) + 1 < distance for index in cell_indices)
    if is_another_nearer or (distance > _MAX_SURRENDER_DISTANCE and not line.heading_play):
        cause = (
            f"This line names no play, and {format_signed(line.at)} is far from coach's index to "
            f"surrender on {line.cell}, which is {format_signed(nearest.at)}."
        )
        raise CoachError(cause, _WRITE_IN_FULL_REMEDY, line.place)


def _resolve_side(line: WrittenIndex, nearest: IndexPlay) -> WrittenIndex:
    """Put the line's play on the same side of the count as in the solver's `nearest` index.

    A book's `hit -1` is for low counts, if that is where the solver hits. It may then mean at -1
    or less, or only below -1, just as `0-` often means only below 0. The reading that is nearer
    to the solver's index is chosen, unless the line says `at` a count other than 0.
    """
    if line.at_or_above is nearest.at_or_above:
        return line
    if line.at_or_above is None:  # it says `0-`
        return line._replace(at=0) if nearest.at <= 0 else line
    includes_written_count = nearest.at > line.at or (line.says_at and line.at != 0)
    index_count = line.at + 1 if includes_written_count else line.at
    return line._replace(at=index_count, at_or_above=line.below, below=line.at_or_above)
