"""Wiring that drills, exams and play share: the table, the log, the front end and the ending."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from enum import Enum, auto
from random import Random

import typer

from coach.cli.options import table_in_use
from coach.storage.history import History, open_history
from coach.storage.recorder import PATIENCE, Recorder
from coach.storage.settings import load_settings
from coach.storage.solutions import grader_for
from coach.training.answer import Mode
from coach.training.drills import Selector
from coach.training.learner import Learner
from coach.training.ports import Clock, FrontEnd
from coach.training.sitting import Plan, Quit, Sitting
from coach.training.topics import topics_of
from coach.ui.layout import Block, say, show_page
from coach.ui.streams import emit, is_interactive, warn

_LAST_WAIT = 60  # seconds


class Ending(Enum):
    FINISHED = auto()
    QUIT = auto()  # q, Ctrl-D or the end of input
    INTERRUPTED = auto()


@contextmanager
def open_session(
    table: str | None, seed: int | None, *, json: bool, hide_totals: bool = False
) -> Iterator["Session"]:
    with open_history(PATIENCE) as history:
        session = Session(table, seed, history, json=json, hide_totals=hide_totals)
        try:
            yield session
        finally:
            _store_what_is_held(session.recorder)
    if session.ending is Ending.INTERRUPTED:
        raise typer.Exit(130)


def _store_what_is_held(recorder: Recorder) -> None:
    if recorder.is_waiting:
        recorder.listen(lambda trouble: None)
        warn("Waiting for the history, to store your answers. Ctrl-C puts them in a file instead.")
        with suppress(KeyboardInterrupt):
            recorder.wait(_LAST_WAIT)
    recorder.close()


class Session:
    """One launch, which may hold several sittings: a drill, then a retry of its misses."""

    def __init__(
        self,
        table: str | None,
        seed: int | None,
        history: History,
        *,
        json: bool,
        hide_totals: bool,
    ) -> None:
        self.history = history
        self.recorder = Recorder(history)
        self.settings = load_settings()
        self.table = table_in_use(table)
        self.grader = grader_for(self.table)
        self.rng = Random(seed)
        self.on_screen = is_interactive() and not json
        self.ending = Ending.FINISHED
        self._json = json
        self._seeded = seed is not None
        self._totals = self.settings.totals and not hide_totals
        self._clock = Clock()

        today, memories = self._clock.now().toordinal(), history.memories()
        self.selector = Selector(self.grader, memories, today)
        self.topics = topics_of(self.grader, self.selector.spots)
        self.learner = Learner(self.topics, memories, today)

    @property
    def may_offer(self) -> bool:
        """Offers belong to the terminal, and not to someone who has just asked to leave."""
        return self.on_screen and self.ending is Ending.FINISHED

    @contextmanager
    def sitting(self, title: str, plan: Plan) -> Iterator[Sitting]:
        """However the block ends, short of a crash, the summary can follow."""
        plan = replace(plan, seeded=self._seeded, usual_bet=self.settings.bet)
        sitting = None
        try:
            with self._front_end(title, plan) as front:
                sitting = Sitting(
                    plan, self.grader, self.learner, front, self.recorder, self._clock
                )
                self.recorder.listen(front.saving)
                yield sitting
        except (Quit, EOFError):
            self.ending = Ending.QUIT
        except KeyboardInterrupt:
            if sitting is None:
                raise
            self.ending = Ending.INTERRUPTED

    def report(self, document: dict[str, object], page: Callable[[int], Block]) -> None:
        """`page` lays the summary out for a given width."""
        if self._json:
            emit(document)
        else:
            print(end="" if self.on_screen else "\n")
            show_page(page)

    def advise(self, sentence: str) -> None:
        """A pointer for people; JSON's last line must stay the summary."""
        if not self._json:
            say(sentence)

    def _front_end(self, title: str, plan: Plan) -> AbstractContextManager[FrontEnd]:
        totals = self._totals and plan.mode is not Mode.EXAM
        if self._json:
            from coach.ui.json_lines import JsonLines

            return nullcontext(JsonLines())
        if self.on_screen:
            from coach.ui.frame import Frame
            from coach.ui.screen import open_screen

            return open_screen(Frame(self.table, title, plan.mode, totals, plan.silent))
        from coach.ui.lines import Lines

        return nullcontext(Lines(self.table, title, plan.mode, totals=totals))
