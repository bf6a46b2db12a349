"""A counter's index plays, and what a count adds to a hand or a chart."""

from collections.abc import Sequence

from rich.text import Text

from coach.app.tables.news import ImportedIndices
from coach.counting.betting.bets import Bets
from coach.counting.model.indices import comes_first
from coach.counting.strategy import USUAL_IN_USE, CountingStrategy, RankedIndex
from coach.errors import quoted
from coach.game.money import averaged, priced
from coach.strategy.index import IndexPlay
from coach.strategy.prose import plural, signed
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, columns, flow, quiet, stacked, text


def index_list(counting: CountingStrategy, width: int) -> Block:
    """The plays in use, the most valuable first."""
    wide, chart, unit = width >= 56, counting.table.chart, counting.bets.unit
    firsts = {index: comes_first(chart, counting.in_use, index) for index in counting.in_use}
    rows: list[Sequence[str | Text]] = [quiet("", "From", " play", "else", "per 100" * wide)]
    for index, gain, in_use, *_ in counting.ranked:
        if in_use:
            worth = text(averaged(100 * gain, unit) * wide, QUIET)
            rows.append([*_row(index, starred=bool(firsts[index])), worth])
    lines = columns(rows, "<13", ">4", "<11", "<9", ">11" if wide else ">")
    notes = [f"Gains are per 100 rounds. {counting.bets.in_words()}"] if wide else []
    if not counting.system.balanced:
        notes.insert(0, f"These are running counts, from {signed(counting.start)} at the shuffle.")
    if bolder := dict.fromkeys(filter(None, firsts.values())):
        notes.insert(0, f"* Only if you may not {' or '.join(bolder)}, which comes first.")
    if rest := [entry.gain for entry in counting.ranked if not entry.in_use]:
        how = "" if counting.table.indices else " Use more with: coach settings --indices N"
        notes.append(f"The other {len(rest)} add {priced(100 * sum(rest), unit)} in all.{how}")
    title = f"{counting.table.title}: {counting.system.title} index plays"
    return stacked([text(title, "bold")], lines, quiet(*notes))


def _row(index: IndexPlay, *, starred: bool) -> list[str | Text]:
    at = text(signed(index.at), f"bold {ACCENT}")
    return [f"{index.cell}{'*' * starred}", at, f" {index.at_or_above}", index.below]


def indices_read(read: ImportedIndices, width: int) -> Block:
    """What was read, in the player's order, and then how it differs from the solver."""
    counting, unit = read.counting, read.counting.bets.unit
    rows: list[Sequence[str | Text]] = [quiet("", "From", " play", "else")]
    rows += [_row(index, starred=index in read.settled) for index in counting.table.indices]
    heading, *lines = columns(rows, "<14", ">4", "<11", "<")
    half = (len(lines) + 1) // 2 if width >= 78 and len(lines) > 8 else len(lines)
    listed = flow([[heading, *part] for part in (lines[:half], lines[half:]) if part], width, gap=2)
    notes = [f"Passed over as a title: {quoted(title)}" for title in read.titles[:3]]
    notes += ["* Its line could be read either way, so the solver settled it."] * bool(read.settled)
    if unused := [f"{index.bold} {index.cell}" for index in read.not_for_this_table]:
        notes.append(f"Left out, since no usual count calls for it here: {'; '.join(unused)}.")
    title = f"Read {plural(len(counting.in_use), f'{counting.system.title} index play')}"
    return [
        *stacked([text(title, "bold")], listed + quiet(*notes), _beside_the_solver(read, unit)),
        Text(),
    ]


def _beside_the_solver(read: ImportedIndices, unit: int) -> Block:
    counting = read.counting
    near = [
        e for e in counting.ranked if e.solvers and e.solvers.at != e.play.at and not e.is_wrong
    ]
    said = []
    if near:
        cost = priced(100 * sum(entry.cost for entry in near), unit)
        cells = ", ".join(dict.fromkeys(str(entry.play.cell) for entry in near))
        said.append(f"One away from the solver's: {cells}. That costs {cost} in all.")
    if read.left_out:
        gain, first = priced(100 * sum(e.gain for e in read.left_out), unit), read.left_out[0]
        said.append(
            f"Not in the list: {len(read.left_out)} of the solver's best {USUAL_IN_USE}, led by "
            f"{first.play.cell}. They would add {gain}."
        )
    terms = quiet(f"Costs are per 100 rounds, at bets of {bets_range(counting.bets)}.")
    return [*index_audit(counting.wrong, unit), *map(text, said), *terms]


def bets_range(bets: Bets) -> str:
    return f"{bets.placed[0]}-{bets.placed[-1]}"


def index_audit(wrong: Sequence[RankedIndex], unit: int) -> Block:
    if not wrong:
        return [text("Your indices are all within 1 of the solver's.", GOOD)]
    lines = [text(f"Indices that differ from the solver's: {len(wrong)}", f"bold {BAD}")]
    for entry in wrong:
        theirs = entry.solvers.plays if entry.solvers else "no index"
        cost = f" Yours costs {priced(100 * entry.cost, unit)} per 100 rounds." * (entry.cost > 0)
        lines += [text(str(entry.play)), text(f"  The solver: {theirs}.{cost}", QUIET)]
    return lines
