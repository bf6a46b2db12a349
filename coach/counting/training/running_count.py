"""The running count at the table: keeping it, and asking the player for theirs."""

from collections.abc import Callable
from math import floor
from random import Random

from coach.counting.model.system import CountingSystem, fair_counts
from coach.counting.training.count_exercise import running_exercise
from coach.game.cards import Card
from coach.practice.ports import CardsSeen, FrontEnd, RunningCountPrompt, Shuffled, Tray
from coach.practice.sitting import Sitting

_CHECK_CHANCE = 0.25  # of being asked for the count after a round
_LONGEST_UNCHECKED = 6  # rounds


class CountTracker:
    """Keeps the count, and the news of what has been turned up."""

    def __init__(self, system: CountingSystem, decks: int) -> None:
        self.running = self._start = system.start(decks)
        self.seen = self.shuffles = 0
        self._news: list[CardsSeen | Shuffled] = []
        self._system = system

    def see(self, card: Card) -> None:
        self.running, self.seen = self.running + self._system.sum_of([card.rank]), self.seen + 1
        if self._news and isinstance(last := self._news[-1], CardsSeen):
            self._news[-1] = CardsSeen((*last.cards, card))
        else:
            self._news.append(CardsSeen((card,)))

    def see_shuffle(self) -> None:
        self.running, self.seen, self.shuffles = self._start, 0, self.shuffles + 1
        self._news.append(Shuffled(self._start))

    def tell(self, front: FrontEnd) -> None:
        while self._news:
            front.tell(self._news.pop(0))

    def reading(self, tray: Tray) -> Callable[[float], tuple[int, ...]]:
        """The counts that are fair now, for a player whose running count is off by so much."""
        size, running = 52 * tray.decks, self.running
        if not self._system.balanced:
            return lambda off: (floor(running + off),)
        unseen, outside_tray = size - self.seen, size - tray.discards
        return lambda off: tuple(fair_counts(running + off, unseen, outside_tray, tray.decks))


class CountChecks:
    def __init__(self, system: CountingSystem, rng: Random) -> None:
        self._system = system
        self._rng = rng
        self._unchecked = 0  # rounds

    def is_due(self, sitting: Sitting, *, surely: bool) -> bool:
        """After a round: now and then."""
        self._unchecked += 1
        by_chance = self._rng.random() < _CHECK_CHANCE
        return not sitting.over and (by_chance or surely or self._unchecked >= _LONGEST_UNCHECKED)

    def ask(self, sitting: Sitting, running: float) -> float | None:
        """How far off the player is, unless time runs out."""
        given = sitting.insist(running_exercise(self._system, RunningCountPrompt(), running))
        self._unchecked = 0
        return None if given is None else given.value - running
