"""Convert answers to and from the flat record that the database and both export formats share."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from coach.game.actions import Action, Situation
from coach.game.money import format_decimal
from coach.learning.answer import (
    Answer,
    AnswerContext,
    CountValue,
    HandAnswer,
    Mode,
    PlainAnswer,
    Skill,
)
from coach.notation.money import parse_money
from coach.strategy.chart import ALWAYS, HandCondition
from coach.strategy.grading import Grade


class AnswerRecord(NamedTuple):
    """One answer as a flat row of columns, as it is stored and exported.

    The columns that describe a hand are empty for any other kind of answer. Three columns have
    further uses, for which an `Answer` has separate fields:

    - `bet` holds the betting unit, when the answer is itself a bet.
    - `lesson` holds how the cards were grouped in a running-count drill, or what to drill after
      a counting exam.
    - `fallback` marks a hand of more than two cards in an index play.
    """

    id: str
    position: int
    at: str
    run: str
    mode: str
    rules: str
    cards: str = ""
    upcard: str = ""
    hands: int = 0
    legal: str = ""
    expected: str = ""
    fallback: bool = False
    chosen: str | None = None
    share: float = 1.0
    result: str = ""
    cost: float | None = None
    hinted: bool = False
    ms: int = 0
    undone_at: str | None = None
    kind: str = Skill.HAND
    bet: str | None = None
    true_count: int | None = None
    system: str | None = None
    lesson: str | None = None
    questions: int | None = None
    shown: str | None = None
    free: bool = False
    special: str | None = None
    running_count: int | None = None
    drill: str | None = None
    drill_name: str | None = None


def timestamp(at: datetime) -> str:
    """Format a time as it is stored: ISO 8601, to the millisecond."""
    return at.isoformat(timespec="milliseconds")


def position_at(at: datetime) -> int:
    """Return the sort position in the history for an answer at this time: Unix time in ms."""
    return max(0, round(at.timestamp() * 1000))


def record_of(answer: Answer) -> AnswerRecord:
    """Flatten an answer into a record for storage or export."""
    context = answer.context
    count = context.at_count
    bet_cents = context.bet or context.unit
    record = AnswerRecord(
        id=answer.id,
        position=position_at(answer.at),
        at=timestamp(answer.at),
        run=answer.sitting,
        mode=answer.mode,
        rules=answer.rules,
        expected=answer.expected,
        chosen=answer.chosen,
        result=answer.result,
        cost=answer.cost,
        hinted=answer.hinted,
        ms=answer.ms,
        kind=answer.skill,
        bet=format_decimal(bet_cents) if bet_cents else None,
        true_count=count.value if count and count.is_true else None,
        running_count=count.value if count and not count.is_true else None,
        system=context.system,
        lesson=context.lesson or context.grouping or context.to_drill,
        questions=context.questions,
        drill=context.drill,
        drill_name=context.drill_name,
        shown=(answer.shown or None) if isinstance(answer, PlainAnswer) else None,
    )
    if not isinstance(answer, HandAnswer):
        return record
    hand = answer.situation
    return record._replace(
        cards=" ".join(hand.cards),
        upcard=hand.upcard,
        hands=hand.hands,
        legal=" ".join(hand.legal),
        fallback=answer.item.is_variant,
        share=answer.share,
        free=hand.free,
        special=answer.when.tag or None,
    )


def answer_of(record: AnswerRecord) -> HandAnswer | PlainAnswer:
    """Rebuild an answer from its stored record."""
    skill = Skill(record.kind)
    common: dict[str, Any] = {
        "id": record.id,
        "at": datetime.fromisoformat(record.at),
        "sitting": record.run,
        "mode": Mode(record.mode),
        "rules": record.rules,
        "hinted": record.hinted,
        "ms": record.ms,
        "skill": skill,
        "context": _context_of(record, skill),
        "result": Grade(record.result),
        "cost": record.cost,
    }
    if not skill.is_decision:
        shown = record.shown or ""
        return PlainAnswer(**common, expected=record.expected, chosen=record.chosen, shown=shown)
    cards = tuple(record.cards.split())
    legal = _parse_actions(record.legal)
    return HandAnswer(
        **common,
        expected=Action(record.expected),
        chosen=Action(record.chosen) if record.chosen else None,
        situation=Situation(cards, record.upcard, record.hands, legal, free=bool(record.free)),
        fallback=record.fallback and skill is not Skill.INDEX,
        share=record.share,
        when=HandCondition.from_tag(record.special) if record.special else ALWAYS,
    )


def _context_of(record: AnswerRecord, skill: Skill) -> AnswerContext:
    """Rebuild an answer's bet, count, lesson and drill from its record.

    `skill` is the kind of question. For a betting one, the `bet` column holds the betting unit. The
    `lesson` column holds how the cards were grouped for a running count, and the weakness found for
    a counting exam.
    """
    bet = _cached_parse_money(record.bet) if record.bet else None
    count = None if record.true_count is None else CountValue(record.true_count)
    if record.running_count is not None:
        count = CountValue(record.running_count, is_true=False)
    context = AnswerContext(bet, count, record.system, record.lesson, record.questions)
    context = context._replace(drill=record.drill, drill_name=record.drill_name)
    if skill is Skill.BET:
        return context._replace(bet=None, unit=bet)
    if skill is Skill.RUNNING:
        return context._replace(lesson=None, grouping=record.lesson)
    if skill is Skill.COUNTING_EXAM:
        return context._replace(lesson=None, to_drill=record.lesson)
    return context


_cached_parse_money = lru_cache(parse_money)


@lru_cache
def _parse_actions(words: str) -> tuple[Action, ...]:
    """Parse actions with spaces between them, such as `hit stand double`."""
    return tuple(map(Action, words.split()))
