"""A way of playing, compiled to look-up tables: a hand is a small number, and a card moves it on.

Nothing here knows a rule. Each entry comes from asking the legality check, the chart or
`paid` about one hand that stands for all those like it.
"""

from collections.abc import Hashable, Sequence
from itertools import groupby, product, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.game import payout
from coach.game.actions import Action, Situation, footing_of, situation_at, splits_free
from coach.game.cards import VALUE_RANKS, HandState, is_blackjack, is_pair, state_of
from coach.game.payout import DEALER_BLACKJACK, DEALER_TOTALS, FinishedHand
from coach.game.rules import Rules
from coach.strategy.chart import Chart, cell_of
from coach.strategy.values import ActionValues

Ints = NDArray[np.intp]
Ranks = tuple[str, ...]
Endings = Sequence[FinishedHand | None]


# The first states are the ways that a hand can end; the rest still have a decision to make.
# No hand ends as SPLIT, so among the payouts it stands for a hand that is not there.
UNPLAYED, BLACKJACK, SURRENDER, SPLIT = range(4)
_DEALER_ENDINGS = (*DEALER_TOTALS, DEALER_BLACKJACK)
DEALER_DRAWS = len(_DEALER_ENDINGS)


class SimulatedStrategy(NamedTuple):
    """A chart for each count from `lowest` up. Without `tags` there is just one."""

    values: ActionValues
    charts: Sequence[Chart]
    tags: Sequence[float] | None = None  # aces first, in whole numbers or halves
    lowest: int = 0
    others: Sequence[Chart] = ()  # of the players who sit before this one
    start: float | None = None  # of an unbalanced count, which is then not divided by the decks
    hands: Sequence[int] = (1,)  # played at each count, or at all of them; 0 sits out


