"""How a counter plays at one table: the index plays in use, the bets, and grading at a count."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.model.indices import DerivedIndex, chart_at, describe_index, indices_for_cell
from coach.counting.model.values import SolvedShoes, ValuesAtCount
from coach.game.actions import Action, Situation
from coach.strategy.advice import Advice, advice_for
from coach.strategy.chart import Chart, cell_of
from coach.strategy.explain import fallback_reason, hint, solver_disagreement, stakes_note
from coach.strategy.grading import Grader
from coach.strategy.index import BOLDNESS, IndexPlay
from coach.strategy.prose import format_signed
from coach.strategy.table import Table
from coach.strategy.values import Solution

USUAL_NUMBER_OF_INDICES = (
    24  # how many index plays a counter uses, unless the settings say otherwise
)
_INDEX_TOLERANCE = 1  # how far from the solver's an index may be: published tables differ by this


class RankedIndex(NamedTuple):
    """An index play, with what it gains and how it compares with the solver's."""

    play: IndexPlay
    gain: float  # in units per round, at the counter's bets
    in_use: bool
    solver_index: (
        IndexPlay | None
    )  # the solver's for this cell and play; None if no count changes it
    cost: float  # how much more the solver's index would gain

    @property
    def is_reversed(self) -> bool:
        """Whether the index points the wrong way: "or more" where the solver finds "or less"."""
        best = self.solver_index
        if best is None:
            return False
        solver_is_bold_above = best.at_or_above is best.bolder_play
        index_is_bold_above = self.play.at_or_above is best.bolder_play
        return solver_is_bold_above != index_is_bold_above

    @property
    def is_wrong(self) -> bool:
        """Whether the solver finds no such index, or its reverse, or one more than a count away."""
        best = self.solver_index
        return best is None or self.is_reversed or abs(best.at - self.play.at) > _INDEX_TOLERANCE

    @property
    def disagreement(self) -> str:
        """A message that tells the player what the solver finds in place of their wrong index."""
        index = self.play
        yours = (
            f"Your own index play for {index.cell} is {index.at_or_above} at "
            f"{format_signed(index.at)} or "
            "more"
        )
        if self.solver_index is None:
            return f"{yours}, but coach finds no usual count that changes this play."
        message = f"{yours}, but coach finds: {self.solver_index.plays_in_words}."
        if self.is_reversed:
            message += " Did you mean 'or less'?"
        return message


class CountingStrategy:
    """One counter's whole strategy at one table: the system, the index plays and the bets."""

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
        """Rank the index plays at these bets, and check those `in_use` against the solver's.

        `derived` has the solver's indices. `solution` is the table solved for a full shoe, and
        `shoes` the same at a few true counts. `key_count` is the count at which a betting ramp's
        second bet is made.
        """
        self.table = table
        self.basic = Grader(table, solution)  # grades by basic strategy, ignoring the count
        self.system = shoes.system
        self.counts = shoes.counts
        self.start = shoes.system.starting_count(
            table.rules.decks
        )  # the running count after a shuffle
        self.bets = bets
        self.key_count = key_count
        self.edge_at = shoes.edge
        self._shoes = shoes
        self._derived = derived
        self._graders: dict[int, Grader] = {}
        self.ranked = rank_indices(table.chart, derived, bets, in_use)
        used = [entry for entry in self.ranked if entry.in_use]
        self.in_use = [entry.play for entry in used]
        self.wrong_indices = [entry for entry in used if entry.is_wrong]
        # The indices that perfect play goes by: each wrong one is replaced or dropped.
        corrected = (entry.solver_index if entry.is_wrong else entry.play for entry in used)
        self.correct_indices = [index for index in corrected if index]

    @property
    def title(self) -> str:
        """The system's name, with the starting count if it is unbalanced: "KO from -20"."""
        if self.system.balanced:
            return self.system.title
        return f"{self.system.title} from {format_signed(self.start)}"

    @property
    def uses_own_indices(self) -> bool:
        """Whether the indices in use are the player's own, from their table, not the solver's."""
        return bool(self.in_use) and set(self.in_use) == set(self.table.indices)

    def with_correct_indices(self) -> "CountingStrategy":
        """The same strategy, with each wrong index replaced by the solver's, or dropped."""
        if not self.wrong_indices:
            return self
        solution = self.basic.solution
        return CountingStrategy(
            self.table,
            solution,
            self._shoes,
            self._derived,
            self.bets,
            self.correct_indices,
            self.key_count,
        )

    def grader_at(self, count: int) -> Grader:
        """The grader for plays made at this count, with the chart and the values for that count."""
        if count not in self._graders:
            full_shoe = self.basic.values
            true_count = self.counts.mean_true_count(count)
            values = ValuesAtCount(
                full_shoe.rules, full_shoe.shoe, full_shoe.figures, self._shoes, true_count
            )
            players_chart = chart_at(self.table.chart, self.in_use, count)
            best_chart = chart_at(self.basic.solution.chart, self.correct_indices, count)
            solution = Solution(values, best_chart, -self.edge_at(count))
            self._graders[count] = Grader(replace(self.table, chart=players_chart), solution)
        return self._graders[count]

    def extreme_count_warning(self, count: int) -> str | None:
        """A warning that the figures are rough at an extreme count, or None at a usual one.

        Beyond the shoes that were solved, figures are extrapolated in a straight line.
        """
        if count in self.counts.usual_counts:
            return None
        nearest = self.counts.nearest_valued_count(count)
        if nearest == count:
            return "At a count this far from zero, the figures are rough."
        return (
            f"coach has no figures beyond a count of {format_signed(nearest)}, so it shows those. "
            "They are rough."
        )

    def disagreement_warning(self, hand: Situation) -> str | None:
        """A warning if the solver disagrees with the chart on this hand, or with an index on it."""
        indices = indices_for_cell(self.basic.chart, cell_of(hand), self.in_use)
        about_indices = [
            entry.disagreement for entry in self.wrong_indices if entry.play in indices
        ]
        warnings = [solver_disagreement(self.basic, hand), *about_indices]
        return " ".join(warning for warning in warnings if warning) or None

    def notes_on_values(
        self, hand: Situation, count: int, chosen: Action | None = None
    ) -> list[str]:
        """Any caveats to show beside the expected values of a hand's plays at this count.

        One is for a play that wins or loses an unusual amount, as a free double does. It covers the
        right play and the player's `chosen` one, or every legal play if that is None. The other is
        that the figures are rough at an extreme count.
        """
        notes = [
            stakes_note(self.grader_at(count), hand, chosen),
            self.extreme_count_warning(count),
        ]
        return [note for note in notes if note]

    def reasons(self, hand: Situation, count: int) -> list[str]:
        """Sentences that explain the play at this count, by the hand's indices if it has any.

        A hand with no index gets the basic strategy hint for its row of the chart.
        """
        chart = self.basic.chart
        play = self.grader_at(count).play(hand)
        count_value = self.system.count_value(count)
        on_cell = indices_for_cell(chart, cell_of(hand), self.in_use)
        indices = [index for index in on_cell if index.bolder_play in hand.legal]
        if indices:
            indices.sort(key=lambda index: -BOLDNESS.index(index.bolder_play))
            descriptions = [describe_index(chart, self.in_use, index) for index in indices]
            return [f"At a {count_value.name} of {count_value}, {play}.", *descriptions]
        basic_reasons = [hint(self.basic, hand), fallback_reason(self.basic, hand)]
        return [
            f"The {count_value.name} is {count_value}, but none of your index plays changes this "
            "hand.",
            *(reason for reason in basic_reasons if reason),
        ]


