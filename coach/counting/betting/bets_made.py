"""What the bets that a counter really makes do to their chance of ruin."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import ACCEPTED_RUIN, USUAL_SQUARE, ResultsByCount
from coach.game.bet import Bet


class PlacedBet(NamedTuple):
    at: int  # the count
    bet: Bet


def ruin_as_bet(
    results: ResultsByCount, plan: Bets, made: Sequence[PlacedBet], lost_in_play: float
) -> float:
    """The chance of ever losing a bankroll with which the plan itself has `ACCEPTED_RUIN`.

    `lost_in_play` is the share of the win that wrong plays lose besides.
    """
    seen: dict[int, list[int]] = defaultdict(list)
    for count, bet in made:
        seen[count].append(bet.total)

    def totals_at(count: int) -> list[int]:
        """A count that never came up is bet as the nearest was that has the same bet planned."""
        alike = [other for other in seen if plan.at(other) == plan.at(count)]
        if not alike:
            return [plan.at(count).total]
        return seen[min(alike, key=lambda other: abs(other - count))]

    win = square = planned_win = planned_square = 0.0
    for count, frequency, edge, round_square in results.by_count:
        planned = plan.at(count)
        per_cent = round_square / planned.hands**2 if planned.hands else USUAL_SQUARE
        win += frequency * edge * fmean(totals_at(count))
        square += frequency * per_cent * fmean(total**2 for total in totals_at(count))
        planned_win += frequency * edge * planned.total
        planned_square += frequency * per_cent * planned.total**2
    win *= max(1 - lost_in_play, 0)
    if win <= 0:
        return 1.0
    # Ruin is exp(-2 x bankroll x win / variance), so only the ratio of the two exponents matters.
    return float(ACCEPTED_RUIN ** ((win / square) / (planned_win / planned_square)))
