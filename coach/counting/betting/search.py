"""The search that chooses a counter's bets, for a chance of ruin or else for a spread.

Choosing bets trades their win against their variance, and a number called the `scale` sets the rate
of that trade. For any scale, one set of bets makes win - variance / (2 x scale) greatest, and no
other set wins as much with as little variance. Those are Kelly's bets for a bankroll equal to the
scale. A larger scale gives bolder bets, so the search is only for the right scale.

- For a risk, it is the largest scale that the bankroll can bear. The chance of ever losing a
  bankroll is exp(-2 x win x bankroll / variance). So variance / (2 x win), here called the bankroll
  that the bets need, must not exceed bankroll / -log(chance). Each possible lowest bet is searched
  in turn.
- For a spread, it is the scale whose bets have the greatest win for their standard deviation, which
  is the best SCORE. The edge at each count then comes from the solved shoes, with no simulation.

A person must be able to make the bets. Those for a spread are whole units. Those for a risk are
whole chips, which are finer, so they are also kept to a few amounts that are well apart.

A "ladder" is the list of the amounts that may be bet, in cents, from the lowest up.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, inf, log, sqrt
from typing import NamedTuple

from coach.counting.betting.bets import steps_from_function, with_sit_out
from coach.counting.betting.long_run import CountResult
from coach.errors import CoachError
from coach.game.bet import Bet, BetSteps
from coach.game.money import cash
from coach.game.rules import Rules

_MOST_AMOUNTS = 5  # different amounts, in the bets chosen for a risk
_USUAL_CHIP = 5_00
_SMALL_CHIP = 1_00
_LADDER_RATIO = 1.03  # each amount that is tried is about so many times the last, or a chip more
_BOLDEST_SCALE = 1e4  # times the bankroll: a scale at which every good count has the top bet
_BISECTION_STEPS = 12
_BANKROLL_ROUNDING = 100_00  # a bankroll that is suggested is rounded up to a multiple of this
_SPREAD_SCALES = [1.02**n for n in range(200)]  # times the least scale that reaches the top bet

USUAL_SPREAD = 12


class BetLimits(NamedTuple):
    """What the table and the player allow of the bets that are chosen for a risk."""

    rules: Rules
    spread: int  # the largest bet is at most so many times the smallest
    lowest: int | None  # the smallest bet, in cents, if the player has chosen it
    sit_out: int | None  # the count at or below which there is no bet
    chip: int | None = None  # in cents, if the player has chosen it

    @property
    def chip_in_use(self) -> int:
        """The chip that bets are made of: the player's choice, or $5, or $1 at a cheaper table."""
        if self.chip:
            return self.chip
        return _SMALL_CHIP if self.rules.min_bet < _USUAL_CHIP else _USUAL_CHIP

    def check(self) -> None:
        """Raise `CoachError` if the player's chip does not suit the table or the lowest bet."""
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
    """The best bets that keep within a chance of ruin, or the safest bets if none do."""

    steps: BetSteps
    bankroll_required: (
        int | None
    )  # if the bets are too risky: the whole bankroll they need, if any would do


def bets_for_risk(
    results: Sequence[CountResult], limits: BetLimits, bankroll: int, risk: float
) -> BetsForRisk:
    """The bets that win most, with at most this chance of ever losing the bankroll.

    If no bets are that safe, the safest are returned, with the bankroll that they would need.
    """
    bands = _group_into_bands(results, limits.sit_out)
    ladders = [_ladder_from(lowest, limits) for lowest in _lowest_bets_to_try(limits)]
    searches = [_BetSearch(bands, ladder, few_amounts=True) for ladder in ladders]
    exponent = -log(risk)
    best_of_each = [search.best_within(bankroll / exponent) for search in searches]
    safe_enough = [bets for bets in best_of_each if bets]
    bankroll_required = None
    if safe_enough:
        best = max(safe_enough, key=lambda bets: bets.win)
    else:
        safest = [search.safest() for search in searches]
        best = min(safest, key=lambda bets: (bets.bankroll_needed, -bets.win))
        if best.win > 0:
            exact = best.bankroll_needed * exponent
            bankroll_required = _BANKROLL_ROUNDING * ceil(exact / _BANKROLL_ROUNDING)
    return BetsForRisk(_bet_steps(bands, best.amounts, limits.sit_out), bankroll_required)


@lru_cache(maxsize=64)  # the usual spread is asked for twice: to bet by, and to rank the indices
def bets_for_spread(
    results: tuple[CountResult, ...],
    unit: int,
    spread: int,
    sit_out: int | None,
    raised_from: int | None,
) -> BetSteps:
    """The bets of 1 to `spread` units that win most for their risk, or else lose least.

    `unit` is in cents. There is no bet at the count `sit_out` or below, and the bets are 2 units or
    more from the count `raised_from`. Either may be None, for no such rule.
    """
    bands = _group_into_bands(results, sit_out)
    if raised_from is not None:
        bands = [
            band._replace(min_bet=2 * unit) if band.low >= raised_from else band for band in bands
        ]
    ladder = range(unit, spread * unit + 1, unit)
    best = _BetSearch(bands, ladder, few_amounts=False).best_score()
    return _bet_steps(bands, best.amounts, sit_out)


