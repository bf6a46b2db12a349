"""A playing strategy, compiled to look-up tables for the simulator.

A hand is a small number, its "state". An "ending" is a state in which the hand is finished. In any
other state the chart picks a "move", and the move and the next card give the next state.

Nothing here knows a rule. Each entry comes from asking the legality check, the chart or the payout
function about one hand that stands for all those like it.
"""

from collections.abc import Hashable, Sequence
from itertools import groupby, product, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.game import payout
from coach.game.actions import Action, Situation, after_hit_rules_for, is_free_split, situation_at
from coach.game.cards import VALUE_RANKS, HandState, is_blackjack, is_pair, state_of
from coach.game.payout import DEALER_BLACKJACK, DEALER_TOTALS, FinishedHand
from coach.game.rules import Rules
from coach.strategy.chart import Chart, cell_of
from coach.strategy.values import ActionValues

Ints = NDArray[np.intp]
Ranks = tuple[str, ...]
Endings = Sequence[FinishedHand | None]


# The endings have the lowest numbers, and these four come first. UNPLAYED is a hand whose round a
# dealer's blackjack ended before the play. SPLIT is a hand that is about to be split. No hand
# finishes that way, so among the payouts SPLIT stands for a hand that is not there.
UNPLAYED, BLACKJACK, SURRENDER, SPLIT = range(4)
_DEALER_ENDINGS = (*DEALER_TOTALS, DEALER_BLACKJACK)
# The dealer has states too. Those below this number are endings, and in the rest the dealer draws.
DEALER_DRAWS = len(_DEALER_ENDINGS)


class SimulatedStrategy(NamedTuple):
    """How the simulated player plays: a chart for each count, or just one without `tags`."""

    values: ActionValues
    charts: Sequence[Chart]
    tags: Sequence[float] | None = None  # of the counting system: aces first, in wholes or halves
    lowest: int = 0  # the count that the first chart is for
    others: Sequence[Chart] = ()  # the charts of the other players, who sit before this one
    start: float | None = None  # an unbalanced count's first value; None to use the true count
    hands: Sequence[int] = (1,)  # played at each count, or one number for all; 0 sits out


