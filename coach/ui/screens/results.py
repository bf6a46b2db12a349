"""The results of a run: the score, a picture of the run, and what it changed."""

from collections.abc import Sequence

from rich.text import Text

from coach.app.progress.overview import ProgressChange
from coach.app.stage import ChallengeOver, ExamOver, RecallOver, Run
from coach.learning.answer import HandAnswer
from coach.strategy.prose import plural
from coach.ui.layout import Block, stacked, text
from coach.ui.phrases import hand_name, percent
from coach.ui.pictures import run_picture
from coach.ui.reports.challenges import challenge_score, misses_explained, recall_report
from coach.ui.reports.summaries import exam_verdict, misses_block, score_line, slow_lines
from coach.ui.screens.readiness import habit_line, readiness_lines
from coach.ui.terminal.window import PageSize

_FEWEST_TO_PICTURE = 3
_FEWEST_TO_COMPARE = 10  # earlier answers


def results_page(
    run: Run, remarks: Sequence[str], change: ProgressChange | None, room: PageSize
) -> Block:
    width = room.width
    if isinstance(run, RecallOver):
        return recall_report(run, width)
    hands = run.hands
    score = exam_verdict(run) if isinstance(run, ExamOver) else [score_line(hands)]
    misses = misses_block(hands, width, len(hands))
    if isinstance(run, ChallengeOver):
        score = challenge_score(run) + score
        misses = misses_explained(run)
        change = None  # it was played for the score
    picture = []
    if len(hands) >= _FEWEST_TO_PICTURE:
        picture = run_picture(hands, width, 6 if room.is_large else 2)
    return stacked(
        score + [text(remark) for remark in remarks],
        picture,
        misses,
        slow_lines(hands, run.pace, width) or _slowest(hands),
        _what_changed(change, width) if change else [],
    )


def _slowest(hands: Sequence[HandAnswer]) -> Block:
    timed = [answer for answer in hands if answer.is_timed]
    if len(timed) < _FEWEST_TO_PICTURE:
        return []
    slowest = max(timed, key=lambda answer: answer.ms)
    return [
        text(f"Slowest right answer: {hand_name(slowest.situation)}, {slowest.ms / 1000:.1f} s")
    ]


def _what_changed(change: ProgressChange, width: int) -> Block:
    said = []
    before = change.record_before
    if before.answers >= _FEWEST_TO_COMPARE:
        said.append(f"Before this run, you had {percent(before.accuracy or 0)} of these right.")
    if change.first_met:
        said.append(f"You met {plural(change.first_met, 'hand')} for the first time.")
    if change.put_right:
        said.append(f"You put right {plural(change.put_right, 'hand')} that you had missed.")
    if change.sped_up:
        said.append(f"You brought {plural(change.sped_up, 'slow hand')} up to your pace.")
    if change.remembered:
        said.append(f"You still knew {plural(change.remembered, 'hand')} from an earlier day.")
    lines: list[Text] = [
        text(" ".join(said)),
        *readiness_lines(change.now.readiness, width, change.readiness_before),
        habit_line(change.now),
    ]
    return [line for line in lines if line]
