"""Simulated beginners who are too timid, as most real ones are, made from a few traits each."""

from itertools import product
from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import ACE, VALUE, WEAK_UPCARDS
from tests.bench.learners import SimulatedLearner

# The totals from which they stand: hard against 2 to 6, hard against 7 to ace, and soft.
STOPS = [(12, 12, 18), (12, 14, 17), (13, 15, 17), (14, 14, 18), (12, 16, 18), (15, 15, 15)]
HELD_OUT_STOPS = [
    (12, 13, 16),
    (13, 13, 17),
    (13, 16, 17),
    (12, 15, 18),
    (14, 15, 16),
    (15, 16, 18),
]
# Each says whether they double a hand, given its total, the upcard, and whether the chart does.
DOUBLES = {
    "no doubles": lambda state, upcard, charted: False,
    "doubles 11": lambda state, upcard, charted: charted and state.points == 11,
    "doubles 10 and 11": lambda state, upcard, charted: state.points in (10, 11),
    "hard doubles": lambda state, upcard, charted: charted and not state.soft,
    "doubles against 5 and 6": lambda state, upcard, charted: charted and upcard in (5, 6),
    "doubles 11 against 2 to 6": lambda state, upcard, charted: (
        state.points == 11 and upcard in WEAK_UPCARDS
    ),
}
# The same for a split, given the value of the paired card.
SPLITS = {
    "no splits": lambda card, upcard, charted: False,
    "splits aces": lambda card, upcard, charted: card == ACE,
    "splits aces and eights": lambda card, upcard, charted: card in (ACE, 8),
    "splits against 4 to 6": lambda card, upcard, charted: charted and 4 <= upcard <= 6,
    "splits sevens and up": lambda card, upcard, charted: charted and card not in range(2, 7),
    "splits aces against 2 to 6": lambda card, upcard, charted: (
        card == ACE and upcard in WEAK_UPCARDS
    ),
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
        """Whether it was made only after the model was tuned."""
        return self.stops in HELD_OUT_STOPS


def _kinds(stops, doubles, splits):
    """Each way of stopping with each way of doubling. The ways of splitting take turns."""
    for (row, stop), (column, double) in product(enumerate(stops), enumerate(doubles)):
        yield TimidKind(stop, double, splits[(row + column + 3) % len(splits)])


TIMID_KINDS = [
    *_kinds(STOPS, [*DOUBLES][:4], [*SPLITS][:4]),
    *_kinds(HELD_OUT_STOPS, ["no doubles", "hard doubles", *[*DOUBLES][4:]], [*SPLITS]),
]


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
        doubles = DOUBLES[self.kind.doubles](state, upcard, right is Action.DOUBLE)
        if doubles and Action.DOUBLE in hand.legal:
            return Action.DOUBLE
        against_low, against_high, soft = self.kind.stops
        stop = soft if state.soft else against_low if upcard in WEAK_UPCARDS else against_high
        return Action.HIT if state.points < stop and Action.HIT in hand.legal else Action.STAND
