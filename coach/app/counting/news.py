"""The summaries that are shown after a counting drill or the counting exam."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.counting.strategy import CountingStrategy
from coach.counting.training.progress import BestTimes
from coach.counting.training.test_out_result import TestOutResult
from coach.learning.answer import Answer


class TestOutOver(NamedTuple):
    """The summary of a test-out, the exam of a card counter."""

    counting: CountingStrategy
    result: TestOutResult
    answers: Sequence[Answer]
    system: str | None  # the counting system that the player named, if any


class CountDrillOver(NamedTuple):
    """The summary of a drill on keeping the count."""

    answers: Sequence[Answer]
    bests: BestTimes  # with this drill included
    before: BestTimes  # the best times before it


CountingNews = TestOutOver | CountDrillOver
