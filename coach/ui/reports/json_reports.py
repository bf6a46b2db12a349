"""The JSON of reports and summaries. docs/interfaces.md promises the names of its fields."""

from collections.abc import Mapping, Sequence
from datetime import date

from coach.app import stage
from coach.app.home import Home
from coach.app.practice.course import Courses
from coach.app.progress.odds import Odds, OddsRequest
from coach.app.progress.standing import Standing
from coach.app.progress.student import Outlook, Trip
from coach.app.progress.trip import Briefing
from coach.app.tables.assumptions import TableShown
from coach.app.tables.look_up import ChartChecked, ChartLookedUp, HandLookedUp
from coach.counting.training.play import CountingPlay
from coach.game.cards import UPCARDS, rank_worth
from coach.game.money import decimal
from coach.game.rulebook import RULE_KEYS, plain_rules
from coach.learning.answer import Answer, HandAnswer
from coach.learning.readiness import FEWEST_HANDS, passes
from coach.learning.stats import tally_of
from coach.odds.visit import PERCENTILES, Visit
from coach.practice.drills import Drill
from coach.practice.ledger import Ledger
from coach.strategy.audit import Audit, changed_cells
from coach.strategy.chart import ALWAYS, SECTIONS, Cell, When
from coach.strategy.table import Table
from coach.ui.counting.indices import at_count_fields, audit_fields, indices_read_fields
from coach.ui.counting.live import count_fields
from coach.ui.counting.odds import counter_fields
from coach.ui.counting.saved_bets import bets_after_change_fields
from coach.ui.counting.summaries import play_fields
from coach.ui.counting.test_out import counting_obstacles, showing_fields
from coach.ui.fields import Document, cell_fields, coded_fields, row_key, tally_fields
from coach.ui.phrases import NEXT_COMMANDS, drill_command
from coach.ui.reports.outlook import obstacles
from coach.ui.reports.trip import check_in_words


def table(table: Table, house_edge: float) -> Document:
    return {
        "name": table.name,
        "title": table.title,
        "shorthand": table.key,
        "rules": plain_rules(table.rules),
        "assumed": [key for key in RULE_KEYS if key in table.assumed],
        "house_edge": house_edge,
    }


def shown(found: TableShown) -> Document:
    depends = [
        {"rule": key, "cells": [*map(cell_fields, cells)], "cost": cost}
        for key, cells, cost, _ in found.depends
    ]
    return table(found.table, found.house_edge) | {"depends": depends}


def tables(tables: Sequence[tuple[Table, float]], current: str) -> Document:
    return {"current": current, "tables": [table(*entry) for entry in tables]}


def hand(found: HandLookedUp) -> Document:
    played = {"played": found.played, "cost": found.cost} if found.played else {}
    free = {"free": found.free} if found.table.rules.free_bets else {}
    return found.advice._asdict() | free | at_count_fields(found.at) | played


def chart(found: ChartLookedUp) -> Document:
    here = found.table
    special: Document = {
        "by_cards": coded_fields(here, (cell for cell in here.chart.special if cell.row.when.cards))
    }
    if here.rules.free_bets:
        special["free"] = _sections(here, When(free=True))
    return (
        table(here, found.house_edge)
        | _sections(here, ALWAYS)
        | special
        | at_count_fields(found.at)
    )


def _sections(table: Table, when: When) -> Document:
    chart, rules = table.chart, table.rules
    return {
        kind: {row_key(row): chart.row_as_played(row._replace(when=when), rules) for row in rows}
        for kind, rows in SECTIONS.items()
    }


def check(found: ChartChecked) -> Document:
    return _audit(found.audit) | (audit_fields(found.counting.wrong) if found.counting else {})


def _audit(audit: Audit) -> Document:
    wrong = [
        {**cell_fields(cell), "written": written, "best": best, "cost": cost, "fallback": fallback}
        for cell, written, best, cost, fallback in audit.wrong
    ]
    return {
        "wrong": wrong,
        "house_edge": audit.house_edge,
        "best_house_edge": audit.best_house_edge,
    }


def differences(here: Table, there: Table) -> Document:
    cells = changed_cells(here, there)
    changes = [
        {
            **cell_fields(cell),
            "here": here.chart.as_played(cell, here.rules),
            "there": there.chart.as_played(cell, there.rules),
        }
        for cell in cells
    ]
    return {"table": here.name, "other": there.name, "changes": changes}