class _CountBand(NamedTuple):
    """Neighbouring counts that share a bet, with their results on a bet of one cent."""

    low: int  # the lowest of the counts
    win: float  # their part of the mean of a round's result
    square: float  # their part of its mean square
    min_bet: int = 0  # in cents

    @property
    def kelly_fraction(self) -> float:
        """The share of a bankroll that the Kelly criterion would bet at these counts."""
        return max(self.win, 0) / self.square if self.square else 0.0


def _group_into_bands(results: Sequence[CountResult], sit_out: int | None) -> list[_CountBand]:
    """Group the counts that are played into bands, each deserving a larger bet than the last.

    A count that is no better than the one below it joins that one's band, so that bets never fall
    as the count rises.
    """
    bands: list[_CountBand] = []
    for count, frequency, edge, square in results:
        if sit_out is None or count > sit_out:
            band = _CountBand(count, frequency * edge, frequency * square)
            while bands and bands[-1].kelly_fraction >= band.kelly_fraction:
                below = bands.pop()
                band = _CountBand(below.low, below.win + band.win, below.square + band.square)
            bands.append(band)
    return bands or [_CountBand(low=0, win=0.0, square=0.0)]


def _bet_steps(
    bands: Sequence[_CountBand], amounts: Sequence[int], sit_out: int | None
) -> BetSteps:
    """Turn an amount for each band into `BetSteps`, with no bet at or below `sit_out`."""
    lows = [band.low for band in bands[1:]]
    steps = steps_from_function(lambda count: Bet(amounts[bisect_right(lows, count)]))
    return with_sit_out(steps, sit_out)


class _CandidateBets(NamedTuple):
    """An amount for each band, with the mean and the mean square of a round's result."""

    amounts: list[int]  # in cents
    win: float
    square: float

    @property
    def bankroll_needed(self) -> float:
        """The bankroll with which the chance of ruin is 1/e. It is infinite unless the bets win."""
        return (self.square - self.win**2) / (2 * self.win) if self.win > 0 else inf


