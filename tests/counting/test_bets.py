"""The ramp that coach chooses, and what a bet beside it costs."""

from itertools import combinations_with_replacement
from math import sqrt

import pytest

from tests.counting.test_verdicts import PLAY, TABLE, second_bet
from tests.helpers import counting_for, load

BY_COUNT = load("counting")["simulated"]["basic_strategy"]["by_count"]


def win_for_risk(ramp):
    """By an independent simulator's frequency and edge. The ramp starts at 0 or less."""
    win = squares = 0
    for count, figures in BY_COUNT.items():
        bet = ramp[min(max(int(count), 0), len(ramp) - 1)]
        win += figures["frequency"] * figures["edge"] * bet
        squares += figures["frequency"] * bet**2
    return win / sqrt(squares)


def test_the_ramp_for_a_spread_wins_about_the_most_for_its_risk():
    bets = counting_for(TABLE[1], spread=12).bets
    ours = [bets.units(count) for count in range(11)]
    every_ramp = [(1, *rest) for rest in combinations_with_replacement(range(1, 13), 5)]
    assert (ours[0], ours[-1]) == (1, 12)
    assert win_for_risk(ours) > 0.97 * max(map(win_for_risk, every_ramp))


def test_too_big_a_bet_on_a_good_count_is_wrong_but_costs_nothing(coach):
    verdict, summary, _ = second_bet(coach, "200", "--bankroll", 5000)
    assert (verdict["result"], verdict["expected"]) == ("wrong", "80.00")
    assert (verdict["cost"], summary["betting"]) == (0, "0.00")


def test_sitting_out_a_good_count_is_wrong_and_has_a_price(coach):
    verdict, _, _ = second_bet(coach, "0", "--bankroll", 5000)
    assert (verdict["result"], verdict["expected"]) == ("wrong", "80.00")
    assert verdict["cost"] > 0


def test_a_wrong_bet_is_a_mistake_and_leaves_what_perfect_play_expects_alone(coach):
    def summary(bet):
        options = ("--cards", "10,6,9,6,K", "--bankroll", 5000, "--json")
        return coach(*PLAY, *TABLE, *options, replies=[bet, "stand"]).json

    right, wrong = summary("10"), summary("200")
    assert (right["staked"], wrong["staked"]) == ("10.00", "200.00")
    assert float(wrong["mistakes"]) > 0
    assert float(wrong["expected"]) == pytest.approx(float(right["expected"]), abs=0.01)
