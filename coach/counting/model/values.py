"""Values at a count, read between those of a few solved shoes."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from coach.counting.model.frequencies import CountFrequencies
from coach.counting.model.system import CountingSystem
from coach.game.actions import Action, Situation
from coach.game.cards import VALUE, Composition
from coach.game.rules import Rules
from coach.strategy.values import STAKES, ActionValues, Solution


def solved_counts(system: CountingSystem) -> list[float]:
    """The true counts whose shoes are solved: -8, -4, 0, 4 and 8 in Hi-Lo."""
    return [step * system.true_counts[-1] / 2.5 for step in range(-2, 3)]


def shoes_to_solve(rules: Rules, system: CountingSystem) -> list[Composition]:
    """Each is of full size. The cards of a hand are known to be out of the whole shoe, and taking
    them from a part of it would overstate what they tell: at one deck, by two counts for insurance.
    """
    return [system.expected_shoe(52 * rules.decks, true) for true in solved_counts(system)]


def between(points: Sequence[float], true: float) -> list[tuple[int, float]]:
    """Two points to read a true count from, each with its weight. Past the ends, go straight on."""
    right = min(max(bisect(points, true), 1), len(points) - 1)
    share = (true - points[right - 1]) / (points[right] - points[right - 1])
    return [(right - 1, 1 - share), (right, share)]


@dataclass(frozen=True, eq=False)
class SolvedShoes:
    """The solutions of `shoes_to_solve`."""

    system: CountingSystem
    counts: CountFrequencies
    solutions: Sequence[Solution]

    @cached_property
    def trues(self) -> list[float]:
        """The true count of each solved shoe."""
        return solved_counts(self.system)

    def edge(self, count: int) -> float:
        """The player's, for a round that starts at this count."""
        weights = between(self.trues, self.counts.true(count))
        return -sum(weight * self.solutions[place].house_edge for place, weight in weights)

    def holding(self, hand: Situation) -> tuple[list[float], list[ActionValues]]:
        """The shoes that can deal this hand, and the true count in each once it is out."""
        seen = (*hand.cards, hand.upcard)
        out = self.system.sum_of(seen) - len(seen) * self.system.deck / 52
        points, values = [], []
        for true, solution in zip(self.trues, self.solutions, strict=True):
            shoe = solution.values.shoe
            if _can_deal(shoe, seen):
                points.append((true * sum(shoe) + 52 * out) / (sum(shoe) - len(seen)))
                values.append(solution.values)
        return points, values


def _can_deal(shoe: Composition, ranks: Sequence[str]) -> bool:
    if min(shoe) >= len(ranks):
        return True
    needed = Counter(VALUE[rank] for rank in ranks)
    return all(shoe[value - 1] >= count for value, count in needed.items())


@dataclass(frozen=True)
class ValuesAtCount(ActionValues):
    """Its own figures, of the full shoe, serve only for a hand too rare for the solved shoes."""

    shoes: SolvedShoes
    true: float

    def value(self, situation: Situation, action: Action, share: float = 1.0) -> float:
        found = self._blend(situation, lambda values: values.value(situation, action, share))
        if len(situation.legal) == 1 or action not in STAKES:
            return found
        return max(-STAKES[action], min(found, STAKES[action]))

    def lead(self, situation: Situation, action: Action) -> float:
        return self._blend(situation, lambda values: values.lead(situation, action))

    def push(self, situation: Situation, action: Action) -> float:
        return self._blend(situation, lambda values: values.push(situation, action))

    def blackjack_to_come(self, situation: Situation) -> float:
        return max(0.0, self._blend(situation, lambda values: values.blackjack_to_come(situation)))

    def _blend(self, situation: Situation, figure: Callable[[ActionValues], float]) -> float:
        points, values = self.shoes.holding(situation)
        if len(points) < 2:
            return figure(ActionValues(self.rules, self.shoe, self.figures))
        weights = between(points, self.true)
        return sum([weight * figure(values[place]) for place, weight in weights])
