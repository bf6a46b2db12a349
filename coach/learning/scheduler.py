"""What to ask next in a sitting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.strategy.chart import INSURANCE_ROW
from coach.strategy.neighbours import beside

RETEACH_AFTER = 3  # misses in a row
_HOLDS_AFTER = 2  # right answers in a row
_RETRY_GAP = 3  # hands between a miss and its return; each further miss doubles it
_LONGEST_GAP = 12  # hands, at which the doubling stops
_CONFIRM_GAP = 12  # hands after which a corrected miss is asked once more
_CALM_AFTER = 16  # right answers in a row
_FRESH_FOR = 25  # hands until a right answer has had time to slip
_PER_RIGHT_ANSWER = 0.3  # what each right answer in a row leaves of an item's urgency
_RARE = 0.01  # what is left of the urgency of a rare case, until it has come up
_LOOK_ALIKE_SHARE = 1 / 3
_TIMID_SHARE = 1 / 5  # of a new player's hands, until each timid temptation has been asked
_SLOW_GAP = 8  # hands before a slow one returns; each time that it does doubles this
_SPEED_SHARE = 3 / 4  # of the hands, at the most
_WHILE_A_HABIT_MAY_HIDE = 1 / 4  # what is then left of that share
_SHUFFLE = 0.1  # spread of the random factor that keeps the order from being learnt
WINDOW = 500  # answers looked back on


class _Recent:
    """A sitting's latest answers, as the scheduler looks at them."""

    def __init__(self, answers: Sequence[HandAnswer]) -> None:
        self.items = [answer.item for answer in answers]
        self.ago = {item: len(answers) - turn for turn, item in enumerate(self.items, start=1)}
        self.asked = Counter(self.items)
        self.calm = all(answer.right for answer in answers[-_CALM_AFTER:])
        self.streaks: dict[Item, int] = {}  # right in a row, with no hint
        for answer in answers:
            known = answer.right and not answer.hinted
            self.streaks[answer.item] = self.streaks.get(answer.item, 0) + 1 if known else 0

    def has_rested(self, slow: Item) -> bool:
        return slow not in self.ago or self.ago[slow] >= _SLOW_GAP << (self.asked[slow] - 1)