def standing(found: Standing) -> Document:
    stats = found.stats
    heat, yours = stats.heat_map(), stats.player_edge()
    return {
        "table": stats.scope.rules,
        **tally_fields(stats.overall),
        "by_type": {kind: tally_fields(tally) for kind, tally in stats.by_kind.items()},
        "by_action": {action: tally_fields(tally) for action, tally in stats.by_action.items()},
        "by_upcard": {rank_worth(up): tally_fields(tally) for up, tally in stats.by_upcard.items()},
        "by_day": {str(date.fromordinal(day)): tally_fields(t) for day, t in stats.by_day.items()},
        "streak": stats.streak,
        "best_streak": stats.best_streak,
        "days_in_a_row": stats.days_in_a_row,
        "due": stats.due(),
        "due_tomorrow": stats.due(1),
        "mastery": {
            kind: {row_key(row): [heat.get(Cell(row, up)) for up in UPCARDS] for row in rows}
            for kind, rows in SECTIONS.items()
        },
        "leaks": [
            {
                **cell_fields(item.cell),
                "play": item.play,
                "fallback": item.fallback,
                "cost": per_round,
                "per_100_hands": decimal(round(100 * per_round * found.bet)),
                "command": drill_command(item.cell),
            }
            for item, per_round in stats.leaks()
        ],
        "coverage": stats.coverage(),
        "house_edge": stats.edges.perfect,
        "player_house_edge": yours and yours.likely,
        "player_house_edge_range": yours and [yours.low, yours.high],
        **_outlook(found.outlook, found.bet),
        "counting": {skill: tally_fields(tally) for skill, tally in found.counted.items()},
        "counting_bests": found.bests._asdict(),
        "counting_ready": found.counting_readiness.ready,
        "counting_not_ready": counting_obstacles(found.counting_readiness),
    }


def _outlook(outlook: Outlook, bet: int) -> Document:
    exams = [
        {
            "day": str(date.fromordinal(exam.day)),
            "questions": exam.questions,
            **tally_fields(exam.tally),
            "passed": passes(exam.tally, exam.questions),
        }
        for exam in outlook.exams
    ]
    return {
        "ready": outlook.readiness.ready,
        "not_ready": obstacles(outlook.readiness, bet),
        "unproven": outlook.readiness.unproven,
        "retained": outlook.readiness.retained,
        "next": NEXT_COMMANDS[outlook.next],
        "exams": exams,
        "best_pace": outlook.best_pace,
        **_trip(outlook.trip),
    }


def trip(found: Briefing) -> Document:
    readiness, plan = found.outlook.readiness, _trip(found.outlook.trip)
    return {
        "table": found.table.name,
        "date": plan["trip"],
        "ready": readiness.ready,
        "not_ready": obstacles(readiness, found.bet),
        "minutes_a_day": plan["minutes_a_day"],
        "weakest": [
            {**cell_fields(item.cell), "action": item.play, "fallback": item.fallback}
            for item in found.weakest
        ],
        "check": [*map(check_in_words, found.checks)],
    }


def drills(drills: Mapping[str, Drill]) -> Document:
    return {"drills": [{"name": name, "about": drill.about} for name, drill in drills.items()]}


def settings(home: Home, trip: Trip | None) -> Document:
    return {
        "table": home.table_name,
        "bet": decimal(home.settings.bet),
        "totals": home.settings.totals,
        "pace": home.settings.pace,
        "ascii": home.settings.ascii,
        "home": str(home.folder),
        "system": home.settings.system,
        "indices": home.settings.indices,
        **_trip(trip),
    }


def _trip(trip: Trip | None) -> Document:
    return {
        "trip": trip and str(date.fromordinal(trip.day)),
        "minutes_a_day": trip and trip.minutes,
    }


def courses(found: Courses) -> Document:
    table, start_edge, steps, counting, _ = found
    lessons = [
        {
            "number": step.number,
            "title": step.content.title,
            "cells": coded_fields(table, step.cells),
            "house_edge": step.house_edge,
            "done": step.done,
        }
        for step in steps
    ]
    apart = [
        {"number": step.number, "title": step.content.title, "done": step.done} for step in counting
    ]
    return {"table": table.name, "start_edge": start_edge, "lessons": lessons, "counting": apart}


