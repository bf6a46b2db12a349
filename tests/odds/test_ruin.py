"""A counter's chance of going broke, in one visit and over a lifetime."""

from math import log, sqrt

import pytest

from coach.counting.betting.long_run import LongRun
from tests.odds.test_real_visits import THEIRS, odds


def test_the_bankroll_needed_is_the_gamblers_ruins_for_one_chance_in_twenty():
    wins, loses = 0.505, 0.495  # a coin, at even money
    edge, needed = wins - loses, log(0.05) / log(loses / wins)
    coin = LongRun(win=edge, standard_error=0, sd=sqrt(1 - edge**2), mean_bet=1, by_count=[])
    assert (coin.bankroll_needed, coin.chance_of_ruin(needed)) == pytest.approx(
        (needed, 0.05), rel=0.001
    )


def test_a_counter_who_goes_broke_cannot_win_it_back(coach):
    theirs = next(visit for visit in THEIRS["visits"] if visit["ramp"] and visit["rounds"] == 240)
    method = ("--counting", "-t", theirs["table"], "--ramp", theirs["ramp"])
    limits = ("--rounds", theirs["rounds"], "--bankroll", 10 * theirs["bankroll"])
    ours = odds(coach, *method, *limits, "--seed", 1)
    assert (ours["chance_broke"], ours["chance_ahead"]) == pytest.approx(
        (theirs["chance_broke"], theirs["chance_ahead"]), abs=0.025
    )
