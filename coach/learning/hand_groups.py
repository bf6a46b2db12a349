"""Every kind of hand that needs a decision at a table, how often it comes up, and by what cards.

Two-card frequencies are exact. Later cards are drawn at the odds of the shoe less the upcard, and
re-splits are estimated: close enough to rank hands, and quick enough for start-up.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import combinations_with_replacement, product
from random import Random
from typing import NamedTuple

from coach.game.actions import (
    INSURANCE,
    Action,
    AfterHitRules,
    Situation,
    after_hit_rules_for,
    all_after_hit_rules,
    fits_shoe,
    is_free_split,
    situation_at,
)
from coach.game.cards import UPCARDS, VALUE_RANKS, HandState, is_pair, rank_of_value, state_of
from coach.learning.circumstances import Circumstance
from coach.learning.item import Item, item_at
from coach.strategy.grading import Grader
from coach.strategy.values import deal_chance, dealer_blackjack_chance

# Every total as (points, is soft), in an order in which drawing a card always leads to a later one.
_DRAWING_ORDER = sorted(
    [(points, False) for points in range(4, 21)] + [(points, True) for points in range(12, 21)],
    key=lambda total: total[0] - 10 if total[1] else total[0],  # with every ace counted as 1
)
_CIRCUMSTANCES = tuple(Circumstance)


class HandForm(StrEnum):
    """Whether a hand is the first two cards dealt, has been hit, or has just been split."""

    OPENING = "opening"
    MULTI_CARD = "multi-card"
    AFTER_SPLIT = "after-split"


class Route(NamedTuple):
    """One way to reach a group's hands: as two cards, or by one more card on a hand that hit."""

    chance: float  # times per round
    cards: tuple[str, ...]  # the two cards, or the one that is drawn
    hands: int  # how many the player holds, which is more than one after a split
    hit_from: "list[HandGroup] | None" = None  # the groups whose hands draw the card
    # For each circumstance, the share of those hands that the card brings into it.
    shares: Mapping[Circumstance, float] = {}

    def chance_in(self, circumstance: Circumstance | None) -> float:
        """Times per round that this way to a hand ends in the circumstance, such as 4+ cards.

        With no circumstance, or for a hand reached as two cards and not by a hit, that is the
        route's whole chance.
        """
        if circumstance and self.shares:
            return self.chance * self.shares[circumstance]
        return self.chance


@dataclass(eq=False)
class HandGroup:
    """Hands that share a chart cell, a correct play, a `HandForm` and the same legal actions."""

    item: Item
    form: HandForm
    example: Situation  # the likeliest of them
    routes: list[Route] = field(default_factory=list)
    frequency: float = 0.0  # times per round

    def frequency_in(self, circumstance: Circumstance | None) -> float:
        """Times per round that these hands come up in the circumstance, or in all if it is None."""
        return self._frequency_by_circumstance[circumstance] if circumstance else self.frequency

    @cached_property
    def _frequency_by_circumstance(self) -> dict[Circumstance, float]:
        """Times per round that these hands come up in each circumstance.

        The result is cached, so it must not be read until every route into the group has been
        added.
        """
        if self.form is HandForm.MULTI_CARD:
            return {
                circumstance: sum(
                    [route.chance * route.shares[circumstance] for route in self.routes]
                )
                for circumstance in _CIRCUMSTANCES
            }
        return {
            circumstance: self.frequency if circumstance.fits(self.example) else 0.0
            for circumstance in _CIRCUMSTANCES
        }

    def can_test(self, circumstance: Circumstance) -> bool:
        """Whether any of these hands arise in this way, such as on four cards or after a split.

        Only two-card hands count for a split, since only they can be doubled or split again.
        """
        is_long = self.form is HandForm.MULTI_CARD
        return is_long == (circumstance.fewest_cards > 2) and self.frequency_in(circumstance) > 0

    def sample(
        self, rng: Random, circumstance: Circumstance | None = None
    ) -> tuple[tuple[str, ...], int]:
        """Pick one of these hands at random, as often as it comes up in the circumstance.

        Returns its cards in the order drawn, and the number of hands that the player holds.
        """
        weights = [route.chance_in(circumstance) for route in self.routes]
        (route,) = rng.choices(self.routes, weights)
        if route.hit_from is None:
            return route.cards, route.hands
        circumstance_before_hit = circumstance.before_a_hit if circumstance else None
        weights = [group.frequency_in(circumstance_before_hit) for group in route.hit_from]
        (group_before_hit,) = rng.choices(route.hit_from, weights)
        cards, hands = group_before_hit.sample(rng, circumstance_before_hit)
        return cards + route.cards, hands


