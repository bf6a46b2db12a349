"""One description for each rule: its key, values, shorthand, words and question."""

from collections.abc import Collection
from dataclasses import MISSING, fields
from fractions import Fraction

from coach.game.money import cash, format_decimal
from coach.game.rare_rules import RARE_RULES
from coach.game.rule import (
    Affects,
    FreeFormValue,
    PlainValue,
    Requirement,
    Rule,
    RuleOption,
    yes_no_options,
)
from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender


def _format_odds(ratio: Fraction) -> str:
    """Write a payout as odds: `3:2`."""
    return f"{ratio.numerator}:{ratio.denominator}"


def _decks_option(count: int, other_token: str = "") -> RuleOption:
    """The option for this many decks. `other_token` is a second shorthand, such as `SD`."""
    words = "1 deck" if count == 1 else f"{count} decks"
    return RuleOption(count, f"{count}D {other_token}", words, str(count))


def _payout_option(odds: str) -> RuleOption:
    """The option for a blackjack payout that is written like `3:2`."""
    return RuleOption(Fraction(odds.replace(":", "/")), odds, f"blackjack pays {odds}", odds)


def _max_hands_option(most: int) -> RuleOption:
    """The option for splitting to at most this many hands."""
    return RuleOption(most, f"SPL{most - 1}", f"splitting to {most} hands", str(most))


def _double_on_option(totals: DoubleOn, tokens: str, answer: str) -> RuleOption:
    """The option for a table that allows a double only on these totals.

    `tokens` holds its shorthand spellings, with spaces between them. `answer` is how it is listed
    when a player is asked about the rule.
    """
    return RuleOption(totals, tokens, f"doubling on {totals} only", answer)


def _bet_limit_rule(key: str, label: str) -> Rule:
    """Build the Rule for the table's minimum or maximum bet, which takes any amount of money.

    `key` is its field in `Rules`, such as `min_bet`, and `label` is its name on screen.
    """
    amount = FreeFormValue(format_decimal, cash, "an amount, such as 10")
    return Rule(key, label, label, "It is on the sign at the table.", (), Affects.NOTHING, amount)


_ASK_THE_DEALER = "Ask the dealer, or look at the sign. Online, open the game's rules."
NO_PEEK = (HoleCard.ENHC, HoleCard.OBO, HoleCard.OBBO, HoleCard.BB_PLUS_ONE)
# A surrender is early only if it comes before any check for blackjack.
_EARLY_SURRENDER_NEEDS = Requirement(
    "hole_card",
    (HoleCard.OBO, *NO_PEEK),
    Surrender.LATE,
    "If you surrender only after the dealer peeks, write surrender: late (LS). Otherwise write "
    "hole_card: obo (OBO), which also fits a dealer who peeks after you may surrender. Write "
    "hole_card: enhc (ENHC) if a dealer's blackjack also takes what you "
    "add by doubling or splitting.",
)
_EARLY_EXCEPT_ACE_NEEDS = _EARLY_SURRENDER_NEEDS._replace(
    values=(HoleCard.OBO, *NO_PEEK, HoleCard.PEEK_ACE)
)
_BB_PLUS_ONE_NEEDS = Requirement(
    "max_hands",
    (2,),
    HoleCard.OBBO,
    "Or keep the hands with OBBO, which is nearly BB+1.",
    unsolved=True,
)

