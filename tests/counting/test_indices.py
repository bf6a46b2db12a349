from pathlib import Path
from random import Random

import pytest

from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import build_counting_strategy
from coach.app.counting.systems import find_system
from coach.app.solutions import solution_for
from coach.app.tables.finding import find_table
from coach.counting.model.indices import chart_at
from coach.counting.model.system import acceptable_true_counts, true_count
from coach.game.actions import Action
from coach.strategy.chart import CELLS
from coach.ui.waiting import progress_bar
from tests.helpers import assert_refused, chart_in, hand, here, load

FIGURES = load("counting")
TABLE = ("-t", "6D S17 DAS LS", "--ramp", "1,4,8,12")
UPCARDS = [*map(str, range(2, 11)), "A"]


def question(play):
    return tuple(play[name] for name in ("section", "row", "upcard", "at_or_above", "below"))


def code(chart, section, row, upcard):
    return chart[section][row][UPCARDS.index(upcard)]


def test_the_published_plays_are_within_one_and_the_best_come_first(coach):
    plays = coach("chart", "--indices", "--json", *TABLE).json["indices"]
    ours = {question(play): play["index"] for play in plays}
    for play in FIGURES["published_indices"]["plays"]:
        assert abs(ours[question(play)] - play["index"]) <= 1, play
    gains = [play["gain"] for play in plays]
    assert (gains, plays[0]["section"]) == (sorted(gains, reverse=True), "insurance")
    assert [play["in_use"] for play in plays] == [place < 24 for place in range(len(plays))]
    # All told, the published plays add 0.49 units per 100 rounds.
    assert 100 * sum(gains[:24]) == pytest.approx(0.5, abs=0.08)


def test_the_chart_at_a_count(coach):
    basic = coach("chart", "--json", *TABLE[:2]).json
    low, high = (coach("chart", "--true-count", n, "--json", *TABLE).json for n in (-3, 5))
    cells = [
        ("hard", "16", "10"),
        ("hard", "15", "10"),
        ("hard", "13", "2"),
        ("pairs", "5", "10"),
        ("pairs", "10", "5"),
    ]
    assert [code(low, *cell) for cell in cells] == ["Rh", "H", "H", "H", "S"]
    assert [code(high, *cell) for cell in cells] == ["Rs", "Rs", "S", "Dh", "P"]
    assert (low["insure"], high["insure"]) == (False, True)
    assert low["house_edge"] > basic["house_edge"] > 0 > high["house_edge"]
    coach("settings", "--indices", 0)
    assert chart_in(coach("chart", "--true-count", 5, "--json", *TABLE).json) == chart_in(basic)


def test_a_hand_at_a_count_is_valued_as_that_shoe_is(coach):
    advice = coach("hand", "10,2", 3, "--true-count", 5, "--json", *TABLE).json
    # The whole shoe, leaning so as to be at +5.5 once these three, which add 1, are out.
    shift = (5.5 * 309 / 52 - 1) / 10
    shoe = (24 + shift, *[24 - shift] * 5, 24, 24, 24, 96 + 4 * shift)
    rules = find_table(here(), TABLE[1]).rules
    assert advice["ev"] == pytest.approx(
        solution_for(here(), rules, shoe).values.of(hand(rules, "10,2 v 3")), abs=5e-4
    )
    assert advice["action"] == "stand"
    assert "First take insurance" in coach("hand", "10,6", "A", "--true-count", 4, *TABLE).words


@pytest.mark.parametrize(
    ("table", "system"), [("1D H17 NDAS", "hi-lo"), ("2D S17 ENHC D9 ES", "zen")]
)
@pytest.mark.slow
def test_each_index_gives_its_two_plays_at_other_tables(table, system):
    counting = build_counting_strategy(
        here(), find_table(here(), table), CountingChoices(system), progress_bar, 1000
    )
    rules, chart = counting.basic.rules, counting.basic.chart
    for index, gain, *_ in counting.ranked:
        assert gain > 0
        for count in (index.at, index.at - 1):
            there = chart_at(chart, [index], count)
            plays = (
                there.plays(index.cell, rules)
                if index.cell in CELLS
                else [Action.INSURE] * there.insures
            )
            assert (index.bolder_play in plays) == (index.play(count) is index.bolder_play), index
    if system == "hi-lo":
        insurance = next(index for index in counting.in_use if index.bolder_play is Action.INSURE)
        assert abs(insurance.at - FIGURES["insurance_crossing"]["by_decks"]["1"]) < 1


