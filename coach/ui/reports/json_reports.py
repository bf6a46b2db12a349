"""The JSON that reports print. Field names are a promise: add to them, never rename them."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from coach.game.cards import UPCARDS, rank_worth
from coach.game.money import decimal
from coach.game.rulebook import RULE_KEYS, plain_rules
from coach.learning.answer import Answer, HandAnswer, Skill
from coach.learning.readiness import passes
from coach.learning.stats import Edges, Stats, tally_of
from coach.practice.ledger import Ledger
from coach.strategy.audit import Audit
from coach.strategy.chart import SECTIONS, Cell
from coach.strategy.table import Table
from coach.ui.fields import Document, cell_fields, row_key, tally_fields
from coach.ui.phrases import NEXT_COMMANDS, drill_command

if TYPE_CHECKING:
    from coach.app.course import Outlook, Step, Trip


def table(table: Table, house_edge: float) -> Document:
    return {
        "name": table.name,
        "title": table.title,
        "shorthand": table.key,
        "rules": plain_rules(table.rules),
        "assumed": [key for key in RULE_KEYS if key in table.assumed],
        "house_edge": house_edge,
    }


def chart(table: Table) -> Document:
    return {
        kind: {row_key(row): table.chart.row(row) for row in rows}
        for kind, rows in SECTIONS.items()
    }


def audit(audit: Audit) -> Document:
    wrong = [
        {
            **cell_fields(cell),
            "written": written,
            "best": best,
            "cost": cost,
            "fallback": in_fallback,
        }
        for cell, written, best, cost, in_fallback in audit.wrong
    ]
    return {
        "wrong": wrong,
        "house_edge": audit.house_edge,
        "best_house_edge": audit.best_house_edge,
    }


def differences(here: Table, there: Table, cells: Sequence[Cell]) -> Document:
    changes = [{**cell_fields(c), "here": here.chart[c], "there": there.chart[c]} for c in cells]
    return {"table": here.name, "other": there.name, "changes": changes}


def summary(answers: Sequence[Answer]) -> Document:
    misses = [
        {
            "cards": answer.situation.cards,
            "upcard": answer.situation.upcard,
            "hands": answer.situation.hands,
            "chosen": answer.chosen,
            "expected": answer.expected,
            "cost": answer.cost,
            **({"true_count": answer.context.true_count} if answer.skill is Skill.INDEX else {}),
        }
        for answer in answers
        if not answer.right and isinstance(answer, HandAnswer)
    ]
    cost = sum(answer.cost or 0.0 for answer in answers)
    return {"type": "summary", **tally_fields(tally_of(answers)), "cost": cost, "misses": misses}


def ledger(ledger: Ledger, bankroll: int) -> Document:
    money = {
        "staked": ledger.staked,
        "net": ledger.result,
        "expected": ledger.expected,
        "mistakes": ledger.mistakes,
        "luck": ledger.luck,
        "bankroll": bankroll,
    }
    return {"rounds": ledger.rounds, **{name: decimal(cents) for name, cents in money.items()}}


def stats(stats: Stats, edges: Edges, bet: int) -> Document:
    heat, yours = stats.heat_map(), stats.player_edge(edges)
    return {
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
                "per_100_hands": decimal(round(100 * per_round * bet)),
                "command": drill_command(item.cell),
            }
            for item, per_round in stats.leaks()
        ],
        "coverage": stats.coverage(),
        "house_edge": edges.perfect,
        "player_house_edge": yours and yours.likely,
        "player_house_edge_range": yours and [yours.low, yours.high],
    }


def outlook(outlook: "Outlook") -> Document:
    exams = [
        {
            "day": str(date.fromordinal(exam.day)),
            "questions": exam.questions,
            **tally_fields(exam.tally),
            "passed": passes(exam.tally.answers, exam.tally.right, exam.questions),
        }
        for exam in outlook.exams
    ]
    return {
        "ready": outlook.readiness.ready,
        "retained": outlook.readiness.retained,
        "next": NEXT_COMMANDS[outlook.next],
        "exams": exams,
        "best_pace": outlook.best_pace,
        **trip(outlook.trip),
    }


def trip(trip: "Trip | None") -> Document:
    return {
        "trip": trip and str(date.fromordinal(trip.day)),
        "minutes_a_day": trip and trip.minutes,
    }


def course(
    table: Table, start_edge: float, steps: Sequence["Step"], counting: Sequence["Step"]
) -> Document:
    lessons = [
        {
            "number": step.number,
            "title": step.title,
            "cells": [{**cell_fields(cell), "code": table.chart[cell]} for cell in step.cells],
            "house_edge": step.house_edge,
            "done": step.done,
        }
        for step in steps
    ]
    apart = [{"number": step.number, "title": step.title, "done": step.done} for step in counting]
    return {"table": table.name, "start_edge": start_edge, "lessons": lessons, "counting": apart}
