"""The `memories` table: how well the player knows each item, such as a cell and its play.

It can be derived from the answers, and is stored only because replaying them is slow. `pace` is
always the player's target seconds a hand.
"""

import sqlite3
from collections.abc import Sequence
from typing import Any

from coach.game.actions import Action
from coach.learning.answer import HandAnswer, Skill
from coach.learning.item import Item
from coach.learning.memory import MARKS, MODEL_VERSION, ItemMemory, memory_after_answer
from coach.storage.database import BadValueError, decoding_stored_values
from coach.storage.rows import (
    OLDEST_FIRST,
    SELECT_RECORDS,
    answer_from_row,
    checked_day,
    item_from_stored_key,
)

_DECISION_KINDS = ", ".join(repr(skill.value) for skill in Skill if skill.is_decision)
_IS_DECISION = f"kind IN ({_DECISION_KINDS})"  # SQL: the answer was a play on a hand


def are_current(db: sqlite3.Connection, pace: float | None) -> bool:
    """Whether the stored memories were derived with the present memory model and this pace.

    A memory records how well one play is known. `pace` is the target seconds a hand, if any.
    """
    return db.execute("SELECT version FROM memory_model").fetchall() == [(_derivation_stamp(pace),)]


def _derivation_stamp(pace: float | None) -> str:
    """The text stored with the memories to say which model and pace they were derived with.

    The pace matters because it decides which answers were slow.
    """
    return f"model {MODEL_VERSION}, pace {pace}"


def load_all(db: sqlite3.Connection) -> dict[Item, ItemMemory]:
    """Read how well the player knows each chart cell's play, without checking it is up to date."""
    return {
        item_from_stored_key(key): _memory_from_row(row)
        for key, *row in db.execute("SELECT * FROM memories")
    }


def compute_from_answers(
    db: sqlite3.Connection, pace: float | None, item: Item | None = None
) -> dict[Item, ItemMemory]:
    """Work out how well one item (a chart cell and its play), or each, is known from its answers.

    Undone answers are left out. `pace` is the target seconds a hand, which decides which were slow.
    """
    where = _IS_DECISION
    parameters = []
    if item:
        where += " AND item = ?"
        parameters.append(item.key)
    # `answer` is a column of `undos`, so it is NULL unless the answer was undone.
    query = f"{SELECT_RECORDS} WHERE {where} AND answer IS NULL {OLDEST_FIRST}"
    memories: dict[Item, ItemMemory] = {}
    for row in db.execute(query, parameters):
        answer = answer_from_row(row)
        assert isinstance(answer, HandAnswer)
        if memory := memory_after_answer(memories.get(answer.item), answer, pace):
            memories[answer.item] = memory
    return memories


def bring_up_to_date(db: sqlite3.Connection, pace: float | None) -> None:
    """Rebuild the table of how well each play is known, if derived with another model or pace.

    It is rebuilt from the answers. `pace` is the player's target seconds a hand, if any.
    """
    if are_current(db, pace):
        return
    db.execute("DROP TABLE memories")
    db.execute(
        f"CREATE TABLE memories (item PRIMARY KEY, {', '.join(ItemMemory._fields)}) WITHOUT ROWID"
    )
    for item, memory in compute_from_answers(db, pace).items():
        _store(db, item, memory)
    db.execute("UPDATE memory_model SET version = ?", (_derivation_stamp(pace),))


def apply_answer(db: sqlite3.Connection, answer: HandAnswer, pace: float | None) -> None:
    """Update the stored record of how well a chart cell's play is known, with a new answer on it.

    `pace` is the player's target seconds a hand, which decides whether the answer was slow.
    """
    row = db.execute("SELECT * FROM memories WHERE item = ?", (answer.item.key,)).fetchone()
    previous = _memory_from_row(row[1:]) if row else None
    _store(db, answer.item, memory_after_answer(previous, answer, pace))


def rebuild_item(db: sqlite3.Connection, item: Item, pace: float | None) -> None:
    """Rebuild the record of how well an item (a chart cell and its play) is known, from the log.

    `pace` is the player's target seconds a hand, which decides which answers were slow.
    """
    _store(db, item, compute_from_answers(db, pace, item).get(item))


def _store(db: sqlite3.Connection, item: Item, memory: ItemMemory | None) -> None:
    """Write an item's memory, or delete its row if `memory` is None."""
    if memory:
        db.execute(f"REPLACE INTO memories VALUES (?{', ?' * len(memory)})", (item.key, *memory))
    else:
        db.execute("DELETE FROM memories WHERE item = ?", (item.key,))


def _memory_from_row(row: Sequence[Any]) -> ItemMemory:
    """Decode a row, less its item column. Raises `BadValueError` if a value is out of range."""
    marks, mistake, offered, day, due, stability, difficulty, recalled, tested_in, times = row
    with decoding_stored_values():
        if not (marks and set(marks) <= set(MARKS)):
            raise BadValueError
        if not (1e-4 < stability < 1e9 and 0 < difficulty < 11):
            raise BadValueError
        if not all(map(str.isdecimal, str(times).split())):
            raise BadValueError
        wrong_action = Action(mistake) if mistake else None
    day = checked_day(day)
    due = checked_day(due)
    return ItemMemory(
        marks,
        wrong_action,
        str(offered),
        day,
        due,
        stability,
        difficulty,
        bool(recalled),
        str(tested_in),
        str(times),
    )