def test_true_counts_round_down_and_a_fair_reading_is_within_half_a_deck():
    assert [true_count(*given) for given in ((-1, 104), (5, 104), (6, 156), (0, 9))] == [
        -1,
        2,
        2,
        0,
    ]
    assert sorted(acceptable_true_counts(8, 104, 104, 6)) == [3, 4, 5]  # 8 / 2.5 and 8 / 1.5
    assert sorted(acceptable_true_counts(8, 104, 104, 2)) == [3, 4]
    assert acceptable_true_counts(-3, 260, 260, 6) == [-1]


@pytest.mark.parametrize("name", ["Hi-Lo", "Hi-Opt I", "Hi-Opt II", "Omega II", "Zen"])
def test_the_shipped_systems(name):
    assert list(find_system(here(), name).tags) == FIGURES["systems"]["tags"][name]["tags"]


@pytest.mark.parametrize(
    ("tags", "mention"),
    [
        ("{2-9: 1, 10: -1, A: 0}", "adds up to +16"),
        ("{2-3: 1, 4-A: 0}", "The tens do not lower"),
        ("{2-6: 1, 10: -1, A: -1}", "no tag for 7-9"),
        ("{2-6: 0.3}", "or a half"),
        ("{2-6: 1, 6-9: 0}", "two tags for 6"),
        ("{2-A: 0}", "low cards"),
    ],
)
def test_a_system_that_cannot_be_used(coach, tags, mention):
    Path("mine.yaml").write_text(f"tags: {tags}")
    assert_refused(coach("count", "--system", "mine.yaml"), "mine.yaml, line 1", mention)


@pytest.mark.parametrize(
    "command",
    [
        "chart --indices",
        "chart --true-count 1",
        "hand 16 10 --true-count 1",
        "drill indices",
        "play --counting",
        "odds --counting",
        "exam --counting",
    ],
)
def test_what_cannot_be_counted_is_refused(coach, command):
    assert_refused(coach(*command.split()), "shuffles every round", "casino")


def test_a_players_own_indices_grade_and_are_audited(coach):
    Path("own.yaml").write_text(
        "rules: 6D S17 DAS LS\nindices:\n  Insurance: +3\n  12 v 3: Stand at +6\n"
        "  15 v T: surrender at 0, stand 4+\n  T,T vs 5-6: split at 5, else stand\n"
    )
    plays = [
        coach("hand", "10,2", 3, "--true-count", n, "-t", "own.yaml", "--json").json["action"]
        for n in (5, 6)
    ]
    checked = coach("chart", "--check", "-t", "own.yaml", "--json")
    assert (plays, checked.status) == (["hit", "stand"], 1)
    assert [(w["row"], w["index"], w["best"]) for w in checked.json["wrong_indices"]] == [
        ("12", 6, 2)
    ]
    listed = coach("chart", "--indices", "-t", "own.yaml", "--json").json["indices"]
    assert sum(play["in_use"] for play in listed) == 6


@pytest.mark.parametrize(
    "line",
    [
        "16: stand at 0",
        "15 v 10: 2",
        "20 v 6: 1",
        "12 v 3: stand below 2 or more",
        "16 v 10: split at 1",
        "8,8 v 9: stand at 3",
        "15 v 10: surrender at 0, else stand",
    ],
)
def test_an_index_that_cannot_be_read_for_certain(coach, line):
    Path("own.yaml").write_text(f"rules: 6D S17 DAS LS\nindices:\n  {line}\n")
    assert_refused(coach("chart", "-t", "own.yaml"), "own.yaml, line 3")