class LookupTables:
    """Each is flat, and is indexed as its comment says."""

    def __init__(self, strategy: SimulatedStrategy) -> None:
        rules = self.rules = strategy.values.rules
        self.strategy = strategy
        # Where each round has a fresh shoe, the other players' cards change nothing.
        others = strategy.others if rules.penetration else ()
        # [count]. Someone must be dealt to while the player sits out.
        self.hands = np.maximum(strategy.hands, 0 if others else 1)
        self.depth = rules.depth(len(others), max(strategy.hands))
        charts = [*strategy.charts, *others]
        self.others = range(len(strategy.charts), len(charts))  # each one's place among the charts
        self.bet = 2 * rules.blackjack_pays.denominator  # every payout on this is whole
        endings = _endings(rules)
        self.first_decision = len(endings)
        runs = [(chart, len(list(alike))) for chart, alike in groupby(charts)]
        player = _LookupBuilder(strategy.values, [chart for chart, _ in runs], endings)
        self.opening = np.array(player.opening)  # [first card, upcard, second card]
        # [a hand after the first, hands - 2, pair, upcard, second card]
        self.split_hand = np.array(player.split_hand)
        chosen = np.repeat(player.chosen, [length for _, length in runs], axis=1)
        self.states = len(chosen)
        self.move = chosen.T.ravel()  # [count, state]: what is done there
        self.moves = np.array(player.moves)  # [move, card]: the state that it leads to
        self.draws = np.array(player.draws)  # [move]: 1 if that card is taken
        self.insures = np.array([bool(chart.insures) for chart in strategy.charts])  # [count]
        self.dealer_after = _dealer(rules)  # [state, card]. The last ten states are lone upcards.
        self.dealer_opening = self.dealer_after[-100:]  # [upcard, hole]
        deals = product(VALUE_RANKS, VALUE_RANKS)  # [upcard, hole]
        self.ends_at_once = np.array([rules.peeks(two[0]) and is_blackjack(two) for two in deals])
        self.is_live = np.array([bool(end and not payout.decided(rules, end)) for end in endings])
        self.passes_the_bet_on = np.array(
            [bool(end and payout.passes_the_bet_on(rules, end.state)) for end in endings]
        )
        # [ending, dealer's ending], for the hand with the original bet and for any other
        self.pays = _payouts(rules, endings, self.bet, original=True)
        self.pays_later = _payouts(rules, endings, self.bet, original=False)
        self.insurance = np.array(
            [payout.insurance_net(self.bet // 2, end) for end in _DEALER_ENDINGS]
        )


class _LookupBuilder:
    """Finds every state that a hand can reach, and the move that each chart makes there."""

    def __init__(self, values: ActionValues, charts: Sequence[Chart], endings: Endings) -> None:
        self._values = values
        self._rules = values.rules
        self._charts = charts
        self._endings = {ending: number for number, ending in enumerate(endings)}
        self._first_decision = len(endings)
        self._states: dict[Hashable, int] = {}  # by what the play depends on
        self._met: list[tuple[Situation, list[Action]]] = []  # a hand for each, and its plays
        self._drawn_to: dict[Hashable, int] = {}  # the same states, by what is quick to work out

        self.opening = [
            BLACKJACK if is_blackjack((first, second)) else self._state((first, second), up, 1)
            for first, up, second in product(VALUE_RANKS, repeat=3)
        ]
        self.split_hand = [
            self._state((pair, second), up, hands, free=later and splits_free(self._rules, pair))
            for later in (False, True)
            for hands in range(2, self._rules.max_hands + 1)
            for pair, up, second in product(VALUE_RANKS, repeat=3)
        ]

        # Each ending is also a move, which leaves a hand as it is.
        self.moves = [[end] * 10 for end in range(len(endings))]  # [move][card]: the next state
        self.draws = [0] * len(endings)
        self.chosen = [[end] * len(charts) for end in range(len(endings))]  # [state][chart]: a move
        for hand, plays in self._met:  # which grows as hits lead to new states
            distinct = list(dict.fromkeys(plays))
            self.chosen.append([len(self.moves) + distinct.index(play) for play in plays])
            self.moves += [self._after(hand, play) for play in distinct]
            self.draws += [int(play in (Action.HIT, Action.DOUBLE)) for play in distinct]

    def _state(self, cards: Ranks, upcard: str, hands: int, *, free: bool = False) -> int:
        # Whatever legality depends on is in this key, so it is asked once for hands that are alike.
        is_split = hands > 1
        pair = (cards[0], hands) if is_pair(cards) else None
        state = state_of(cards, self._rules.long_hand)
        key = state, upcard, pair, is_split, is_split and cards[0] == "A", free
        if key not in self._drawn_to:
            self._drawn_to[key] = self._new_state(cards, upcard, hands, free=free)
        return self._drawn_to[key]

    def _new_state(self, cards: Ranks, upcard: str, hands: int, *, free: bool) -> int:
        """A hand that stands at every count has already ended, which saves the simulator a step."""
        if payout.is_finished(self._rules, state_of(cards)):
            return self._ending(cards, free=free)
        hand = situation_at(self._rules, cards, upcard, hands, free=free)
        state = state_of(cards, self._rules.long_hand)
        key = cell_of(hand), hand.legal, state, footing_of(self._rules, hand)
        if key not in self._states:
            plays = self._plays(hand)
            if set(plays) == {Action.STAND}:
                self._states[key] = self._ending(cards, free=free)
            else:
                self._states[key] = self._first_decision + len(self._met)
                self._met.append((hand, plays))
        return self._states[key]

    def _plays(self, hand: Situation) -> list[Action]:
        """Each chart's play. Most charts agree on a cell, so each code is looked up only once."""
        by_code: dict[str | None, Action] = {}
        plays = []
        for chart in self._charts:
            code = chart.codes.get(chart.cell_for(hand))
            if code not in by_code:
                by_code[code] = self._values.play(chart, hand)
            plays.append(by_code[code])
        return plays

    def _after(self, hand: Situation, play: Action) -> list[int]:
        """The state that the play leads to, for each card that may come next."""
        drawn = [(*hand.cards, rank) for rank in VALUE_RANKS]
        if play is Action.HIT:
            return [self._state(cards, hand.upcard, hand.hands, free=hand.free) for cards in drawn]
        if play is Action.DOUBLE:
            free = hand.free + (play in hand.free_plays)
            return [self._ending(cards, doubled=1, free=free) for cards in drawn]
        if play is Action.STAND:
            return [self._ending(hand.cards, free=hand.free)] * 10
        return [SURRENDER if play is Action.SURRENDER else SPLIT] * 10

    def _ending(self, cards: Ranks, *, free: int, doubled: int = 0) -> int:
        points, _, size = state_of(cards, self._rules.long_hand)
        return self._endings[_stood(min(points, 22), size, doubled, free)]


def _endings(rules: Rules) -> Endings:
    free = range(3 if rules.free_bets else 1)
    kinds = product(range(4, 23), range(2, rules.long_hand + 1), (0, 1), free)
    return [_stood(16, 2, 0, 0), payout.NATURAL, payout.SURRENDERED, None, *starmap(_stood, kinds)]


def _stood(points: int, cards: int, doubled: int, free: int) -> FinishedHand:
    """A natural has an ending of its own, so any other 21 on two cards comes of a split."""
    return FinishedHand(HandState(points, False, cards), doubled=doubled, free=free, split=True)


def _dealer(rules: Rules) -> Ints:
    pairs = list(product(VALUE_RANKS, VALUE_RANKS))
    # Two cards make every total that the dealer draws to.
    drawing = {state_of(cards): cards for cards in pairs if rules.dealer_hits(state_of(cards))}

    def number(cards: Ranks) -> int:
        if rules.dealer_hits(state := state_of(cards, long_hand=2)):
            return DEALER_DRAWS + list(drawing).index(state)
        ending = DEALER_BLACKJACK if is_blackjack(cards) else HandState(state.points, False, 3)
        return _DEALER_ENDINGS.index(ending)

    after = [[end] * 10 for end in range(DEALER_DRAWS)]
    for cards in (*drawing.values(), *product(VALUE_RANKS)):
        after.append([number((*cards, rank)) for rank in VALUE_RANKS])
    return np.ravel(after)


def _payouts(rules: Rules, endings: Endings, bet: int, *, original: bool) -> Ints:
    def nets(ending: FinishedHand | None) -> list[int]:
        if ending is None:
            return [0] * DEALER_DRAWS
        doubled, free = bet * ending.doubled, bet * ending.free
        hand = ending._replace(bet=bet, doubled=doubled, free=free, original=original)
        return [int(payout.paid(rules, hand, dealer)[1]) for dealer in _DEALER_ENDINGS]

    return np.ravel([nets(ending) for ending in endings])
