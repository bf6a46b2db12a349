"""How a rule is described. The descriptions themselves are in `rulebook`."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

PlainValue = bool | int | float | str | None


class Affects(Enum):
    """Whose play a rule can change."""

    ANY_HAND = auto()
    SPLITS = auto()
    SPLIT_ACES = auto()
    PAYOUT = auto()  # no play, but the edge: it is part of the table's key
    NOTHING = auto()


class Requirement(NamedTuple):
    """What an option requires of another rule."""

    key: str
    values: tuple[Any, ...]  # the nearest first
    instead: Any  # what the option falls back to where that is not so
    remedy: str
    unsolved: bool = False  # such a table can exist, but coach cannot solve it exactly


class RuleOption(NamedTuple):
    """One value of a rule."""

    value: Any
    tokens: str  # its shorthand, with spaces between spellings; we write the first
    words: str  # as in "it becomes a hit with ..."
    answer: str  # to the rule's question
    needs: tuple[Requirement, ...] = ()
    rare: bool = False  # it is never mentioned at a table without it

    @property
    def token(self) -> str:
        return self.tokens.partition(" ")[0]


class FreeFormValue(NamedTuple):
    """How a rule with more values than it has options is written."""

    plain: Callable[[Any], PlainValue]
    show: Callable[[Any], str]
    accepted: str


class Rule(NamedTuple):
    key: str  # in table files and JSON, and the field of `Rules`
    label: str
    question: str
    where: str  # how a player at the table finds out
    options: tuple[RuleOption, ...]  # the commonest first
    affects: Affects = Affects.ANY_HAND
    open: FreeFormValue | None = None
    usual: tuple[Any, ...] = ()  # the values that a guess is tried against; all, if none is given

    @property
    def is_flag(self) -> bool:
        return bool(self.options) and isinstance(self.options[0].value, bool)

    @property
    def is_rare(self) -> bool:
        """Whether it is simply absent from ordinary tables."""
        return len(self.options) > 1 and all(option.rare for option in self.options[1:])

    @property
    def accepted(self) -> str:
        if self.open:
            return self.open.accepted
        if self.is_flag:
            return "yes or no"
        values = [option.value for option in self.options]
        if isinstance(values[0], int):
            return f"{min(values)} to {max(values)}"
        *most, last = map(self.show, values)
        return f"{', '.join(most)} or {last}"

    def option(self, value: object) -> RuleOption:
        for option in self.options:
            if option.value == value:
                return option
        shown = self.show(value)
        return RuleOption(value, shown, f"{self.label.lower()} {shown}", shown)

    def plain(self, value: Any) -> PlainValue:
        """A value as JSON carries it."""
        if self.open:
            return self.open.plain(value)
        return value if isinstance(value, int | None) else str(value)

    def show(self, value: Any) -> str:
        """A value as people read it, beside the label."""
        if self.open:
            return self.open.show(value)
        return ("yes" if value else "no") if self.is_flag else str(value).lower()


def permission(words: str, yes: str, no: str, **more: Any) -> tuple[RuleOption, RuleOption]:
    """The two options for something that a player may or may not do, with the "no" first."""
    refused = RuleOption(False, no, f"no {words.removeprefix('a ')}", "No")
    return refused, RuleOption(True, yes, words, "Yes", **more)
