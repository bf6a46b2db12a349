"""What standing and doubling pay back, on a real bet or a free one.

A hand's own bet is counted as lost from the start, so a hand that busts gets nothing back. A real
stake then returns two for a win and one for a push. A free stake, which the house puts up at a Free
Bet table, returns just its win.
"""

from typing import NamedTuple

import numpy as np

from coach.game.actions import is_free_double
from coach.game.cards import VALUE_RANKS
from coach.game.payout import taken_by_blackjack
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealChances, DealerChances
from coach.solver.hands import Flags, Floats, Ints


class HandOutcomes(NamedTuple):
    """How hands that have not busted end, as joint chances indexed [hand, upcard]."""

    returns: Floats  # twice the chance of a win, plus the chance of a push
    pushes: Floats
    blackjacks: Floats  # the dealer's; zero unless not busting can save a bet from a blackjack

    @property
    def wins(self) -> Floats:
        """The chance that each hand and upcard are dealt and the hand wins, as [hand, upcard]."""
        return (self.returns - self.pushes) / 2


class StakeReturns:
    """Works out what the bets on a hand pay back, under one table's rules.

    `held` is an array of hands. `removed` has a key for each of them, which holds that hand's own
    cards and any others that are out of the shoe.
    """

    def __init__(self, rules: Rules, dealer: DealerChances) -> None:
        """Prepare to value bets under these rules, with `dealer` for how the dealer's hand ends."""
        # [upcard]: whether the dealer checks for blackjack before the play
        self.peeked: Flags = np.array([rules.peeks(upcard) for upcard in VALUE_RANKS])
        self._dealer = dealer
        self._blackjack_takes = taken_by_blackjack(rules)
        self._doubles_free = hands.per_hand(
            hands.tabulate_by_state(rules, lambda state: [is_free_double(rules, state)])
        )

    def chance_at_risk(self, deals: DealChances) -> Floats:
        """The chance of each deal, counting only the cases in which an added stake can be lost.

        A dealer's blackjack is left out where it ends the round before the play, or where it takes
        only the original bet.

        An added stake is a double's or a split's. `deals` holds each deal's chance, and its chance
        with no dealer's blackjack.
        """
        blackjack_counts = self._blackjack_takes.busted & ~self.peeked
        return np.where(blackjack_counts, deals.dealt, deals.no_blackjack)

    def standing(self, removed: Ints, held: Ints) -> HandOutcomes:
        """What each hand gets back if it stands now, with its chance of a push, by [hand, upcard].

        `held` has hand indexes. For each, `removed` packs into one integer the counts of all the
        cards out of the shoe, the hand's included. Each figure is multiplied by that deal's chance.
        """
        returns, pushes = self._dealer.standing(removed, held)
        if self._blackjack_takes.double or not self._blackjack_takes.busted:
            return HandOutcomes(returns, pushes, np.broadcast_to(0.0, returns.shape))
        dealt, no_blackjack = self._dealer.deal_chances(removed)
        return HandOutcomes(returns, pushes, dealt - no_blackjack)

    def after_one_card(self, removed: Ints, held: Ints) -> HandOutcomes:
        """What each hand gets back, with its chance of a push, if it takes exactly one more card.

        `held` has hand indexes. For each, `removed` packs into one integer the counts of all the
        cards out of the shoe, the hand's included. Each figure is indexed [hand, upcard], and
        multiplied by that deal's chance.
        """
        row, card = np.nonzero(hands.AFTER[held] != hands.BUST)
        outcomes = self.standing(removed[row] + hands.CARD_KEYS[card], hands.AFTER[held[row], card])
        sums = np.zeros((len(outcomes), len(held), 10))
        if len(row):
            rows, starts = np.unique(row, return_index=True)
            sums[:, rows] = np.add.reduceat(outcomes, starts, axis=1)
        return HandOutcomes(*sums)

    def return_on_own_bet(self, outcomes: HandOutcomes, *, free: bool, split: bool) -> Floats:
        """What each hand's own bet pays back, leaving out anything added by doubling.

        A win pays back 2 and a push 1. If `free`, the house staked the bet, so only a win pays, and
        it pays 1. If `split`, the hand is from a split, and some rules give its bet back when the
        dealer has blackjack.
        """
        if free:
            return outcomes.wins
        if split and not self._blackjack_takes.split:
            return outcomes.returns + outcomes.blackjacks
        return outcomes.returns

    def net_on_paid_double(self, outcomes: HandOutcomes, removed: Ints) -> Floats:
        """The net win on the stake that a player adds to double, times the chance of the deal.

        `outcomes` says how each hand ends after its one card. `removed` packs, for each hand, the
        counts of the cards that were out of the shoe before that card.
        """
        at_risk = self.chance_at_risk(self._dealer.deal_chances(removed))
        return outcomes.returns + outcomes.blackjacks - at_risk

    def net_on_double(self, outcomes: HandOutcomes, held: Ints, net_if_paid: Floats) -> Floats:
        """The net win on a double's added stake, whether the house or the player puts it up.

        `held` has the indexes of the hands that double, and `outcomes` says how each ends. Where
        the house pays, in Free Bet, the net is the chance of a win. Elsewhere it is `net_if_paid`.
        """
        return np.where(self._doubles_free[held], outcomes.wins, net_if_paid)
