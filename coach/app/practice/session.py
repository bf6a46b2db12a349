"""One launch of coach: its sittings, the log that they write to, and how they end."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from random import Random

from coach.app.home import Home
from coach.app.practice.first_run import table_for_first_run
from coach.app.progress.overview import ProgressChange, change_since, readiness_before
from coach.app.progress.student import Student, save_plan_for_tomorrow, trip_plan
from coach.app.screens import FullScreenStage, MenuEntry, OuterStage
from coach.app.stage import Run, Stage, T
from coach.app.tables.finding import table_in_use
from coach.errors import StorageError
from coach.learning.answer import Skill
from coach.practice import quiz
from coach.practice.ports import SaveStatus, StopSitting
from coach.practice.sitting import QuitCoach, Sitting, SittingOptions
from coach.storage.history import History
from coach.storage.recorder import WRITE_TIMEOUT_SECONDS, Recorder
from coach.strategy.table import Table

_SECONDS_TO_WAIT_AT_EXIT = 60  # for a busy history to take the last answers
_WAITING = (
    "Waiting to save your answers, because another program is using the history. Ctrl-C puts them "
    "in a file instead."
)


class Ending(Enum):
    """How the latest sitting or screen was left."""

    FINISHED = auto()
    STOPPED = auto()  # Escape, which leads to the home screen
    QUIT = auto()  # q, Ctrl-D or the end of input
    INTERRUPTED = auto()


@contextmanager
def open_session(
    home: Home, stage: OuterStage, table: str | None, seed: int | None
) -> Iterator["Session"]:
    """Open a session at a table for a `with` block, and see its answers stored afterwards.

    `table` names the table, and None means the player's own. On a screen, a player who has no table
    yet is asked for one. A `seed` makes the deal repeatable.
    """
    if table is None and stage.on_screen:
        table = table_for_first_run(home, stage)
    with home.history(WRITE_TIMEOUT_SECONDS) as history:
        session = Session(home, table_in_use(home, table), history, stage, seed)
        with closing(session.recorder) as recorder:
            with session.on_screens(stage):
                yield session
            if recorder.is_waiting:
                recorder.listen(lambda trouble: None)
                with suppress(KeyboardInterrupt):
                    stage.warn(_WAITING)
                    recorder.wait(_SECONDS_TO_WAIT_AT_EXIT)
        with suppress(StorageError):  # the sitting has already reported any trouble that matters
            session.wrap_up()
    if session.ending is Ending.INTERRUPTED:
        raise KeyboardInterrupt  # held back until now, so that the summary could be shown


class Session(Student):
    """One launch of coach: what is known of the player, and the means to run sittings for them."""

    def __init__(
        self, home: Home, table: Table, history: History, stage: Stage, seed: int | None
    ) -> None:
        """Start a practice session at this table, shown on `stage` and recorded in `history`.

        A `seed` makes the deal repeatable.
        """
        self.recorder = Recorder(history)
        super().__init__(home, table, history)
        self.stage = stage
        self.screens: FullScreenStage | None = None
        self.rng = home.rng if seed is None else Random(seed)
        self.ending = Ending.FINISHED
        self.plan = trip_plan(self)
        self.is_seeded = seed is not None
        self._sittings: list[Sitting] = []
        self._memories_at_start = dict(self.learner.memories)
        self._memories_before_sitting = self._memories_at_start

    @contextmanager
    def on_screens(self, outside: OuterStage) -> Iterator[None]:
        """Use the full screen inside the `with` block, if the player is at a terminal.

        Quitting or Ctrl-C anywhere in the block ends it quietly, and is noted in `ending`.
        `outside` is the line-by-line display, which is used otherwise and afterwards.
        """
        with outside.full_screen() as self.screens:
            self.stage = self.screens or outside
            try:
                yield
            except (QuitCoach, EOFError):
                self.ending = Ending.QUIT
            except KeyboardInterrupt:
                self.ending = Ending.INTERRUPTED
            finally:
                self.stage = outside
                self.screens = None

    @property
    def table_name_unless_usual(self) -> str | None:
        """The table's name, or None if it is the player's usual table."""
        return None if self.table.name == self.home.table_name else self.table.name

    @property
    def sitting_count(self) -> int:
        """The number of sittings, or runs of questions, started since the launch."""
        return len(self._sittings)

    @property
    def answers_given(self) -> int:
        """The number of answers in all the sittings since the launch."""
        return sum(len(sitting.answers) for sitting in self._sittings)

    @property
    def may_offer(self) -> bool:
        """Whether choices can be offered: there is a full screen, and the player has not quit."""
        return self.screens is not None and self.ending in (Ending.FINISHED, Ending.STOPPED)

    @contextmanager
    def sitting(self, title: str, options: SittingOptions) -> Iterator[Sitting]:
        """Open a run of questions, with its front end, for a `with` block.

        Escape, quitting or Ctrl-C ends the block quietly and is noted in `ending`, so that a
        summary can still follow.
        """
        options = replace(
            options,
            seeded=self.is_seeded,
            totals=options.totals and self.settings.totals,
            context=options.context._replace(bet=self.settings.bet),
        )
        self.ending = Ending.FINISHED
        self._memories_before_sitting = dict(self.learner.memories)
        sitting = None
        log = self.recorder
        try:
            with self.stage.front_end(self.table, title, options) as front:
                log.listen(lambda trouble: front.tell(SaveStatus(trouble)))
                sitting = Sitting(
                    options, self.table.key, self.learner, front, log, self.home.clock
                )
                self._sittings.append(sitting)
                yield sitting
        except StopSitting:
            self.ending = Ending.STOPPED
        except (QuitCoach, EOFError):
            self.ending = Ending.QUIT
        except KeyboardInterrupt:
            if sitting is None:
                raise
            self.ending = Ending.INTERRUPTED

    def offer(self, offers: Sequence[MenuEntry[T]]) -> T | None:
        """Show what has just happened, with these choices, and return the one taken.

        Return None if the player takes none, or if no choice can be offered.
        """
        if not (self.screens and self.may_offer):
            return None
        return self._go_home_if_none(self.screens.offer(offers))

    def show_results(self, run: Run, offers: Sequence[MenuEntry[T]]) -> T | None:
        """Show the results screen for a run of hands, and return the choice taken, or None."""

        def progress_change() -> ProgressChange | None:
            with suppress(StorageError):  # the sitting has already reported the trouble
                self.reload_if_stale()
                return change_since(self, self._memories_before_sitting, run.hands)
            return None

        assert self.screens
        return self._go_home_if_none(self.screens.results(run, offers, progress_change))

    def show_outcome(self) -> None:
        """Show any summary not yet seen, unless the player left the last run without answering."""
        if self._sittings and (self._sittings[-1].answers or self.ending is Ending.FINISHED):
            self.offer([])

    def go_home(self) -> None:
        """Have the home screen follow, even if the session was opened for one command."""
        self.ending = Ending.STOPPED

    def reload_if_stale(self) -> None:
        """Read the history again if a new day has begun, or another coach has written to it.

        In a session with a random seed, the model of what the player knows is not told response
        times, so the history is also read again once any run of questions has been started.
        """
        is_new_day = self.today != self.home.clock.now().toordinal()
        with suppress(StorageError):  # a sitting reports any trouble that matters
            if (
                is_new_day
                or self.history.was_changed_elsewhere()
                or (self.is_seeded and self._sittings)
            ):
                self.reload(self.table)

    def reload(self, table: Table) -> None:
        """Start afresh at this table, with today's date and the settings as they now are."""
        planned_for = (self.today, self.trip, self.table.key)
        is_holding_answers = self.recorder.write_error is not None
        self.load(table, self.learner.memories if is_holding_answers else self.history.memories())
        # A plan that was made again after today's practice would count today twice.
        if planned_for != (self.today, self.trip, table.key):
            self.plan = trip_plan(self)

    def wrap_up(self) -> None:
        """Save any trip's practice plan, and say if this session made the player casino-ready."""
        if self.plan and self.answers_given:
            save_plan_for_tomorrow(self, self.plan)
        answers = [answer for sitting in self._sittings for answer in sitting.hands]
        hands = [answer for answer in answers if answer.skill is not Skill.HURRIED]
        if not hands:
            return
        readiness = self.readiness_now()
        if (
            readiness.ready
            and not readiness_before(self, readiness, self._memories_at_start, hands).ready
        ):
            self.stage.advise("", *_ready_announcement(self.table.title))

    def as_exercises(self, source: quiz.SituationSource) -> quiz.ExerciseSource:
        """Turn a source of hands into a source of questions, each dealt at this table."""
        return quiz.as_exercises(self.grader, source, self.rng)

    def _go_home_if_none(self, choice: T | None) -> T | None:
        """Return the choice. If it is None, have the home screen follow."""
        if choice is None:
            self.go_home()
        return choice


def _ready_announcement(title: str) -> list[str]:
    """Return the lines that tell a player that they are ready for the table with this title."""
    return [
        f"You are ready for {title}.",
        "For one page to take with you, run: coach trip",
        "To see what a visit may cost, run: coach odds",
    ]
