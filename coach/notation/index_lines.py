"""One line of someone's list of indices, however its parts are set apart.

    line  = [action] rows [against] upcards plays     stand 16 v 10 at 0     16,10,0
          | insurance plays                           Insurance +3
    plays = as in `index_plays`, where a count may also come before its action

What only decorates a line, such as a bullet or an arrow, is dropped first.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from coach.errors import CoachError, quoted
from coach.game.actions import Action
from coach.notation.cards import AGAINST, parse_upcards
from coach.notation.index_plays import WrittenIndex, written_on
from coach.notation.rows import parse_rows
from coach.notation.words import DELIMITERS, tidy
from coach.strategy.chart import Cell, Row, RowKind
from coach.strategy.index import INSURANCE_CELL

Heading = RowKind | Action | None  # what the lines under it are about

REMEDY = "Write it like 16 v 10: stand at 0, or start the line with # to leave it out."
RUNNING = re.compile(r"\b(rc|running count)\b")
_LONGEST = 300  # characters
_MOST_WORDS = 3  # in a hand's name
_PLAY = r"(?:stand|stay|hit|double(?: down)?|split|surrender)\b"
_LIST_MARK = re.compile(r"^(?:[-*\u2022] |\d{1,3}[.)] (?!vs?\b))")
_DECORATION = re.compile(r"[*_`()]|, if you may not \w+| #.*|->|=>|\u2192")
_DASH = re.compile(r" - (?=[a-z+0-])")  # that can be no minus sign
_ARTICLE = re.compile(r"(?<=against) an?(?= (10|[2-9]|ten|ace)\b.*\d)")  # that can be no ace
_SEPARATOR = re.compile(r"(?:[\s,;|:]|/ )+")
_POINT_ZERO = re.compile(r"(?<=\d)\.0+\b")
_COUNT_THEN_PLAY = re.compile(
    r"^([^a-z]+(?: (?:or|and) \w+)?) ?(?!(?:else|or|and)\b)([a-z]+(?: down)?)\b"
)
_TWO_PLAYS = re.compile(rf"\b({_PLAY}|[hsdpr]) ?/ ?({_PLAY}|[hsdpr]\b)")  # `double/hit`
_ELSE_THEN_COUNT = re.compile(r"(?<=[a-z] )((?:else|otherwise) [a-z]+) (\D*\d+\D*)$")
_IN_BRACKETS = re.compile(r"\( ?([1-9]\d?)(?:\.0+)? ?\)")
_NEXT_PLAY = re.compile(rf"(?<!else)(?<!otherwise) (?={_PLAY}.*\d|[hsdpr] ?[-+\d])")


def indices_in(line: str, heading: Heading, place: str) -> list[WrittenIndex] | None:
    """In whichever one way the words allow. None if they allow none."""
    if len(tidy(line).strip(f" {DELIMITERS}")) > _LONGEST:
        return None
    text = _plain(line)
    readings = set()
    for cells, rest in _cells_named(text, heading):
        with suppress(CoachError):
            readings.add(tuple(plays_on(cells, rest, heading, place)))
    if len(readings) > 1:
        raise CoachError(f"{quoted(line.strip())} could be read in two ways.", REMEDY)
    if readings:
        _refuse_brackets(line)
    return list(readings.pop()) if readings else None


def why_unread(line: str, heading: Heading) -> CoachError:
    """For a line that is meant as a play: the first of its parts that is at fault."""
    text = _plain(line)
    for cells, rest in _cells_named(text[:_LONGEST], heading):
        if not re.search(r"\d", rest):
            return CoachError(f"{quoted(line.strip())} has no count.", REMEDY)
        try:
            plays_on(cells, rest, heading, place="")
        except CoachError as error:
            return CoachError(error.cause, REMEDY)
    hand, *after = AGAINST.split(text[:_LONGEST], maxsplit=1)
    hand = re.sub(rf"^{_PLAY}( on)?", "", hand).strip(" ,;|:")
    if after and not rows_named(hand, heading):
        under = f" under the heading {heading}" if isinstance(heading, RowKind) else ""
        return CoachError(f"{quoted(hand)} is not a row of the chart{under}.", REMEDY)
    if after:
        upcard = _SEPARATOR.split(after[0].strip(" ,;|:"))[0]
        return CoachError(f"{quoted(upcard)} is not an upcard.", REMEDY)
    return CoachError(f"{quoted(line.strip())} does not start with a hand and an upcard.", REMEDY)


def _plain(line: str) -> str:
    """The line without what only decorates it."""
    text = _LIST_MARK.sub("", tidy(line.replace('"', " ")).strip(f" .{DELIMITERS}"))
    text = text.replace(" - ", " ") if text.count(" - ") > 1 else text
    for noise in (_POINT_ZERO, _DECORATION, _DASH, _ARTICLE):
        text = noise.sub(" ", text)
    return _TWO_PLAYS.sub(r"\1 else \2", text).strip()


def _refuse_brackets(text: str) -> None:
    if number := _IN_BRACKETS.search(text):
        raise CoachError(
            f"{quoted(number[0])} could mean -{number[1]}, as in a spreadsheet, or +{number[1]}.",
            f"Give the count its sign, like 13 v 2: stand at -{number[1]}",
        )


def plays_on(cells: list[Cell], text: str, heading: Heading, place: str) -> list[WrittenIndex]:
    """The play may come before its count or after it, and a second may follow."""
    _refuse_brackets(text)
    text = RUNNING.sub("count", _POINT_ZERO.sub("", tidy(text[:_LONGEST])))
    text = _COUNT_THEN_PLAY.sub(r"\2 \1", " ".join(_SEPARATOR.split(text)).strip())
    text = _ELSE_THEN_COUNT.sub(r"\2 \1", tidy(text))
    found = written_on(cells, _NEXT_PLAY.sub(";", tidy(text)), place)
    if heading is Action.SURRENDER and cells != [INSURANCE_CELL]:
        return [line._replace(about=Action.SURRENDER) for line in found]
    return found


def rows_named(label: str, heading: Heading) -> tuple[Row, ...] | None:
    return parse_rows(label, heading if isinstance(heading, RowKind) else None)


def looks_like_a_play(line: str) -> bool:
    """Even if it turns out that it cannot be read."""
    first, *rest = _SEPARATOR.split(tidy(line).strip(f' "{DELIMITERS}'))
    is_hand = parse_rows(first.strip('"')) is not None and re.search(r"\d", "".join(rest))
    against = re.search(r"\d.? ?(v|vs|versus|against)\b", tidy(line))
    is_of_rules = re.search(r"deck|\b\dd\b|\b[hs]17\b", " ".join([first, *rest[:1]]))
    return bool(against or first.startswith("insur") or (is_hand and not is_of_rules))


def _cells_named(text: str, heading: Heading) -> Iterator[tuple[list[Cell], str]]:
    """Each way to take a hand and an upcard off the front, and what is then left."""
    if insurance := re.match(r"(take )?ins(urance|ure)?\b(\W+(or |and )?even money)?", text):
        rest = re.sub(r"^\W*?(any\W*)?(vs?\.? )?(a|ace)\b", "", text[insurance.end() :])
        yield [INSURANCE_CELL], re.sub(r"^[\s,;|:]*-(?=[\s,;|:]+[-+\d])", "", rest)
        return
    lead = re.match(rf"({_PLAY})( on)?", text)
    play, text = (lead[1], text[lead.end() :]) if lead else ("", text)
    hand, *after = AGAINST.split(text, maxsplit=1)
    words = _SEPARATOR.split((after[0] if after else hand).strip(" ,;|:"))
    for size in (0,) if after else range(1, min(_MOST_WORDS + 1, len(words))):
        label = hand.strip(" ,;|:") if after else " ".join(words[:size])
        with suppress(CoachError):
            upcards = sorted(parse_upcards(words[size].replace("/", ",")))
            if rows := rows_named(label, heading):
                rest = " ".join([play, *words[size + 1 :]])
                yield [Cell(row, upcard) for row in rows for upcard in upcards], rest
