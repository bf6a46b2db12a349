"""Parse a hand and an upcard that the player wants to look up.

    question  = hand [against] upcard [remark]      A,7 9     soft 18 vs 9
    hand      = cards | total | pair                A,2,5     16     a pair of 8s
    remark    = one that coach itself prints        (after a split)     with 3 cards

Where only a total is given, the likeliest cards that make it are used.
"""

import re
from collections.abc import Sequence

from coach.errors import CoachError, quoted
from coach.game.actions import Situation, impossible_hand_error, situation_at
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
_REMARK = re.compile(r" ?\((.*?)\)")
# What coach itself prints after a hand, which a player may paste back in.
_OUR_REMARK = re.compile(
    r"((hard|soft) \d+|pair of \w+|blackjack|one of \d hands|hand \d of \d|x\d+|hinted"
    r"|after (a )?split(ting)?|fallback|free hand|, )*"
)
_UNBRACKETED_REMARK = re.compile(r",? after (?:a )?split(?:ting)?|,? fallback|,? free hand|[.?]$")
_CARD_COUNT = re.compile(r"(?:, | with | ?\()([3-7]|three)\+? cards?(?: or more)?\)?")
_HAND_COUNT = re.compile(r"one of (\d) hands|hand \d of (\d)")


def parse_hand_question(
    grader: Grader, words: Sequence[str], hands: int, *, free: bool = False
) -> Situation:
    """Parse a whole phrase, such as `soft 18 vs 9 (after a split)`, into the situation it names.

    Without a `v`, the last card is the upcard. `hands` is how many hands the player has after any
    splits, and `free` is for a hand that the house staked at a Free Bet table. A remark in the
    phrase can also say either.
    """
    text = tidy(" ".join(words))
    if hands == 1:
        if hand_count := _HAND_COUNT.search(text):
            hands = int(hand_count[1] or hand_count[2])
        elif re.search("after (a )?split", text):
            hands = 2
    free = free or "free hand" in text

    stated_count = _CARD_COUNT.search(text)
    if stated_count:
        card_count = int(stated_count[1].replace("three", "3"))
    elif "fallback" in text:
        card_count = 3  # a third card normally rules out doubling and surrender
    else:
        card_count = 0  # not stated

    text = _resolve_bracketed_remarks(_CARD_COUNT.sub("", text))
    cards, upcard = _split_hand_and_upcard(_UNBRACKETED_REMARK.sub("", text).strip())
    hand = read_hand(grader, cards, upcard, hands, card_count=card_count, free=free)
    if stated_count and len(hand.cards) != card_count:
        raise CoachError(
            f"{quoted(cards)} cannot be a hand of {card_count} cards.",
            "Give the cards and then the upcard, like: coach hand 2,3,4 v 6",
        )
    return hand


def _split_hand_and_upcard(text: str) -> tuple[str, str]:
    """Split the text at a `v`, or else at the word `dealer`, or else at its last space.

    Returns the text of (hand, upcard), and raises `CoachError` if there is nowhere to split.
    """
    sides = AGAINST.split(text, maxsplit=1)
    if len(sides) == 1:
        sides = _DEALER.split(text, maxsplit=1)
    if len(sides) == 1:
        sides = text.rsplit(" ", 1)
    if len(sides) == 1:
        raise CoachError("The dealer's UPCARD is missing.", "Put it last, like: coach hand A,7 v 9")
    cards, upcard = sides
    return cards.strip(" ,"), upcard.strip(" ,")