def test_the_printed_card_has_the_indices_and_its_yaml_reads_back(coach):
    for form in ("html", "md", "csv"):
        assert (
            "Hard 12 v 3: stand at +2 or more"
            in coach("chart", "--indices", "--format", form, *TABLE).out
        )
    Path("own.yaml").write_text(coach("chart", "--indices", "--format", "yaml", *TABLE).out)
    assert coach("chart", "--check", "-t", "own.yaml").status == 0
    assert len(find_table(here(), "own.yaml").indices) == 24


def test_the_drill_asks_near_each_index_on_both_sides_and_apart_from_basic_strategy(coach):
    plays = [
        play
        for play in coach("chart", "--indices", "--json", *TABLE).json["indices"]
        if play["in_use"]
    ]
    before, rng = coach("stats", "--json", *TABLE[:2]).json, Random(1)
    ran = coach(
        "drill",
        "indices",
        "-n",
        90,
        "--json",
        "--seed",
        1,
        *TABLE,
        replies=lambda line: rng.choice(line["legal"]),
    )
    sides = set()
    for asked, verdict in zip(ran.of_type("question"), ran.of_type("verdict"), strict=True):
        near = [p for p in plays if -3 <= asked["true_count"] - p["index"] <= 2]
        side = ("at_or_above" if asked["true_count"] >= p["index"] else "below" for p in near)
        sides |= (
            found := {s for p, s in zip(near, side, strict=True) if p[s] == verdict["expected"]}
        )
        assert found
        assert (verdict["cost"] > 0) == (verdict["result"] == "wrong")
    after = coach("stats", "--json", *TABLE[:2]).json
    assert (len(sides), after.pop("counting")["index"]["answers"]) == (2, 90)
    assert after.items() <= before.items()


@pytest.mark.slow
@pytest.mark.precise
def test_a_counters_odds_agree_with_an_independent_simulator(coach):
    plays = FIGURES["published_indices"]["plays"]
    lines = {}
    for play in plays:
        row = f"{play['row']},{play['row']}" if play["section"] == "pairs" else play["row"]
        cell = f"{row} v {play['upcard']}" if row else "insurance"
        lines.setdefault(cell, []).append(
            f"{play['at_or_above']} at {play['index']}, else {play['below']}"
        )
    indices = "".join(f"  {cell}: {'; '.join(said)}\n" for cell, said in lines.items())
    Path("published.yaml").write_text(f"rules: 6D S17 DAS LS\nindices:\n{indices}")
    options = ("-t", "published.yaml", *TABLE[2:], "--bankroll", 10_000, "--json")
    (ours,), theirs = (
        coach("odds", "--counting", *options).json["tables"],
        FIGURES["simulated"]["published_indices"],
    )
    assert (
        abs(ours["win_per_round"] - theirs["units_per_100"] / 100)
        < 3 * ours["standard_error"]
        <= 0.003
    )
    assert (ours["sd_per_round"], ours["mean_bet"]) == pytest.approx(
        (theirs["sd_per_round"], theirs["mean_bet"]), rel=0.005
    )
    for count, figures in theirs["by_count"].items():
        assert ours["by_count"][count]["frequency"] == pytest.approx(
            figures["frequency"], abs=0.001
        )
    assert 0.04 < ours["lifetime_ruin"] < 0.08
    assert 0.5 < ours["chance_ahead"] < 0.56


@pytest.mark.slow
@pytest.mark.precise
def test_a_game_that_cannot_be_beaten_is_called_that(coach):
    assert (
        "does not win here"
        in coach("odds", "--counting", "-t", "6D S17 DAS LS", "--spread", 1).words
    )


def test_an_index_for_standing_does_not_hide_surrender(coach):
    advice = coach("hand", "10,6", 10, "--true-count", 3, "--json", *TABLE).json
    assert advice["reasons"] == [
        "At a true count of +3, surrender.",
        "Hard 16 v 10, if you may not surrender: stand at 0 or more, else hit.",
    ]
    assert "hard 16 v 10*" in coach("chart", "--indices", *TABLE).out
