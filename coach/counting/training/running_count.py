"""The running count at the table: keeping it, and asking the player for theirs."""

from collections.abc import Callable
from math import floor
from random import Random

from coach.counting.model.system import CountingSystem, acceptable_true_counts
from coach.counting.training.count_exercise import running_count_exercise
from coach.game.cards import Card
from coach.practice.ports import CardsSeen, FrontEnd, RunningCountPrompt, Shuffled, Tray
from coach.practice.sitting import Sitting

_CHECK_CHANCE = 0.25  # of being asked for the count after a round
_LONGEST_UNCHECKED = 6  # rounds


class CountTracker:
    """Watches a shoe to keep the running count, and queues what it sees for the front end."""

    def __init__(self, system: CountingSystem, decks: int) -> None:
        self.running = self._start = system.starting_count(decks)
        self.seen = 0  # cards since the last shuffle
        self.shuffles = 0
        self._unsent_events: list[CardsSeen | Shuffled] = []
        self._system = system

    def see(self, card: Card) -> None:
        """Add a card that has been turned face up to the count."""
        self.running += self._system.sum_of_tags([card.rank])
        self.seen += 1
        last = self._unsent_events[-1] if self._unsent_events else None
        if isinstance(last, CardsSeen):
            self._unsent_events[-1] = CardsSeen((*last.cards, card))
        else:
            self._unsent_events.append(CardsSeen((card,)))

    def see_shuffle(self) -> None:
        """Start the count afresh, since the shoe has been shuffled."""
        self.running = self._start
        self.seen = 0
        self.shuffles += 1
        self._unsent_events.append(Shuffled(self._start))

    def send_events(self, front: FrontEnd) -> None:
        """Tell the front end of the cards and shuffles seen since the last call."""
        while self._unsent_events:
            front.tell(self._unsent_events.pop(0))

    def fair_counts_by_error(self, tray: Tray) -> Callable[[float], tuple[int, ...]]:
        """Return a function from an error in the running count to the counts that are then fair.

        The fair counts are the true counts that a reasonable reading of the discard tray could
        give, with the exact one first. An unbalanced system has only its running count. The
        function goes by the shoe as it is now, even if it is called later.
        """
        running = self.running
        if not self._system.balanced:
            return lambda off: (floor(running + off),)
        shoe_size = 52 * tray.decks
        unseen = shoe_size - self.seen
        outside_tray = shoe_size - tray.discards
        return lambda off: tuple(
            acceptable_true_counts(running + off, unseen, outside_tray, tray.decks)
        )


class CountChecks:
    """Asks the player for their running count between rounds, now and then."""

    def __init__(self, system: CountingSystem, rng: Random) -> None:
        self._system = system
        self._rng = rng
        self._rounds_since_check = 0

    def is_due(self, sitting: Sitting, *, surely: bool) -> bool:
        """Note that a round has ended, and return whether to ask for the count now.

        That is so by chance, after six rounds without a check, or if `surely`; but never once the
        run is over.
        """
        self._rounds_since_check += 1
        by_chance = self._rng.random() < _CHECK_CHANCE
        return not sitting.is_over and (
            by_chance or surely or self._rounds_since_check >= _LONGEST_UNCHECKED
        )

    def ask(self, sitting: Sitting, running: float) -> float | None:
        """Ask for the running count, and return how far off the reply is, or None on a time-out.

        The result is the reply minus `running`, the real count.
        """
        reply = sitting.ask_until_answered(
            running_count_exercise(self._system, RunningCountPrompt(), running)
        )
        self._rounds_since_check = 0
        return None if reply is None else reply.value - running
