"""Simulated beginners who are too timid, as most real ones are, made from a few traits each."""

from itertools import product
from typing import NamedTuple
from zlib import crc32

from coach.game.actions import Action
from coach.game.cards import ACE, VALUE
from tests.bench.learners import SimulatedLearner

# The totals from which they stand: hard against 2 to 6, hard against 7 to ace, and soft.
STOPS = [(12, 12, 18), (12, 14, 17), (13, 15, 17), (14, 14, 18), (12, 16, 18), (15, 15, 15)]
# Each says whether they double a hand, given its total and whether the chart does.
DOUBLES = {
    "no doubles": lambda state, charted: False,
    "doubles 11": lambda state, charted: charted and state.points == 11,
    "doubles 10 and 11": lambda state, charted: state.points in (10, 11),
    "hard doubles": lambda state, charted: charted and not state.soft,
}
# The same for a split, given the value of the paired card and the dealer's.
SPLITS = {
    "no splits": lambda card, upcard, charted: False,
    "splits aces": lambda card, upcard, charted: card == ACE,
    "splits aces and eights": lambda card, upcard, charted: card in (ACE, 8),
    "splits against 4 to 6": lambda card, upcard, charted: charted and 4 <= upcard <= 6,
}


class TimidKind(NamedTuple):
    """Called as a class of simulated learners is, to make one of this kind."""

    stops: tuple[int, int, int]
    doubles: str
    splits: str

    def __call__(self, grader, rng):
        return TimidBeginner(grader, rng, self)

    def __str__(self):
        return f"stands from {'/'.join(map(str, self.stops))}, {self.doubles}, {self.splits}"

    @property
    def held_out(self):
        """Those that were not looked at while the model was tuned, with two whole traits."""
        is_new = self.stops == STOPS[-1] or self.splits == "splits against 4 to 6"
        return is_new or crc32(str(self).encode()) % 3 == 0


TIMID_KINDS = [TimidKind(*traits) for traits in product(STOPS, DOUBLES, SPLITS)]


class TimidBeginner(SimulatedLearner):
    """Never surrenders, and insures only a good hand."""

    def __init__(self, grader, rng, kind):
        super().__init__(grader, rng)
        self.kind = kind

    def habit(self, hand):
        state, upcard = hand.state, VALUE[hand.upcard]
        if hand.is_insurance:
            return Action.INSURE if state.points >= 20 else Action.DECLINE
        right = self.grader.play(hand)
        splits = SPLITS[self.kind.splits](VALUE[hand.cards[0]], upcard, right is Action.SPLIT)
        if splits and Action.SPLIT in hand.legal:
            return Action.SPLIT
        doubles = DOUBLES[self.kind.doubles](state, right is Action.DOUBLE)
        if doubles and Action.DOUBLE in hand.legal:
            return Action.DOUBLE
        against_low, against_high, soft = self.kind.stops
        stop = soft if state.soft else against_low if upcard <= 6 else against_high
        return Action.HIT if state.points < stop and Action.HIT in hand.legal else Action.STAND
