"""The values of standing, hitting and doubling, for every hand that is not split.

A hit is worth the sum of what the hands that it leads to are worth. So the values are worked back
from hard 21, all the hands of one hard total at a time.
"""

from functools import cache

import numpy as np

from coach.game.actions import AfterHitRules, usual_after_hit_rules
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealerChances
from coach.solver.hands import DOUBLE, HIT, STAND, Flags, Floats, Ints, Plays
from coach.solver.stakes import HandOutcomes, StakeReturns


class UnsplitValues:
    """The net win of standing, hitting and doubling, for every hand against every upcard.

    A "net" is indexed [hand, upcard], and is multiplied by the chance of that hand and upcard. It
    leaves out `lost_to_blackjack`, which is lost whatever the player does. `value_per_bet` turns a
    net into an ordinary expected value.

    `later_plays` is always indexed [hand, upcard], and says how a hand is played after a hit.
    """

    def __init__(self, rules: Rules, dealer: DealerChances) -> None:
        """Work out what standing and doubling pay on every hand against every upcard.

        `dealer` gives the chances of how the dealer's hand ends, from the shoe in use.
        """
        stakes = StakeReturns(rules, dealer)
        self._rules = rules
        self._stakes = stakes
        self._may_draw = hands.may_draw(rules)
        self.deals = dealer.deal_chances(hands.KEYS)
        self._stake_at_risk = stakes.chance_at_risk(self.deals)
        self.stood = stakes.standing(hands.KEYS, hands.ALL)

        # A double is worked out only for the hands that are short enough to be allowed one.
        may_double_after_hit = usual_after_hit_rules(rules)[0].may_double
        self.doubling_hands = np.flatnonzero(may_double_after_hit | (hands.SIZE <= 2))
        removed = hands.KEYS[self.doubling_hands]
        doubled = stakes.after_one_card(removed, self.doubling_hands)
        self.doubled = HandOutcomes(*map(self._expand_to_all_hands, doubled))
        net_if_paid = self._expand_to_all_hands(stakes.net_on_paid_double(doubled, removed))
        self._net_on_added_stake = stakes.net_on_double(self.doubled, hands.ALL, net_if_paid)
        # The net of a double on which the player has put up both stakes.
        self.paid_double_net = self.wins_minus_losses(self.doubled.returns) + net_if_paid

        self.best_play = cache(self._find_best_play)

    def nets(self, after_hit: AfterHitRules, later_plays: Plays) -> Floats:
        """The net wins of standing, hitting and doubling, indexed [play, hand, upcard].

        Each is in bets, times the chance of that hand and upcard. `after_hit` says whether the
        house staked the hand, and whether it may double after a hit. `later_plays` says how each
        hand is played after a hit.
        """
        stand, double = self._stand_and_double_returns(after_hit)
        hit = self.after_a_hit(stand, double, later_plays)
        returns = np.array([stand, hit, double])
        return returns if after_hit.free else returns - self._stake_at_risk

    def after_a_hit(self, standing: Floats, doubling: Floats, later_plays: Plays) -> Floats:
        """A figure for hitting each hand, given the same figure for standing and for doubling.

        The figure may be anything that adds up over a hand's endings, such as the chance of a push.
        `later_plays` says whether a hand that has been hit then stands, hits or doubles. Every
        array is indexed [hand, upcard].
        """
        stopping = np.where(later_plays == DOUBLE, doubling, standing)
        return self._work_back_hits(stopping, later_plays == HIT)

    def wins_minus_losses(self, returns: Floats) -> Floats:
        """Take the stake off what a bet of 1 returns, which leaves its wins minus its losses.

        `returns` counts 2 for a win and 1 for a push. It and the result are indexed [hand, upcard],
        and multiplied by the chance of that deal.
        """
        return returns - self._stake_at_risk

    def lost_to_blackjack(self) -> Floats:
        """The chance of each [hand, upcard] and a dealer's blackjack that costs just one bet.

        That is a blackjack found by a peek, or one that takes only the original bet. The net wins
        of the plays leave this loss out.
        """
        return self.deals.dealt - self._stake_at_risk

    def value_per_bet(self, net: Floats, which_hands: Ints | slice = slice(None)) -> Floats:
        """Turn nets into expected wins per unit bet, for a player who holds each hand.

        A net is an expected win times the chance of its hand and upcard. `which_hands` says which
        hands the rows of `net` are for, and is all of them by default.
        """
        unpeeked_loss = self.lost_to_blackjack()[which_hands] * ~self._stakes.peeked
        return self.condition_on_deal(net - unpeeked_loss, which_hands)

    def condition_on_deal(self, joint: Floats, which_hands: Ints | slice = slice(None)) -> Floats:
        """Divide joint figures by the chance of the hand and upcard, making them conditional.

        Where the dealer has peeked, they are also conditional on there being no blackjack.
        `which_hands` says which hands the rows of `joint` are for, and is all of them by default.
        """
        chance = self.chance_of_deal(which_hands)
        return np.divide(joint, chance, out=np.zeros_like(joint), where=chance > 0)

    def chance_of_deal(self, which_hands: Ints | slice = slice(None)) -> Floats:
        """The chance of each hand and upcard, and also of no blackjack where the dealer peeks."""
        return np.where(
            self._stakes.peeked, self.deals.no_blackjack[which_hands], self.deals.dealt[which_hands]
        )

    def _find_best_play(self, after_hit: AfterHitRules) -> tuple[Plays, Floats]:
        """The best play for each hand that has been hit, and each play's net win when that follows.

        The first is indexed [hand, upcard], and the second [play, hand, upcard]. `after_hit` says
        whether the house staked the hand, and whether it may double after a hit.
        """
        stand, double = self._stand_and_double_returns(after_hit)
        doubles = (double > stand) & hands.may_double(self._rules) & after_hit.may_double
        stopping = np.where(doubles, double, stand)
        hits = (self._work_back_hits(stopping, hits=None) > stopping) & self._may_draw
        later_plays = np.select([hits, doubles], [HIT, DOUBLE], STAND).astype(np.int8)
        return later_plays, self.nets(after_hit, later_plays)

    def _stand_and_double_returns(self, after_hit: AfterHitRules) -> tuple[Floats, Floats]:
        """What standing and what doubling pay back, by [hand, upcard], times that deal's chance.

        The hand's own bet has not been subtracted, but a double's added stake has. Of `after_hit`,
        all that matters is whether the house staked the hand.
        """
        stand = self._stakes.return_on_own_bet(self.stood, free=after_hit.free, split=False)
        double = self._stakes.return_on_own_bet(self.doubled, free=after_hit.free, split=False)
        return stand, double + self._net_on_added_stake

    def _work_back_hits(self, stopping: Floats, hits: Flags | None) -> Floats:
        """What hitting each hand is worth, given what each hand is worth if it hits no more.

        It works down from hard 21. A hand hits again where `hits` says so, or, if that is None,
        wherever hitting is worth more.
        """
        played_on = np.vstack([stopping, np.zeros(10)])  # the row of zeros is for a busted hand
        hit = np.empty((hands.BUST, 10))
        for same_total in reversed(hands.BY_HARD_TOTAL):
            hit[same_total] = played_on[hands.AFTER[same_total]].sum(axis=1)
            again = hit[same_total] > played_on[same_total] if hits is None else hits[same_total]
            np.copyto(
                played_on[same_total], hit[same_total], where=again & self._may_draw[same_total]
            )
        return hit

    def _expand_to_all_hands(self, figures: Floats) -> Floats:
        """Turn rows for the hands short enough to double into rows for all, with 0 elsewhere."""
        expanded = np.zeros((hands.BUST, 10))
        expanded[self.doubling_hands] = figures
        return expanded
