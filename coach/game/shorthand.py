"""Rules written out: as shorthand, `6D H17 DAS LS RSA 6:5`, and in words."""

from coach.game.rule import Affects, Rule, RuleOption
from coach.game.rulebook import DEFAULTS, RULEBOOK
from coach.game.rules import Rules

# History is filed under the shorthand, so these two never change. Any other rule is written only
# where it is not at its default, and any newer one goes last.
_ALWAYS_WRITTEN = ("decks", "dealer_hits_soft_17", "double_after_split", "surrender")
_ORDER = (
    *("decks", "dealer_hits_soft_17", "double_after_split", "double_on", "max_hands"),
    *("resplit_aces", "hit_split_aces", "double_split_aces", "surrender", "hole_card"),
    "blackjack_pays",
)


def shorthand(rules: Rules) -> str:
    """The playing rules in one fixed spelling."""
    return " ".join(option.token for _, option in _worth_saying(rules, "blackjack_pays"))


def rules_in_words(rules: Rules, *, briefly: bool = False) -> list[str]:
    """The playing rules, each as a phrase. `briefly` leaves out the small print on splitting."""
    small_print = (Affects.SPLITS, Affects.SPLIT_ACES) if briefly else ()
    return [
        option.words.replace("a dealer who", "dealer")
        for rule, option in _worth_saying(rules)
        if rule.affects not in small_print or rule.key in _ALWAYS_WRITTEN
    ]


def usual_questions(rules: Rules) -> set[str]:
    """The keys of the rules that differ most between tables, and of any that is unusual here."""
    return {
        rule.key for rule, _ in _worth_saying(rules, "blackjack_pays", "double_on", "hole_card")
    }


def _worth_saying(rules: Rules, *also: str) -> list[tuple[Rule, RuleOption]]:
    playing = [rule for rule in RULEBOOK if rule.affects is not Affects.NOTHING]
    playing.sort(key=lambda rule: _ORDER.index(rule.key) if rule.key in _ORDER else len(_ORDER))
    return [
        (rule, rule.option(value))
        for rule in playing
        if (value := getattr(rules, rule.key)) != DEFAULTS.get(rule.key)
        or rule.key in (*_ALWAYS_WRITTEN, *also)
    ]
