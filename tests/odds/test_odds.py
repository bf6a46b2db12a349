import re
import subprocess
from itertools import pairwise

import numpy as np
import pytest

from coach.odds import flat, visit_outcomes
from coach.odds.visit import VisitLimits
from tests.helpers import always_stand, assert_refused, load
from tests.terminal import AS_INSTALLED

VISITS = load("visits")["tables"]
COIN = flat.RoundDistribution(1, np.array([0] * 8 + [0.505, 0, 0.495] + [0] * 8))


def odds(coach, *options):
    return coach("odds", "--json", *options).json["tables"][0]


@pytest.mark.parametrize("table", VISITS)
def test_against_an_independent_simulator(coach, table):
    edge = load(f"reference/{table}")["house_edge"]
    for visit in VISITS[table]["visits"]:
        rounds = visit["rounds"]
        ours = odds(
            coach,
            "-t",
            table,
            "--rounds",
            rounds,
            "--bet",
            25,
            "--bankroll",
            25 * visit["bankroll"],
        )
        assert ours["sd_per_round"] == pytest.approx(VISITS[table]["sd_per_round"], rel=0.005)
        assert ours["chance_broke"] == pytest.approx(visit["chance_broke"], abs=0.007)
        # Their chance of being ahead is for a player who plays every round.
        ours = odds(coach, "-t", table, "--rounds", rounds, "--bet", 25)
        assert ours["chance_ahead"] == pytest.approx(visit["chance_ahead"], abs=0.007)
        assert ours["win_per_round"] == pytest.approx(-edge, abs=1e-8)
        lost = (edge + ours["cut_card"]) * rounds * 25
        assert float(ours["expected"]) == pytest.approx(-lost, abs=0.006)


@pytest.mark.precise
def test_one_round_is_eric_farmers(coach):
    # Exact, from his analyzer: the chance of a net above 0, and the spread.
    ours = odds(coach, "-t", "6D S17 DAS LS SPL1 CSM", "--rounds", 1)
    assert (ours["chance_ahead"], ours["sd_per_round"]) == pytest.approx(
        (0.424928, 1.134029), abs=0.0015
    )
    assert (ours["percentiles"]["25"], ours["percentiles"]["50"]) == ("-10.00", "0.00")


def stopping(shape, rounds, bankroll):
    return flat.flat_visit_odds(shape, VisitLimits(rounds, bankroll, 100))


def test_a_long_visit_goes_broke_as_the_gamblers_ruin_says():
    lucky, unlucky = (stopping(shape, 1_000_000, 50) for shape in (COIN.tilted_to_mean(0.01), COIN))
    assert lucky.chance_broke == pytest.approx((0.495 / 0.505) ** 50, abs=0.002)
    assert (unlucky.chance_broke, unlucky.rounds) == pytest.approx((1, 50 / 0.01), rel=1e-3)


@pytest.mark.parametrize("edge", [-0.01, 0, 0.02])
def test_the_smooth_walk_agrees_with_the_exact_one(monkeypatch, edge):
    smooth = stopping(COIN.tilted_to_mean(edge), 4001, 60)
    for module in (flat, visit_outcomes):
        monkeypatch.setattr(module, "FIRST_ROUNDS", 4001)
    exact = stopping(COIN.tilted_to_mean(edge), 4001, 60)
    assert smooth[2:4] == pytest.approx(exact[2:4], abs=0.003)
    assert smooth.rounds == pytest.approx(exact.rounds, rel=0.002)
    assert smooth.percentiles == pytest.approx(exact.percentiles, abs=2)


@pytest.mark.parametrize("bankroll", [1, 4.5, 30, 400, 21_000])
def test_going_broke_never_falls_as_a_visit_grows_and_has_no_jump(bankroll):
    lengths = (1, 10, 999, 1000, 1001, 1002, 5000, 900_000, 1_000_000)
    visits = [stopping(COIN.tilted_to_mean(-0.021), rounds, bankroll) for rounds in lengths]
    broke = [visit.chance_broke for visit in visits]
    assert all(later > earlier - 1e-12 for earlier, later in pairwise(broke))
    assert broke[5] - broke[2] < 0.002
    assert all(visit.chance_ahead + visit.chance_broke < 1 + 1e-9 for visit in visits)


@pytest.mark.slow
def test_a_seed_repeats_and_a_repeat_needs_no_numpy(coach, home):
    first = odds(coach, "--seed", 3, "--hours", 1250)
    command = [
        AS_INSTALLED[0],
        "-X",
        "importtime",
        *AS_INSTALLED[1:],
        "odds",
        "--seed",
        "3",
        "--hours",
        "1250",
    ]
    _, ran = (subprocess.run(command, capture_output=True) for _ in range(2))
    assert (b"numpy" in ran.stderr, b"100,000 rounds" in ran.stdout) == (False, True)
    for file in (home / "cache").iterdir():
        file.unlink()
    assert odds(coach, "--seed", 3, "--hours", 1250) == first


def test_the_players_own_mistakes(coach):
    assert (odds(coach)["player"], odds(coach)["chance_broke"]) == (None, None)
    coach("exam", "--json", replies=always_stand)
    ours, stats = odds(coach, "--bankroll", 200), coach("stats", "--json").json
    assert float(ours["player"]["expected"]) == pytest.approx(
        -10 * ours["player"]["rounds_played"] * stats["player_house_edge"], abs=0.01
    )
    assert ours["player"]["chance_broke"] > ours["chance_broke"] + 0.2
    assert "would save" in coach("odds").words
    # A mended leak makes the money last longer, so the saving holds only for the same rounds.
    said = coach("odds", "--bankroll", 200).words
    played = re.search(r"Rounds played \d+ (\d+)", said)[1]
    assert re.search(rf"would save \S+ in {played} rounds", said)


def test_tables_side_by_side_keep_to_their_own_minimums(coach, tmp_path):
    (tmp_path / "high.yaml").write_text("rules: 8D S17 DAS LS, $200 minimum")
    tables = ("-t", "high.yaml", "-t", "single-deck")
    assert [one["bet"] for one in coach("odds", "--json", *tables).json["tables"]] == [
        "200.00",
        "10.00",
    ]
    said = coach("odds", *tables).words
    assert "Cheapest on average: Single deck" in said
    assert "The table 'high' has the lower house edge." in said
    assert "lower house edge" not in coach("odds", "-t", "online", "-t", "single-deck").words


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ("--rounds 999999999999", "1,000,000"),
        ("--rounds 0", "1,000,000"),
        ("--hours nan", "12,500 hours"),
        ("--hours 1 --rounds 5", "Keep one"),
        ("--bankroll 5", "one bet"),
        ("--bet -1", "--bet"),
    ],
)
def test_refusals(coach, options, mention):
    assert_refused(coach("odds", *options.split()), mention)


def test_the_oddest_payout(coach):
    assert odds(coach, "-t", "6D S17 999:998")["chance_ahead"] < 0.45
