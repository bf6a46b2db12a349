"""What a change of table did to a counter's saved bets."""

from coach.app.tables.news import BetsAfterChange, SavedBetsOutcome
from coach.counting.betting.long_run import ACCEPTED_RUIN
from coach.strategy.table import Table
from coach.ui.counting.indices import bets_range
from coach.ui.visits import limits, money

_CHOOSE_AGAIN = "To choose new ones: coach odds --counting --bankroll AMOUNT --risk 5% --save"


def bets_after_change(found: BetsAfterChange, table: Table) -> str:
    system = f"{found.system.title} " if found.system else ""
    yours = f"Your saved {system}bets of {bets_range(found.bets)}"
    if found.fate is SavedBetsOutcome.OUTSIDE_LIMITS:
        return (
            f"{yours} no longer fit, since {limits(table)}. Play and the test-out no longer use "
            f"them. {_CHOOSE_AGAIN}"
        )
    if found.fate is SavedBetsOutcome.GAME_HAS_OTHERS:
        return f"{yours} give way to those that you saved for another table with these rules."
    if found.bankrolls is None:
        return f"{yours} are kept."
    before, after = (cents and money(cents, 1, signed=False) for cents in found.bankrolls)
    if after is None:
        return f"{yours} are kept, but they are not shown to win at this table now."
    if after == before:
        return f"{yours} are kept, and their risk is about the same."
    was = f"where they needed {before}" if before else "where they were not shown to win"
    return (
        f"{yours} are kept, but their risk has changed. For a {ACCEPTED_RUIN:.0%} chance of ruin "
        f"they now need a bankroll of {after}, {was}."
    )
