"""What standing and doubling hand back, on a real bet or a free one.

A hand's own bet is counted as lost from the start, so a hand that busts hands back nothing.
"""

from typing import NamedTuple

import numpy as np

from coach.game.actions import doubles_free
from coach.game.cards import VALUE_RANKS
from coach.game.payout import taken_by_blackjack
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealChances, DealerChances
from coach.solver.hands import Flags, Floats, Ints


class HandOutcomes(NamedTuple):
    """How hands that have not busted end, as joint chances indexed [hand, upcard]."""

    returns: Floats  # twice the wins, and the pushes
    pushes: Floats
    blackjacks: Floats  # the dealer's, where not busting can save a bet from one

    @property
    def wins(self) -> Floats:
        return (self.returns - self.pushes) / 2


class StakeReturns:
    """Wherever a hand is `held`, the cards `removed` are its own and any others that are out."""

    def __init__(self, rules: Rules, dealer: DealerChances) -> None:
        self.peeked: Flags = np.array([rules.peeks(upcard) for upcard in VALUE_RANKS])
        self._dealer = dealer
        self._takes = taken_by_blackjack(rules)
        self._doubles_free = hands.per_hand(
            hands.tabulated(rules, lambda state: [doubles_free(rules, state)])
        )

    def at_risk(self, deals: DealChances) -> Floats:
        """The chance that a stake is in play: a blackjack may take it, or end the play first."""
        return np.where(self._takes.busted & ~self.peeked, deals.dealt, deals.no_blackjack)

    def standing(self, removed: Ints, held: Ints) -> HandOutcomes:
        returns, pushes = self._dealer.standing(removed, held)
        if self._takes.double or not self._takes.busted:
            return HandOutcomes(returns, pushes, np.broadcast_to(0.0, returns.shape))
        dealt, no_blackjack = self._dealer.deals(removed)
        return HandOutcomes(returns, pushes, dealt - no_blackjack)

    def after_one_card(self, removed: Ints, held: Ints) -> HandOutcomes:
        row, card = np.nonzero(hands.AFTER[held] != hands.BUST)
        ends = self.standing(removed[row] + hands.CARD_KEYS[card], hands.AFTER[held[row], card])
        sums = np.zeros((len(ends), len(held), 10))
        if len(row):
            rows, starts = np.unique(row, return_index=True)
            sums[:, rows] = np.add.reduceat(ends, starts, axis=1)
        return HandOutcomes(*sums)

    def own_bet(self, fates: HandOutcomes, *, free: bool, split: bool) -> Floats:
        if free:
            return fates.wins
        if split and not self._takes.split:
            return fates.returns + fates.blackjacks
        return fates.returns

    def paid_second_bet(self, fates: HandOutcomes, removed: Ints) -> Floats:
        """The net win on what a double adds, given the `fates` after its card."""
        return fates.returns + fates.blackjacks - self.at_risk(self._dealer.deals(removed))

    def second_bet(self, fates: HandOutcomes, held: Ints, paid_for: Floats) -> Floats:
        """The same, but for the hands that double free."""
        return np.where(self._doubles_free[held], fates.wins, paid_for)
