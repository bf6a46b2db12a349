"""Simulated learners. They know nothing of the scheduler, and it knows nothing of them."""

from coach.app.tables import find_table
from coach.game.actions import Action
from coach.game.cards import VALUE
from coach.strategy.chart import cell_of

LEARNING_RATE = 0.5


class SimulatedLearner:
    """Plays by habit, except where a correction has stuck. Each sticks half the time."""

    def __init__(self, grader, rng):
        self.grader = grader
        self.rng = rng
        self.learnt = set()

    def habit(self, hand):
        raise NotImplementedError

    def play(self, hand):
        right = self.grader.play(hand)
        return right if (cell_of(hand), right) in self.learnt else self.habit(hand)

    def corrected(self, hand):
        if self.rng.random() < LEARNING_RATE:
            self.learnt.add((cell_of(hand), self.grader.play(hand)))

    def sleep(self):
        pass


class Gut(SimulatedLearner):
    """A beginner: hits to 15, doubles 11, splits aces and eights, and takes insurance."""

    def habit(self, hand):
        if hand.is_insurance:
            return Action.INSURE
        if Action.SPLIT in hand.legal and hand.cards[0] in ("A", "8"):
            return Action.SPLIT
        if Action.DOUBLE in hand.legal and hand.total == (11, False):
            return Action.DOUBLE
        limit = 17 if hand.total.soft or not 2 <= VALUE[hand.upcard] <= 6 else 15
        return (
            Action.HIT if hand.total.points < limit and Action.HIT in hand.legal else Action.STAND
        )


class CopiesTheDealer(SimulatedLearner):
    """A beginner who only ever hits to 17."""

    def habit(self, hand):
        if hand.is_insurance:
            return Action.DECLINE
        return Action.HIT if hand.total.points < 17 and Action.HIT in hand.legal else Action.STAND


class Patchy(SimulatedLearner):
    """Has a fixed wrong idea about three cells in ten, anywhere on the chart."""

    share = 0.3

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        self.ideas = {}

    def habit(self, hand):
        right = self.grader.play(hand)
        key = cell_of(hand), right
        if key not in self.ideas:
            costs = self.grader.costs(hand)
            self.ideas[key] = min(costs, key=costs.get) if self.rng.random() < self.share else right
        return self.ideas[key] if self.ideas[key] in hand.legal else right


class KnowsH17(SimulatedLearner):
    """Plays the chart of a shoe game where the dealer hits soft 17 and there is no surrender."""

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        self.chart = find_table("shoe-h17").chart

    def habit(self, hand):
        return self.chart.play(hand)


class Forgetful(Gut):
    """Starts perfect. Each night a cell may slip back to gut play: less so, the more practised."""

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        self.days_practised = {}
        self.today = set()
        self.learnt = {(cell, play) for cell in grader.chart.codes for play in Action}

    def play(self, hand):
        self.today.add(cell_of(hand))
        return super().play(hand)

    def sleep(self):
        for cell in self.today:
            self.days_practised[cell] = self.days_practised.get(cell, 0) + 1
        self.today = set()
        for cell in self.grader.chart.codes:
            if self.rng.random() < 0.06 * 0.6 ** self.days_practised.get(cell, 0):
                self.learnt -= {(cell, play) for play in Action}