class StrategyAtCount(NamedTuple):
    """A counter's strategy at one particular count, for looking up a hand or a chart."""

    counting: CountingStrategy
    value: int  # the count

    @property
    def grader(self) -> Grader:
        """The grader for plays made at this count."""
        return self.counting.grader_at(self.value)

    @property
    def table(self) -> Table:
        """A copy of the table that has the chart for this count, and no indices."""
        table = self.counting.table
        title = f"{table.title}, at {format_signed(self.value)}"
        return replace(table, title=title, chart=self.grader.chart, indices=())

    def advice(self, hand: Situation, played: Action | None) -> Advice:
        """The advice on a hand at this count, with reasons that speak of the count and indices.

        `played` is the action that the player took, or None. The reasons do not depend on it.
        """
        counting, count = self
        advice = advice_for(self.grader, hand, played)
        reasons = advice.reasons
        if len(hand.legal) > 1:
            reasons = counting.reasons(hand, count)
            if warning := counting.disagreement_warning(hand):
                reasons.append(warning)
        return advice._replace(reasons=reasons + counting.notes_on_values(hand, count))


def rank_indices(
    chart: Chart, derived: Sequence[DerivedIndex], bets: Bets, in_use: Collection[IndexPlay] = ()
) -> list[RankedIndex]:
    """List every index play, the one that gains most at these bets first.

    `derived` has the solver's indices. One that the player has `in_use` takes the place of the
    solver's for the same cell and play, such as standing on 16 against a ten.
    """
    derived_by_key = {(solved.best.cell, solved.best.bolder_play): solved for solved in derived}
    solver_indices = {key: solved.best for key, solved in derived_by_key.items()}
    used_indices = {(index.cell, index.bolder_play): index for index in in_use}
    counts = derived[0].bold_gains if derived else {}  # every index has the same counts
    units = {count: bets.units(count) for count in counts}
    entries = []
    for key, index in (solver_indices | used_indices).items():
        is_used = key in used_indices
        solved = derived_by_key.get(key)
        if solved is None:
            entries.append(
                RankedIndex(index, gain=0.0, in_use=is_used, solver_index=None, cost=0.0)
            )
            continue
        gain = solved.gain(index, chart, units)
        best_gain = gain if index == solved.best else solved.gain(solved.best, chart, units)
        entries.append(RankedIndex(index, gain, is_used, solved.best, max(best_gain - gain, 0)))
    return sorted(entries, key=lambda entry: -entry.gain)
