"""How a counter plays at one table: the index plays in use, the bets, and grading at a count."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.model.indices import DerivedIndex, chart_at, in_words, indices_on
from coach.counting.model.values import SolvedShoes, ValuesAtCount
from coach.game.actions import Action, Situation
from coach.strategy.advice import Advice, advice_for
from coach.strategy.chart import Chart, cell_of
from coach.strategy.explain import about_stakes, dispute, fallback_reason, hint
from coach.strategy.grading import Grader
from coach.strategy.index import BOLDNESS, IndexPlay
from coach.strategy.prose import signed
from coach.strategy.table import Table
from coach.strategy.values import Solution

USUAL_IN_USE = 24
_NEAR_ENOUGH = 1  # published tables differ by this much


class RankedIndex(NamedTuple):
    play: IndexPlay
    gain: float  # units a round, at these bets
    in_use: bool
    solvers: IndexPlay | None  # for the same question; None where no count changes the play
    cost: float  # what the solver's would gain besides

    @property
    def is_reversed(self) -> bool:
        best = self.solvers
        return best is not None and (best.at_or_above is best.bold) != (
            self.play.at_or_above is best.bold
        )

    @property
    def is_wrong(self) -> bool:
        best = self.solvers
        return best is None or self.is_reversed or abs(best.at - self.play.at) > _NEAR_ENOUGH

    @property
    def dispute(self) -> str:
        mine, best = self.play, self.solvers
        said = f"Your index for {mine.cell} is {mine.at_or_above} at {signed(mine.at)} or more"
        if best is None:
            return f"{said}, but the solver finds no usual count that changes this play."
        backwards = " Did you mean 'or less'?" * self.is_reversed
        return f"{said}, but the solver finds: {best.plays}.{backwards}"


class CountingStrategy:
    def __init__(
        self,
        table: Table,
        solution: Solution,
        shoes: SolvedShoes,
        derived: Sequence[DerivedIndex],
        bets: Bets,
        in_use: Collection[IndexPlay],
        key_count: int,
    ) -> None:
        """`key_count` is the count at which a ramp's second bet is made."""
        self.table = table
        self.basic = Grader(table, solution)
        self.system = shoes.system
        self.counts = shoes.counts
        self.start = shoes.system.start(table.rules.decks)
        self.bets = bets
        self.key_count = key_count
        self.edge_at = shoes.edge
        self._shoes = shoes
        self._derived = derived
        self._graders: dict[int, Grader] = {}
        self.ranked = ranked(table.chart, derived, bets, in_use)
        played_by = [entry for entry in self.ranked if entry.in_use]
        self.in_use = [entry.play for entry in played_by]
        self.wrong = [entry for entry in played_by if entry.is_wrong]
        mended = (entry.solvers if entry.is_wrong else entry.play for entry in played_by)
        self.sound = [index for index in mended if index]  # what perfect play goes by

    @property
    def title(self) -> str:
        """`Hi-Lo`, or `KO from -20`."""
        return self.system.title + f" from {signed(self.start)}" * (not self.system.balanced)

    @property
    def are_own(self) -> bool:
        """Whether the indices in use are the player's."""
        return bool(self.in_use) and set(self.in_use) == set(self.table.indices)

    def mended(self) -> "CountingStrategy":
        """The same counter, with the solver's index in place of any that is wrong."""
        if not self.wrong:
            return self
        solution = self.basic.solution
        return CountingStrategy(
            self.table, solution, self._shoes, self._derived, self.bets, self.sound, self.key_count
        )

    def grader_at(self, count: int) -> Grader:
        if count not in self._graders:
            table, full, true = self.table, self.basic.values, self.counts.true(count)
            values = ValuesAtCount(full.rules, full.shoe, full.figures, self._shoes, true)
            ours = chart_at(table.chart, self.in_use, count)
            best = chart_at(self.basic.solution.chart, self.sound, count)
            solution = Solution(values, best, -self.edge_at(count))
            self._graders[count] = Grader(replace(table, chart=ours), solution)
        return self._graders[count]

    def roughness(self, count: int) -> str | None:
        """Past the shoes that were solved, figures are carried on in a straight line."""
        if count in self.counts.usual:
            return None
        if (priced_at := self.counts.priced_at(count)) == count:
            return "At a count this far out, the figures are rough."
        return f"The figures are rough, and are those for {signed(priced_at)}: they go no further."

    def dispute(self, hand: Situation) -> str | None:
        """A warning, where the solver disagrees with the hand's cell or with an index on it."""
        here = indices_on(self.basic.chart, cell_of(hand), self.in_use)
        said = [entry.dispute for entry in self.wrong if entry.play in here]
        return " ".join(filter(None, (dispute(self.basic, hand), *said))) or None

    def about_figures(self, hand: Situation, count: int, chosen: Action | None = None) -> list[str]:
        notes = about_stakes(self.grader_at(count), hand, chosen), self.roughness(count)
        return [note for note in notes if note]

    def reasons(self, hand: Situation, count: int) -> list[str]:
        """The play at the count, and then the hand's indices, or its row where it has none."""
        chart, play, at = self.basic.chart, self.grader_at(count).play(hand), self.system.at(count)
        indices = [i for i in indices_on(chart, cell_of(hand), self.in_use) if i.bold in hand.legal]
        if indices:
            indices.sort(key=lambda index: -BOLDNESS.index(index.bold))
            said = [in_words(chart, self.in_use, index) for index in indices]
            return [f"At a {at.name} of {at}, {play}.", *said]
        basic = hint(self.basic, hand), fallback_reason(self.basic, hand)
        return [
            f"The {at.name} is {at}, but no index in use changes this hand.",
            *filter(None, basic),
        ]


class StrategyAtCount(NamedTuple):
    counting: CountingStrategy
    value: int

    @property
    def grader(self) -> Grader:
        return self.counting.grader_at(self.value)

    @property
    def table(self) -> Table:
        """With the chart for this count, in place of the indices."""
        table = self.counting.table
        title = f"{table.title}, at {signed(self.value)}"
        return replace(table, title=title, chart=self.grader.chart, indices=())

    def advice(self, hand: Situation, played: Action | None) -> Advice:
        counting, count = self
        advice = advice_for(self.grader, hand, played)
        said = advice.reasons
        if len(hand.legal) > 1:
            said = [*counting.reasons(hand, count), *filter(None, [counting.dispute(hand)])]
        return advice._replace(reasons=said + counting.about_figures(hand, count))


def ranked(
    chart: Chart, derived: Sequence[DerivedIndex], bets: Bets, in_use: Collection[IndexPlay] = ()
) -> list[RankedIndex]:
    """Every index, by what it gains at these bets. One in use stands in for the solver's."""
    questions = {(found.best.cell, found.best.bold): found for found in derived}
    used = {(index.cell, index.bold): index for index in in_use}
    units = {count: bets.units(count) for found in derived[:1] for count in found.leads}
    entries = []
    for question, index in ({key: found.best for key, found in questions.items()} | used).items():
        if found := questions.get(question):
            gain = found.gain(index, chart, units)
            most = gain if index == found.best else found.gain(found.best, chart, units)
            entries.append(
                RankedIndex(index, gain, question in used, found.best, max(most - gain, 0))
            )
        else:
            entries.append(RankedIndex(index, 0.0, question in used, None, 0.0))
    return sorted(entries, key=lambda entry: -entry.gain)
