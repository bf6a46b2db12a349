"""Chooses which decision to ask next in a run of questions.

First come the reviews that are due, and misses not yet put right. Then comes what costs the player
most, or could, according to `LearnerModel`. Besides that:

- A miss returns after three other hands until it is right, and is confirmed later on. Each further
  miss doubles the gap, up to 12 hands. After the third miss in a row, a neighbouring cell is asked.
- The well-known timid mistakes are each tried early, since they show which way the player leans.
- A decision that comes up only after a re-split, or on five cards, is put off until little else is
  worth asking.
- Once no miss is left to put right, a player who has lately been slow gets up to three hands in
  four for speed: their slow hands, and then any never asked. A slow hand returns after 8 others,
  and the gap doubles each time. While a costly habit could still be hiding, slow hands get a
  quarter as many turns.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.strategy.chart import INSURANCE_ROW
from coach.strategy.neighbours import surrounding_cells

RETEACH_AFTER = 3  # misses in a row, after which a cell is shown among its neighbours
_PUT_RIGHT_AFTER = 2  # right answers in a row
_RETRY_GAP = 3  # hands between a miss and its return; each further miss doubles it
_LONGEST_GAP = 12  # hands, at which the doubling stops
_CONFIRM_GAP = 12  # hands after which a corrected miss is asked once more
_CALM_AFTER = 16  # right answers in a row, after which there is time to confirm corrected misses
_FRESH_FOR = 25  # hands until an item just asked is back at its full urgency
_PER_RIGHT_ANSWER = 0.3  # multiplies an item's urgency, for each right answer in a row
_RARE_FACTOR = 0.01  # multiplies the urgency of a rare decision, until it has been answered
_LOOK_ALIKE_SHARE = 1 / 3  # of the hands
_TIMID_SHARE = 1 / 5  # of a new player's hands, until each timid temptation has been asked
_SLOW_GAP = 8  # hands before a slow one returns; each time that it does doubles this
_SPEED_SHARE = 3 / 4  # the most of the hands that go to practising speed
_WHILE_A_HABIT_MAY_HIDE = 1 / 4  # multiplies that share, until costly habits are ruled out
_JITTER = 0.1  # spread of the random factor that keeps the order from being learnt
WINDOW = 500  # how many of the latest answers are looked at


class _RecentAnswers:
    """The latest answers in this run of questions, summarised by item."""

    def __init__(self, answers: Sequence[HandAnswer]) -> None:
        """Note how lately, how often and how well each play was answered. The oldest is first."""
        self.items = [answer.item for answer in answers]
        self.hands_since = {
            item: len(answers) - turn for turn, item in enumerate(self.items, start=1)
        }
        self.times_asked = Counter(self.items)
        self.all_right_lately = all(answer.right for answer in answers[-_CALM_AFTER:])
        self.streaks: dict[Item, int] = {}  # right in a row, with no hint
        for answer in answers:
            known = answer.right and not answer.hinted
            self.streaks[answer.item] = self.streaks.get(answer.item, 0) + 1 if known else 0

    def has_rested(self, item: Item) -> bool:
        """Whether enough other hands have gone by to ask again a play that the player is slow on.

        That is 8 hands, doubled for each further time that it has been asked. One not yet asked in
        this run needs none.
        """
        if item not in self.hands_since:
            return True
        gap = _SLOW_GAP << (self.times_asked[item] - 1)  # doubled for each time after the first
        return self.hands_since[item] >= gap


class Scheduler:
    """Brings misses back, then asks what is due, and then what costs this player most.

    Once no miss is left to put right, some of those turns go to the hands that are slow, and to
    finding more of them.

    It keeps no record of its own, so it has nothing to forget after an undo.
    """

    def __init__(
        self,
        learner: LearnerModel,
        decisions: Sequence[Decision],
        rng: Random,
        look_alikes: Sequence[Decision] = (),
    ) -> None:
        """Prepare to choose among `decisions`.

        `look_alikes` are similar hands from outside a drill, which are mixed in about a third of
        the time.
        """
        self._learner = learner
        self._decisions = decisions
        self._look_alikes = look_alikes
        self._rng = rng
        self._by_item = {decision.item: decision for decision in (*decisions, *look_alikes)}
        self._timid_tests = list(filter(learner.tests_for_timidity, decisions))

    def pick(self, answers: Sequence[HandAnswer], among: Sequence[Decision] = ()) -> Decision:
        """Choose the next decision to ask, given the answers so far in this run.

        If `among` is given, the choice is one of those, unless a miss is due for a retry or has
        earned a question on a neighbouring cell.
        """
        recent = _RecentAnswers(answers[-WINDOW:])
        relearning = [item for item in recent.hands_since if self._is_relearning(item, recent)]
        failing = {item for item in relearning if self._failures_in_a_row(item)}
        neighbours = self._neighbours_of_repeated_miss(recent.items)
        reviews = [] if among else [d for d in self._decisions if self._needs_review(d, recent)]
        # Confirming a correction can wait while there are still new mistakes to find.
        may_confirm = recent.all_right_lately and not reviews
        retry = self._next_retry(relearning if may_confirm else failing, recent.hands_since)
        if retry and not neighbours and not self._is_stuck(recent.items):
            return retry
        preferred: Sequence[Decision] = reviews
        if self._look_alikes and self._rng.random() < _LOOK_ALIKE_SHARE:
            preferred = self._look_alikes
        pool = neighbours or among or preferred or self._timid_tests_to_ask()
        if not pool and not relearning:
            pool = self._speed_practice_to_ask(recent)
        return self._most_urgent(pool or self._decisions, recent, failing)

    def _timid_tests_to_ask(self) -> list[Decision]:
        """On one turn in five, the unasked hands that tempt to a timid mistake; otherwise none.

        Some cost little, but they show which way the player leans.

        A timid mistake is one such as standing on hard 16, or taking insurance.
        """
        unasked = list(filter(self._learner.tests_for_timidity, self._timid_tests))
        return unasked if unasked and self._rng.random() < _TIMID_SHARE else []

    def _speed_practice_to_ask(self, recent: _RecentAnswers) -> list[Decision]:
        """The decisions to choose from if this turn goes to speed, or none if it does not.

        They are the slow hands that have had a rest, or else hands never asked, which may prove
        slow.
        """
        learner = self._learner
        if not learner.has_been_slow or self._rng.random() >= _SPEED_SHARE:
            return []
        rested = [
            decision
            for decision in self._decisions
            if decision.item in learner.slow_items and recent.has_rested(decision.item)
        ]
        if any(map(learner.costly_habit_loss, self._decisions)):  # ruling those out matters more
            return rested if self._rng.random() < _WHILE_A_HABIT_MAY_HIDE else []
        unasked = [d for d in self._decisions if d.item not in learner.memories]
        return rested or [decision for decision in unasked if not decision.obvious] or unasked

    def _most_urgent(
        self, pool: Sequence[Decision], recent: _RecentAnswers, failing: set[Item]
    ) -> Decision:
        """The pool's most urgent decision, avoiding those just asked and those in `failing`.

        `failing` has the plays whose last answer failed, which come back at their own turn, so one
        is taken only for want of another. If the whole pool was just asked, the one asked longest
        ago is taken.
        """
        rested = [d for d in pool if recent.hands_since.get(d.item, _RETRY_GAP) >= _RETRY_GAP]
        if not rested:
            return max(pool, key=lambda decision: recent.hands_since[decision.item])
        # A miss comes back at its own turn, and not before.
        not_failing = [decision for decision in rested if decision.item not in failing]
        return max(not_failing or rested, key=lambda decision: self._urgency(decision, recent))

    def _urgency(self, decision: Decision, recent: _RecentAnswers) -> float:
        """Score how much the decision needs asking now, with a little randomness."""
        item = decision.item
        score = self._learner.value_of_asking(decision)
        if item in recent.hands_since:
            score *= _PER_RIGHT_ANSWER ** recent.streaks[item]
        # Added afterwards, since a right answer says nothing of a mistake that its hand ruled out.
        score += self._learner.value_of_testing_for_habit(decision)
        score *= self._rng.lognormvariate(0, _JITTER)
        if item in recent.hands_since:
            score *= min(1, recent.hands_since[item] / _FRESH_FOR)
        if decision.rare and item not in self._learner.memories:
            score *= _RARE_FACTOR
        return score * _variety_factor(item, recent.items[-1] if recent.items else None)

    def _next_retry(
        self, relearning: Iterable[Item], hands_since: dict[Item, int]
    ) -> Decision | None:
        """The missed decision whose turn to be asked again has come, if any.

        Those with the fewest failures in a row come first, and corrected misses that only need
        confirming come last. `relearning` has the missed plays to choose from, and `hands_since`
        how long ago each was asked.
        """
        due = []
        for item in relearning:
            failures = self._failures_in_a_row(item)
            gap = min(_RETRY_GAP * 2 ** (failures - 1), _LONGEST_GAP) if failures else _CONFIRM_GAP
            if hands_since[item] >= gap:
                due.append((failures == 0, failures, -hands_since[item], item))
        return self._by_item[min(due)[-1]] if due else None

    def _is_stuck(self, items: Sequence[Item]) -> bool:
        """Whether retries should wait, because the player keeps failing the hands being asked.

        That is when at least three of the last six `items` asked have each failed twice or more
        running.
        """
        return sum(self._failures_in_a_row(item) > 1 for item in items[-6:]) >= 3

    def _neighbours_of_repeated_miss(self, items: Sequence[Item]) -> list[Decision]:
        """The decisions around the last hand's cell, if it was just missed a third time running.

        Otherwise there are none. `items` has the cells and plays asked so far, in order. The cell
        has been taught again by then, and a neighbour is asked for contrast. Neighbours whose own
        last answer failed are left out.
        """
        if not items or self._failures_in_a_row(items[-1]) != RETEACH_AFTER:
            return []
        cells = surrounding_cells(items[-1].cell)
        return [
            decision
            for decision in self._by_item.values()
            if decision.item.cell in cells and not self._failures_in_a_row(decision.item)
        ]

    def _failures_in_a_row(self, item: Item) -> int:
        """How many of the latest answers in a row on this cell and play were wrong or hinted."""
        memory = self._learner.memories.get(item)
        return memory.failures_in_a_row if memory else 0

    def _needs_review(self, decision: Decision, recent: _RecentAnswers) -> bool:
        """Whether the decision is due, or was missed in an earlier run and is not yet put right."""
        memory = self._learner.memories.get(decision.item)
        left_open = (
            memory is not None
            and not memory.has_no_open_miss
            and decision.item not in recent.hands_since
        )
        return left_open or self._learner.is_due(decision)

    def _is_relearning(self, item: Item, recent: _RecentAnswers) -> bool:
        """Whether this is one of the scheduler's items, with a miss that is not yet put right."""
        if item not in self._by_item or recent.streaks[item] >= _PUT_RIGHT_AFTER:
            return False
        memory = self._learner.memories.get(item)
        return memory is not None and not memory.has_no_open_miss


def _variety_factor(item: Item, last: Item | None) -> float:
    """A multiplier for how urgently to ask `item`, which is lower if it is like the `last` one.

    It is 1, halved if they share a chart row and halved if they share an upcard. On the first hand,
    when `last` is None, it is 0 for insurance, so that a run does not open on a side bet.
    """
    if last is None:
        return 0.0 if item.cell.row == INSURANCE_ROW else 1.0
    factor = 1.0
    if item.cell.row == last.cell.row:
        factor /= 2
    if item.cell.upcard == last.cell.upcard:
        factor /= 2
    return factor
