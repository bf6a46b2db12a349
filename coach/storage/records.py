"""An answer as flat columns: the one shape that the database and both export formats share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from coach.game.actions import Action, Situation
from coach.storage.database import BadValueError, whole
from coach.strategy.grading import Result
from coach.training.answer import Answer, Mode, item_from_key


class Record(NamedTuple):
    id: str
    position: int
    at: str
    run: str
    mode: str
    rules: str
    cards: str
    upcard: str
    hands: int
    legal: str
    expected: str
    fallback: bool
    chosen: str | None
    share: float
    result: str
    cost: float | None
    hinted: bool
    ms: int
    undone_at: str | None = None


def timestamp(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds")


def position_at(at: datetime) -> int:
    return max(0, round(at.timestamp() * 1000))


def record_of(answer: Answer) -> Record:
    cards, upcard, hands, legal, _ = answer.situation
    return Record(
        id=answer.id,
        position=position_at(answer.at),
        at=timestamp(answer.at),
        run=answer.run,
        mode=answer.mode,
        rules=answer.rules,
        cards=" ".join(cards),
        upcard=upcard,
        hands=hands,
        legal=" ".join(legal),
        expected=answer.expected,
        fallback=answer.fallback,
        chosen=answer.chosen,
        share=answer.share,
        result=answer.result,
        cost=answer.cost,
        hinted=answer.hinted,
        ms=answer.ms,
    )


def record_from_row(row: Sequence[Any]) -> Record:
    record = Record(*row)
    if any(isinstance(value, bytes) for value in row):
        raise BadValueError
    return record._replace(fallback=bool(record.fallback), hinted=bool(record.hinted))


def stored_answer(row: Sequence[Any]) -> Answer:
    """The answer in a row of the database, whose values cannot be taken on trust."""
    record = Record(*row)
    whole(record.ms)
    with in_range():
        answer = answer_of(record)
        item_from_key(answer.item.key)
    return answer


@contextmanager
def in_range() -> Iterator[None]:
    """Around nothing but the decoding of stored values."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError):
        raise BadValueError from None


def answer_of(record: Record) -> Answer:
    return Answer(
        id=record.id,
        at=datetime.fromisoformat(record.at),
        run=record.run,
        mode=Mode(record.mode),
        rules=record.rules,
        situation=Situation(
            tuple(record.cards.split()), record.upcard, record.hands, _actions(record.legal)
        ),
        expected=Action(record.expected),
        fallback=record.fallback,
        chosen=Action(record.chosen) if record.chosen else None,
        share=record.share,
        result=Result(record.result),
        cost=record.cost,
        hinted=record.hinted,
        ms=record.ms,
    )


@lru_cache
def _actions(words: str) -> tuple[Action, ...]:
    return tuple(map(Action, words.split()))
