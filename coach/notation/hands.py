"""A hand to look up.

    question  = hand [against] upcard [remark]      A,7 9     soft 18 vs 9
    hand      = cards | total | pair                A,2,5     16     a pair of 8s
    remark    = one that coach itself prints        (after a split)     with 3 cards

For a total, the likeliest cards stand in.
"""

import re
from collections.abc import Sequence

from coach.errors import CoachError, quoted
from coach.game.actions import Situation, impossibility, situation_at
from coach.game.cards import state_of
from coach.notation.cards import AGAINST, parse_ranks, parse_upcard
from coach.notation.rows import parse_rows
from coach.notation.words import tidy
from coach.strategy.chart import (
    HandCondition,
    Row,
    RowKind,
    hands_in,
    split_card_first,
    two_card_hands,
)
from coach.strategy.grading import Grader
from coach.strategy.values import deal_chance

_DEALER = re.compile(r",? (?:the )?dealer(?: shows| has| showing)?")
# What coach itself prints after a hand.
_REMARK = re.compile(r" ?\((.*?)\)")
_OUR_REMARK = re.compile(
    r"((hard|soft) \d+|pair of \w+|blackjack|one of \d hands|hand \d of \d|x\d+|hinted"
    r"|after (a )?split(ting)?|fallback|free hand|, )*"
)
_ASIDE = re.compile(r",? after (?:a )?split(?:ting)?|,? fallback|,? free hand|[.?]$")
_LENGTH = re.compile(r"(?:, | with | ?\()([3-7]|three)\+? cards?(?: or more)?\)?")
_HANDS = re.compile(r"one of (\d) hands|hand \d of (\d)")


def read_words(
    grader: Grader, words: Sequence[str], hands: int, *, free: bool = False
) -> Situation:
    """The decision that a whole phrase poses. Without a `v`, its last card is the upcard."""
    text = tidy(" ".join(words))
    if hands == 1 and (held := _HANDS.search(text)):
        hands = int(held[1] or held[2])
    elif hands == 1 and re.search("after (a )?split", text):
        hands = 2
    free, length = free or "free hand" in text, _LENGTH.search(text)
    drawn = int(length[1].replace("three", "3")) if length else 3 * ("fallback" in text)
    text = _unbracketed(_LENGTH.sub("", text))
    bare = _ASIDE.sub("", text).strip()
    sides = AGAINST.split(bare, maxsplit=1)
    if len(sides) == 1:
        sides = _DEALER.split(bare, maxsplit=1)
    if len(sides) == 1:
        sides = bare.rsplit(" ", 1)
    if len(sides) == 1:
        raise CoachError("The dealer's UPCARD is missing.", "Put it last, like: coach hand A,7 v 9")
    cards, upcard = (side.strip(" ,") for side in sides)
    hand = read_hand(grader, cards, upcard, hands, drawn=drawn, free=free)
    if length and len(hand.cards) != drawn:
        raise CoachError(
            f"{quoted(cards)} cannot be a hand of {drawn} cards.", "Give just the cards themselves."
        )
    return hand


def _unbracketed(text: str) -> str:
    """A remark in brackets may change the play, so one that is not ours is read, or refused."""
    while remark := _REMARK.search(text):
        before, said, after = text[: remark.start()], remark[1].strip(), text[remark.end() :]
        total = re.fullmatch(r"(?:(?:hard|soft) ?)?(\d\d?)", before)
        if total and said in ("hard", "soft"):
            text = f"{said} {total[1]}{after}"
        elif total and _points_of(said) == int(total[1]):
            text = said + after
        elif _OUR_REMARK.fullmatch(said):
            text = before + after
        else:
            raise CoachError(
                f"{quoted(said)}, in brackets, might change the play.",
                "Give just the cards and the upcard. A true count has an option of its own.",
            )
    return text


def _points_of(cards: str) -> int | None:
    try:
        row = _typed_row(cards)
        return state_of(two_card_hands(row)[0] if row else parse_ranks(cards)).points
    except CoachError:
        return None


def read_hand(
    grader: Grader, cards: str, upcard: str, hands: int, *, drawn: int = 0, free: bool = False
) -> Situation:
    """The decision that the typed cards pose. For a total, two cards stand in, or those `drawn`.

    A `free` hand comes of a split, so it is one of two unless `hands` says more.
    """
    rank = parse_upcard(upcard)
    if row := _typed_row(cards):
        situation = _stand_in(
            grader, row._replace(when=HandCondition(free, drawn)), rank, max(hands, 1 + free)
        )
    else:
        ranks = parse_ranks(cards)
        ranks = split_card_first(ranks) if free and hands == 1 else ranks
        situation = situation_at(grader.rules, ranks, rank, max(hands, 1 + free), free=free)
    if error := impossibility(grader.rules, situation):
        raise error
    return situation


def _typed_row(cards: str) -> Row | None:
    """The row that the text names, unless it names the cards themselves."""
    text = re.sub(r"^an? (?=pair|hard|soft)", "", tidy(cards))
    if re.fullmatch(r"pair .+|(10|\w)'?s|[a-z]{3,}s", text) and (rows := parse_rows(text)):
        return rows[0] if len(rows) == 1 else None
    match = re.fullmatch(r"(hard|soft|h|s)?[ -]?(\d{1,2})( hard| soft)?", text, re.ASCII)
    if not match or (not match[1] and int(match[2]) > 21):  # 88 and 97 are two cards
        return None
    rows = parse_rows(text)
    if not rows or rows[0].kind is RowKind.PAIRS:
        raise CoachError(
            f"{quoted(cards)} is not a total with a decision.",
            "Use hard 4-20 or soft 12-20, or give the cards.",
        )
    return rows[0]


def _stand_in(grader: Grader, row: Row, upcard: str, hands: int) -> Situation:
    """The likeliest cards for which the chart's play is best."""
    rules, free = grader.rules, row.when.free
    held = hands_in(row) or two_card_hands(row.plain)
    # The low card leads after a split, so that soft 18 is not taken for a split ace.
    if hands > 1:
        held = tuple(split_card_first(cards) if free else cards[::-1] for cards in held)
    candidates = [situation_at(rules, cards, upcard, hands, free=free) for cards in held]
    possible = [hand for hand in candidates if not impossibility(rules, hand)]
    return max(
        possible,
        key=lambda hand: (
            grader.is_clear_cut(hand),
            deal_chance(grader.values.shoe, hand.cards, (upcard,)),
        ),
        default=candidates[0],
    )
