"""How a counter plays at one table: the index plays in use, the ramp, and grading at a count."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.strategy.chart import cell_of
from coach.strategy.counted_values import CountedValues, Shoes
from coach.strategy.counts import signed
from coach.strategy.explain import fallback_reason, hint
from coach.strategy.grading import Grader
from coach.strategy.indices import BOLDNESS, Derived, Index, chart_at, in_words, indices_on
from coach.strategy.ramp import Ramp
from coach.strategy.values import Solution

USUAL_IN_USE = 24
_NEAR_ENOUGH = 1  # published tables differ by this much


class Ranked(NamedTuple):
    play: Index
    gain: float  # units a round, at this ramp
    in_use: bool
    solvers: Index | None  # for the same question; None where no count changes the play

    @property
    def is_wrong(self) -> bool:
        best = self.solvers
        if best is None or (best.at_or_above is best.bold) != (self.play.at_or_above is best.bold):
            return True
        return abs(best.at - self.play.at) > _NEAR_ENOUGH


class Counting:
    def __init__(
        self,
        basic: Grader,
        shoes: Shoes,
        derived: Sequence[Derived],
        ramp: Ramp,
        in_use: int | Sequence[Index],
    ) -> None:
        """`in_use` is how many of the solver's indices to play by, or else the player's own."""
        self.basic = basic
        self.system = shoes.system
        self.ramp = ramp
        self.edge_at = shoes.edge
        self._shoes = shoes
        self._graders: dict[int, Grader] = {}
        self.ranked = _ranked(basic, derived, {n: ramp.bet(n) for n in self.system.counts}, in_use)
        self.in_use = [entry.play for entry in self.ranked if entry.in_use]

    def grader_at(self, count: int) -> Grader:
        if count not in self._graders:
            table, full, farthest = self.basic.table, self.basic.values, 2 * self.system.counts[-1]
            priced_at = max(-farthest, min(count, farthest))
            values = CountedValues(full.rules, full.shoe, full.figures, self._shoes, priced_at)
            ours, best = (
                chart_at(chart, self.in_use, count)
                for chart in (table.chart, self.basic.solution.chart)
            )
            solution = Solution(values, best, -self.edge_at(priced_at))
            self._graders[count] = Grader(table._replace(chart=ours), solution)
        return self._graders[count]

    def reasons(self, hand: Situation, count: int) -> list[str]:
        """The play at the count, and then the hand's indices, or its row where it has none."""
        chart, play = self.basic.chart, self.grader_at(count).play(hand)
        indices = [i for i in indices_on(chart, cell_of(hand), self.in_use) if i.bold in hand.legal]
        if indices:
            indices.sort(key=lambda index: -BOLDNESS.index(index.bold))
            said = [in_words(chart, self.in_use, index) for index in indices]
            return [f"At a true count of {signed(count)}, {play}.", *said]
        basic = hint(self.basic, hand), fallback_reason(self.basic, hand)
        return [
            f"The true count is {signed(count)}, but no index in use changes this hand.",
            *filter(None, basic),
        ]


def exception_at_count(better: Action) -> str:
    return f"With these cards at this count, {better} is at least as good."


def _ranked(
    basic: Grader, derived: Sequence[Derived], bets: dict[int, float], in_use: int | Sequence[Index]
) -> list[Ranked]:
    questions = {(found.best.cell, found.best.bold): found for found in derived}
    own = {} if isinstance(in_use, int) else {(index.cell, index.bold): index for index in in_use}
    entries = []
    for question, index in ({key: found.best for key, found in questions.items()} | own).items():
        found = questions.get(question)
        gain = found.gain(index, basic.chart, bets) if found else 0.0
        entries.append(Ranked(index, gain, question in own, found.best if found else None))
    entries.sort(key=lambda entry: -entry.gain)
    if isinstance(in_use, int):
        return [entry._replace(in_use=place < in_use) for place, entry in enumerate(entries)]
    return entries
