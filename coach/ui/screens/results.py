"""The page of results after a drill, an exam, a sprint, a streak or a chart from memory."""

from collections.abc import Sequence

from rich.text import Text

from coach.app.progress.overview import ProgressChange
from coach.app.stage import ChallengeOver, ExamOver, RecallOver, Run
from coach.learning.answer import HandAnswer
from coach.strategy.prose import plural
from coach.ui.layout import Block, stack_blocks, text
from coach.ui.phrases import hand_name, percent
from coach.ui.pictures import answer_times_chart
from coach.ui.reports.challenges import challenge_score, misses_explained, recall_report
from coach.ui.reports.summaries import exam_verdict, misses_block, score_line, slow_answers_block
from coach.ui.screens.readiness import readiness_lines, streak_and_reviews_line
from coach.ui.terminal.window import PageSize

_MIN_HANDS_FOR_TIMES = 3  # with fewer, no times are charted and no hand is named the slowest
_MIN_ANSWERS_TO_COMPARE = (
    10  # with fewer earlier answers, the accuracy before this run is not given
)


def results_page(
    run: Run, remarks: Sequence[str], change: ProgressChange | None, size: PageSize
) -> Block:
    """Draw the results of a run of questions: the score, a chart of the times, and the misses.

    `remarks` are sentences to put under the score. `change` is the progress that the run made,
    shown last except after a sprint or streak. Filling in the chart from memory gets its own report
    instead, with neither.
    """
    width = size.width
    if isinstance(run, RecallOver):
        return recall_report(run, width)
    hands = run.hands
    score = exam_verdict(run) if isinstance(run, ExamOver) else [score_line(hands)]
    misses = misses_block(hands, width, len(hands))
    if isinstance(run, ChallengeOver):
        score = challenge_score(run) + score
        misses = misses_explained(run)
        change = None  # a sprint or a streak is played for the score, not for progress
    picture = []
    if len(hands) >= _MIN_HANDS_FOR_TIMES:
        picture = answer_times_chart(hands, width, 6 if size.is_large else 2)
    return stack_blocks(
        score + [text(remark) for remark in remarks],
        picture,
        misses,
        slow_answers_block(hands, run.pace, width) or _slowest_answer_line(hands),
        _progress_lines(change, width) if change else [],
    )


def _slowest_answer_line(hands: Sequence[HandAnswer]) -> Block:
    """A line that names the slowest right answer. Empty if too few answers were timed."""
    timed = [answer for answer in hands if answer.is_timed]
    if len(timed) < _MIN_HANDS_FOR_TIMES:
        return []
    slowest = max(timed, key=lambda answer: answer.ms)
    return [
        text(f"Slowest right answer: {hand_name(slowest.situation)}, {slowest.ms / 1000:.1f} s")
    ]


def _progress_lines(change: ProgressChange, width: int) -> Block:
    """Lines on the progress made in a run: hands learned or sped up, and readiness now."""
    sentences = []
    before = change.record_before
    if before.answers >= _MIN_ANSWERS_TO_COMPARE:
        sentences.append(
            f"Before now, you were getting {percent(before.accuracy or 0)} of these right."
        )
    if change.first_met:
        sentences.append(f"You saw {plural(change.first_met, 'hand')} for the first time.")
    if change.corrected:
        sentences.append(f"You put right {plural(change.corrected, 'hand')} that you had missed.")
    if change.sped_up:
        sentences.append(f"You are now quick enough on {plural(change.sped_up, 'more hand')}.")
    if change.remembered:
        sentences.append(f"You still knew {plural(change.remembered, 'hand')} from an earlier day.")
    lines: list[Text] = [
        text(" ".join(sentences)),
        *readiness_lines(change.now.readiness, width, change.readiness_before),
        streak_and_reviews_line(change.now),
    ]
    return [line for line in lines if line]
