"""A way of playing, compiled to look-up tables: a hand is a small number, and a card moves it on.

Nothing here knows a rule. Each entry comes from asking the legality check, the chart or the
settlement about one hand that stands for all those like it.
"""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.game.actions import Action, Situation, situation_at
from coach.game.cards import VALUES, Card, is_blackjack, rank_worth, total_of
from coach.game.rules import Rules
from coach.game.settlement import Hand, settle
from coach.strategy.chart import Chart, cell_of
from coach.strategy.values import Values

Ints = NDArray[np.intp]
Ranks = tuple[str, ...]

# Along any axis of cards, index 0 is the ace and index 9 the ten.
_RANKS = [rank_worth(value) for value in VALUES]

# How a hand can end. These are the first states; the rest still have a decision to make.
_ENDINGS: list[Ranks] = [
    ("10", "4", rank_worth(last)) for last in range(2, 9)
]  # 16 or less to bust
DOUBLED = len(_ENDINGS)
SURRENDERED, NATURAL, SPLIT, FIRST_DECISION = range(2 * DOUBLED, 2 * DOUBLED + 4)
# The dealer ends with one of the same totals, or with blackjack.
DEALER_BLACKJACK, DEALER_DRAWS = len(_ENDINGS), len(_ENDINGS) + 1


class Strategy(NamedTuple):
    """A chart for each true count from `lowest` up. Without `tags` there is just one."""

    values: Values
    charts: Sequence[Chart]
    tags: Sequence[int] | None = None  # aces first
    lowest: int = 0
    others: Sequence[Chart] = ()  # of the players who sit before this one


class Tables:
    """Each is flat, and is indexed as its comment says."""

    def __init__(self, strategy: Strategy) -> None:
        rules = self.rules = strategy.values.rules
        self.strategy = strategy
        # Where each round has a fresh shoe, the other players' cards change nothing.
        others = strategy.others if rules.penetration else ()
        self.depth = rules.depth(len(others))
        charts = [*strategy.charts, *others]
        self.others = range(len(strategy.charts), len(charts))  # each one's place among the charts
        self.bet = 2 * rules.blackjack_pays.denominator  # every payout on this is whole
        player = _Player(strategy.values, charts)
        self.opening = np.array(player.opening)  # [first card, upcard, second card]
        self.split_hand = np.array(player.split_hand)  # [hands - 2, pair, upcard, second card]
        moves = np.array(player.moves)
        self.states = moves.shape[1]
        self.after = moves[..., 0].ravel()  # [count, state, card]
        self.draws = moves[..., 0, 1].ravel()  # [count, state]: whether that card is taken
        self.insures = np.array([bool(chart.insures) for chart in strategy.charts])  # [count]
        self.dealer_opening, self.dealer_after = _dealer(rules)  # [upcard, hole]; [state, card]
        self.ends_at_once = np.array(  # [upcard, hole]
            [rules.peeks(up) and is_blackjack((up, hole)) for up, hole in product(_RANKS, _RANKS)]
        )
        self.is_live = np.array([_is_live(end) for end in range(FIRST_DECISION)])  # [ending]
        # [ending, dealer's ending], for the first hand and for any other
        self.pays, self.pays_later = (_payouts(rules, self.bet, place) for place in (0, 1))
        self.insurance = np.array([_insurance(rules, self.bet, end) for end in range(DEALER_DRAWS)])


class _States:
    """Numbers hands as they are met, giving one number to those with the same key."""

    def __init__(self, first: int) -> None:
        self.hands: list[Situation] = []
        self._first = first
        self._numbers: dict[Hashable, int] = {}

    def number(self, key: Hashable, hand: Situation) -> int:
        if key not in self._numbers:
            self._numbers[key] = self._first + len(self.hands)
            self.hands.append(hand)
        return self._numbers[key]


