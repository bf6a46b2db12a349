"""What each action is worth at a count, interpolated between five solved shoes.

The shoes are skewed to true counts from -8 to +8 in Hi-Lo, or to the like in another system. Each
hand is placed among them by the count after its own cards and the upcard are out.
"""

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
    """The five true counts at which a shoe is solved exactly: -8, -4, 0, 4 and 8 in Hi-Lo.

    Figures at other counts are interpolated from those.
    """
    return [step * system.true_counts[-1] / 2.5 for step in range(-2, 3)]


def shoes_to_solve(rules: Rules, system: CountingSystem) -> list[Composition]:
    """The average shoe at each of the `solved_counts`.

    Each is of full size. The cards of a hand are known to be out of the whole shoe, and taking them
    from a part of it would overstate what they tell: at one deck, by two counts for insurance.
    """
    return [system.expected_shoe(52 * rules.decks, true) for true in solved_counts(system)]


def interpolation_weights(points: Sequence[float], true: float) -> list[tuple[int, float]]:
    """The index and weight of the two `points` between which to interpolate at a true count.

    Beyond either end, the weights extrapolate from the last two points in a straight line.
    """
    right = min(max(bisect(points, true), 1), len(points) - 1)
    share = (true - points[right - 1]) / (points[right] - points[right - 1])
    return [(right - 1, 1 - share), (right, share)]


@dataclass(frozen=True, eq=False)
class SolvedShoes:
    """A table's exact solutions at a few true counts: one for each of `shoes_to_solve`."""

    system: CountingSystem
    counts: CountFrequencies
    solutions: Sequence[Solution]

    @cached_property
    def true_counts(self) -> list[float]:
        """The true count of each solved shoe."""
        return solved_counts(self.system)

    def edge(self, count: int) -> float:
        """The player's expected win per unit bet, for a round that starts at this count."""
        weights = interpolation_weights(self.true_counts, self.counts.mean_true_count(count))
        return -sum(weight * self.solutions[shoe].house_edge for shoe, weight in weights)

    def shoes_that_can_deal(self, hand: Situation) -> tuple[list[float], list[ActionValues]]:
        """The true counts after this deal, and the action values, of the shoes that have its cards.

        The two lists are parallel, with an entry for each solved shoe that holds enough of each
        rank to deal the hand and the upcard.
        """
        seen = (*hand.cards, hand.upcard)
        centred_sum = self.system.sum_of_tags(seen) - len(seen) * self.system.deck_sum / 52
        counts_after = []
        values = []
        for true, solution in zip(self.true_counts, self.solutions, strict=True):
            shoe = solution.values.shoe
            if _can_deal(shoe, seen):
                counts_after.append((true * sum(shoe) + 52 * centred_sum) / (sum(shoe) - len(seen)))
                values.append(solution.values)
        return counts_after, values


def _can_deal(shoe: Composition, ranks: Sequence[str]) -> bool:
    """Whether the shoe holds enough of each card to deal all of these."""
    if min(shoe) >= len(ranks):
        return True
    needed = Counter(VALUE[rank] for rank in ranks)
    return all(shoe[value - 1] >= count for value, count in needed.items())


@dataclass(frozen=True)
class ValuesAtCount(ActionValues):
    """`ActionValues` at one true count, interpolated between the solved shoes.

    The inherited figures are the full shoe's. They are used only for a hand that fewer than two of
    the solved shoes can deal.
    """

    shoes: SolvedShoes
    true_count: float

    def value(self, situation: Situation, action: Action, share: float = 1.0) -> float:
        """The action's expected win per unit of initial bet, at this count.

        `share` is the part of a full double, or of full insurance, that is staked.
        """
        value = self._interpolate(situation, lambda values: values.value(situation, action, share))
        if len(situation.legal) == 1 or action not in STAKES:
            return value
        # Extrapolating to a far count could otherwise win or lose more than is staked.
        return max(-STAKES[action], min(value, STAKES[action]))

    def win_minus_loss_chance(self, situation: Situation, action: Action) -> float:
        """The chance that the action wins minus the chance that it loses, at this count."""
        return self._interpolate(
            situation, lambda values: values.win_minus_loss_chance(situation, action)
        )

    def push_chance(self, situation: Situation, action: Action) -> float:
        """The chance that the action ends in a push, at this count."""
        return self._interpolate(situation, lambda values: values.push_chance(situation, action))

    def unpeeked_blackjack_chance(self, situation: Situation) -> float:
        """The chance, at this count, of a dealer's blackjack that shows only after the play."""
        chance = self._interpolate(
            situation, lambda values: values.unpeeked_blackjack_chance(situation)
        )
        return max(0.0, chance)

    def _interpolate(self, situation: Situation, figure: Callable[[ActionValues], float]) -> float:
        """Read `figure` from the two nearest solved shoes, and interpolate to this true count."""
        true_counts, values = self.shoes.shoes_that_can_deal(situation)
        if len(true_counts) < 2:
            return figure(ActionValues(self.rules, self.shoe, self.figures))
        weights = interpolation_weights(true_counts, self.true_count)
        return sum([weight * figure(values[shoe]) for shoe, weight in weights])
