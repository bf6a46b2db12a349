"""The JSON for `stats` and `trip`."""

from collections.abc import Mapping
from datetime import date
from typing import TypedDict

from coach.app.progress.stats_report import StatsReport
from coach.app.progress.student import Outlook
from coach.app.progress.trip import TripReport
from coach.game.actions import Action
from coach.game.cards import UPCARDS, rank_of_value
from coach.game.money import format_decimal
from coach.learning.answer import Mode, Skill
from coach.learning.memory import Mastery
from coach.learning.readiness import passes_exam
from coach.learning.records import PastRun
from coach.learning.speed import SlowHand
from coach.learning.stats import Leak, PastSitting
from coach.strategy.chart import SECTIONS, Cell, RowKind
from coach.ui.counting.exam import reasons_not_ready_to_count
from coach.ui.json.common import CellJson, TallyJson, cell_json, row_key, tally_json
from coach.ui.json.counting_summaries import BestTimesJson, best_times_json
from coach.ui.json.settings import TripPlanJson, trip_plan_json
from coach.ui.phrases import NEXT_COMMANDS, drill_command
from coach.ui.reports.outlook import reasons_not_ready
from coach.ui.reports.trip import describe_rule_to_check


class LeakJson(CellJson):
    play: Action
    fallback: bool
    cost: float
    per_100_hands: str
    command: str


class SlowHandJson(CellJson):
    play: Action
    fallback: bool
    seconds: float


class RecordJson(TypedDict):
    mode: Mode
    drill: str
    score: int
    day: str


class ExamJson(TallyJson):
    day: str
    questions: int | None
    passed: bool


class OutlookJson(TripPlanJson):
    """Whether the player is ready for a casino, their past exams, and what to do next."""

    ready: bool
    not_ready: list[str]
    unproven: float
    retained: float
    next: str
    exams: list[ExamJson]
    best_pace: float | None


class StatsJson(TallyJson, OutlookJson):
    table: str | None
    by_type: Mapping[RowKind, TallyJson]
    by_action: Mapping[Action, TallyJson]
    by_upcard: Mapping[str, TallyJson]
    by_day: Mapping[str, TallyJson]
    streak: int
    best_streak: int
    days_in_a_row: int
    due: int
    due_tomorrow: int
    mastery: Mapping[RowKind, Mapping[str, list[Mastery | None]]]
    leaks: list[LeakJson]
    slowest: list[SlowHandJson]
    records: list[RecordJson]
    coverage: float
    house_edge: float
    player_house_edge: float | None
    player_house_edge_range: list[float] | None
    counting: Mapping[Skill, TallyJson]
    counting_bests: BestTimesJson
    counting_ready: bool
    counting_not_ready: list[str]


def stats_json(report: StatsReport) -> StatsJson:
    """Return the JSON for all of the player's statistics, including readiness and counting."""
    stats = report.stats
    mastery = stats.heat_map()
    player_edge = stats.player_edge()
    return {
        "table": stats.scope.rules,
        **tally_json(stats.overall),
        "by_type": {kind: tally_json(tally) for kind, tally in stats.by_kind.items()},
        "by_action": {action: tally_json(tally) for action, tally in stats.by_action.items()},
        "by_upcard": {
            rank_of_value(upcard): tally_json(tally) for upcard, tally in stats.by_upcard.items()
        },
        "by_day": {
            str(date.fromordinal(day)): tally_json(tally) for day, tally in stats.by_day.items()
        },
        "streak": stats.streak,
        "best_streak": stats.best_streak,
        "days_in_a_row": stats.days_in_a_row,
        "due": stats.count_due(),
        "due_tomorrow": stats.count_due(1),
        "mastery": {
            kind: {
                row_key(row): [mastery.get(Cell(row, upcard)) for upcard in UPCARDS] for row in rows
            }
            for kind, rows in SECTIONS.items()
        },
        "leaks": [_leak_json(leak, report.bet) for leak in stats.leaks()],
        "slowest": [_slow_hand_json(hand) for hand in stats.slowest()],
        "records": [_record_json(run) for run in report.records],
        "coverage": stats.coverage(),
        "house_edge": stats.edges.perfect,
        "player_house_edge": player_edge.likely if player_edge else None,
        "player_house_edge_range": [player_edge.low, player_edge.high] if player_edge else None,
        **_outlook_json(report.outlook, report.bet),
        "counting": {skill: tally_json(tally) for skill, tally in report.counting_tallies.items()},
        "counting_bests": best_times_json(report.bests),
        "counting_ready": report.counting_readiness.ready,
        "counting_not_ready": reasons_not_ready_to_count(report.counting_readiness),
    }


