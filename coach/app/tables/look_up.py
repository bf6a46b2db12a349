"""Looking up a hand or a chart, by basic strategy or at a count."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.app.solutions import audit_of, grader_for, house_edge, solution_for
from coach.app.stage import Waiting
from coach.errors import CoachError
from coach.game.actions import Action, refusal
from coach.game.payout import is_finished
from coach.notation.hands import read_words
from coach.strategy.advice import Advice, advice_for
from coach.strategy.audit import ChartAudit
from coach.strategy.rule_changes import rule_changes
from coach.strategy.table import Table

if TYPE_CHECKING:  # counting is loaded only by those who count
    from coach.counting.strategy import CountingStrategy, StrategyAtCount


class HandReport(NamedTuple):
    table: Table
    advice: Advice
    free: bool
    played: Action | None
    cost: float  # of what was played
    at: "StrategyAtCount | None"
    rule_changes: Callable[[], Mapping[Action, list[str]]] | None  # which is slow at first


class ChartReport(NamedTuple):
    table: Table
    house_edge: float
    at: "StrategyAtCount | None"


class ChartCheckReport(NamedTuple):
    table: Table
    audit: ChartAudit
    counting: "CountingStrategy | None"  # where the table has indices of its own


def look_up_hand(
    home: Home,
    table: Table,
    at: "StrategyAtCount | None",
    words: Sequence[str],
    hands: int,
    played: Action | None,
    *,
    free: bool,
) -> HandReport:
    grader = at.grader if at else grader_for(home, table)
    hand = read_words(grader, words, hands, free=free)
    if played and (why := refusal(grader.rules, hand, played)):
        raise CoachError(why, f"Use {', '.join(hand.legal)}.", argument="played")
    advice = at.advice(hand, played) if at else advice_for(grader, hand, played)
    cost = (grader.grade(hand, played).cost or 0.0) if played else 0.0
    changes = None
    # The other tables' plays are the solver's, so they would not square with an edited cell.
    if not is_finished(grader.rules, hand.state) and not at and not grader.disputed(hand):
        changes = partial(rule_changes, grader.rules, hand, partial(solution_for, home))
    return HandReport(grader.table, advice, hand.free, played, cost, at, changes)


def look_up_chart(home: Home, table: Table, at: "StrategyAtCount | None") -> ChartReport:
    if at:
        return ChartReport(at.table, at.grader.solution.house_edge, at)
    return ChartReport(table, house_edge(home, table), None)


def check_chart(home: Home, table: Table, waiting: Waiting) -> ChartCheckReport:
    counting = None
    if table.indices:
        from coach.app.counting.setup import counting_at

        counting = counting_at(home, table, CountingChoices(), waiting)
    return ChartCheckReport(table, audit_of(home, table), counting)
