"""Standing, hitting and doubling one hand."""

import numpy as np

from coach.game.cards import VALUES, rank_worth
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
    return np.array([rules.peeks(rank_worth(upcard)) for upcard in VALUES])


class Unsplit:
    """Net wins, indexed [hand, upcard], each times the chance of that hand and upcard.

    They leave out the one bet that dealer blackjack takes whatever the player does.
    """

    def __init__(self, rules: Rules, dealer: Dealer) -> None:
        self._peeked = _peeked(rules)
        self._may_draw = hands.may_draw(rules)
        self.deals = dealer.deals(hands.KEYS)
        self._stake = at_risk(rules, self.deals)
        # One more row, of zeros, is what a busted hand returns.
        self._returns = np.vstack([dealer.returns(hands.KEYS, hands.ALL), np.zeros(10)])
        self.stand = self._returns[: hands.BUST] - self._stake
        self.double = 2 * (self._returns[hands.AFTER].sum(axis=1) - self._stake)

    def hit(self, hits: Flags | None = None) -> Floats:
        """One card, then play on: hitting where `hits` says so, or else wherever that is best."""
        played_on = self._returns.copy()
        hit: Floats = np.empty_like(self.stand)
        for level in reversed(hands.LEVELS):
            hit[level] = played_on[hands.AFTER[level]].sum(axis=1)
            again = hit[level] > played_on[level] if hits is None else hits[level]
            np.copyto(played_on[level], hit[level], where=again & self._may_draw[level])
        return hit - self._stake

    def best_hits(self, hit: Floats) -> Flags:
        """Where a hand that can only hit or stand does better to hit."""
        better: Flags = hit > self.stand
        return better & self._may_draw

    def pushes(self, dealer: Dealer, hit: Floats) -> tuple[Floats, Floats, Floats]:
        """The chance of a push after standing, after hitting at its best, and after doubling."""
        standing = np.vstack([dealer.pushes(hands.KEYS, hands.ALL), np.zeros(10)])
        again = self.best_hits(hit)
        played_on, hitting = standing.copy(), np.empty_like(hit)
        for level in reversed(hands.LEVELS):
            hitting[level] = played_on[hands.AFTER[level]].sum(axis=1)
            np.copyto(played_on[level], hitting[level], where=again[level])
        return standing[: hands.BUST], hitting, standing[hands.AFTER[hands.TWO_CARDS]].sum(axis=2)

    def lost_to_blackjack(self) -> Floats:
        return self.deals.dealt - self._stake

    def value(self, net: Floats, of: Ints | slice = slice(None)) -> Floats:
        """Turn the net wins of these hands into values per unit bet, as a player meets them."""
        return self.given(net - self.lost_to_blackjack()[of] * ~self._peeked, of)

    def given(self, joint: Floats, of: Ints | slice) -> Floats:
        """Condition on these hands and the upcard, and after a peek on no dealer blackjack."""
        known = np.where(self._peeked, self.deals.no_blackjack[of], self.deals.dealt[of])
        return np.divide(joint, known, out=np.zeros_like(joint), where=known > 0)
