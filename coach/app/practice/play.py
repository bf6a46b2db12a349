"""Play whole rounds: choose the bankroll, save its changes, and offer more chips at the end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach.app.counting.method import USUAL_SEATS, CountingChoices
from coach.app.practice.session import Session
from coach.app.progress.student import is_in_course
from coach.app.screens import MenuEntry
from coach.app.stage import PlayOver
from coach.errors import CoachError
from coach.game.bet import Bet
from coach.game.money import cash, format_as_typed
from coach.game.rules import Rules
from coach.game.shoe import Shoe
from coach.learning.answer import Mode
from coach.practice.play import FRESH_BANKROLL, USUAL_SPEED, DealOptions, TablePlay
from coach.practice.ports import Notice, NoticeKind
from coach.practice.sitting import SittingOptions

PLAY_OPTIONS = SittingOptions(Mode.PLAY, stakes=True)


class PlayOptions(NamedTuple):
    """The choices that a player may make on sitting down to play. Money is in cents."""

    bankroll: int | None = None  # for this launch only, which leaves the saved one alone
    fresh: bool = False  # start again from a fresh bankroll
    bet: int | None = None  # the first bet, or a counter's betting unit
    cards: Sequence[str] = ()  # ranks to be dealt first
    method: CountingChoices | None = None  # how the player counts cards, if they do
    others: int | None = None  # how many other players are at the table
    speed: float | None = None  # seconds a card

    @property
    def seats(self) -> int:
        """The number of other players: as given, or else a default for a counter, or else 0."""
        if self.others is None:
            return USUAL_SEATS if self.method else 0
        return self.others

    def dealing(self, session: Session) -> DealOptions:
        """Return the number of other players and the deal's speed, with defaults filled in."""
        usual_speed = USUAL_SPEED if session.stage.on_screen else None
        return DealOptions(self.seats, self.speed or usual_speed)


# The type of `seat_player`, and of its counterpart for a card counter.
Seat = Callable[[Session, PlayOptions, Callable[[int], None]], Callable[[int], TablePlay]]


def seat_player(
    session: Session, seating: PlayOptions, keep: Callable[[int], None]
) -> Callable[[int], TablePlay]:
    """Return a function that starts play from a bankroll, with a new shoe and no counting.

    `keep` is called with what each settled round won or lost.
    """
    decks = session.table.rules.decks
    bet = Bet(seating.bet or session.settings.bet)
    dealing = seating.dealing(session)

    def sit_down(bankroll: int) -> TablePlay:
        return TablePlay(session.grader, Shoe(decks, session.rng), dealing, bankroll, bet, keep)

    return sit_down


def run_play(
    session: Session, options: SittingOptions, seating: PlayOptions, seat: Seat = seat_player
) -> bool:
    """Play rounds, and offer a fresh bankroll on a screen whenever the money runs out.

    `seat` sets the game up from the choices in `seating`, with or without card counting. Return
    True if the player lost the bankroll that is kept between launches, and could not be offered a
    fresh one.
    """
    rules = session.table.rules
    uses_saved_bankroll = seating.bankroll is None
    fresh = seating.fresh
    cents = seating.bankroll
    if fresh and not cents:
        cents = FRESH_BANKROLL
    if cents and cents < rules.min_bet:
        raise CoachError(
            f"A bankroll of {cash(cents)} is below the minimum bet.",
            f"Give {format_as_typed(rules.min_bet)} or more.",
            argument="bankroll",
        )
    save_net = session.recorder.add_to_bankroll if uses_saved_bankroll else lambda net: None
    sit_down = seat(session, seating, save_net)
    play = sit_down(cents or session.history.bankroll())
    play.stack(seating.cards)
    while True:
        # The bankroll is reset only now, when no option can still be refused.
        if fresh and uses_saved_bankroll:
            session.recorder.reset_bankroll()
        with session.sitting(session.table.title, options) as sitting:
            if seating.method is None and session.stage.on_screen and is_in_course(session):
                sitting.front.tell(Notice(NoticeKind.ASIDE, _note_for_beginner(rules)))
            play.play(sitting)
        session.stage.show(PlayOver(play, sitting, session.grader.solution.house_edge))
        if not (play.broke and session.may_offer and rules.min_bet <= FRESH_BANKROLL):
            return play.broke and uses_saved_bankroll
        session.stage.advise("", "You are out of chips.")
        if not session.offer(
            [MenuEntry("enter", f"take a fresh {cash(FRESH_BANKROLL)}", value=True)]
        ):
            return False
        play = sit_down(FRESH_BANKROLL)
        fresh = True


def _note_for_beginner(rules: Rules) -> str:
    """Explain the bankroll, the tray and the grading, for a player who is still in the course."""
    tray = (
        " Used cards go in the tray, which has a line for each deck." if rules.penetration else ""
    )
    return (
        f"Your bankroll is your play money.{tray} Each play is graded by the whole chart, so some "
        "may be beyond your lessons so far."
    )
