"""The headings of a list of indices, and the names of its columns.

    heading  = words from `_TOPICS`, `_OF_ANY_HAND` and `_IN_A_HEADING`     Late surrender plays
    column   = words from `_COLUMNS` and `_IN_A_COLUMNS_NAME`               Dealer's upcard

The words may come in any order. A line with any other word is neither.
"""

import re
from typing import NamedTuple

from coach.game.actions import Action
from coach.notation.index_lines import Heading
from coach.notation.words import tidy
from coach.strategy.chart import RowKind

_TOPICS: dict[Heading, str] = {
    RowKind.HARD: "hard",
    RowKind.SOFT: "soft",
    RowKind.PAIRS: "pair pairs split splits splitting",
    Action.SURRENDER: "surrender surrenders fab fabulous",
}
_OF_ANY_HAND = "illustrious i18 hit hitting stand standing other others"
_IN_A_HEADING = (
    "the and or late early 4 four 18 eighteen double doubles doubling down totals hands plays "
    "index indices indexes deviations"
)
_ASIDES = "basic default normal note notes comment comments remark remarks source gain"
# Any other column is the first of these that has one of its words.
_COLUMNS = (
    ("kind", "section type kind"),
    ("upcard", "dealer dealers upcard up vs v against"),
    ("other", "below else otherwise"),
    ("play", "play action decision move deviation do above"),
    ("count", "index indices count tc rc threshold at from"),
    ("hand", "hand player players your my total cards row situation scenario"),
    ("aside", "# no order rank number id value"),
)
_IN_A_COLUMNS_NAME = "s card shows showing true running hi lo strategy or"


class Section(NamedTuple):
    """What the lines below are about."""

    heading: Heading = None
    is_sure: bool = True


def section_named(line: str) -> Section | None:
    """None unless the whole line is a heading. A remark in brackets is passed over."""
    words = _words(re.sub(r"\(.*\)|#", " ", line))
    known = " ".join([*_TOPICS.values(), _OF_ANY_HAND, _IN_A_HEADING]).split()
    if not words <= set(known) or all(map(str.isdigit, words)):
        return None
    topics = _topics(words)
    is_mixed = len(topics) != 1 or (
        topics == [Action.SURRENDER] and not words.isdisjoint(_OF_ANY_HAND.split())
    )
    return Section(None if is_mixed else topics[0])


def section_hinted(line: str) -> Section | None:
    """For a title or a comment that may be meant as a heading, such as `My soft doubles`."""
    topics = _topics(_words(re.sub(r"soft.?17", "", tidy(line))))
    return Section(topics[0], is_sure=False) if len(topics) == 1 else None


def column_named(name: str) -> str | None:
    """What a column holds, or None if its name is not known. One with no name is an aside."""
    words = _words(re.sub(r"\(.*\)", " ", name[:60]))
    columns = [column for column, keys in _COLUMNS if not words.isdisjoint(keys.split())]
    if not words or not words.isdisjoint(_ASIDES.split()):
        return "aside"
    known = " ".join([*(keys for _, keys in _COLUMNS), _IN_A_COLUMNS_NAME]).split()
    if not columns or not words <= set(known):
        return None
    return "hand" if "hand" in columns and words & {"v", "vs"} else columns[0]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+|[#<>≤≥]", tidy(text)))


def _topics(words: set[str]) -> list[Heading]:
    return [topic for topic, keys in _TOPICS.items() if not words.isdisjoint(keys.split())]
