"""Grade one decision: the chart says what is right, and the solver what a mistake costs."""

from enum import StrEnum
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.strategy.chart import Chart
from coach.strategy.table import Table
from coach.strategy.values import Solution

_TIE = 1e-12  # two values this close are equal but for rounding


class Grade(StrEnum):
    CORRECT = "correct"
    EXCEPTION = "exception"  # not the chart's play, but at least as good for these very cards
    WRONG = "wrong"


class Verdict(NamedTuple):
    """The grade of one decision, with the right play and what the choice cost."""

    result: Grade
    expected: Action  # the chart's play
    cost: float | None  # in initial bets; None when time ran out


class Grader:
    """Grades plays at one table against its chart, and prices mistakes with the solver's values."""

    def __init__(self, table: Table, solution: Solution) -> None:
        """Grade against the `table`'s chart, and price mistakes with its solved `solution`."""
        self.table = table
        self.rules = table.rules
        self.chart: Chart = table.chart
        self.solution = solution
        self.values = solution.values

    def play(self, situation: Situation) -> Action:
        """The right play: the chart's, or the most valuable where the chart does not cover it."""
        return self.values.play(self.chart, situation)

    def is_charted(self, situation: Situation) -> bool:
        """Whether the right play comes from the hand's chart cell, so that its row explains it."""
        return self.chart.play(situation) is self.play(situation)

    def is_fallback(self, situation: Situation) -> bool:
        """Whether the hand is denied its cell's first choice, as when three cards cannot double."""
        cell = self.chart.cell_for(situation)
        if cell not in self.chart.codes:
            return False
        return self.play(situation) is not self.chart.plays(cell, self.rules)[0]

    def grade(self, situation: Situation, chosen: Action | None, share: float = 1.0) -> Verdict:
        """Grade the chosen action, and work out what it cost against the right play.

        `chosen` is None when time ran out. `share` is the fraction of a full double, or of full
        insurance, that was staked.
        """
        expected = self.play(situation)
        if chosen is None:
            return Verdict(Grade.WRONG, expected, None)
        if chosen is expected and share == 1:
            return Verdict(Grade.CORRECT, expected, 0.0)
        # Full insurance takes half a bet, and a player with less is expected to stake what is left.
        affordable_share = min(1.0, 2 * situation.spare) if expected is Action.INSURE else 1.0
        expected_value = self.values.value(situation, expected, affordable_share)
        chosen_value = self.values.value(situation, chosen, share)
        cost = expected_value - chosen_value
        if cost <= _TIE:
            return Verdict(Grade.EXCEPTION, expected, 0.0)
        return Verdict(Grade.WRONG, expected, cost)

    def costs(self, situation: Situation) -> dict[Action, float]:
        """What each other legal action loses against the right play, in bets. A gain is below 0."""
        values = self.values.of(situation)
        expected = values.pop(self.play(situation))
        return {action: expected - value for action, value in values.items()}

    def is_clear_cut(self, situation: Situation) -> bool:
        """Whether the chart's play is strictly the best for these very cards."""
        return all(cost > _TIE for cost in self.costs(situation).values())

    def solver_play_if_different(self, situation: Situation) -> Action | None:
        """The solver's play if it differs from that of the table's chart, or else None."""
        play = self.solution.play(situation)
        return None if play is self.play(situation) else play
