"""What a line of an imported list means, where its words leave something open.

The solver may settle it, but only from an index of its own on that cell. If it has none, the line
has probably been misread, and is refused.
"""

from collections.abc import Sequence

from coach.counting.model.indices import chart_has, indices_on
from coach.errors import CoachError
from coach.game.actions import Action
from coach.notation.index_plays import WrittenIndex
from coach.strategy.chart import Chart
from coach.strategy.index import IndexPlay
from coach.strategy.prose import signed

_IN_FULL = "Write it in full, like 16 v 10: stand at 0 or more, else hit"
_NEAR = 3  # counts by which a list's index for surrender may differ from the solver's


def as_meant(chart: Chart, line: WrittenIndex, solvers: Sequence[IndexPlay]) -> WrittenIndex:
    line = _on_one_cell(chart, line, solvers)
    here = indices_on(chart, line.cell, solvers)
    if line.at_or_above and line.at_or_above is not Action.HIT:
        line = line._replace(about=None)  # its own words outweigh a heading
    fitting = [index for index in _with_its_play(line, here) if line.about in (None, index.bold)]
    nearest = min(fitting, key=lambda index: abs(index.at - line.at), default=None)
    if nearest is None:
        _check_it_says_enough(chart, line)
        return line
    if _named_play(line) is None:
        _check_no_other_play_fits(line, nearest, here)
    if (
        line.at_or_above is Action.HIT
        and not line.side_is_unclear
        and nearest.bold is not Action.STAND
    ):
        _check_it_says_enough(chart, line)
    return _on_the_solvers_side(line, nearest) if line.side_is_unclear else line


def _named_play(line: WrittenIndex) -> Action | None:
    return line.at_or_above or line.below


def _with_its_play(line: WrittenIndex, indices: Sequence[IndexPlay]) -> list[IndexPlay]:
    play = _named_play(line)
    return [index for index in indices if play in (None, index.at_or_above, index.below)]


def _on_one_cell(chart: Chart, line: WrittenIndex, solvers: Sequence[IndexPlay]) -> WrittenIndex:
    if line.cell_without_heading is None:
        return line
    cells = line.cell, line.cell_without_heading
    likely = [cell for cell in cells if _with_its_play(line, indices_on(chart, cell, solvers))]
    if len(likely) != 1:
        cause = f"This could be {cells[0]}, by the heading above, or {cells[1]}."
        raise CoachError(cause, f"Name the hand in full, like {cells[1]}.", line.place)
    return line._replace(cell=likely[0], cell_without_heading=None)


def _check_it_says_enough(chart: Chart, line: WrittenIndex) -> None:
    """With no index of the solver's to go by, nothing may be left to a guess."""
    play = _named_play(line)
    if play is None or line.about:
        what = f"to {line.about} on" if line.about else "for"
        cause = f"This names no play, and the solver has no index {what} {line.cell} to go by."
        raise CoachError(cause, _IN_FULL, line.place)
    is_charted = chart_has(chart, line.cell, play)
    # A play off the chart at a count above zero can only be for that count and up.
    if line.side_is_unclear and (is_charted or line.at <= 0):
        cause = f"This does not say whether to {play} above or below that count."
        raise CoachError(cause, _IN_FULL, line.place)
    is_hit_alone = line.at_or_above is Action.HIT and not chart_has(chart, line.cell, Action.STAND)
    if not (line.at_or_above and line.below) and (is_hit_alone or (line.below and is_charted)):
        cause = f"This does not say what to do on {line.cell} when you do not {play}."
        raise CoachError(cause, _IN_FULL, line.place)


def _check_no_other_play_fits(
    line: WrittenIndex, nearest: IndexPlay, here: Sequence[IndexPlay]
) -> None:
    """On a stiff hand, a count alone may be for surrendering or for standing."""
    if nearest.bold is not Action.SURRENDER:
        return
    distance = abs(nearest.at - line.at)
    is_another_nearer = any(abs(index.at - line.at) + 1 < distance for index in here)
    if is_another_nearer or (distance > _NEAR and not line.about):
        cause = (
            f"This names no play, and {signed(line.at)} is far from the solver's index to "
            f"surrender on {line.cell}, which is {signed(nearest.at)}."
        )
        raise CoachError(cause, _IN_FULL, line.place)


def _on_the_solvers_side(line: WrittenIndex, nearest: IndexPlay) -> WrittenIndex:
    """A book's `hit -1` is for the low side, if that is where the solver hits.

    It may mean at -1 or less, or only below -1, as `0-` often means only below 0. Unless the line
    says `at`, it is whichever is nearer to the solver's.
    """
    if line.at_or_above is nearest.at_or_above:
        return line
    if line.at_or_above is None:  # it says `0-`
        return line._replace(at=0) if nearest.at <= 0 else line
    takes_in_its_count = nearest.at > line.at or (line.says_at and line.at != 0)
    at = line.at + 1 if takes_in_its_count else line.at
    return line._replace(at=at, at_or_above=line.below, below=line.at_or_above)
