"""Simulated learners. They know nothing of the scheduler, and it knows nothing of them."""

from itertools import pairwise, product

from coach.app.tables.finding import find_table
from coach.game.actions import Action
from coach.game.cards import UPCARDS, VALUE
from coach.strategy.chart import CODES, ROWS, Cell, Chart, cell_of
from coach.strategy.neighbours import surrounding_cells
from tests.helpers import here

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
        if Action.DOUBLE in hand.legal and hand.state[:2] == (11, False):
            return Action.DOUBLE
        limit = 17 if hand.state.soft or not 2 <= VALUE[hand.upcard] <= 6 else 15
        return (
            Action.HIT if hand.state.points < limit and Action.HIT in hand.legal else Action.STAND
        )


class CopiesTheDealer(SimulatedLearner):
    """A beginner who only ever hits to 17."""

    def habit(self, hand):
        if hand.is_insurance:
            return Action.DECLINE
        return Action.HIT if hand.state.points < 17 and Action.HIT in hand.legal else Action.STAND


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
            self.ideas[key] = self.mistake(hand) if self.rng.random() < self.share else right
        return self.ideas[key] if self.ideas[key] in hand.legal else right

    def mistake(self, hand):
        costs = self.grader.costs(hand)
        return min(costs, key=costs.get)


class KnowsH17(SimulatedLearner):
    """Plays the chart of a shoe game where the dealer hits soft 17 and there is no surrender."""

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        self.chart = find_table(here(), "shoe-h17").chart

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


class Scattered(Patchy):
    """Knows the chart but for a few cells, anywhere among those that take any thought."""

    share = 0.05

    def habit(self, hand):
        if self.is_safe(hand):
            return self.grader.play(hand)
        return super().habit(hand)

    def is_safe(self, hand):
        (points, soft, _), play = hand.state, self.grader.play(hand)
        made = points >= (19 if soft else 20 if Action.SPLIT in hand.legal else 17)
        return (points <= 8 and play is Action.HIT) or (made and play is Action.STAND)


class BlursTheBorders(SimulatedLearner):
    """Knows the chart, but one in ten of its borders lies a column or a row out."""

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        self.ideas = {}

    def habit(self, hand):
        cell, codes = cell_of(hand), self.grader.chart.codes
        if cell not in self.ideas and cell in codes:
            straight = [
                c for c in surrounding_cells(cell) if c.row == cell.row or c.upcard == cell.upcard
            ]
            others = [codes[c] for c in straight if codes[c] != codes[cell]]
            self.ideas[cell] = (
                self.rng.choice(others) if others and self.rng.random() < 0.1 else None
            )
        mistaken = (a for a in CODES.get(self.ideas.get(cell), ()) if a in hand.legal)
        return next(mistaken, self.grader.play(hand))


class NearExpert(SimulatedLearner):
    """Knows the chart, but one border in five between neighbouring upcards lies a column off."""

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        codes = grader.chart.codes
        blurred = dict(codes)
        for row, upcards in product(ROWS, pairwise(UPCARDS)):
            one, other = rng.sample([Cell(row, upcard) for upcard in upcards], 2)
            if codes[one] != codes[other] and rng.random() < 0.2:
                blurred[one] = codes[other]
        self.chart = Chart(blurred)

    def habit(self, hand):
        return self.chart.play(hand)


class WildCells(Scattered):
    """As `Scattered`, but a wrong cell holds any action at all."""

    def mistake(self, hand):
        return self.rng.choice(sorted(self.grader.costs(hand)))


class Anywhere(Patchy):
    """Is wrong about one cell in 25, even such as standing on 20."""

    share = 0.04


class Timid(SimulatedLearner):
    """A beginner who never risks a bust, and doubles only 10 and 11."""

    def habit(self, hand):
        points, soft, _ = hand.state
        if hand.is_insurance:
            return Action.INSURE if points >= 20 else Action.DECLINE
        if Action.DOUBLE in hand.legal and points in (10, 11):
            return Action.DOUBLE
        draws = points <= (17 if soft else 11) and Action.HIT in hand.legal
        return Action.HIT if draws else Action.STAND
