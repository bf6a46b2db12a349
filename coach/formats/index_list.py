"""A player's own list of indices: a line for each, or a chart with counts in its cells.

Above the first of them, a line may be a title. From there on, each is read or is an error.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coach.counting.indices import INSURANCE_CELL
from coach.errors import CoachError, located, quoted
from coach.formats.card_lines import DELIMITERS, Header, Line, cells_of, filled_lines, header_in
from coach.formats.files import is_yaml, read_text
from coach.formats.index_lines import WrittenIndex, written_on
from coach.formats.table_file import read_card
from coach.formats.written_chart import is_blank, meaning
from coach.game.actions import Action
from coach.game.cards import parse_upcards
from coach.strategy.chart import Cell, Kind
from coach.strategy.labels import parse_rows
from coach.strategy.typed_hand import AGAINST
from coach.typed import tidy

# What a list's columns may be called, in the order in which a line is put together from them.
_COLUMNS = {
    "kind": r"section|type|kind|hand type",
    "hand": r"(player'?s?|your|my)( hand| total| cards)?|hand|total|cards|row|hand vs?\.? \w+",
    "upcard": r"dealer'?s?( ?up)?( ?card| shows)?|up( ?card)?|vs?\.?|against",
    "play": r"play|action|decision|move|deviation|do|at or above",
    "count": r"(hi lo )?(index|indices)|(true |running )?count|[tr]c|at|from",
    "other": r"below|else|otherwise",
    "aside": r"#|no\.?|order|rank|number|id|notes?|comments?|remarks?|gain|value|source|basic.*",
}
_HEADINGS = {
    r"hard( totals| hands)?": Kind.HARD,
    r"soft( totals| hands)?": Kind.SOFT,
    r"pairs?( splitting)?|splits?|splitting": Kind.PAIRS,
    r"(the )?(fab(ulous)? (4|four)( surrenders?)?|(late |early )?surrenders?)": Action.SURRENDER,
    r"(the )?(illustrious (18|eighteen)|i18|indices|index plays|deviations)": None,
    r"(hit|stand|doubl(e|es|ing)|others?)( plays| hands)?": None,
}
_PLAY_WORD = r"(?:stand|stay|hit|double(?: down)?|split|surrender)\b"
_LIST_MARK = re.compile(r"^(?:[-*\u2022] |\d{1,3}[.)] (?!vs?\b))")
_SEPARATOR = re.compile(r"(?:[\s,;|:]|/ )+")
_RUNNING = re.compile(r"\b(rc|running count)\b")
_MOST_WORDS = 3  # in a hand's name
_QUOTE = 'Put quotes round a hand, like "8,8", or give the row a cell for each upcard.'
_REMEDY = "Write it like 16 v 10: stand at 0, or start the line with # to leave it out."


class IndexList(NamedTuple):
    indices: list[WrittenIndex]
    titles: list[str]  # that were passed over
    system: str | None = None
    running: str = ""  # the place of the first line that speaks of a running count


def read_index_list(path: Path) -> IndexList:
    text, reader, found = read_text(path), _Reader(), IndexList([], [])
    if is_yaml(path) and re.search(r"(?m)^rules:", text) and (table := read_card(path)).indices:
        return IndexList([*table.indices], [], table.system)
    for place, line in filled_lines(text, path):
        with located(place):
            indices = reader.read(line, place)
            if indices is None and found.indices:
                raise _unread(line)
        if indices is None:
            found.titles.append(line.strip(f" {DELIMITERS}"))
        elif _RUNNING.search(tidy(line)) and not line.lstrip().startswith("#"):
            found = found._replace(running=found.running or place)
        found.indices.extend(indices or ())
    if not found.indices:
        cause = "No line of this file is an index play."
        raise CoachError(cause, "Give a hand, an upcard and a count: 16 v 10: 0", str(path))
    return found


class _Reader:
    """Keeps the header and the heading that a line stands under."""

    def __init__(self) -> None:
        self._delimiter = ","
        self._columns: list[str | None] = []  # None for one that is not known
        self._upcards: Header | None = None
        self._width = 0  # of the header of a chart, with any empty cells
        self._heading: Kind | Action | None = None

    def read(self, line: str, place: str) -> list[WrittenIndex] | None:
        """None for a line that is no index, and no part of the layout either."""
        if self._takes_header(line, place) or self._takes_heading(line):
            return []
        if re.fullmatch(r'[\s"]*(#.*|sep=.*|```\w*|[-=|:+\s]*)', line):
            return []
        cells = _split(line, self._delimiter)
        if self._upcards and (row := self._row(cells, self._upcards, place)) is not None:
            return row
        text = self._in_order(cells) if self._columns else None
        # A comma in a pair, or a space in a hand, puts the cells out of step with the header.
        if text is None and self._columns and not self._is_in_order:
            raise CoachError(f"{quoted(line)} does not fit the header above it.", _REMEDY)
        found = self._free(text or line, place)
        if found is None and text and self._is_in_order:
            found = self._free(line, place)
        if found is None and (self._columns or _looks_like_a_play(line)):
            raise _unread(line)
        return found

    def _takes_heading(self, line: str) -> bool:
        words = " ".join(re.sub(r"[\W_]", " ", tidy(line)).split())
        for pattern, heading in _HEADINGS.items():
            if re.fullmatch(pattern, words):
                self._heading = heading
                return True
        return False

    def _takes_header(self, line: str, place: str) -> bool:
        for delimiter in (*DELIMITERS, "  ", " "):
            cells = _split(line, delimiter)
            columns = [_column(cell) for cell in cells]
            named = set(columns)
            is_header = {"hand", "upcard"} <= named or (
                "count" in named and {"hand", "play"} & named
            )
            if is_header and not (None in named and delimiter == " "):
                if unknown := [c for c, known in zip(cells, columns, strict=True) if not known]:
                    remedy = (
                        "Call it Notes to leave it out. The rest are Hand, Upcard, Index, Play."
                    )
                    raise CoachError(f"The column {quoted(unknown[0])} is not known.", remedy)
                self._delimiter, self._columns, self._upcards = delimiter, columns, None
                return True
            if (header := header_in(Line(cells, place))) and self._heads_a_chart(header, cells):
                self._takes_heading(" ".join(cells[: header.start]))
                self._delimiter, self._columns, self._upcards = delimiter[0], [], header
                self._width = len(cells)
                return True
        return False

    def _heads_a_chart(self, header: Header, cells: list[str]) -> bool:
        """`9,2,3` is a play, so only a block of surrenders may have as few upcards as that."""
        corner = tidy(" ".join(cells[: header.start]))
        if re.search(r"\b\d", corner):  # a line of upcards with a gap in it
            return False
        return len(header.upcards) >= (2 if "surrender" in corner or not any(cells[:1]) else 5)

    @property
    def _is_in_order(self) -> bool:
        columns = [column for column in self._columns if column not in ("kind", "aside")]
        return "upcard" not in columns or columns.index("upcard") == 1

    def _in_order(self, cells: list[str]) -> str | None:
        """The cells as one line, whatever the order of the columns."""
        width = max(n for n, column in enumerate(self._columns, start=1) if column != "aside")
        if any(cells[len(self._columns) :]) or (self._delimiter == " " and len(cells) < width):
            return None
        said = dict.fromkeys(_COLUMNS, "")
        for column, cell in zip(self._columns, cells, strict=False):
            said[column or "aside"] += f" {cell}" * (not is_blank(cell))
        against = " v" * bool(said["upcard"] and said["hand"])
        kind = said["kind"] * (tidy(said["kind"]) not in tidy(said["hand"]))
        other = said["other"] and f" else{said['other']}"
        return f"{kind}{said['hand']}{against}{said['upcard']}{said['play']}{said['count']}{other}"

    def _free(self, line: str, place: str) -> list[WrittenIndex] | None:
        """A hand, an upcard and a count, in whichever one way the words allow."""
        text = _LIST_MARK.sub("", tidy(line.replace('"', " ")).strip(f" .{DELIMITERS}"))
        text = re.sub(r"(?<=\d)\.0+\b|[*`()]|, if you may not \w+| #.*|->|=>|\u2192", " ", text)
        if text.count(" - ") > 1:  # and so no minus sign
            text = text.replace(" - ", " ")
        text = re.sub(
            r" - (?=[a-z+0-])|(?<=against) an?(?= (10|[2-9]|ten|ace)\b.*\d)",
            " ",
            _RUNNING.sub("count", text),
        )
        readings = {}
        for cells, rest in self._cells_named(text):
            with suppress(CoachError):
                found = self._written(cells, rest, place)
                readings[tuple(found)] = found
        if len(readings) > 1:
            raise CoachError(f"{quoted(line.strip())} could be read in two ways.", _REMEDY)
        return next(iter(readings.values()), None)

    def _cells_named(self, text: str) -> Iterator[tuple[list[Cell], str]]:
        """Each way to take a hand and an upcard off the front, and what is then left."""
        if insurance := re.match(r"(take )?ins(urance|ure)?\b", text):
            rest = re.sub(r"^\W*?(any\W*)?(vs?\.? )?(a|ace)\b", "", text[insurance.end() :])
            yield [INSURANCE_CELL], re.sub(r"^[\s,;|:]*-(?=[\s,;|:]+[-+\d])", "", rest)
            return
        play = re.match(rf"({_PLAY_WORD})( on)?|", text)
        assert play is not None
        hand, *after = AGAINST.split(text[play.end() :], maxsplit=1)
        words = _SEPARATOR.split((after[0] if after else hand).strip(" ,;|:"))
        section = self._heading if isinstance(self._heading, Kind) else None
        for size in (0,) if after else range(1, min(_MOST_WORDS + 1, len(words))):
            label = hand.strip(" ,;|:") if after else " ".join(words[:size])
            with suppress(CoachError):
                upcards = sorted(parse_upcards(words[size].replace("/", ",")))
                if rows := parse_rows(label, section):
                    rest = " ".join([play[1] or "", *words[size + 1 :]])
                    yield [Cell(row, upcard) for row in rows for upcard in upcards], rest

    def _written(self, cells: list[Cell], rest: str, place: str) -> list[WrittenIndex]:
        """The play may come before its count or after it, and a second may follow."""
        rest = " ".join(_SEPARATOR.split(rest)).strip()
        rest = re.sub(
            r"^([^a-z]+(?: (?:or|and) \w+)?) ?(?!else\b)([a-z]+(?: down)?)\b", _play_first, rest
        )
        rest = re.sub(
            rf"(?<!^)(?<!else)(?<!otherwise) (?=(?:{_PLAY_WORD}.*\d|[hsdpr] ?[-+\d]))", ";", rest
        )
        about = Action.SURRENDER if self._heading is Action.SURRENDER else None
        found = written_on(cells, rest, place)
        return [line._replace(about=about) for line in found]

    def _row(self, cells: list[str], header: Header, place: str) -> list[WrittenIndex] | None:
        """Of a chart, whose plain plays are no indices. None if the line is no row."""
        width, is_spaced = len(header.upcards), self._delimiter == " "
        start = max(len(cells) - width if is_spaced else header.start, 1)
        if self._delimiter == "," and len(cells) != self._width and _is_two_cards(cells[:2]):
            if len(cells) != self._width + 1:
                raise CoachError(
                    f"{','.join(cells[:2])} may be a hand, or a total and its count.", _QUOTE
                )
            cells = [",".join(cells[:2]), *cells[2:]]
        label, entries = " ".join(filter(None, cells[:start])), cells[start:]
        rows = parse_rows(label, self._heading if isinstance(self._heading, Kind) else None)
        if rows is None or (is_spaced and AGAINST.search(tidy(" ".join(cells)))):
            return None
        if any(entries[width:]) or (is_spaced and len(entries) != width):
            cause = f"The row {quoted(label)} has {len(entries)} cells, under {width} upcards."
            raise CoachError(cause, "Give it one for each upcard, with - in each empty cell.")
        found = []
        for upcard, entry in zip(header.upcards, entries, strict=False):
            if not (is_blank(entry) or meaning(entry)):
                plain = re.sub(r"(?<=\d)\.0+\b", "", tidy(entry))
                found += self._written([Cell(row, upcard) for row in rows], plain, place)
        return found


def _is_two_cards(cells: list[str]) -> bool:
    return bool(re.fullmatch(r"(10|[2-9ta]),\1|a,[2-9]", tidy(",".join(cells))))


def _play_first(match: re.Match[str]) -> str:
    count, word = match.groups()
    return match[0] if word in ("or", "and") else f"{word} {count.strip()}"


def _split(line: str, delimiter: str) -> list[str]:
    if " " in delimiter:
        return re.split(f" {{{len(delimiter)},}}", line.strip())
    return cells_of(line.strip("| ") if delimiter == "|" and "|" in line[:2] else line, delimiter)


def _column(heading: str) -> str | None:
    words = " ".join(re.sub(r"[_-]|\(.*\)|:", " ", tidy(heading[:60])).split())
    named = (column for column, names in _COLUMNS.items() if re.fullmatch(names, words))
    return next(named, None) if words else "aside"


def _looks_like_a_play(line: str) -> bool:
    """Even if it turns out that it cannot be read."""
    first, *rest = _SEPARATOR.split(tidy(line).strip(f' "{DELIMITERS}'))
    is_hand = parse_rows(first.strip('"')) is not None and any(map(re.compile(r"\d").search, rest))
    against = re.search(r"\d.? ?(v|vs|versus|against)\b", tidy(line))
    is_of_rules = re.search(r"deck|\b\dd\b|\b[hs]17\b", " ".join([first, *rest[:1]]))
    return bool(against or first.startswith("insur") or (is_hand and not is_of_rules))


def _unread(line: str) -> CoachError:
    return CoachError(
        f"{quoted(line.strip())} is not a hand, an upcard and a whole count.", _REMEDY
    )
