"""How a spell at the table went, or a counter's test-out or drill on the count."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app import stage
from coach.app.counting.news import CountDrillOver, CountingNews, TestOutOver
from coach.counting.training.play import CountingPlay
from coach.game.money import cash
from coach.learning.answer import Answer, HandAnswer
from coach.practice.ledger import Ledger
from coach.strategy.prose import plural
from coach.ui.counting.summaries import bests_lines, skills_of, wrong_bets, wrong_bets_block
from coach.ui.counting.test_out import result_lead, result_table, what_is_next
from coach.ui.layout import Block, money_style, stacked, text
from coach.ui.reports.summaries import misses_block, score_line


def counting_summary(news: CountingNews, width: int) -> Block:
    match news:
        case CountDrillOver(answers, bests, before):
            return skills_of(answers) + bests_lines(bests, before)
        case TestOutOver(_, result, answers, system):
            slips = _counters_slips(answers, width)
            return stacked(
                result_lead(result), result_table(result), slips, what_is_next(result, system)
            )


def _account(ledger: Ledger, costs: Mapping[str, int]) -> Block:
    """The result, as what was expected, what each kind of mistake cost, and luck."""
    if not ledger.rounds:
        return []
    return [
        text(f"{plural(ledger.rounds, 'round')}, {cash(ledger.staked)} bet", "bold"),
        _figure("Perfect play expects", ledger.expected),
        *(_figure(label, -cents) for label, cents in costs.items()),
        _figure("Luck", ledger.luck),
        _figure("Result", ledger.result, f"bold {money_style(ledger.result)}"),
    ]


def play_summary(over: stage.PlayOver, width: int) -> Block:
    play, answers, hands = over.play, over.sitting.answers, over.sitting.hands
    notes = ["The unfinished round is void: its bets are back."] if play.voided else []
    notes.append(f"Bankroll {cash(play.bankroll)}.")
    if isinstance(play, CountingPlay):
        scores, slips = skills_of(answers), _counters_slips(answers, width)
        costs = {f"Slips in {why}": cents for why, cents in play.blame.costs(play.ledger).items()}
    else:
        scores = [score_line(hands)] if hands else []
        slips = misses_block(hands, width, len(hands))
        costs = {"Your mistakes": play.ledger.mistakes}
        notes.append(_in_the_long_run(over.house_edge))
    return stacked(scores, slips, _account(play.ledger, costs), [*map(text, notes)])


def _counters_slips(answers: Sequence[Answer], width: int) -> Block:
    bets, hands = wrong_bets(answers), [a for a in answers if isinstance(a, HandAnswer)]
    most = 2 if bets and not all(answer.right for answer in hands) else 4  # of each, to fit
    return misses_block(hands, width, most, "wrong play") + wrong_bets_block(bets, most)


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
    return text(f"  {label:<21}{cash(cents, signed=True, exact=True):>12}", style)
