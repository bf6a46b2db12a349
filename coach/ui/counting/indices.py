"""A counter's index plays, and what a count adds to a hand or a chart."""

from collections.abc import Sequence

from rich.text import Text

from coach.counting.counter import AtCount, Counting, Ranked
from coach.counting.indices import comes_first
from coach.game.money import averaged, priced
from coach.strategy.prose import signed
from coach.ui.fields import Document, cell_fields
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, columns, quiet, stacked, text


def index_list(counting: Counting, unit: int, width: int) -> Block:
    """The plays in use, the most valuable first."""
    wide, chart = width >= 56, counting.table.chart
    firsts = {index: comes_first(chart, counting.in_use, index) for index in counting.in_use}
    rows: list[Sequence[str | Text]] = [quiet("", "From", " play", "else", "per 100" * wide)]
    for index, gain, in_use, _ in counting.ranked:
        if in_use:
            cell = f"{index.cell}{'*' if firsts[index] else ''}"
            at = text(signed(index.at), f"bold {ACCENT}")
            worth = text(averaged(100 * gain, unit) * wide, QUIET)
            rows.append([cell, at, f" {index.at_or_above}", index.below, worth])
    lines = columns(rows, "<13", ">4", "<11", "<9", ">11" if wide else ">")
    notes = [f"Gains are per 100 rounds. {counting.ramp.in_words(unit)}"] if wide else []
    if bolder := dict.fromkeys(filter(None, firsts.values())):
        notes.insert(0, f"* Only if you may not {' or '.join(bolder)}, which comes first.")
    if rest := [entry.gain for entry in counting.ranked if not entry.in_use]:
        how = "" if counting.table.indices else " Use more with: coach settings --indices N"
        notes.append(f"The other {len(rest)} add {priced(100 * sum(rest), unit)} in all.{how}")
    title = f"{counting.table.title}: {counting.system.title} index plays"
    return stacked([text(title, "bold")], lines, quiet(*notes))


def index_audit(wrong: Sequence[Ranked]) -> Block:
    if not wrong:
        return [text("Your indices are all within 1 of the solver's.", GOOD)]
    lines = [text(f"Indices that differ from the solver's: {len(wrong)}", f"bold {BAD}")]
    for entry in wrong:
        theirs = entry.solvers.plays if entry.solvers else "no index"
        lines += [text(str(entry.play)), text(f"  The solver: {theirs}.", QUIET)]
    return lines


def index_fields(counting: Counting) -> Document:
    plays = [
        {**_index(entry), "gain": entry.gain, "in_use": entry.in_use} for entry in counting.ranked
    ]
    return {"table": counting.table.name, **method_fields(counting), "indices": plays}


def count_fields(at: AtCount | None) -> Document:
    if at is None:
        return {}
    counting, count = at
    insures = at.grader.chart.insures
    return {"true_count": count, "insure": insures, "priced_at": counting.priced_at(count)}


def audit_fields(wrong: Sequence[Ranked]) -> Document:
    entries = [{**_index(entry), "best": entry.solvers and entry.solvers.at} for entry in wrong]
    return {"wrong_indices": entries}


def method_fields(counting: Counting) -> Document:
    return {
        "system": counting.system.name,
        "ramp": counting.ramp.units,
        "sit_out": counting.ramp.sit_out,
    }


def _index(entry: Ranked) -> Document:
    cell, index, at_or_above, below = entry.play
    fields = cell_fields(cell) | ({"row": None} if not cell.row.number else {})
    return {**fields, "index": index, "at_or_above": at_or_above, "below": below}
