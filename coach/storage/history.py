"""The player's history: an append-only log of answers, and the queries that read it.

Statistics and the review schedule are both derived from it. Days are date ordinals, and a `rules`
argument is a table's key. A sitting is one run of questions, and its id is in the `run` column. An
item is one thing to know, such as a cell of the chart and its play.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from coach.errors import NotSavedError
from coach.formats.records import AnswerRecord, record_of, timestamp
from coach.learning.answer import (
    COUNTING_SKILLS,
    INTERRUPTED_MS,
    NUMBER_SKILLS,
    Answer,
    HandAnswer,
    Mode,
    Skill,
)
from coach.learning.item import Item
from coach.learning.lesson_progress import LessonEvidence
from coach.learning.memory import ItemMemory
from coach.learning.records import PastRun
from coach.learning.stats import (
    CountAttempt,
    PastCountingExam,
    PastSitting,
    StatsFilter,
    Tallies,
    Tally,
)
from coach.practice.play import FRESH_BANKROLL
from coach.storage import memories
from coach.storage.database import BUSY_TIMEOUT_SECONDS, Database, checked_int
from coach.storage.rows import (
    INSERT_ANSWER,
    INSERT_UNDO,
    NOT_UNDONE,
    OLDEST_FIRST,
    all_records,
    checked_day,
    item_from_stored_key,
    row_to_insert,
)

# The columns that make a `Tally`, in the order of its fields.
_TALLY_COLUMNS = (
    "count(*), sum(is_right), sum(hinted), "
    f"sum(min(ms, {INTERRUPTED_MS})), sum(ms >= {INTERRUPTED_MS})"
)
# The kind of answer that scores a point in each mode that keeps records.
_SCORING_SKILL = {Mode.SPRINT: Skill.HURRIED, Mode.STREAK: Skill.HAND, Mode.RECALL: Skill.ROW}


@contextmanager
def open_history(
    path: Path, pace: Callable[[], float | None], timeout: float = BUSY_TIMEOUT_SECONDS
) -> Iterator["History"]:
    """Open the history file, and close it afterwards.

    `pace` returns the player's target seconds a hand. `timeout` is the seconds to wait for another
    writer.
    """
    with closing(Database(path, timeout)) as database:
        yield History(database, pace)


class History:
    """The stored answers, what they show the player to know, and the bankroll of play money."""

    def __init__(self, database: Database, pace: Callable[[], float | None]) -> None:
        """Read and write the history through an open database.

        `pace` returns the player's target seconds a hand, and is called only when memories are read
        or written.
        """
        self.database = database
        self.pace = pace
        self._data_version_when_read = 0

    def add(self, answer: Answer) -> None:
        """Append an answer to the log, and update how well its hand, if it has one, is known."""
        with self.writing() as db:
            (last_position,) = db.execute(
                "SELECT coalesce(max(position), 0) FROM answers"
            ).fetchone()
            record = record_of(answer)
            record = record._replace(position=max(record.position, checked_int(last_position) + 1))
            db.execute(INSERT_ANSWER, row_to_insert(record, answer))
            if isinstance(answer, HandAnswer):
                memories.apply_answer(db, answer, self.pace())

    def undo(self, answer: Answer, at: datetime) -> None:
        """Record that an answer was taken back, and work out afresh how well its hand is known."""
        with self.writing() as db:
            db.execute(INSERT_UNDO, (timestamp(at), answer.id))
            if isinstance(answer, HandAnswer):
                memories.rebuild_item(db, answer.item, self.pace())

    def memories(self) -> dict[Item, ItemMemory]:
        """How well the player knows each item (a chart cell and its play) that they have met.

        Stored memories that are out of date are rebuilt from the answers, and saved if the history
        can be written.
        """
        with self.database.reading() as db:
            self._data_version_when_read = _data_version(db)
            if memories.are_current(db, self.pace()):
                return memories.load_all(db)
        with suppress(NotSavedError), self.writing() as db:
            return memories.load_all(db)
        with self.database.reading() as db:
            return memories.compute_from_answers(db, self.pace())

    def was_changed_elsewhere(self) -> bool:
        """Whether another program has written to the history since `memories` was last called."""
        with self.database.reading() as db:
            return _data_version(db) != self._data_version_when_read

    def tallies(self, scope: StatsFilter) -> Tallies:
        """Total the basic-strategy answers that pass the filter, by item and by day.

        The result also has whether each answer was right, in order, for finding streaks.
        """
        where = f"WHERE kind = 'hand' AND {_filter_sql(scope)}"
        # Each query reads one covering index from end to end.
        by_item = f"FROM answers INDEXED BY answers_by_item {where}"
        by_day = f"FROM answers INDEXED BY answers_by_day {where}"
        parameters = scope._asdict()
        with self.database.reading() as db:
            item_rows = db.execute(
                f"SELECT item, {_TALLY_COLUMNS} {by_item} GROUP BY item", parameters
            ).fetchall()
            (ones_and_zeros,) = db.execute(
                f"SELECT group_concat(is_right, '') "
                f"FROM (SELECT is_right {by_day} ORDER BY position)",
                parameters,
            ).fetchone()
            return Tallies(
                {item_from_stored_key(key): _tally_from_row(totals) for key, *totals in item_rows},
                _tallies_by_day(db, scope),
                ones_and_zeros or "",
            )

    def by_day(self, scope: StatsFilter) -> dict[int, Tally]:
        """Total the basic-strategy answers that pass the filter, for each day that has any.

        The days are date ordinals.
        """
        with self.database.reading() as db:
            return _tallies_by_day(db, scope)

    def past_sittings(self, skill: Skill, mode: Mode, rules: str) -> list[PastSitting]:
        """Summarise each past run of questions of this kind, oldest first.

        `rules` is the key of the table that they were at.
        """
        query = f"""
            SELECT run, max(day), max(questions), {_TALLY_COLUMNS}
            FROM answers INDEXED BY answers_by_sitting
            WHERE kind = :skill AND mode = :mode AND rules = :rules AND {NOT_UNDONE}
            GROUP BY run ORDER BY max(position)"""
        with self.database.reading() as db:
            rows = db.execute(query, {"skill": skill, "mode": mode, "rules": rules})
            sittings = []
            for sitting_id, day, questions, *totals in rows:
                if questions:  # NULL where the number was not recorded
                    questions = checked_int(questions)
                sittings.append(
                    PastSitting(sitting_id, checked_day(day), _tally_from_row(totals), questions)
                )
            return sittings

    def drill_key_and_plays(self, sitting_id: str, rules: str) -> tuple[str | None, list[str]]:
        """Return a past drill's key, if it has one, and the right play on each of its hands.

        `sitting_id` names one run of the drill, and `rules` is the key of its table. The drill's
        key is shared by runs whose speeds can be compared.
        """
        query = f"""
            SELECT drill, expected FROM answers INDEXED BY answers_by_sitting
            WHERE kind = 'hand' AND mode = 'drill' AND rules = ? AND run = ? AND {NOT_UNDONE}"""
        with self.database.reading() as db:
            rows = db.execute(query, (rules, sitting_id)).fetchall()
        drill_key = rows[0][0] if rows else None
        return drill_key, [expected for _, expected in rows]

    def scored_runs(self, mode: Mode, rules: str) -> list[PastRun]:
        """The past sprints, streaks or chart recalls that count for high scores, oldest first.

        `mode` says which of the three, and `rules` is the key of the table that they were at.
        """
        query = f"""
            SELECT drill, drill_name, last, runs.day, score, runs.ms, questions
            FROM answers JOIN (
                SELECT min(number) AS first, max(position) AS last, max(day) AS day,
                    sum(is_right) AS score, sum(ms) AS ms
                FROM answers INDEXED BY answers_by_sitting
                WHERE kind = :skill AND mode = :mode AND rules = :rules AND {NOT_UNDONE}
                GROUP BY run
            ) AS runs ON number = first
            WHERE drill NOT NULL AND drill_name NOT NULL ORDER BY last"""
        with self.database.reading() as db:
            rows = db.execute(query, {"skill": _SCORING_SKILL[mode], "mode": mode, "rules": rules})
            return [
                PastRun(
                    mode,
                    key,
                    str(name),
                    checked_int(last_position),
                    checked_day(day),
                    checked_int(score),
                    checked_int(ms),
                    questions,
                )
                for key, name, last_position, day, score, ms, questions in rows
            ]

    def counting_attempts(self, system: str | None = None) -> dict[Skill, list[CountAttempt]]:
        """The answers given in the card-counting drills, by skill, oldest first.

        If `system` is the key of a counting system, running counts in other systems are left out.
        """
        query = f"""
            SELECT lesson, is_right AND NOT hinted, ms FROM answers INDEXED BY answers_by_sitting
            WHERE kind = :skill AND mode = 'count' AND {NOT_UNDONE}
            AND (kind != 'running' OR system = coalesce(:system, system)) {OLDEST_FIRST}"""
        with self.database.reading() as db:
            by_skill = {}
            for skill in NUMBER_SKILLS:
                rows = db.execute(query, {"skill": skill, "system": system})
                by_skill[skill] = [
                    CountAttempt(grouping, bool(right), checked_int(ms))
                    for grouping, right, ms in rows
                ]
            return by_skill

    def past_counting_exams(self, rules: str) -> list[PastCountingExam]:
        """The results of past card-counting exams at the table with this key, oldest first."""
        query = f"""
            SELECT day, is_right, system, shown, lesson, coalesce(questions, 0)
            FROM answers INDEXED BY answers_by_sitting
            WHERE kind = 'test-out' AND mode = 'exam' AND rules = ? AND {NOT_UNDONE}
            {OLDEST_FIRST}"""
        with self.database.reading() as db:
            rows = db.execute(query, (rules,))
            return [
                PastCountingExam(checked_day(day), bool(passed), *rest)
                for day, passed, *rest in rows
            ]

    def counting_tallies(self, scope: StatsFilter) -> dict[Skill, Tally]:
        """Total the answers that pass the filter, for each card-counting skill that has any.

        Only index plays have a kind of hand, so a filter on that leaves out the other skills.
        """
        query = f"SELECT {_TALLY_COLUMNS} FROM answers WHERE kind = :skill AND {_filter_sql(scope)}"
        with self.database.reading() as db:
            rows = {
                skill: db.execute(query, {"skill": skill, **scope._asdict()}).fetchone()
                for skill in COUNTING_SKILLS
            }
            return {skill: _tally_from_row(row) for skill, row in rows.items() if row[0]}

    @contextmanager
    def lesson_evidence(self) -> Iterator[Iterator[LessonEvidence]]:
        """Yield an iterator over the basic-strategy answers, oldest first, to judge lessons by.

        Rows are read only as far as the caller iterates.
        """
        query = f"""
            SELECT run, lesson, item, is_right AND NOT hinted
            FROM answers INDEXED BY answers_in_order
            WHERE kind = 'hand' AND result != 'exception' AND {NOT_UNDONE} {OLDEST_FIRST}"""
        with self.database.reading() as db, closing(db.execute(query)) as rows:
            yield (
                LessonEvidence(sitting_id, lesson, item_from_stored_key(key), bool(right_unaided))
                for sitting_id, lesson, key, right_unaided in rows
            )

    def count_items_answered_right(self) -> int:
        """Count the items (chart cells and their plays) ever answered right with no hint."""
        return self._count_answers("DISTINCT item", "kind = 'hand' AND is_right AND NOT hinted")

    def items_missed(self) -> set[Item]:
        """The items (chart cells and their plays) ever answered wrong, on a hand or in recall."""
        query = "SELECT DISTINCT item FROM answers WHERE kind IN ('hand', 'cell') AND NOT is_right"
        with self.database.reading() as db:
            return {item_from_stored_key(key) for (key,) in db.execute(f"{query} AND {NOT_UNDONE}")}

    def days_practised(self) -> int:
        """Count the days on which the player answered a basic-strategy hand."""
        return self._count_answers("DISTINCT day", "kind = 'hand'")

    def lessons_passed(self) -> set[str]:
        """The keys of the lessons that the player has passed."""
        query = f"SELECT lesson FROM answers WHERE kind = 'lesson' AND {NOT_UNDONE}"
        with self.database.reading() as db:
            return {lesson for (lesson,) in db.execute(query)}

    def answer_count(self) -> int:
        """Count the answers in the log, leaving out any that were undone."""
        return self._count_answers("*", "TRUE")

    def bankroll(self) -> int:
        """The play money that is kept between launches, in cents. Never below zero."""
        with self.database.reading() as db:
            row = db.execute("SELECT cents FROM bankroll").fetchone()
            if row is None:
                return FRESH_BANKROLL
            return max(0, checked_int(row[0], minimum=-(2**63)))

    def add_to_bankroll(self, net: int) -> None:
        """Add a win or a loss, in cents, to the saved bankroll.

        It adds and does not set, so that two running copies keep each other's results. If both lose
        the same money, the sum goes below zero, and later wins pay that off first.
        """
        with self.database.writing() as db:
            db.execute("INSERT OR IGNORE INTO bankroll VALUES (1, ?)", (FRESH_BANKROLL,))
            db.execute("UPDATE bankroll SET cents = cents + ?", (net,))

    def reset_bankroll(self) -> None:
        """Put the saved bankroll back to its starting amount."""
        with self.database.writing() as db:
            db.execute("DELETE FROM bankroll")

    def has_all(self, records: Iterable[AnswerRecord]) -> bool:
        """Whether the log already has an answer with the id of each of these records."""
        with self.database.reading() as db:
            query = "SELECT 1 FROM answers WHERE id = ?"
            return all(db.execute(query, (record.id,)).fetchone() for record in records)

    def export(self, write: Callable[[Iterable[AnswerRecord]], int]) -> int:
        """Hand every record, undone ones too, to `write`, and return what it counted."""
        with self.database.reading() as db:
            return write(all_records(db))

    def reset(self, back_up: Callable[[Iterable[AnswerRecord]], int]) -> int:
        """Pass every record to `back_up`, delete them all, and return what `back_up` counted.

        It is one transaction, so that no answer can arrive between the backup and the clearing. The
        bankroll is left alone.
        """
        with self.database.writing() as db:
            count = back_up(all_records(db))
            for table in ("undos", "memories", "answers"):
                db.execute(f"DELETE FROM {table}")
        return count

    def _count_answers(self, expression: str, where: str) -> int:
        """Run SQL `count(expression)` over the answers that match and were not undone."""
        with self.database.reading() as db:
            query = f"SELECT count({expression}) FROM answers WHERE {where} AND {NOT_UNDONE}"
            return int(db.execute(query).fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Open a write transaction, first rebuilding the stored memories if they are stale."""
        with self.database.writing() as db:
            memories.bring_up_to_date(db, self.pace())
            yield db


def _tally_from_row(totals: Iterable[object]) -> Tally:
    """Make a `Tally` from SQL totals in the order of its fields, or raise `BadValueError`."""
    return Tally(*map(checked_int, totals))


def _data_version(db: sqlite3.Connection) -> int:
    """SQLite's counter that changes whenever another connection commits a write."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def _tallies_by_day(db: sqlite3.Connection, scope: StatsFilter) -> dict[int, Tally]:
    """Total the basic-strategy answers that pass the filter, for each day that has any.

    The days are date ordinals.
    """
    query = f"""
        SELECT day, {_TALLY_COLUMNS} FROM answers INDEXED BY answers_by_day
        WHERE kind = 'hand' AND {_filter_sql(scope)} GROUP BY day"""
    rows = db.execute(query, scope._asdict())
    return {checked_day(day): _tally_from_row(totals) for day, *totals in rows}


def _filter_sql(scope: StatsFilter) -> str:
    """The SQL condition for a filter. Its named parameters are the filter's fields."""
    where = f"day >= :since AND {NOT_UNDONE}"
    if scope.rules:
        where += " AND rules = :rules"
    if scope.kind:
        where += " AND item GLOB :kind || '*'"
    return where
