"""The JSON that ends a sitting, or the making of a table."""

from collections.abc import Sequence

from coach.app.stage import (
    CountsOver,
    DrillOver,
    ExamOver,
    LessonOver,
    News,
    NoLessonLeft,
    PlayOver,
    TableSaved,
)
from coach.counting.play import CountingPlay
from coach.game.money import decimal
from coach.learning.answer import Answer, HandAnswer, Skill
from coach.learning.readiness import FEWEST_HANDS, passes
from coach.learning.stats import tally_of
from coach.practice.ledger import Ledger
from coach.ui.counting.summaries import play_fields
from coach.ui.fields import Document, tally_fields
from coach.ui.reports import json_reports


def news_fields(news: News) -> Document | None:
    """None for a card, since the table that is saved tells it all."""
    match news:
        case DrillOver(hands):
            return _summary(hands)
        case ExamOver(hands, questions):
            passed, conclusive = passes(tally_of(hands), questions), questions >= FEWEST_HANDS
            return _summary(hands) | {
                "questions": questions,
                "passed": passed,
                "conclusive": conclusive,
            }
        case PlayOver(play, sitting):
            counted = play_fields(play, sitting.answers) if isinstance(play, CountingPlay) else {}
            return _summary(sitting.answers) | _ledger(play.ledger, play.bankroll) | counted
        case CountsOver(answers, bests):
            return _summary(answers) | {"bests": bests._asdict()}
        case LessonOver():
            return _summary(news.hands) | {"lesson": news.step.number, "passed": news.passed}
        case NoLessonLeft():
            return _summary([])
        case TableSaved(table, path, audit, solved_rows, repaired, house_edge):
            facts = {
                "file": str(path),
                "solved_rows": [*map(str, solved_rows)],
                "repaired": repaired,
            }
            return json_reports.audit(audit) | json_reports.table(table, house_edge) | facts
    return None


def _summary(answers: Sequence[Answer]) -> Document:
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
