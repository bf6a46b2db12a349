"""What to ask next in a sitting."""

from collections.abc import Iterable, Sequence
from random import Random

from coach.game.actions import Action
from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.learner import Learner
from coach.strategy.chart import INSURANCE_ROW, Kind
from coach.strategy.neighbours import beside

RETEACH_AFTER = 3  # misses in a row
_HOLDS_AFTER = 2  # right answers in a row
_RETRY_GAP = 3  # hands between a miss and its return; each further miss doubles it
_CONFIRM_GAP = 12  # hands after which a corrected miss is asked once more
_CALM_AFTER = 16  # right answers in a row
_FRESH_FOR = 25  # hands until a right answer has had time to slip
_PER_RIGHT_ANSWER = 0.3  # what each right answer in a row leaves of an item's urgency
_RARE = 0.01  # what is left of the urgency of a rare case, until it has come up
_LOOK_ALIKE_SHARE = 1 / 3
_SHUFFLE = 0.2  # spread of the random factor that keeps the order from being learnt
# By section, and whether it is a soft double: the most hands that may pass without one.
_THEMES = {(Kind.SOFT, True): 19, (Kind.PAIRS, False): 4, (Kind.SOFT, False): 5}
_EARLY = 100  # answers
_FEW = 10  # decisions in a theme, too few to be asked in turn
_WINDOW = 500  # answers looked back on


class Scheduler:
    """Brings misses back, then asks what is due, and then what costs this player most.

    It keeps no record of its own, so it has nothing to forget after an undo.
    """

    def __init__(
        self,
        learner: Learner,
        decisions: Sequence[Decision],
        rng: Random,
        look_alikes: Sequence[Decision] = (),
    ) -> None:
        self._learner = learner
        self._decisions = decisions
        self._look_alikes = look_alikes
        self._rng = rng
        self._by_item = {decision.item: decision for decision in (*decisions, *look_alikes)}

    def pick(self, answers: Sequence[HandAnswer], among: Sequence[Decision] = ()) -> Decision:
        """`answers` are this sitting's so far. But for a miss to retry, `among` narrows it."""
        answers = answers[-_WINDOW:]
        items = [answer.item for answer in answers]
        ago = {item: len(items) - turn for turn, item in enumerate(items, start=1)}
        streaks = _right_in_a_row(items, answers)
        relearning = [
            item
            for item in ago
            if item in self._by_item and streaks[item] < _HOLDS_AFTER and not self._holds(item)
        ]
        failing = {item for item in relearning if self._failures(item)}
        contrast = self._beside_a_failure(items)
        reviews = [] if among else [*filter(self._learner.is_due, self._decisions)]
        calm = all(answer.right for answer in answers[-_CALM_AFTER:])
        # Confirming a correction can wait while there are still new mistakes to find.
        retry = self._due(relearning if calm and not reviews else failing, ago)
        if retry and not contrast and not self._stuck(items):
            return retry

        mixing = self._look_alikes and self._rng.random() < _LOOK_ALIKE_SHARE
        pool = contrast or among or (self._look_alikes if mixing else reviews)
        pool = pool or (calm and self._neglected(items)) or self._decisions
        rested = [decision for decision in pool if ago.get(decision.item, _RETRY_GAP) >= _RETRY_GAP]
        if not rested:
            return max(pool, key=lambda decision: ago[decision.item])

        def urgency(decision: Decision) -> float:
            item = decision.item
            score = self._learner.expected_loss(decision) * self._rng.lognormvariate(0, _SHUFFLE)
            if item in ago:
                score *= min(1, ago[item] / _FRESH_FOR) * _PER_RIGHT_ANSWER ** streaks[item]
            if decision.rare and item not in self._learner.memories:
                score *= _RARE
            return score * _variety(item, items[-1] if items else None)

        return max(
            [decision for decision in rested if decision.item not in failing] or rested, key=urgency
        )

    def _neglected(self, items: Sequence[Item]) -> list[Decision]:
        """Hard totals cost most, and would crowd out the rest: early on, each theme has a turn."""
        for theme, longest_gap in _THEMES.items():
            if longest_gap <= len(items) < _EARLY and theme not in map(
                _theme, items[-longest_gap:]
            ):
                pool = [d for d in self._decisions if _theme(d.item) == theme and not d.obvious]
                if _FEW < len(pool) < len(self._decisions) / 2:
                    return pool
        return []

    def _due(self, relearning: Iterable[Item], ago: dict[Item, int]) -> Decision | None:
        """A miss whose turn has come: the newest trouble first, confirmations last."""
        due = [
            (failures == 0, failures, -ago[item], item)
            for item in relearning
            for failures in [self._failures(item)]
            if ago[item] >= (_RETRY_GAP * 2 ** (failures - 1) if failures else _CONFIRM_GAP)
        ]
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

    def _holds(self, item: Item) -> bool:
        memory = self._learner.memories.get(item)
        return memory is None or memory.holds


def _theme(item: Item) -> tuple[Kind, bool]:
    kind = item.cell.row.kind
    return kind, kind is Kind.SOFT and item.play is Action.DOUBLE


def _variety(item: Item, last: Item | None) -> float:
    """Steers away from the last hand's row and upcard, and from opening on a side bet."""
    if last is None:
        return float(item.cell.row != INSURANCE_ROW)
    return 0.5 ** ((item.cell.row == last.cell.row) + (item.cell.upcard == last.cell.upcard))


def _right_in_a_row(items: Sequence[Item], answers: Sequence[HandAnswer]) -> dict[Item, int]:
    streaks: dict[Item, int] = {}
    for item, answer in zip(items, answers, strict=True):
        streaks[item] = streaks.get(item, 0) + 1 if answer.right and not answer.hinted else 0
    return streaks