def _leak_json(leak: Leak, bet: int) -> LeakJson:
    """Return the JSON for a hand that the player has lately played wrong, with its cost.

    The cost is given in bets a round, and as money per 100 hands at `bet` cents each.
    """
    return {
        **cell_json(leak.item.cell),
        "play": leak.item.play,
        "fallback": leak.item.fallback,
        "cost": leak.per_round,
        "per_100_hands": format_decimal(round(100 * leak.per_round * bet)),
        "command": drill_command(leak.item.cell),
    }


def _slow_hand_json(hand: SlowHand) -> SlowHandJson:
    """Return the JSON for a hand that the player gets right but slowly."""
    return {
        **cell_json(hand.item.cell),
        "play": hand.item.play,
        "fallback": hand.item.fallback,
        "seconds": hand.seconds,
    }


def _record_json(run: PastRun) -> RecordJson:
    """Return the JSON for one of the player's best sprint or streak scores."""
    day = str(date.fromordinal(run.day))
    return {"mode": run.mode, "drill": run.drill_name, "score": run.score, "day": day}


def _outlook_json(outlook: Outlook, bet: int) -> OutlookJson:
    """Return the JSON for whether the player is ready for a casino, and what to do next.

    `bet`, in cents, prices any mistakes in their chart, among the reasons for not being ready.
    """
    return {
        "ready": outlook.readiness.ready,
        "not_ready": reasons_not_ready(outlook.readiness, bet),
        "unproven": outlook.readiness.unproven,
        "retained": outlook.readiness.retained,
        "next": NEXT_COMMANDS[outlook.next],
        "exams": [_exam_json(exam) for exam in outlook.exams],
        "best_pace": outlook.best_pace,
        **trip_plan_json(outlook.trip),
    }


def _exam_json(exam: PastSitting) -> ExamJson:
    """Return the JSON for a past exam: its date, its score, and whether it was passed."""
    return {
        "day": str(date.fromordinal(exam.day)),
        "questions": exam.questions,
        **tally_json(exam.tally),
        "passed": passes_exam(exam.tally, exam.questions),
    }


class WeakHandJson(CellJson):
    action: Action
    fallback: bool


class TripJson(TypedDict):
    table: str
    date: str | None
    ready: bool
    not_ready: list[str]
    minutes_a_day: int | None
    weakest: list[WeakHandJson]
    check: list[str]
    bet: str
    rounds: int
    bring: str
    chance_to_last: float


def trip_json(report: TripReport) -> TripJson:
    """Return the JSON briefing for a casino trip: readiness, weak hands, rules to check, money."""
    briefing = report.briefing
    readiness = briefing.outlook.readiness
    plan = trip_plan_json(briefing.outlook.trip)
    return {
        "table": briefing.table.name,
        "date": plan["trip"],
        "ready": readiness.ready,
        "not_ready": reasons_not_ready(readiness, briefing.bet),
        "minutes_a_day": plan["minutes_a_day"],
        "weakest": [
            {**cell_json(item.cell), "action": item.play, "fallback": item.fallback}
            for item in briefing.weakest
        ],
        "check": [describe_rule_to_check(check) for check in briefing.checks],
        "bet": format_decimal(briefing.bet),
        "rounds": report.request.rounds,
        "bring": format_decimal(report.bring.cents),
        "chance_to_last": report.bring.chance,
    }
