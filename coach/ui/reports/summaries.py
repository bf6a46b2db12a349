"""How a drill, an exam or a spell at the table went."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app import stage
from coach.counting.training.play import CountingPlay
from coach.game.actions import Action
from coach.game.money import dollars, priced
from coach.learning.answer import Answer, CountValue, HandAnswer
from coach.learning.item import Item
from coach.learning.readiness import FEWEST_HANDS, PASS_MARK, keeps_pace, passes
from coach.learning.stats import tally_of
from coach.practice.ledger import Ledger
from coach.ui.counting.summaries import bests_lines, skills_of, wrong_bets, wrong_bets_block
from coach.ui.counting.test_out import result_lead, result_table, what_is_next
from coach.ui.layout import BAD, GOOD, QUIET, Block, and_more, drawn, money_style, stacked, text
from coach.ui.phrases import (
    at_count,
    correction,
    hand_name,
    hints_and_pace,
    minutes,
    plural,
    score,
    too_slow,
)

_MISSES_SHOWN = 10
_Slip = tuple[Item, Action | None, CountValue | None]


def summary_report(summary: stage.Summary, width: int) -> Block:
    match summary:
        case stage.LessonOver(step, passed=True):
            edge = f". House edge: {step.house_edge:.2%}" if step.cells else ""
            return [Text.assemble((drawn("✓ "), GOOD), step.content.title, edge)]
        case stage.NoLessonLeft():
            return [text("You have done every lesson.")]
        case stage.LessonOver(hands=[]):
            return []
        case stage.DrillOver(hands=hands) | stage.LessonOver(hands=hands):
            return stacked([_score(hands)], _misses(hands, width))
        case stage.ExamOver():
            return _exam_summary(summary, width)
        case stage.CountsOver(answers, bests, before):
            return skills_of(answers) + bests_lines(bests, before)
        case stage.TestOutOver(_, result, answers, system):
            slips = _counters_slips(answers, width)
            return stacked(
                result_lead(result), result_table(result), slips, what_is_next(result, system)
            )
        case stage.PlayOver():
            return _play_summary(summary, width)


def _exam_summary(exam: stage.ExamOver, width: int) -> Block:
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
    lines = [result, _score(answers), text(f"Time {taken}. The pass mark is {PASS_MARK:.0%}.")]
    if passed and questions >= FEWEST_HANDS and not keeps_pace(tally, pace):
        lines.append(text(f"But you {too_slow(tally, pace)}."))
    return stacked(lines, _misses(answers, width, len(answers)))


def _account(ledger: Ledger, costs: Mapping[str, int]) -> Block:
    """The result, as what was expected, what each kind of mistake cost, and luck."""
    if not ledger.rounds:
        return []
    return [
        text(f"{plural(ledger.rounds, 'round')}, {dollars(ledger.staked)} bet", "bold"),
        _figure("Perfect play expects", ledger.expected),
        *(_figure(label, -cents) for label, cents in costs.items()),
        _figure("Luck", ledger.luck),
        _figure("Result", ledger.result, f"bold {money_style(ledger.result)}"),
    ]


def _play_summary(over: stage.PlayOver, width: int) -> Block:
    play, answers, hands = over.play, over.sitting.answers, over.sitting.hands
    notes = ["The unfinished round is void: its bets are back."] if play.voided else []
    notes.append(f"Bankroll {dollars(play.bankroll)}.")
    if isinstance(play, CountingPlay):
        scores, slips = skills_of(answers), _counters_slips(answers, width)
        costs = {f"Slips in {why}": cents for why, cents in play.blame.costs(play.ledger).items()}
    else:
        scores = [_score(hands)] if hands else []
        slips = _misses(hands, width, len(hands))
        costs = {"Your mistakes": play.ledger.mistakes}
        notes.append(_in_the_long_run(over.house_edge))
    return stacked(scores, slips, _account(play.ledger, costs), [*map(text, notes)])


def _counters_slips(answers: Sequence[Answer], width: int) -> Block:
    bets, hands = wrong_bets(answers), [a for a in answers if isinstance(a, HandAnswer)]
    most = 2 if bets and not all(answer.right for answer in hands) else 4  # of each, to fit
    return _misses(hands, width, most, "wrong play") + wrong_bets_block(bets, most)


def _in_the_long_run(house_edge: float) -> str:
    if house_edge > 0:
        return (
            f"Perfect play does not beat this table: the house keeps {house_edge:.2%} of what "
            "you bet, in the long run."
        )
    return (
        f"These rules would give perfect play an edge of {-house_edge:.2%}. That is rare: "
        "check them before you count on it."
    )


def _figure(label: str, cents: int, style: str = "") -> Text:
    return text(f"  {label:<21}{dollars(cents, signed=True, exact=True):>12}", style)


def _score(answers: Sequence[HandAnswer]) -> Text:
    tally = tally_of(answers)
    if tally.accuracy is None:
        return text("No hands answered.")
    return Text.assemble((score(tally), "bold"), hints_and_pace(tally))


def _misses(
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
