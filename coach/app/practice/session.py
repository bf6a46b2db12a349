"""One launch: its sittings, the log that they write to, and how they end."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from random import Random

from coach.app.home import Home
from coach.app.practice.first_run import table_for_first_run
from coach.app.progress.student import Student, keep_plan, trip_plan
from coach.app.stage import Stage
from coach.app.tables.finding import table_in_use
from coach.errors import StorageError
from coach.learning.learner import Learner
from coach.practice import quiz
from coach.practice.ports import Saving
from coach.practice.sitting import Quit, Sitting, SittingOptions
from coach.storage.history import History
from coach.storage.recorder import PATIENCE, Recorder
from coach.strategy.table import Table

_LAST_WAIT = 60  # seconds
_WAITING = "Waiting for the history, to store your answers. Ctrl-C puts them in a file instead."


class Ending(Enum):
    FINISHED = auto()
    QUIT = auto()  # q, Ctrl-D or the end of input
    INTERRUPTED = auto()


@contextmanager
def open_session(
    home: Home, stage: Stage, table: str | None, seed: int | None
) -> Iterator["Session"]:
    """On a screen, a player who has no table yet is asked for one."""
    if table is None and stage.on_screen:
        table = table_for_first_run(home, stage)
    with home.history(PATIENCE) as history:
        session = Session(home, table_in_use(home, table), history, stage, seed)
        with closing(session.recorder) as recorder:
            yield session
            if recorder.is_waiting:
                recorder.listen(lambda trouble: None)
                with suppress(KeyboardInterrupt):
                    stage.warn(_WAITING)
                    recorder.wait(_LAST_WAIT)
        with suppress(StorageError):  # the sitting has said what matters of a history in trouble
            session.take_stock()
    if session.ending is Ending.INTERRUPTED:
        raise KeyboardInterrupt  # put off until the summary was out


class Session(Student):
    def __init__(
        self, home: Home, table: Table, history: History, stage: Stage, seed: int | None
    ) -> None:
        self.recorder = Recorder(history)
        super().__init__(home, table, history)
        self.stage = stage
        self.rng = home.rng if seed is None else Random(seed)
        self.ending = Ending.FINISHED
        self.plan = trip_plan(self)
        self._seeded = seed is not None
        self._found = self.learner, dict(self.learner.memories)
        self._sittings: list[Sitting] = []

    @property
    def may_offer(self) -> bool:
        """Offers belong to the terminal, and not to someone who has just asked to leave."""
        return self.stage.on_screen and self.ending is Ending.FINISHED

    @contextmanager
    def sitting(self, title: str, options: SittingOptions) -> Iterator[Sitting]:
        """However the block ends, short of a crash, the summary can follow."""
        options = replace(
            options,
            seeded=self._seeded,
            totals=options.totals and self.settings.totals,
            context=options.context._replace(bet=self.settings.bet),
        )
        sitting, log = None, self.recorder
        try:
            with self.stage.front_end(self.table, title, options) as front:
                log.listen(lambda trouble: front.tell(Saving(trouble)))
                sitting = Sitting(
                    options, self.table.key, self.learner, front, log, self.home.clock
                )
                self._sittings.append(sitting)
                yield sitting
        except (Quit, EOFError):
            self.ending = Ending.QUIT
        except KeyboardInterrupt:
            if sitting is None:
                raise
            self.ending = Ending.INTERRUPTED

    def take_stock(self) -> None:
        """Once the sittings are over: hold the plan, and say so if they made the player ready."""
        learner, before = self._found
        if self.plan and any(sitting.answers for sitting in self._sittings):
            keep_plan(self, self.plan)
        if learner.memories == before:
            return
        days, exams = self.history.days_practised(), self.exams()
        if self.readiness(learner, exams, days).ready:
            ours = {answer.sitting for sitting in self._sittings for answer in sitting.hands[:1]}
            exams = [exam for exam in exams if exam.id not in ours]
            days -= all(memory.day != self.today for memory in before.values())
            earlier = Learner(self.survey, before, self.today)
            if not self.readiness(earlier, exams, days).ready:
                self.stage.advise("", *_now_ready(self.table.title))

    def dealt(self, source: quiz.Source) -> quiz.Pose:
        return quiz.dealt(self.grader, source, self.rng)


def _now_ready(title: str) -> list[str]:
    return [
        f"You are ready for {title}.",
        "One page to take with you: coach trip",
        "What a visit may cost: coach odds",
    ]
