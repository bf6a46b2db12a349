"""Standing, hitting and doubling one hand."""

import numpy as np

from coach.game.cards import VALUE_RANKS
from coach.game.payout import blackjack_takes_all
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import Dealer, Deals
from coach.solver.hands import Flags, Floats, Ints


def at_risk(rules: Rules, deals: Deals) -> Floats:
    """The chance that a stake is in play. Dealer blackjack may take it, or end the play first."""
    exposed = blackjack_takes_all(rules) & ~_peeked(rules)
    return np.where(exposed, deals.dealt, deals.no_blackjack)


def _peeked(rules: Rules) -> Flags:
    """[upcard]"""
    return np.array([rules.peeks(upcard) for upcard in VALUE_RANKS])


class Unsplit:
    """Net wins, indexed [hand, upcard], each times the chance of that hand and upcard.

    They leave out the one bet that dealer blackjack takes whatever the player does.
    """

    def __init__(self, rules: Rules, dealer: Dealer) -> None:
        self._peeked = _peeked(rules)
        self._may_draw = hands.may_draw(rules)
        self.deals = dealer.deals(hands.KEYS)
        self._stake = at_risk(rules, self.deals)
        # One more row, of zeros, is for a busted hand.
        standing = dealer.standing(hands.KEYS, hands.ALL)
        self._returns, self._pushes = (np.vstack([figures, np.zeros(10)]) for figures in standing)
        self.stand = self._returns[: hands.BUST] - self._stake
        self.double = 2 * (self._returns[hands.AFTER].sum(axis=1) - self._stake)

    def hit(self, hits: Flags | None = None) -> Floats:
        """One card, then play on: hitting where `hits` says so, or else wherever that is best."""
        return self._after_a_hit(self._returns, hits) - self._stake

    def best_hits(self, hit: Floats) -> Flags:
        """Where a hand that can only hit or stand does better to hit."""
        better: Flags = hit > self.stand
        return better & self._may_draw

    def pushes(self, hit: Floats) -> tuple[Floats, Floats, Floats]:
        """The chance of a push after standing, after hitting at its best, and after doubling."""
        hitting = self._after_a_hit(self._pushes, self.best_hits(hit))
        doubling = self._pushes[hands.AFTER[hands.TWO_CARDS]].sum(axis=2)
        return self._pushes[: hands.BUST], hitting, doubling

    def _after_a_hit(self, standing: Floats, hits: Flags | None) -> Floats:
        """Any figure for standing, carried back from the longest hands to the shortest."""
        played_on, hit = standing.copy(), np.empty((hands.BUST, 10))
        for level in reversed(hands.LEVELS):
            hit[level] = played_on[hands.AFTER[level]].sum(axis=1)
            again = hit[level] > played_on[level] if hits is None else hits[level]
            np.copyto(played_on[level], hit[level], where=again & self._may_draw[level])
        return hit

    def lost_to_blackjack(self) -> Floats:
        return self.deals.dealt - self._stake

    def value(self, net: Floats, of: Ints | slice = slice(None)) -> Floats:
        """Turn the net wins of these hands into values per unit bet, as a player meets them."""
        return self.given(net - self.lost_to_blackjack()[of] * ~self._peeked, of)

    def given(self, joint: Floats, of: Ints | slice = slice(None)) -> Floats:
        """Condition on these hands and the upcard, and after a peek on no dealer blackjack."""
        known = np.where(self._peeked, self.deals.no_blackjack[of], self.deals.dealt[of])
        return np.divide(joint, known, out=np.zeros_like(joint), where=known > 0)
