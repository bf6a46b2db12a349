"""Words and figures for a visit, at flat bets or counting."""

from typing import NamedTuple

from coach.app.progress.odds import OddsRequest
from coach.game.money import cash
from coach.odds.visit import VisitOdds
from coach.strategy.prose import listed, plural
from coach.strategy.table import Table
from coach.ui.layout import Block

Column = dict[str, str]  # figures by their labels


class OddsSections(NamedTuple):
    """The parts of one table's odds that depend on how the bets are made."""

    title: str
    bet: int | None  # where it is always the same
    lead: Block
    figures: Block  # beside the picture
    notes: Block


def is_often_broke(visit: VisitOdds) -> bool:
    return (visit.chance_broke or 0) >= 0.05


def luck(visit: VisitOdds, bet: int) -> str:
    """The range of results; or, where going broke is within that range, how long money lasts."""
    if is_often_broke(visit):
        return (
            f"You go broke on {chance(visit.chance_broke or 0)} of visits, so you play "
            f"{plural(round(visit.rounds), 'round')} on average."
        )
    low, *_, high = (money(result, bet) for result in visit.percentiles)
    return f"Ordinary luck, 9 visits in 10, leaves you between {low} and {high}."


def assumptions(
    request: OddsRequest, table: Table | None = None, *more: str, hands: int = 1
) -> str:
    said = [*more, plural(request.seats, "other player") if request.seats else "no other players"]
    if table:
        depth = table.rules.depth(request.seats, hands)
        dealt = f"{depth:.0%} of the cards dealt" if depth else "a shuffle every round"
        if depth < table.rules.penetration:
            dealt = f"a shuffle once {depth:.0%} of the cards are out, so that none run short"
        said.append(dealt)
    if request.bankroll is None:
        return f"Assumes {listed([*said, 'money for every round'])}."
    return f"Assumes {listed(said)}. You leave when broke, but can always double or split."


def money(bets: float, bet: int, *, signed: bool = True) -> str:
    """A whole amount, once cents no longer matter."""
    cents = bets * bet
    return cash(100 * round(cents / 100) if abs(cents) >= 10_00 else round(cents), signed=signed)


def chance(share: float) -> str:
    return "<1%" if share < 0.005 else ">99%" if share > 0.995 else f"{share:.0%}"


def called(table: Table) -> str:
    """One given by its rules keeps the words typed, which may tell it from another."""
    return table.name if table.title == table.key else table.title


def limits(table: Table) -> str:
    rules = table.rules
    return f"{table.title} takes only {cash(rules.min_bet)} to {cash(rules.max_bet)}"
