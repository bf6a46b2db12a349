"""The search that chooses a counter's bets, for a chance of ruin or else for a spread.

Bets are a trade between their win and their variance. For any `scale`, one set of bets makes
win - variance / (2 x scale) greatest, and no other set wins as much with as little variance. A
larger scale gives bolder bets, so the search is only for the right scale.

- For a risk, it is the largest scale that the bankroll can bear. The chance of ever losing a
  bankroll is exp(-2 x win x bankroll / variance). So variance / (2 x win), here called the bankroll
  that bets `need`, must not exceed bankroll / -log(chance).
- For a spread, it is the scale whose bets have the greatest win for their standard deviation.

A person must be able to make the bets. Those for a spread are whole units. Those for a risk are
whole chips, which are finer, so they are also kept to a few amounts that are well apart.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, inf, log, sqrt
from typing import NamedTuple

from coach.counting.betting.bets import sitting_out, steps_of
from coach.counting.betting.long_run import CountResult
from coach.errors import CoachError
from coach.game.bet import Bet, BetSteps
from coach.game.money import cash
from coach.game.rules import Rules

_MOST_AMOUNTS = 5
_USUAL_CHIP, _SMALL_CHIP = 5_00, 1_00
_APART = 1.03  # each amount that is tried is at least so many times the last
_BOLDEST = 1e4  # times the bankroll: a scale at which every good count has the top bet
_HALVINGS = 12
_ROUND_SUM = 100_00
_SPREAD_SCALES = [1.02**n for n in range(200)]  # times the least scale that reaches the top bet

USUAL_SPREAD = 12


class BetLimits(NamedTuple):
    rules: Rules
    spread: int
    lowest: int | None  # the smallest bet, if the player has chosen it
    sit_out: int | None
    chip: int | None = None  # if the player has chosen it

    @property
    def chip_in_use(self) -> int:
        return self.chip or (_SMALL_CHIP if self.rules.min_bet < _USUAL_CHIP else _USUAL_CHIP)

    def check(self) -> None:
        """Raises if the chip that was given does not suit the table or the lowest bet."""
        if self.chip and self.chip > self.rules.max_bet:
            raise CoachError(
                f"A chip of {cash(self.chip)} is more than this table takes on a hand.",
                f"Give {cash(self.rules.max_bet)} or less.",
                argument="chip",
            )
        lowest = self.rules.nearest_bet(self.lowest or 0)
        if self.chip and lowest % self.chip and lowest != self.rules.min_bet:
            raise CoachError(
                f"A lowest bet of {cash(lowest)} cannot be made of {cash(self.chip)} chips.",
                "Give a whole number of chips, or the table's minimum.",
                argument="bet",
            )


class BetsForRisk(NamedTuple):
    """The best bets that meet a risk, or else the safest bets."""

    steps: BetSteps
    lacks: int | None  # if they miss the risk: the bankroll that would meet it, if any would


def bets_for_risk(
    results: Sequence[CountResult], limits: BetLimits, bankroll: int, risk: float
) -> BetsForRisk:
    """The bets that win most, with at most this chance of ever losing the bankroll."""
    bands = _bands(results, limits.sit_out)
    ladders = [_ladder(lowest, limits) for lowest in _lowest_bets(limits)]
    searches = [_Search(bands, ladder, few_amounts=True) for ladder in ladders]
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
    return BetsForRisk(_steps(bands, best.amounts, limits.sit_out), lacks)


@lru_cache(maxsize=64)  # the usual spread is asked for twice: to bet by, and to rank the indices
def bets_for_spread(
    results: tuple[CountResult, ...],
    unit: int,
    spread: int,
    sit_out: int | None,
    raised_from: int | None,
) -> BetSteps:
    """The bets of 1 to `spread` units that win most for their risk, or else lose least.

    They are 2 units or more from the count `raised_from`, if one is given.
    """
    bands = _bands(results, sit_out)
    if raised_from is not None:
        bands = [
            band._replace(least=2 * unit) if band.low >= raised_from else band for band in bands
        ]
    ladder = range(unit, spread * unit + 1, unit)
    best = _Search(bands, ladder, few_amounts=False).best_for_their_risk()
    return _steps(bands, best.amounts, sit_out)


class _CountBand(NamedTuple):
    """Counts that share a bet, with their parts of a round's win and mean square on one cent."""

    low: int
    win: float
    square: float
    least: int = 0  # cents that must be bet here

    @property
    def kelly(self) -> float:
        """The share of a bankroll that Kelly would bet here."""
        return max(self.win, 0) / self.square if self.square else 0.0


