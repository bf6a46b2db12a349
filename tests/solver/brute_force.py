"""Action values by playing out every order of a tiny shoe.

It deals the hole card first and plays split hands one after another, as a table does, so it
shares none of the solver's shortcuts.
"""

from functools import cache
from typing import NamedTuple

CHARLIE = 21.5  # beats any total, and has not bust


@cache
def total(cards):
    low = sum(cards)
    return low + 10 if 1 in cards and low <= 11 else low


def without(shoe, *cards):
    left = list(shoe)
    for card in cards:
        left[card - 1] -= 1
    return tuple(left)


@cache
def draws(shoe):
    return [
        (card, count / sum(shoe), without(shoe, card))
        for card, count in enumerate(shoe, start=1)
        if count
    ]


class Turn(NamedTuple):
    """Where the player is in the round."""

    free: bool
    doubles: bool  # whatever its cards, nothing keeps this hand from doubling
    hands: int = 1
    waiting: int = 0  # hands not yet played
    done: tuple = ()  # each finished hand's total, real bets and free bets


class BruteForce:
    def __init__(self, rules, shoe, upcard):
        self.rules, self.shoe, self.upcard = rules, shoe, upcard
        self.peeked = rules.hole_card == "peek" or (rules.hole_card, upcard) == ("peek-ace", 1)
        for method in ("value", "best", "turn", "dealer"):
            setattr(self, method, cache(getattr(self, method)))

    def value(self, cards, action, free=False, doubles=True):
        win = chance = 0
        for hole, odds, shoe in draws(without(self.shoe, self.upcard, *cards)):
            if self.peeked and total((self.upcard, hole)) == 21:
                continue
            chance += odds
            hands = 2 if free and action == "split" else 1
            win += odds * self.act(action, shoe, hole, cards, Turn(free, doubles, hands))
        return win / chance

    def best(self, cards, may_hit, free, doubles):
        rules, points = self.rules, total(cards)
        allowed = {
            "any": True,
            "hard": points == sum(cards),
            **{f"{low}-11": low <= points <= 11 for low in (8, 9, 10)},
            "11": points == 11,
        }[rules.double_on]
        may_double = doubles and allowed and (len(cards) == 2 or rules.double_after_hit)
        actions = ["stand", *["hit"] * may_hit, *["double"] * may_double]
        return max(actions, key=lambda action: self.value(cards, action, free, doubles))

    def act(self, action, shoe, hole, cards, now):
        rules, real, free = self.rules, int(not now.free), int(now.free)
        if action == "stand":
            return self.finish(shoe, hole, cards, real, free, now)
        if action == "split":
            doubles = rules.double_split_aces if cards[0] == 1 else rules.double_after_split
            split = now._replace(doubles=doubles, hands=now.hands + 1, waiting=now.waiting + 1)
            return self.turn(shoe, hole, cards[:1], split)
        gift = rules.free_bets and len(cards) == 2 and total(cards) in (9, 10, 11)
        win = 0
        for card, odds, left in draws(shoe):
            drawn = (cards[0], *sorted((*cards[1:], card)))
            if action == "double":
                win += odds * self.finish(left, hole, drawn, real + (not gift), free + gift, now)
            else:
                win += odds * self.turn(left, hole, drawn, now)
        return win

    def turn(self, shoe, hole, cards, now):
        rules, split_ace = self.rules, now.hands > 1 and cards[0] == 1
        limit = 2 if split_ace and not rules.resplit_aces else rules.max_hands
        if len(cards) == 1:
            action = "hit"
        elif cards == (cards[0],) * 2 and now.hands < limit:
            action = "split"
        elif total(cards) >= 21 or len(cards) == rules.charlie:
            action = "stand"
        else:
            may_hit = not split_ace or rules.hit_split_aces
            action = self.best(tuple(sorted(cards)), may_hit, now.free, now.doubles)
        return self.act(action, shoe, hole, cards, now)

    def finish(self, shoe, hole, cards, real, free, now):
        mine = min(max(total(cards), 16), 22)
        mine = CHARLIE if len(cards) == self.rules.charlie and mine < 22 else mine
        done = tuple(sorted((*now.done, (mine, real, free))))
        if now.waiting:
            next_is_free = self.rules.free_bets and cards[0] != 10
            following = now._replace(free=next_is_free, waiting=now.waiting - 1, done=done)
            return self.turn(shoe, hole, cards[:1], following)
        if total((self.upcard, hole)) == 21:
            return -self.taken_by_blackjack(done)
        return sum(
            odds * {1: real + free, 0: 0, -1: -real}[self.result(mine, theirs)]
            for theirs, odds in self.dealer(shoe, (self.upcard, hole)).items()
            for mine, real, free in done
        )

    def taken_by_blackjack(self, done):
        busted = sum(real for mine, real, _ in done if mine == 22)
        others = sum(mine < 22 for mine, *_ in done)
        takes = {"obo": 1, "obbo": busted + others, "bb+1": busted + (others > 0)}
        return takes.get(self.rules.hole_card, sum(real for _, real, _ in done))

    def result(self, mine, theirs):
        if mine in (22, CHARLIE):
            return 1 if mine == CHARLIE else -1
        if theirs == 22 and self.rules.dealer_22_pushes:
            return 0
        return 1 if theirs > 21 else (mine > theirs) - (mine < theirs)

    def dealer(self, shoe, cards):
        points = total(cards)
        if points > 17 or (
            points == 17 and not (self.rules.dealer_hits_soft_17 and sum(cards) == 7)
        ):
            return {points: 1}
        ends = {}
        for card, odds, left in draws(shoe):
            for end, chance in self.dealer(left, tuple(sorted((*cards, card)))).items():
                ends[end] = ends.get(end, 0) + odds * chance
        return ends
