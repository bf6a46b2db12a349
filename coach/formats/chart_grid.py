"""Find the rows of a chart in a strategy card's lines, among its titles, headings and footers.

A "header" is a line of dealer upcards, and a "heading" names a section, such as "Soft totals".
Each block is read under its own header. A line that holds plays is either a row or an error.
"""

import re
from collections.abc import Iterator

from coach.errors import CoachError, quoted
from coach.formats.card_lines import CardLine, UpcardHeader, parse_upcard_header
from coach.formats.written_chart import WrittenRow
from coach.notation.plays import cell_code, is_blank
from coach.notation.rows import parse_rows
from coach.notation.words import tidy
from coach.strategy.chart import RowKind

_SURRENDER = "surrender"
_SECTIONS = {
    "hard": RowKind.HARD,
    "soft": RowKind.SOFT,
    "pair": RowKind.PAIRS,
    "split": RowKind.PAIRS,
}
_HEADING_WORD = re.compile(r"(hard|soft|pair|split|surrender)(?:s|t?ing)?")
_HEADING_FILLER = re.compile(
    r"[(\[].*[)\]]|^\W*\d+[.)]|\b(?:player'?s?|your|late|early|totals?|hands?|strategy|when|to|"
    r"the|table|chart|plays?|vs?|dealer'?s?|up ?card|cards?)\b|[\W_]"
)
_PLAY_IN_WORDS = re.compile(r"\b(hit|stand|double|split|surrender|hard|soft|same|as)\b")
_MOST_LABEL_CELLS = 8  # extra cells that a label with unquoted commas may be split into
_MAX_OMITTED_CELLS = 2  # empty cells that a writer may leave off the end of a row


def find_chart_rows(lines: list[CardLine]) -> Iterator[WrittenRow]:
    """Yield each chart row of a strategy card, read under the upcards and heading above it."""
    header: UpcardHeader | None = None
    last_row_header: UpcardHeader | None = None
    heading = ""
    heading_has_rows = False
    for line in lines:
        if new_header := parse_upcard_header(line):
            # A new header ends a block of surrenders, unless it is short enough to be a stray.
            if heading == _SURRENDER and heading_has_rows and len(new_header.upcards) > 2:
                heading = ""
            header = new_header
            heading = _section_in_cells(line.cells) or heading
            heading_has_rows = False
        elif new_heading := _section_of_heading_line(line, header):
            heading = new_heading
            heading_has_rows = False
        elif _is_chart_row(line, header):
            header = _header_for_row(line, header, last_row_header)
            last_row_header = header
            margin, label, plays = _split_row(line, header)
            heading = _section_in_cells(margin) or heading
            heading_has_rows = True
            cells = _plays_by_upcard(label, plays, header, line.place)
            if surrender_label := re.fullmatch(r"surr?(?:ender)?\W*(\d.*)", tidy(label)):
                total = surrender_label[1]  # the 16 of `Surrender 16`
                yield WrittenRow(total, RowKind.HARD, cells, line.place, surrenders=True)
            else:
                section = _SECTIONS.get(heading)
                surrenders = heading == _SURRENDER
                yield WrittenRow(label, section, cells, line.place, surrenders=surrenders)


def _section_in_cells(cells: list[str]) -> str:
    """Return the section named by the first cell that is only a heading, or else "".

    The result is "hard", "soft", "pair", "split" or "surrender".
    """
    for cell in cells:
        words = _HEADING_FILLER.sub(" ", tidy(cell)).split()
        matches = [_HEADING_WORD.fullmatch(word) for word in words]
        names = [match[1] for match in matches if match]
        sections = {_SECTIONS.get(name) for name in names}
        if len(names) == len(words) and len(sections) == 1:
            return names[0]
    return ""


def _section_of_heading_line(line: CardLine, header: UpcardHeader | None) -> str:
    """Return the section, such as "soft", that the line is a heading for, or else "".

    `header` is the line of upcards above, if any. A lone "Split" under an upcard is a play, and not
    a heading.
    """
    filled = [cell for cell in line.cells if cell]
    if line.spaced:
        return _section_in_cells([" ".join(filled)])
    if not filled:
        return ""
    first, *rest = filled
    if any(map(cell_code, rest)):
        return ""
    if cell_code(first):
        # "Split" and "Surrender" are plays too. With other cells after it, or under an upcard,
        # such a word is a play that has lost its label.
        is_under_an_upcard = header is not None and line.cells.index(first) > header.start
        if rest or is_under_an_upcard:
            return ""
    return _section_in_cells([first])


def _is_chart_row(line: CardLine, header: UpcardHeader | None) -> bool:
    """Whether the line is meant as a row of plays, even if it turns out to be unreadable.

    `header` is the line of upcards above it, or None if there has been none.
    """
    first, *rest = [cell for cell in line.cells if not is_blank(cell)] or [""]
    plays = [play for cell in (first, *rest) if (play := cell_code(cell))]
    if re.match("insurance|even money", tidy(first)) and set(plays) <= {"N"}:
        return False  # every chart says never to insure, so the line adds nothing
    if _is_legend(line):
        return False
    if header is None:
        return len(plays) > 2 and len(plays) >= len(rest)

    starts_with_a_hand = parse_rows(first) is not None
    if starts_with_a_hand:
        fills_every_column = len(rest) == len(header.upcards) and len(rest) > 2
        looks_like_plays = fills_every_column or _PLAY_IN_WORDS.search(tidy(" ".join(rest)))
        return bool(plays or (looks_like_plays and not line.spaced))
    if len(plays) > len(header.upcards) / 2:
        return True
    if line.spaced:  # a sentence may well say "split", so one play is not enough
        is_label_and_plays = len(plays) == len(rest) and len(rest) > 0
        return is_label_and_plays and bool(re.search(r"\d", first))
    states_a_rule = len(rest) == 1 and tidy(rest[0]) in ("yes", "no") and len(first.split()) > 1
    return bool(plays) and not states_a_rule


