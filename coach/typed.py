"""Text as people type it."""

import re
import unicodedata
from datetime import date
from enum import StrEnum
from typing import TypeVar

from coach.errors import CoachError, quoted, suggestion

Choice = TypeVar("Choice", bound=StrEnum)


def tidy(text: str) -> str:
    """Lower case, with plain dashes, plain apostrophes and single spaces."""
    plain = unicodedata.normalize("NFKC", text).lower()
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", plain).replace("\u2019", "'").split())


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(tidy(text).upper())
    except ValueError:
        raise CoachError(f"{quoted(text)} is not a date.", "Write it as YYYY-MM-DD.") from None


def parse_choice(choices: type[Choice], text: str) -> Choice:
    word = re.sub("[ _]", "-", tidy(text))
    if word not in list(choices):
        raise CoachError(f"{quoted(text)} is not a choice here.", suggestion(word, choices))
    return choices(word)
