"""How a rule is described. The descriptions themselves are in `rulebook`."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from coach.errors import CoachError, quoted

Plain = bool | int | float | str
_YES = ("true", "yes", "y", "on", "1", "allowed")
_NO = ("false", "no", "n", "off", "0", "not allowed")


class Affects(Enum):
    """Whose play a rule can change."""

    ANY_HAND = auto()
    SPLITS = auto()
    SPLIT_ACES = auto()
    PAYOUT = auto()  # no play, but the edge: it is part of the table's key
    NOTHING = auto()


class Needs(NamedTuple):
    """What an option requires of another rule."""

    key: str
    values: tuple[Any, ...]
    instead: Any  # what the option falls back to where that is not so
    remedy: str


class Option(NamedTuple):
    """One value of a rule."""

    value: Any
    tokens: str  # its shorthand, with spaces between spellings; we write the first
    words: str  # as in "it becomes a hit with ..."
    answer: str  # to the rule's question
    also: str = ""  # a pattern for other wordings, after `rule_words.plainly`
    needs: Needs | None = None

    @property
    def token(self) -> str:
        return self.tokens.partition(" ")[0]


class Open(NamedTuple):
    """How a rule with more values than it has options is read and written."""

    parse: Callable[[str], Any]
    plain: Callable[[Any], Plain]
    show: Callable[[Any], str]
    accepted: str
    pattern: str  # its wording, with the value as the group that matches


class Rule(NamedTuple):
    key: str  # in table files and JSON, and the field of `Rules`
    label: str
    question: str
    where: str  # how a player at the table finds out
    options: tuple[Option, ...]  # the commonest first
    affects: Affects = Affects.ANY_HAND
    open: Open | None = None
    vague: Mapping[str, tuple[Any, ...]] = {}  # patterns for wordings that fit several values
    moot: Callable[[Mapping[str, Any]], bool] = lambda rules: False  # given the earlier rules

    @property
    def is_flag(self) -> bool:
        return bool(self.options) and isinstance(self.options[0].value, bool)

    @property
    def accepted(self) -> str:
        if self.open:
            return self.open.accepted
        if self.is_flag:
            return "yes or no"
        values = sorted(option.value for option in self.options)
        if isinstance(values[0], int):
            return f"{values[0]} to {values[-1]}"
        *most, last = (option.value for option in self.options)
        return f"{', '.join(most)} or {last}"

    def option(self, value: object) -> Option:
        for option in self.options:
            if option.value == value:
                return option
        shown = self.show(value)
        return Option(value, shown, f"{self.label.lower()} {shown}", shown)

    def parse(self, text: str) -> Any:
        """Read a value as a table file spells it."""
        plain = " ".join(text.lower().split())
        try:
            if self.open:
                return self.open.parse(plain)
            return parse_flag(plain) if self.is_flag else self._choice(plain)
        except (ValueError, CoachError):
            raise CoachError(
                f"{self.key} cannot be {quoted(text)}.", f"Use {self.accepted}."
            ) from None

    def plain(self, value: Any) -> Plain:
        """A value as JSON carries it."""
        if self.open:
            return self.open.plain(value)
        return value if isinstance(value, int) else str(value)

    def show(self, value: Any) -> str:
        """A value as people read it, beside the label."""
        if self.open:
            return self.open.show(value)
        return ("yes" if value else "no") if self.is_flag else str(value)

    def _choice(self, text: str) -> Any:
        word = re.sub(r"\.0+$", "", re.sub(r"[\s_-]+(to[\s_-]+)?", "-", text)).lstrip("0")
        for option in self.options:
            if str(option.value) == ("none" if word in ("no", "false", "off") else word):
                return option.value
        raise ValueError(text)


def parse_flag(text: str) -> bool:
    word = text.strip().lower()
    if word not in _YES + _NO:
        raise CoachError(f"{quoted(text)} is neither yes nor no.", "Use yes or no.")
    return word in _YES
