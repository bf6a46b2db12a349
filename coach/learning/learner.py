"""The model of the player: for each decision, the chance of each wrong play.

This one model orders the questions, estimates the player's house edge and decides readiness. Its
parameters are at the top of this file and of `tendencies.py`. The chance of a wrong play depends on
the decision's last answer:

- Never asked: it is predicted from the player's answers elsewhere, by `PlayerTendencies`.
- Missed last time: it is how often the player's next answer after a miss has been a miss.
- Right last time: it is how often their next answer after a right one has been a miss, and more
  once the memory has faded.

Only each decision's last six answers count. Chance times frequency times cost, summed, is the
player's loss. Every loss here is in bets per round.

A habit is one wrong play made over several cells, as `mistakes.py` describes. It is costly if it
would lose `COSTLY_LOSS` or more.
"""

from collections.abc import Mapping
from functools import cached_property

from coach.game.actions import Action
from coach.learning.answer import USUAL_PACE, HandAnswer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.memory import SLOW, ItemMemory, memory_after_answer
from coach.learning.mistakes import COSTLY_LOSS, Lean, Mistake, MistakeReason, mistakes_of
from coach.learning.probes import HabitProbe, plan_probes
from coach.learning.survey import TableSurvey
from coach.learning.tendencies import OBVIOUS_FACTOR, PlayerTendencies

# The chance allowed for a habit that has never been tested, however well the rest went.
_UNTESTED_HABIT_CHANCE = 0.04
# Used in its place to order questions on a first day, or once a decision has been answered right,
# so that likelier mistakes come first.
_UNLIKELY_HABIT_CHANCE = 0.002
# The share of the doubt that a right answer leaves, until it is repeated on a later day.
_DOUBT_AFTER_ONE_DAY = 0.25

# With this many items answered and this few missed, a first day looks for habits as later days do.
_WELL_STARTED = 100
_FEW_MISSES = 1

_TRIP_REVIEW_DAYS = 3  # the last reviews before a trip are spread over this many days
_TRIP_RECALL = 0.97  # an item gets such a review if its chance of recall on the day would be lower


