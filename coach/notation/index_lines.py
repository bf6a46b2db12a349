"""Parse one line of a player's list of index plays, whatever separates its parts.

    line  = [action] rows [against] upcards plays     stand 16 v 10 at 0     16,10,0
          | insurance plays                           Insurance +3
    plays = as in `index_plays`, where a count may also come before its action

Decoration, such as a bullet or an arrow, is dropped first. Throughout, a `place` is the file and
line number to name in an error.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from coach.errors import CoachError, quoted
from coach.game.actions import Action
from coach.notation.cards import AGAINST, parse_upcards
from coach.notation.index_plays import WrittenIndex, parse_index_plays
from coach.notation.rows import parse_rows
from coach.notation.words import DELIMITERS, tidy
from coach.strategy.chart import Cell, Row, RowKind
from coach.strategy.index import INSURANCE_CELL

Heading = RowKind | Action | None  # what the lines under it are about

REMEDY = "Write it like 16 v 10: stand at 0, or start the line with # to leave it out."
RUNNING_COUNT = re.compile(r"\b(rc|running count)\b")
_MAX_LINE_LENGTH = 300  # characters
_MAX_LABEL_WORDS = 3  # in a hand's name
_PLAY = r"(?:stand|stay|hit|double(?: down)?|split|surrender)\b"
_LIST_MARK = re.compile(r"^(?:[-*\u2022] |\d{1,3}[.)] (?!vs?\b))")
_DECORATION = re.compile(r"[*_`()]|, if you may not \w+| #.*|->|=>|\u2192")
_DASH = re.compile(r" - (?=[a-z+0-])")  # a dash that cannot be a minus sign
# An "a" or "an" that cannot be an ace, as in `against a 10 at +4`.
_ARTICLE = re.compile(r"(?<=against) an?(?= (10|[2-9]|ten|ace)\b.*\d)")
_SEPARATOR = re.compile(r"(?:[\s,;|:]|/ )+")
_POINT_ZERO = re.compile(r"(?<=\d)\.0+\b")
_COUNT_THEN_PLAY = re.compile(
    r"^([^a-z]+(?: (?:or|and) \w+)?) ?(?!(?:else|or|and)\b)([a-z]+(?: down)?)\b"
)
_TWO_PLAYS = re.compile(rf"\b({_PLAY}|[hsdpr]) ?/ ?({_PLAY}|[hsdpr]\b)")  # `double/hit`
_ELSE_THEN_COUNT = re.compile(r"(?<=[a-z] )((?:else|otherwise) [a-z]+) (\D*\d+\D*)$")
_IN_BRACKETS = re.compile(r"\( ?([1-9]\d?)(?:\.0+)? ?\)")
_NEXT_PLAY = re.compile(rf"(?<!else)(?<!otherwise) (?={_PLAY}.*\d|[hsdpr] ?[-+\d])")


def parse_index_line(line: str, heading: Heading, place: str) -> list[WrittenIndex] | None:
    """Parse a line, such as `stand 16 v 10 at 0`, into the index plays that it gives.

    Returns None if there is no way to read it, and raises `CoachError` if there are several.
    `heading` is the one that the line stands under, so under "Soft", `18` is soft 18. `place` is
    the file and line, kept in each index for later errors.
    """
    if len(tidy(line).strip(f" {DELIMITERS}")) > _MAX_LINE_LENGTH:
        return None
    text = _strip_decoration(line)
    readings = set()
    for cells, rest in _leading_cell_readings(text, heading):
        with suppress(CoachError):
            readings.add(tuple(parse_loose_plays(cells, rest, heading, place)))
    if len(readings) > 1:
        raise CoachError(f"{quoted(line.strip())} could be read in two ways.", REMEDY)
    if not readings:
        return None
    _refuse_bracketed_count(line)
    return list(readings.pop())


def unreadable_line_error(line: str, heading: Heading) -> CoachError:
    """Build the error for a line that is not a valid index play, naming its first faulty part.

    `heading` is the one that the line stands under, so under "Soft", `18` is soft 18.
    """
    text = _strip_decoration(line)
    for cells, rest in _leading_cell_readings(text[:_MAX_LINE_LENGTH], heading):
        if not re.search(r"\d", rest):
            return CoachError(f"{quoted(line.strip())} has no count.", REMEDY)
        try:
            parse_loose_plays(cells, rest, heading, place="")
        except CoachError as error:
            return CoachError(error.cause, REMEDY)
    hand, *after_versus = AGAINST.split(text[:_MAX_LINE_LENGTH], maxsplit=1)
    hand = re.sub(rf"^{_PLAY}( on)?", "", hand).strip(" ,;|:")
    if after_versus and not rows_under_heading(hand, heading):
        under = f" under the heading {heading}" if isinstance(heading, RowKind) else ""
        return CoachError(f"{quoted(hand)} is not a row of the chart{under}.", REMEDY)
    if after_versus:
        upcard = _SEPARATOR.split(after_versus[0].strip(" ,;|:"))[0]
        return CoachError(f"{quoted(upcard)} is not an upcard.", REMEDY)
    return CoachError(f"{quoted(line.strip())} does not start with a hand and an upcard.", REMEDY)


def _strip_decoration(line: str) -> str:
    """Lower-case the line, and remove its bullet, quotes, arrows, Markdown and trailing comment.

    Two plays with a slash are spelled out: `double/hit` becomes `double else hit`.
    """
    text = tidy(line.replace('"', " ")).strip(f" .{DELIMITERS}")
    text = _LIST_MARK.sub("", text)
    if text.count(" - ") > 1:  # the dashes separate the parts of the line
        text = text.replace(" - ", " ")
    for noise in (_POINT_ZERO, _DECORATION, _DASH, _ARTICLE):
        text = noise.sub(" ", text)
    return _TWO_PLAYS.sub(r"\1 else \2", text).strip()


def _refuse_bracketed_count(text: str) -> None:
    """Raise `CoachError` if the text has a count like `(1)`, which could mean -1 or +1."""
    if number := _IN_BRACKETS.search(text):
        raise CoachError(
            f"{quoted(number[0])} could mean -{number[1]}, as in a spreadsheet, or +{number[1]}.",
            f"Give the count its sign, like 13 v 2: stand at -{number[1]}",
        )


def parse_loose_plays(
    cells: list[Cell], text: str, heading: Heading, place: str
) -> list[WrittenIndex]:
    """Parse loosely written plays and counts, such as `+4 stand`, into indices for these cells.

    A play may come before its count or after it, and a second play may follow. The text is
    rewritten into the stricter form that `parse_index_plays` reads. If `heading` is surrender, the
    indices are marked as being about that play. `place` is the file and line, kept in each index
    for later errors.
    """
    _refuse_bracketed_count(text)
    text = _POINT_ZERO.sub("", tidy(text[:_MAX_LINE_LENGTH]))
    text = RUNNING_COUNT.sub("count", text)
    text = " ".join(_SEPARATOR.split(text)).strip()
    text = _COUNT_THEN_PLAY.sub(r"\2 \1", text)
    text = _ELSE_THEN_COUNT.sub(r"\2 \1", tidy(text))
    text = _NEXT_PLAY.sub(";", tidy(text))
    indices = parse_index_plays(cells, text, place)
    if heading is Action.SURRENDER and cells != [INSURANCE_CELL]:
        return [index._replace(heading_play=Action.SURRENDER) for index in indices]
    return indices


def rows_under_heading(label: str, heading: Heading) -> tuple[Row, ...] | None:
    """Return the chart rows that a label covers, or None. Under "Soft", `18` is soft 18."""
    return parse_rows(label, heading if isinstance(heading, RowKind) else None)


def looks_like_a_play(line: str) -> bool:
    """Whether the line seems meant as an index play, even if it cannot be parsed.

    It does if it has a versus, as `16 v 10` does, or starts with "insurance", or starts with a hand
    and then a number and is not about table rules.
    """
    first, *rest = _SEPARATOR.split(tidy(line).strip(f' "{DELIMITERS}'))
    has_hand_and_number = parse_rows(first.strip('"')) is not None and re.search(
        r"\d", "".join(rest)
    )
    has_versus = re.search(r"\d.? ?(v|vs|versus|against)\b", tidy(line))
    describes_rules = re.search(r"deck|\b\dd\b|\b[hs]17\b", " ".join([first, *rest[:1]]))
    if has_versus or first.startswith("insur"):
        return True
    return bool(has_hand_and_number and not describes_rules)


def _leading_cell_readings(text: str, heading: Heading) -> Iterator[tuple[list[Cell], str]]:
    """Yield each way to read a hand and an upcard from the start of the text.

    Each is the chart cells that they name and the rest of the text. A play that comes before the
    hand, as in `stand 16 v 10 at 0`, is moved to the front of the rest. `heading` gives the section
    of a bare total: under "Soft", `18` is soft 18.
    """
    if insurance := re.match(r"(take )?ins(urance|ure)?\b(\W+(or |and )?even money)?", text):
        # Drop the ace that may follow, or a dash that marks an empty upcard column.
        rest = re.sub(r"^\W*?(any\W*)?(vs?\.? )?(a|ace)\b", "", text[insurance.end() :])
        rest = re.sub(r"^[\s,;|:]*-(?=[\s,;|:]+[-+\d])", "", rest)
        yield [INSURANCE_CELL], rest
        return

    play = ""
    if leading_play := re.match(rf"({_PLAY})( on)?", text):
        play = leading_play[1]
        text = text[leading_play.end() :]

    # Each candidate is a hand's label, and the words from the upcard on.
    hand, *after_versus = AGAINST.split(text, maxsplit=1)
    hand = hand.strip(" ,;|:")
    if after_versus:
        candidates = [(hand, _SEPARATOR.split(after_versus[0].strip(" ,;|:")))]
    else:
        words = _SEPARATOR.split(hand)
        label_sizes = range(1, min(_MAX_LABEL_WORDS + 1, len(words)))
        candidates = [(" ".join(words[:size]), words[size:]) for size in label_sizes]

    for label, (upcard_word, *later_words) in candidates:
        with suppress(CoachError):
            upcards = sorted(parse_upcards(upcard_word.replace("/", ",")))
            if rows := rows_under_heading(label, heading):
                rest = " ".join([play, *later_words])
                yield [Cell(row, upcard) for row in rows for upcard in upcards], rest
