"""The chance of ruin with the bets that a counter really makes, which may stray from the plan."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import ACCEPTED_RUIN, USUAL_MEAN_SQUARE, ResultsByCount
from coach.game.bet import Bet


class PlacedBet(NamedTuple):
    """A bet that the player made, and the count at the time."""

    at: int  # the count
    bet: Bet


def ruin_with_bets_made(
    results: ResultsByCount, plan: Bets, made: Sequence[PlacedBet], lost_in_play: float
) -> float:
    """The chance of ever going broke, for a counter who goes on betting as in the bets `made`.

    The bankroll is the one with which the `plan` itself would have a chance of `ACCEPTED_RUIN`.
    `lost_in_play` is the share of the win that is also lost by playing hands wrongly.
    """
    totals_by_count: dict[int, list[int]] = defaultdict(list)
    for count, bet in made:
        totals_by_count[count].append(bet.total)

    def totals_at(count: int) -> list[int]:
        """The amounts that the player bet at this count, in cents.

        A count that never came up borrows from the nearest one that did and that has the same bet
        planned. If there is none, it is taken to be bet as planned.
        """
        same_plan = [other for other in totals_by_count if plan.at(other) == plan.at(count)]
        if not same_plan:
            return [plan.at(count).total]
        nearest = min(same_plan, key=lambda other: abs(other - count))
        return totals_by_count[nearest]

    # The mean and the mean square of a round's result, as it was bet and as it was planned.
    win = square = planned_win = planned_square = 0.0
    for count, frequency, edge, round_square in results.by_count:
        planned = plan.at(count)
        totals = totals_at(count)
        # The mean square when the bets on all the hands add up to 1.
        unit_square = round_square / planned.hands**2 if planned.hands else USUAL_MEAN_SQUARE
        win += frequency * edge * fmean(totals)
        square += frequency * unit_square * fmean(total**2 for total in totals)
        planned_win += frequency * edge * planned.total
        planned_square += frequency * unit_square * planned.total**2
    win *= max(1 - lost_in_play, 0)
    if win <= 0:
        return 1.0
    # Ruin is exp(-2 x bankroll x win / variance), so only the ratio of the two exponents matters.
    return float(ACCEPTED_RUIN ** ((win / square) / (planned_win / planned_square)))