class Scheduler:
    """Brings misses back, then asks what is due, and then what costs this player most.

    Once no miss is left to put right, some of those turns go to the hands that are slow, and
    to finding more of them.

    It keeps no record of its own, so it has nothing to forget after an undo.
    """

    def __init__(
        self,
        learner: LearnerModel,
        decisions: Sequence[Decision],
        rng: Random,
        look_alikes: Sequence[Decision] = (),
    ) -> None:
        self._learner = learner
        self._decisions = decisions
        self._look_alikes = look_alikes
        self._rng = rng
        self._by_item = {decision.item: decision for decision in (*decisions, *look_alikes)}
        self._timid_tests = list(filter(learner.tests_for_timidity, decisions))

    def pick(self, answers: Sequence[HandAnswer], among: Sequence[Decision] = ()) -> Decision:
        """`answers` are this sitting's so far. But for a miss to retry, `among` narrows it."""
        recent = _Recent(answers[-WINDOW:])
        relearning = [item for item in recent.ago if self._is_relearning(item, recent)]
        failing = {item for item in relearning if self._failures(item)}
        contrast = self._beside_a_failure(recent.items)
        reviews = [] if among else [d for d in self._decisions if self._is_review(d, recent)]
        # Confirming a correction can wait while there are still new mistakes to find.
        retry = self._due(relearning if recent.calm and not reviews else failing, recent.ago)
        if retry and not contrast and not self._stuck(recent.items):
            return retry
        mixing = self._look_alikes and self._rng.random() < _LOOK_ALIKE_SHARE
        first = self._look_alikes if mixing else reviews
        pool = contrast or among or first or self._early()
        if not pool and not relearning:
            pool = self._for_speed(recent)
        return self._most_urgent(pool or self._decisions, recent, failing)

    def _early(self) -> list[Decision]:
        """Now and then, the timid temptations. Some cost little, but they show a player's lean."""
        unasked = list(filter(self._learner.tests_for_timidity, self._timid_tests))
        return unasked if unasked and self._rng.random() < _TIMID_SHARE else []

    def _for_speed(self, recent: _Recent) -> list[Decision]:
        """Now and then, the slow hands that have had a rest, or else those never yet timed."""
        learner = self._learner
        if not learner.has_been_slow or self._rng.random() >= _SPEED_SHARE:
            return []
        rested = [
            decision
            for decision in self._decisions
            if decision.item in learner.to_speed_up and recent.has_rested(decision.item)
        ]
        if any(map(learner.costly_habit, self._decisions)):  # ruling those out matters more
            return rested if self._rng.random() < _WHILE_A_HABIT_MAY_HIDE else []
        unasked = [d for d in self._decisions if d.item not in learner.memories]
        return rested or [decision for decision in unasked if not decision.obvious] or unasked

    def _most_urgent(
        self, pool: Sequence[Decision], recent: _Recent, failing: set[Item]
    ) -> Decision:
        rested = [d for d in pool if recent.ago.get(d.item, _RETRY_GAP) >= _RETRY_GAP]
        if not rested:
            return max(pool, key=lambda decision: recent.ago[decision.item])
        # A miss comes back at its own turn, and not before.
        free = [decision for decision in rested if decision.item not in failing]
        return max(free or rested, key=lambda decision: self._urgency(decision, recent))

    def _urgency(self, decision: Decision, recent: _Recent) -> float:
        item = decision.item
        score = self._learner.worth_asking(decision)
        if item in recent.ago:
            score *= _PER_RIGHT_ANSWER ** recent.streaks[item]
        # A right answer says nothing of a habit that its hand left no room for.
        score += self._learner.worth_testing(decision)
        score *= self._rng.lognormvariate(0, _SHUFFLE)
        if item in recent.ago:
            score *= min(1, recent.ago[item] / _FRESH_FOR)
        if decision.rare and item not in self._learner.memories:
            score *= _RARE
        return score * _variety(item, recent.items[-1] if recent.items else None)

    def _due(self, relearning: Iterable[Item], ago: dict[Item, int]) -> Decision | None:
        """A miss whose turn has come: the newest trouble first, confirmations last."""
        due = []
        for item in relearning:
            failures = self._failures(item)
            gap = min(_RETRY_GAP * 2 ** (failures - 1), _LONGEST_GAP) if failures else _CONFIRM_GAP
            if ago[item] >= gap:
                due.append((failures == 0, failures, -ago[item], item))
        return self._by_item[min(due)[-1]] if due else None

    def _stuck(self, items: Sequence[Item]) -> bool:
        """After a run of failed retries, something else comes first."""
        return sum(self._failures(item) > 1 for item in items[-6:]) >= 3

    def _beside_a_failure(self, items: Sequence[Item]) -> list[Decision]:
        """Right after an item is taught again, a neighbour is asked, for contrast."""
        if not items or self._failures(items[-1]) != RETEACH_AFTER:
            return []
        cells = beside(items[-1].cell)
        return [
            decision
            for decision in self._by_item.values()
            if decision.item.cell in cells and not self._failures(decision.item)
        ]

    def _failures(self, item: Item) -> int:
        memory = self._learner.memories.get(item)
        return memory.failures_in_a_row if memory else 0

    def _is_review(self, decision: Decision, recent: _Recent) -> bool:
        """It is due, or an earlier sitting left it as a miss not yet put right."""
        memory = self._learner.memories.get(decision.item)
        left_open = memory is not None and not memory.holds and decision.item not in recent.ago
        return left_open or self._learner.is_due(decision)

    def _is_relearning(self, item: Item, recent: _Recent) -> bool:
        if item not in self._by_item or recent.streaks[item] >= _HOLDS_AFTER:
            return False
        memory = self._learner.memories.get(item)
        return memory is not None and not memory.holds


def _variety(item: Item, last: Item | None) -> float:
    """Steers away from the last hand's row and upcard, and from opening on a side bet."""
    if last is None:
        return float(item.cell.row != INSURANCE_ROW)
    return 0.5 ** ((item.cell.row == last.cell.row) + (item.cell.upcard == last.cell.upcard))
