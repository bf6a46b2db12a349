"""The public Python names. Everything else in the package may change between releases."""

from coach.app.home import DEFAULT_TABLE, Home
from coach.app.solutions import grader_for
from coach.app.tables.finding import find_table
from coach.errors import CoachError
from coach.notation.hands import read_hand
from coach.strategy.advice import Advice, advice_for

__all__ = ["Advice", "CoachError", "advise"]


def advise(
    cards: str, upcard: str, *, table: str = DEFAULT_TABLE, hands: int = 1, free: bool = False
) -> Advice:
    """The right play for a hand, with each action's expected value and the reasons.

    This is what `coach hand` reports, and it takes the same text: `advise("A,7", "9")`. `hands`
    is how many hands the player holds after splitting, and `free` marks a Free Bet hand whose
    stake the house put up. Raises CoachError on bad input.
    """
    home = Home.from_environment()
    grader = grader_for(home, find_table(home, table))
    return advice_for(grader, read_hand(grader, cards, upcard, hands, free=free))
