"""Charts in the terminal: whole, one row at a time, or only where they differ."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby

from rich.console import Console
from rich.text import Text

from coach.app.stage import CardRead, TableSaved
from coach.app.tables.look_up import ChartChecked, ChartLookedUp
from coach.game.cards import UPCARDS, rank_worth
from coach.game.money import dollars, priced
from coach.practice.ports import Excerpt, Highlight
from coach.strategy.audit import Audit, changed_cells
from coach.strategy.chart import SECTIONS, Cell, Row, When
from coach.strategy.prose import cell_list, row_list, sentence_case, whens_in_words
from coach.strategy.table import Table
from coach.ui.counting.indices import index_audit
from coach.ui.layout import (
    BAD,
    GOOD,
    QUIET,
    Block,
    drawn,
    flow,
    quiet,
    side_by_side,
    stacked,
    text,
    width_of,
)
from coach.ui.phrases import LEGEND, chart_notes, insurance_rule, plural

# Both ink and paper are set, so these read the same on light and dark terminals.
_STYLES = {
    "H": "color(16) on color(253)",
    "S": "color(16) on color(222)",
    "D": "color(16) on color(114)",
    "P": "color(16) on color(117)",
    "R": "color(16) on color(217)",
}
# With 16 colours, the nearest to two of those would be the same grey.
_BASIC_STYLES = {
    "H": "black on white",
    "S": "black on yellow",
    "D": "black on green",
    "P": "black on cyan",
    "R": "bright_white on red",
}
_LABEL_WIDTH = 6


def grid(
    heading: str,
    lines: Iterable[tuple[str, Row]],
    draw: Callable[[Cell], Text],
    cell_width: int = 3,
    label_width: int = _LABEL_WIDTH,
) -> Block:
    upcards = "".join(_centred(rank_worth(upcard), cell_width) for upcard in UPCARDS)
    block = [Text.assemble((heading.ljust(label_width), "bold"), (upcards.rstrip(), QUIET))]
    for label, row in lines:
        cells = [draw(Cell(row, upcard)) for upcard in UPCARDS]
        block.append(Text.assemble(label.ljust(label_width), *cells))
    return block


def chart_report(found: ChartLookedUp, width: int, *, blank: bool) -> Block:
    table, house_edge, at = found
    rough = at and at.counting.roughness(at.value)
    note = [text(rough)] if rough else []
    if notes := {} if blank else chart_notes(table):
        note += [text(), *_notes(notes, width)]

    def draw(cell: Cell) -> Text:
        return text(" _ ", QUIET) if blank else _code(table.chart[cell])

    hard, soft, pairs = (grid(kind.title(), table.chart.bands(kind), draw) for kind in SECTIONS)
    legend = [*_legend(table.chart.codes.values()), text(insurance_rule(table.chart))]
    title = _heading(table, f"house edge {house_edge:.2%}", width)
    if width < 2 * len(hard[-1]) + 4:
        return stacked(title, hard, soft, pairs, legend) + note
    return title + flow([stacked(hard, legend), stacked(soft, pairs)], width, gap=4) + note


def _notes(notes: Mapping[str, list[str]], width: int) -> Block:
    """No play is broken across lines, unless it is longer than one."""
    lines, margin = [], max(map(len, notes)) + 2
    for heading, plays in notes.items():
        entries = [[text(f"{drawn('·')} {play}")] for play in plays]
        label = [text(heading.ljust(margin), "bold")]
        if margin + max(map(width_of, entries)) <= width:
            lines += side_by_side([label, flow(entries, width - margin, 2, spaced=False)], 0)
        else:
            lines += [text(heading, "bold"), *flow(entries, width, 2, spaced=False)]
    return lines


def _heading(table: Table, note: str, width: int) -> Block:
    parts = [
        text(table.title, "bold"),
        text(table.key * (table.key != table.title), QUIET),
        text(note),
    ]
    return flow([[part] for part in parts if part], width, gap=2, spaced=False)


def excerpt_strip(excerpt: Excerpt) -> Block:
    """A row or three under their upcards, with one cell pointed at."""
    chart, marked = excerpt.chart, excerpt.cell

    def draw(cell: Cell) -> Text:
        code = chart[cell]
        if cell != marked:
            return _code(code)
        return text((drawn("▸") + code).ljust(3), f"bold underline {_style_of(code)}")

    rows = [(row.label, row) for row in excerpt.rows]
    return _for_which(marked.row.when) + grid(marked.row.kind.title(), rows, draw)


def _for_which(when: When) -> Block:
    return quiet(sentence_case(whens_in_words([when]))) if any(when) else []


def highlighted(highlight: Highlight) -> Block:
    chart, cells, later = highlight

    def draw(cell: Cell) -> Text:
        if cell in cells:
            return _code(chart[cell])
        return text(_centred("." if cell in later else chart[cell], 3), QUIET)

    rows = dict.fromkeys(cell.row for cell in cells)
    block = grid(cells[0].row.kind.title(), [(row.label, row) for row in rows], draw)
    shown = [Cell(row, upcard) for row in rows for upcard in UPCARDS]
    key = codes_explained(dict.fromkeys(chart[cell] for cell in shown if cell not in later))
    if any(cell in later for cell in shown):
        key.append("; a dot comes later")
    return [text(f"{'You':<{_LABEL_WIDTH}} Dealer's upcard", QUIET), *block, key]


def codes_explained(codes: Iterable[str]) -> Text:
    return text("; ".join(f"{code} {LEGEND[code]}" for code in codes), QUIET)


def differences(here: Table, there: Table) -> Block:
    if not (cells := changed_cells(here, there)):
        return [text(f"Every cell is played alike at {here.title} and {there.title}.")]
    names = [f"{label:<6}{table.title}" for label, table in (("Here", here), ("There", there))]
    codes = {cell: [t.chart.as_played(cell, t.rules) for t in (here, there)] for cell in cells}
    lines = _by_cell(
        "Here  There",
        {cell: Text("   ").join(map(_code, both)) for cell, both in codes.items()},
    )
    return stacked(
        [text(f"{plural(len(cells), 'cell')} played differently", "bold"), *map(text, names)],
        lines,
        _legend(code for both in codes.values() for code in both),
    )


def check_report(found: ChartChecked, bet: int) -> Block:
    counting = found.counting
    indices = index_audit(counting.wrong, counting.bets.unit) if counting else []
    return stacked(audit_report(found.table, found.audit, bet), indices)


def audit_report(table: Table, audit: Audit, bet: int) -> Block:
    solvers = "the best" if audit.best_house_edge <= audit.house_edge else "coach's"
    edges = [
        text(f"House edge by this chart  {audit.house_edge:.3%}"),
        text(f"House edge by {solvers:<12}{audit.best_house_edge:.3%}"),
    ]
    if audit.harmless:
        cells = cell_list(audit.harmless)
        edges.append(text(f"It differs from coach's chart on {cells}, and loses nothing by that."))
    if not audit.wrong:
        said = f"All {len(table.chart.codes)} cells of {table.title} agree with the solver."
        if audit.harmless:
            said = f"No cell of {table.title} is wrong."
        return stacked([text(said, GOOD)], edges)
    figures = {
        cell: Text("   ").join(
            [_code(written), _code(best), text(priced(cost, bet) + " *" * later)]
        )
        for cell, written, best, cost, later in audit.wrong
    }
    lines = _by_cell("Yours Best  Cost", figures)
    lost = 100 * audit.cost
    notes = [
        f"Costs are per hand at {dollars(bet)}. In all: {priced(lost, bet)} per 100 hands dealt."
    ]
    if any(cell.in_fallback for cell in audit.wrong):
        notes.append("* Only when the first choice is not allowed.")
    headline = text(f"{plural(len(audit.wrong), 'wrong cell')} in {table.title}", f"bold {BAD}")
    return stacked([headline], lines, quiet(*notes), edges)


def card_report(card: CardRead, bet: int) -> Block:
    lines = [*audit_report(card.table, card.audit, bet), text()]
    if rows := card.solved_rows:
        filled = f"The card leaves out {row_list([*rows])}, so the solver filled those in."
        return [text(filled), text(), *lines]
    return lines


def saved_lines(saved: TableSaved) -> Iterator[str]:
    cells, plays = len(saved.audit.wrong), len(saved.indices.counting.wrong) if saved.indices else 0
    if saved.repaired:
        mended = [plural(n, noun) for n, noun in ((cells, "cell"), (plays, "index play")) if n]
        yield f"Repaired {' and '.join(mended)}."
    elif cells or plays:
        kept = f"Your {'cells' if cells else 'indices'} are kept as written."
        yield f"{kept} To repair them, import again with --repair --force."
    yield f"Saved {saved.table.title}: {saved.table.key}, house edge {saved.house_edge:.2%}."
    yield f"File: {saved.path}"


def _by_cell(heading: str, figures: Mapping[Cell, Text]) -> Block:
    """A line for each cell. The special ones come under headings, so that the lines stay short."""
    lines = quiet(f"{'':<14}{heading}")
    for when, cells in groupby(figures, key=lambda cell: cell.row.when):
        lines += _for_which(when)
        lines += [Text.assemble(f"{cell.plain!s:<14}", figures[cell]) for cell in cells]
    return lines


def _centred(word: str, width: int) -> str:
    return f" {word if width > 2 else word.replace('10', 'T')}".ljust(width)


def _code(code: str) -> Text:
    return text(_centred(code, 3), _style_of(code))


def _style_of(code: str) -> str:
    return (_STYLES if _has_many_colours() else _BASIC_STYLES)[code[0]]


@cache
def _has_many_colours() -> bool:
    return Console().color_system in ("256", "truecolor")


def _legend(codes: Iterable[str]) -> Block:
    used = set(codes)
    entries = {
        code: Text.assemble(_code(code), " ", LEGEND[code]) for code in LEGEND if code in used
    }
    single = [entries.pop(code) for code in "HSP" if code in entries]
    return [Text("  ").join(single), *entries.values()] if single else list(entries.values())
