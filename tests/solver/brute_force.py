"""Action values by playing out every order of a tiny shoe, in fractions.

It deals the hole card first and plays split hands one after another, as a table does, so it
shares none of the solver's shortcuts.
"""

from fractions import Fraction
from functools import cache


def total(cards):
    low = sum(cards)
    return low + 10 if 1 in cards and low <= 11 else low


def without(shoe, *cards):
    left = list(shoe)
    for card in cards:
        left[card - 1] -= 1
    return tuple(left)


def draws(shoe):
    return [
        (card, Fraction(count, sum(shoe)), without(shoe, card))
        for card, count in enumerate(shoe, start=1)
        if count
    ]


class BruteForce:
    def __init__(self, rules, shoe, upcard):
        self.rules, self.shoe, self.upcard = rules, shoe, upcard
        self.peeked = rules.hole_card == "peek" or (rules.hole_card, upcard) == ("peek-ace", 1)
        for method in ("value", "best", "turn", "dealer"):
            setattr(self, method, cache(getattr(self, method)))

    def value(self, cards, action):
        win = chance = 0
        for hole, odds, shoe in draws(without(self.shoe, self.upcard, *cards)):
            if self.peeked and total((self.upcard, hole)) == 21:
                continue
            chance += odds
            win += odds * self.act(action, shoe, hole, cards, (), 0, 1)
        return win / chance

    def best(self, cards, may_hit, may_double):
        actions = ["stand", *["hit"] * may_hit, *["double"] * may_double]
        return max(actions, key=lambda action: self.value(cards, action))

    def act(self, action, shoe, hole, cards, done, waiting, hands):
        """`done` holds the finished hands' totals and stakes; `waiting` counts unplayed ones."""
        if action == "stand":
            return self.finish(shoe, hole, cards, 1, done, waiting, hands)
        if action == "split":
            return self.turn(shoe, hole, cards[:1], done, waiting + 1, hands + 1)
        win = 0
        for card, odds, left in draws(shoe):
            drawn = (cards[0], *sorted((*cards[1:], card)))
            if action == "double":
                win += odds * self.finish(left, hole, drawn, 2, done, waiting, hands)
            else:
                win += odds * self.turn(left, hole, drawn, done, waiting, hands)
        return win

    def turn(self, shoe, hole, cards, done, waiting, hands):
        rules, split_ace = self.rules, hands > 1 and cards[0] == 1
        limit = 2 if split_ace and not rules.resplit_aces else rules.max_hands
        if len(cards) == 1:
            action = "hit"
        elif cards == (cards[0],) * 2 and hands < limit:
            action = "split"
        elif total(cards) >= 21:
            action = "stand"
        else:
            allowed = rules.double_split_aces if split_ace else rules.double_after_split
            lowest = {"any": 0, "8-11": 8, "9-11": 9, "10-11": 10, "11": 11}[rules.double_on]
            in_range = not lowest or lowest <= total(cards) <= 11
            may_double = len(cards) == 2 and allowed and in_range
            action = self.best(
                tuple(sorted(cards)), not split_ace or rules.hit_split_aces, may_double
            )
        return self.act(action, shoe, hole, cards, done, waiting, hands)

    def finish(self, shoe, hole, cards, stake, done, waiting, hands):
        done = tuple(sorted((*done, (min(max(total(cards), 16), 22), stake))))
        if waiting:
            return self.turn(shoe, hole, cards[:1], done, waiting - 1, hands)
        if total((self.upcard, hole)) == 21:
            return -1 if self.rules.hole_card == "obo" else -sum(stake for _, stake in done)
        return sum(
            odds
            * stake
            * (-1 if mine > 21 else 1 if theirs > 21 else (mine > theirs) - (mine < theirs))
            for theirs, odds in self.dealer(shoe, (self.upcard, hole)).items()
            for mine, stake in done
        )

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
