"""One description for each rule: its key, values, shorthand, words and question."""

import re
from collections.abc import Collection
from dataclasses import MISSING, fields
from fractions import Fraction
from math import nan

from coach.game.money import decimal, dollars, parse_money
from coach.game.rare_rules import RARE_RULES
from coach.game.rule import Affects, Needs, Open, Option, Plain, Rule, permission
from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender


def _ratio(text: str) -> Fraction:
    match = re.fullmatch(r"(\d{1,3}(?:\.\d{1,2})?)(?:[ -]?(?:[:/-]|to)[ -]?([1-9]\d{0,2}))?", text)
    ratio = Fraction(match[1]) / int(match[2] or 1) if match else Fraction(0)
    if not 1 <= ratio <= 2 or ratio.numerator > 999:  # it must read back as we write it
        raise ValueError(text)
    return ratio


def _odds(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def _share(text: str) -> float:
    dealt, _, whole = re.sub(" ?%$", "/100", text).replace(",", ".").partition("/")
    share = float(dealt) / (float(whole or 1) or nan)
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share


def _decks(count: int, tokens: str = "", also: str = "") -> Option:
    words = "1 deck" if count == 1 else f"{count} decks"
    return Option(
        count, f"{count}D {tokens}", words, str(count), f"{count} ?deck|deck {count}{also}"
    )


def _pays(odds: str, also: str = "") -> Option:
    return Option(_ratio(odds), odds, f"blackjack pays {odds}", odds, also)


def _hands(most: int, also: str) -> Option:
    pattern = f"(?:most )?(?:(?:re)?split (?:up )?to |(?:up to|max) ){most}(?: hand)?|{also}"
    pattern += f"|most hand by split {most}"
    return Option(most, f"SPL{most - 1}", f"splitting to {most} hands", str(most), pattern)


def _double_on(totals: DoubleOn, tokens: str, answer: str) -> Option:
    also = f"d{totals}|double (?:only )?(?:hard )?{totals}(?: only)?"
    return Option(totals, tokens, f"doubling on {totals} only", answer, also)


def _limit(key: str, label: str) -> Rule:
    word, amount = f"{key[:3]}(?:imum)?(?: bet)?", r"(\$?\d+(?:\.\d+)?)"
    wording = Open(parse_money, decimal, dollars, "dollars", f"{amount} {word}|{word} {amount}")
    return Rule(key, label, label, "It is on the sign at the table.", (), Affects.NOTHING, wording)


_ASK = "Ask the dealer, or look at the sign. Online, open the game's rules."
_ACES_ONCE = "(?:split ace|ace (?:be )?split) (?:only )?once(?: only)?"
_ONE_CARD = (
    "(?:only )?1 card (?:only |each )?(?:(?:to|for|after|per) )?(?:each )?split ace(?: only)?"
    "|split ace (?:(?:get|receive)s? )?(?:only )?1 card(?: only| each)?"
)
_NO_PEEK = (HoleCard.ENHC, HoleCard.OBO, HoleCard.OBBO, HoleCard.BB_PLUS_ONE)
_BEFORE_THE_PEEK = Needs(
    "hole_card",
    (HoleCard.OBO, *_NO_PEEK),
    Surrender.LATE,
    "Add OBO (hole_card: obo), which also fits a dealer who peeks after you may surrender, or "
    "ENHC if dealer blackjack takes every bet. For late surrender, use LS.",
)
_BEFORE_A_TENS_PEEK = _BEFORE_THE_PEEK._replace(values=(HoleCard.OBO, *_NO_PEEK, HoleCard.PEEK_ACE))
_AFTER_THE_PLAY = (
    "The dealer has no hole card, the second card that elsewhere is dealt face down. So a dealer's "
    "blackjack shows only after you play. It takes every bet that has bust, and "
)
_ONE_SPLIT = Needs(
    "max_hands", (2,), HoleCard.OBBO, "Or keep the hands with OBBO, which is nearly BB+1.", True
)

RULEBOOK = (
    Rule(
        "decks",
        "Decks",
        "How many decks?",
        "Ask the dealer. Cards dealt from a box, the shoe, are usually 6 or 8 decks.",
        (
            *map(_decks, (6, 8)),
            _decks(1, "SD", "|single deck"),
            _decks(2, "DD", "|double deck"),
            *map(_decks, (4, 3, 5, 7)),
        ),
        usual=(6, 8),
    ),
    Rule(
        "dealer_hits_soft_17",
        "Dealer hits soft 17",
        "On soft 17, the dealer",
        "It is printed on the felt, in front of the dealer.",
        (
            Option(
                True,
                "H17",
                "a dealer who hits soft 17",
                "Hits",
                "hit (?:s ?)?17|h 17|(?:hit|draw)(?: to)?(?: 16 and)? soft 17",
            ),
            Option(
                False, "S17", "a dealer who stands on soft 17", "Stands", "stand (?:all |s)?17|s 17"
            ),
        ),
    ),
    Rule(
        "blackjack_pays",
        "Blackjack pays",
        "Blackjack pays",
        "It is printed on the felt, or on the sign with the limits.",
        (
            *map(_pays, ("3:2", "6:5", "7:5")),
            _pays("1:1", "(?:bj |blackjack )?(?:pay )?even money"),
        ),
        Affects.PAYOUT,
        Open(
            _ratio,
            _odds,
            _odds,
            "a ratio from 1:1 to 2:1, such as 3:2, 6:5 or 7:5",
            r"(?:bj |blackjack )?(?:pay )?(\d[\d.]*(?: to |[:/-])\d+)(?! deck)"
            "(?: bj| blackjack| payout)?",
        ),
    ),
    Rule(
        "hole_card",
        "Hole card",
        "With an ace or ten up, the dealer",
        "Watch a round: does the dealer take a second card, and look at it?",
        (
            Option(
                HoleCard.PEEK,
                "PEEK",
                "a dealer who peeks",
                "Checks for blackjack first",
                "(?:hole card )?peek(?: (?:for )?(?:bj|blackjack))?",
            ),
            Option(
                HoleCard.PEEK_ACE,
                "PEEKA",
                "a dealer who peeks under an ace only",
                "Checks under an ace only",
                "(?:hole card )?peek (?:(?:for )?(?:bj|blackjack) )?(?:only )?(?:under )?ace"
                "(?: only)?",
            ),
            Option(
                HoleCard.ENHC,
                "ENHC",
                "no hole card and every bet at risk (ENHC)",
                "No check; blackjack takes all bets",
                "european(?: no hole card)?|hole card enhc|every bet at risk",
            ),
            Option(
                HoleCard.OBO,
                "OBO",
                "no hole card and only the first bet at risk (OBO)",
                "No check; takes the first bet only",
                "original bet only|hole card obo|only first bet at risk",
            ),
            Option(
                HoleCard.OBBO,
                "OBBO",
                "no hole card and original and busted bets at risk (OBBO)",
                "No check; original and busted bets",
                "original (?:and |& )?busted bet(?: only| at risk)?|hole card obbo",
                rare=True,
                taught=_AFTER_THE_PLAY + "one bet from each of your other hands.",
            ),
            Option(
                HoleCard.BB_PLUS_ONE,
                "BB+1 BB1",
                "no hole card and busted bets plus one at risk (BB+1)",
                "No check; busted bets plus one",
                r"(?:hole card )?(?:bb|busted bet) ?(?:\+|plus) ?1(?: at risk)?",
                (_ONE_SPLIT,),
                rare=True,
                taught=_AFTER_THE_PLAY + "just one bet in all from your other hands.",
            ),
        ),
        usual=(HoleCard.PEEK, HoleCard.ENHC),
        vague={"no hole card|nhc|no peek|not peek(?: (?:for )?(?:bj|blackjack))?": _NO_PEEK},
    ),
    Rule(
        "double_on",
        "Double on",
        "You may double on",
        "Any limit is on the sign with the bets.",
        (
            Option(
                DoubleOn.ANY,
                "DOA DA2",
                "doubling on any two cards",
                "Any two cards",
                "double any(?:thing| (?:first )?2(?: card)?)?",
            ),
            _double_on(DoubleOn.NINE_TO_ELEVEN, "D9", "9, 10 or 11"),
            _double_on(DoubleOn.TEN_TO_ELEVEN, "D10", "10 or 11"),
            _double_on(DoubleOn.EIGHT_TO_ELEVEN, "D8", "8 to 11"),
            _double_on(DoubleOn.ELEVEN, "D11", "11 only"),
            Option(
                DoubleOn.HARD,
                "DHARD",
                "doubling on hard totals only",
                "Any hard total",
                "double (?:only |any )?hard(?: totals?| hand)?(?: only)?|no soft double",
                rare=True,
            ),
        ),
        usual=(DoubleOn.ANY, DoubleOn.NINE_TO_ELEVEN),
    ),
    Rule(
        "double_after_split",
        "Double after split",
        "Double after a split?",
        _ASK,
        permission("double after split", "DAS DS", "NDAS NDS", "")[::-1],
        Affects.SPLITS,
    ),
    Rule(
        "double_for_less",
        "Double for less",
        "Double for less than the bet?",
        _ASK,
        permission("double for less", "", "", ""),
        Affects.NOTHING,
    ),
    Rule(
        "max_hands",
        "Most hands by splitting",
        "Split up to how many hands?",
        _ASK,
        (
            _hands(4, "sp4|split (?:up to )?3 times"),
            _hands(3, "split (?:up to )?twice"),
            _hands(2, "nrs|no resplit|split (?:only )?once"),
        ),
        Affects.SPLITS,
        usual=(2, 4),
        vague={"resplit|rs": (3, 4)},
    ),
    Rule(
        "resplit_aces",
        "Re-split aces",
        "Split aces again?",
        _ASK,
        permission("re-splitting aces", "RSA", "NRSA", "resplit of ace", _ACES_ONCE),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "hit_split_aces",
        "Hit split aces",
        "Hit split aces?",
        _ASK,
        permission("hitting split aces", "HSA", "NHSA", "draw to split ace", _ONE_CARD),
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
            "",
            needs=(Needs("double_after_split", (True,), False, "Allow both, or drop DSA."),),
        ),
        Affects.SPLIT_ACES,
    ),
    Rule(
        "surrender",
        "Surrender",
        "Surrender",
        "It is seldom on the sign, so ask the dealer.",
        (
            Option(
                Surrender.NONE,
                "NS NLS NSR",
                "no surrender",
                "Not offered",
                "no (?:ls|late surrender)",
            ),
            Option(
                Surrender.LATE,
                "LS LSR",
                "late surrender",
                "Late: loses to blackjack",
                "surrender late",
            ),
            Option(
                Surrender.EARLY,
                "ES",
                "early surrender",
                "Early",
                "surrender early",
                (_BEFORE_THE_PEEK,),
            ),
            Option(
                Surrender.EARLY_EXCEPT_ACE,
                "ES10",
                "early surrender except against an ace",
                "Early, but not against an ace",
                "(?:surrender )?early except ace(?: surrender)?|early surrender (?:against|vs?) 10",
                (_BEFORE_A_TENS_PEEK,),
            ),
        ),
        usual=(Surrender.NONE, Surrender.LATE),
        vague={"surr?(?:ender)?": (Surrender.LATE, Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)},
    ),
    *RARE_RULES,
    Rule(
        "penetration",
        "Shuffled after",
        "The cards are shuffled",
        "Watch whether used cards go into a tray, or back into a machine.",
        (
            Option(0.75, "", "a cut card", "At a cut card, 3/4 of the way", "no csm"),
            Option(
                0.0,
                "CSM",
                "a shuffle every round",
                "Every round",
                "continuous shuffle(?: machine)?"
                "|shuffle (?:after |before )?(?:every|each) (?:round|hand|deal)",
            ),
        ),
        Affects.NOTHING,
        Open(
            _share,
            float,
            lambda share: f"{share:.0%}" if share else "every round",
            "0 to 1, such as 0.75 or 75%",
            "",  # `depth_words` reads it
        ),
    ),
    _limit("min_bet", "Minimum bet"),
    _limit("max_bet", "Maximum bet"),
)
RULE_KEYS = {rule.key: rule for rule in RULEBOOK}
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


def plain_rules(rules: Rules) -> dict[str, Plain]:
    """Every rule as JSON carries it."""
    return {rule.key: rule.plain(getattr(rules, rule.key)) for rule in RULEBOOK}
