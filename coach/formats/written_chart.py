"""Turn a chart as someone wrote it, in any file format, into a complete `Chart`.

A "special" row is only for free hands at a Free Bet table, or for a certain number of cards.
"""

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
from coach.notation.rows import excludes_pairs, parse_rows, split_hand_condition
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
    possible_special_rows,
    total_cell,
)
from coach.strategy.prose import conditions_in_words, row_list
from coach.strategy.values import Solver, best_code

_CELL_REMEDY = (
    "Use H, S, P, D, Dh, Ds, R, Rh, Rs, Rp, or words such as hit or double/stand; "
    "among pairs also Y, N, Y/N and Ph."
)
_PAIRS_ONLY = ("P", "Rp", NO_SPLIT, *SPLIT_IF_DAS)
_ACES = Row(RowKind.PAIRS, 1)


class WrittenRow(NamedTuple):
    """One line of a chart as someone wrote it, with its label and cells still as text."""

    label: str
    section: RowKind | None  # the one that the line stands under, if any
    cells: Mapping[int, str]  # by upcard
    place: str  # the file and line, for errors
    surrenders: bool = False  # it is from a separate block that marks only where to surrender


def complete_chart(
    rules: Rules, written: Sequence[WrittenRow], place: str, solve: Solver
) -> tuple[Chart, list[Row]]:
    """Build a full chart from written rows, and list the rows that the solver had to fill in.

    Printed strategy cards often leave out the obvious rows. `place` is named in errors.
    """
    special_lines = [line for line in written if _is_special(line)]
    ordinary_lines = [line for line in written if line not in special_lines]
    chart, missing = _build_ordinary_chart(rules, ordinary_lines, place, solve)
    possible_rows = possible_special_rows(rules)
    if not special_lines and not possible_rows:
        return chart, missing

    special_cells: dict[Cell, str] = {}
    for line in special_lines:
        _add_cells(special_cells, line, _special_rows_covered_by(line, possible_rows))
    cells = {**chart.codes, **special_cells}
    codes = {cell: _resolve_code(rules, cells, cell, solve) for cell in special_cells}

    # Special rows come in two groups: those for a number of cards, and those for any free hand.
    # The solver supplies a group only if it was left out altogether.
    written_groups = {_depends_on_card_count(cell) for cell in special_cells}
    solver_chart = solve(rules).chart
    solved = {
        cell: solver_chart[cell]
        for cell in solver_chart.special_cells
        if _depends_on_card_count(cell) not in written_groups
    }
    missing += dict.fromkeys(cell.row for cell in solved)
    return chart.with_special(rules, codes | solved), missing


def _is_special(line: WrittenRow) -> bool:
    """Whether the line's label limits it to a number of cards, or to hands staked by a free bet."""
    _, condition = split_hand_condition(line.label)
    return any(condition)


def _depends_on_card_count(cell: Cell) -> bool:
    """Whether this cell is only for hands with a certain number of cards."""
    return bool(cell.row.when.cards)


def _special_rows_covered_by(line: WrittenRow, possible: list[Row]) -> list[Row]:
    """Return those of the `possible` rows that a label like `hard 16 with 4+ cards` covers.

    Raises `CoachError` if the table's rules have no separate rows for such hands.
    """
    label, written_condition = split_hand_condition(line.label)
    plain_rows = _rows_covered_by(line._replace(label=label))
    conditions = {row.when for row in possible}
    covered = {
        condition
        for condition in conditions
        if written_condition.fits(condition.cards, free=condition.free)
        and bool(condition.cards) == bool(written_condition.cards)
        and (written_condition.or_more or not condition.or_more)
    }
    if line.surrenders or not covered:
        remedy = f"This table has such rows only {conditions_in_words(sorted(conditions))}."
        raise CoachError(
            f"The row {quoted(line.label)} is for a kind of hand that these rules do not set "
            "apart.",
            remedy
            if conditions
            else (
                "Remove the row, or add the rule that it is for, such as free bets. Otherwise a "
                "chart goes by totals alone."
            ),
            line.place,
        )
    return [row for row in possible if row.plain in plain_rows and row.when in covered]


def _build_ordinary_chart(
    rules: Rules, written: Sequence[WrittenRow], place: str, solve: Solver
) -> tuple[Chart, list[Row]]:
    """Build the chart's hard, soft and pair rows, and list those that the solver had to fill in.

    Raises `CoachError` if a cell is missing, or a row that may not be left out.
    """
    cells: dict[Cell, str] = {}
    places: dict[Row, str] = {}
    for line in written:
        if not line.surrenders:
            _add_cells(cells, line, _rows_covered_by(line))
            places |= dict.fromkeys(_rows_covered_by(line), line.place)

    missing = [row for row in ROWS if row not in places]
    if needed := [row for row in missing if not _may_be_left_out(row)]:
        raise CoachError(
            f"The chart has no row for {row_list(needed)}.", "Add what is missing.", place
        )
    for cell in CELLS:
        if cell.row in missing:
            cells[cell] = solve(rules).chart[cell]
        elif cell not in cells:
            raise CoachError(f"The cell {cell} is missing.", "Add its column.", places[cell.row])

    codes = {cell: _resolve_code(rules, cells, cell, solve) for cell in CELLS}
    _add_surrenders(codes, cells, [line for line in written if line.surrenders], missing)
    return Chart(codes), missing


