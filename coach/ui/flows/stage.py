"""Where a session's sittings take place: which front end shows them, and how they end."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto

from coach.app.session import Session, open_session
from coach.practice.ports import FrontEnd
from coach.practice.sitting import Plan, Quit, Sitting
from coach.storage.recorder import PATIENCE, Recorder
from coach.ui.flows.first_run import table_for_first_run
from coach.ui.layout import Drawing, say, show_page
from coach.ui.streams import emit, is_interactive, warn

_LAST_WAIT = 60  # seconds
_WAITING = "Waiting for the history, to store your answers. Ctrl-C puts them in a file instead."


class Ending(Enum):
    FINISHED = auto()
    QUIT = auto()  # q, Ctrl-D or the end of input
    INTERRUPTED = auto()


@contextmanager
def open_stage(table: str | None, seed: int | None, *, json: bool) -> Iterator["Stage"]:
    """In a terminal, a player who has no table yet is asked for one."""
    if table is None and not json and is_interactive():
        table = table_for_first_run()
    with open_session(table, seed, PATIENCE) as session:
        stage = Stage(session, json=json)
        try:
            yield stage
            _wait_for_the_history(session.recorder)
        finally:
            session.recorder.close()
    if stage.ending is Ending.INTERRUPTED:
        raise KeyboardInterrupt  # put off until the summary was out


def _wait_for_the_history(recorder: Recorder) -> None:
    if recorder.is_waiting:
        recorder.listen(lambda trouble: None)
        with suppress(KeyboardInterrupt):
            warn(_WAITING)
            recorder.wait(_LAST_WAIT)


class Stage:
    def __init__(self, session: Session, *, json: bool) -> None:
        self.session = session
        self.on_screen = not json and is_interactive()
        self.ending = Ending.FINISHED
        self._json = json

    @property
    def may_offer(self) -> bool:
        """Offers belong to the terminal, and not to someone who has just asked to leave."""
        return self.on_screen and self.ending is Ending.FINISHED

    @contextmanager
    def sitting(self, title: str, plan: Plan) -> Iterator[Sitting]:
        """However the block ends, short of a crash, the summary can follow."""
        plan, sitting = self.session.fitted(plan), None
        try:
            with self._front_end(title, plan) as front:
                sitting = self.session.sitting(plan, front)
                yield sitting
        except (Quit, EOFError):
            self.ending = Ending.QUIT
        except KeyboardInterrupt:
            if sitting is None:
                raise
            self.ending = Ending.INTERRUPTED

    def report(self, document: dict[str, object], page: Drawing) -> None:
        """The summary of a sitting."""
        print(end="" if self.on_screen or self._json else "\n")
        self.show(document, page)

    def show(self, document: dict[str, object], page: Drawing) -> None:
        if self._json:
            emit(document)
        else:
            show_page(page)

    def advise(self, sentence: str) -> None:
        """A pointer for people; JSON's last line must stay the summary."""
        if not self._json:
            say(sentence)

    @contextmanager
    def _front_end(self, title: str, plan: Plan) -> Iterator[FrontEnd]:
        if self._json:
            from coach.ui.live.json_lines import JsonLines

            yield JsonLines()
        elif self.on_screen:
            from coach.ui.live.display import open_display
            from coach.ui.live.frame import Frame
            from coach.ui.live.screen import Screen

            with open_display(Frame(self.session.table, title, plan)) as display:
                yield Screen(display)
        else:
            from coach.ui.live.lines import Lines

            yield Lines(self.session.table, title, plan)
