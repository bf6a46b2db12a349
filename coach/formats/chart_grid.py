"""Find the rows of a chart in a card's lines, among its titles, headings and footers.

Each block is read under its own header, and a line that holds plays is a row or an error.
"""

import re
from collections.abc import Iterator

from coach.errors import CoachError, quoted
from coach.formats.card_lines import CardLine, UpcardHeader, header_in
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
_MOST_LABEL_CELLS = 8  # that a label typed with bare commas may fall into
_TRIMMED = 2  # empty cells that a writer may leave off the end of a row


def rows_in(lines: list[CardLine]) -> Iterator[WrittenRow]:
    header: UpcardHeader | None = None
    above: UpcardHeader | None = None  # the header that the last row stood under
    heading, heading_is_used = "", False
    for line in lines:
        if found := header_in(line):
            stale = heading == _SURRENDER and heading_is_used and len(found.upcards) > 2
            header, heading = found, _heading(line.cells) or ("" if stale else heading)
            heading_is_used = False
        elif named := _heading_line(line, header):
            heading, heading_is_used = named, False
        elif _holds_plays(line, header):
            header = above = _header_for(line, header, above)
            margin, label, plays = _row(line, header)
            heading, heading_is_used = _heading(margin) or heading, True
            marked = re.fullmatch(r"surr?(?:ender)?\W*(\d.*)", tidy(label))
            yield WrittenRow(
                marked[1] if marked else label,
                RowKind.HARD if marked else _SECTIONS.get(heading),
                _by_upcard(label, plays, header, line.place),
                line.place,
                surrenders=bool(marked) or heading == _SURRENDER,
            )


def _heading(cells: list[str]) -> str:
    """The section that one of these cells names and says no more about, or nothing."""
    for cell in cells:
        words = [
            _HEADING_WORD.fullmatch(word) for word in _HEADING_FILLER.sub(" ", tidy(cell)).split()
        ]
        named = [word[1] for word in words if word]
        if named and len(named) == len(words) and len({_SECTIONS.get(n) for n in named}) == 1:
            return named[0]
    return ""


def _heading_line(line: CardLine, header: UpcardHeader | None) -> str:
    filled = [cell for cell in line.cells if cell]
    if line.spaced:
        return _heading([" ".join(filled)])
    # A lone "Surrender" under an upcard is a play that has lost its label.
    astray = (
        header and filled and cell_code(filled[0]) and line.cells.index(filled[0]) > header.start
    )
    alone = not any(map(cell_code, filled[1:])) and not (filled[1:] and cell_code(filled[0]))
    return _heading(filled[:1]) if alone and not astray else ""


def _holds_plays(line: CardLine, header: UpcardHeader | None) -> bool:
    """Whether this is meant as a row, even if it turns out that it cannot be read."""
    first, *rest = [cell for cell in line.cells if not is_blank(cell)] or [""]
    plays = [play for cell in (first, *rest) if (play := cell_code(cell))]
    if re.match("insurance|even money", tidy(first)) and set(plays) <= {"N"}:
        return False  # which is what every chart says
    if _is_legend(line):
        return False
    if header is None:
        return len(plays) > 2 and len(plays) >= len(rest)
    most_are_plays = len(plays) > len(header.upcards) / 2
    if parse_rows(first) is not None:
        filled = len(rest) == len(header.upcards) > 2 or _PLAY_IN_WORDS.search(tidy(" ".join(rest)))
        return bool(plays or (filled and not line.spaced))
    if line.spaced:  # a sentence may well say "split"
        return most_are_plays or (len(plays) == len(rest) > 0 and bool(re.search(r"\d", first)))
    states_a_rule = len(rest) == 1 and tidy(rest[0]) in ("yes", "no") and len(first.split()) > 1
    return most_are_plays or (bool(plays) and not states_a_rule)


def _is_legend(line: CardLine) -> bool:
    """`H,Hit,S,Stand` or `Key,Dh,double if you may`: codes, each beside what it means."""
    cells = [cell for cell in line.cells if not is_blank(cell) and cell != "="]
    if cells and re.fullmatch(r"(key|legend)\W*", tidy(cells[0])):
        return True
    if line.spaced:
        return "=" in "".join(line.cells) or (
            len(cells) < 10 and bool(cells and cell_code(cells[0]))
        )
    codes, meanings = cells[::2], cells[1::2]
    return (
        len(codes) == len(meanings) == len(set(codes))
        and all(map(cell_code, codes))
        and all(len(words) > len(code) for code, words in zip(codes, meanings, strict=True))
        and not any(parse_rows(words) for words in meanings)
    )


def _header_for(
    line: CardLine, header: UpcardHeader | None, above: UpcardHeader | None
) -> UpcardHeader:
    if header is None:
        raise CoachError(
            "This line has plays, but no line above it lists the upcards.",
            "Head its columns 2, 3, ... 10, A.",
            line.place,
        )
    # A stray number, as in "Page 2", is no header for a row that fills the one before it.
    plays = sum(bool(cell_code(cell)) for cell in line.cells)
    return above if above and len(header.upcards) <= 2 < plays == len(above.upcards) else header


def _row(line: CardLine, header: UpcardHeader) -> tuple[list[str], str, list[str]]:
    """What stands left of the label, the label, and a cell for each column of the header."""
    cells, width = _label_first(line, header), len(header.upcards)
    start = 1 if line.spaced else max(header.start, 1)
    *margin, label = [cell for cell in cells[:start] if cell] or [""]
    plays, extra = cells[start : start + width], cells[start + width :]
    if any(map(cell_code, extra[:1] if line.spaced else extra)) and not header.notes:
        raise CoachError(
            f"The row {quoted(label)} has more than one cell for each upcard above it.",
            "Remove the extra cell, or give this block its own line of upcards.",
            line.place,
        )
    if len(plays) < width - (0 if line.spaced else _TRIMMED):
        raise CoachError(
            f"The row {quoted(label)} has {len(plays)} cells, under {width} upcards.",
            "Fill each column, with - for an empty cell, or give this block its own upcards.",
            line.place,
        )
    return margin, label, plays + [""] * (width - len(plays))


def _label_first(line: CardLine, header: UpcardHeader) -> list[str]:
    """Bring a label that is out of place into the one cell left of the plays."""
    cells, width = line.cells, len(header.upcards)
    if line.spaced:
        return cells
    if not any(cells[: header.start]) and all(
        cell_code(cell) or is_blank(cell) for cell in cells[header.start : header.start + width]
    ):
        label = ",".join(filter(None, cells[header.start + width :]))
        if label:  # the labels are on the right
            return [*[""] * (header.start - 1), label, *cells[header.start :][:width]]
    # `A,7` typed without quotes falls into two cells, and pushes the plays along.
    start = max(header.start, 1)
    for spilt in range(_MOST_LABEL_CELLS, 0, -1):
        parts = cells[start - 1 : start + spilt]
        if len(cells) >= start + spilt + width and all(
            not is_blank(part) and not cell_code(part) for part in parts[1:]
        ):
            label = ",".join(filter(None, parts))
            if parse_rows(label) is not None:
                return [*cells[: start - 1], label, *cells[start + spilt :]]
    return cells


def _by_upcard(label: str, plays: list[str], header: UpcardHeader, place: str) -> dict[int, str]:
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