def _bands(results: Sequence[CountResult], sit_out: int | None) -> list[_CountBand]:
    """A count that is no better than the one below it joins that, so that bets never fall."""
    bands: list[_CountBand] = []
    for count, frequency, edge, square in results:
        if sit_out is None or count > sit_out:
            band = _CountBand(count, frequency * edge, frequency * square)
            while bands and bands[-1].kelly >= band.kelly:
                below = bands.pop()
                band = _CountBand(below.low, below.win + band.win, below.square + band.square)
            bands.append(band)
    return bands or [_CountBand(0, 0.0, 0.0)]


def _steps(bands: Sequence[_CountBand], amounts: Sequence[int], sit_out: int | None) -> BetSteps:
    lows = [band.low for band in bands[1:]]
    steps = steps_of(lambda count: Bet(amounts[bisect_right(lows, count)]))
    return sitting_out(steps, sit_out)


class _Amounts(NamedTuple):
    amounts: list[int]  # in cents, for each band
    win: float
    square: float

    @property
    def needs(self) -> float:
        """The bankroll with which the chance of ruin is 1/e."""
        return (self.square - self.win**2) / (2 * self.win) if self.win > 0 else inf


class _Search:
    """A search among the bets that one ladder of amounts allows."""

    def __init__(
        self, bands: Sequence[_CountBand], ladder: Sequence[int], *, few_amounts: bool
    ) -> None:
        """With `few_amounts`, bets start from the foot of the ladder and obey `_can_be_bet`."""
        self._few_amounts = few_amounts
        self._midpoints = [(lower + higher) / 2 for lower, higher in pairwise(ladder)]
        self._bands = bands
        self._ladder = ladder
        # For each amount, how many of the lowest are far enough below it to come just before it.
        self._below = [bisect_right(ladder, 5 * cents // 6) for cents in ladder]

    def best_within(self, bankroll: float) -> _Amounts | None:
        """Those that win most, and need no more than this bankroll. None if all need more."""
        # The search is for the largest safe scale. It may start at the bankroll itself: if any bets
        # need no more than the bankroll, then the best bets at that scale do.
        safe = bankroll
        bold = _BOLDEST * bankroll
        if (found := self._at_scale(safe)).needs > bankroll:
            return None
        if (boldest := self._at_scale(bold)).needs <= bankroll:
            return boldest
        for _ in range(_HALVINGS):
            middle = sqrt(safe * bold)
            if (tried := self._at_scale(middle)).needs <= bankroll:
                safe = middle
                found = tried
            else:
                bold = middle
        return self._topped_up(found, bankroll)

    def safest(self) -> _Amounts:
        """Those that need the least bankroll, which is also their scale."""
        found = self._at_scale(inf)
        while found.win > 0 and (safer := self._at_scale(found.needs)).needs < found.needs:
            found = safer
        return found

    def best_for_their_risk(self) -> _Amounts:
        """Of the bets that reach the top of the ladder, those that win most for their swings."""
        losing_least = self._at_scale(inf)
        if losing_least.win <= 0:
            return losing_least
        least_scale = self._ladder[-1] / self._bands[-1].kelly
        tried = [self._at_scale(least_scale * times) for times in _SPREAD_SCALES]
        return max([*tried, losing_least], key=lambda found: found.win / sqrt(found.square))

    def _at_scale(self, scale: float) -> _Amounts:
        """The best bets at this scale. Left to itself, each band bets Kelly's share of it."""
        ideals = [max(band.least, band.kelly * scale if band.kelly else 0) for band in self._bands]
        amounts = [self._ladder[bisect_right(self._midpoints, ideal)] for ideal in ideals]
        if self._few_amounts and not (amounts[0] == self._ladder[0] and _can_be_bet(amounts)):
            amounts = self._few_at_scale(scale)
        return self._priced(amounts)

    def _few_at_scale(self, scale: float) -> list[int]:
        """The best amounts that `_can_be_bet`, built up a band at a time."""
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
        return max(map(max, best))[1]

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


def _lowest_bets(limits: BetLimits) -> list[int]:
    rules = limits.rules
    if limits.lowest:
        return [rules.nearest_bet(limits.lowest)]
    return _amounts(rules.min_bet, rules.max_bet, limits.chip_in_use)


def _ladder(lowest: int, limits: BetLimits) -> list[int]:
    return _amounts(lowest, min(lowest * limits.spread, limits.rules.max_bet), limits.chip_in_use)


def _amounts(lowest: int, most: int, chip: int) -> list[int]:
    """The lowest, and then whole numbers of chips up to the most that can be made of them."""
    amounts, top = [lowest], most - most % chip
    while amounts[-1] < top:
        amounts.append(min(chip * ceil(amounts[-1] * _APART / chip), top))
    return amounts
