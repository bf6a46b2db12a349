"""The message about a counter's saved bets after their table has been changed."""

from coach.app.tables.news import BetsAfterChange, SavedBetsOutcome
from coach.counting.betting.long_run import ACCEPTED_RUIN
from coach.strategy.table import Table
from coach.ui.counting.indices import bets_range
from coach.ui.visits import describe_bet_limits, format_bets_as_money

_CHOOSE_AGAIN = "To choose new ones, run: coach odds --counting --bankroll AMOUNT --risk 5% --save"


def describe_bets_after_change(change: BetsAfterChange, table: Table) -> str:
    """Say whether a counter's saved bets still apply at the changed table, and at what risk."""
    system = f"{change.system.title} " if change.system else ""
    your_bets = f"Your saved {system}bets of {bets_range(change.bets)}"
    if change.outcome is SavedBetsOutcome.OUTSIDE_LIMITS:
        return (
            f"{your_bets} no longer fit, since {describe_bet_limits(table)}. Play and the counting "
            f"exam no longer use them. {_CHOOSE_AGAIN}"
        )
    if change.outcome is SavedBetsOutcome.GAME_HAS_OTHERS:
        return (
            f"{your_bets} no longer apply, because you saved others for a table with these same "
            "rules."
        )
    if change.bankrolls is None:
        return f"{your_bets} are kept."
    # A bankroll is None where the bets are not shown to win.
    before, after = (
        format_bets_as_money(cents, 1, signed=False) if cents else cents
        for cents in change.bankrolls
    )
    if after is None:
        return f"{your_bets} are kept, but they are not shown to win at this table now."
    if after == before:
        return f"{your_bets} are kept, and their risk is about the same."
    earlier_need = (
        f"It was {before}." if before else "Before this change, they were not shown to win at all."
    )
    return (
        f"{your_bets} are kept, but their risk has changed. For a {ACCEPTED_RUIN:.0%} chance of "
        f"going broke, they now need a bankroll of {after}. {earlier_need}"
    )
