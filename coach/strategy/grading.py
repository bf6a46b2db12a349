"""Grade one decision: the chart decides, and the solver puts a price on the difference."""

from enum import StrEnum
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.strategy.chart import Chart
from coach.strategy.table import Table
from coach.strategy.values import Solution

_TIE = 1e-12  # rounding noise between two equal values


class Grade(StrEnum):
    CORRECT = "correct"
    EXCEPTION = "exception"  # not the chart's play, but at least as good for these very cards
    WRONG = "wrong"


class Verdict(NamedTuple):
    result: Grade
    expected: Action
    cost: float | None  # in initial bets; None when time ran out


class Grader:
    def __init__(self, table: Table, solution: Solution) -> None:
        self.table = table
        self.rules = table.rules
        self.chart: Chart = table.chart
        self.solution = solution
        self.values = solution.values

    def play(self, situation: Situation) -> Action:
        return self.values.play(self.chart, situation)

    def is_charted(self, situation: Situation) -> bool:
        """Whether the hand's cell gives its play, so that the cell's row explains it."""
        return self.chart.play(situation) is self.play(situation)

    def is_fallback(self, situation: Situation) -> bool:
        """Whether this hand is denied the play that its cell gives two fresh cards."""
        cell = self.chart.cell_for(situation)
        if cell not in self.chart.codes:
            return False
        return self.play(situation) is not self.chart.plays(cell, self.rules)[0]

    def grade(self, situation: Situation, chosen: Action | None, share: float = 1.0) -> Verdict:
        """`chosen` is None when time ran out. `share` is the part of a full stake put up."""
        expected = self.play(situation)
        if chosen is None:
            return Verdict(Grade.WRONG, expected, None)
        if chosen is expected and share == 1:
            return Verdict(Grade.CORRECT, expected, 0.0)
        affordable = min(1.0, 2 * situation.spare) if expected is Action.INSURE else 1.0
        cost = self.values.value(situation, expected, affordable) - self.values.value(
            situation, chosen, share
        )
        if cost <= _TIE:
            return Verdict(Grade.EXCEPTION, expected, 0.0)
        return Verdict(Grade.WRONG, expected, cost)

    def costs(self, situation: Situation) -> dict[Action, float]:
        """What each other legal action loses against the chart's play; below 0 if it gains."""
        values = self.values.of(situation)
        expected = values.pop(self.play(situation))
        return {action: expected - value for action, value in values.items()}

    def is_clear_cut(self, situation: Situation) -> bool:
        """Whether the chart's play is strictly the best for these very cards."""
        return all(cost > _TIE for cost in self.costs(situation).values())

    def disputed(self, situation: Situation) -> Action | None:
        """The solver's play, where the table's chart gives another."""
        play = self.solution.play(situation)
        return None if play is self.play(situation) else play
