"""The JSON summary that is the last line of output from a drill, an exam, a lesson or play."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from coach.app import stage
from coach.game.actions import Action
from coach.game.money import format_decimal
from coach.learning.answer import Answer, HandAnswer
from coach.learning.readiness import FEWEST_EXAM_HANDS, passes_exam
from coach.learning.stats import tally_of
from coach.ui.json.common import CountJson, TallyJson, count_json, tally_json


class MissedHandJson(TypedDict):
    cards: Sequence[str]
    upcard: str
    hands: int
    chosen: Action | None
    expected: Action
    cost: float | None
    free: NotRequired[bool]
    reasons: NotRequired[Sequence[str]]  # after a sprint or a streak


class MissJson(MissedHandJson, CountJson):
    """A hand that was played wrong, with a count only if it was played at one."""


class SummaryJson(TallyJson):
    type: Literal["summary"]
    cost: float
    misses: list[MissJson]


class ExamSummaryJson(SummaryJson):
    questions: int
    passed: bool
    conclusive: bool


class ChallengeSummaryJson(SummaryJson):
    score: int
    best: int | None
    no_record: str | None


class RecallSummaryJson(SummaryJson):
    cells: int
    seconds: float
    best_seconds: float | None


class LessonSummaryJson(SummaryJson):
    lesson: int
    passed: bool


def summary_json(summary: stage.Summary) -> SummaryJson:
    """Return the JSON summary of a drill, exam, sprint, streak, chart recall or lesson."""
    match summary:
        case stage.DrillOver(hands):
            return base_summary_json(hands)
        case stage.ExamOver(hands, questions):
            exam: ExamSummaryJson = {
                **base_summary_json(hands),
                "questions": questions,
                "passed": passes_exam(tally_of(hands), questions),
                "conclusive": questions >= FEWEST_EXAM_HANDS,
            }
            return exam
        case stage.ChallengeOver():
            return _challenge_json(summary)
        case stage.RecallOver():
            return _recall_json(summary)
        case stage.LessonOver(step, hands, passed):
            lesson: LessonSummaryJson = {
                **base_summary_json(hands),
                "lesson": step.number,
                "passed": passed,
            }
            return lesson
        case stage.NoLessonLeft():
            return base_summary_json([])


def _challenge_json(summary: stage.ChallengeOver) -> ChallengeSummaryJson:
    """Return the JSON summary of a sprint or streak, with its score and reasons for each miss."""
    misses = [answer for answer in summary.hands if not answer.right]
    return {
        **base_summary_json(summary.hands),
        "misses": [{**_miss_json(miss), "reasons": summary.reasons[miss.id]} for miss in misses],
        "score": summary.score,
        "best": summary.best,
        "no_record": summary.no_record,
    }


def _recall_json(summary: stage.RecallOver) -> RecallSummaryJson:
    """Return the JSON summary of filling in the chart from memory.

    Its totals of answers count whole rows, but its misses are single cells.
    """
    return {
        **base_summary_json(summary.hands),
        **tally_json(tally_of(summary.done)),
        "cells": summary.cells,
        "seconds": summary.seconds,
        "best_seconds": summary.best,
    }


def base_summary_json(answers: Sequence[Answer]) -> SummaryJson:
    """Return the JSON fields that every summary has: the totals, the cost, and the missed hands."""
    hands = [answer for answer in answers if isinstance(answer, HandAnswer)]
    return {
        "type": "summary",
        **tally_json(tally_of(answers)),
        "cost": sum(answer.cost or 0.0 for answer in answers),
        "misses": [_miss_json(answer) for answer in hands if not answer.right],
    }


def _miss_json(answer: HandAnswer) -> MissJson:
    """Return the JSON for a hand that was played wrong: the cards, both plays, and the cost."""
    document: MissedHandJson = {
        "cards": answer.situation.cards,
        "upcard": answer.situation.upcard,
        "hands": answer.situation.hands,
        "chosen": answer.chosen,
        "expected": answer.expected,
        "cost": answer.cost,
    }
    if answer.situation.free:
        document["free"] = True
    return {**document, **count_json(answer.context.at_count)}


class PlaySummaryJson(SummaryJson):
    rounds: int
    staked: str
    net: str
    expected: str
    mistakes: str
    luck: str
    bankroll: str


def play_json(summary: stage.PlayOver) -> PlaySummaryJson:
    """Return the JSON summary of rounds played with play money: the answers, and the money."""
    ledger = summary.play.ledger
    return {
        **base_summary_json(summary.sitting.answers),
        "rounds": ledger.rounds,
        "staked": format_decimal(ledger.staked),
        "net": format_decimal(ledger.result),
        "expected": format_decimal(ledger.expected),
        "mistakes": format_decimal(ledger.mistakes),
        "luck": format_decimal(ledger.luck),
        "bankroll": format_decimal(summary.play.bankroll),
    }
