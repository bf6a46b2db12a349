"""Recognise the headings and the column names in a player's list of index plays.

    heading  = words from `_TOPIC_WORDS`, `_ANY_HAND_WORDS` and `_HEADING_FILLER`   Late surrender
    column   = words from `_COLUMN_WORDS` and `_COLUMN_FILLER`                      Dealer's upcard

The words may come in any order. A line with any other word is neither.
"""

import re
from typing import NamedTuple

from coach.game.actions import Action
from coach.notation.index_lines import Heading
from coach.notation.words import tidy
from coach.strategy.chart import RowKind

_TOPIC_WORDS: dict[Heading, str] = {
    RowKind.HARD: "hard",
    RowKind.SOFT: "soft",
    RowKind.PAIRS: "pair pairs split splits splitting",
    Action.SURRENDER: "surrender surrenders fab fabulous",
}
_ANY_HAND_WORDS = "illustrious i18 hit hitting stand standing other others"
_HEADING_FILLER = (
    "the and or late early 4 four 18 eighteen double doubles doubling down totals hands plays "
    "index indices indexes deviations"
)
_IGNORED_COLUMN_WORDS = (
    "basic default normal note notes comment comments remark remarks source gain"
)
# The roles that a column can have. Unless its name has one of the words above, it takes the first
# role that shares a word with its name. An "aside" is a column that is ignored.
_COLUMN_WORDS = (
    ("kind", "section type kind"),
    ("upcard", "dealer dealers upcard up vs v against"),
    ("other", "below else otherwise"),
    ("play", "play action decision move deviation do above"),
    ("count", "index indices count tc rc threshold at from"),
    ("hand", "hand player players your my total cards row situation scenario"),
    ("aside", "# no order rank number id value"),
)
_COLUMN_FILLER = "s card shows showing true running hi lo strategy or"


class Section(NamedTuple):
    """The heading that a run of lines in a list of index plays stands under."""

    heading: Heading = None
    is_sure: bool = True  # False if the heading was only guessed, or may no longer apply


def parse_heading(line: str) -> Section | None:
    """Return the section that a heading line starts, or None unless the whole line is a heading.

    A remark in brackets is ignored. A heading that names no topic, or several, starts a section
    whose `heading` is None.
    """
    words = _word_set(re.sub(r"\(.*\)|#", " ", line))
    heading_words = " ".join([*_TOPIC_WORDS.values(), _ANY_HAND_WORDS, _HEADING_FILLER]).split()
    if not words <= set(heading_words) or all(map(str.isdigit, words)):
        return None
    topics = _topics_mentioned(words)
    is_mixed = len(topics) != 1 or (
        topics == [Action.SURRENDER] and not words.isdisjoint(_ANY_HAND_WORDS.split())
    )
    return Section(None if is_mixed else topics[0])


def guess_heading(line: str) -> Section | None:
    """Guess a section from a title or comment that mentions one topic, like `My soft doubles`.

    The topics are hard, soft, pairs and surrender. The section is marked as only a guess (`is_sure`
    is False). Returns None if the line mentions no topic, or several.
    """
    topics = _topics_mentioned(_word_set(re.sub(r"soft.?17", "", tidy(line))))
    return Section(topics[0], is_sure=False) if len(topics) == 1 else None


def parse_column_name(name: str) -> str | None:
    """Return a column's role, such as "hand" or "count", or None if its name is not recognised.

    A column of notes, or one with no name, has the role "aside" and is ignored.
    """
    words = _word_set(re.sub(r"\(.*\)", " ", name[:60]))
    roles = [role for role, keywords in _COLUMN_WORDS if not words.isdisjoint(keywords.split())]
    if not words or not words.isdisjoint(_IGNORED_COLUMN_WORDS.split()):
        return "aside"
    known_words = " ".join([*(keywords for _, keywords in _COLUMN_WORDS), _COLUMN_FILLER]).split()
    if not roles or not words <= set(known_words):
        return None
    if "hand" in roles and words & {"v", "vs"}:  # as in `Hand v dealer`
        return "hand"
    return roles[0]


def _word_set(text: str) -> set[str]:
    """Return the distinct lower-case words of the text. `#` and comparison signs count as words."""
    return set(re.findall(r"[^\W_]+|[#<>≤≥]", tidy(text)))


def _topics_mentioned(words: set[str]) -> list[Heading]:
    """Return those of the topics hard, soft, pairs and surrender that these words mention."""
    return [
        topic for topic, keywords in _TOPIC_WORDS.items() if not words.isdisjoint(keywords.split())
    ]
