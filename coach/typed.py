"""Text as people type it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import TypeVar

from coach.errors import CoachError, quoted, suggestion

Word = TypeVar("Word", bound=StrEnum)


def tidy(text: str) -> str:
    """Lower case, with plain dashes, plain apostrophes and single spaces."""
    plain = unicodedata.normalize("NFKC", text).lower()
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", plain).replace("\u2019", "'").split())


def as_decimal(text: str) -> str:
    """A number with any half or decimal comma written with a point: `1 1/2` is `1.5`."""
    plain = tidy(text.replace("\u00bd", " 1/2"))
    return re.sub(r"(?<=^[+-]) ", "", re.sub(r"(?:^| |(?<=[+-]))1/2$", ".5", plain)).replace(
        ",", "."
    )


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(tidy(text).upper())
    except ValueError:
        raise CoachError(f"{quoted(text)} is not a date.", "Write it as YYYY-MM-DD.") from None


def usual_name(text: str, names: Iterable[str]) -> str:
    """Our name for what was typed, as `pairs` is for `splits`; failing that, the text itself."""
    word, known = re.sub("[ _]", "-", tidy(text)), list(names)
    stem = re.sub("-(hands?|totals?|down)s?$", "", word).removesuffix("s")
    stem = {"split": "pair", "splitting": "pair", "doubling": "double"}.get(stem, stem)
    return next((name for name in (word, stem, f"{stem}s") if name in known), word)


def parse_choice(choices: type[Word], text: str) -> Word:
    word = usual_name(text, choices)
    if word not in list(choices):
        raise CoachError(f"{quoted(text)} is not a choice here.", suggestion(word, choices))
    return choices(word)