class _Player:
    def __init__(self, values: Values, charts: Sequence[Chart]) -> None:
        self._values, self._rules = values, values.rules
        self._charts = charts
        self._states = _States(FIRST_DECISION)
        self._plays: dict[Hashable, list[Action]] = {}
        self.opening = [
            NATURAL if is_blackjack((first, second)) else self._state((first, second), up, 1)
            for first, up, second in product(_RANKS, repeat=3)
        ]
        self.split_hand = [
            self._state((pair, second), up, hands)
            for hands in range(2, self._rules.max_hands + 1)
            for pair, up, second in product(_RANKS, repeat=3)
        ]
        # [count][state][card]: the next state, and whether the card was taken
        self.moves = [[[(end, 0)] * 10 for end in range(FIRST_DECISION)] for _ in self._charts]
        for hand in self._states.hands:  # which grows as hits lead to new states
            plays = self._plays[_key(hand)]
            moves = {play: self._moves(hand, play) for play in dict.fromkeys(plays)}
            for at_count, play in zip(self.moves, plays, strict=True):
                at_count.append(moves[play])

    def _state(self, cards: Ranks, upcard: str, hands: int) -> int:
        """A hand that stands at every count has already ended, which saves the simulator a step."""
        if total_of(cards).points >= 21:
            return _ending(cards)
        hand = situation_at(self._rules, cards, upcard, hands)
        if (key := _key(hand)) not in self._plays:
            self._plays[key] = [self._values.play(chart, hand) for chart in self._charts]
        if set(self._plays[key]) == {Action.STAND}:
            return _ending(cards)
        return self._states.number(key, hand)

    def _moves(self, hand: Situation, play: Action) -> list[tuple[int, int]]:
        drawn = [(*hand.cards, rank) for rank in _RANKS]
        if play is Action.HIT:
            return [(self._state(cards, hand.upcard, hand.hands), 1) for cards in drawn]
        if play is Action.DOUBLE:
            return [(DOUBLED + _ending(cards), 1) for cards in drawn]
        ends = {Action.STAND: _ending(hand.cards), Action.SURRENDER: SURRENDERED}
        return [(ends.get(play, SPLIT), 0)] * 10


def _key(hand: Situation) -> Hashable:
    return cell_of(hand), hand.legal


def _ending(cards: Ranks) -> int:
    return min(max(total_of(cards).points, 16), 22) - 16


def _is_live(ending: int) -> bool:
    return ending < SURRENDERED and _hand(ending, 1).total.points <= 21


def _dealer(rules: Rules) -> tuple[Ints, Ints]:
    states = _States(DEALER_DRAWS)

    def state(cards: Ranks) -> int:
        if rules.dealer_hits(*total_of(cards)):
            return states.number(total_of(cards), Situation(cards, cards[0]))
        return DEALER_BLACKJACK if is_blackjack(cards) else _ending(cards)

    opening = [state(cards) for cards in product(_RANKS, _RANKS)]
    after = [[end] * 10 for end in range(DEALER_DRAWS)]
    for hand in states.hands:  # which grows as it is read
        after.append([state((*hand.cards, rank)) for rank in _RANKS])
    return np.array(opening), np.ravel(after)


def _cards(ranks: Ranks) -> tuple[Card, ...]:
    return tuple(Card(rank, "s") for rank in ranks)


def _hand(ending: int, bet: int) -> Hand:
    if ending == NATURAL:
        return Hand(_cards(("A", "10")), bet)
    stake = 2 * bet if DOUBLED <= ending < SURRENDERED else bet
    return Hand(_cards(_ENDINGS[ending % DOUBLED]), stake, surrendered=ending == SURRENDERED)


def _dealer_cards(ending: int) -> tuple[Card, ...]:
    return _cards(("A", "10") if ending == DEALER_BLACKJACK else _ENDINGS[ending])


def _payouts(rules: Rules, bet: int, place: int) -> Ints:
    """No hand ends as SPLIT, so its row is free to stand for a hand that is not there."""

    def net(ending: int, dealer: int) -> int:
        hands = [_hand(0, bet)] * place + [_hand(ending, bet)]
        return settle(rules, bet, hands, _dealer_cards(dealer), 0).payouts[place].net

    ends = product(range(FIRST_DECISION), range(DEALER_DRAWS))
    return np.array([0 if ending == SPLIT else net(ending, dealer) for ending, dealer in ends])


def _insurance(rules: Rules, bet: int, dealer: int) -> int:
    return settle(rules, bet, [_hand(0, bet)], _dealer_cards(dealer), bet // 2).insurance
