"""Each item's memory. It follows from the answers, and is stored because replaying is slow."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from coach.game.actions import Action
from coach.learning.answer import HandAnswer, Skill
from coach.learning.item import Item
from coach.learning.memory import MARKS, MODEL, ItemMemory, remember
from coach.storage.database import BadValueError, in_range
from coach.storage.rows import IN_ORDER, RECORDS, answer_in, day_in, item_in

_DECISIONS = f"kind IN ({', '.join(repr(skill.value) for skill in Skill if skill.is_decision)})"


def are_current(db: sqlite3.Connection, pace: float | None) -> bool:
    return db.execute("SELECT version FROM memory_model").fetchall() == [(_stamp(pace),)]


def _stamp(pace: float | None) -> str:
    """What the memories were derived by. The player's pace decides which answers were slow."""
    return f"model {MODEL}, pace {pace}"


def stored(db: sqlite3.Connection) -> dict[Item, ItemMemory]:
    return {item_in(key): _memory(row) for key, *row in db.execute("SELECT * FROM memories")}


def replayed(
    db: sqlite3.Connection, pace: float | None, item: Item | None = None
) -> dict[Item, ItemMemory]:
    """What the standing answers make of one item, or of all."""
    where, given = (" AND item = ?", [item.key]) if item else ("", [])
    memories: dict[Item, ItemMemory] = {}
    for row in db.execute(
        f"{RECORDS} WHERE {_DECISIONS}{where} AND answer IS NULL {IN_ORDER}", given
    ):
        answer = answer_in(row)
        assert isinstance(answer, HandAnswer)
        if memory := remember(memories.get(answer.item), answer, pace):
            memories[answer.item] = memory
    return memories


def bring_up_to_date(db: sqlite3.Connection, pace: float | None) -> None:
    """Derive them all again, if they were derived by another model or for another pace."""
    if are_current(db, pace):
        return
    db.execute("DROP TABLE memories")
    db.execute(
        f"CREATE TABLE memories (item PRIMARY KEY, {', '.join(ItemMemory._fields)}) WITHOUT ROWID"
    )
    for item, memory in replayed(db, pace).items():
        _store(db, item, memory)
    db.execute("UPDATE memory_model SET version = ?", (_stamp(pace),))


def add(db: sqlite3.Connection, answer: HandAnswer, pace: float | None) -> None:
    row = db.execute("SELECT * FROM memories WHERE item = ?", (answer.item.key,)).fetchone()
    _store(db, answer.item, remember(_memory(row[1:]) if row else None, answer, pace))


def replay(db: sqlite3.Connection, item: Item, pace: float | None) -> None:
    _store(db, item, replayed(db, pace, item).get(item))


def _store(db: sqlite3.Connection, item: Item, memory: ItemMemory | None) -> None:
    if memory:
        db.execute(f"REPLACE INTO memories VALUES (?{', ?' * len(memory)})", (item.key, *memory))
    else:
        db.execute("DELETE FROM memories WHERE item = ?", (item.key,))


def _memory(row: Sequence[Any]) -> ItemMemory:
    marks, mistake, offered, day, due, stability, difficulty, recalled, tested_in, times = row
    with in_range():
        if not (
            marks and set(marks) <= set(MARKS) and 1e-4 < stability < 1e9 and 0 < difficulty < 11
        ):
            raise BadValueError
        if not all(map(str.isdecimal, str(times).split())):
            raise BadValueError
        chosen = Action(mistake) if mistake else None
    day, due = day_in(day), day_in(due)
    return ItemMemory(
        marks,
        chosen,
        str(offered),
        day,
        due,
        stability,
        difficulty,
        bool(recalled),
        str(tested_in),
        str(times),
    )
