"""The bets that win most for a bankroll, within a chance of ever losing it.

That chance is exp(-2 x win x bankroll / variance). So the bets must keep variance / (2 x win), here
called the bankroll that they need, to bankroll / -log(chance). For any scale, one set of bets makes
win - variance / (2 x scale) greatest, and no other wins as much with as little variance. The search
looks for the largest scale whose bets need no more than there is.

A person must be able to bet them: there are few amounts, well apart, each a whole number of chips.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil, inf, log, sqrt
from typing import NamedTuple

from coach.counting.betting.bets import Steps, sitting_out, steps_of
from coach.counting.betting.long_run import CountResult
from coach.errors import CoachError
from coach.game.bet import Bet
from coach.game.money import dollars
from coach.game.rules import Rules

_MOST_AMOUNTS = 5
_USUAL_CHIP, _SMALL_CHIP = 5_00, 1_00
_APART = 1.03  # each amount that is tried is at least so many times the last
_BOLDEST = 1e4  # times the bankroll: a scale at which every good count has the top bet
_HALVINGS = 12
_ROUND_SUM = 100_00


class Bounds(NamedTuple):
    rules: Rules
    spread: int
    lowest: int | None  # where the player has chosen it
    sit_out: int | None
    chip: int | None = None  # the same

    @property
    def chip_in_use(self) -> int:
        return self.chip or (_SMALL_CHIP if self.rules.min_bet < _USUAL_CHIP else _USUAL_CHIP)

    def check(self) -> None:
        """Raises if the chip that was given does not suit the table or the lowest bet."""
        if self.chip and self.chip > self.rules.max_bet:
            raise CoachError(
                f"A chip of {dollars(self.chip)} is more than this table takes on a hand.",
                f"Give {dollars(self.rules.max_bet)} or less.",
                argument="chip",
            )
        lowest = self.rules.nearest_bet(self.lowest or 0)
        if self.chip and lowest % self.chip and lowest != self.rules.min_bet:
            raise CoachError(
                f"A lowest bet of {dollars(lowest)} cannot be made of {dollars(self.chip)} chips.",
                "Give a whole number of chips, or the table's minimum.",
                argument="bet",
            )


class Fit(NamedTuple):
    """Where no bets meet the risk, these are the nearest."""

    steps: Steps
    lacks: int | None  # the bankroll that it would then take, if any would do


def fit_bets(results: Sequence[CountResult], bounds: Bounds, bankroll: int, risk: float) -> Fit:
    bands = _bands(results, bounds.sit_out)
    searches = [_Search(bands, _ladder(lowest, bounds)) for lowest in _lowest_bets(bounds)]
    exponent = -log(risk)
    fitting = [found for search in searches if (found := search.best_within(bankroll / exponent))]
    lacks = None
    if fitting:
        best = max(fitting, key=lambda found: found.win)
    else:
        safest = [search.safest() for search in searches]
        best = min(safest, key=lambda found: (found.needs, -found.win))
        if best.win > 0:
            lacks = _ROUND_SUM * ceil(best.needs * exponent / _ROUND_SUM)

    def bet_at(count: int) -> Bet:
        return Bet(best.amounts[sum(band.low <= count for band in bands[1:])])

    return Fit(sitting_out(steps_of(bet_at), bounds.sit_out), lacks)


class _Band(NamedTuple):
    """Counts that share a bet, with their parts of a round's win and mean square on one cent."""

    low: int
    win: float
    square: float

    @property
    def kelly(self) -> float:
        """The share of a bankroll that Kelly would bet here."""
        return max(self.win, 0) / self.square if self.square else 0.0


def _bands(results: Sequence[CountResult], sit_out: int | None) -> list[_Band]:
    """A count that is no better than the one below it joins that, so that bets never fall."""
    bands: list[_Band] = []
    for count, frequency, edge, square in results:
        if sit_out is None or count > sit_out:
            band = _Band(count, frequency * edge, frequency * square)
            while bands and bands[-1].kelly >= band.kelly:
                low, win, squares = bands.pop()
                band = _Band(low, win + band.win, squares + band.square)
            bands.append(band)
    return bands or [_Band(0, 0.0, 0.0)]


class _Amounts(NamedTuple):
    amounts: list[int]  # in cents, for each band
    win: float
    square: float

    @property
    def needs(self) -> float:
        """The bankroll with which the chance of ruin is 1/e."""
        return (self.square - self.win**2) / (2 * self.win) if self.win > 0 else inf


