"""The hand signals by which a player tells a real dealer each play."""

from coach.game.actions import Action
from coach.game.rules import Rules, Surrender

HELD_CARDS_ADVICE = (
    "If your cards come face down, hold them in one hand. Scrape them on the table to hit, tuck "
    "them under your bet to stand, and turn them face up to double or split."
)


def signals_at(rules: Rules) -> dict[Action, str]:
    """The hand signal, in words, for each play that this table allows, with cards dealt face up."""
    second_bet = "put a second bet beside the first"
    if rules.free_bets:
        second_bet = "put down a second bet, unless the casino is paying for it"
    signals = {
        Action.HIT: "tap the table",
        Action.STAND: "wave a flat hand over your cards",
        Action.DOUBLE: f"{second_bet}, and show one finger",
        Action.SPLIT: f"{second_bet}, and show two fingers",
    }
    if rules.surrender is not Surrender.NONE:
        signals[Action.SURRENDER] = "say so, and draw a line behind your bet with a finger"
    return signals
