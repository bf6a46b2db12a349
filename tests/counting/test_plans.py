"""Bets in dollars, bets for a risk, and keeping them."""

import re
from itertools import combinations_with_replacement, pairwise, product
from math import exp, hypot

import numpy as np
import pytest

from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import CountResult, ResultsByCount
from coach.counting.betting.search import BetLimits, bets_for_risk
from coach.game.bet import Bet
from coach.notation.rules import parse_rules
from tests.counting.counter import Counter
from tests.helpers import assert_refused, load

TABLE = ("-t", "6D S17 DAS LS")
BETS = ("--bets", "0=10,1=25,2=50,4=2x75")
THEIRS = load("plans")


def odds(coach, *options):
    return coach("odds", "--counting", "--json", *options).json["tables"][0]


def steps(report):
    return [(bet["from"], bet["hands"], float(bet["amount"])) for bet in report["bets"]]


@pytest.mark.parametrize("row", THEIRS["rows"], ids=lambda row: f"{row['system']} {row['bets']}")
@pytest.mark.slow
@pytest.mark.precise(cards=24_000_000)
def test_the_win_agrees_with_an_independent_simulator(coach, row):
    coach("settings", "--indices", 0)
    options = ("--system", row["system"], "--bets", row["bets"], "--seats", row["seats"])
    ours = odds(coach, *TABLE, *options)
    error = hypot(ours["standard_error"], 0.0002)
    assert abs(ours["win_per_round"] - row["units_per_100"] / 100) < 3 * error < 0.002
    assert ours["sd_per_round"] == pytest.approx(row["sd_per_round"], rel=0.015)


def test_bets_are_reported_with_the_figures_that_games_are_compared_by(coach):
    ours = odds(coach, *TABLE, "--bets", " +4: 2 x $75; 2=50 1=$25, 0=10", "--pace", 100)
    assert steps(ours) == [(0, 1, 10), (1, 1, 25), (2, 1, 50), (4, 2, 75)]
    assert (ours["bet"], "ramp" in ours) == ("10.00", False)
    assert ours["n0"] == pytest.approx((ours["sd_per_round"] / ours["win_per_round"]) ** 2)
    assert ours["score"] * ours["n0"] == pytest.approx(1e6)
    assert float(ours["win_per_hour"]) == pytest.approx(1000 * ours["win_per_round"], abs=0.006)
    said = coach("odds", "--counting", *TABLE, *BETS, "--pace", 100).words
    assert f"N0 {ours['n0'] / 100:.0f} hours: the time for" in said
    assert all(words in said for words in ("2x$75", "small edge with large swings", "no mistakes"))
    flat = odds(coach, *TABLE, "--bets", "0=10")
    assert (flat["n0"], flat["score"]) == (None, None)


def test_bets_that_are_a_ramp_come_to_the_same(coach):
    given, ramp = (
        odds(coach, *TABLE, *options)
        for options in (("--bets", "-1=0,0=10,2=40,3=80"), ("--ramp", "1,4,8", "--sit-out", -1))
    )
    assert given == ramp
    assert (given["sit_out"], steps(given)) == (
        -1,
        [(-1, 0, 0), (0, 1, 10), (2, 1, 40), (3, 1, 80)],
    )


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ("--bets 10,25", "0=10,2=50"),
        ("--bets 0=ten", "0=10,2=50"),
        ("--bets 0=10,0=20", "two bets for a count of 0"),
        ("--bets 0=3x10", "one hand or two"),
        ("--bets 0=0", "never play"),
        ("--bets 41=10", "-40 to +40"),
        ("--bets 0=10,4=2x600", "like 0=5,4=500"),
        ("--bets 0=2", "not $2"),
        ("--bets 0=10 --ramp 1,2", "Keep one"),
        ("--bets 0=10 --bet 25", "--bet"),
        ("--bets 0=10 --risk 5% --bankroll 5000", "Keep one"),
        ("--risk 5%", "--bankroll"),
        ("--chip 25", "--risk"),
        ("--risk 5% --bankroll 9000 --chip 1000", "$500 or less"),
        ("--risk 5% --bankroll 9000 --chip 25 --bet 15", "made of $25 chips"),
        *(
            (f"--bankroll 5000 --risk {risk}", "0.05 or 5%")
            for risk in (0, 1, 5, "100%", "nan", "x")
        ),
    ],
)
def test_refusals(coach, options, mention):
    assert_refused(coach("odds", "--counting", *TABLE, *options.split()), mention)


