"""The page to read on the night before a visit to the casino."""

from typing import NamedTuple

from coach.app.home import Home
from coach.app.progress.odds import (
    USUAL_VISIT,
    MoneyToBring,
    OddsRequest,
    TableOdds,
    flat_bet_odds_at_tables,
    money_to_bring,
)
from coach.app.progress.student import Outlook, outlook, student_at
from coach.app.stage import Waiting
from coach.game.rule import Affects
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import rule_keys_to_check
from coach.learning.item import Item
from coach.learning.readiness import weakest_decisions
from coach.strategy.table import Table

_WEAKEST_SHOWN = 5


class RuleToCheck(NamedTuple):
    """A rule to confirm at the table."""

    words: str  # the rule and its value, in words
    assumed: bool  # the player has not confirmed it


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


def build_trip_report(
    home: Home, table_name: str | None, seed: int, waiting: Waiting
) -> TripReport:
    """Prepare the page for a casino trip: weak hands, rules to check, odds and money to bring.

    It is for a visit of the usual length to the named table, or else to the player's own.
    """
    request = USUAL_VISIT._replace(seed=seed)
    (odds,) = flat_bet_odds_at_tables(home, [table_name], request, waiting)
    bring = money_to_bring(home, odds, request)
    return TripReport(_build_briefing(home, odds.table), odds, request, bring)


def _build_briefing(home: Home, table: Table) -> TripBriefing:
    """Gather the player's readiness, their weakest hands and the rules to check at this table."""
    with student_at(home, table) as student:
        weak = [decision.item for decision in weakest_decisions(student.learner, student.decisions)]
        return TripBriefing(
            table,
            home.bet_at(table.rules),
            outlook(student),
            weak[:_WEAKEST_SHOWN],
            _rules_to_check(table),
        )


def _rules_to_check(table: Table) -> list[RuleToCheck]:
    """The rules to confirm at the casino: the usual ones, and any assumed one that matters.

    The payout comes first, since no play makes up for a bad one.
    """
    usual = rule_keys_to_check(table.rules)
    rules = [
        rule
        for rule in RULEBOOK
        if rule.key in usual or (rule.key in table.assumed and rule.affects is not Affects.NOTHING)
    ]
    rules.sort(key=lambda rule: rule.affects is not Affects.PAYOUT)
    checks = []
    for rule in rules:
        words = rule.option(getattr(table.rules, rule.key)).words
        checks.append(RuleToCheck(words, assumed=rule.key in table.assumed))
    return checks
