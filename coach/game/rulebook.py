"""One description for each rule: its key, values, shorthand, words and question."""

from collections.abc import Collection
from dataclasses import MISSING, fields
from fractions import Fraction

from coach.game.money import cash, decimal
from coach.game.rare_rules import RARE_RULES
from coach.game.rule import (
    Affects,
    FreeFormValue,
    PlainValue,
    Requirement,
    Rule,
    RuleOption,
    permission,
)
from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender


def _odds(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def _decks(count: int, other_token: str = "") -> RuleOption:
    words = "1 deck" if count == 1 else f"{count} decks"
    return RuleOption(count, f"{count}D {other_token}", words, str(count))


def _pays(odds: str) -> RuleOption:
    return RuleOption(Fraction(odds.replace(":", "/")), odds, f"blackjack pays {odds}", odds)


def _hands(most: int) -> RuleOption:
    return RuleOption(most, f"SPL{most - 1}", f"splitting to {most} hands", str(most))


def _double_on(totals: DoubleOn, tokens: str, answer: str) -> RuleOption:
    return RuleOption(totals, tokens, f"doubling on {totals} only", answer)


def _limit(key: str, label: str) -> Rule:
    written = FreeFormValue(decimal, cash, "an amount, such as 10")
    return Rule(key, label, label, "It is on the sign at the table.", (), Affects.NOTHING, written)


_ASK = "Ask the dealer, or look at the sign. Online, open the game's rules."
NO_PEEK = (HoleCard.ENHC, HoleCard.OBO, HoleCard.OBBO, HoleCard.BB_PLUS_ONE)
_BEFORE_THE_PEEK = Requirement(
    "hole_card",
    (HoleCard.OBO, *NO_PEEK),
    Surrender.LATE,
    "Add OBO (hole_card: obo), which also fits a dealer who peeks after you may surrender, or "
    "ENHC if dealer blackjack takes every bet. For late surrender, use LS.",
)
_BEFORE_A_TENS_PEEK = _BEFORE_THE_PEEK._replace(values=(HoleCard.OBO, *NO_PEEK, HoleCard.PEEK_ACE))
_ONE_SPLIT = Requirement(
    "max_hands", (2,), HoleCard.OBBO, "Or keep the hands with OBBO, which is nearly BB+1.", True
)

RULEBOOK = (
    Rule(
        "decks",
        "Decks",
        "How many decks?",
        "Ask the dealer. Cards dealt from a box, the shoe, are usually 6 or 8 decks.",
        (*map(_decks, (6, 8)), _decks(1, "SD"), _decks(2, "DD"), *map(_decks, (4, 3, 5, 7))),
        usual=(6, 8),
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
        (*map(_pays, ("3:2", "6:5", "7:5")), _pays("1:1")),
        Affects.PAYOUT,
        FreeFormValue(_odds, _odds, "a ratio from 1:1 to 2:1, such as 3:2, 6:5 or 7:5"),
    ),
    Rule(
        "hole_card",
        "Hole card",
        "Before you play, the dealer has",
        "Watch the start of any round.",
        (
            RuleOption(HoleCard.PEEK, "PEEK", "a dealer who peeks", "Yes, with an ace or a ten"),
            RuleOption(
                HoleCard.PEEK_ACE,
                "PEEKA",
                "a dealer who peeks under an ace only",
                "Only with an ace",
            ),
            RuleOption(
                HoleCard.ENHC,
                "ENHC",
                "no hole card and every bet at risk (ENHC)",
                "Both bets",
            ),
            RuleOption(
                HoleCard.OBO,
                "OBO",
                "no hole card and only the first bet at risk (OBO)",
                "One bet in all, whatever happens",
            ),
            RuleOption(
                HoleCard.OBBO,
                "OBBO",
                "no hole card and original and busted bets at risk (OBBO)",
                "One bet on every hand",
                rare=True,
            ),
            RuleOption(
                HoleCard.BB_PLUS_ONE,
                "BB+1 BB1",
                "no hole card and busted bets plus one at risk (BB+1)",
                "Any bets that bust, and one more",
                (_ONE_SPLIT,),
                rare=True,
            ),
        ),
        usual=(HoleCard.PEEK, HoleCard.ENHC),
    ),
    Rule(
        "double_on",
        "Double on",
        "You may double on",
        "Any limit is on the sign with the bets.",
        (
            RuleOption(DoubleOn.ANY, "DOA DA2", "doubling on any two cards", "Any two cards"),
            _double_on(DoubleOn.NINE_TO_ELEVEN, "D9", "9, 10 or 11"),
            _double_on(DoubleOn.TEN_TO_ELEVEN, "D10", "10 or 11"),
            _double_on(DoubleOn.EIGHT_TO_ELEVEN, "D8", "8 to 11"),
            _double_on(DoubleOn.ELEVEN, "D11", "11 only"),
            RuleOption(
                DoubleOn.HARD, "DHARD", "doubling on hard totals only", "Any hard total", rare=True
            ),
        ),
        usual=(DoubleOn.ANY, DoubleOn.NINE_TO_ELEVEN),
    ),
    Rule(
        "double_after_split",
        "Double after split",
        "Double after a split?",
        _ASK,
        permission("double after split", "DAS DS", "NDAS NDS")[::-1],
        Affects.SPLITS,
    ),
    Rule(
        "double_for_less",
        "Double for less",
        "Double for less than the bet?",
        _ASK,
        permission("double for less", "", ""),
        Affects.NOTHING,
    ),
    Rule(
        "max_hands",
        "Most hands by splitting",
        "Split up to how many hands?",
        _ASK,
        (_hands(4), _hands(3), _hands(2)),
        Affects.SPLITS,
        usual=(2, 4),
    ),
    Rule(
        "resplit_aces",
        "Re-split aces",
        "Split aces again?",
        _ASK,
        permission("re-splitting aces", "RSA", "NRSA"),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "hit_split_aces",
        "Hit split aces",
        "Hit split aces?",
        _ASK,
        permission("hitting split aces", "HSA", "NHSA"),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "double_split_aces",
        "Double split aces",
        "Double split aces?",
        _ASK,
        permission(
            "doubling split aces",
            "DSA",
            "NDSA",
            needs=(Requirement("double_after_split", (True,), False, "Allow both, or drop DSA."),),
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
            RuleOption(Surrender.LATE, "LS LSR", "late surrender", "Late: loses to blackjack"),
            RuleOption(Surrender.EARLY, "ES", "early surrender", "Early", (_BEFORE_THE_PEEK,)),
            RuleOption(
                Surrender.EARLY_EXCEPT_ACE,
                "ES10",
                "early surrender except against an ace",
                "Early, but not against an ace",
                (_BEFORE_A_TENS_PEEK,),
            ),
        ),
        usual=(Surrender.NONE, Surrender.LATE),
    ),
    *RARE_RULES,
    Rule(
        "penetration",
        "Shuffled after",
        "The cards are shuffled",
        "Watch whether used cards go into a tray, or back into a machine.",
        (
            RuleOption(0.75, "", "a cut card", "At a cut card, 3/4 of the way"),
            RuleOption(0.0, "CSM", "a shuffle every round", "Every round"),
        ),
        Affects.NOTHING,
        FreeFormValue(
            float,
            lambda share: f"{share:.0%}" if share else "every round",
            "0 to 1, such as 0.75 or 75%",
        ),
    ),
    _limit("min_bet", "Minimum bet"),
    _limit("max_bet", "Maximum bet"),
)
RULE_KEYS = {rule.key: rule for rule in RULEBOOK}
ORDINARY_KEYS = frozenset(rule.key for rule in RULEBOOK if not rule.is_rare)
DEFAULTS = {field.name: field.default for field in fields(Rules) if field.default is not MISSING}


def tokens_of(rule: Rule, separator: str = ", ") -> str:
    """A rule's shorthand as a message lists it."""
    tokens = [option.token for option in rule.options[rule.is_rare :] if option.token]
    if all(type(option.value) is int for option in rule.options) and tokens:
        return f"{min(tokens)}-{max(tokens)}"
    return separator.join(sorted(tokens, reverse=True) if rule.is_flag else tokens)


def rules_of_note(rules: Rules, assumed: Collection[str] = ()) -> list[Rule]:
    """All but the rare ones that this table is known to be without."""
    return [
        rule
        for rule in RULEBOOK
        if not rule.is_rare or getattr(rules, rule.key) or rule.key in assumed
    ]


def plain_rules(rules: Rules) -> dict[str, PlainValue]:
    """Every rule as JSON carries it."""
    return {rule.key: rule.plain(getattr(rules, rule.key)) for rule in RULEBOOK}
