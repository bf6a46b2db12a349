"""The types that describe a table rule. The descriptions themselves are in `rulebook`."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

PlainValue = bool | int | float | str | None


class Affects(Enum):
    """Which hands a rule can change the right play for."""

    ANY_HAND = auto()
    SPLITS = auto()
    SPLIT_ACES = auto()
    PAYOUT = auto()  # no play, but it changes the house edge, so it is in the table's shorthand
    NOTHING = auto()


class Requirement(NamedTuple):
    """What one rule's option requires of another rule, as doubling split aces requires DAS."""

    key: str  # of the other rule
    values: tuple[Any, ...]  # that the other rule may have; the first is used to mend a conflict
    fallback: Any  # the value that replaces the option, where the other rule cannot change
    remedy: str  # what to tell a user whose rules break the requirement
    unsolved: bool = False  # a table that breaks it can exist, but coach cannot solve it exactly


class RuleOption(NamedTuple):
    """One value that a rule can have, with the ways to write it."""

    value: Any
    tokens: str  # its shorthand, with spaces between spellings; we write the first
    words: str  # as in "it becomes a hit with ..."
    answer: str  # how it is listed under the rule's question
    needs: tuple[Requirement, ...] = ()
    rare: bool = False  # it is never mentioned at a table without it
    brief: str = ""  # how it is shown beside the rule's label, if its value is only a code

    @property
    def token(self) -> str:
        """The spelling of this option's shorthand that coach writes, such as `H17`."""
        return self.tokens.partition(" ")[0]


class FreeFormValue(NamedTuple):
    """How to write the value of a rule that is not limited to a list, such as the minimum bet."""

    to_json: Callable[[Any], PlainValue]
    show: Callable[[Any], str]  # formats a value for people
    accepted: str  # says what may be typed: "an amount, such as 10"
    describe: Callable[[Any], str] | None = None  # formats it more fully, if `show` is too bare


class Rule(NamedTuple):
    """The description of one table rule: its name, its options, and how to ask a player for it."""

    key: str  # in table files and JSON, and the field of `Rules`
    label: str
    question: str
    how_to_find_out: str  # how a player at the table finds out
    options: tuple[RuleOption, ...]  # the commonest first
    affects: Affects = Affects.ANY_HAND
    free_form: FreeFormValue | None = None  # for a rule that also takes values outside `options`
    # The values to try when working out whether an assumed value matters. Empty means all.
    usual_values: tuple[Any, ...] = ()

    @property
    def is_flag(self) -> bool:
        """Whether the rule's value is just yes or no."""
        return bool(self.options) and isinstance(self.options[0].value, bool)

    @property
    def is_rare(self) -> bool:
        """Whether ordinary tables lack this rule altogether, as they do a Charlie."""
        return len(self.options) > 1 and all(option.rare for option in self.options[1:])

    @property
    def accepted_values(self) -> str:
        """The values that the rule takes, in words for a message: "yes or no", or "1 to 8"."""
        if self.free_form:
            return self.free_form.accepted
        if self.is_flag:
            return "yes or no"
        values = [option.value for option in self.options]
        if isinstance(values[0], int):
            return f"{min(values)} to {max(values)}"
        *others, last = map(self.show, values)
        return f"{', '.join(others)} or {last}"

    def option(self, value: object) -> RuleOption:
        """The option that has this value. One is made up for a value that is not listed.

        For such a value, as with a minimum bet, the option's wording is built from the rule's label
        and the formatted value.
        """
        for option in self.options:
            if option.value == value:
                return option
        shown = self.show(value)
        return RuleOption(value, shown, f"{self.label.lower()} {shown}", shown)

    def json_value(self, value: Any) -> PlainValue:
        """Convert a value of this rule to the form that it has in JSON."""
        if self.free_form:
            return self.free_form.to_json(value)
        return value if isinstance(value, int | None) else str(value)

    def show(self, value: Any) -> str:
        """Format a value of this rule as it is typed, and written in a file: "yes", or "3:2"."""
        if self.free_form:
            return self.free_form.show(value)
        if self.is_flag:
            return "yes" if value else "no"
        return str(value).lower()

    def describe(self, value: Any) -> str:
        """Format a value of this rule for a player to read beside its label, with no codes.

        For example, the hole-card value `peek` gives "dealer peeks". A value with no such wording
        is given as it is typed.
        """
        if self.free_form and self.free_form.describe:
            return self.free_form.describe(value)
        return self.option(value).brief or self.show(value)


def yes_no_options(
    words: str, yes_tokens: str, no_tokens: str, **yes_fields: Any
) -> tuple[RuleOption, RuleOption]:
    """The two options of a rule that a table either has or lacks, with the "no" first.

    `words` names the rule in a sentence, such as "doubling after a hit". Each string of tokens
    holds that option's shorthand spellings, such as `DAS`, with spaces between them. `yes_fields`
    are further RuleOption fields for the "yes" option.
    """
    no_words = f"no {words.removeprefix('a ')}"
    no = RuleOption(value=False, tokens=no_tokens, words=no_words, answer="No")
    yes = RuleOption(value=True, tokens=yes_tokens, words=words, answer="Yes", **yes_fields)
    return no, yes
