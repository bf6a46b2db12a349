"""The figures on one screen describe one player, who can exist."""

import re
from pathlib import Path

import pytest

from tests.counting.counter import RAMP, Counter
from tests.helpers import always_stand, amounts_in, assert_refused, load
from tests.terminal import Terminal

THEIRS = load("stopping")
COUNTER = ("--counting", "-t", "6D S17 DAS LS")


def odds(coach, *options):
    return coach("odds", "--json", *options).json["tables"][0]


def compare(coach, theirs, *options):
    limits = ("--rounds", theirs["rounds"], "--bankroll", 10 * theirs["bankroll"])
    ours = odds(coach, "-t", theirs["table"], "--seats", theirs["seats"], *limits, *options)
    assert (ours["chance_ahead"], ours["chance_broke"]) == pytest.approx(
        (theirs["chance_ahead"], theirs["chance_broke"]), abs=0.007
    )
    assert ours["rounds_played"] == pytest.approx(theirs["mean_rounds"], rel=0.015)


@pytest.mark.parametrize("table", ["online", "casino", "single-deck", "double-deck"])
def test_stopping_agrees_with_an_independent_simulator(coach, table):
    for theirs in THEIRS["visits"]:
        if theirs["table"] == table and not theirs["ramp"]:
            compare(coach, theirs)


@pytest.mark.slow
@pytest.mark.precise
def test_so_does_a_counters(coach):
    (theirs,) = (visit for visit in THEIRS["visits"] if visit["rounds"] == 4000)
    compare(coach, theirs, "--counting", "--ramp", theirs["ramp"])


def test_with_a_bankroll_the_screen_follows_the_player_who_leaves(coach):
    said = coach("odds", "--bet", 25, "--bankroll", 100).words
    ahead, broke = (int(re.search(rf"{row} (\d+)%", said)[1]) for row in ("ahead", "Go broke"))
    assert (ahead, broke) == pytest.approx((16.5, 83), abs=0.7)
    assert all(float(loss) <= 100 for loss in re.findall(r"-\$([\d.]+)", said.replace(",", "")))
    assert ("all of it" in said, "73 rounds on average" in said) == (True, True)
    report = odds(coach, "--bet", 25, "--bankroll", 100)
    assert (round(100 * report["chance_ahead"]), round(report["rounds_played"])) == (ahead, 73)
    assert (odds(coach)["rounds_played"], "stopping" in report) == (240, False)


@pytest.mark.parametrize("options", [("-t", "single-deck"), ("--bet", 25, "--bankroll", 400)])
def test_the_json_has_the_figures_that_are_on_the_screen(coach, options):
    said, report = coach("odds", *options).words, odds(coach, *options)
    best = float(report["percentiles"]["95"])
    assert f"Average result -${report['expected'].lstrip('-')}" in said
    assert f"Best 1 in 20 +${round(best):,}" in said
    assert f"Leave ahead {report['chance_ahead']:.0%}" in said


def test_what_was_assumed_is_on_the_screen_and_can_be_changed(coach):
    options = (*COUNTER, "--seats", 3, "--pace", 60, "--hours", 2)
    said, ours = coach("odds", *options).words, odds(coach, *options)
    assert all(
        words in said for words in ("3 other players", "60 rounds an hour", "75% of the cards")
    )
    assumed = [ours[name] for name in ("rounds", "seats", "rounds_per_hour", "penetration")]
    assert assumed == [120, 3, 60, 0.75]
    assert odds(coach, "-t", "1D H17", "--seats", 4)["penetration"] < 0.5
    assert_refused(coach("odds", "--pace", 0), "--pace")


@pytest.mark.parametrize(("table", "depth"), [("single-deck", 0.5), ("double-deck", 0.6)])
def test_hand_held_games_are_assumed_to_be_dealt_less_deep(coach, table, depth):
    shown = coach("table", "show", table, "--json").json
    assert (shown["rules"]["penetration"], shown["assumed"]) == (depth, ["penetration"])


@pytest.mark.parametrize("table", THEIRS["cut_card"])
@pytest.mark.precise
def test_the_cut_card_is_counted_where_it_matters(coach, table):
    said = coach("odds", "-t", table).words
    added = float(re.search(r"Cut card adds ([\d.]+)%", said)[1]) / 100
    assert added == pytest.approx(THEIRS["cut_card"][table], abs=0.0002)
    assert "Cut card" not in coach("odds", "-t", f"8D H17 {'CSM' * (' ' in table)}").words


