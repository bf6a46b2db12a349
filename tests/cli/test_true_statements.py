"""No verdict, headline or figure contradicts the product's own values."""

import re
from itertools import count

import pytest

from tests.helpers import always_stand, by_the_book, explained, reference_chart
from tests.storage.test_history import run_sql
from tests.terminal import Terminal


def test_a_cell_with_no_legal_action_gives_way_to_the_best_one(coach):
    advice = coach("hand", "A,A", "A", "--hands", 2, "-t", "6D S17 ENHC RSA", "--json").json
    assert advice["action"] == "split"
    assert advice["ev"] == pytest.approx({"stand": -0.77, "split": -0.5}, abs=0.01)
    assert "otherwise" not in " ".join(advice["reasons"])


def test_a_pair_that_the_bankroll_cannot_split_is_played_by_value(coach):
    options = ("-t", "1D H17 OBO ES", "--cards", "7,10,7,9", "--bankroll", 10, "--json")
    ran = coach("play", *options, replies=["10", "?", "h"])
    (verdict,) = ran.of_type("verdict")
    assert (verdict["expected"], verdict["result"]) == ("surrender", "wrong")
    assert "surrender" in ran.of_type("hint")[0]["message"]


def test_the_headline_names_a_better_play():
    said = explained("4,5,7 v 10", "casino")
    assert said.startswith("HIT")
    assert "With these very cards, STAND is slightly better" in said


def test_a_flip_names_every_rule_that_was_changed(coach):
    said = coach("hand", "10,4", 10, "-t", "6D S17 OBO ES10").words
    assert "a dealer who peeks and late surrender" in said


def test_a_reason_is_given_once(coach):
    assert explained("A,7 v 9", "casino", hands=2).count("only one card") == 1


def test_a_hint_is_no_leak(coach):
    coach("drill", "hard12", "--vs", 10, replies="?h")
    assert coach("stats", "--json").json["leaks"] == []


@pytest.mark.parametrize(("reply", "state"), [("s", "slow"), ("h", "missed")])
def test_a_fallback_marks_its_cell_but_does_not_make_it_solid(coach, reply, state):
    coach("play", "--cards", "3,3,A,10,4", replies=["10", "h", reply])
    assert coach("stats", "--json").json["mastery"]["soft"]["18"][1] == state


@pytest.mark.parametrize(
    ("table", "bankroll", "even"),
    [("6D S17", 15, True), ("6D S17", 12, False), ("6D S17 6:5", 15, False)],
)
def test_even_money_is_called_that_only_when_it_is(coach, table, bankroll, even):
    ran = coach("play", "-t", table, "--cards", "A,A,K,K", "--bankroll", bankroll, replies=["10"])
    assert ("even money" in ran.words) == even
    assert ("even money" in explained("A,K v A", table)) == ("6:5" not in table)


def test_a_tiny_exam_shows_nothing(coach):
    ran = coach("exam", "-n", 1, "--seed", 1, "--json", replies=by_the_book())
    assert not ran.json["conclusive"]
    said = coach("exam", "-n", 1, "--seed", 1, replies=[by_the_book()(ran.lines[0])]).words
    assert "too short to count" in said
    assert "PASS" not in said


def test_a_table_that_is_already_yours_is_not_offered(coach):
    make = ("table", "new", "my table", "--rules", "6D H17", "--force")
    assert 'coach table use "my table"' in coach(*make).words
    coach("table", "use", "my table")
    assert "To play at this table" not in coach(*make).words


def page_of(coach, number, table):
    return " ".join(coach("learn", number, "-t", table, "--json").lines[0]["text"])


def lesson_called(coach, title, table):
    lessons = coach("learn", "--list", "-t", table, "--json").json["lessons"]
    return next(lesson["number"] for lesson in lessons if lesson["title"].startswith(title))


@pytest.mark.parametrize("table", ["6D H17 DAS LS", "6D S17 DAS ES OBO"])
def test_the_solver_does_not_disagree_with_its_own_chart(coach, table):
    lessons = coach("learn", "--list", "-t", table, "--json").json["lessons"]
    surrenders = [one for one in lessons if any("R" in cell["code"] for cell in one["cells"])]
    assert surrenders
    assert not any("disagrees" in page_of(coach, one["number"], table) for one in surrenders)


