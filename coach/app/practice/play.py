"""Whole rounds: which bankroll is played with, what is kept of it, and the offer of more chips."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach.app.counting.method import USUAL_SEATS, CountingChoices
from coach.app.practice.session import Session
from coach.app.progress.student import is_in_course
from coach.app.screens import MenuEntry
from coach.app.stage import PlayOver
from coach.errors import CoachError
from coach.game.bet import Bet
from coach.game.money import as_typed, cash
from coach.game.rules import Rules
from coach.game.shoe import Shoe
from coach.learning.answer import Mode
from coach.practice.play import FRESH_BANKROLL, USUAL_SPEED, DealOptions, TablePlay
from coach.practice.ports import Notice, NoticeKind
from coach.practice.sitting import SittingOptions

PLAY_OPTIONS = SittingOptions(Mode.PLAY, stakes=True)


class PlayOptions(NamedTuple):
    """What a player may say on sitting down."""

    bankroll: int | None = None  # for this launch only, which leaves the saved one alone
    fresh: bool = False
    bet: int | None = None  # the first, or a counter's unit
    cards: Sequence[str] = ()  # to be dealt first
    method: CountingChoices | None = None  # of counting
    others: int | None = None
    speed: float | None = None  # seconds a card

    @property
    def seats(self) -> int:
        """A counter has company unless they say otherwise."""
        if self.others is None:
            return USUAL_SEATS if self.method else 0
        return self.others

    def dealing(self, session: Session) -> DealOptions:
        usual_speed = USUAL_SPEED if session.stage.on_screen else None
        return DealOptions(self.seats, self.speed or usual_speed)


# Makes a place at the table, with a new shoe, for any bankroll. It is told where to bank results.
Seat = Callable[[Session, PlayOptions, Callable[[int], None]], Callable[[int], TablePlay]]


def seat_player(
    session: Session, seating: PlayOptions, keep: Callable[[int], None]
) -> Callable[[int], TablePlay]:
    """A place at the table for a player who does not count."""
    decks = session.table.rules.decks
    bet = Bet(seating.bet or session.settings.bet)
    dealing = seating.dealing(session)

    def seated(cents: int) -> TablePlay:
        return TablePlay(session.grader, Shoe(decks, session.rng), dealing, cents, bet, keep)

    return seated


def run_play(
    session: Session, options: SittingOptions, seating: PlayOptions, seat: Seat = seat_player
) -> bool:
    """Play rounds, and return whether the saved bankroll is gone with no more chips offered."""
    rules = session.table.rules
    is_saved = seating.bankroll is None
    fresh = seating.fresh
    cents = seating.bankroll or (FRESH_BANKROLL if fresh else None)
    if cents and cents < rules.min_bet:
        raise CoachError(
            f"A bankroll of {cash(cents)} is below the minimum bet.",
            f"Give {as_typed(rules.min_bet)} or more.",
            argument="bankroll",
        )
    seated = seat(session, seating, session.recorder.bank if is_saved else lambda net: None)
    play = seated(cents or session.history.bankroll())
    play.stack(seating.cards)
    while True:
        if fresh and is_saved:  # only now, when nothing can be refused
            session.recorder.refill()
        with session.sitting(session.table.title, options) as sitting:
            if seating.method is None and session.stage.on_screen and is_in_course(session):
                sitting.front.tell(Notice(NoticeKind.ASIDE, _for_a_beginner(rules)))
            play.play(sitting)
        session.stage.show(PlayOver(play, sitting, session.grader.solution.house_edge))
        if not (play.broke and session.may_offer and rules.min_bet <= FRESH_BANKROLL):
            return play.broke and is_saved
        session.stage.advise("", "You are out of chips.")
        if not session.offer([MenuEntry("enter", f"take a fresh {cash(FRESH_BANKROLL)}", True)]):
            return False
        play = seated(FRESH_BANKROLL)
        fresh = True


def _for_a_beginner(rules: Rules) -> str:
    tray = (
        " Used cards go in the tray, which has a line for each deck." if rules.penetration else ""
    )
    return (
        f"Your bankroll is your play money.{tray} Each play is graded by the whole chart, so some "
        "may be beyond your lessons so far."
    )
