"""One launch: the table, what the player knows, and the log that its sittings write to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from random import Random

from coach.app.solutions import grader_for
from coach.app.tables import table_in_use
from coach.counting.indices import IndexedTable
from coach.learning.decisions import decisions_of
from coach.learning.learner import Learner
from coach.learning.stats import Scope, Stats
from coach.practice import quiz
from coach.practice.drills import Selector
from coach.practice.ports import Clock, FrontEnd, Saving
from coach.practice.sitting import Plan, Sitting
from coach.storage.database import BUSY_SECONDS
from coach.storage.history import History, open_history
from coach.storage.recorder import Recorder
from coach.storage.settings import load_settings


@contextmanager
def open_session(
    table: str | None, seed: int | None = None, patience: float = BUSY_SECONDS
) -> Iterator["Session"]:
    with open_history(patience) as history:
        yield Session(table_in_use(table), history, Clock(), seed)


class Session:
    def __init__(
        self, table: IndexedTable, history: History, clock: Clock, seed: int | None = None
    ) -> None:
        self.table = table
        self.grader = grader_for(table)
        self.history = history
        self.recorder = Recorder(history)
        self.settings = load_settings()
        self.rng = Random(seed)
        self.today = clock.now().toordinal()
        self._clock = clock
        self._seeded = seed is not None

        memories = history.memories()
        self.selector = Selector(self.grader, memories, self.today)
        self.decisions = decisions_of(self.grader, self.selector.groups)
        trip = self.settings.trip.toordinal() if self.settings.trip else 0
        self.trip = trip if trip >= self.today else None
        self.learner = Learner(self.decisions, memories, self.today, self.trip)

    @cached_property
    def passed(self) -> set[str]:
        """The lessons passed. One passed now is added here, since the log may be holding it."""
        return self.history.lessons_passed()

    def fitted(self, plan: Plan) -> Plan:
        """The plan with the player's settings in it."""
        return replace(
            plan,
            seeded=self._seeded,
            totals=plan.totals and self.settings.totals,
            context=plan.context._replace(bet=self.settings.bet),
        )

    def sitting(self, plan: Plan, front: FrontEnd) -> Sitting:
        self.recorder.listen(lambda trouble: front.tell(Saving(trouble)))
        return Sitting(plan, self.table.key, self.learner, front, self.recorder, self._clock)

    def dealt(self, source: quiz.Source) -> quiz.Pose:
        return quiz.dealt(self.grader, source, self.rng)

    def stats(self, scope: Scope) -> Stats:
        return Stats(scope, self.history.tallies(scope), self.decisions, self.learner, self.today)
