"""Showing a deal one card at a time, at an even pace."""

from coach.game.round import TableView
from coach.ui.live.display import Display
from coach.ui.live.frame import Question


class Pacer:
    """Times the cards of a deal as they appear on the screen.

    Each card is due a set time after the last one was due, so the time spent drawing adds nothing.
    """

    def __init__(self, display: Display, *, may_skip: bool) -> None:
        """Set up to time the cards of a deal. With `may_skip`, a key press skips the waits."""
        self._display = display
        self._may_skip = may_skip
        self._question = Question(others={"space": "skip the wait"} if may_skip else {})
        self._next_due: float | None = None
        self._is_skipping = False

    def show_card(self, view: TableView, seconds: float) -> None:
        """Wait until a new card is due, and show the table with it. The next is `seconds` later."""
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
        self._display.draw(self._question)

    def wait(self) -> None:
        """Wait until the next card is due, or until a key skips the rest of the deal.

        A `q` or Escape skips it too, so that a round which is already decided gets settled.
        """
        if self._next_due is None or self._is_skipping:
            return
        keyboard = self._display.keyboard
        listen = keyboard.read_skip_key if self._may_skip else keyboard.read_exit_key
        if key := self._display.wait(self._next_due, listen):
            self._is_skipping = True
            keyboard.requeue_exit_key(key)

    def hold(self, seconds: float) -> None:
        """Leave the table on show for `seconds`, even if the deal before was skipped."""
        self._is_skipping = False
        self._next_due = self._display.clock() + seconds
        self._display.draw(self._question)
        self.wait()

    def end_deal(self) -> None:
        """Stop timing the deal, because the player is about to be asked something.

        The last card's delay is waited out only where skipping is not allowed, as in an exam.
        """
        if not self._may_skip:
            self.wait()
        self._next_due = None
        self._is_skipping = False