def _is_legend(line: CardLine) -> bool:
    """Whether the line explains the chart's codes, like `H,Hit,S,Stand` or `Key,Dh,double`."""
    cells = [cell for cell in line.cells if not is_blank(cell) and cell != "="]
    if cells and re.fullmatch(r"(key|legend)\W*", tidy(cells[0])):
        return True
    if line.spaced:
        starts_with_a_code = bool(cells and cell_code(cells[0]))
        return "=" in "".join(line.cells) or (starts_with_a_code and len(cells) < 10)
    codes = cells[::2]
    meanings = cells[1::2]
    return (
        len(codes) == len(meanings) == len(set(codes))
        and all(map(cell_code, codes))
        and all(len(words) > len(code) for code, words in zip(codes, meanings, strict=True))
        and not any(parse_rows(words) for words in meanings)
    )


def _header_for_row(
    line: CardLine, header: UpcardHeader | None, last_row_header: UpcardHeader | None
) -> UpcardHeader:
    """Return the upcard header that a row belongs under, or raise if there has been none.

    That is normally `header`, the latest. But a stray number, as in "Page 2", can look like a
    header, so it is ignored for a row that exactly fills the header of the row before.
    """
    if header is None:
        raise CoachError(
            "This line has plays, but no line above it lists the upcards.",
            "Head its columns 2, 3, ... 10, A.",
            line.place,
        )
    play_count = sum(bool(cell_code(cell)) for cell in line.cells)
    may_be_stray = len(header.upcards) <= 2 and play_count > 2
    if may_be_stray and last_row_header and play_count == len(last_row_header.upcards):
        return last_row_header
    return header


def _split_row(line: CardLine, header: UpcardHeader) -> tuple[list[str], str, list[str]]:
    """Split a row into the cells left of its label, the label, and one cell for each upcard.

    Raises `CoachError` if the row has too many cells for its header, or too few.
    """
    cells = _with_label_in_place(line, header)
    width = len(header.upcards)
    start = 1 if line.spaced else max(header.start, 1)
    *margin, label = [cell for cell in cells[:start] if cell] or [""]
    plays = cells[start : start + width]
    extra = cells[start + width :]
    if line.spaced:
        extra = extra[:1]  # the rest may be the words of a remark
    if any(map(cell_code, extra)) and not header.has_notes:
        raise CoachError(
            f"The row {quoted(label)} has more than one cell for each upcard above it.",
            "Remove the extra cell, or give this block its own line of upcards.",
            line.place,
        )
    fewest_cells = width if line.spaced else width - _MAX_OMITTED_CELLS
    if len(plays) < fewest_cells:
        raise CoachError(
            f"The row {quoted(label)} has {len(plays)} cells, under {width} upcards.",
            "Fill each column, with - for an empty cell, or give this block its own upcards.",
            line.place,
        )
    return margin, label, plays + [""] * (width - len(plays))


def _with_label_in_place(line: CardLine, header: UpcardHeader) -> list[str]:
    """Return the row's cells, rearranged so that its label is in one cell left of the plays.

    The label may have been on the right of the plays, or split over several cells.
    """
    cells = line.cells
    if line.spaced:
        return cells
    width = len(header.upcards)
    plays = cells[header.start : header.start + width]
    has_nothing_on_the_left = not any(cells[: header.start])
    if has_nothing_on_the_left and all(cell_code(cell) or is_blank(cell) for cell in plays):
        label = ",".join(filter(None, cells[header.start + width :]))
        if label:  # the labels are on the right
            margin = [""] * (header.start - 1)
            return [*margin, label, *plays]

    # `A,7` typed without quotes falls into two cells, and pushes the plays along.
    start = max(header.start, 1)
    for extra_cells in range(_MOST_LABEL_CELLS, 0, -1):
        first_play = start + extra_cells
        if len(cells) < first_play + width:
            continue
        parts = cells[start - 1 : first_play]
        if any(is_blank(part) or cell_code(part) for part in parts[1:]):
            continue
        label = ",".join(filter(None, parts))
        if parse_rows(label) is not None:
            return [*cells[: start - 1], label, *cells[first_play:]]
    return cells


def _plays_by_upcard(
    label: str, plays: list[str], header: UpcardHeader, place: str
) -> dict[int, str]:
    """Map each upcard's value to the row's cell. Any columns for 10, J, Q and K must agree.

    `plays` are the row's cells, in the order of the header's upcards. `label` (the row's) and
    `place` (file and line) are for the error if they do not agree.
    """
    by_upcard: dict[int, str] = {}
    for upcard, play in zip(header.upcards, plays, strict=True):
        first = by_upcard.setdefault(upcard, play)
        if (cell_code(first) or first) != (cell_code(play) or play):
            raise CoachError(
                f"The row {quoted(label)} plays 10, J, Q and K differently.",
                "They count the same, so give them one play.",
                place,
            )
    return by_upcard
