"""Speed as something to learn: which hands are slow, and what is done about them."""

from datetime import timedelta

import pytest

from coach.learning.stats import StatsFilter, tally_of
from tests.bench.scheduler import coach as coached
from tests.bench.speed import practise
from tests.helpers import assert_refused, by_the_book, grader_at, here, points, surveyed
from tests.learning.test_promises import answer, memory_of
from tests.learning.test_scheduler import Practice

book = by_the_book()


def timed(*seconds, cards="10,3 v 2"):
    return memory_of(*(answer(cards, "s", ms=round(1000 * one)) for one in seconds))


@pytest.mark.parametrize(
    ("times", "usual", "is_slow"),
    [
        ([2], 2, False),
        ([4], 4, False),
        ([7], 7, True),
        ([7, 2], 2, False),
        ([7, 6, 2], 6, True),
        ([7, 6, 2, 3], 3, False),
        ([1, 2, 25], 2, False),  # one interruption among quick answers
        ([1, 2, 9, 8], 8, True),
        ([25], None, False),  # which may have been one
        ([25, 20], 20, True),
        ([300, 300, 300], None, False),
        ([7, 300], 7, True),
    ],
)
def test_a_hands_usual_time(times, usual, is_slow):
    memory = timed(*times)
    assert (memory.typical_seconds(4), memory.is_slow(4)) == (usual, is_slow)


def test_one_interruption_leaves_a_hand_solid():
    for memory in (timed(1, 1, 20), timed(300)):
        assert memory.mastery(memory.day, 4) == "solid"


def test_a_hand_that_is_interrupted_every_time_is_not_called_solid():
    memory = timed(31, 31)
    assert [memory.mastery(memory.day, pace) for pace in (4, None)] == ["slow", "solid"]


def test_an_interrupted_first_answer_is_not_taken_as_known_already():
    assert timed(300).due < timed(1).due


def test_a_long_hand_is_allowed_longer():
    assert [timed(seconds, cards="10,2,A,A v 2").is_slow(4) for seconds in (6, 6.1)] == [
        False,
        True,
    ]


def test_a_miss_and_a_hinted_answer_have_no_time():
    others = answer("10,3 v 2", "h", ms=9000), answer("10,3 v 2", "s", ms=9000, hinted=True)
    assert memory_of(*others).typical_seconds(4) is None


@pytest.mark.parametrize(("away", "pace"), [(0, 3), (1, 3), (2, 3), (3, (37 * 3 + 30) / 38)])
def test_a_few_interruptions_are_left_out_of_a_pace(away, pace):
    first = answer("10,3 v 2", "s")
    given = [answer("10,3 v 2", "s", ms=200_000 if n < away else 3000) for n in range(40)]
    with here().history() as log:
        for one in given:
            log.add(one)
        stored = log.tallies(StatsFilter(None)).by_item[first.item]
    assert stored.pace == tally_of(given).pace == pytest.approx(pace)


def slow_on_soft_18(clock):
    def reply(line):
        clock.elapsed += 7 if points(line["cards"]) == (18, True) else 1
        return book(line)

    return reply


def test_stats_and_the_slow_drill_have_just_the_slow_hands(coach, clock):
    assert_refused(coach("drill", "slow"), "has nothing yet", "over 4 s")
    player = slow_on_soft_18(clock)
    coach("drill", "soft17-19", "--vs", "7-10", "-n", 30, "--json", replies=player)
    slowest = coach("stats", "--json").json["slowest"]
    assert {(hand["section"], hand["row"]) for hand in slowest} == {("soft", "18")}
    assert {hand["upcard"] for hand in slowest} == {"7", "8", "9", "10"}
    assert all(4 < hand["seconds"] <= 7 for hand in slowest)
    assert "over 4 s on 4 hands. To speed up, run: coach drill slow" in coach("stats").words
    assert "soft 18 v 9" in coach("stats", "--full").words.split("Hands that take you over")[1]

    dealt = coach("drill", "slow", "-n", 20, "--json", replies=book).of_type("question")
    assert {points(question["cards"]) for question in dealt} == {(18, True)}
    assert coach("stats", "--json").json["slowest"] == []


def test_a_hand_that_is_still_being_missed_is_not_called_slow(coach, clock):
    coach("drill", "soft18", "--vs", 9, "-n", 2, "--json", replies=slow_on_soft_18(clock))
    coach("drill", "soft18", "--vs", 9, replies="s")
    assert coach("stats", "--json").json["slowest"] == []


def test_with_no_pace_the_slowest_are_listed_and_nothing_is_scheduled_for_it(coach, clock):
    coach("settings", "--pace", "none")
    coach("drill", "soft", "-n", 60, "--json", replies=slow_on_soft_18(clock))
    slowest = coach("stats", "--json").json["slowest"]
    assert (len(slowest), slowest[0]["row"]) == (20, "18")
    assert slowest[-1]["seconds"] <= 1
    assert coach("drill", "slow").status == 0
    assert "To speed up" not in coach("stats").words
    assert_refused(coach("drill", "weak"), "has nothing yet")


def test_the_daily_practice_returns_to_slow_hands(coach, clock):
    player = slow_on_soft_18(clock)
    coach("drill", "8,8", "soft18", "--vs", "7,8", "-n", 8, "--json", replies=player)
    clock.time += timedelta(hours=1)
    dealt = coach("-n", 90, "--json", replies=player).of_type("question")
    again = [q for q in dealt if points(q["cards"]) == (18, True) and q["upcard"] in "78"]
    assert len(again) >= 4


def test_slow_hands_wait_until_the_misses_are_put_right():
    practice = Practice()

    def play(hand):
        practice.clock.elapsed += 7
        return "hit" if "hit" in hand.legal else "insure"

    answers = practice.run(play, 60)
    known = [answer.item for answer in answers if answer.right]
    assert len(known) == len(set(known)) > 5


@pytest.mark.slow
def test_a_simulated_players_slow_hands_are_found_and_brought_up_to_pace():
    """Uniform flashcards need about 3,000 answers."""
    real = [decision for decision in surveyed(grader_at()).decisions if not decision.obvious]
    found, answers = practise(coached, real, seed=1, most=1000)
    assert (found >= 12, answers < 1000) == (True, True)
