"""Showing a deal one card at a time, at an even pace."""

from coach.game.round import TableView
from coach.ui.live.display import Display
from coach.ui.live.frame import Question


class Pacer:
    """Each card is due a set time after the last one was due, so drawing it adds nothing."""

    def __init__(self, display: Display, *, may_skip: bool) -> None:
        self._display = display
        self._may_skip = may_skip
        self._asking = Question(others={"space": "skip the wait"} if may_skip else {})
        self._next_due: float | None = None
        self._is_skipping = False

    def land(self, view: TableView, seconds: float) -> None:
        """Show the table with its new card, once that is due. The next is due `seconds` later."""
        self.wait()
        frame = self._display.frame
        frame.view = view
        frame.status = []
        if self._is_skipping:
            return
        now = self._display.clock()
        # After a stall, as when coach was suspended, the cards do not rush to catch up.
        if self._next_due is None or now - self._next_due > seconds / 2:
            self._next_due = now
        self._next_due += seconds
        self._display.draw(self._asking)

    def wait(self) -> None:
        """Until the next card is due, or a key skips the rest of the deal.

        A request to leave skips it too, so that a round which is already decided gets settled.
        """
        if self._next_due is None or self._is_skipping:
            return
        keyboard = self._display.keyboard
        listen = keyboard.skip if self._may_skip else keyboard.way_out
        if key := self._display.wait(self._next_due, listen):
            self._is_skipping = True
            keyboard.keep_way_out(key)

    def hold(self, seconds: float) -> None:
        """Leave the table as it is for so long, even if the deal before it was skipped."""
        self._is_skipping = False
        self._next_due = self._display.clock() + seconds
        self._display.draw(self._asking)
        self.wait()

    def end_deal(self) -> None:
        """The player is about to be asked something. Only a test's dealer is waited for."""
        if not self._may_skip:
            self.wait()
        self._next_due = None
        self._is_skipping = False
