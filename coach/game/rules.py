"""The rules of a table."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from coach.game.cards import HandState

HAND_HELD_DECKS = (1, 2)  # numbers of decks dealt from the hand; more are dealt face up from a shoe
_RESERVE_CARDS_PER_HAND = 5  # kept behind the cut card, so that a round hardly ever runs out
# Where a hand may double after a hit, the chart treats hands of this many cards or more alike.
# With a shoe, telling longer hands apart saves under 0.001% of a bet.
_LONGEST_CHARTED = 4


class HoleCard(StrEnum):
    """Whether the dealer checks for blackjack before the play, and if not, which bets it takes."""

    PEEK = "peek"
    PEEK_ACE = "peek-ace"  # checks under an ace only; blackjack under a ten takes every bet
    ENHC = "enhc"  # no hole card; dealer blackjack takes doubles and splits too
    OBO = "obo"  # no hole card; dealer blackjack takes the original bet only
    OBBO = "obbo"  # no hole card; it takes busted stakes, and one bet from each other hand
    BB_PLUS_ONE = "bb+1"  # no hole card; it takes busted stakes, and one bet in all from the rest


class DoubleOn(StrEnum):
    """The totals on which a table allows a double."""

    ANY = "any"
    EIGHT_TO_ELEVEN = "8-11"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"
    ELEVEN = "11"
    HARD = "hard"

    def allows(self, hand: HandState) -> bool:
        """Whether this hand's total is one that may be doubled."""
        if self is DoubleOn.ANY:
            return True
        if self is DoubleOn.HARD:
            return not hand.soft
        lowest = int(self.partition("-")[0])
        return lowest <= hand.points <= 11

    @property
    def totals(self) -> str:
        """The totals that may be doubled, in words: "hard 9-11". Not meant for `ANY`."""
        return "hard totals" if self is DoubleOn.HARD else f"hard {self}"


class Surrender(StrEnum):
    NONE = "none"
    LATE = "late"
    EARLY = "early"
    EARLY_EXCEPT_ACE = "early-except-ace"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's rules. `rulebook` describes each, and `rule_checks` checks them."""

    decks: int
    dealer_hits_soft_17: bool
    blackjack_pays: Fraction = Fraction(3, 2)
    hole_card: HoleCard = HoleCard.PEEK
    double_on: DoubleOn = DoubleOn.ANY
    double_after_split: bool = True
    double_for_less: bool = False
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    double_split_aces: bool = False
    surrender: Surrender = Surrender.NONE
    charlie: int | None = None  # the number of cards that wins outright
    double_after_hit: bool = False
    dealer_22_pushes: bool = False
    free_bets: bool = False
    penetration: float = 0.75
    min_bet: int = 5_00
    max_bet: int = 500_00

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The hash of all the fields, worked out once because Rules are the key of many caches."""
        return hash(astuple(self))

    @property
    def has_hole_card(self) -> bool:
        """Whether the dealer is dealt a second card, face down, before the players act."""
        return self.hole_card in (HoleCard.PEEK, HoleCard.PEEK_ACE)

    @property
    def early_surrender(self) -> bool:
        """Whether the table has early surrender, against every upcard or all but the ace."""
        return self.surrender in (Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)

    @property
    def pays_even_money(self) -> bool:
        """Whether a fully insured blackjack wins exactly the bet, which it does at 3:2."""
        return self.blackjack_pays == Fraction(3, 2)

    @property
    def long_hand(self) -> int:
        """The number of cards from which all longer hands of one total are treated alike.

        That is the Charlie's number of cards if there is one, or else 4 if a hand may double after
        a hit, or else 3.
        """
        if self.charlie:
            return self.charlie
        return _LONGEST_CHARTED if self.double_after_hit else 3

    @property
    def charted_card_counts(self) -> range:
        """The hand sizes, from three cards up, that can have plays of their own in the chart.

        There are none unless the table has a Charlie or allows a double after a hit.
        """
        if self.charlie:
            return range(3, self.charlie)
        if self.double_after_hit:
            return range(3, self.long_hand + 1)
        return range(3, 3)

    def peeks(self, upcard: str) -> bool:
        """Whether, with this upcard, a dealer blackjack would end the round before the play."""
        if self.hole_card is HoleCard.PEEK_ACE:
            return upcard == "A"
        return self.hole_card is HoleCard.PEEK

    def effective_penetration(self, others: int, hands: int = 1) -> float:
        """The share of the shoe that is dealt before a shuffle.

        That is the table's penetration, or less if it would leave too few cards for a round with
        the dealer, this many other players, and the player's own `hands`.
        """
        hands_dealt = others + max(hands, 1) + 1
        reserve = _RESERVE_CARDS_PER_HAND * hands_dealt / (52 * self.decks)
        return min(self.penetration, 1 - reserve)

    def nearest_bet(self, cents: int) -> int:
        """Clamp an amount to the table's minimum and maximum bets."""
        return max(self.min_bet, min(cents, self.max_bet))

    def dealer_hits(self, dealer: HandState) -> bool:
        """Whether the dealer must take another card on this hand."""
        points, soft, _ = dealer
        return points < 17 or (points == 17 and soft and self.dealer_hits_soft_17)

    def hand_limit(self, split_rank: str) -> int:
        """The most hands that splitting this rank can make."""
        return self.max_hands if split_rank != "A" or self.resplit_aces else 2
