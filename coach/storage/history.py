"""The answer log: append-only facts, from which statistics and schedule both follow."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from coach.errors import NotSavedError
from coach.formats.records import AnswerRecord, record_of, timestamp
from coach.learning.answer import COUNTING, COUNTS, LONGEST_MS, Answer, HandAnswer, Mode, Skill
from coach.learning.item import Item
from coach.learning.lesson_progress import LessonEvidence
from coach.learning.memory import ItemMemory
from coach.learning.records import PastRun
from coach.learning.stats import CountAttempt, PastSitting, PastTestOut, StatsFilter, Tallies, Tally
from coach.practice.play import FRESH_BANKROLL
from coach.storage import memories
from coach.storage.database import BUSY_SECONDS, Database, whole
from coach.storage.rows import (
    IN_ORDER,
    INSERT_ANSWER,
    INSERT_UNDO,
    STANDING,
    all_records,
    day_in,
    item_in,
    row_of,
)

_TALLY = (
    f"count(*), sum(is_right), sum(hinted), sum(min(ms, {LONGEST_MS})), sum(ms >= {LONGEST_MS})"
)
_SCORED = {Mode.SPRINT: Skill.HURRIED, Mode.STREAK: Skill.HAND, Mode.RECALL: Skill.ROW}


@contextmanager
def open_history(
    path: Path, pace: Callable[[], float | None], patience: float = BUSY_SECONDS
) -> Iterator["History"]:
    with closing(Database(path, patience)) as database:
        yield History(database, pace)


class History:
    def __init__(self, database: Database, pace: Callable[[], float | None]) -> None:
        """`pace` gives the player's, and is asked only when memories are read or written."""
        self.database = database
        self.pace = pace
        self._version_read = 0

    def add(self, answer: Answer) -> None:
        with self.writing() as db:
            (last,) = db.execute("SELECT coalesce(max(position), 0) FROM answers").fetchone()
            record = record_of(answer)
            record = record._replace(position=max(record.position, whole(last) + 1))
            db.execute(INSERT_ANSWER, row_of(record, answer))
            if isinstance(answer, HandAnswer):
                memories.add(db, answer, self.pace())

    def undo(self, answer: Answer, at: datetime) -> None:
        with self.writing() as db:
            db.execute(INSERT_UNDO, (timestamp(at), answer.id))
            if isinstance(answer, HandAnswer):
                memories.replay(db, answer.item, self.pace())

    def memories(self) -> dict[Item, ItemMemory]:
        with self.database.reading() as db:
            self._version_read = _data_version(db)
            if memories.are_current(db, self.pace()):
                return memories.stored(db)
        with suppress(NotSavedError), self.writing() as db:
            return memories.stored(db)
        with self.database.reading() as db:
            return memories.replayed(db, self.pace())

    def has_news(self) -> bool:
        """Whether another program has written to it since `memories` was last read."""
        with self.database.reading() as db:
            return _data_version(db) != self._version_read

    def tallies(self, scope: StatsFilter) -> Tallies:
        where = f"WHERE kind = 'hand' AND {_within(scope)}"
        # Each query reads one covering index from end to end.
        by_item = f"FROM answers INDEXED BY answers_by_item {where}"
        by_day = f"FROM answers INDEXED BY answers_by_day {where}"
        given = scope._asdict()
        with self.database.reading() as db:
            items = db.execute(f"SELECT item, {_TALLY} {by_item} GROUP BY item", given).fetchall()
            (marks,) = db.execute(
                f"SELECT group_concat(is_right, '') "
                f"FROM (SELECT is_right {by_day} ORDER BY position)",
                given,
            ).fetchone()
            return Tallies(
                {item_in(key): Tally(*map(whole, tally)) for key, *tally in items},
                _by_day(db, scope),
                marks or "",
            )

    def by_day(self, scope: StatsFilter) -> dict[int, Tally]:
        with self.database.reading() as db:
            return _by_day(db, scope)

    def sittings(self, skill: Skill, mode: Mode, rules: str) -> list[PastSitting]:
        """The oldest first. `rules` is a table's key."""
        query = f"""
            SELECT run, max(day), max(questions), {_TALLY}
            FROM answers INDEXED BY answers_by_sitting
            WHERE kind = :skill AND mode = :mode AND rules = :rules AND {STANDING}
            GROUP BY run ORDER BY max(position)"""
        with self.database.reading() as db:
            rows = db.execute(query, {"skill": skill, "mode": mode, "rules": rules})
            return [
                PastSitting(run, day_in(day), Tally(*map(whole, tally)), length and whole(length))
                for run, day, length, *tally in rows
            ]

    def what_was_dealt(self, sitting: str, rules: str) -> tuple[str | None, list[str]]:
        """A past drill's key, if it has one, and the right play on each of its hands."""
        query = f"""
            SELECT drill, expected FROM answers INDEXED BY answers_by_sitting
            WHERE kind = 'hand' AND mode = 'drill' AND rules = ? AND run = ? AND {STANDING}"""
        with self.database.reading() as db:
            rows = db.execute(query, (rules, sitting)).fetchall()
        return rows[0][0] if rows else None, [expected for _, expected in rows]

    def runs(self, mode: Mode, rules: str) -> list[PastRun]:
        """The sprints, streaks or recalls that could set a record, the oldest first."""
        query = f"""
            SELECT drill, drill_name, last, runs.day, score, runs.ms, questions
            FROM answers JOIN (
                SELECT min(number) AS first, max(position) AS last, max(day) AS day,
                    sum(is_right) AS score, sum(ms) AS ms
                FROM answers INDEXED BY answers_by_sitting
                WHERE kind = :skill AND mode = :mode AND rules = :rules AND {STANDING} GROUP BY run
            ) AS runs ON number = first
            WHERE drill NOT NULL AND drill_name NOT NULL ORDER BY last"""
        with self.database.reading() as db:
            rows = db.execute(query, {"skill": _SCORED[mode], "mode": mode, "rules": rules})
            return [
                PastRun(
                    mode, key, str(name), whole(last), day_in(day), whole(score), whole(ms), size
                )
                for key, name, last, day, score, ms, size in rows
            ]

    def attempts(self, system: str | None = None) -> dict[Skill, list[CountAttempt]]:
        """The answers given in the counting drills, the oldest first.

        The running count's are those in the `system` with this key, if one is given.
        """
        query = f"""
            SELECT lesson, is_right AND NOT hinted, ms FROM answers INDEXED BY answers_by_sitting
            WHERE kind = :skill AND mode = 'count' AND {STANDING}
            AND (kind != 'running' OR system = coalesce(:system, system)) {IN_ORDER}"""
        with self.database.reading() as db:
            return {
                skill: [
                    CountAttempt(grouping, bool(right), whole(ms))
                    for grouping, right, ms in db.execute(query, {"skill": skill, "system": system})
                ]
                for skill in COUNTS
            }

    def test_outs(self, rules: str) -> list[PastTestOut]:
        """The oldest first. `rules` is a table's key."""
        query = f"""
            SELECT day, is_right, system, shown, lesson, coalesce(questions, 0)
            FROM answers INDEXED BY answers_by_sitting
            WHERE kind = 'test-out' AND mode = 'exam' AND rules = ? AND {STANDING} {IN_ORDER}"""
        with self.database.reading() as db:
            rows = db.execute(query, (rules,))
            return [PastTestOut(day_in(day), bool(passed), *rest) for day, passed, *rest in rows]

    def counting_tallies(self, scope: StatsFilter) -> dict[Skill, Tally]:
        """For each counting skill that has any answers. Only a play has a kind of hand."""
        query = f"SELECT {_TALLY} FROM answers WHERE kind = :skill AND {_within(scope)}"
        with self.database.reading() as db:
            rows = {
                s: db.execute(query, {"skill": s, **scope._asdict()}).fetchone() for s in COUNTING
            }
            return {skill: Tally(*map(whole, row)) for skill, row in rows.items() if row[0]}

    @contextmanager
    def evidence(self) -> Iterator[Iterator[LessonEvidence]]:
        """The decisions by basic strategy, the oldest first, read only as far as is wanted."""
        query = f"""
            SELECT run, lesson, item, is_right AND NOT hinted
            FROM answers INDEXED BY answers_in_order
            WHERE kind = 'hand' AND result != 'exception' AND {STANDING} {IN_ORDER}"""
        with self.database.reading() as db, closing(db.execute(query)) as rows:
            yield (
                LessonEvidence(run, lesson, item_in(key), bool(ok)) for run, lesson, key, ok in rows
            )

    def items_known(self) -> int:
        """How many have ever been answered right, with no hint."""
        return self._count("DISTINCT item", "kind = 'hand' AND is_right AND NOT hinted")

    def items_missed(self) -> set[Item]:
        query = "SELECT DISTINCT item FROM answers WHERE kind IN ('hand', 'cell') AND NOT is_right"
        with self.database.reading() as db:
            return {item_in(key) for (key,) in db.execute(f"{query} AND {STANDING}")}

    def days_practised(self) -> int:
        return self._count("DISTINCT day", "kind = 'hand'")

    def lessons_passed(self) -> set[str]:
        query = f"SELECT lesson FROM answers WHERE kind = 'lesson' AND {STANDING}"
        with self.database.reading() as db:
            return {lesson for (lesson,) in db.execute(query)}

    def size(self) -> int:
        return self._count("*", "TRUE")

    def bankroll(self) -> int:
        """The play money that is kept between launches."""
        with self.database.reading() as db:
            row = db.execute("SELECT cents FROM bankroll").fetchone()
            return max(0, whole(row[0], least=-(2**63))) if row else FRESH_BANKROLL

    def bank(self, net: int) -> None:
        """Adds rather than sets, so that two running copies keep each other's results.

        If both lose the same money, the sum goes below zero, and later wins pay that off first.
        """
        with self.database.writing() as db:
            db.execute("INSERT OR IGNORE INTO bankroll VALUES (1, ?)", (FRESH_BANKROLL,))
            db.execute("UPDATE bankroll SET cents = cents + ?", (net,))

    def refill(self) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM bankroll")

    def has_all(self, records: Iterable[AnswerRecord]) -> bool:
        with self.database.reading() as db:
            query = "SELECT 1 FROM answers WHERE id = ?"
            return all(db.execute(query, (record.id,)).fetchone() for record in records)

    def export(self, write: Callable[[Iterable[AnswerRecord]], int]) -> int:
        """Hand every record, undone ones too, to `write`, and return what it counted."""
        with self.database.reading() as db:
            return write(all_records(db))

    def reset(self, back_up: Callable[[Iterable[AnswerRecord]], int]) -> int:
        """One transaction, so that no answer can arrive between the backup and the clearing."""
        with self.database.writing() as db:
            count = back_up(all_records(db))
            for table in ("undos", "memories", "answers"):
                db.execute(f"DELETE FROM {table}")
        return count

    def _count(self, what: str, where: str) -> int:
        with self.database.reading() as db:
            query = f"SELECT count({what}) FROM answers WHERE {where} AND {STANDING}"
            return int(db.execute(query).fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction in which the stored memories are current."""
        with self.database.writing() as db:
            memories.bring_up_to_date(db, self.pace())
            yield db


def _data_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def _by_day(db: sqlite3.Connection, scope: StatsFilter) -> dict[int, Tally]:
    query = f"""
        SELECT day, {_TALLY} FROM answers INDEXED BY answers_by_day
        WHERE kind = 'hand' AND {_within(scope)} GROUP BY day"""
    rows = db.execute(query, scope._asdict())
    return {day_in(day): Tally(*map(whole, tally)) for day, *tally in rows}


def _within(scope: StatsFilter) -> str:
    """A condition that takes the scope's fields as its parameters."""
    where = f"day >= :since AND {STANDING}"
    where += " AND rules = :rules" if scope.rules else ""
    return where + (" AND item GLOB :kind || '*'" if scope.kind else "")