def test_two_hands_are_dealt_and_graded_as_two(coach):
    counter = Counter(coach, TABLE[1], bets=("--bets", "0=10,1=2x25"))
    ran = counter.play("-n", 250, "--seed", 3)
    assert {verdict["result"] for verdict in ran.of_type("verdict")} == {"correct"}
    assert {asked.get("spot") for asked in ran.of_type("question")} == {None, 1, 2}
    bets = [v["chosen"] for v in ran.of_type("verdict") if "." in str(v["chosen"])]
    staked = sum(50 if bet == "2x25.00" else 10 for bet in bets[: ran.json["rounds"]])
    assert float(ran.json["staked"]) == staked
    one = coach("play", "--counting", *TABLE, "--bets", "0=2x25", "--json", replies=["50"])
    assert [one.of_type("verdict")[0][key] for key in ("result", "expected")] == [
        "wrong",
        "2x25.00",
    ]
    short = coach("play", *TABLE, "--bankroll", 40, "--json", replies=["2x25"])
    assert "Cannot bet 2x$25" in short.of_type("invalid")[0]["message"]


def returns():
    rows = [CountResult(int(count), *figures) for count, figures in THEIRS["by_count"].items()]
    return ResultsByCount(rows, [])


def most_by_brute_force(bankroll, risk, spread, chips):
    """Over every bet at 0 or less, +1, +2, +3 and above that a person could make."""
    rows, best = returns().by_count, 0
    win, square = np.zeros(5), np.zeros(5)
    for count, frequency, edge, mean_square in rows:
        win[min(max(count, 0), 4)] += frequency * edge
        square[min(max(count, 0), 4)] += frequency * mean_square
    for low in chips[:8]:
        above = [chip for chip in chips if low <= chip <= spread * low]
        bets = np.array([(low, *rest) for rest in combinations_with_replacement(above, 4)])
        rises = bets[:, 1:] / bets[:, :-1]
        bets = bets[((rises == 1) | (rises >= 1.2)).all(axis=1)]
        wins = bets @ win
        safe = 2 * wins * bankroll >= -np.log(risk) * (bets**2 @ square - wins**2)
        best = max(best, wins[safe].max(initial=0))
    return best


def assert_can_be_bet(amounts, chip, minimum):
    assert len(amounts) <= 5
    assert all(amount % chip == 0 or amount == minimum for amount in amounts)
    assert all(higher >= 1.2 * lower - 1e-9 for lower, higher in pairwise(amounts))


@pytest.mark.parametrize(
    ("bankroll", "risk", "spread", "chip"),
    [
        (6000, 0.05, 12, 5),
        (10_000, 0.05, 12, 5),
        (10_000, 0.01, 20, 5),
        (9000, 0.135, 6, 5),
        (15_000, 0.05, 8, 5),
        (12_000, 0.05, 16, 25),
    ],
)
def test_bets_for_a_risk_win_as_much_as_a_search_of_them_all(bankroll, risk, spread, chip):
    bounds = BetLimits(parse_rules("6D S17 DAS LS $5-$150"), spread, None, None, 100 * chip)
    found, lacks = bets_for_risk(returns().by_count, bounds, 100 * bankroll, risk)
    bets, chips = Bets.from_steps(found), sorted({5, *range(chip, 151, chip)})
    amounts, run = [bet.cents / 100 for _, bet in found], returns().long_run(bets)
    assert_can_be_bet(amounts, chip, 5)
    assert (lacks, amounts[-1] <= spread * amounts[0]) == (None, True)
    assert exp(-2 * run.win * bankroll / amounts[0] / run.sd**2) <= risk
    assert run.win * amounts[0] > 0.99 * most_by_brute_force(bankroll, risk, spread, chips) > 0


