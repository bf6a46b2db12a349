"""What it takes to pass a lesson, or to have it ticked off."""

from itertools import count
from pathlib import Path

import pytest

from coach.learning.answer import Context
from tests.cli.test_true_statements import lesson_called, ticks
from tests.helpers import by_the_book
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
        memory_of(answer("10,3 v 2", "s", context=Context(lesson=lesson)))
        for lesson in ("stand hard 13 v 2", None)
    )
    assert just_read.due < unprompted.due
