"""The player's actions, and the one place that decides when each is legal."""

from collections import Counter
from enum import StrEnum
from functools import lru_cache
from math import inf
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.cards import TEN, VALUE, HandState, count_in_full_shoe, is_pair, state_of
from coach.game.payout import is_finished
from coach.game.rules import Rules, Surrender


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE = (Action.INSURE, Action.DECLINE)
# The keyboard key for each action.
ACTION_KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.INSURE: "y",
    Action.DECLINE: "n",
}


class Situation(NamedTuple):
    """All that a player knows at one decision. After a split, the first card is the split card."""

    cards: tuple[str, ...]
    upcard: str
    hands: int = 1  # how many hands the player holds; more than 1 after a split
    legal: tuple[Action, ...] = ()
    spare: float = inf  # the bankroll not yet staked, in initial bets
    free: bool = False  # the hand came from a free split, so none of its stake is the player's
    free_plays: tuple[Action, ...] = ()  # the double or split, if the house would put up the stake

    @property
    def state(self) -> HandState:
        """The hand's total, whether it is soft, and its number of cards."""
        return state_of(self.cards)

    @property
    def is_insurance(self) -> bool:
        """Whether the decision is to take or decline insurance."""
        return self.legal == INSURANCE

    @property
    def is_opening(self) -> bool:
        """Whether the hand is still the first two cards dealt, with no hit or split."""
        return len(self.cards) == 2 and self.hands == 1

    @property
    def is_split_ace(self) -> bool:
        """Whether the hand began as one ace of a split pair of aces."""
        return self.hands > 1 and self.cards[0] == "A"

    @property
    def fully_affordable(self) -> tuple[Action, ...]:
        """The legal actions, leaving out a double that the bankroll covers only in part."""
        if self.spare >= 1 or Action.DOUBLE in self.free_plays:
            return self.legal
        return tuple(action for action in self.legal if action is not Action.DOUBLE)

    def __str__(self) -> str:
        """The hand against the upcard: `A,7 v 10`."""
        return f"{','.join(self.cards)} v {self.upcard}"


class AfterHitRules(NamedTuple):
    """What, besides its cards, decides how a hand is played on after a hit."""

    free: bool  # the house put up the hand's stake
    may_double: bool  # the hand may still double, on any total that the table allows


@lru_cache(maxsize=16_384)
def situation_at(
    rules: Rules,
    cards: tuple[str, ...],
    upcard: str,
    hands: int = 1,
    spare: float = inf,
    *,
    free: bool = False,
) -> Situation:
    """Build the Situation for these cards, with its legal actions and any that the house pays for.

    `hands` is how many hands the player holds, more than 1 after a split. `spare` is the bankroll
    not yet staked, in initial bets. `free` means that the house staked this hand, in Free Bet.
    """
    if is_finished(rules, state_of(cards)):
        return Situation(cards, upcard, hands, (Action.STAND,), spare, free)
    free_plays = _free_plays(rules, cards) if rules.free_bets else ()
    unchecked = Situation(cards, upcard, hands, (), spare, free, free_plays)
    legal = tuple([play for play, why_not in _WHY_NOT.items() if not why_not(rules, unchecked)])
    return Situation(cards, upcard, hands, legal, spare, free, free_plays)


def free_double_totals(rules: Rules) -> list[int]:
    """The hard totals on which two cards may be doubled with the house's money."""
    hard_hands = (HandState(total, soft=False, cards=2) for total in range(4, 21))
    return [
        hand.points
        for hand in hard_hands
        if is_free_double(rules, hand) and rules.double_on.allows(hand)
    ]


def is_free_double(rules: Rules, hand: HandState) -> bool:
    """Whether the house would pay for a double: on two cards of 9 to 11, at a Free Bet table."""
    return rules.free_bets and hand.cards == 2 and 9 <= hand.points <= 11


def is_free_split(rules: Rules, rank: str) -> bool:
    """Whether the house would pay to split this rank: any but tens, at a Free Bet table."""
    return rules.free_bets and VALUE[rank] != TEN


def after_hit_rules_for(rules: Rules, hand: Situation) -> AfterHitRules:
    """Whether this hand's stake is the house's, and whether it could still double after a hit."""
    can_double = (
        rules.double_after_hit and hand.spare >= 1 and not _why_no_double_after_split(rules, hand)
    )
    return AfterHitRules(hand.free, can_double)


def all_after_hit_rules(rules: Rules) -> list[AfterHitRules]:
    """Every combination of "is a free hand" and "may double after a hit" that this table has.

    A free hand is one that the house staked, in Free Bet. At an ordinary table, the only
    combination has both false.
    """
    free_cases = (False, True) if rules.free_bets else (False,)
    double_cases = (False, True) if rules.double_after_hit else (False,)
    return [AfterHitRules(free, can_double) for free in free_cases for can_double in double_cases]


def usual_after_hit_rules(rules: Rules) -> list[AfterHitRules]:
    """The (free, may double after a hit) flags of each kind of hand that this table has.

    First comes a hand with the player's own stake and then, at a Free Bet table, one that the house
    staked. Both may double after a hit if the table allows it: no split or short bankroll prevents
    it.
    """
    return [
        case for case in all_after_hit_rules(rules) if case.may_double == rules.double_after_hit
    ]


def why_not_allowed(rules: Rules, situation: Situation, action: Action) -> str | None:
    """Why the action is not allowed here, or None if it is."""
    if action in situation.legal:
        return None
    if situation.is_insurance:
        return "Insurance comes first: take it or decline it."
    if action in INSURANCE:
        return "Insurance is not on offer now."
    if len(situation.cards) == rules.charlie:
        return f"{rules.charlie} cards make a Charlie, so the hand takes no more."
    return _WHY_NOT[action](rules, situation) or "A hand of 21 takes no more cards."


