"""The news that a counter's sittings have for the player."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.counting.strategy import CountingStrategy
from coach.counting.training.progress import BestTimes
from coach.counting.training.test_out_result import TestOutResult
from coach.learning.answer import Answer


class TestOutOver(NamedTuple):
    counting: CountingStrategy
    result: TestOutResult
    answers: Sequence[Answer]
    system: str | None  # as it was asked for


class CountDrillOver(NamedTuple):
    answers: Sequence[Answer]
    bests: BestTimes
    before: BestTimes


CountingNews = TestOutOver | CountDrillOver