class _Search:
    """Among the bets that start from the foot of one ladder of amounts."""

    def __init__(self, bands: Sequence[_Band], ladder: Sequence[int]) -> None:
        self._bands = bands
        self._ladder = ladder
        # For each amount, how many of the lowest are far enough below it to come just before it.
        self._below = [bisect_right(ladder, 5 * cents // 6) for cents in ladder]

    def best_within(self, bankroll: float) -> _Amounts | None:
        """Those that win most, and need no more than this bankroll. None if all need more."""
        # If any bets need no more than the bankroll, then those at that very scale do.
        safe, bold = bankroll, _BOLDEST * bankroll
        if (found := self._at_scale(safe)).needs > bankroll:
            return None
        if (boldest := self._at_scale(bold)).needs <= bankroll:
            return boldest
        for _ in range(_HALVINGS):
            middle = sqrt(safe * bold)
            if (tried := self._at_scale(middle)).needs <= bankroll:
                safe, found = middle, tried
            else:
                bold = middle
        return self._topped_up(found, bankroll)

    def safest(self) -> _Amounts:
        """Those that need the least bankroll, which is also their scale."""
        found = self._at_scale(inf)
        while found.win > 0 and (safer := self._at_scale(found.needs)).needs < found.needs:
            found = safer
        return found

    def _at_scale(self, scale: float) -> _Amounts:
        """The best bets at this scale, built up a band at a time."""
        nothing: tuple[float, list[int]] = -inf, []
        # By the number of raises and the rung reached: the most that is worth, and its amounts.
        best = [[nothing] * len(self._ladder) for _ in range(_MOST_AMOUNTS)]
        best[0][0] = 0.0, []
        for place, band in enumerate(self._bands):
            worth = [
                cents * band.win - cents**2 * band.square / 2 / scale for cents in self._ladder
            ]
            for raises in reversed(range(min(place + 1, _MOST_AMOUNTS))):
                before = best[raises]
                if raises:
                    lower = [nothing, *accumulate(best[raises - 1], max)]
                    before = [
                        max(same, lower[n]) for same, n in zip(before, self._below, strict=True)
                    ]
                best[raises] = [
                    (total + more, [*amounts, cents])
                    for (total, amounts), more, cents in zip(
                        before, worth, self._ladder, strict=True
                    )
                ]
        return self._priced(max(map(max, best))[1])

    def _topped_up(self, found: _Amounts, bankroll: float) -> _Amounts:
        """The next scale may overshoot, where raising fewer counts by one rung would not."""
        while True:
            raised = map(self._priced, filter(_can_be_bet, self._one_raise_from(found.amounts)))
            fitting = [more for more in raised if more.needs <= bankroll and more.win > found.win]
            if not fitting:
                return found
            found = max(fitting, key=lambda more: more.win)

    def _one_raise_from(self, amounts: list[int]) -> Iterator[list[int]]:
        """Each way to raise a band, and with it any above that would otherwise be lower."""
        for place in range(1, len(amounts)):
            for cents in self._ladder[bisect_right(self._ladder, amounts[place]) :]:
                yield [*amounts[:place], *(max(cents, other) for other in amounts[place:])]

    def _priced(self, amounts: list[int]) -> _Amounts:
        pairs = list(zip(self._bands, amounts, strict=True))
        win = sum([band.win * cents for band, cents in pairs])
        return _Amounts(amounts, win, sum([band.square * cents**2 for band, cents in pairs]))


def _can_be_bet(amounts: Sequence[int]) -> bool:
    """There are few, and each is at least a fifth more than the one before."""
    different = sorted(set(amounts))
    is_apart = all(5 * higher >= 6 * lower for lower, higher in pairwise(different))
    return is_apart and len(different) <= _MOST_AMOUNTS


def _lowest_bets(bounds: Bounds) -> list[int]:
    rules = bounds.rules
    if bounds.lowest:
        return [rules.nearest_bet(bounds.lowest)]
    return _amounts(rules.min_bet, rules.max_bet, bounds.chip_in_use)


def _ladder(lowest: int, bounds: Bounds) -> list[int]:
    return _amounts(lowest, min(lowest * bounds.spread, bounds.rules.max_bet), bounds.chip_in_use)


def _amounts(lowest: int, most: int, chip: int) -> list[int]:
    """The lowest, and then whole numbers of chips up to the most that can be made of them."""
    amounts, top = [lowest], most - most % chip
    while amounts[-1] < top:
        amounts.append(min(chip * ceil(amounts[-1] * _APART / chip), top))
    return amounts
