"""The page for the night before a visit to the table."""

from typing import NamedTuple

from coach.app.home import Home
from coach.app.progress.odds import (
    USUAL_VISIT,
    MoneyToBring,
    OddsRequest,
    TableOdds,
    money_to_bring,
    odds_at,
)
from coach.app.progress.student import Outlook, outlook, student_at
from coach.app.stage import Waiting
from coach.game.rule import Affects
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import usual_questions
from coach.learning.item import Item
from coach.learning.readiness import weakest
from coach.strategy.table import Table

_WEAKEST = 5


class RuleToCheck(NamedTuple):
    """A rule to confirm at the table."""

    words: str
    assumed: bool


class TripBriefing(NamedTuple):
    table: Table
    bet: int
    outlook: Outlook
    weakest: list[Item]
    checks: list[RuleToCheck]


class TripReport(NamedTuple):
    briefing: TripBriefing
    odds: TableOdds
    request: OddsRequest
    bring: MoneyToBring


def trip_at(home: Home, name: str | None, seed: int, waiting: Waiting) -> TripReport:
    """For the usual visit to the table with this name, or else to the player's own."""
    request = USUAL_VISIT._replace(seed=seed)
    (odds,) = odds_at(home, [name], request, waiting)
    bring = money_to_bring(home, odds, request)
    return TripReport(_briefing(home, odds.table), odds, request, bring)


def _briefing(home: Home, table: Table) -> TripBriefing:
    with student_at(home, table) as student:
        weak = [decision.item for decision in weakest(student.learner, student.decisions)]
        return TripBriefing(
            table, home.bet_at(table.rules), outlook(student), weak[:_WEAKEST], _checks(table)
        )


def _checks(table: Table) -> list[RuleToCheck]:
    """The payout first, since no play makes up for a bad one."""
    usual = usual_questions(table.rules)
    rules = [
        rule
        for rule in RULEBOOK
        if rule.key in usual or (rule.key in table.assumed and rule.affects is not Affects.NOTHING)
    ]
    rules.sort(key=lambda rule: rule.affects is not Affects.PAYOUT)
    return [
        RuleToCheck(rule.option(getattr(table.rules, rule.key)).words, rule.key in table.assumed)
        for rule in rules
    ]
