"""Whole rounds: which bankroll is played with, what is kept of it, and the offer of more chips."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach.app.counting import counting_at
from coach.app.odds import edges_by_count
from coach.app.session import Session
from coach.app.stage import PlayOver
from coach.counting.counter import Method
from coach.counting.play import CountingPlay
from coach.errors import CoachError, OverridableError
from coach.game.money import dollars
from coach.game.shoe import Shoe
from coach.practice.play import FRESH_BANKROLL, TablePlay
from coach.practice.sitting import Plan

_USUAL_SEATS = 2  # besides a counter's
_MORE_CHIPS = {f"Take a fresh {dollars(FRESH_BANKROLL)}": True, "Leave": False}


class Seating(NamedTuple):
    """What a player may say on sitting down."""

    bankroll: int | None  # for this launch only, which leaves the saved one alone
    fresh: bool
    bet: int | None  # the first, or a counter's unit
    cards: Sequence[str]  # to be dealt first
    method: Method | None  # of counting
    others: int | None


def run_play(session: Session, plan: Plan, seating: Seating) -> bool:
    """True if the saved bankroll is gone, and no more chips were offered."""
    rules, is_saved, fresh = session.table.rules, seating.bankroll is None, seating.fresh
    cents = seating.bankroll or (FRESH_BANKROLL if fresh else None)
    if cents and cents < rules.min_bet:
        raise CoachError(
            f"A bankroll of {dollars(cents)} is below the minimum bet.",
            f"Give {dollars(rules.min_bet)[1:]} or more.",
            argument="bankroll",
        )
    seated = _seat(session, seating, session.recorder.bank if is_saved else lambda net: None)
    play = seated(cents or session.history.bankroll())
    play.stack(seating.cards)
    while True:
        if fresh and is_saved:  # only now, when nothing can be refused
            session.recorder.refill()
        with session.sitting(session.table.title, plan) as sitting:
            play.play(sitting)
        session.stage.show(PlayOver(play, sitting, session.grader.solution.house_edge))
        if not (play.broke and session.may_offer and rules.min_bet <= FRESH_BANKROLL):
            return play.broke and is_saved
        if not session.stage.choose("You are out of chips.", _MORE_CHIPS):
            return False
        play, fresh = seated(FRESH_BANKROLL), True


def _seat(
    session: Session, seating: Seating, keep: Callable[[int], None]
) -> Callable[[int], TablePlay]:
    """Gives a place at the table, with a new shoe, for any bankroll."""
    home, rules, rng = session.home, session.table.rules, session.rng
    if seating.method is None:
        bet = seating.bet or session.settings.bet
        return lambda cents: TablePlay(session.grader, Shoe(rules.decks, rng), cents, bet, keep)
    unit = home.bet_at(rules, seating.bet)
    counting = counting_at(home, session.table, seating.method, session.stage.waiting, unit)
    if counting.ramp.within(rules, unit) != counting.ramp:
        raise OverridableError(
            f"With a unit of {dollars(unit)}, the ramp leaves this table's limits.",
            f"It takes {dollars(rules.min_bet)} to {dollars(rules.max_bet)}.",
        )
    others = _USUAL_SEATS if seating.others is None else seating.others
    with session.stage.waiting("Simulating") as progress:
        edge_at = edges_by_count(home, counting, others, progress)
    return lambda cents: CountingPlay(counting, edge_at, others, rng, cents, unit, keep)
