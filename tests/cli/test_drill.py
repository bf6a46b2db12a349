from collections import Counter
from pathlib import Path

import pytest

from tests.helpers import ROOT, always_stand, assert_refused, by_the_book, load, points, value_of


def questions(coach, *arguments, n=80, book="online"):
    ran = coach("drill", *arguments, "-n", n, "--seed", 2, "--json", replies=by_the_book(book))
    assert {verdict["result"] for verdict in ran.of_type("verdict")} == {"correct"}
    assert ran.json.items() >= {"type": "summary", "answers": n, "correct": n}.items()
    return ran.of_type("question")


def is_total(question, low, high, soft):
    total, is_soft = points(question["cards"])
    return low <= total <= high and is_soft == soft and "split" not in question["legal"]


@pytest.mark.parametrize(
    ("asked", "fits"),
    [
        ("hard", lambda q: is_total(q, 4, 20, soft=False)),
        ("soft", lambda q: is_total(q, 12, 20, soft=True)),
        ("pairs", lambda q: "split" in q["legal"]),
        ("stiffs", lambda q: is_total(q, 12, 16, soft=False)),
        ("multi-card", lambda q: len(q["cards"]) > 2),
        ("after-split", lambda q: q["hands"] > 1),
        ("insurance", lambda q: q["legal"] == ["insure", "decline"] and q["upcard"] == "A"),
        ("hard16 --vs 9,10,A", lambda q: is_total(q, 16, 16, False) and q["upcard"] in "910JQKA"),
        ("hard12-14 --vs 2-3", lambda q: is_total(q, 12, 14, False) and q["upcard"] in "23"),
        ("soft 18", lambda q: is_total(q, 18, 18, soft=True)),
        ("A7 8,8", lambda q: is_total(q, 18, 18, True) or q["cards"] == ["8", "8"]),
        ("hard4 --vs 10", lambda q: q["cards"] == ["2", "2"] and q["hands"] == 3),
    ],
)
def test_a_drill_deals_only_what_was_asked_for(coach, asked, fits):
    assert all(map(fits, questions(coach, *asked.split())))


@pytest.mark.parametrize("table", ["casino", "shoe-h17", "double-deck", "single-deck", "european"])
def test_the_reference_chart_is_right_at_every_shipped_table(coach, table):
    assert len(questions(coach, "--table", table, "--play-out", n=100, book=table)) == 100


def test_after_split_reaches_the_hand_limit_and_split_aces(coach):
    asked = questions(coach, "after-split", n=150)
    assert {question["hands"] for question in asked} == {2, 3}
    assert any(question["cards"][0] == "A" for question in asked)


def test_the_shoe_deals_hands_at_their_natural_frequency(coach):
    asked = questions(coach, "shoe", n=600)
    assert 0.24 < Counter(value_of(question["upcard"]) for question in asked)["10"] / 600 < 0.36
    assert 0.06 < sum(points(question["cards"]) == (20, False) for question in asked) / 600 < 0.14


def test_mix_adds_look_alikes_with_other_answers(coach):
    asked = questions(coach, "8,8", "--mix")
    assert 0.5 < sum(question["cards"] == ["8", "8"] for question in asked) / len(asked) < 0.9
    assert len(set(map(by_the_book(), asked))) > 1


def test_play_out_carries_a_hand_on(coach):
    asked = questions(coach, "hard5", "--vs", 10, "--play-out")
    assert asked[1]["cards"][:-1] == asked[0]["cards"]


def test_diff_drills_only_what_changes(coach):
    asked = questions(coach, "--table", "shoe-h17", "--diff", "6D S17 DAS", book="shoe-h17")
    cells = {(points(question["cards"]), question["upcard"]) for question in asked}
    assert cells == {((11, False), "A"), ((18, True), "2"), ((19, True), "6")}


def test_weak_and_mistakes_follow_the_record(coach):
    assert_refused(coach("drill", "mistakes"), "has been missed")
    coach("drill", "8,8", "--vs", 6, replies=["h"])
    coach("drill", "9,9", "--vs", 6, replies=["?", "p"])
    coach("drill", "7,7", "--vs", 6, replies=["p"])
    assert {question["cards"][0] for question in questions(coach, "weak", n=2)} == {"8", "9"}
    assert {question["cards"][0] for question in questions(coach, "mistakes", n=2)} == {"8"}


def test_with_no_recent_miss_left_mistakes_deals_older_ones_and_says_so(coach):
    coach("drill", "8,8", "--vs", 6, replies="h" + "p" * 8)
    coach("drill", "9,9", "--vs", 6, replies="p")
    ran = coach("drill", "mistakes", "--json", replies="pppp")
    assert {question["cards"][0] for question in ran.of_type("question")} == {"8"}
    assert "older ones" in ran.err
    coach("drill", "7,7", "--vs", 6, replies="h")
    ran = coach("drill", "mistakes", "--json", replies="pp")
    assert {question["cards"][0] for question in ran.of_type("question")[:2]} == {"7"}
    assert ran.err == ""


def test_an_empty_weak_drill_does_not_deny_a_miss_that_was_put_right(coach):
    coach("drill", "8,8", "--vs", 6, replies="hpppp")
    assert_refused(coach("drill", "weak"), "no hand here has been missed lately")


