"""Every kind of decision that a table poses, how often, and the ways of getting there.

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
    fits_shoe,
    footing_of,
    footings_at,
    situation_at,
    splits_free,
)
from coach.game.cards import UPCARDS, VALUE_RANKS, HandState, is_pair, rank_worth, state_of
from coach.learning.circumstances import Circumstance
from coach.learning.item import Item, item_at
from coach.strategy.grading import Grader
from coach.strategy.values import deal_chance, dealer_blackjack

# A card always moves a total later in this order.
_DRAWING_ORDER = sorted(
    [(points, False) for points in range(4, 21)] + [(points, True) for points in range(12, 21)],
    key=lambda total: total[0] - 10 * total[1],
)
_ALL = tuple(Circumstance)


class HandForm(StrEnum):
    OPENING = "opening"
    MULTI_CARD = "multi-card"
    AFTER_SPLIT = "after-split"


class Route(NamedTuple):
    """One way into a group: two cards from the deal, or one more card on a hand that hit."""

    chance: float
    cards: tuple[str, ...]
    hands: int
    hit_from: "list[HandGroup] | None" = None
    shares: Mapping[Circumstance, float] = {}  # of the hands that hit, which the card brings there

    def chance_in(self, circumstance: Circumstance | None) -> float:
        return self.chance * (self.shares[circumstance] if circumstance and self.shares else 1)


@dataclass(eq=False)
class HandGroup:
    """The hands that pose one item in one form, with the same choice of actions."""

    item: Item
    form: HandForm
    example: Situation  # the likeliest of them
    routes: list[Route] = field(default_factory=list)
    frequency: float = 0.0  # times per round

    def frequency_in(self, circumstance: Circumstance | None) -> float:
        """Times per round that it comes up in this circumstance, or in any."""
        return self._frequencies[circumstance] if circumstance else self.frequency

    @cached_property
    def _frequencies(self) -> dict[Circumstance, float]:
        """These are first wanted once the survey has found every route into the group."""
        if self.form is HandForm.MULTI_CARD:
            return {one: sum([r.chance * r.shares[one] for r in self.routes]) for one in _ALL}
        return {one: self.frequency if one.fits(self.example) else 0.0 for one in _ALL}

    def can_test(self, circumstance: Circumstance) -> bool:
        """A split is tested on its first two cards, where a double or a re-split is on offer."""
        is_long = self.form is HandForm.MULTI_CARD
        return is_long == (circumstance.cards > 2) and self.frequency_in(circumstance) > 0

    def sample(
        self, rng: Random, circumstance: Circumstance | None = None
    ) -> tuple[tuple[str, ...], int]:
        """Cards in the order drawn, and the number of hands held."""
        (route,) = rng.choices(self.routes, [one.chance_in(circumstance) for one in self.routes])
        if route.hit_from is None:
            return route.cards, route.hands
        earlier = circumstance.before_a_hit if circumstance else None
        (before,) = rng.choices(route.hit_from, [g.frequency_in(earlier) for g in route.hit_from])
        cards, hands = before.sample(rng, earlier)
        return cards + route.cards, hands


def groups_at(grader: Grader, *, off_chart: bool = False) -> list[HandGroup]:
    """The groups that playing the chart leads to; with `off_chart`, all that legal play does."""
    groups = [
        group for upcard in UPCARDS for group in _GroupFinder(grader, upcard, off_chart).groups()
    ]
    return [*groups, _insurance(grader)]


def _insurance(grader: Grader) -> HandGroup:
    example = Situation(("10", "7"), "A", legal=INSURANCE)
    routes = [
        Route(deal_chance(grader.values.shoe, ("A", first, second), ()), (first, second), 1)
        for first in VALUE_RANKS
        for second in VALUE_RANKS
    ]
    item = item_at(grader, example)
    return HandGroup(item, HandForm.OPENING, example, routes, sum(route.chance for route in routes))


class _GroupFinder:
    """Follows every hand against one upcard, merging those that pose the same decision."""

    def __init__(self, grader: Grader, upcard: int, off_chart: bool) -> None:
        self._grader = grader
        self._upcard = rank_worth(upcard)
        self._off_chart = off_chart
        self._odds = {
            rank: deal_chance(grader.values.shoe, (rank,), (self._upcard,)) for rank in VALUE_RANKS
        }
        self._groups: dict[object, HandGroup] = {}
        self._likeliest: dict[HandGroup, float] = {}
        self._long_hand = grader.rules.long_hand
        # By their total, with the number of cards that they will then have.
        self._hitting: dict[tuple[HandState, AfterHitRules], list[HandGroup]] = defaultdict(list)

    def groups(self) -> list[HandGroup]:
        for first, second in combinations_with_replacement(VALUE_RANKS, 2):
            self._deal(first, second)
        lengths, footings = range(3, self._long_hand + 1), footings_at(self._grader.rules)
        for (points, soft), cards, footing in product(_DRAWING_ORDER, lengths, footings):
            if hitting := self._hitting.get((HandState(points, soft, cards), footing)):
                self._hit(hitting, footing)
        return list(self._groups.values())

    def _deal(self, first: str, second: str) -> None:
        shoe, seen = self._grader.values.shoe, (self._upcard, first, second)
        chance = deal_chance(shoe, seen, ()) * (1 if first == second else 2)
        if self._grader.rules.peeks(self._upcard):
            chance *= 1 - dealer_blackjack(shoe, Situation((first, second), self._upcard))
        group = self._reach(HandForm.OPENING, (first, second), Route(chance, (first, second), 1))
        if group and self._takes(group, Action.SPLIT):
            self._split(first, chance)

    def _split(self, pair: str, chance: float) -> None:
        rules = self._grader.rules
        draws = 2 * chance  # second cards dealt per round while holding this many hands
        for hands in range(2, rules.hand_limit(pair) + 1):
            # Only the first hand holds the real bet.
            shares = (
                {False: 1 / hands, True: 1 - 1 / hands} if splits_free(rules, pair) else {False: 1}
            )
            for second, (free, share) in product(VALUE_RANKS, shares.items()):
                route = Route(share * draws * self._odds[second], (pair, second), hands)
                self._reach(HandForm.AFTER_SPLIT, route.cards, route, free=free)
            draws *= 2 * self._odds[pair]  # each re-split deals to two more hands

    def _hit(self, hitting: list[HandGroup], footing: AfterHitRules) -> None:
        chance = sum(group.frequency for group in hitting)
        example = max(hitting, key=lambda group: group.frequency).example
        shares = {
            one: sum([group.frequency_in(one.before_a_hit) for group in hitting]) / (chance or 1)
            for one in _ALL
        }
        for rank in VALUE_RANKS:
            route = Route(chance * self._odds[rank], (rank,), example.hands, hitting, shares)
            self._reach(
                HandForm.MULTI_CARD,
                (*example.cards, rank),
                route,
                free=footing.free,
                doubles=footing.doubles,
            )

    def _reach(
        self,
        form: HandForm,
        cards: tuple[str, ...],
        route: Route,
        *,
        free: bool = False,
        doubles: bool = False,
    ) -> HandGroup | None:
        rules, state = self._grader.rules, state_of(cards, self._long_hand)
        if state.points >= 21 or not fits_shoe(rules.decks, cards, self._upcard, route.hands):
            return None
        # Whatever else legality depends on is in this key, so it is asked once a group.
        after_split = form is HandForm.AFTER_SPLIT
        split_ace = after_split and cards[0] == "A"
        key = (form, state, is_pair(cards) and route.hands, split_ace, free, doubles)
        group = self._groups.get(key)
        if group is None:
            situation = situation_at(rules, cards, self._upcard, route.hands, free=free)
            if len(situation.legal) == 1:
                return None
            item = item_at(self._grader, situation)
            group = self._groups[key] = HandGroup(item, form, situation)
            if self._takes(group, Action.HIT):
                longer = min(state.cards + 1, self._long_hand)
                self._hitting[state._replace(cards=longer), footing_of(rules, situation)].append(
                    group
                )
        elif route.chance > self._likeliest[group]:
            group.example = group.example._replace(cards=cards, hands=route.hands)
        self._likeliest[group] = max(route.chance, self._likeliest.get(group, 0))
        group.routes.append(route)
        group.frequency += route.chance
        return group

    def _takes(self, group: HandGroup, action: Action) -> bool:
        return action in group.example.legal if self._off_chart else group.item.play is action
