"""Looking up a hand or a chart, by basic strategy or at a count."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.app.solutions import audit_chart, grader_for, house_edge, solution_for
from coach.app.stage import Waiting
from coach.errors import CoachError
from coach.game.actions import Action, why_not_allowed
from coach.game.payout import is_finished
from coach.notation.hands import parse_hand_question
from coach.strategy.advice import Advice, advice_for
from coach.strategy.audit import ChartAudit
from coach.strategy.rule_changes import rule_changes
from coach.strategy.table import Table

if TYPE_CHECKING:  # counting is loaded only by those who count
    from coach.counting.strategy import CountingStrategy, StrategyAtCount


class HandReport(NamedTuple):
    """The advice on one hand that the player looked up."""

    table: Table
    advice: Advice
    free: bool  # the house put up the hand's stake, at a Free Bet table
    played: Action | None  # the play that the player asked to have graded
    cost: float  # of that play, in bets
    at: "StrategyAtCount | None"  # None for basic strategy
    # Finds the changes of rule that would make each other play right. Slow until it is cached.
    rule_changes: Callable[[], Mapping[Action, list[str]]] | None


class ChartReport(NamedTuple):
    table: Table
    house_edge: float
    at: "StrategyAtCount | None"  # None for basic strategy


class ChartCheckReport(NamedTuple):
    table: Table
    audit: ChartAudit
    counting: "CountingStrategy | None"  # where the table has indices of its own


def look_up_hand(
    home: Home,
    table: Table,
    at_count: "StrategyAtCount | None",
    words: Sequence[str],
    hands: int,
    played: Action | None,
    *,
    free: bool,
) -> HandReport:
    """Give the right play for a typed hand, by basic strategy or at a count, with the reasons.

    `words` are the cards and the upcard as typed, and `hands` is how many hands the player has
    after splitting. A `played` action is priced too, and must be legal. `free` says that the casino
    put up this hand's bet, at a Free Bet table.
    """
    grader = at_count.grader if at_count else grader_for(home, table)
    hand = parse_hand_question(grader, words, hands, free=free)
    why_illegal = why_not_allowed(grader.rules, hand, played) if played else None
    if why_illegal:
        raise CoachError(why_illegal, f"Use {', '.join(hand.legal)}.", argument="played")
    advice = at_count.advice(hand, played) if at_count else advice_for(grader, hand, played)
    cost = 0.0
    if played:
        cost = grader.grade(hand, played).cost or 0.0
    changes = None
    # Plays under other rules come from the solver, so are not compared with an edited cell.
    if (
        not is_finished(grader.rules, hand.state)
        and not at_count
        and not grader.solver_play_if_different(hand)
    ):
        changes = partial(rule_changes, grader.rules, hand, partial(solution_for, home))
    return HandReport(grader.table, advice, hand.free, played, cost, at_count, changes)


def look_up_chart(home: Home, table: Table, at_count: "StrategyAtCount | None") -> ChartReport:
    """The table's chart and house edge, by basic strategy or else at the given count."""
    if at_count:
        return ChartReport(at_count.table, at_count.grader.solution.house_edge, at_count)
    return ChartReport(table, house_edge(home, table), None)


def check_chart(home: Home, table: Table, waiting: Waiting) -> ChartCheckReport:
    """Compare the table's chart, and any index plays of its own, with the solver's."""
    counting = None
    if table.indices:
        from coach.app.counting.setup import build_counting_strategy

        counting = build_counting_strategy(home, table, CountingChoices(), waiting)
    return ChartCheckReport(table, audit_chart(home, table), counting)