def _resolve_bracketed_remarks(text: str) -> str:
    """Remove each remark in brackets, keeping its meaning: `18 (soft)` becomes `soft 18`.

    `16 (10,6)` becomes `10,6`, and a remark that coach itself prints is dropped. Any other is
    refused, because it might change the play.
    """
    while remark := _REMARK.search(text):
        before = text[: remark.start()]
        inside = remark[1].strip()
        after = text[remark.end() :]
        total = re.fullmatch(r"(?:(?:hard|soft) ?)?(\d\d?)", before)
        if total and inside in ("hard", "soft"):
            text = f"{inside} {total[1]}{after}"
        elif total and _points_of(inside) == int(total[1]):
            text = inside + after
        elif _OUR_REMARK.fullmatch(inside):
            text = before + after
        else:
            raise CoachError(
                f"{quoted(inside)}, in brackets, might change the play.",
                "Give just the cards and the upcard. A true count has an option of its own.",
            )
    return text


def _points_of(cards: str) -> int | None:
    """Return the point total of a typed hand, or None if the text is not a hand.

    An ace counts 11 if that does not bust the hand: `A,7` is 18, and `A,A` is 12.
    """
    try:
        row = _parse_total_or_pair(cards)
        return state_of(two_card_hands(row)[0] if row else parse_ranks(cards)).points
    except CoachError:
        return None


def read_hand(
    grader: Grader, cards: str, upcard: str, hands: int, *, card_count: int = 0, free: bool = False
) -> Situation:
    """Build the situation for a typed hand and upcard, and refuse one that cannot occur.

    If `cards` is a total, the likeliest two cards are used, or `card_count` cards if that is
    given. `hands` is how many hands the player has after any splits. A `free` hand, staked by the
    house at a Free Bet table, comes from a split, so there are then at least two.
    """
    upcard_rank = parse_upcard(upcard)
    hands_held = max(hands, 2 if free else 1)
    if row := _parse_total_or_pair(cards):
        row = row._replace(when=HandCondition(free, card_count))
        situation = _representative_hand(grader, row, upcard_rank, hands_held)
    else:
        ranks = parse_ranks(cards)
        if free and hands == 1:
            ranks = split_card_first(ranks)
        situation = situation_at(grader.rules, ranks, upcard_rank, hands_held, free=free)
    if error := impossible_hand_error(grader.rules, situation):
        raise error
    return situation


def _parse_total_or_pair(cards: str) -> Row | None:
    """Return the chart row for text like `16`, `soft 18` or `a pair of 8s`.

    Returns None for other text, such as `10,6`, which is then read as individual cards.
    """
    text = re.sub(r"^an? (?=pair|hard|soft)", "", tidy(cards))
    looks_like_a_pair = re.fullmatch(r"pair .+|(10|\w)'?s|[a-z]{3,}s", text)
    if looks_like_a_pair and (rows := parse_rows(text)):
        return rows[0] if len(rows) == 1 else None
    match = re.fullmatch(r"(hard|soft|h|s)?[ -]?(\d{1,2})( hard| soft)?", text, re.ASCII)
    if not match or (not match[1] and int(match[2]) > 21):  # 88 and 97 are two cards
        return None
    rows = parse_rows(text)
    if not rows or rows[0].kind is RowKind.PAIRS:
        raise CoachError(
            f"{quoted(cards)} is not a total that needs a decision.",
            "Use hard 4-20 or soft 12-20, or give the cards.",
        )
    return rows[0]


def _representative_hand(grader: Grader, row: Row, upcard: str, hands: int) -> Situation:
    """Choose cards to represent a chart row: the likeliest for which the chart's play is best.

    If the chart's play is best for none of them, the likeliest of all is chosen.
    """
    rules = grader.rules
    free = row.when.free
    card_sets = hands_in(row) or two_card_hands(row.plain)
    # The low card leads after a split, so that soft 18 is not taken for a split ace.
    if hands > 1:
        card_sets = tuple(split_card_first(cards) if free else cards[::-1] for cards in card_sets)
    candidates = [situation_at(rules, cards, upcard, hands, free=free) for cards in card_sets]
    possible = [hand for hand in candidates if not impossible_hand_error(rules, hand)]
    return max(
        possible,
        key=lambda hand: (
            grader.is_clear_cut(hand),
            deal_chance(grader.values.shoe, hand.cards, (upcard,)),
        ),
        default=candidates[0],
    )
