"""Whole rounds under the rare rules, with each net worked out from the rule itself."""

import pytest

from coach.errors import CoachError
from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.notation.plays import ACTION_WORDS
from coach.notation.rules import parse_rules
from tests.helpers import stacked_shoe


@pytest.mark.parametrize(
    ("table", "cards", "keys", "nets"),
    [
        ("5CC", "2,10,2,10,2,3,4", "hhh", [10]),
        ("5CC", "2,10,2,10,2,10,10", "hhh", [-10]),
        ("6CC", "2,10,2,10,2,3,4", "hhhs", [-10]),
        ("5CC", "A,10,2,10,3,5,6,6", "hh", [10]),  # 21 on four cards asks nothing further
        ("5CC DAH", "2,10,2,10,2,3,4", "hhd", [20]),
        ("5CC", "2,10,2,10,3,2,2,2,10", "phhhs", [10, -10]),
        ("5CC ENHC", "2,10,2,2,3,4,A", "hhh", [-10]),
        ("5CC P22", "2,6,2,6,2,3,4,10", "hhh", [10]),
        ("P22", "10,6,10,6,10", "s", [0]),
        ("P22", "10,6,10,7,10", "s", [10]),
        ("P22", "10,6,5,6,10,10", "h", [-10]),
        ("P22", "A,6,10,6,10", "", [15]),
        ("OBBO", "6,10,5,9,A", "d", [-10]),
        ("OBBO", "7,10,5,10,A", "d", [-20]),
        ("OBBO", "8,10,8,3,9,10,A", "pds", [-10, -10]),
        ("OBBO LS", "10,10,6,A", "r", [-10]),
        ("BB+1 SPL1", "8,10,8,3,9,10,A", "pds", [-10, 0]),
        ("BB+1 SPL1", "8,10,8,5,10,10,A", "pds", [-20, -10]),
        ("BB+1 SPL1", "8,10,8,10,5,10,A", "psh", [-10, -10]),
        ("BB+1 SPL1", "8,10,8,5,10,6,10,A", "phh", [-10, -10]),
        ("FREE", "6,10,5,10,2", "d", [-10]),
        ("FREE", "6,10,5,10,10", "d", [20]),
        ("FREE", "6,10,2,10,2", "d", [-20]),
        ("FREE DAH", "2,10,3,10,6,2", "hd", [-20]),
        ("FREE", "8,10,8,10,10,10", "pss", [-10, 0]),
        ("FREE", "8,10,8,9,8,10,3,10,A,A", "ppsdd", [-10, 20, 20]),
        ("FREE", "8,10,8,10,10,A,2", "psd", [-10, 20]),
        ("FREE", "8,10,8,10,10,A,5", "psd", [-10, -10]),
        ("FREE", "10,10,10,10,7,8", "pss", [-10, -10]),
        ("Free Bet", "8,6,8,6,10,3,9,10", "psd", [0, 0]),
    ],
)
def test_what_each_hand_wins(table, cards, keys, nets):
    rules = parse_rules(f"6D S17 {table}")
    round_ = Round(rules, stacked_shoe(rules, cards), 10)
    for key in keys:
        round_.apply(Move(ACTION_WORDS[key]))
    assert [payout.net for payout in round_.settlement.payouts] == nets


def test_free_plays_need_no_bankroll_and_take_no_amount():
    rules = parse_rules("6D S17 FREE, double for less")
    round_ = Round(rules, stacked_shoe(rules, "8,6,8,10,3,10,2,10,10"), 10, bankroll=10)
    round_.apply(Move(Action.SPLIT))
    with pytest.raises(CoachError, match="free"):
        round_.apply(Move(Action.DOUBLE, 5))
    round_.apply(Move(Action.DOUBLE))
    assert (round_.situation.free, round_.situation.fully_affordable[-1]) == (True, Action.DOUBLE)
    round_.apply(Move(Action.DOUBLE))
    assert round_.settlement.net == 40