@pytest.mark.parametrize(
    ("table", "options", "chip", "minimum"),
    [
        ("casino", (), 5, 5),
        ("casino", ("--system", "ko"), 5, 5),
        ("casino", ("--chip", 25), 25, 5),
        ("6D S17 DAS SPL2 LS $3-$100", (), 1, 3),
        ("6D S17 DAS SPL2 LS $7-$133", (), 5, 7),
    ],
)
def test_a_plan_is_a_few_amounts_in_whole_chips(coach, table, options, chip, minimum):
    plan = odds(coach, "-t", table, "--bankroll", 10_000, "--risk", "5%", *options)
    assert_can_be_bet([amount for *_, amount in steps(plan)], chip, minimum)
    assert plan["lifetime_ruin"] <= 0.05


def test_where_no_game_meets_the_risk_each_is_named_and_so_is_sitting_out(coach):
    both = ("-t", "casino", "-t", "double-deck")
    plan = ("odds", "--counting", *both, "--bankroll", 2000, "--risk", "5%")
    assert_refused(ran := coach(*plan), "at Casino, 6 decks with", "at Double deck")
    assert len(set(re.findall(r"\$[\d,]+ at", ran.err))) == 2
    count = re.search(r"add --sit-out (-?\d), .* or less, \$2,000 is enough at", ran.err)[1]
    tables = coach(*plan, "--sit-out", count, "--json").json["tables"]
    assert min(table["lifetime_ruin"] for table in tables) <= 0.05


def test_where_no_bets_meet_the_risk_it_names_a_bankroll_that_does(coach, home):
    plan = ("odds", "--counting", *TABLE, "--risk", "5%", "--save", "--bankroll")
    assert_refused(ran := coach(*plan, 900), "no bets are safe enough", "$900")
    needed = int(re.search(r"bankroll of \$([\d,]+)", ran.err)[1].replace(",", ""))
    assert (coach(*plan, needed - 100).status, (home / "bets.yaml").exists()) == (2, False)
    assert coach(*plan, needed, "--json").json["tables"][0]["lifetime_ruin"] <= 0.05
    assert_refused(coach(*plan, 10**6, "--spread", 1), "shown to win")


def test_a_plan_keeps_to_what_the_player_fixes(coach):
    options = (*TABLE, "--bankroll", 20_000, "--risk", 0.05)
    ours = steps(odds(coach, *options, "--bet", 15, "--spread", 8, "--sit-out", -2))
    assert (ours[0], ours[1], ours[-1][2]) == ((-2, 0, 0), (-1, 1, 15), 120)
    assert all(hands == 1 for _, hands, _ in steps(odds(coach, *options)))
    rich = ("odds", "--counting", *TABLE, "--bankroll", 10**7, "--risk", "5%")
    assert "takes only $5 to $500" in coach(*rich).words


def test_too_much_risk_gets_a_warning_that_points_to_a_plan(coach):
    def warned(*options):
        return "add --risk" in coach("odds", "--counting", *TABLE, *options).words

    assert [warned("--bankroll", 3000), warned("--bankroll", 30_000), warned()] == [
        True,
        False,
        False,
    ]
    assert not warned("--bankroll", 3000, "--risk", "30%")
    assert warned("--bankroll", 3000, "-t", "casino")


def test_where_money_runs_short_the_odds_say_what_becomes_of_a_bet(coach):
    said = [coach("odds", "--counting", *TABLE, "--bankroll", n).words for n in (300, 30_000)]
    assert ["you bet what is left" in words for words in said] == [True, False]


