"""Whether a player's counting exams make them ready to count."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from coach.counting.betting.bets import bet_at, steps_from_function, steps_text
from coach.game.bet import BetSteps
from coach.learning.readiness import EXAM_VALID_DAYS
from coach.learning.stats import PastCountingExam

DAYS_PASSED = 2  # different days on which a counting exam must be passed


class WhyOutdated(Enum):
    """Why passes no longer speak for the way that the player would count today."""

    OTHER_BETS = auto()
    BETS_UNREADABLE = auto()
    BETS_DO_NOT_WIN = auto()
    MORE_INDICES = auto()


class CountingReadiness(NamedTuple):
    """Whether a player is ready to count cards, at one table and in one system."""

    knows_the_chart: bool
    uncountable: str | None  # why the table cannot be counted, if it cannot
    system: str | None  # its title, once there has been a counting exam
    last: PastCountingExam | None  # the latest counting exam, if it is recent
    days_passed: int  # different days with a recent pass
    outdated: WhyOutdated | None = None  # looked for only once there are enough passes

    @property
    def has_passed(self) -> bool:
        """Whether the last counting exam was a pass, with recent passes on two days or more."""
        return bool(self.last and self.last.passed) and self.days_passed >= DAYS_PASSED

    @property
    def ready(self) -> bool:
        """Whether the chart is known, the counting exams are passed, and the table is countable.

        The passes must not be outdated, as by a change of bets or by more index plays.
        """
        return self.has_passed and self.knows_the_chart and not (self.uncountable or self.outdated)


def bets_label(steps: BetSteps) -> str:
    """The betting plan as one line of text, to store with the result of a counting exam.

    "bets 1:10 2:40" is $10 at +1 or less and $40 from +2. It has no "=" or commas, so that no
    spreadsheet would run it as a formula.
    """
    text = steps_text(steps_from_function(partial(bet_at, steps)))
    return f"bets {text.replace('=', ':').replace(',', ' ')}"[:900].rstrip()


def recent_counting_exams(
    tests: Sequence[PastCountingExam], system: str, today: int
) -> list[PastCountingExam]:
    """The counting exams taken in this system within the last 30 days."""
    return [
        test for test in tests if test.system == system and 0 <= today - test.day <= EXAM_VALID_DAYS
    ]
