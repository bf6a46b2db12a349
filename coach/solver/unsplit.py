"""Standing, hitting and doubling one hand."""

from functools import cache

import numpy as np

from coach.game.actions import AfterHitRules, usual_footings
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealerChances
from coach.solver.hands import DOUBLE, HIT, STAND, Flags, Floats, Ints, Plays
from coach.solver.stakes import HandOutcomes, StakeReturns


class UnsplitValues:
    """Net wins, indexed [hand, upcard], each times the chance of that hand and upcard.

    They leave out the one bet that dealer blackjack takes whatever the player does.
    """

    def __init__(self, rules: Rules, dealer: DealerChances) -> None:
        self._rules = rules
        self._stakes = stakes = StakeReturns(rules, dealer)
        self._may_draw = hands.may_draw(rules)
        self.deals = dealer.deals(hands.KEYS)
        self._stake = stakes.at_risk(self.deals)
        self.stood = stakes.standing(hands.KEYS, hands.ALL)
        self.doublers = np.flatnonzero(usual_footings(rules)[0].doubles | (hands.SIZE <= 2))
        removed = hands.KEYS[self.doublers]
        doubled = stakes.after_one_card(removed, self.doublers)
        self.doubled = HandOutcomes(*map(self._for_all, doubled))
        paid_for = self._for_all(stakes.paid_second_bet(doubled, removed))
        self._second_bet = stakes.second_bet(self.doubled, hands.ALL, paid_for)
        self.paid_double = self.lead(self.doubled.returns) + paid_for
        self.best = cache(self._best)

    def nets(self, footing: AfterHitRules, later: Plays) -> Floats:
        """[play, hand, upcard]. After a hit, the hand is played on as `later` says."""
        stand, double = self._handed_back(footing)
        hit = self.after_a_hit(stand, double, later)
        return np.array([stand, hit, double]) - self._stake * (not footing.free)

    def after_a_hit(self, standing: Floats, doubling: Floats, later: Plays) -> Floats:
        """Any figure of the hands that end so, for taking a card and playing on."""
        return self._carried_back(np.where(later == DOUBLE, doubling, standing), later == HIT)

    def lead(self, returns: Floats) -> Floats:
        """Wins less losses."""
        return returns - self._stake

    def lost_to_blackjack(self) -> Floats:
        return self.deals.dealt - self._stake

    def value(self, net: Floats, of: Ints | slice = slice(None)) -> Floats:
        """Turn the net wins of these hands into values per unit bet, as a player meets them."""
        return self.given(net - self.lost_to_blackjack()[of] * ~self._stakes.peeked, of)

    def given(self, joint: Floats, of: Ints | slice = slice(None)) -> Floats:
        """Condition on these hands and the upcard, and after a peek on no dealer blackjack."""
        known = self.known(of)
        return np.divide(joint, known, out=np.zeros_like(joint), where=known > 0)

    def known(self, of: Ints | slice = slice(None)) -> Floats:
        """The chance of all that the player knows, holding each hand."""
        return np.where(self._stakes.peeked, self.deals.no_blackjack[of], self.deals.dealt[of])

    def _best(self, footing: AfterHitRules) -> tuple[Plays, Floats]:
        """The best play of each hand that has been hit, and the `nets` that follow."""
        stand, double = self._handed_back(footing)
        doubles = (double > stand) & hands.may_double(self._rules) & footing.doubles
        stop = np.where(doubles, double, stand)
        hits = (self._carried_back(stop, None) > stop) & self._may_draw
        later = np.select([hits, doubles], [HIT, DOUBLE], STAND).astype(np.int8)
        return later, self.nets(footing, later)

    def _handed_back(self, footing: AfterHitRules) -> tuple[Floats, Floats]:
        stand, double = (
            self._stakes.own_bet(fates, free=footing.free, split=False)
            for fates in (self.stood, self.doubled)
        )
        return stand, double + self._second_bet

    def _carried_back(self, stopping: Floats, hits: Flags | None) -> Floats:
        """From the longest hands to the shortest, hitting where `hits` says, or else at best."""
        # One more row, of zeros, is for a busted hand.
        played_on, hit = np.vstack([stopping, np.zeros(10)]), np.empty((hands.BUST, 10))
        for level in reversed(hands.LEVELS):
            hit[level] = played_on[hands.AFTER[level]].sum(axis=1)
            again = hit[level] > played_on[level] if hits is None else hits[level]
            np.copyto(played_on[level], hit[level], where=again & self._may_draw[level])
        return hit

    def _for_all(self, figures: Floats) -> Floats:
        spread = np.zeros((hands.BUST, 10))
        spread[self.doublers] = figures
        return spread
