"""The results that are printed after a drill, an exam or a lesson."""

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from coach.app import stage
from coach.game.actions import Action
from coach.game.money import format_cost
from coach.learning.answer import CountValue, HandAnswer
from coach.learning.item import Item
from coach.learning.readiness import FEWEST_EXAM_HANDS, PASS_MARK, keeps_pace, passes_exam
from coach.learning.stats import tally_of
from coach.strategy.prose import plural
from coach.ui.layout import (
    BAD,
    GOOD,
    QUIET,
    Block,
    and_more_line,
    flow_blocks,
    glyphs_or_ascii,
    stack_blocks,
    text,
)
from coach.ui.phrases import (
    at_count_suffix,
    format_minutes,
    format_score,
    format_seconds_rounded_up,
    hand_name,
    hints_and_pace,
    play_correction,
    too_slow_phrase,
)
from coach.ui.reports.challenges import challenge_score, misses_explained, recall_report

_MISSES_SHOWN = 10
_SLOW_ANSWERS_SHOWN = 6
# What makes two mistakes the same: the decision, the play chosen, and the count if there was one.
_MistakeKey = tuple[Item, Action | None, CountValue | None]


def summary_report(summary: stage.Summary, width: int) -> Block:
    """Report how a drill, lesson, sprint, streak, chart recall or exam went."""
    match summary:
        case stage.LessonOver(step, passed=True):
            edge = ""
            if step.cells:
                edge = (
                    f". With the lessons up to this one, the house edge is {step.house_edge:.2%}."
                )
            return [Text.assemble((glyphs_or_ascii("✓ "), GOOD), step.content.title, edge)]
        case stage.NoLessonLeft():
            return [text("You have done every lesson.")]
        case stage.LessonOver(hands=[]):
            return [text("You stopped before the end of this lesson.")]
        case stage.DrillOver(hands, pace):
            return stack_blocks(
                [score_line(hands)],
                slow_answers_block(hands, pace, width),
                misses_block(hands, width),
            )
        case stage.LessonOver(hands=hands):
            return stack_blocks([score_line(hands)], misses_block(hands, width))
        case stage.ChallengeOver(hands=[]):
            return [score_line([])]
        case stage.ChallengeOver(hands):
            return stack_blocks(
                [*challenge_score(summary), score_line(hands)], misses_explained(summary)
            )
        case stage.RecallOver():
            return recall_report(summary, width)
        case stage.ExamOver():
            hands = summary.hands
            return stack_blocks(exam_verdict(summary), misses_block(hands, width, most=len(hands)))


def exam_verdict(exam: stage.ExamOver) -> Block:
    """Say whether the exam was passed, with the score, the time and the pass mark."""
    answers, questions, pace = exam
    tally = tally_of(answers)
    passed = passes_exam(tally, questions)
    if passed and questions < FEWEST_EXAM_HANDS:
        result = text(
            f"This exam is too short to count. Take one of {FEWEST_EXAM_HANDS} hands or more.",
            "bold",
        )
    elif passed:
        result = text("PASS", f"bold {GOOD}")
    elif len(answers) < questions:
        result = text(
            f"You stopped the exam at {len(answers)} of {questions}, so this is no pass and no "
            "fail.",
            "bold",
        )
    else:
        result = text("FAIL", f"bold {BAD}")
    time_taken = format_minutes(sum(answer.ms for answer in answers) / 1000)
    lines = [
        result,
        score_line(answers),
        text(f"Time {time_taken}. The pass mark is {PASS_MARK:.0%}."),
    ]
    if passed and questions >= FEWEST_EXAM_HANDS and not keeps_pace(tally, pace):
        lines.append(text(f"But you {too_slow_phrase(tally, pace)}."))
    return lines


def score_line(answers: Sequence[HandAnswer]) -> Text:
    """Return one line with the share of right answers, any hints used, and the time per hand."""
    tally = tally_of(answers)
    if tally.accuracy is None:
        return text("No hands answered.")
    return Text.assemble((format_score(tally), "bold"), hints_and_pace(tally))


def slow_answers_block(answers: Sequence[HandAnswer], pace: float | None, width: int) -> Block:
    """List the right answers that took longer than `pace` seconds, slowest first.

    Only the first few are named. Empty if there are none, or if `pace` is None.
    """
    slow = [answer for answer in answers if answer.is_slow(pace)]
    if not slow:
        return []
    slow.sort(key=lambda answer: -answer.ms)
    lines = [
        text(f"{plural(len(slow), 'right answer')} took longer than your target of {pace:g} s")
    ]
    shown = slow[:_SLOW_ANSWERS_SHOWN]
    times = [
        [text(f"  {hand_name(answer.situation)}: {format_seconds_rounded_up(answer.ms / 1000)}")]
        for answer in shown
    ]
    return lines + flow_blocks(times, width, spaced=False) + and_more_line(len(slow) - len(shown))


def misses_block(
    answers: Sequence[HandAnswer], width: int, most: int = _MISSES_SHOWN, noun: str = "mistake"
) -> Block:
    """List up to `most` of the wrong answers, costliest first, each with the right play.

    A mistake that was made more than once is listed once. The heading counts them as `noun`s.
    """
    groups: dict[_MistakeKey, list[HandAnswer]] = defaultdict(list)
    for answer in answers:
        if not answer.right:
            groups[answer.item, answer.chosen, answer.context.at_count].append(answer)
    if not groups:
        return []
    groups_with_costs = [
        (sum(miss.cost_in_cents for miss in group), group) for group in groups.values()
    ]
    total_cents = sum(cents for cents, _ in groups_with_costs)
    heading = plural(sum(map(len, groups.values())), noun)
    if total_cents:
        heading += f", costing {format_cost(total_cents, 1)}"
    lines = [text(heading)]
    costliest_first = sorted(groups_with_costs, key=lambda entry: -entry[0])
    for cents, group in costliest_first[:most]:
        miss = group[0]
        if len(group) > 1:
            hand = f"{miss.item.cell}{at_count_suffix(miss)} (x{len(group)})"
        else:
            hand = hand_name(miss.situation) + at_count_suffix(miss)
        cost = (f"{format_cost(cents, 1):>11}" if cents else "", QUIET)
        if width >= 76:
            lines.append(Text.assemble(f"  {hand:<33} {play_correction(miss):<28}", cost))
        else:
            lines += [text(f"  {hand}"), Text.assemble(f"    {play_correction(miss):<23}", cost)]
    return lines + and_more_line(len(groups) - most)