@pytest.mark.slow
@pytest.mark.precise
def test_a_small_win_is_told_from_none(coach):
    ours = odds(coach, "--counting", "-t", "shoe-h17", "--ramp", "1,4")
    assert (ours["verdict"], ours["win_per_round"]) == ("wins", pytest.approx(0.0013, abs=0.0004))


def test_a_win_too_small_to_resolve_is_called_that(coach):
    options = ("--counting", "-t", "shoe-h17", "--bets", "0=20,2=60,3=70", "--bankroll", 1000)
    said, ours = coach("odds", *options).words, odds(coach, *options)
    assert ("too close to tell" in said, "does not win here" in said) == (True, False)
    assert (ours["lifetime_ruin"], ours["bankroll_needed"]) == (None, None)


def test_bets_are_cut_to_the_limit_and_that_is_said_first(coach):
    options = (*COUNTER, "--ramp", "1,4,8,12", "--bet", 100)
    said = coach("odds", *options).words
    assert ("$1,200" in said, amounts_in(odds(coach, *options))) == (False, [100, 400, 500])
    assert re.search(r"an hour\) 6D S17 DAS LS 3:2 takes only \$5 to \$500", said)
    assert amounts_in(odds(coach, *COUNTER, "--ramp", "1,4", "--bet", 200)) == [200, 500]


def test_a_counters_chance_of_going_broke_never_falls_and_has_no_jump(coach):
    options = (*COUNTER, "--ramp", "1,4,8,12", "--bankroll", 50)
    broke = [odds(coach, *options, "--rounds", n)["chance_broke"] for n in (999, 1000, 1001, 3000)]
    assert (broke, broke[2] - broke[0] < 0.001) == (sorted(broke), True)


def test_sitting_out_has_its_own_range_of_counts_and_its_own_ramp(coach):
    lines = coach("odds", *COUNTER, "--sit-out", -1).out
    assert re.search(r"-1 or less +sit out.*\n.*\b0 +\$10 ", lines)
    assert odds(coach, *COUNTER, "--sit-out", -1)["bets"][2:] != odds(coach, *COUNTER)["bets"][1:]
    assert "-1 or less. Bet $10 at 0," in coach("play", *COUNTER, "--sit-out", -1).words


def test_a_counters_tables_are_compared_in_one(coach):
    shown = coach("odds", *COUNTER, "-t", "2D H17 PEEKA").out
    assert re.search(r"(?m)^Shuffled after +75% dealt +75% dealt$", shown)
    assert (shown.count("Win an hour"), len(shown.splitlines()) < 24) == (1, True)


def test_the_players_own_column_is_called_approximate(coach):
    coach("exam", "--json", replies=always_stand)
    assert "This is an estimate" in coach("odds", "--bankroll", 200).words
    ours = odds(coach, "--bankroll", 200)
    assert ours["player"]["rounds_played"] < ours["rounds_played"]


@pytest.mark.slow
@pytest.mark.precise
def test_what_play_expects_at_two_decks_is_what_the_odds_give(coach):
    table, worth = "2D H17 PEEKA", []
    by_count = odds(coach, "--counting", "-t", table, "--ramp", 1)["by_count"]
    counter = Counter(coach, table)

    def reply(line):
        if line["type"] == "bet":
            true = max(-10, min(52 * counter.running // (104 - counter.seen), 10))
            worth.append(int(counter(line)) * by_count[str(true)]["edge"])
        return counter(line)

    reply.hears = counter.hears
    options = ("-t", table, *RAMP, "--seats", 0, "--bankroll", 10**6, "-n", 600, "--seed", 1)
    played = coach("play", "--counting", *options, "--json", replies=reply).json
    assert float(played["expected"]) == pytest.approx(sum(worth[: played["rounds"]]), rel=0.07)


def test_the_oddest_counters_still_get_an_answer_and_are_told_how_rough_it_is(coach):
    Path("wide.yaml").write_text("tags: {2-6: +5, 7-9: 0, 10: -5, A: -5}")
    options = ("-t", "6D S17 DAS LS 1%", "--system", "wide.yaml", "--ramp", "1,100", "--bet", 5)
    assert "usual error" in coach("odds", "--counting", *options).words


@pytest.mark.slow
@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x1c", 131)])
@pytest.mark.precise
def test_a_long_simulation_shows_progress_and_can_be_left(coach, key, status):
    coach("chart", "--indices", *COUNTER[1:])
    with Terminal("odds", *COUNTER, "--ramp", "1,100", "--bet", "5") as terminal:
        terminal.expect("Simulating")
        terminal.send(key)
        assert terminal.finish() == status
    assert (terminal.screen.cursor.hidden, b"Traceback" in terminal.raw) == (False, False)
