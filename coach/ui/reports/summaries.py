"""How a drill, an exam or a lesson went."""

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from coach.app import stage
from coach.game.actions import Action
from coach.game.money import priced
from coach.learning.answer import CountValue, HandAnswer
from coach.learning.item import Item
from coach.learning.readiness import FEWEST_HANDS, PASS_MARK, keeps_pace, passes
from coach.learning.stats import tally_of
from coach.strategy.prose import plural
from coach.ui.layout import BAD, GOOD, QUIET, Block, and_more, drawn, flow, stacked, text
from coach.ui.phrases import (
    at_count,
    correction,
    hand_name,
    hints_and_pace,
    minutes,
    score,
    seconds_up,
    too_slow,
)
from coach.ui.reports.challenges import challenge_score, misses_explained, recall_report

_MISSES_SHOWN = 10
_SLOW_ANSWERS_SHOWN = 6
_Slip = tuple[Item, Action | None, CountValue | None]


def summary_report(summary: stage.Summary, width: int) -> Block:
    match summary:
        case stage.LessonOver(step, passed=True):
            edge = (
                f". With the lessons up to this one, the house edge is {step.house_edge:.2%}."
                if step.cells
                else ""
            )
            return [Text.assemble((drawn("✓ "), GOOD), step.content.title, edge)]
        case stage.NoLessonLeft():
            return [text("You have done every lesson.")]
        case stage.LessonOver(hands=[]):
            return []
        case stage.DrillOver(hands, pace):
            return stacked(
                [score_line(hands)], slow_lines(hands, pace, width), misses_block(hands, width)
            )
        case stage.LessonOver(hands=hands):
            return stacked([score_line(hands)], misses_block(hands, width))
        case stage.ChallengeOver(hands=[]):
            return [score_line([])]
        case stage.ChallengeOver(hands):
            return stacked(
                [*challenge_score(summary), score_line(hands)], misses_explained(summary)
            )
        case stage.RecallOver():
            return recall_report(summary, width)
        case stage.ExamOver():
            hands = summary.hands
            return stacked(exam_verdict(summary), misses_block(hands, width, len(hands)))


def exam_verdict(exam: stage.ExamOver) -> Block:
    answers, questions, pace = exam
    tally = tally_of(answers)
    passed = passes(tally, questions)
    if passed and questions < FEWEST_HANDS:
        result = text(f"Too few hands to show anything: take {FEWEST_HANDS} or more.", "bold")
    elif passed:
        result = text("PASS", f"bold {GOOD}")
    elif len(answers) < questions:
        result = text(f"Stopped at {len(answers)} of {questions}: no pass, and no fail.", "bold")
    else:
        result = text("FAIL", f"bold {BAD}")
    taken = minutes(sum(answer.ms for answer in answers) / 1000)
    lines = [result, score_line(answers), text(f"Time {taken}. The pass mark is {PASS_MARK:.0%}.")]
    if passed and questions >= FEWEST_HANDS and not keeps_pace(tally, pace):
        lines.append(text(f"But you {too_slow(tally, pace)}."))
    return lines


def score_line(answers: Sequence[HandAnswer]) -> Text:
    tally = tally_of(answers)
    if tally.accuracy is None:
        return text("No hands answered.")
    return Text.assemble((score(tally), "bold"), hints_and_pace(tally))


def slow_lines(answers: Sequence[HandAnswer], pace: float | None, width: int) -> Block:
    """The right answers that took longer than the pace, if there were any."""
    slow = sorted((answer for answer in answers if answer.is_slow(pace)), key=lambda a: -a.ms)
    if not slow:
        return []
    lines = [text(f"{plural(len(slow), 'right answer')} took longer than your pace of {pace:g} s")]
    shown = slow[:_SLOW_ANSWERS_SHOWN]
    times = [[text(f"  {hand_name(a.situation)}: {seconds_up(a.ms / 1000)}")] for a in shown]
    return lines + flow(times, width, spaced=False) + and_more(len(slow) - len(shown))


def misses_block(
    answers: Sequence[HandAnswer], width: int, most: int = _MISSES_SHOWN, noun: str = "mistake"
) -> Block:
    """The same slip made twice is one line, and the dearest come first."""
    slips: dict[_Slip, list[HandAnswer]] = defaultdict(list)
    for miss in (answer for answer in answers if not answer.right):
        slips[miss.item, miss.chosen, miss.context.at_count].append(miss)
    if not slips:
        return []
    costs = [(sum(miss.cents for miss in alike), alike) for alike in slips.values()]
    lost, misses = sum(cents for cents, _ in costs), sum(map(len, slips.values()))
    lines = [text(plural(misses, noun) + f", costing {priced(lost, 1)}" * bool(lost))]
    for cents, (miss, *again) in sorted(costs, key=lambda entry: -entry[0])[:most]:
        hand = hand_name(miss.situation) + at_count(miss)
        if again:
            hand = f"{miss.item.cell}{at_count(miss)} (x{len(again) + 1})"
        cost = (f"{priced(cents, 1):>11}" if cents else "", QUIET)
        if width >= 76:
            lines.append(Text.assemble(f"  {hand:<33} {correction(miss):<28}", cost))
        else:
            lines += [text(f"  {hand}"), Text.assemble(f"    {correction(miss):<23}", cost)]
    return lines + and_more(len(slips) - most)
