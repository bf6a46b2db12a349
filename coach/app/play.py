"""Taking a seat: which bankroll is played with, and what is kept of it."""

from coach.app.session import Session
from coach.errors import CoachError
from coach.game.money import dollars
from coach.practice.play import FRESH_BANKROLL
from coach.storage.bankroll import Bankroll


class Funds:
    """The saved bankroll, or one given for this launch, which leaves the saved one alone."""

    def __init__(self, session: Session, given: int | None, *, fresh: bool) -> None:
        least = session.table.rules.min_bet
        if (offered := given or (FRESH_BANKROLL if fresh else least)) < least:
            raise CoachError(
                f"A bankroll of {dollars(offered)} is below the minimum bet.",
                f"Give {dollars(least)[1:]} or more.",
                argument="bankroll",
            )
        self.are_saved = given is None
        self.cents = given or (
            FRESH_BANKROLL if fresh else Bankroll(session.history.database).balance()
        )
        self._fresh = fresh
        self._recorder = session.recorder

    def sit_down(self) -> None:
        """A fresh start wipes the saved bankroll only now, when nothing can be refused."""
        if self._fresh and self.are_saved:
            self._recorder.refill()
        self._fresh = False

    def refill(self) -> None:
        self.cents, self._fresh = FRESH_BANKROLL, True

    def keep(self, net: int) -> None:
        if self.are_saved:
            self._recorder.bank(net)
