"""Tidy typed text, and parse single words: a yes or a no, one of a few choices, or a date.

flag    = yes | no, or a spelling in `_YES` or `_NO`
choice  = one of our names, in the singular or the plural, with spaces for its dashes
date    = YYYY-MM-DD
trip    = date | none
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import TypeVar

from coach.errors import CoachError, quoted, suggest_choices

DELIMITERS = ",;\t|"  # the characters that may separate the cells of a line
Word = TypeVar("Word", bound=StrEnum)

_YES = ("true", "yes", "y", "on", "1", "allowed")
_NO = ("false", "no", "n", "off", "0", "not allowed")


def tidy(text: str) -> str:
    """Normalise typed text to lower case, with plain dashes and apostrophes and single spaces."""
    plain = unicodedata.normalize("NFKC", text).lower()
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", plain).replace("\u2019", "'").split())


def parse_date(text: str) -> date:
    """Parse an ISO date, such as `2025-03-31`, or raise `CoachError`."""
    try:
        return date.fromisoformat(tidy(text).upper())
    except ValueError:
        raise CoachError(f"{quoted(text)} is not a date.", "Write it as YYYY-MM-DD.") from None


def canonical_name(text: str, names: Iterable[str]) -> str:
    """Return the one of `names` that the text means, as `pairs` for `splits` or `Pair hands`.

    If it means none of them, return the text in lower case, with dashes for spaces.
    """
    word = re.sub("[ _]", "-", tidy(text))
    known_names = list(names)
    stem = re.sub("-(hands?|totals?|down)s?$", "", word).removesuffix("s")
    stem = {"split": "pair", "splitting": "pair", "doubling": "double"}.get(stem, stem)
    return next((name for name in (word, stem, f"{stem}s") if name in known_names), word)


def parse_choice(choices: type[Word], text: str) -> Word:
    """Return the member of the enum that the text names, or raise an error with a suggestion."""
    word = canonical_name(text, choices)
    if word not in list(choices):
        raise CoachError(f"{quoted(text)} is not a choice here.", suggest_choices(word, choices))
    return choices(word)


def parse_flag(text: str) -> bool:
    """Parse a yes or a no, which may also be spelled like `true`, `off` or `allowed`."""
    word = text.strip().lower()
    if word not in _YES + _NO:
        raise CoachError(f"{quoted(text)} is neither yes nor no.", "Use yes or no.")
    return word in _YES


def parse_trip_date(text: str) -> date | None:
    """Parse the date of the player's casino trip. The word `none` gives None."""
    return None if text.strip().lower() == "none" else parse_date(text)
