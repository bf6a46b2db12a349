"""Wording for the odds of one casino visit, shared by the reports for flat bets and counting."""

from typing import NamedTuple

from coach.app.progress.odds import OddsRequest
from coach.game.money import cash
from coach.odds.visit import VisitOdds
from coach.strategy.prose import join_words, plural
from coach.strategy.table import Table
from coach.ui.layout import Block

Column = dict[str, str]  # one column of a report: each formatted figure, by its label


class OddsSections(NamedTuple):
    """The parts of a table's odds report that differ between flat betting and counting."""

    title: str
    bet: int | None  # the flat bet in cents, or None if the bets vary
    lead: Block  # the opening sentences
    figures: Block  # shown beside the chart of results
    notes: Block


def is_often_broke(visit: VisitOdds) -> bool:
    """Whether the player goes broke on at least 5% of visits."""
    return (visit.chance_broke or 0) >= 0.05


def luck_sentence(visit: VisitOdds, bet: int) -> str:
    """A sentence on how far luck moves a visit's result: the range of 9 visits in 10.

    Where going broke is within that range, it says instead how often that happens, and how long the
    money lasts.
    """
    if is_often_broke(visit):
        return (
            f"You go broke on {format_chance(visit.chance_broke or 0)} of visits, so you play "
            f"{plural(round(visit.rounds), 'round')} on average."
        )
    low, *_, high = (format_bets_as_money(result, bet) for result in visit.percentiles)
    return f"Nine visits in ten end between {low} and {high}."


def describe_assumptions(
    request: OddsRequest, table: Table | None = None, *more: str, hands: int = 1
) -> str:
    """Say what the odds assume about other players, the shuffle and the bankroll.

    `more` are further assumptions to list first. `hands` is how many the player plays in a round.
    The shuffle is mentioned only if `table` is given.
    """
    assumed = [
        *more,
        plural(request.seats, "other player") if request.seats else "no other players",
    ]
    if table:
        depth = table.rules.effective_penetration(request.seats, hands)
        dealt = f"a shuffle after {depth:.0%} of the cards" if depth else "a shuffle every round"
        if depth < table.rules.penetration:
            dealt = f"a shuffle once {depth:.0%} of the cards are out, so that none run short"
        assumed.append(dealt)
    if request.bankroll is None:
        return f"Assumes {join_words([*assumed, 'money for every round'])}."
    return f"Assumes {join_words(assumed)}. You leave when broke, but can always double or split."


def format_bets_as_money(bets: float, bet: int, *, signed: bool = True) -> str:
    """Format `bets` bets of `bet` cents each as money, dropping the cents from $10 up."""
    cents = bets * bet
    rounded = 100 * round(cents / 100) if abs(cents) >= 10_00 else round(cents)
    return cash(rounded, signed=signed)


def format_chance(share: float) -> str:
    """Format a probability as a whole percentage, with `<1%` and `>99%` at the extremes."""
    if share < 0.005:
        return "<1%"
    if share > 0.995:
        return ">99%"
    return f"{share:.0%}"


def table_display_name(table: Table) -> str:
    """The name to show for a table: its title, or the words typed if it was given as rules.

    The words typed may be all that tells such a table from another.
    """
    return table.name if table.title == table.key else table.title


def describe_bet_limits(table: Table) -> str:
    """Words that give a table's minimum and maximum bets: `Casino takes only $10 to $500`."""
    rules = table.rules
    return f"{table.title} takes only {cash(rules.min_bet)} to {cash(rules.max_bet)}"
