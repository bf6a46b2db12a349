"""From a chart as someone wrote it, in any file format, to a complete chart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.actions import Action
from coach.game.rules import Rules
from coach.notation.plays import (
    BARE_DOUBLE,
    BARE_SURRENDER,
    NO_SPLIT,
    SPLIT_IF_DAS,
    cell_code,
    is_blank,
)
from coach.notation.rows import excludes_pairs, parse_rows, parse_when
from coach.notation.words import tidy
from coach.strategy.chart import (
    CELLS,
    CODES,
    ROWS,
    SOFT_12,
    Cell,
    Chart,
    Row,
    RowKind,
    rows_set_apart,
    total_cell,
)
from coach.strategy.prose import row_list, whens_in_words
from coach.strategy.values import Solver, best_code

_ACCEPTED = (
    "Use H, S, P, D, Dh, Ds, R, Rh, Rs, Rp, or words such as hit or double/stand; "
    "among pairs also Y, N, Y/N and Ph."
)
_PAIRS_ONLY = ("P", "Rp", NO_SPLIT, *SPLIT_IF_DAS)
_ACES = Row(RowKind.PAIRS, 1)


class WrittenRow(NamedTuple):
    label: str
    section: RowKind | None
    cells: Mapping[int, str]  # by upcard
    place: str
    surrenders: bool = False  # from a separate block that marks only where to surrender


def complete_chart(
    rules: Rules, written: Sequence[WrittenRow], place: str, solve: Solver
) -> tuple[Chart, list[Row]]:
    """With the rows that were left out, as cards often do, and that the solver filled in."""
    special = [line for line in written if any(parse_when(line.label)[1])]
    chart, missing = _plain_chart(rules, [w for w in written if w not in special], place, solve)
    possible = rows_set_apart(rules)
    if not special and not possible:
        return chart, missing
    given: dict[Cell, str] = {}
    for line in special:
        _enter(given, line, _special_rows_of(line, possible))
    cells = {**chart.codes, **given}
    codes = {cell: _resolve(rules, cells, cell, solve) for cell in given}
    # The free chart and the plays by the number of cards may each be left out.
    parts, best = {bool(cell.row.when.cards) for cell in given}, solve(rules).chart
    solved = {cell: best[cell] for cell in best.special if bool(cell.row.when.cards) not in parts}
    missing += dict.fromkeys(cell.row for cell in solved)
    return chart.with_special(rules, codes | solved), missing


def _special_rows_of(line: WrittenRow, possible: list[Row]) -> list[Row]:
    label, said = parse_when(line.label)
    plain = _rows_of(line._replace(label=label))
    whens = {row.when for row in possible}
    covered = {
        when
        for when in whens
        if said.fits(when.cards, free=when.free)
        and bool(when.cards) == bool(said.cards)
        and when.or_more <= said.or_more
    }
    if line.surrenders or not covered:
        here = f"This table has such rows only {whens_in_words(sorted(whens))}."
        raise CoachError(
            f"The row {quoted(line.label)} is for hands that these rules do not set apart.",
            here if whens else "Without a Charlie, DAH or free bets, a chart goes by totals alone.",
            line.place,
        )
    return [row for row in possible if row.plain in plain and row.when in covered]


def _plain_chart(
    rules: Rules, written: Sequence[WrittenRow], place: str, solve: Solver
) -> tuple[Chart, list[Row]]:
    cells: dict[Cell, str] = {}
    places: dict[Row, str] = {}
    for line in written:
        if not line.surrenders:
            _enter(cells, line, _rows_of(line))
            places |= dict.fromkeys(_rows_of(line), line.place)

    missing = [row for row in ROWS if row not in places]
    if needed := [row for row in missing if not _often_left_out(row)]:
        raise CoachError(
            f"The chart has no row for {row_list(needed)}.", "Add what is missing.", place
        )
    for cell in CELLS:
        if cell.row in missing:
            cells[cell] = solve(rules).chart[cell]
        elif cell not in cells:
            raise CoachError(f"The cell {cell} is missing.", "Add its column.", places[cell.row])

    codes = {cell: _resolve(rules, cells, cell, solve) for cell in CELLS}
    _add_surrenders(codes, cells, [line for line in written if line.surrenders], missing)
    return Chart(codes), missing


def _rows_of(line: WrittenRow) -> tuple[Row, ...]:
    rows = parse_rows(line.label, line.section)
    if rows is None:
        raise CoachError(
            f"{quoted(line.label)} is not a row of the chart.",
            "Label rows like hard 16, 5-8, 17+, soft 18, A,7 or 8,8. A chart goes by totals, so "
            "it has no row for particular cards, such as 10,6.",
            line.place,
        )
    splits = any(cell_code(cell) in _PAIRS_ONLY for cell in line.cells.values())
    if rows == (_ACES,) and line.section is RowKind.SOFT and not splits:
        return (SOFT_12,)
    return rows


def _enter(cells: dict[Cell, str], line: WrittenRow, rows: Sequence[Row]) -> None:
    for row in rows:
        for upcard, text in line.cells.items():
            cell, code = Cell(row, upcard), cell_code(text)
            if code is None:
                fault = f"is {quoted(text)}, which has no sure meaning" if text else "is empty"
                raise CoachError(f"The cell {cell} {fault}.", _ACCEPTED, line.place)
            if code in _PAIRS_ONLY and row.kind is not RowKind.PAIRS:
                raise CoachError(
                    f"The cell {cell} is {quoted(text)}, which is for pairs only.",
                    "Change the cell, or label a pair like 8,8.",
                    line.place,
                )
            if cells.setdefault(cell, code) != code:
                raise CoachError(
                    f"The row {row} is given twice, with different plays.",
                    "Keep one; label soft hands like A,7 and pairs like 8,8.",
                    line.place,
                )


def _often_left_out(row: Row) -> bool:
    if row.kind is RowKind.HARD:
        return not 9 <= row.number <= 16
    return row.kind is RowKind.SOFT and row.number in (12, 20)


def _resolve(rules: Rules, cells: dict[Cell, str], cell: Cell, solve: Solver) -> str:
    code = cells[cell]
    if code in SPLIT_IF_DAS:
        code = "P" if rules.double_after_split else SPLIT_IF_DAS[code]
    if code == NO_SPLIT:
        total = total_cell(cell)
        return _resolve(rules, cells, total if total in cells else total.plain, solve)
    if code in CODES:
        return code
    first = Action.DOUBLE if code == BARE_DOUBLE else Action.SURRENDER
    return best_code(solve(rules).values.in_cell(cell), first)


def _add_surrenders(
    codes: dict[Cell, str], written: dict[Cell, str], block: list[WrittenRow], solved: list[Row]
) -> None:
    """Lay a block that marks only where to surrender over the rest."""
    marks: dict[Cell, bool] = {}
    for line in block:
        rows = _rows_of(line)
        if len(rows) > 1 and any(
            row.kind is RowKind.HARD and 8 <= row.number <= 10 for row in rows
        ):
            raise CoachError(
                f"{quoted(line.label)} could be two cards, or a range of totals.",
                "A chart goes by totals: label the row with one, like 16.",
                line.place,
            )
        for cell in (Cell(row, upcard) for row in rows for upcard in line.cells):
            text = line.cells[cell.upcard]
            if cell.row in solved:  # the solver's own surrenders give way to the card's
                codes[cell] = _without_surrender(codes[cell])
            mark = _marks_surrender(cell, text, codes[cell], line.place)
            if marks.setdefault(cell, mark) != mark:
                raise CoachError(f"The cell {cell} is given twice.", "Keep one.", line.place)

    not_pairs = {row for line in block if excludes_pairs(line.label) for row in _rows_of(line)}
    for cell in CELLS:
        plays_total = written[cell] == NO_SPLIT and total_cell(cell).row not in not_pairs
        if marks.get(cell, plays_total and marks.get(total_cell(cell), False)):
            codes[cell] = BARE_SURRENDER + codes[cell][-1].lower()


def _marks_surrender(cell: Cell, text: str, charted: str, place: str) -> bool:
    code = BARE_SURRENDER if tidy(text) in ("y", "yes") else cell_code(text)
    if is_blank(text):
        return charted.startswith(BARE_SURRENDER)
    if code is None:
        raise CoachError(
            f"The surrender cell {cell} is {quoted(text)}.",
            "Use SUR or Y to surrender, and N or nothing to play on.",
            place,
        )
    otherwise = _without_surrender(charted)
    agreeing = [BARE_SURRENDER, BARE_SURRENDER + otherwise[-1].lower()]
    if not charted.startswith(BARE_SURRENDER):
        agreeing += (NO_SPLIT, otherwise, otherwise[0])
    if code not in agreeing:
        raise CoachError(
            f"The cell {cell} is {quoted(text)} among the surrenders, but {charted} in its row.",
            "Make them agree, or put a heading above this block if it is not about surrender.",
            place,
        )
    return code.startswith(BARE_SURRENDER)


def _without_surrender(code: str) -> str:
    return code[1].upper() if code.startswith(BARE_SURRENDER) else code
