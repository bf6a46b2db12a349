"""A verdict of right shows the best answer where that differs, and the lesson stays put."""

import re
from pathlib import Path

import pytest

from tests.counting.counter import RAMP, Counter
from tests.terminal import Terminal

TABLE = ("-t", "6D S17 DAS LS")
PLAY = ("play", "--counting", *RAMP, "--seats", 0)
# A round of low cards: at two decks, it leaves a running count of +7 with 97 cards unseen.
RICH = ("-t", "2D H17 PEEKA", "--cards", "5,6,6,4,2,5,3,9,7,7,10")


def own_table(*lines):
    indices = "".join(f"  {line}\n" for line in lines)
    Path("own.yaml").write_text(f"rules: 6D S17 DAS LS\nindices:\n{indices}")
    return "-t", "own.yaml"


@pytest.mark.parametrize(
    ("line", "warned"),
    [("13 v 2: hit at -1", True), ("13 v 2: stand at +4", True), ("13 v 2: stand at 0", False)],
)
def test_every_verdict_on_a_wrong_index_says_so(coach, line, warned):
    table = own_table(line)
    ran = coach("drill", "indices", *table, "-n", 8, "--json", replies=lambda line: "h")
    assert {v["result"] for v in ran.of_type("verdict")} >= {"correct"}
    assert {"coach finds: stand at" in (v["warning"] or "") for v in ran.of_type("verdict")} == {
        warned
    }
    assert ("coach finds" in coach("hand", 13, 2, "--true-count", 1, *table).words) == warned


def test_a_play_by_a_reversed_index_is_priced(coach):
    table = own_table("13 v 6: hit at -5")
    ran = coach(*PLAY, *table, "--cards", "10,6,3,10,10", "--json", replies=["10", "h", "0"])
    assert float(ran.json["playing"]) > 0.5


def second_bet(coach, bet, *options):
    """The verdict on it, as JSON and as words."""
    bets = iter(["10", bet])

    def reply(line):
        replies.append({"count": "7", "question": "d"}.get(line["type"]) or next(bets, "q"))
        return replies[-1] if len(replies) < 8 else "q"

    replies, command = [], (*PLAY, *RICH, "--seed", 1, *options)
    ran = coach(*command, "--json", replies=reply)
    verdicts = [v for v in ran.of_type("verdict") if "." in str(v["expected"])]
    return verdicts[1], ran.json, coach(*command, replies=replies).words


def test_a_bet_that_only_the_tray_excuses_shows_the_exact_one(coach):
    verdict, _, said = second_bet(coach, "120", "--bankroll", 5000)
    assert (verdict["result"], verdict["expected"]) == ("correct", "80.00")
    assert "Allowed. You bet $120. That is the bet at +4" in said
    assert "At the true count of +3, your betting plan bets $80." in said
    assert second_bet(coach, "80", "--bankroll", 5000)[0]["reasons"] == []


def test_a_play_that_only_the_tray_excuses_shows_the_exact_one(coach):
    ran = Counter(coach, "2D H17 PEEKA", tray_error=0.25).play("-n", 900, "--seed", 1)
    excused = [v for v in ran.of_type("verdict") if "That is the play at" in str(v["reasons"])]
    assert excused
    assert not any(f"where you {v['chosen']}" in v["reasons"][0] for v in excused)


def test_a_bet_that_is_not_graded_says_so(coach):
    verdict, _, said = second_bet(coach, "5", "--bankroll", 60)
    assert (verdict["result"], "not graded" in said) == ("correct", True)


def test_the_summaries_give_each_miss_its_count_and_list_wrong_bets(coach):
    _, summary, said = second_bet(coach, "10", "--bankroll", 5000)
    assert summary["wrong_bets"] == [{"true_count": 3, "chosen": "10.00", "expected": "80.00"}]
    assert "1 wrong bet Bet at +3: $80, not $10" in said
    drill = ("drill", "indices", *TABLE, "--vs", 3, "-n", 6, "--seed", 1)
    misses = coach(*drill, "--json", replies="hhhhhh").json["misses"]
    assert misses and all("true_count" in miss for miss in misses)
    assert re.search(r"mistakes?, costing.* v 3 at [-+0]", coach(*drill, replies="hhhhhh").words)


def test_the_indices_in_use_do_not_move_with_the_bets(coach):
    def in_use(*options):
        plays = coach("chart", "--indices", *TABLE, *options, "--json").json["indices"]
        return {(p["section"], p["row"], p["upcard"], p["index"]) for p in plays if p["in_use"]}

    usual = in_use()
    assert in_use("--spread", 2) == in_use("--ramp", "0,1,50") == usual
    coach("settings", "--bet", 250)
    assert in_use() == usual


def test_the_last_verdict_stands_above_the_next_question():
    with Terminal("count", "true") as terminal:
        terminal.expect("True count:")
        running, decks = re.search(r"count (\S+), decks left (\S+)", terminal.text).groups()
        terminal.press(f"{int(int(running) // float(decks))}\r", then="1/10")
        terminal.expect("True count: ")
        terminal.expect("? hint")
        assert terminal.text.index("Right.") < terminal.text.index(", decks left")


def test_the_counting_lines_follow_a_filter(coach):
    def counted(*options):
        return set(coach("stats", "--json", *options).json["counting"])

    coach("count", "true", replies=["1"])
    coach("drill", "indices", *TABLE, "--vs", 7, replies="h")
    assert counted() == counted("--days", 1) == {"true", "index"}
    assert counted("--type", "hard") == counted(*TABLE) == {"index"}
    assert counted("--since", "2999-01-01") == counted("--type", "pairs") == set()
    assert "True count" not in coach("stats", "--type", "hard").words


def test_the_odds_say_when_they_rest_on_the_players_own_indices(coach):
    said = coach("odds", "--counting", *own_table("13 v 2: hit at -1", "insurance: 3")).words
    assert "your own index plays (coach finds 1 wrong)" in said


def test_a_true_count_is_asked_of_a_shoe_that_can_exist(coach):
    asked = coach("count", "true", "--json", "-t", "2D H17", replies="0" * 60).of_type("count")
    assert all(abs(line["running"]) <= 20 * (2 - line["decks_left"]) for line in asked)