def cannot_afford_split(rules: Rules, situation: Situation) -> bool:
    """Whether this is a pair that only the bankroll keeps from being split."""
    if situation.spare >= 1 or Action.SPLIT in situation.free_plays:
        return False
    return not _why_no_split(rules, situation._replace(spare=inf))


def impossible_hand_error(rules: Rules, situation: Situation) -> CoachError | None:
    """An error that says why this hand could never come up at this table, or None if it could."""
    cards = situation.cards
    hands = situation.hands
    if len(cards) < 2:
        return CoachError(
            "A hand has at least two cards.",
            "Type it like A,7 or 16, and put the dealer's upcard after it.",
        )
    if situation.state.points > 21:
        return CoachError(
            f"That hand has busted, with {situation.state.points}.", "Give one of 21 or less."
        )
    if rules.charlie and len(cards) > rules.charlie:
        return CoachError(
            f"At this table a hand ends with its {rules.charlie}th card.",
            f"Give {rules.charlie} cards or fewer.",
        )
    if situation.free and not any(is_free_split(rules, rank) for rank in cards):
        cause = (
            "A split of tens is never free." if rules.free_bets else "This table has no free bets."
        )
        return CoachError(cause, "Leave this option out.", argument="free")
    limit = rules.hand_limit(cards[0])
    if not 1 <= hands <= limit:
        return CoachError(
            f"Splitting {cards[0]}s makes at most {limit} hands at this table.",
            f"Use 1 to {limit}.",
            argument="hands",
        )
    if len(cards) > 2 and _why_no_hit(rules, situation):
        return CoachError(
            "A split ace gets one card at this table.",
            "So this hand cannot happen. If you split another card, put that card first.",
        )
    if not fits_shoe(rules.decks, cards, situation.upcard, hands):
        return CoachError(
            f"A {rules.decks}-deck shoe holds {4 * rules.decks} of each rank, and those cards "
            "need more.",
            "Check the cards and the table.",
        )
    return None


def fits_shoe(decks: int, cards: tuple[str, ...], upcard: str, hands: int) -> bool:
    """Whether a shoe holds this hand, the upcard, and a split card for each other hand.

    `hands` counts the player's hands, this one included. The split card is `cards[0]`.
    """
    if len(cards) + hands <= 4 * decks:
        return True
    other_split_cards = cards[:1] * (hands - 1)
    needed = Counter(VALUE[rank] for rank in (*cards, upcard, *other_split_cards))
    return all(count <= count_in_full_shoe(value, decks) for value, count in needed.items())


def _free_plays(rules: Rules, cards: tuple[str, ...]) -> tuple[Action, ...]:
    """Which of a double and a split the house would pay for on these cards."""
    plays = []
    if is_free_double(rules, state_of(cards)):
        plays.append(Action.DOUBLE)
    if is_pair(cards) and is_free_split(rules, cards[0]):
        plays.append(Action.SPLIT)
    return tuple(plays)


def _why_no_hit(rules: Rules, situation: Situation) -> str | None:
    """Why this hand may not hit, which is that it is a split ace held to one card, or None."""
    if situation.is_split_ace and not rules.hit_split_aces:
        return "A split ace gets only one card at this table."
    return None


def _why_no_double(rules: Rules, situation: Situation) -> str | None:
    """Why the rules or the bankroll keep this hand from doubling, or None if it may double."""
    if len(situation.cards) > 2 and not rules.double_after_hit:
        return "You can double only on two cards."
    if why := _why_no_double_after_split(rules, situation):
        return why
    if not rules.double_on.allows(situation.state):
        return f"This table allows a double only on {rules.double_on.totals}."
    cannot_afford = situation.spare <= 0 or (situation.spare < 1 and not rules.double_for_less)
    if cannot_afford and Action.DOUBLE not in situation.free_plays:
        return "Your bankroll does not cover a double."
    return None


def _why_no_double_after_split(rules: Rules, situation: Situation) -> str | None:
    """Why a split keeps this hand from doubling, whatever it draws, or None if it does not."""
    if situation.hands > 1 and not rules.double_after_split:
        return "This table allows no double after a split."
    if situation.is_split_ace and not rules.double_split_aces:
        return "This table allows no double on a split ace."
    return None


def _why_no_split(rules: Rules, situation: Situation) -> str | None:
    """Why this hand may not be split, as a sentence for the player, or None if it may."""
    if not is_pair(situation.cards):
        return "You can split only two cards of equal value."
    if situation.hands >= rules.max_hands:
        return f"This table allows no more than {rules.max_hands} hands."
    if situation.hands >= rules.hand_limit(situation.cards[0]):
        return "This table lets you split aces only once."
    if situation.spare < 1 and Action.SPLIT not in situation.free_plays:
        return "Your bankroll does not cover a split."
    return None


def _why_no_surrender(rules: Rules, situation: Situation) -> str | None:
    """Why this hand may not be surrendered, as a sentence for the player, or None if it may."""
    if rules.surrender is Surrender.NONE:
        return "This table has no surrender."
    if situation.hands > 1:
        return "You cannot surrender after a split."
    if len(situation.cards) > 2:
        return "You can surrender only your first two cards."
    if situation.upcard == "A" and rules.surrender is Surrender.EARLY_EXCEPT_ACE:
        return "This table has no surrender against an ace."
    return None


# For each play, a function that gives the reason why it is not allowed, or None if it is.
_WHY_NOT = {
    Action.HIT: _why_no_hit,
    Action.STAND: lambda rules, situation: None,
    Action.DOUBLE: _why_no_double,
    Action.SPLIT: _why_no_split,
    Action.SURRENDER: _why_no_surrender,
}
