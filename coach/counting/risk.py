"""The bets that win most for a bankroll, within a chance of ever losing it.

That chance is exp(-2 x win x bankroll / variance). For any variance, the win is greatest with each
bet in proportion to its count's edge over its mean square. So bets are known by their lowest, and
by that proportion, their `scale`; and Kelly's bets have the bankroll itself as their scale.
"""

from collections.abc import Iterator, Sequence
from math import ceil, inf, log, sqrt
from typing import NamedTuple

from coach.counting.bets import Steps, sitting_out, steps_of
from coach.counting.long_run import Return
from coach.game.bet import Bet
from coach.game.rules import Rules

_DOLLAR, _FIVE, _TEN = 1_00, 5_00, 10_00
_APART = 1.02  # each lowest bet that is tried is at least so many times the last
_BOLDEST = 1e15  # a scale at which every good count has the top bet
_HALVINGS = 30
_ROUND_SUM = 100_00


class Bounds(NamedTuple):
    rules: Rules
    spread: int
    lowest: int | None  # where the player has chosen it
    sit_out: int | None


class Fit(NamedTuple):
    """Where no bets meet the risk, these are the nearest."""

    steps: Steps
    lacks: int | None  # the bankroll that it would then take, if any would do


def fit_bets(returns: Sequence[Return], bounds: Bounds, bankroll: int, risk: float) -> Fit:
    bands, exponent = _bands(returns, bounds.sit_out), -log(risk)
    ladders = [_Ladder(bands, lowest, bounds) for lowest in _lowest_bets(bounds)]
    room = bankroll / exponent
    if fitting := [found for ladder in ladders if (found := ladder.best_within(room))]:
        best, lacks = max(fitting, key=lambda found: found.win), None
    else:
        safest = [ladder.safest() for ladder in ladders]
        best = min(safest, key=lambda found: (found.room, -found.win))
        lacks = _ROUND_SUM * ceil(best.room * exponent / _ROUND_SUM) if best.win > 0 else None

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
        return self.win / self.square if self.square else 0.0


def _bands(returns: Sequence[Return], sit_out: int | None) -> list[_Band]:
    """A count that is no better than the one below it joins that, so that bets never fall."""
    bands: list[_Band] = []
    for count, frequency, edge, square in returns:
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
    def room(self) -> float:
        """The bankroll with which the chance of ruin is 1/e."""
        return (self.square - self.win**2) / (2 * self.win) if self.win > 0 else inf


class _Ladder:
    """The bets that there are, from one lowest bet."""

    def __init__(self, bands: Sequence[_Band], lowest: int, bounds: Bounds) -> None:
        self._bands, self._lowest = bands, lowest
        self._top = max(lowest, _chip_below(min(lowest * bounds.spread, bounds.rules.max_bet)))

    def best_within(self, room: float) -> _Amounts | None:
        # No scale has more of the room to spare than one that equals it.
        safe, bold = room, _BOLDEST
        if self._scaled(safe).room > room:
            return None
        for _ in range(_HALVINGS):
            middle = sqrt(safe * bold)
            safe, bold = (middle, bold) if self._scaled(middle).room <= room else (safe, middle)
        return self._topped_up(self._scaled(safe), room)

    def safest(self) -> _Amounts:
        """Those that need the least bankroll, which is also their scale."""
        found = self._scaled(_BOLDEST)
        while found.win > 0 and (safer := self._scaled(found.room)).room < found.room:
            found = safer
        return found

    def _scaled(self, scale: float) -> _Amounts:
        ideal = (_nearest_chip(max(scale * band.kelly, 0)) for band in self._bands)
        return self._priced([max(self._lowest, min(cents, self._top)) for cents in ideal])

    def _topped_up(self, found: _Amounts, room: float) -> _Amounts:
        """One chip more at a common count may be too much, where it is not at a rare one."""
        for place in reversed(range(len(self._bands))):
            amounts = found.amounts.copy()
            amounts[place] = _chip_above(amounts[place] + 1)
            most = min([self._top, *amounts[place + 1 :]])
            if amounts[place] <= most and (more := self._priced(amounts)).room <= room:
                found = max(found, more, key=lambda each: each.win)
        return found

    def _priced(self, amounts: list[int]) -> _Amounts:
        pairs = list(zip(self._bands, amounts, strict=True))
        win = sum([band.win * cents for band, cents in pairs])
        return _Amounts(amounts, win, sum([band.square * cents**2 for band, cents in pairs]))


def _lowest_bets(bounds: Bounds) -> Iterator[int]:
    rules = bounds.rules
    if bounds.lowest:
        yield rules.nearest_bet(bounds.lowest)
        return
    cents = min(_chip_above(rules.min_bet), rules.max_bet)
    while cents <= rules.max_bet:
        yield cents
        cents = _chip_above(ceil(cents * _APART))


def _chip(cents: float) -> int:
    """Bets go in whole dollars below $10, and then in fives."""
    return _DOLLAR if cents < _TEN else _FIVE


def _nearest_chip(cents: float) -> int:
    return _chip(cents) * round(cents / _chip(cents))


def _chip_below(cents: int) -> int:
    return cents - cents % _chip(cents)


def _chip_above(cents: int) -> int:
    return cents + -cents % _chip(cents)
