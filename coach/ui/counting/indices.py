"""Lists of a counter's index plays (plays that change with the count), and checks on them."""

from collections.abc import Sequence

from rich.text import Text

from coach.app.tables.news import ImportedIndices
from coach.counting.betting.bets import Bets
from coach.counting.model.indices import play_with_priority
from coach.counting.strategy import USUAL_NUMBER_OF_INDICES, CountingStrategy, RankedIndex
from coach.errors import quoted
from coach.game.money import format_cost, format_expected_value
from coach.strategy.index import IndexPlay
from coach.strategy.prose import format_signed, plural
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    Block,
    align_columns,
    dim_texts,
    flow_blocks,
    stack_blocks,
    text,
)

_WHAT_INDEX_PLAYS_ARE = (
    "These are only for players who count cards. Each play is right when the count is at its "
    "number or higher. To learn to count, run: coach learn --counting"
)


def index_list(counting: CountingStrategy, width: int) -> Block:
    """List the index plays that the counter uses, the most valuable first."""
    shows_gains = width >= 56
    chart = counting.table.chart
    unit = counting.bets.unit
    # A bolder play may take priority over an index, as surrender does on 16 against a ten.
    prior_plays = {
        index: play_with_priority(chart, counting.in_use, index) for index in counting.in_use
    }
    gain_heading = "gain" if shows_gains else ""
    rows: list[Sequence[str | Text]] = [dim_texts("", "Count", " play", "otherwise", gain_heading)]
    for index, gain, in_use, *_ in counting.ranked:
        if in_use:
            gain_per_100 = format_expected_value(100 * gain, unit) if shows_gains else ""
            row = _index_row(index, starred=bool(prior_plays[index]))
            rows.append([*row, text(gain_per_100, QUIET)])
    lines = align_columns(rows, "<13", ">5", "<11", "<9", ">11" if shows_gains else ">")
    notes = []
    if bolder_plays := dict.fromkeys(play for play in prior_plays.values() if play):
        notes.append(f"* Only if you may not {' or '.join(bolder_plays)}, which comes first.")
    if not counting.system.balanced:
        notes.append(
            f"These are running counts, which start from {format_signed(counting.start)} at the "
            "shuffle."
        )
    if shows_gains:
        notes.append(f"Gains are per 100 rounds. {counting.bets.in_words()}")
    if unused_gains := [entry.gain for entry in counting.ranked if not entry.in_use]:
        total_gain = format_cost(100 * sum(unused_gains), unit)
        how = "" if counting.table.indices else " To use more, run: coach settings --indices N"
        notes.append(
            f"The index plays not listed ({len(unused_gains)}) would add {total_gain} in all.{how}"
        )
    title = f"{counting.table.title}: {counting.system.title} index plays"
    return stack_blocks(
        [text(title, "bold"), text(_WHAT_INDEX_PLAYS_ARE)], lines, dim_texts(*notes)
    )


def _index_row(index: IndexPlay, *, starred: bool) -> list[str | Text]:
    """Return an index play's columns: the hand, the count, the play from there up, and below.

    `starred` puts `*` after the hand, to point to a footnote that the caller writes.
    """
    hand = f"{index.cell}*" if starred else str(index.cell)
    count = text(format_signed(index.at), f"bold {ACCENT}")
    return [hand, count, f" {index.at_or_above}", index.below]


def imported_indices_report(imported: ImportedIndices, width: int) -> Block:
    """List imported index plays in the player's order, then how they differ from the solver's."""
    counting = imported.counting
    rows: list[Sequence[str | Text]] = [dim_texts("", "Count", " play", "otherwise")]
    for index in counting.table.indices:
        rows.append(_index_row(index, starred=index in imported.settled))
    heading, *lines = align_columns(rows, "<13", ">5", "<11", "<")
    uses_two_columns = width >= 78 and len(lines) > 8
    split_at = (len(lines) + 1) // 2 if uses_two_columns else len(lines)
    halves = (lines[:split_at], lines[split_at:])
    listing = flow_blocks([[heading, *half] for half in halves if half], width, gap=2)
    notes = [
        f"Skipped, because it looks like a title: {quoted(title)}" for title in imported.titles[:3]
    ]
    if imported.settled:
        notes.append(
            "* This line of your file could mean two things. coach took the one nearer to its own "
            "play."
        )
    if unused := [f"{index.bolder_play} {index.cell}" for index in imported.not_for_this_table]:
        notes.append(f"Left out, since no usual count calls for it here: {'; '.join(unused)}.")
    title = "Read " + plural(len(counting.in_use), f"{counting.system.title} index play")
    comparison = _compare_with_solver(imported, counting.bets.unit)
    return [
        *stack_blocks(
            [text(title, "bold"), text(_WHAT_INDEX_PLAYS_ARE)],
            listing + dim_texts(*notes),
            comparison,
        ),
        Text(),
    ]


def _compare_with_solver(imported: ImportedIndices, unit: int) -> Block:
    """Say which imported indices are wrong, off by one or missing, and what that costs.

    Costs are money per 100 rounds, for a betting unit of `unit` cents.
    """
    counting = imported.counting
    off_by_one = [
        entry
        for entry in counting.ranked
        if entry.solver_index and entry.solver_index.at != entry.play.at and not entry.is_wrong
    ]
    notes = []
    if off_by_one:
        cost = format_cost(100 * sum(entry.cost for entry in off_by_one), unit)
        cells = ", ".join(dict.fromkeys(str(entry.play.cell) for entry in off_by_one))
        notes.append(
            f"The count in your list is 1 away from coach's on {cells}. That costs {cost} in all."
        )
    if missing := imported.left_out:
        gain = format_cost(100 * sum(entry.gain for entry in missing), unit)
        notes.append(
            f"Your list lacks {len(missing)} of coach's {USUAL_NUMBER_OF_INDICES} best index "
            f"plays, starting with {missing[0].play.cell}. Adding them would gain {gain}."
        )
    footer = dim_texts(f"Amounts are for 100 rounds, at bets of {bets_range(counting.bets)}.")
    return [*wrong_indices_block(counting.wrong_indices, unit), *map(text, notes), *footer]


def bets_range(bets: Bets) -> str:
    """Write a counter's smallest and largest bets as a range, such as `$10-$120`."""
    return f"{bets.distinct_bets[0]}-{bets.distinct_bets[-1]}"


def wrong_indices_block(wrong: Sequence[RankedIndex], unit: int) -> Block:
    """List the player's wrong index plays, each with the solver's and what the difference costs.

    Costs are money per 100 rounds, for a betting unit of `unit` cents. If none is wrong, say so.
    """
    if not wrong:
        return [text("Your index plays are right: each count is within 1 of coach's own.", GOOD)]
    lines = [text(f"Index plays that differ from coach's own: {len(wrong)}", f"bold {BAD}")]
    for entry in wrong:
        solver_plays = entry.solver_index.plays_in_words if entry.solver_index else "no index"
        cost = ""
        if entry.cost > 0:
            cost = f" Yours costs {format_cost(100 * entry.cost, unit)} per 100 rounds."
        lines += [text(str(entry.play)), text(f"  coach finds: {solver_plays}.{cost}", QUIET)]
    return lines