def test_a_miss_that_was_taken_back_is_not_an_older_mistake(coach):
    coach("drill", "8,8", "--vs", 6, replies="hup")
    assert_refused(coach("drill", "mistakes"), "has been missed")


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        ("surrender --table shoe-h17", "allow no surrender"),
        ("soft-doubles --table european", "allow no double on those hands"),
        ("special", "no free hands"),
        ("insurance --vs 6", "only against A"),
        ("soft12 --table casino", "never leave a decision"),
        ("hard21", "not a hand that needs a decision"),
        ("--diff casino", "alike"),
        ("sotf", "Did you mean soft?"),
        ("missing.yaml", "missing.yaml"),
        ("--vs 6-2", "backwards"),
        ("--vs 12", "--vs"),
        ("-n 0", "-n"),
        ("-n many", "-n"),
        ("--time-limit nan", "--time-limit"),
        ("--time-limit 0", "--time-limit"),
        ("--colour", "--help"),
        ("--table onlin", "Did you mean online?"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(coach, arguments, mention):
    assert_refused(coach("drill", *arguments.split()), mention)


def test_junk_and_illegal_keys_ask_again_and_record_nothing(coach):
    junk = ["p", "x", "", "hit me", "y", "double 4", "\x1b[31m"]
    ran = coach("drill", "hard11", "--vs", 6, "--json", "--seed", 1, replies=junk)
    assert [line["type"] for line in ran.lines] == ["question", "invalid"] * 7 + [
        "question",
        "summary",
    ]
    assert all(question == ran.lines[0] for question in ran.of_type("question"))
    assert coach("stats", "--json").json["answers"] == 0


def test_a_seed_repeats_the_deal(coach):
    runs = []
    for seed in (5, 5, 6):
        coach("history", "reset", "--yes")
        runs.append(coach("--seed", seed, "-n", 30, "--json", replies=always_stand).lines[:-1])
    assert runs[0] == runs[1] != runs[2]


def test_the_file_is_what_grades(coach):
    shipped = (ROOT / "charts" / "online.yaml").read_text()
    Path("edited.yaml").write_text(shipped.replace("9,9:   P  P", "9,9:   P  S"))
    ran = coach("drill", "9,9", "--vs", 3, "--table", "edited.yaml", "--json", replies="sph")
    verdicts = ran.of_type("verdict")
    assert [verdict["result"] for verdict in verdicts] == ["correct", "exception", "wrong"]
    assert all(v["expected"] == "stand" and "better to split" in v["warning"] for v in verdicts)
    assert coach("stats", "--json").json["answers"] == 3  # an edit does not make a new table


def test_a_miss_is_priced_at_the_usual_bet(coach):
    values = load("reference/online")["ev"]["8,8 v 6"]
    coach("settings", "--bet", "$25")
    ran = coach("drill", "8,8", "--vs", 6, replies=["STAND"])
    assert f"costs ${25 * (values['split'] - values['stand']):.2f} on a $25 bet" in ran.words
    assert "8,8: always split." in ran.words


def test_the_exam_is_silent_and_covers_every_real_decision(coach):
    ran = coach("exam", "--json", "--table", "casino", replies=by_the_book("casino"))
    assert {line["type"] for line in ran.lines} == {"question", "summary"}
    assert ran.json["passed"]
    asked = ran.of_type("question")
    cells = {(points(q["cards"]), "split" in q["legal"], value_of(q["upcard"])) for q in asked}
    for upcard in [*map(str, range(2, 11)), "A"]:
        assert all(((total, False), False, upcard) in cells for total in range(8, 18))
        assert all(((total, True), False, upcard) in cells for total in range(13, 21))
        assert sum(pair and up == upcard for _, pair, up in cells) == 10


@pytest.mark.parametrize("seed", range(3))
def test_the_exam_deals_only_hands_where_the_chart_is_strictly_best(coach, seed):
    values = load("reference/single-deck")["ev"]
    book = by_the_book("single-deck")
    ran = coach("exam", "--json", "--table", "single-deck", "--seed", seed, replies=book)
    for question in ran.of_type("question"):
        cards = sorted(map(value_of, question["cards"]), key=lambda r: 1 if r == "A" else int(r))
        known = values.get(f"{','.join(cards)} v {value_of(question['upcard'])}")
        if known and "hit" in question["legal"]:
            assert book(question) == max(question["legal"], key=known.get)


def test_a_failed_or_unfinished_exam(coach):
    failed = coach("exam", "-n", 30, "--json", replies=always_stand).json
    assert (failed["answers"], failed["passed"]) == (30, False)
    assert failed["cost"] == pytest.approx(sum(miss["cost"] for miss in failed["misses"]))
    ran = coach("exam", "-n", 30, replies=["?", "q"])
    assert "no hints" in ran.out
    assert ("stopped the exam at 0 of 30" in ran.out, "FAIL" in ran.out) == (True, False)
    assert "hard" not in ran.out


def test_a_drill_that_matches_nothing_beside_others_is_named(coach):
    ran = coach("drill", "hard16", "surrender", "--table", "european", "--json")
    assert (ran.status, ran.lines[0]["type"]) == (0, "question")
    assert "allow no surrender" in ran.err


def test_mistakes_include_hands_that_only_a_mistake_leads_to(coach):
    coach("drill", "8,8", "--vs", 6, replies="h")
    coach("drill", "hard4", "--vs", 10, replies="s")
    assert {question["cards"][0] for question in questions(coach, "mistakes", n=4)} == {"8", "2"}


def test_the_smallest_usual_bet_changes_only_the_price(coach):
    coach("settings", "--bet", "0.01")
    assert all("insure" in question["legal"] for question in questions(coach, "insurance", n=5))


def test_a_miss_is_compared_with_what_was_chosen(coach):
    values = load("reference/online")["ev"]["A,A v 6"]
    said = coach("drill", "A,A", "--vs", 6, replies="s").words
    assert f"split averages +${10 * values['split']:.2f}; stand wins" in said
    assert f"averages -${-10 * values['stand']:.2f}" in said
