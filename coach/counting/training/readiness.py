"""Whether a player's test-outs so far make them ready to count."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from coach.counting.betting.bets import bet_at, steps_of, steps_text
from coach.game.bet import BetSteps
from coach.learning.readiness import EXAM_LASTS
from coach.learning.stats import PastTestOut

DAYS_PASSED = 2


class WhyOutdated(Enum):
    """Why passes no longer speak for the way that the player would count today."""

    OTHER_BETS = auto()
    BETS_UNREADABLE = auto()
    BETS_DO_NOT_WIN = auto()
    MORE_INDICES = auto()


class CountingReadiness(NamedTuple):
    """To count at one table, in one system."""

    knows_the_chart: bool
    uncountable: str | None  # why
    system: str | None  # its title, once there has been a test-out
    last: PastTestOut | None  # that is recent
    days_passed: int
    outdated: WhyOutdated | None = None  # looked for only once there are enough passes

    @property
    def has_passed(self) -> bool:
        return bool(self.last and self.last.passed) and self.days_passed >= DAYS_PASSED

    @property
    def ready(self) -> bool:
        return self.has_passed and self.knows_the_chart and not (self.uncountable or self.outdated)


def label_of(steps: BetSteps) -> str:
    """Bets as the log keeps them, in words that no spreadsheet would run."""
    text = steps_text(steps_of(partial(bet_at, steps)))
    return f"bets {text.replace('=', ':').replace(',', ' ')}"[:900].rstrip()


def recent(tests: Sequence[PastTestOut], system: str, today: int) -> list[PastTestOut]:
    return [test for test in tests if test.system == system and 0 <= today - test.day <= EXAM_LASTS]