def _rows_covered_by(line: WrittenRow) -> tuple[Row, ...]:
    """Return the chart rows that a written line's label covers, or raise if it cannot be read.

    Among the soft hands, `A,A` means soft 12, unless the line has a code that is only for pairs.
    """
    rows = parse_rows(line.label, line.section)
    if rows is None:
        raise CoachError(
            f"{quoted(line.label)} is not a row of the chart.",
            "Label rows like hard 16, 5-8, 17+, soft 18, A,7 or 8,8. A chart goes by totals, so "
            "it has no row for particular cards, such as 10,6.",
            line.place,
        )
    has_pair_codes = any(cell_code(cell) in _PAIRS_ONLY for cell in line.cells.values())
    if rows == (_ACES,) and line.section is RowKind.SOFT and not has_pair_codes:
        return (SOFT_12,)
    return rows


def _add_cells(cells: dict[Cell, str], line: WrittenRow, rows: Sequence[Row]) -> None:
    """Add the line's codes to `cells` for each of `rows`, refusing unknown or conflicting ones."""
    for row in rows:
        for upcard, text in line.cells.items():
            cell = Cell(row, upcard)
            code = cell_code(text)
            if code is None:
                fault = (
                    f"is {quoted(text)}, which could mean more than one play"
                    if text
                    else "is empty"
                )
                raise CoachError(f"The cell {cell} {fault}.", _CELL_REMEDY, line.place)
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


def _may_be_left_out(row: Row) -> bool:
    """Whether printed cards often omit this row: hard below 9 or above 16, soft 12 or soft 20."""
    if row.kind is RowKind.HARD:
        return not 9 <= row.number <= 16
    return row.kind is RowKind.SOFT and row.number in (12, 20)


def _resolve_code(rules: Rules, cells: dict[Cell, str], cell: Cell, solve: Solver) -> str:
    """Turn the code written at `cells[cell]` into a full chart code, such as `H`, `P` or `Dh`.

    `Y/N` is a split if the rules allow doubling after one. A pair that is not split (`N`) takes its
    total's code. For a bare double or surrender, such as `D`, the solver picks what to do where it
    is not allowed.
    """
    code = cells[cell]
    if code in SPLIT_IF_DAS:
        code = "P" if rules.double_after_split else SPLIT_IF_DAS[code]
    if code == NO_SPLIT:
        total = total_cell(cell)
        return _resolve_code(rules, cells, total if total in cells else total.plain, solve)
    if code in CODES:
        return code
    first = Action.DOUBLE if code == BARE_DOUBLE else Action.SURRENDER
    return best_code(solve(rules).values.in_cell(cell), first)


def _add_surrenders(
    codes: dict[Cell, str],
    written: dict[Cell, str],
    block: list[WrittenRow],
    solved_rows: list[Row],
) -> None:
    """Change `codes` to surrender wherever a separate block of surrender rows says so.

    `written` holds the codes as they were written, and `solved_rows` are the rows that the solver
    filled in. A pair marked `N` surrenders with its total, unless the block says otherwise.
    """
    surrenders_by_cell: dict[Cell, bool] = {}
    for line in block:
        rows = _rows_covered_by(line)
        has_card_like_total = any(
            row.kind is RowKind.HARD and 8 <= row.number <= 10 for row in rows
        )
        if len(rows) > 1 and has_card_like_total:  # as in `10-6`
            raise CoachError(
                f"{quoted(line.label)} could be two cards, or a range of totals.",
                "A chart goes by totals: label the row with one, like 16.",
                line.place,
            )
        for cell in (Cell(row, upcard) for row in rows for upcard in line.cells):
            text = line.cells[cell.upcard]
            if cell.row in solved_rows:  # the solver's own surrenders give way to the card's
                codes[cell] = _without_surrender(codes[cell])
            surrenders = _marks_surrender(cell, text, codes[cell], line.place)
            if surrenders_by_cell.setdefault(cell, surrenders) != surrenders:
                raise CoachError(f"The cell {cell} is given twice.", "Keep one.", line.place)

    rows_excluding_pairs = {
        row for line in block if excludes_pairs(line.label) for row in _rows_covered_by(line)
    }
    for cell in CELLS:
        plays_total = written[cell] == NO_SPLIT and total_cell(cell).row not in rows_excluding_pairs
        follows_totals_surrender = plays_total and surrenders_by_cell.get(total_cell(cell), False)
        if surrenders_by_cell.get(cell, follows_totals_surrender):
            codes[cell] = BARE_SURRENDER + codes[cell][-1].lower()


def _marks_surrender(cell: Cell, text: str, charted: str, place: str) -> bool:
    """Whether the `text` of a cell in a card's separate block of surrenders says to surrender.

    `charted` is the same cell's code in the main chart. Blank text follows it, and text that
    contradicts it raises `CoachError` at `place`, the file and line.
    """
    code = BARE_SURRENDER if tidy(text) in ("y", "yes") else cell_code(text)
    if is_blank(text):
        return charted.startswith(BARE_SURRENDER)
    if code is None:
        raise CoachError(
            f"The surrender cell {cell} is {quoted(text)}.",
            "Use SUR or Y to surrender, and N or nothing to play on.",
            place,
        )
    fallback = _without_surrender(charted)
    agreeing = [BARE_SURRENDER, BARE_SURRENDER + fallback[-1].lower()]
    if not charted.startswith(BARE_SURRENDER):
        agreeing += (NO_SPLIT, fallback, fallback[0])
    if code not in agreeing:
        raise CoachError(
            f"The file disagrees about surrender on {cell}: it has {quoted(text)} among the "
            f"surrenders, but {charted} in the hand's own row.",
            "Change one of them, or put a heading above this block if it is not about surrender.",
            place,
        )
    return code.startswith(BARE_SURRENDER)


def _without_surrender(code: str) -> str:
    """Return what a code says to do when surrender is not allowed: `H` for `Rh`.

    A code with no surrender is returned as it is.
    """
    return code[1].upper() if code.startswith(BARE_SURRENDER) else code