@pytest.mark.parametrize(
    ("words", "table", "says", "does_not_say"),
    [
        ("15 v A", "6D S17 DAS LS ENHC", "whole bet", "half the bet"),
        ("10 v 9", "casino", "more often than you lose", "likely"),
        ("11 v 10", "european", "blackjack takes the second bet", "far enough"),
        ("11 v A", "european", "blackjack takes the second bet", "no time"),
        ("A,A v A", "european", "blackjack takes the second bet", "not worth it"),
        ("8,8 v A", "european", "blackjack takes the second bet", "not worth it"),
        ("2,2 v 2", "6D S17 NDAS", "no double after split here", "not worth it"),
        ("4,4 v 5", "casino", "you may double after", "two new hands"),
        ("A,6 v 4", "european", "double only on hard 9-11", "bet more"),
        ("11 v 10", "6D S17 DAS OBO", "some doubles lose just one", "likely"),
        ("5,2 A --true-count -20", "casino", "rough", "-5%"),
        ("16 10 --true-count 40", "casino", "beyond a count of +20", "Never"),
    ],
)
def test_a_reason_fits_its_figures_and_names_its_rule(coach, words, table, says, does_not_say):
    advice = coach("hand", *words.split(), "-t", table, "--json").json
    said = " ".join(advice["reasons"])
    assert (says in said, does_not_say in said) == (True, False)
    assert all(0 <= p <= 1 for ends in advice["outcomes"].values() for p in ends.values())


def test_a_chart_past_the_last_count_says_whose_edge_it_gives(coach):
    assert "beyond a count of -20" in coach("chart", "--true-count", -30, "-t", "casino").words


def test_a_lesson_shows_no_cell_that_a_later_one_changes(coach):
    chart = reference_chart("online")
    for number in (12, 13):
        shown = coach("learn", number).out
        section = re.search(r"(?m)^(Hard|Soft|Pairs) +2 ", shown)[1].lower()
        rows = re.findall(r"(?m)^(\d+|A)(?:,\w+)?((?: +[.A-Z][hsp]?){10}) *$", shown)
        assert rows
        for row, codes in rows:
            for code, true in zip(codes.split(), chart[section][row], strict=True):
                assert code in (true, ".")


def test_an_estimate_says_how_much_of_it_was_never_asked(coach):
    coach("drill", "hard", "-n", 190, "--json", "--seed", 1, replies=by_the_book())
    coach("drill", "A2-A3", "-n", 4, "--json", "--seed", 1, replies=always_stand)
    coach("drill", "mistakes", "-n", 16, "--json", "--seed", 1, replies=by_the_book())
    said = coach("stats").words
    assert "No one hand stands out" in said
    assert re.search(r"As you play.* \d\.\d\d% for hands not yet asked", said)


def test_a_cell_is_not_solid_until_its_first_choice_has_been_asked(coach):
    def state():
        return coach("stats", "--json").json["mastery"]["hard"]["15"][8]

    coach("play", "--cards", "5,10,4,7,6,10", replies=["10", "h", "h"])
    assert state() == "slow"
    coach("play", "--cards", "10,10,5,7", replies=["10", "r"])
    assert state() == "solid"


def ticks(coach):
    lessons = coach("learn", "--list", "--json").json["lessons"]
    return {lesson["number"] for lesson in lessons if lesson["done"]}


def test_a_lesson_left_halfway_has_no_tick(coach):
    book, asked = by_the_book(), count()
    number = lesson_called(coach, "Hit soft 18", "online")

    def reply(line):
        return "" if line["type"] == "page" else book(line) if next(asked) < 7 else "q"

    assert not coach("learn", number, "--json", "--seed", 1, replies=reply).json["passed"]
    assert number not in ticks(coach)


def test_a_tick_is_not_lost(coach):
    coach("drill", "-n", 90, "--json", "--seed", 1, replies=by_the_book())
    before = ticks(coach)
    coach("drill", "-n", 150, "--json", "--seed", 1, replies=lambda line: line["legal"][0])
    coach("exam", "--json", replies=lambda line: line["legal"][0])
    assert (len(before) > 8, ticks(coach) >= before) == (True, True)


def test_reviews_come_before_the_next_lesson(coach, home):
    for upcard in (2, 3, 4):
        coach("drill", "hard16", "--vs", upcard, "-n", 1, "--json", replies=lambda line: "s")
    run_sql("UPDATE memories SET day = day - 40, due = due - 40")(home / "history.sqlite3")
    (home / "settings.yaml").write_text("table: online\nlevel: new\n")
    with Terminal() as terminal:
        terminal.expect("After you review 3 hands")
        terminal.press("\r", then="Today's practice 0/3")