RULEBOOK = (
    Rule(
        "decks",
        "Decks",
        "How many decks?",
        "Ask the dealer. Cards dealt from a box, the shoe, are usually 6 or 8 decks.",
        (
            *map(_decks_option, (6, 8)),
            _decks_option(1, "SD"),
            _decks_option(2, "DD"),
            *map(_decks_option, (4, 3, 5, 7)),
        ),
        usual_values=(6, 8),
    ),
    Rule(
        "dealer_hits_soft_17",
        "Dealer hits soft 17",
        "On soft 17, the dealer",
        "It is printed on the felt, in front of the dealer.",
        (
            RuleOption(True, "H17", "a dealer who hits soft 17", "Hits"),
            RuleOption(False, "S17", "a dealer who stands on soft 17", "Stands"),
        ),
    ),
    Rule(
        "blackjack_pays",
        "Blackjack pays",
        "Blackjack pays",
        "It is printed on the felt, or on the sign with the limits.",
        (*map(_payout_option, ("3:2", "6:5", "7:5")), _payout_option("1:1")),
        Affects.PAYOUT,
        FreeFormValue(
            _format_odds, _format_odds, "a ratio from 1:1 to 2:1, such as 3:2, 6:5 or 7:5"
        ),
    ),
    Rule(
        "hole_card",
        "Hole card",
        "Before you play, the dealer has",
        "Watch the start of any round.",
        (
            RuleOption(
                HoleCard.PEEK,
                "PEEK",
                "a dealer who peeks",
                "Yes, with an ace or a ten",
                brief="dealer peeks",
            ),
            RuleOption(
                HoleCard.PEEK_ACE,
                "PEEKA",
                "a dealer who peeks under an ace only",
                "Only with an ace",
                brief="peeks under ace only",
            ),
            RuleOption(
                HoleCard.ENHC,
                "ENHC",
                "no hole card and every bet at risk",
                "Both bets",
                brief="none; risk every bet",
            ),
            RuleOption(
                HoleCard.OBO,
                "OBO",
                "no hole card and only the first bet at risk",
                "One bet in all, whatever happens",
                brief="none; risk first bet",
            ),
            RuleOption(
                HoleCard.OBBO,
                "OBBO",
                "no hole card and original and busted bets at risk",
                "One bet on every hand",
                brief="none; risk a bet a hand",
                rare=True,
            ),
            RuleOption(
                HoleCard.BB_PLUS_ONE,
                "BB+1 BB1",
                "no hole card and busted bets plus one at risk",
                "Any bets that bust, and one more",
                (_BB_PLUS_ONE_NEEDS,),
                brief="none; risk busts plus 1",
                rare=True,
            ),
        ),
        usual_values=(HoleCard.PEEK, HoleCard.ENHC),
    ),
    Rule(
        "double_on",
        "Double on",
        "You may double on",
        "Any limit is on the sign with the bets.",
        (
            RuleOption(
                DoubleOn.ANY,
                "DOA DA2",
                "doubling on any two cards",
                "Any two cards",
                brief="any two cards",
            ),
            _double_on_option(DoubleOn.NINE_TO_ELEVEN, "D9", "9, 10 or 11"),
            _double_on_option(DoubleOn.TEN_TO_ELEVEN, "D10", "10 or 11"),
            _double_on_option(DoubleOn.EIGHT_TO_ELEVEN, "D8", "8 to 11"),
            _double_on_option(DoubleOn.ELEVEN, "D11", "11 only"),
            RuleOption(
                DoubleOn.HARD,
                "DHARD",
                "doubling on hard totals only",
                "Any hard total",
                rare=True,
                brief="any hard total",
            ),
        ),
        usual_values=(DoubleOn.ANY, DoubleOn.NINE_TO_ELEVEN),
    ),
    Rule(
        "double_after_split",
        "Double after split",
        "Double after a split?",
        _ASK_THE_DEALER,
        yes_no_options("double after split", "DAS DS", "NDAS NDS")[::-1],  # "yes" is commoner
        Affects.SPLITS,
    ),
    Rule(
        "double_for_less",
        "Double for less",
        "Double for less than the bet?",
        _ASK_THE_DEALER,
        yes_no_options("double for less", "", ""),
        Affects.NOTHING,
    ),
    Rule(
        "max_hands",
        "Most hands by splitting",
        "Split up to how many hands?",
        _ASK_THE_DEALER,
        (_max_hands_option(4), _max_hands_option(3), _max_hands_option(2)),
        Affects.SPLITS,
        usual_values=(2, 4),
    ),
    Rule(
        "resplit_aces",
        "Re-split aces",
        "Split aces again?",
        _ASK_THE_DEALER,
        yes_no_options("re-splitting aces", "RSA", "NRSA"),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "hit_split_aces",
        "Hit split aces",
        "Hit split aces?",
        _ASK_THE_DEALER,
        yes_no_options("hitting split aces", "HSA", "NHSA"),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "double_split_aces",
        "Double split aces",
        "Double split aces?",
        _ASK_THE_DEALER,
        yes_no_options(
            "doubling split aces",
            "DSA",
            "NDSA",
            needs=(
                Requirement(
                    "double_after_split",
                    values=(True,),
                    fallback=False,
                    remedy="Allow both, or do not allow doubling split aces (DSA).",
                ),
            ),
        ),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "surrender",
        "Surrender",
        "Surrender",
        "It is seldom on the sign, so ask the dealer.",
        (
            RuleOption(Surrender.NONE, "NS NLS NSR", "no surrender", "Not offered"),
            RuleOption(
                Surrender.LATE,
                "LS LSR",
                "late surrender",
                "Late: not if the dealer has a blackjack",
            ),
            RuleOption(
                Surrender.EARLY, "ES", "early surrender", "Early", (_EARLY_SURRENDER_NEEDS,)
            ),
            RuleOption(
                Surrender.EARLY_EXCEPT_ACE,
                "ES10",
                "early surrender except against an ace",
                "Early, but not against an ace",
                (_EARLY_EXCEPT_ACE_NEEDS,),
            ),
        ),
        usual_values=(Surrender.NONE, Surrender.LATE),
    ),
    *RARE_RULES,
    Rule(
        "penetration",
        "Shuffled after",
        "The cards are shuffled",
        "Watch whether used cards go into a tray, or back into a machine.",
        (
            RuleOption(0.75, "", "a cut card", "After about three quarters are dealt"),
            RuleOption(0.0, "CSM", "a shuffle every round", "Every round"),
        ),
        Affects.NOTHING,
        FreeFormValue(
            float,
            lambda share: f"{share:.0%}" if share else "every round",
            "0 to 1, such as 0.75 or 75%",
            describe=lambda share: f"{share:.0%} dealt" if share else "every round",
        ),
    ),
    _bet_limit_rule("min_bet", "Minimum bet"),
    _bet_limit_rule("max_bet", "Maximum bet"),
)
RULES_BY_KEY = {rule.key: rule for rule in RULEBOOK}
# The keys of all the rules but the rare ones.
ORDINARY_KEYS = frozenset(rule.key for rule in RULEBOOK if not rule.is_rare)
DEFAULTS = {field.name: field.default for field in fields(Rules) if field.default is not MISSING}


def tokens_of(rule: Rule, separator: str = ", ") -> str:
    """List a rule's shorthand for a message: `S17, H17`, or a range such as `1D-8D`."""
    # A rare rule's first option only says that the table lacks it.
    options = rule.options[1:] if rule.is_rare else rule.options
    tokens = [option.token for option in options if option.token]
    if all(type(option.value) is int for option in rule.options) and tokens:
        return f"{min(tokens)}-{max(tokens)}"
    return separator.join(sorted(tokens, reverse=True) if rule.is_flag else tokens)


def rules_of_note(rules: Rules, assumed: Collection[str] = ()) -> list[Rule]:
    """The rules worth showing for a table: all but the rare ones that it is known to lack.

    `assumed` holds the keys of the rules whose values are only assumed.
    """
    return [
        rule
        for rule in RULEBOOK
        if not rule.is_rare or getattr(rules, rule.key) or rule.key in assumed
    ]


def rules_as_json(rules: Rules) -> dict[str, PlainValue]:
    """Every rule's value, by key, in the form that it has in JSON."""
    return {rule.key: rule.json_value(getattr(rules, rule.key)) for rule in RULEBOOK}
