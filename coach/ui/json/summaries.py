"""The last line of a drill, an exam, a lesson or play."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from coach.app import stage
from coach.game.actions import Action
from coach.game.money import decimal
from coach.learning.answer import Answer, HandAnswer
from coach.learning.readiness import FEWEST_HANDS, passes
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
    """It has a count only where the hand was played at one."""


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
    match summary:
        case stage.DrillOver(hands):
            return answers_json(hands)
        case stage.ExamOver(hands, questions):
            exam: ExamSummaryJson = {
                **answers_json(hands),
                "questions": questions,
                "passed": passes(tally_of(hands), questions),
                "conclusive": questions >= FEWEST_HANDS,
            }
            return exam
        case stage.ChallengeOver():
            return _challenge(summary)
        case stage.RecallOver():
            return _recall(summary)
        case stage.LessonOver(step, hands, passed):
            lesson: LessonSummaryJson = {
                **answers_json(hands),
                "lesson": step.number,
                "passed": passed,
            }
            return lesson
        case stage.NoLessonLeft():
            return answers_json([])


def _challenge(over: stage.ChallengeOver) -> ChallengeSummaryJson:
    misses = [answer for answer in over.hands if not answer.right]
    return {
        **answers_json(over.hands),
        "misses": [{**_miss(miss), "reasons": over.reasons[miss.id]} for miss in misses],
        "score": over.score,
        "best": over.best,
        "no_record": over.no_record,
    }


def _recall(over: stage.RecallOver) -> RecallSummaryJson:
    """Its tally is of the rows, and its misses are the cells."""
    return {
        **answers_json(over.hands),
        **tally_json(tally_of(over.done)),
        "cells": over.cells,
        "seconds": over.seconds,
        "best_seconds": over.best,
    }


def answers_json(answers: Sequence[Answer]) -> SummaryJson:
    """What every summary has."""
    hands = [answer for answer in answers if isinstance(answer, HandAnswer)]
    return {
        "type": "summary",
        **tally_json(tally_of(answers)),
        "cost": sum(answer.cost or 0.0 for answer in answers),
        "misses": [_miss(answer) for answer in hands if not answer.right],
    }


def _miss(answer: HandAnswer) -> MissJson:
    found: MissedHandJson = {
        "cards": answer.situation.cards,
        "upcard": answer.situation.upcard,
        "hands": answer.situation.hands,
        "chosen": answer.chosen,
        "expected": answer.expected,
        "cost": answer.cost,
    }
    if answer.situation.free:
        found["free"] = True
    return {**found, **count_json(answer.context.at_count)}


class PlaySummaryJson(SummaryJson):
    rounds: int
    staked: str
    net: str
    expected: str
    mistakes: str
    luck: str
    bankroll: str


def play_json(over: stage.PlayOver) -> PlaySummaryJson:
    ledger = over.play.ledger
    return {
        **answers_json(over.sitting.answers),
        "rounds": ledger.rounds,
        "staked": decimal(ledger.staked),
        "net": decimal(ledger.result),
        "expected": decimal(ledger.expected),
        "mistakes": decimal(ledger.mistakes),
        "luck": decimal(ledger.luck),
        "bankroll": decimal(over.play.bankroll),
    }
