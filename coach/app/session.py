"""One launch: the table, what the player knows, and the log that its sittings write to."""

from dataclasses import replace
from random import Random

from coach.app.solutions import grader_for
from coach.learning.decisions import decisions_of
from coach.learning.learner import Learner
from coach.learning.stats import Scope, Stats
from coach.practice import quiz
from coach.practice.drills import Selector
from coach.practice.ports import Clock, FrontEnd, Saving
from coach.practice.sitting import Plan, Sitting
from coach.storage.history import History
from coach.storage.recorder import Recorder
from coach.storage.settings import load_settings
from coach.strategy.table import Table


class Session:
    def __init__(
        self, table: Table, history: History, clock: Clock, seed: int | None = None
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
        self.learner = Learner(self.decisions, memories, self.today)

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
        return Stats(scope, self.history.counts(scope), self.decisions, self.learner, self.today)