class LookupTables:
    """The arrays from which the simulator reads every play and every payout.

    Each array is flat, and its comment lists its axes: "[move, card]" is read at 10 x move + card.
    """

    def __init__(self, strategy: SimulatedStrategy) -> None:
        """Compile the strategy's charts and its table's rules into flat arrays for the simulator.

        They number every state of a hand, and give its play, the state after each card, the
        dealer's draws and the payouts.
        """
        rules = strategy.values.rules
        self.rules = rules
        self.strategy = strategy
        # Where each round has a fresh shoe, the other players' cards change nothing.
        others = strategy.others if rules.penetration else ()
        # [count]: the player's hands. Someone must be dealt to, so a lone player cannot sit out.
        self.hands = np.maximum(strategy.hands, 0 if others else 1)
        self.depth = rules.effective_penetration(
            len(others), max(strategy.hands)
        )  # the share of the shoe dealt
        charts = [*strategy.charts, *others]
        self.other_charts = range(len(strategy.charts), len(charts))  # each other player's index
        self.bet = 2 * rules.blackjack_pays.denominator  # a bet on which every payout is whole

        endings = _player_endings(rules)
        self.first_decision = len(endings)  # the lowest state that is not an ending
        # Neighbouring counts often share a chart, which is then compiled only once.
        runs = [(chart, len(list(repeats))) for chart, repeats in groupby(charts)]
        builder = _LookupBuilder(strategy.values, [chart for chart, _ in runs], endings)
        self.opening_state = np.array(builder.opening_state)  # [first card, upcard, second card]
        # [not the first hand, number of hands - 2, pair, upcard, second card]
        self.split_state = np.array(builder.split_state)
        chosen_move = np.repeat(builder.chosen_move, [length for _, length in runs], axis=1)
        self.state_count = len(chosen_move)
        self.chosen_move = chosen_move.T.ravel()  # [chart, state]
        self.state_after = np.array(builder.state_after)  # [move, card]
        self.takes_card = np.array(builder.takes_card)  # [move]: 1 if it uses up the next card
        self.insures = np.array([bool(chart.insures) for chart in strategy.charts])  # [count]

        # [dealer's state, card]: the next state. The last ten states are upcards on their own.
        self.dealer_after = _dealer_transitions(rules)
        self.dealer_opening = self.dealer_after[-100:]  # [upcard, hole card]
        # [upcard, hole card]: whether the dealer peeks and finds a blackjack
        self.ends_at_once = np.array(
            [
                rules.peeks(cards[0]) and is_blackjack(cards)
                for cards in product(VALUE_RANKS, repeat=2)
            ]
        )

        # [ending]: whether the dealer has to draw against it
        self.is_live = np.array(
            [bool(end and not payout.fixed_outcome(rules, end)) for end in endings]
        )
        # [ending]: whether the next hand of a split then stands for the original bet
        self.passes_the_bet_on = np.array(
            [bool(end and payout.passes_the_bet_on(rules, end.state)) for end in endings]
        )
        # [ending, dealer's ending]: the net win of the hand with the original bet, and of any other
        self.pays = _payout_table(rules, endings, self.bet, original=True)
        self.pays_later = _payout_table(rules, endings, self.bet, original=False)
        # [dealer's ending]: the net win on insurance
        self.insurance = np.array(
            [payout.insurance_net(self.bet // 2, end) for end in _DEALER_ENDINGS]
        )


class _LookupBuilder:
    """Finds every state that a hand can reach, and the move that each chart makes there."""

    def __init__(self, values: ActionValues, charts: Sequence[Chart], endings: Endings) -> None:
        """Number every state that a hand can reach, and record each chart's move in each state.

        `values` supplies the rules, and the play wherever a chart has none. `endings` are the ways
        that a hand can finish, which take the lowest numbers.
        """
        self._values = values
        self._rules = values.rules
        self._charts = charts
        self._ending_numbers = {ending: number for number, ending in enumerate(endings)}
        self._first_decision = len(endings)
        self._states: dict[Hashable, int] = {}  # keyed by what the play depends on
        self._state_cache: dict[Hashable, int] = {}  # the same, by a key that is quicker to make
        # For each state that has a decision: an example hand, and each chart's play for it.
        self._decisions: list[tuple[Situation, list[Action]]] = []

        self.opening_state = [
            BLACKJACK if is_blackjack((first, second)) else self._state((first, second), up, 1)
            for first, up, second in product(VALUE_RANKS, repeat=3)
        ]
        self.split_state = [
            self._state(
                (pair, second), up, hands, free=is_added and is_free_split(self._rules, pair)
            )
            for is_added in (False, True)
            for hands in range(2, self._rules.max_hands + 1)
            for pair, up, second in product(VALUE_RANKS, repeat=3)
        ]

        # Each ending is also a move, which leaves a hand as it is.
        self.state_after = [[end] * 10 for end in range(len(endings))]  # [move][card]
        self.takes_card = [0] * len(endings)  # [move]
        self.chosen_move = [[end] * len(charts) for end in range(len(endings))]  # [state][chart]
        for hand, plays in self._decisions:  # the list grows as hits lead to new states
            distinct = list(dict.fromkeys(plays))
            first_move = len(self.state_after)
            self.chosen_move.append([first_move + distinct.index(play) for play in plays])
            self.state_after += [self._states_after(hand, play) for play in distinct]
            self.takes_card += [int(play in (Action.HIT, Action.DOUBLE)) for play in distinct]

    def _state(self, cards: Ranks, upcard: str, hands: int, *, free: bool = False) -> int:
        """The number of this hand's state, cached. `hands` is how many hands the seat holds.

        Hands that play alike share a state. `free` means that the house staked the hand.
        """
        # Whatever legality depends on is in this key, so it is asked once for hands that are alike.
        is_split = hands > 1
        is_split_ace = is_split and cards[0] == "A"
        pair = (cards[0], hands) if is_pair(cards) else None
        key = (state_of(cards, self._rules.long_hand), upcard, pair, is_split, is_split_ace, free)
        if key not in self._state_cache:
            self._state_cache[key] = self._find_or_add_state(cards, upcard, hands, free=free)
        return self._state_cache[key]

    def _find_or_add_state(self, cards: Ranks, upcard: str, hands: int, *, free: bool) -> int:
        """The number of this hand's state, which is added if no hand so far plays the same way.

        `hands` is how many hands the seat holds, and `free` means that the house staked this one. A
        hand on which every chart stands is numbered as already finished, which saves the simulator
        a step.
        """
        if payout.is_finished(self._rules, state_of(cards)):
            return self._ending_number(cards, free=free)
        hand = situation_at(self._rules, cards, upcard, hands, free=free)
        state = state_of(cards, self._rules.long_hand)
        key = (cell_of(hand), hand.legal, state, after_hit_rules_for(self._rules, hand))
        if key not in self._states:
            plays = self._play_by_each_chart(hand)
            if set(plays) == {Action.STAND}:
                self._states[key] = self._ending_number(cards, free=free)
            else:
                self._states[key] = self._first_decision + len(self._decisions)
                self._decisions.append((hand, plays))
        return self._states[key]

    def _play_by_each_chart(self, hand: Situation) -> list[Action]:
        """What each of the charts does with this hand."""
        # Most charts have the same code in a cell, so each code is turned into a play only once.
        by_code: dict[str | None, Action] = {}
        plays = []
        for chart in self._charts:
            code = chart.codes.get(chart.cell_for(hand))
            if code not in by_code:
                by_code[code] = self._values.play(chart, hand)
            plays.append(by_code[code])
        return plays

    def _states_after(self, hand: Situation, play: Action) -> list[int]:
        """The state that the play leads to, for each of the ten cards that may come next."""
        drawn = [(*hand.cards, rank) for rank in VALUE_RANKS]
        if play is Action.HIT:
            return [self._state(cards, hand.upcard, hand.hands, free=hand.free) for cards in drawn]
        if play is Action.DOUBLE:
            free_bets = int(hand.free) + int(play in hand.free_plays)
            return [self._ending_number(cards, doubled=1, free=free_bets) for cards in drawn]
        if play is Action.STAND:
            return [self._ending_number(hand.cards, free=hand.free)] * 10
        return [SURRENDER if play is Action.SURRENDER else SPLIT] * 10

    def _ending_number(self, cards: Ranks, *, free: int, doubled: int = 0) -> int:
        """The state number of a hand that finishes with these cards.

        `free` is how many of its bets the house put up, from 0 to 2. `doubled` is 1 if it doubled.
        """
        points, _, size = state_of(cards, self._rules.long_hand)
        return self._ending_numbers[_finished_hand(min(points, 22), size, doubled, free)]


def _player_endings(rules: Rules) -> Endings:
    """Every way that a player's hand can finish, in the order of their state numbers.

    The first four are a hand cut short by a dealer's blackjack, a natural, a surrender, and None
    for a hand that is about to be split.
    """
    unplayed = _finished_hand(points=16, cards=2, doubled=0, free=0)
    free_bets = range(3 if rules.free_bets else 1)
    kinds = product(range(4, 23), range(2, rules.long_hand + 1), (0, 1), free_bets)
    return [unplayed, payout.NATURAL, payout.SURRENDERED, None, *starmap(_finished_hand, kinds)]


def _finished_hand(points: int, cards: int, doubled: int, free: int) -> FinishedHand:
    """A finished hand with this total and number of cards, which is not paid as a natural.

    Its bet is 1. `doubled` is 1 if it doubled, and `free` is how many of its bets the house put up.
    """
    # A natural has an ending of its own, so any other 21 on two cards comes from a split.
    state = HandState(points, soft=False, cards=cards)
    return FinishedHand(state, doubled=doubled, free=free, split=True)


def _dealer_transitions(rules: Rules) -> Ints:
    """The dealer's next state for each state and card drawn, as a flat array [state, card]."""
    # Two cards can make every total that the dealer draws to, so they serve as the examples.
    two_cards = product(VALUE_RANKS, VALUE_RANKS)
    drawing = {state_of(cards): cards for cards in two_cards if rules.dealer_hits(state_of(cards))}

    def state_number(cards: Ranks) -> int:
        """The number of the dealer's state with these cards."""
        state = state_of(cards, long_hand=2)
        if rules.dealer_hits(state):
            return DEALER_DRAWS + list(drawing).index(state)
        if is_blackjack(cards):
            return _DEALER_ENDINGS.index(DEALER_BLACKJACK)
        return _DEALER_ENDINGS.index(HandState(state.points, soft=False, cards=3))

    lone_upcards = [(rank,) for rank in VALUE_RANKS]
    after = [[end] * 10 for end in range(DEALER_DRAWS)]
    for cards in (*drawing.values(), *lone_upcards):
        after.append([state_number((*cards, rank)) for rank in VALUE_RANKS])
    return np.ravel(after)


def _payout_table(rules: Rules, endings: Endings, bet: int, *, original: bool) -> Ints:
    """The net win on `bet` for every result, as a flat array [ending, dealer's ending].

    `endings` are the ways that a player's hand can finish, where None is no hand and nets 0.
    `original` is whether the hand carries the round's original bet, and not one added by a split.
    """

    def nets(ending: FinishedHand | None) -> list[int]:
        """What a hand that finishes this way wins against each of the dealer's endings."""
        if ending is None:
            return [0] * DEALER_DRAWS
        hand = ending._replace(
            bet=bet, doubled=bet * ending.doubled, free=bet * ending.free, original=original
        )
        return [int(payout.hand_payout(rules, hand, dealer)[1]) for dealer in _DEALER_ENDINGS]

    return np.ravel([nets(ending) for ending in endings])
