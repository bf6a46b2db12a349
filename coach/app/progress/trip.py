"""The page for the night before a visit to the table."""

from typing import NamedTuple

from coach.app.home import Home
from coach.app.progress.odds import Odds, OddsRequest
from coach.app.progress.student import Outlook, outlook, student_at
from coach.game.rule import Affects
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import usual_questions
from coach.learning.item import Item
from coach.learning.readiness import weakest
from coach.strategy.table import Table

_WEAKEST = 5


class Check(NamedTuple):
    """A rule to confirm at the table."""

    words: str
    assumed: bool


class Briefing(NamedTuple):
    table: Table
    bet: int
    outlook: Outlook
    weakest: list[Item]
    checks: list[Check]


class TripShown(NamedTuple):
    briefing: Briefing
    odds: Odds
    request: OddsRequest


def briefing(home: Home, table: Table) -> Briefing:
    with student_at(home, table) as student:
        weak = [decision.item for decision in weakest(student.learner, student.decisions)]
        return Briefing(
            table, home.bet_at(table.rules), outlook(student), weak[:_WEAKEST], _checks(table)
        )


def _checks(table: Table) -> list[Check]:
    """The payout first, since no play makes up for a bad one."""
    usual = usual_questions(table.rules)
    rules = [
        rule
        for rule in RULEBOOK
        if rule.key in usual or (rule.key in table.assumed and rule.affects is not Affects.NOTHING)
    ]
    rules.sort(key=lambda rule: rule.affects is not Affects.PAYOUT)
    return [
        Check(rule.option(getattr(table.rules, rule.key)).words, rule.key in table.assumed)
        for rule in rules
    ]