def odds(tables: Sequence[Odds], request: OddsRequest) -> Document:
    return {"tables": [_odds(found, request) for found in tables]}


def _odds(found: Odds, request: OddsRequest) -> Document:
    player, bet = None, found.bet
    if own := found.own:
        player = {"house_edge": own.house_edge, **_visit(own.visit, bet)}
    return {
        "table": found.table.name,
        "house_edge": found.house_edge,
        "cut_card": found.cut_card,
        "rounds": request.rounds,
        "bet": decimal(bet),
        "seats": request.seats,
        "rounds_per_hour": request.pace,
        "penetration": found.table.rules.depth(request.seats),
        "win_per_round": -found.house_edge,
        "sd_per_round": found.sd,
        "standard_error": 0.0,  # the mean is the solver's
        **_visit(found.visit, bet),
        "player": player,
        **(counter_fields(found.counter, request) if found.counter else {}),
    }


def _visit(visit: Visit, bet: int) -> Document:
    results = zip(PERCENTILES, visit.percentiles, strict=True)
    return {
        "expected": decimal(round(visit.expected * bet)),
        "percentiles": {str(share): decimal(round(result * bet)) for share, result in results},
        "chance_ahead": visit.chance_ahead,
        "chance_broke": visit.chance_broke,
        "rounds_played": visit.rounds,
    }


def news(told: stage.News) -> Document | None:
    """None for a card or a list of indices, since the table that is saved tells it all."""
    match told:
        case stage.DrillOver(hands):
            return _summary(hands)
        case stage.ExamOver(hands, questions):
            passed, conclusive = passes(tally_of(hands), questions), questions >= FEWEST_HANDS
            return _summary(hands) | {
                "questions": questions,
                "passed": passed,
                "conclusive": conclusive,
            }
        case stage.PlayOver(play, sitting):
            counted = play_fields(play, sitting.answers) if isinstance(play, CountingPlay) else {}
            return _summary(sitting.answers) | _ledger(play.ledger, play.bankroll) | counted
        case stage.TestOutOver(counting, result, answers, system):
            return _summary(answers) | showing_fields(counting, result, answers, system)
        case stage.CountsOver(answers, bests):
            return _summary(answers) | {"bests": bests._asdict()}
        case stage.LessonOver(step, hands, finished):
            return _summary(hands) | {"lesson": step.number, "passed": finished}
        case stage.NoLessonLeft():
            return _summary([])
        case stage.TableSaved():
            return _table_saved(told)
    return None


def _table_saved(saved: stage.TableSaved) -> Document:
    return {
        **_audit(saved.audit),
        **table(saved.table, saved.house_edge),
        "file": str(saved.path),
        "solved_rows": [*map(str, saved.solved_rows)],
        "repaired": saved.repaired,
        "backups": [*map(str, saved.backups)],
        "saved_bets": [bets_after_change_fields(bets, saved.table) for bets in saved.saved_bets],
        **(indices_read_fields(saved.indices) if saved.indices else {}),
    }


def _summary(answers: Sequence[Answer]) -> Document:
    misses = [
        {
            "cards": answer.situation.cards,
            "upcard": answer.situation.upcard,
            "hands": answer.situation.hands,
            "chosen": answer.chosen,
            "expected": answer.expected,
            "cost": answer.cost,
            **({"free": True} if answer.situation.free else {}),
            **count_fields(answer.context.at_count),
        }
        for answer in answers
        if not answer.right and isinstance(answer, HandAnswer)
    ]
    cost = sum(answer.cost or 0.0 for answer in answers)
    return {"type": "summary", **tally_fields(tally_of(answers)), "cost": cost, "misses": misses}


def _ledger(ledger: Ledger, bankroll: int) -> Document:
    money = {
        "staked": ledger.staked,
        "net": ledger.result,
        "expected": ledger.expected,
        "mistakes": ledger.mistakes,
        "luck": ledger.luck,
        "bankroll": bankroll,
    }
    return {"rounds": ledger.rounds, **{name: decimal(cents) for name, cents in money.items()}}