class _BetSearch:
    """A search for the best bets that can be made from one ladder of amounts."""

    def __init__(
        self, bands: Sequence[_CountBand], ladder: Sequence[int], *, few_amounts: bool
    ) -> None:
        """Prepare a search that gives each band of counts one of the amounts on the ladder.

        `ladder` has the amounts that may be bet, in cents, from the lowest up. With `few_amounts`,
        the bets must start at the lowest and use at most five amounts, well apart.
        """
        self._few_amounts = few_amounts
        self._midpoints = [(lower + higher) / 2 for lower, higher in pairwise(ladder)]
        self._bands = bands
        self._ladder = ladder
        # For each amount: how many lower amounts it is at least a fifth more than.
        self._rungs_well_below = [bisect_right(ladder, 5 * cents // 6) for cents in ladder]

    def best_within(self, bankroll: float) -> _CandidateBets | None:
        """The bets that win most and need no more than this bankroll. None if all need more.

        What bets need is the bankroll at which their chance of ruin is 1/e.
        """
        # Bisect for the largest safe scale. The low end may be the bankroll itself: if any bets
        # need no more than the bankroll, then the best bets at that scale do.
        safe_scale = bankroll
        bold_scale = _BOLDEST_SCALE * bankroll
        best = self._best_at_scale(safe_scale)
        if best.bankroll_needed > bankroll:
            return None
        boldest = self._best_at_scale(bold_scale)
        if boldest.bankroll_needed <= bankroll:
            return boldest
        for _ in range(_BISECTION_STEPS):
            middle = sqrt(safe_scale * bold_scale)
            tried = self._best_at_scale(middle)
            if tried.bankroll_needed <= bankroll:
                safe_scale = middle
                best = tried
            else:
                bold_scale = middle
        return self._raise_while_safe(best, bankroll)

    def safest(self) -> _CandidateBets:
        """The bets that need the smallest bankroll, or those that lose least if none win."""
        # The safest bets are the best ones at a scale equal to the bankroll that they need. So use
        # each bankroll as the next scale, until it stops falling.
        best = self._best_at_scale(inf)
        while best.win > 0:
            tried = self._best_at_scale(best.bankroll_needed)
            if tried.bankroll_needed >= best.bankroll_needed:
                break
            best = tried
        return best

    def best_score(self) -> _CandidateBets:
        """Of the bets that reach the top amount, those that win most per standard deviation.

        If no bets win, it returns those that lose least.
        """
        boldest = self._best_at_scale(inf)
        if boldest.win <= 0:
            return boldest
        least_scale = self._ladder[-1] / self._bands[-1].kelly_fraction
        tried = [self._best_at_scale(least_scale * times) for times in _SPREAD_SCALES]
        return max([*tried, boldest], key=lambda bets: bets.win / sqrt(bets.square))

    def _best_at_scale(self, scale: float) -> _CandidateBets:
        """The bets nearest to Kelly's for a bankroll of `scale` cents, among those allowed."""
        amounts = []
        for band in self._bands:
            kelly_bet = band.kelly_fraction * scale if band.kelly_fraction else 0  # not 0 x inf
            ideal = max(band.min_bet, kelly_bet)
            amounts.append(self._ladder[bisect_right(self._midpoints, ideal)])
        if self._few_amounts and not (amounts[0] == self._ladder[0] and _is_practical(amounts)):
            amounts = self._best_practical_amounts(scale)
        return self._evaluate(amounts)

    def _best_practical_amounts(self, scale: float) -> list[int]:
        """The best bet for each band of counts, by Kelly, for a bankroll of `scale` cents.

        They start at the lowest amount and use at most five amounts, well apart. They are built up
        a band at a time, by dynamic programming.
        """
        impossible: tuple[float, list[int]] = (-inf, [])
        # [raises so far][the last amount's rung]: the greatest worth, and the amounts that give it
        best = [[impossible] * len(self._ladder) for _ in range(_MOST_AMOUNTS)]
        best[0][0] = (0.0, [])
        for bands_done, band in enumerate(self._bands):
            worth = [
                cents * band.win - cents**2 * band.square / 2 / scale for cents in self._ladder
            ]
            for raises in reversed(range(min(bands_done + 1, _MOST_AMOUNTS))):
                # This band bets the same as the last one did, or raises from a rung well below.
                before = best[raises]
                if raises:
                    best_of_lowest = [impossible, *accumulate(best[raises - 1], max)]
                    before = [
                        max(same, best_of_lowest[rungs])
                        for same, rungs in zip(before, self._rungs_well_below, strict=True)
                    ]
                best[raises] = [
                    (total + added, [*amounts, cents])
                    for (total, amounts), added, cents in zip(
                        before, worth, self._ladder, strict=True
                    )
                ]
        _, amounts = max(map(max, best))
        return amounts

    def _raise_while_safe(self, best: _CandidateBets, bankroll: float) -> _CandidateBets:
        """From the bets `best`, keep making the raise that wins most, while the bankroll allows.

        A raise is for one band of counts. The search's next bolder bets may raise several bands at
        once and need too much, where raising fewer of them would not.
        """
        while True:
            practical = filter(_is_practical, self._single_raises(best.amounts))
            improvements = [
                bets
                for bets in map(self._evaluate, practical)
                if bets.bankroll_needed <= bankroll and bets.win > best.win
            ]
            if not improvements:
                return best
            best = max(improvements, key=lambda bets: bets.win)

    def _single_raises(self, amounts: list[int]) -> Iterator[list[int]]:
        """Yield each way to raise one band's bet, along with any above that would then be lower.

        The lowest band is never raised.
        """
        for band in range(1, len(amounts)):
            higher_amounts = self._ladder[bisect_right(self._ladder, amounts[band]) :]
            for cents in higher_amounts:
                yield [*amounts[:band], *(max(cents, other) for other in amounts[band:])]

    def _evaluate(self, amounts: list[int]) -> _CandidateBets:
        """Work out the mean and the mean square of a round's result, with these amounts by band."""
        pairs = list(zip(self._bands, amounts, strict=True))
        win = sum([band.win * cents for band, cents in pairs])
        square = sum([band.square * cents**2 for band, cents in pairs])
        return _CandidateBets(amounts, win, square)


def _is_practical(amounts: Sequence[int]) -> bool:
    """Whether there are at most five different amounts, each at least a fifth above the last."""
    different = sorted(set(amounts))
    are_well_apart = all(5 * higher >= 6 * lower for lower, higher in pairwise(different))
    return are_well_apart and len(different) <= _MOST_AMOUNTS


def _lowest_bets_to_try(limits: BetLimits) -> list[int]:
    """The amounts, in cents, to try as the smallest bet of a betting plan.

    That is the player's own choice alone, moved within the table's limits. If they made none, it is
    amounts about 3% or a chip apart, from the table's minimum to its maximum.
    """
    rules = limits.rules
    if limits.lowest:
        return [rules.nearest_bet(limits.lowest)]
    return _amounts_between(rules.min_bet, rules.max_bet, limits.chip_in_use)


def _ladder_from(lowest: int, limits: BetLimits) -> list[int]:
    """The amounts that may be bet, from this lowest bet up to what the spread and table allow."""
    highest = min(lowest * limits.spread, limits.rules.max_bet)
    return _amounts_between(lowest, highest, limits.chip_in_use)


def _amounts_between(lowest: int, highest: int, chip: int) -> list[int]:
    """List `lowest`, and then amounts in whole chips up to `highest`, about 3% or a chip apart."""
    top = highest - highest % chip
    amounts = [lowest]
    while amounts[-1] < top:
        next_amount = chip * ceil(amounts[-1] * _LADDER_RATIO / chip)
        amounts.append(min(next_amount, top))
    return amounts