def test_saved_bets_are_followed_at_that_game_alone_until_they_are_cleared(coach):
    def listed(*options):
        return coach("chart", "--indices", "--json", *options).json

    usual, bets = listed(*TABLE), ("--bets", "0=100,6=2x105")
    assert "are saved" in coach("odds", "--counting", *TABLE, *bets, "--save").words
    assert listed(*TABLE) == listed(*TABLE, *bets)
    assert [p["gain"] for p in listed(*TABLE)["indices"]] != [p["gain"] for p in usual["indices"]]
    for command in ("play", "odds"):
        assert "2x$105" in coach(command, "--counting", *TABLE).words
    assert listed(*TABLE, "--spread", 12) == listed(*TABLE, "--bets", "none") == usual
    for other in ("6D S17 DAS LS 80%", "6D S17 DAS LS $10-$500", "6D S17 DAS"):
        assert listed("-t", other) == listed("-t", other, "--bets", "none")
    assert steps(listed(*TABLE, "--system", "ko"))[-1][1:] == (1, 120)
    coach("odds", "--counting", *TABLE, "--bets", "none", "--save")
    assert listed(*TABLE) == usual


def test_a_newer_file_of_bets_is_named_and_kept(coach, home):
    home.mkdir()
    text = "version: 2\nplans: many\n"
    (home / "bets.yaml").write_text(text)
    assert_refused(coach("odds", "--counting", *TABLE, *BETS, "--save"), "bets.yaml", "newer coach")
    assert (home / "bets.yaml").read_text() == text


def test_systems_stand_side_by_side_and_one_that_misses_the_risk_does_not_stop_the_rest(coach):
    both = ("odds", "--counting", *TABLE, "--system", "hi-lo", "--system", "hi-opt-2")
    shown = coach(*both, "--bankroll", 10_000)
    assert re.search(r"(?m)^ +Hi-Lo +Hi-Opt II$", shown.out)
    assert "understates Hi-Opt II" in shown.words
    assert [t["system"] for t in coach(*both, "--json").json["tables"]] == ["hi-lo", "hi-opt-2"]
    tables = ("odds", "--counting", *TABLE, "-t", "6D S17 DAS LS $100-$2000")
    said = coach(*tables, "--bankroll", 10_000, "--risk", "5%", "--save").words
    assert all(words in said for words in ("takes a bankroll of", "that meet the risk are saved"))


@pytest.mark.parametrize("bankroll", range(6000, 16_000, 1000))
def test_no_single_raise_of_a_plan_would_win_more_within_the_risk(bankroll):
    limits = BetLimits(parse_rules("6D S17 DAS LS $5-$150"), 30, 5_00, None)
    found, _ = bets_for_risk(returns().by_count, limits, 100 * bankroll, 0.05)
    planned = Bets.from_steps(found)
    win = returns().long_run(planned).win
    for start, cents in product(range(1, 6), range(10_00, 150_01, 5_00)):
        raised = [
            (count, Bet(max(planned.at(count).cents, cents * (count >= start))))
            for count in range(11)
        ]
        amounts = sorted({bet.cents for _, bet in raised})
        is_apart = all(5 * higher >= 6 * lower for lower, higher in pairwise(amounts))
        run = returns().long_run(Bets.from_steps(tuple(raised)))
        if len(amounts) <= 5 and is_apart and run.win > win + 1e-12:
            assert run.chance_of_ruin(bankroll / 5) > 0.05, raised


def test_a_count_that_is_sat_out_has_no_say_in_the_bets():
    """Were its losses counted, the lowest bet would be kept small to spare them."""
    counted = returns().by_count
    limits = BetLimits(parse_rules("6D S17 DAS LS $5-$150"), 12, None, sit_out=0)
    ruinous = [result._replace(edge=-0.5) if result.at == 0 else result for result in counted]
    plans = [bets_for_risk(results, limits, 6000_00, 0.05) for results in (counted, ruinous)]
    assert plans[0] == plans[1]
    assert Bets.from_steps(plans[0].steps).sit_out == 0