class LearnerModel:
    """Predicts one player's mistakes at one table, and is updated with each answer."""

    def __init__(
        self,
        survey: TableSurvey,
        memories: Mapping[Item, ItemMemory],
        today: int,
        trip: int | None = None,
        pace: float | None = USUAL_PACE,
    ) -> None:
        """Start from the player's stored record on each chart cell and play.

        `survey` has the table's decisions and the mistakes possible at each. `today` and `trip` are
        date ordinals, and `trip` is the day on which the player wants to be strongest. `pace` is
        the seconds a hand that they aim for.
        """
        self._trip = trip
        self.pace = pace
        self.memories: dict[Item, ItemMemory] = {}
        self.slow_items: set[Item] = set()  # known, but slow usually or last time
        self._today = today
        self._decisions = {decision.item: decision for decision in survey.decisions}
        self._survey = survey
        self._mistakes = dict(survey.mistakes)
        # Each entry lasts until its item is next answered.
        self._habit_loss_cache: dict[Item, tuple[Decision, float]] = {}
        self.tendencies = PlayerTendencies()
        self._undo_stack: list[tuple[Item, ItemMemory | None]] = []
        for item, memory in memories.items():
            self._set_memory(item, memory.as_of(today))
        self._practised_before_today = any(memory.day < today for memory in self.memories.values())

    def learn(self, answer: HandAnswer) -> None:
        """Update the model with one more answer."""
        memory = self.memories.get(answer.item)
        self._undo_stack.append((answer.item, memory))
        self._set_memory(answer.item, memory_after_answer(memory, answer, self.pace))

    def undo_last_answer(self) -> None:
        """Undo the last call of `learn`."""
        self._set_memory(*self._undo_stack.pop())

    def due_day(self, decision: Decision) -> int | None:
        """The day on which to review the decision, as a date ordinal.

        None if it has never been asked, or is obvious and has never been played wrong. With a trip
        coming, anything whose recall would be under 97% on the day is due in the three days before
        it, if not sooner.
        """
        memory = self.memories.get(decision.item)
        if memory is None or (decision.obvious and not memory.mistake):
            return None
        if self._trip is None:
            return memory.due
        row, upcard = decision.item.cell  # used only to spread the reviews over the days
        last_review = self._trip - 1 - (row.number + upcard) % _TRIP_REVIEW_DAYS
        would_fade = memory.day < last_review and memory.recall_chance(self._trip) < _TRIP_RECALL
        return min(memory.due, last_review) if would_fade else memory.due

    def is_due(self, decision: Decision, days_ahead: int = 0) -> bool:
        """Whether the decision is due for review today, or within `days_ahead` days."""
        day = self.due_day(decision)
        return day is not None and day <= self._today + days_ahead

    def mistakes(self, decision: Decision) -> list[Mistake]:
        """The wrong plays that are possible at this decision."""
        if decision.item not in self._mistakes:  # from another table, or reached by a wrong play
            self._mistakes |= mistakes_of([decision])
        return self._mistakes[decision.item]

    def open_probes(self, decision: Decision) -> list[HabitProbe]:
        """The tests yet to be passed here, for a mistake made only on long or split hands.

        A test asks the decision on, say, four cards or after a split. Only those that this
        decision's hands can pose are included.
        """
        memory = self.memories.get(decision.item)
        return [
            probe
            for probe in self._probes.get(decision.item, ())
            if probe.is_open(memory) and probe.circumstance in decision.circumstances
        ]

    def untested_habit_loss(self, decision: Decision) -> float:
        """The loss per round of the costliest habit that would show here and is untested, or 0.

        A habit is one wrong play made over several cells of the chart. It is tested once the player
        has answered a hand here that allowed that play.
        """
        memory = self.memories.get(decision.item)
        never_offered = [
            mistake
            for mistake in self.mistakes(decision)
            if not (memory and memory.was_offered(mistake.play))
        ]
        return max((mistake.habit_loss for mistake in never_offered), default=0.0)

    def mistake_chances(self, decision: Decision) -> list[float]:
        """The chance of each wrong play when the decision next comes up, in `mistakes` order."""
        memory = self.memories.get(decision.item)
        mistakes = self.mistakes(decision)
        guesses = [self.tendencies.chance_of(mistake) for mistake in mistakes]
        if memory is None:
            return guesses
        miss_rate = self.tendencies.next_miss_rate(memory)
        if decision.obvious and not memory.has_recent_failure:
            miss_rate *= OBVIOUS_FACTOR
        faded = memory.share_faded(self._today)
        # How the chance of a miss is shared out among the wrong plays.
        shares = [float(mistake.play is memory.mistake) for mistake in mistakes]
        if memory.has_recent_failure and any(shares):  # expect the same mistake again
            miss_rate += (1 - miss_rate) * faded
        else:
            shares = [guess / sum(guesses) for guess in guesses]
            miss_rate += (1 - miss_rate) * faded * min(sum(guesses), 1)
        return [
            miss_rate * share if memory.was_offered(mistake.play) else max(guess, miss_rate * share)
            for mistake, share, guess in zip(mistakes, shares, guesses, strict=True)
        ]

    def expected_loss(self, decision: Decision) -> float:
        """The bets per round that the player is expected to lose by mistakes at this decision."""
        chances = zip(self.mistake_chances(decision), self.mistakes(decision), strict=True)
        return sum([chance * mistake.loss for chance, mistake in chances])

    def loss_if_wrong(self, decision: Decision) -> float:
        """The bets per round lost if the player always made their likely mistake here."""
        return self.expected_loss(decision) / sum(self.mistake_chances(decision))

    def is_shown_known(self, decision: Decision) -> bool:
        """Whether the player has shown that they know this decision.

        That takes being right throughout a later day than they first met it, with no miss or fading
        since. An obvious hand needs only to have been answered, with no recent failure.
        """
        memory = self.memories.get(decision.item)
        return memory is not None and (
            memory.is_retained(self._today) or (decision.obvious and not memory.has_recent_failure)
        )

    def unproven_loss(self, decision: Decision) -> float:
        """The bets per round that the decision may cost, because it is not yet shown to be known.

        Readiness goes by this, so it is more cautious than `expected_loss`. It allows at least a 4%
        chance for a habit (one wrong play over several cells) that was never tested. Right answers
        cut the figure to a quarter, and to nothing once they are repeated on a later day. A miss
        that was put right today counts in full, as if never asked, though only for its own cell.

        Chance slips on what has been shown are left out, since no practice ends them.
        """
        doubt = 0 if self.is_shown_known(decision) else _DOUBT_AFTER_ONE_DAY
        return self._loss_at_risk(decision, _UNTESTED_HABIT_CHANCE, doubt)

    def value_of_asking(self, decision: Decision) -> float:
        """How much there is to gain by asking this decision today, in bets per round.

        That is what it costs or may cost, so far as another answer today can tell. The likeliest
        mistakes are at the edges of a rule and on tempting hands, so those are asked early. An
        obvious hand, such as 10,10 v 6, is left alone once it has been right.
        """
        memory = self.memories.get(decision.item)
        if memory is None or memory.failures_in_a_row:
            if self._looks_for_habits:
                return self._loss_at_risk(decision, _UNTESTED_HABIT_CHANCE, doubt=1)
            return self._loss_at_risk(decision, _UNLIKELY_HABIT_CHANCE, doubt=1)
        forgetting = 1 - memory.recall_chance(self._today + 1)
        if decision.obvious and not memory.has_recent_failure:
            forgetting *= OBVIOUS_FACTOR**2  # once shown, it is left alone
        if memory.day < self._today:
            needs_proof = not self.is_shown_known(decision)
        else:  # another answer today proves little, unless the last one was slow
            forgetting *= _DOUBT_AFTER_ONE_DAY
            needs_proof = memory.marks[-1] == SLOW
        doubt = forgetting
        if needs_proof:
            doubt += _DOUBT_AFTER_ONE_DAY
        at_risk = self._loss_at_risk(decision, _UNLIKELY_HABIT_CHANCE, doubt)
        return at_risk + forgetting * self.expected_loss(decision)

    def value_of_testing_for_habit(self, decision: Decision) -> float:
        """The gain from asking this decision to rule out a habit: 4% of `costly_habit_loss`.

        A habit is one wrong play made over several cells, and 4% is the chance allowed for an
        untested one. The result is 0 while the model is not yet looking for habits, as on most
        first days.
        """
        if not self._looks_for_habits:
            return 0.0
        return _UNTESTED_HABIT_CHANCE * self.costly_habit_loss(decision)

    def costly_habit_loss(self, decision: Decision) -> float:
        """The bets per round lost to the worst habit not yet ruled out at this decision.

        A habit is one wrong play made over several cells. A loss under `COSTLY_LOSS` is given as 0.
        """
        cached_for, loss = self._habit_loss_cache.get(decision.item, (None, 0.0))
        if cached_for is not decision:  # a drill's decision may have only some of the item's hands
            probes = self.open_probes(decision)
            loss = max(
                [self.untested_habit_loss(decision), *(probe.habit_loss for probe in probes)]
            )
            self._habit_loss_cache[decision.item] = decision, loss
        return loss if loss >= COSTLY_LOSS else 0.0

    @property
    def has_been_slow(self) -> bool:
        """Whether any recent answer was right, but slower than the player's pace."""
        return bool(self.pace) and any(SLOW in memory.marks for memory in self.memories.values())

    def tests_for_timidity(self, decision: Decision) -> bool:
        """Whether the decision is still unasked, and tempts players to a well-known timid mistake.

        Those are standing on hard 16, on soft 17 or 18 and on 9,9, and taking insurance.
        """
        # A miss in a special cell does not show whether the player is timid or bold.
        if decision.item in self.memories or decision.ordinary_play:
            return False
        return any(
            mistake.reason is MistakeReason.TEMPTING and mistake.lean is Lean.TIMID
            for mistake in self.mistakes(decision)
        )

    def likely_mistakes(self, decision: Decision) -> set[Action]:
        """The wrong plays that the next hand dealt for this decision should allow, to test them.

        That is the player's last mistake until it is put right. Otherwise it is the wrong plays
        that no hand has yet allowed them, and that are well-known mistakes or right one column
        along.
        """
        memory = self.memories.get(decision.item)
        if memory and not memory.has_no_open_miss and memory.mistake:
            return {memory.mistake}
        attractive = (
            mistake.play
            for mistake in self.mistakes(decision)
            if mistake.reason <= MistakeReason.NEXT_UPCARD
        )
        return {play for play in attractive if not (memory and memory.was_offered(play))}

    @cached_property
    def _probes(self) -> dict[Item, list[HabitProbe]]:
        """By chart cell and play, the tests for mistakes made only on long or split hands.

        They are planned once, on first use.
        """
        survey = self._survey
        return plan_probes(survey.decisions, survey.mistakes, survey.hiding_places, self.memories)

    @property
    def _looks_for_habits(self) -> bool:
        """Whether hands that could hide a costly habit should be asked sooner.

        They are from the player's second day. On a first day likelier mistakes come first, unless
        many items have been answered and hardly any missed.
        """
        is_flawless = (
            len(self.memories) >= _WELL_STARTED and self.tendencies.decisions_missed <= _FEW_MISSES
        )
        return self._practised_before_today or is_flawless

    def _loss_at_risk(self, decision: Decision, habit_chance: float, doubt: float) -> float:
        """A cautious figure for the bets per round that this decision could be costing.

        Each wrong play counts for its own expected loss, or for its habit's loss times
        `habit_chance` if that is more. `doubt` is the share of that risk which is left where the
        player has answered right. If the last answer failed, the result is the expected loss.
        """
        memory = self.memories.get(decision.item)
        if memory and memory.failures_in_a_row:
            return self.expected_loss(decision)
        total = 0.0
        for mistake in self.mistakes(decision):
            share = 1.0
            habit_loss = mistake.habit_loss
            if memory and memory.was_offered(mistake.play):
                share = doubt
                # One right answer rules out a habit over other cells, leaving only this one.
                habit_loss = min(habit_loss, mistake.loss)
                if memory.has_recent_failure and mistake.play is memory.mistake:
                    # A mistake that was made and then put right is as doubtful as if never asked.
                    share = min(doubt / _DOUBT_AFTER_ONE_DAY, 1)
            if share:
                # Skill is no guard against a temptation: good players split tens too.
                is_tempting = mistake.reason is MistakeReason.TEMPTING
                habit_loss *= _UNTESTED_HABIT_CHANCE if is_tempting else habit_chance
                total += share * max(self.tendencies.chance_of(mistake) * mistake.loss, habit_loss)
        return total

    def _set_memory(self, item: Item, memory: ItemMemory | None) -> None:
        """Replace the item's memory, or remove it with None, and update all that depends on it."""
        old = self.memories.pop(item, None)
        self._habit_loss_cache.pop(item, None)
        self.slow_items.discard(item)
        if memory:
            self.memories[item] = memory
            is_slow = memory.marks[-1] == SLOW or memory.is_slow(self.pace)
            if self.pace and memory.has_no_open_miss and is_slow:
                self.slow_items.add(item)
        if decision := self._decisions.get(item):
            if old:
                self.tendencies.add_evidence(decision, self._mistakes[item], old, sign=-1)
            if memory:
                self.tendencies.add_evidence(decision, self._mistakes[item], memory, sign=+1)