def find_hand_groups(grader: Grader, *, off_chart: bool = False) -> list[HandGroup]:
    """Find every group of hands that playing by the chart leads to at the grader's table.

    With `off_chart`, find all that any legal play leads to.
    """
    groups = [
        group for upcard in UPCARDS for group in _GroupFinder(grader, upcard, off_chart).groups()
    ]
    return [*groups, _insurance_group(grader)]


def _insurance_group(grader: Grader) -> HandGroup:
    """The one group for the offer of insurance: any two cards against an ace."""
    example = Situation(("10", "7"), "A", legal=INSURANCE)
    routes = [
        Route(deal_chance(grader.values.shoe, ("A", first, second), ()), (first, second), 1)
        for first in VALUE_RANKS
        for second in VALUE_RANKS
    ]
    item = item_at(grader, example)
    return HandGroup(item, HandForm.OPENING, example, routes, sum(route.chance for route in routes))


class _GroupFinder:
    """Follows every hand against one upcard, and groups those that need the same decision."""

    def __init__(self, grader: Grader, upcard: int, off_chart: bool) -> None:
        """Prepare to follow the hands against this upcard, where an ace is 1.

        With `off_chart`, every legal hit and split is followed, and not only those of the chart.
        """
        self._grader = grader
        self._upcard = rank_of_value(upcard)
        self._off_chart = off_chart
        self._rank_chances = {
            rank: deal_chance(grader.values.shoe, (rank,), (self._upcard,)) for rank in VALUE_RANKS
        }
        self._groups: dict[object, HandGroup] = {}
        self._best_route_chance: dict[HandGroup, float] = {}
        self._long_hand = grader.rules.long_hand
        # Keyed by their total with the number of cards after the hit, and the rules from then on.
        self._groups_that_hit: dict[tuple[HandState, AfterHitRules], list[HandGroup]] = defaultdict(
            list
        )

    def groups(self) -> list[HandGroup]:
        """Find the groups: first the opening and split hands, then all that hitting leads to."""
        for first, second in combinations_with_replacement(VALUE_RANKS, 2):
            self._add_opening_hand(first, second)
        lengths = range(3, self._long_hand + 1)
        after_hit_rules = all_after_hit_rules(self._grader.rules)
        for (points, soft), cards, after_hit in product(_DRAWING_ORDER, lengths, after_hit_rules):
            if hitting := self._groups_that_hit.get((HandState(points, soft, cards), after_hit)):
                self._add_hands_after_hit(hitting, after_hit)
        return list(self._groups.values())

    def _add_opening_hand(self, first: str, second: str) -> None:
        """Add the hand dealt as these two ranks, and the hands after it if it is split."""
        shoe = self._grader.values.shoe
        seen = (self._upcard, first, second)
        chance = deal_chance(shoe, seen, ()) * (1 if first == second else 2)
        if self._grader.rules.peeks(self._upcard):
            chance *= 1 - dealer_blackjack_chance(shoe, Situation((first, second), self._upcard))
        group = self._add_to_group(
            HandForm.OPENING, (first, second), Route(chance, (first, second), 1)
        )
        if group and self._follows_play(group, Action.SPLIT):
            self._add_split_hands(first, chance)

    def _add_split_hands(self, pair: str, chance: float) -> None:
        """Add the two-card hands that follow from splitting and re-splitting this rank.

        `chance` is the times per round that the pair is dealt against this upcard.
        """
        rules = self._grader.rules
        draws = 2 * chance  # second cards dealt per round while holding this many hands
        for hands in range(2, rules.hand_limit(pair) + 1):
            share_by_is_free = {False: 1.0}
            if is_free_split(rules, pair):  # only the first hand holds the player's own bet
                share_by_is_free = {False: 1 / hands, True: 1 - 1 / hands}
            for second, (free, share) in product(VALUE_RANKS, share_by_is_free.items()):
                route = Route(share * draws * self._rank_chances[second], (pair, second), hands)
                self._add_to_group(HandForm.AFTER_SPLIT, route.cards, route, free=free)
            draws *= 2 * self._rank_chances[pair]  # each re-split deals to two more hands

    def _add_hands_after_hit(self, hitting: list[HandGroup], after_hit: AfterHitRules) -> None:
        """Add the hands made by drawing each rank to these groups, which all have one total.

        `after_hit` says whether the new hands are staked by the house, and whether they may double.
        """
        chance = sum(group.frequency for group in hitting)
        example = max(hitting, key=lambda group: group.frequency).example
        shares = {
            circumstance: sum([group.frequency_in(circumstance.before_a_hit) for group in hitting])
            / (chance or 1)
            for circumstance in _CIRCUMSTANCES
        }
        for rank in VALUE_RANKS:
            route = Route(
                chance * self._rank_chances[rank], (rank,), example.hands, hitting, shares
            )
            self._add_to_group(
                HandForm.MULTI_CARD,
                (*example.cards, rank),
                route,
                free=after_hit.free,
                doubles=after_hit.may_double,
            )

    def _add_to_group(
        self,
        form: HandForm,
        cards: tuple[str, ...],
        route: Route,
        *,
        free: bool = False,
        doubles: bool = False,
    ) -> HandGroup | None:
        """Add the route to the group that these cards belong to, creating the group if it is new.

        A route is one way of reaching the hand, with its chance. `form` says whether the hand was
        just dealt, hit or split. `free` means that the house put up its stake, as after a free
        split, and `doubles` that it may still double after a hit.

        Returns the group, or None if the hand needs no decision or cannot be dealt from this shoe.
        """
        rules = self._grader.rules
        state = state_of(cards, self._long_hand)
        if state.points >= 21 or not fits_shoe(rules.decks, cards, self._upcard, route.hands):
            return None
        split_ace = form is HandForm.AFTER_SPLIT and cards[0] == "A"
        hands_if_pair = route.hands if is_pair(cards) else 0  # which decides if it may be re-split
        # The key holds all that the legal actions depend on, so they are found once for each group.
        key = (form, state, hands_if_pair, split_ace, free, doubles)
        group = self._groups.get(key)
        if group is None:
            situation = situation_at(rules, cards, self._upcard, route.hands, free=free)
            if len(situation.legal) == 1:
                return None
            item = item_at(self._grader, situation)
            group = self._groups[key] = HandGroup(item, form, situation)
            if self._follows_play(group, Action.HIT):
                one_card_longer = state._replace(cards=min(state.cards + 1, self._long_hand))
                self._groups_that_hit[
                    one_card_longer, after_hit_rules_for(rules, situation)
                ].append(group)
        elif route.chance > self._best_route_chance[group]:
            group.example = group.example._replace(cards=cards, hands=route.hands)
        self._best_route_chance[group] = max(route.chance, self._best_route_chance.get(group, 0))
        group.routes.append(route)
        group.frequency += route.chance
        return group

    def _follows_play(self, group: HandGroup, action: Action) -> bool:
        """Whether to go on to the hands that this action leads to from the group.

        Only the chart's play is followed, or with `off_chart` any legal one.
        """
        return action in group.example.legal if self._off_chart else group.item.play is action
