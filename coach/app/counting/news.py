"""The summaries that are shown after a counting drill or the counting exam."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.counting.strategy import CountingStrategy
from coach.counting.training.exam_result import CountingExamResult
from coach.counting.training.progress import BestTimes
from coach.learning.answer import Answer


class CountingExamOver(NamedTuple):
    """The summary of a counting exam."""

    counting: CountingStrategy
    result: CountingExamResult
    answers: Sequence[Answer]
    system: str | None  # the counting system that the player named, if any


class CountDrillOver(NamedTuple):
    """The summary of a drill on keeping the count."""

    answers: Sequence[Answer]
    bests: BestTimes  # with this drill included
    before: BestTimes  # the best times before it


CountingNews = CountingExamOver | CountDrillOver
