"""The one model of the player: for each decision, the chance of each wrong play.

It orders the questions, estimates the edge and decides readiness.
"""

from collections.abc import Mapping
from functools import cached_property

from coach.game.actions import Action
from coach.learning.answer import USUAL_PACE, HandAnswer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.memory import SLOW, ItemMemory, remember
from coach.learning.mistakes import COSTLY, Lean, Mistake, MistakeReason, mistakes_of
from coach.learning.probes import HabitProbe, probes_of
from coach.learning.survey import TableSurvey
from coach.learning.tendencies import PLAIN, PlayerTendencies

_HIDDEN = 0.04  # the chance allowed for a habit never tested, however well the rest went
_UNLIKELY = 0.002  # in its place on a first day, or once tested: likelier mistakes come first
_SEEN_ONCE = 0.25  # the doubt that a right answer leaves, until it is repeated on a later day

# With so many items met and so few missed, a first day looks for habits as a later one does.
_WELL_STARTED, _FEW_MISSES = 100, 1
_LAST_DAYS = 3
_TRIP_RECALL = 0.97


class LearnerModel:
    def __init__(
        self,
        survey: TableSurvey,
        memories: Mapping[Item, ItemMemory],
        today: int,
        trip: int | None = None,
        pace: float | None = USUAL_PACE,
    ) -> None:
        """`trip` is the day on which the player wants to be strongest."""
        self._trip = trip
        self.pace = pace
        self.memories: dict[Item, ItemMemory] = {}
        self.to_speed_up: set[Item] = set()  # known, but slow as a rule or last time
        self._today = today
        self._decisions = {decision.item: decision for decision in survey.decisions}
        self._survey = survey
        self._mistakes = dict(survey.mistakes)
        self._habits: dict[Item, tuple[Decision, float]] = {}  # until the item is next answered
        self.traits = PlayerTendencies()
        self._before: list[tuple[Item, ItemMemory | None]] = []
        for item, memory in memories.items():
            self._set(item, memory.as_of(today))
        self._is_back = any(memory.day < today for memory in self.memories.values())

    def learn(self, answer: HandAnswer) -> None:
        memory = self.memories.get(answer.item)
        self._before.append((answer.item, memory))
        self._set(answer.item, remember(memory, answer, self.pace))

    def unlearn(self) -> None:
        """Forget the last answer."""
        self._set(*self._before.pop())

    def due_day(self, decision: Decision) -> int | None:
        """When to review it. None if it is unseen, or too plain to need a review."""
        memory = self.memories.get(decision.item)
        if memory is None or (decision.obvious and not memory.mistake):
            return None
        if self._trip is None:
            return memory.due
        # Whatever would have slipped by the trip gets a last look, spread over the days before it.
        (row, upcard), *_ = decision.item
        last_look = self._trip - 1 - (row.number + upcard) % _LAST_DAYS
        slips = memory.day < last_look and memory.recall(self._trip) < _TRIP_RECALL
        return min(memory.due, last_look) if slips else memory.due

    def is_due(self, decision: Decision, days_ahead: int = 0) -> bool:
        day = self.due_day(decision)
        return day is not None and day <= self._today + days_ahead

    def mistakes(self, decision: Decision) -> list[Mistake]:
        if decision.item not in self._mistakes:  # another table's, or one off the chart's path
            self._mistakes |= mistakes_of([decision])
        return self._mistakes[decision.item]

    def open_probes(self, decision: Decision) -> list[HabitProbe]:
        """Those that its hands can pose, and that the player has not yet come through."""
        memory = self.memories.get(decision.item)
        return [
            probe
            for probe in self._probes.get(decision.item, ())
            if probe.is_open(memory) and probe.circumstance in decision.circumstances
        ]

    def untested(self, decision: Decision) -> float:
        """Bets a round, for the dearest habit that would show here and has had no chance to."""
        memory = self.memories.get(decision.item)
        unmet = [m for m in self.mistakes(decision) if not (memory and memory.has_met(m.play))]
        return max((mistake.habit for mistake in unmet), default=0.0)

    def chances(self, decision: Decision) -> list[float]:
        """Of each of its mistakes, the next time that it comes up."""
        memory, mistakes = self.memories.get(decision.item), self.mistakes(decision)
        guesses = [self.traits.guess(mistake) for mistake in mistakes]
        if memory is None:
            return guesses
        rate = self.traits.rate(memory)
        if decision.obvious and not memory.has_failed:
            rate *= PLAIN
        faded = memory.faded(self._today)
        shares = [float(mistake.play is memory.mistake) for mistake in mistakes]
        if memory.has_failed and any(shares):  # the same mistake again
            rate += (1 - rate) * faded
        else:
            shares = [guess / sum(guesses) for guess in guesses]
            rate += (1 - rate) * faded * min(sum(guesses), 1)
        return [
            rate * share if memory.has_met(mistake.play) else max(guess, rate * share)
            for mistake, share, guess in zip(mistakes, shares, guesses, strict=True)
        ]

    def expected_loss(self, decision: Decision) -> float:
        """Bets lost per round to this decision."""
        chances = zip(self.chances(decision), self.mistakes(decision), strict=True)
        return sum([chance * mistake.loss for chance, mistake in chances])

    def loss_if_wrong(self, decision: Decision) -> float:
        """Bets lost per round to the mistake that this player would likely make."""
        return self.expected_loss(decision) / sum(self.chances(decision))

    def is_shown(self, decision: Decision) -> bool:
        """Right on a later day than it was learnt. A plain hand is shown at first sight."""
        memory = self.memories.get(decision.item)
        return memory is not None and (
            memory.is_retained(self._today) or (decision.obvious and not memory.has_failed)
        )

    def unproven(self, decision: Decision) -> float:
        """Bets that it may cost a round, for want of being shown known.

        Chance slips on what has been shown are left out, since no practice ends them.
        """
        return self._at_risk(decision, _HIDDEN, 0 if self.is_shown(decision) else _SEEN_ONCE)

    def worth_asking(self, decision: Decision) -> float:
        """What it costs or may cost a round, so far as asking it today can tell."""
        memory = self.memories.get(decision.item)
        if memory is None or memory.failures_in_a_row:
            return self._at_risk(decision, _HIDDEN if self._looks_for_habits else _UNLIKELY, 1)
        slipping = 1 - memory.recall(self._today + 1)
        if decision.obvious and not memory.has_failed:
            slipping *= PLAIN**2  # once shown, it is left alone
        if memory.day < self._today:
            unsettled = not self.is_shown(decision)
        else:  # another answer today proves little, unless the last one was slow
            slipping, unsettled = slipping * _SEEN_ONCE, memory.marks[-1] == SLOW
        at_risk = self._at_risk(decision, _UNLIKELY, slipping + _SEEN_ONCE * unsettled)
        return at_risk + slipping * self.expected_loss(decision)

    def worth_testing(self, decision: Decision) -> float:
        """What a habit that it has yet to rule out may cost a round, allowing for its chance."""
        return _HIDDEN * self.costly_habit(decision) if self._looks_for_habits else 0.0

    def costly_habit(self, decision: Decision) -> float:
        """Bets a round, for the dearest costly habit that could still be hiding here; or 0."""
        kept_for, habit = self._habits.get(decision.item, (None, 0.0))
        if kept_for is not decision:  # a drill's may have only some of the item's hands
            probes = self.open_probes(decision)
            habit = max([self.untested(decision), *(probe.habit for probe in probes)])
            self._habits[decision.item] = decision, habit
        return habit if habit >= COSTLY else 0.0

    @property
    def has_been_slow(self) -> bool:
        """Whether any recent answer was right, but slower than the player's pace."""
        return bool(self.pace) and any(SLOW in memory.marks for memory in self.memories.values())

    def tests_for_timidity(self, decision: Decision) -> bool:
        """Whether it is still unasked, and tempts a player to a well-known timid mistake."""
        if decision.item in self.memories or decision.usual:  # a special cell shows no lean
            return False
        return any(
            mistake.reason is MistakeReason.TEMPTING and mistake.lean is Lean.TIMID
            for mistake in self.mistakes(decision)
        )

    def likely_mistakes(self, decision: Decision) -> set[Action]:
        """The wrong plays that its next hand should leave room for."""
        memory = self.memories.get(decision.item)
        if memory and not memory.holds and memory.mistake:
            return {memory.mistake}
        drawn_to = (
            m.play for m in self.mistakes(decision) if m.reason <= MistakeReason.NEXT_UPCARD
        )
        return {play for play in drawn_to if not (memory and memory.has_met(play))}

    @cached_property
    def _probes(self) -> dict[Item, list[HabitProbe]]:
        survey = self._survey
        return probes_of(survey.decisions, survey.mistakes, survey.hiding_places, self.memories)

    @property
    def _looks_for_habits(self) -> bool:
        """On a first day, likelier mistakes come first for as long as any are being found."""
        is_flawless = len(self.memories) >= _WELL_STARTED and self.traits.missed <= _FEW_MISSES
        return self._is_back or is_flawless

    def _at_risk(self, decision: Decision, hidden: float, doubt: float) -> float:
        """`doubt` is the share of the risk that is left where the player has answered right."""
        memory = self.memories.get(decision.item)
        if memory and memory.failures_in_a_row:
            return self.expected_loss(decision)
        total = 0.0
        for mistake in self.mistakes(decision):
            share, habit = 1.0, mistake.habit
            if memory and memory.has_met(mistake.play):
                share, habit = doubt, min(habit, mistake.loss)  # one right answer clears the rule
                if memory.has_failed and mistake.play is memory.mistake:
                    share = min(doubt / _SEEN_ONCE, 1)  # and one put right is as if never asked
            if share:
                # Skill is no guard against a temptation: good players split tens too.
                habit *= _HIDDEN if mistake.reason is MistakeReason.TEMPTING else hidden
                total += share * max(self.traits.guess(mistake) * mistake.loss, habit)
        return total

    def _set(self, item: Item, memory: ItemMemory | None) -> None:
        old = self.memories.pop(item, None)
        self._habits.pop(item, None)
        self.to_speed_up.discard(item)
        if memory:
            self.memories[item] = memory
            is_slow = memory.marks[-1] == SLOW or memory.is_slow(self.pace)
            if self.pace and memory.holds and is_slow:
                self.to_speed_up.add(item)
        if decision := self._decisions.get(item):
            for record, sign in ((old, -1), (memory, +1)):
                if record:
                    self.traits.count(decision, self._mistakes[item], record, sign)
