"""Rules written out: as shorthand, `6D H17 DAS LS RSA 6:5`, and in words."""

from coach.game.rule import Affects, Rule, RuleOption
from coach.game.rulebook import DEFAULTS, RULEBOOK, RULES_BY_KEY
from coach.game.rules import Rules

# A player's history is stored under the table's shorthand, so these two tuples must never change.
# A rule that is not in the first is written only where it differs from its default, and one that
# is not in the second goes last.
_ALWAYS_WRITTEN = ("decks", "dealer_hits_soft_17", "double_after_split", "surrender")
_ORDER = (
    *("decks", "dealer_hits_soft_17", "double_after_split", "double_on", "max_hands"),
    *("resplit_aces", "hit_split_aces", "double_split_aces", "surrender", "hole_card"),
    "blackjack_pays",
)


def shorthand(rules: Rules) -> str:
    """The rules that affect play or payout, in one fixed spelling: `6D H17 DAS LS 3:2`."""
    return " ".join(option.token for _, option in _rules_to_mention(rules, "blackjack_pays"))


def rules_in_words(rules: Rules, *, briefly: bool = False) -> list[str]:
    """The rules that `shorthand` covers, each as a phrase such as "late surrender".

    The usual 3:2 payout is left out. `briefly` also leaves out the small print on splitting.
    """
    small_print = (Affects.SPLITS, Affects.SPLIT_ACES) if briefly else ()
    return [
        option.words.replace("a dealer who", "dealer")
        for rule, option in _rules_to_mention(rules)
        if rule.affects not in small_print or rule.key in _ALWAYS_WRITTEN
    ]


def rules_on_one_line(rules: Rules, *, briefly: bool = False) -> str:
    """The phrases of `rules_in_words`, with commas between them."""
    return ", ".join(rules_in_words(rules, briefly=briefly))


def main_rules_in_words(rules: Rules) -> str:
    """Soft 17 and surrender in one phrase. With a table's title, they tell most tables apart."""
    does = "hits" if rules.dealer_hits_soft_17 else "stands on"
    surrender = RULES_BY_KEY["surrender"].option(rules.surrender).words
    return f"dealer {does} soft 17, {surrender}"


def rule_keys_to_check(rules: Rules) -> set[str]:
    """The keys of the rules that differ most between tables, and of any that is unusual here.

    The first kind are decks, soft 17, double after split, surrender, the blackjack payout, the
    totals that may double, and the hole card. An unusual rule is one that affects play and is not
    at its default.
    """
    return {
        rule.key for rule, _ in _rules_to_mention(rules, "blackjack_pays", "double_on", "hole_card")
    }


def _rules_to_mention(rules: Rules, *extra_keys: str) -> list[tuple[Rule, RuleOption]]:
    """The rules to write out, in shorthand order, each with the option that this table has.

    They are those that are always written, those in `extra_keys`, and any other that affects play
    or payout and is not at its default.
    """
    playing = [rule for rule in RULEBOOK if rule.affects is not Affects.NOTHING]
    playing.sort(key=lambda rule: _ORDER.index(rule.key) if rule.key in _ORDER else len(_ORDER))
    always_written = (*_ALWAYS_WRITTEN, *extra_keys)
    mentioned = []
    for rule in playing:
        value = getattr(rules, rule.key)
        if value != DEFAULTS.get(rule.key) or rule.key in always_written:
            mentioned.append((rule, rule.option(value)))
    return mentioned
