"""The results that are printed after `coach play`, a counting drill or the counting exam."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app import stage
from coach.app.counting.news import CountDrillOver, CountingExamOver, CountingNews
from coach.counting.training.play import CountingPlay
from coach.game.money import cash
from coach.learning.answer import Answer, HandAnswer
from coach.practice.ledger import Ledger
from coach.strategy.prose import plural
from coach.ui.counting.exam import exam_mistakes_table, exam_next_steps, exam_verdict_lines
from coach.ui.counting.summaries import (
    best_times_lines,
    counting_scores,
    wrong_bets,
    wrong_bets_block,
)
from coach.ui.layout import Block, money_style, stack_blocks, text
from coach.ui.reports.summaries import misses_block, score_line


def counting_summary(summary: CountingNews, width: int) -> Block:
    """Report how a counting drill or the counting exam went."""
    match summary:
        case CountDrillOver(answers, bests, previous_bests):
            return counting_scores(answers) + best_times_lines(bests, previous_bests)
        case CountingExamOver(_, result, answers, system):
            return stack_blocks(
                exam_verdict_lines(result),
                exam_mistakes_table(result),
                _wrong_plays_and_bets(answers, width),
                exam_next_steps(result, system),
            )


def _result_breakdown(ledger: Ledger, costs: Mapping[str, int]) -> Block:
    """Break the money won or lost into the expected result, the cost of mistakes, and luck.

    `costs` holds the cents lost to each kind of mistake, by its label.
    """
    if not ledger.rounds:
        return []
    return [
        text(f"{plural(ledger.rounds, 'round')}, {cash(ledger.staked)} bet", "bold"),
        _money_line("Perfect play averages", ledger.expected),
        *(_money_line(label, -cents) for label, cents in costs.items()),
        _money_line("Luck", ledger.luck),
        _money_line("Result", ledger.result, f"bold {money_style(ledger.result)}"),
    ]


def play_summary(summary: stage.PlayOver, width: int) -> Block:
    """Report on the rounds played with play money: accuracy, mistakes, result and bankroll."""
    play = summary.play
    answers = summary.sitting.answers
    hands = summary.sitting.hands
    notes = ["The last round was not finished, so your bet is returned."] if play.voided else []
    notes.append(f"You have {cash(play.bankroll)} of play money.")
    if isinstance(play, CountingPlay):
        scores = counting_scores(answers)
        mistakes = _wrong_plays_and_bets(answers, width)
        costs_by_cause = play.mistake_tracker.costs(play.ledger)
        costs = {f"Mistakes in {cause}": cents for cause, cents in costs_by_cause.items()}
    else:
        scores = [score_line(hands)] if hands else []
        mistakes = misses_block(hands, width, most=len(hands))
        costs = {"Your mistakes": play.ledger.mistakes}
        notes.append(_long_run_note(summary.house_edge))
    return stack_blocks(
        scores, mistakes, _result_breakdown(play.ledger, costs), [*map(text, notes)]
    )


def _wrong_plays_and_bets(answers: Sequence[Answer], width: int) -> Block:
    """List a card counter's costliest wrong plays, and then their commonest wrong bets."""
    bets = wrong_bets(answers)
    hands = [answer for answer in answers if isinstance(answer, HandAnswer)]
    has_wrong_plays = not all(answer.right for answer in hands)
    most_of_each = 2 if bets and has_wrong_plays else 4  # so that they fit on one screen
    plays_block = misses_block(hands, width, most_of_each, noun="wrong play")
    return plays_block + wrong_bets_block(bets, most_of_each)


def _long_run_note(house_edge: float) -> str:
    """Say who wins in the long run against perfect play, and by how much."""
    if house_edge > 0:
        return (
            f"Perfect play does not beat this table: the house keeps {house_edge:.2%} of what "
            "you bet, in the long run."
        )
    return (
        f"These rules would give perfect play an edge of {-house_edge:.2%}. That is rare: "
        "check them before you count on it."
    )


def _money_line(label: str, cents: int, style: str = "") -> Text:
    """Return an indented line with a label and a signed amount of money, aligned in columns."""
    return text(f"  {label:<21}{cash(cents, signed=True, exact=True):>12}", style)
