"""What it takes to pass a lesson, or to have it ticked off."""

from itertools import count
from pathlib import Path

import pytest

from coach.learning.answer import AnswerContext
from tests.cli.test_true_statements import lesson_called, page_of, ticks
from tests.helpers import by_the_book, points, value_of
from tests.learning.test_promises import answer, memory_of

LESSON = "Double hard 11 against 2 to 10"  # nine cells, so three are enough


def is_ticked_after(coach, upcards, replies="d"):
    """One two-card 11 against each upcard, outside the lesson."""
    Path("elevens.yaml").write_text("hands: hard 11\nforms: opening\n")
    for upcard in upcards:
        coach("drill", "elevens.yaml", "--vs", upcard, "-n", 1, "--seed", 1, replies=replies)
    return lesson_called(coach, LESSON, "online") in ticks(coach)


@pytest.mark.parametrize(
    ("upcards", "ticked"), [((2, 6, 10), True), ((3, 6, 10), False), ((2, 6, 9), False)]
)
def test_a_lesson_needs_both_ends_of_its_upcards(coach, upcards, ticked):
    assert is_ticked_after(coach, upcards) == ticked


def test_a_miss_holds_a_lesson_back_until_it_has_been_right_twice_running(coach):
    assert not is_ticked_after(coach, (6,), replies="h")
    assert not is_ticked_after(coach, (2, 6, 10))
    assert is_ticked_after(coach, (6,))


def test_hinted_answers_do_not_tick_off_a_lesson(coach):
    assert not is_ticked_after(coach, (2, 6, 10), replies="?d")
    assert coach("stats", "--json").json["correct"] == 3


@pytest.mark.parametrize("missed", [5, 6, 7, 8])
def test_a_lesson_ends_on_three_right_answers(coach, missed):
    book, asked = by_the_book(), count(1)

    def reply(line):
        if line["type"] == "page":
            return ""
        if next(asked) != missed:
            return book(line)
        return "hit" if book(line) == "stand" else "stand"

    number = lesson_called(coach, LESSON, "online")
    ran = coach("learn", number, "--seed", 1, "--json", replies=reply)
    results = [verdict["result"] for verdict in ran.of_type("verdict")]
    assert (ran.json["passed"], results.count("wrong")) == (True, 1)
    assert "wrong" not in results[-3:]


def test_a_quick_first_answer_shows_what_was_known_already_only_outside_a_lesson():
    just_read, unprompted = (
        memory_of(answer("10,3 v 2", "s", context=AnswerContext(lesson=lesson)))
        for lesson in ("stand hard 13 v 2", None)
    )
    assert just_read.due < unprompted.due


def hands_in(coach, title):
    book, number = by_the_book(), lesson_called(coach, title, "online")
    ran = coach(
        "learn", number, "--json", replies=lambda line: "" if "text" in line else book(line)
    )
    assert ran.json["passed"]
    return [
        (*points(line["cards"]), value_of(line["upcard"])) for line in ran.lines if "legal" in line
    ]


@pytest.mark.parametrize(
    ("title", "total", "upcards"),
    [("Stand on hard 12", 12, {"3", "4", "6", "7"}), ("Split 9s", 18, {"2", "7", "9", "10"})],
)
def test_a_rule_is_practised_on_both_sides_of_its_edges(coach, title, total, upcards):
    assert {up for n, soft, up in hands_in(coach, title) if (n, soft) == (total, False)} >= upcards


def test_a_lesson_is_not_padded_with_made_hands(coach):
    assert max(total for total, _, _ in hands_in(coach, "Stand on hard 13")) <= 16


def test_the_tempting_mistakes_are_taught_as_they_stand_at_this_table(coach):
    assert {(20, False, "6"), (8, False, "6")} <= set(hands_in(coach, "Tempting"))
    said = page_of(coach, lesson_called(coach, "Tempting", "online"), "online")
    assert "Never split 10,10 or 5,5. Never double hard 7, hard 8, soft 19 or soft 20." in said
    said = page_of(coach, lesson_called(coach, "Tempting", "single-deck"), "single-deck")
    assert "Double hard 8 only against 5 and 6. Double soft 19 only against 6." in said


def test_the_new_pages_come_after_the_charts_lessons(coach):
    titles = [lesson["title"] for lesson in coach("learn", "--list", "--json").json["lessons"]]
    assert (titles[6], titles[7][:8]) == ("Insurance", "Stand on")
    assert titles[24:] == ["Tempting mistakes", "At a real table", "Side bets"]


@pytest.mark.parametrize(
    ("row", "upcard", "reply", "second"),
    [
        (
            "hard12",
            2,
            "s",
            "Note where the rule stops: on hard 12, hit against 3 but stand against 4.",
        ),
        (
            "hard17",
            8,
            "h",
            "Note where the rule stops: against 8, stand on hard 17 but hit hard 16.",
        ),
        ("10,10", 6, "p", "Remember it this way: never split 10,10, whatever the dealer shows."),
    ],
)
def test_a_reason_that_did_not_help_is_not_repeated(coach, row, upcard, reply, second):
    ran = coach("drill", row, "--vs", upcard, "-n", 2, "--seed", 1, replies=[reply] * 2)
    assert second in ran.words.split("2/2.")[1]
    assert second not in ran.words.split("2/2.")[0]
