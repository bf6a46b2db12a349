"""From the home screen to hands, to their results, and back."""

import re
from datetime import timedelta

import pytest

from tests.helpers import always_stand, by_the_book, points, value_of


@pytest.fixture(autouse=True)
def returning_player(home):
    home.mkdir()
    (home / "settings.yaml").write_text("table: online\nlevel: some\n")


def stored(coach):
    return coach("stats", "--json").json["answers"]


def test_one_key_deals_a_hand_and_two_deal_soft_doubles(at_screen):
    def script(desk):
        yield "enter"
        desk.shows("Today's practice", "Dealer")
        yield "esc"  # with nothing answered, there are no results
        desk.shows("Choose a drill")
        yield from "do"
        asked = yield from desk.answer(20)
        assert all(points(question["cards"])[1] for question in asked)
        desk.shows("Soft doubles", "20 of 20 right", "enter again", "esc home")
        assert "retry mistakes" not in desk.words

    assert "since you started: 20 of 20 right" in at_screen(script).out


def test_a_drill_from_the_command_line_leads_to_its_misses_to_another_and_home(coach, at_screen):
    def script(desk):
        first = yield from desk.answer(3, misses=[1])
        desk.shows("2 of 3 right", "1 mistake")
        yield "m"
        desk.shows("Your mistakes 0/1")
        (again,) = yield from desk.answer(1)
        assert value_of(again["upcard"]) == value_of(first[1]["upcard"])
        yield "enter"
        desk.shows("8,8 0/3")
        yield from desk.answer(1)
        yield "esc"
        desk.shows("1 of 1 right")
        yield "esc"
        desk.shows("Today's practice", "Not ready yet")

    assert "since you started: 4 of 5 right" in at_screen(script, "drill", "8,8", "-n", 3).out
    assert stored(coach) == 5


def test_q_in_a_drill_leaves_with_its_summary(at_screen):
    said = at_screen(lambda desk: desk.answer(2, misses=[0]), "drill", "8,8").words
    assert said.startswith("1 of 2 right")
    assert "split, not stand" in said


@pytest.mark.parametrize("arguments", ["-n 5", "drill -n 5", "drill --vs 6", "drill soft"])
def test_whoever_has_said_what_they_want_is_dealt_at_once(at_screen, arguments):
    assert at_screen(lambda desk: desk.answer(1), *arguments.split()).words.startswith("1 of 1")


def test_the_picker_shows_accuracy_and_opens_on_the_last_choice(coach, at_screen):
    coach("drill", "hard16", "--vs", 7, replies="shhh")

    def choose(desk):
        desk.shows("▸ t Today's mix")
        assert re.search(r"Stiffs .* 75%\n", desk.text)
        assert re.search(r"Pairs .* not tried\n", desk.text)
        yield from ("down",) * 6
        yield "enter"
        desk.shows("Pairs 0/20")

    def come_back(desk):
        desk.shows("▸ p Pairs")
        yield "enter"
        desk.shows("Pairs 0/20")

    at_screen(choose, "drill")
    at_screen(come_back, "drill")


@pytest.mark.parametrize("kept", ["", "drill: gone", "[", "version: 2\ndrill: soft\n"])
def test_a_last_choice_that_cannot_be_used_is_passed_over(at_screen, home, kept):
    (home / "last-drill.yaml").write_text(kept)

    def script(desk):
        desk.shows("▸ t Today's mix")
        yield "p"

    at_screen(script, "drill")
    assert ("pairs" in (home / "last-drill.yaml").read_text()) == ("version: 2" not in kept)


def test_the_picker_has_the_players_own_drills_and_names_a_bad_one(at_screen, home):
    (home / "drills").mkdir()
    (home / "drills" / "mine.yaml").write_text('name: "[bold]Nines"\nhands: 9,9\n')
    (home / "drills" / "bad.yaml").write_text("hands: nonsense\n")

    def script(desk):
        desk.shows("1 [bold]Nines", "bad.yaml")
        yield "1"
        assert desk.question["cards"] == ["9", "9"]

    at_screen(script, "drill", size=(160, 28))


def test_pairs_against_seven_to_nine_from_the_picker(at_screen):
    def script(desk):
        yield from (*["down"] * 6, "u", *"9-7", "enter")
        desk.shows("backwards")
        yield from (*"7-9", "enter", "enter")
        desk.shows("Pairs v 7-9")
        asked = yield from desk.answer(12)
        assert {question["upcard"] for question in asked} == set("789")
        assert all("split" in question["legal"] for question in asked)

    at_screen(script, "drill")


@pytest.mark.parametrize(
    ("key", "why"), [("r", "allow no surrender"), ("x", "no free hands"), ("m", "has been missed")]
)
def test_an_empty_drill_says_why_and_the_picker_stays(at_screen, key, why):
    def script(desk):
        yield key
        desk.shows("Choose a drill", why)
        yield "down"
        assert why not in desk.words

    assert at_screen(script, "drill", "--table", "shoe-h17").status == 0


def test_again_with_nothing_weak_left_leads_home(coach, at_screen):
    coach("drill", "8,8", "--vs", 6, replies="s")

    def script(desk):
        yield from desk.answer(6)
        yield "enter"
        desk.shows("Today's practice", "no hands left")

    assert at_screen(script, "drill", "weak", "-n", 6).status == 0


def test_a_miss_made_in_this_visit_is_in_the_picker_s_mistakes(at_screen):
    def script(desk):
        yield from desk.answer(1, misses=[0])
        yield from ("esc", "d", "m")
        assert desk.question["cards"] == ["8", "8"]

    at_screen(script, "drill", "8,8", "-n", 1)


def test_the_picker_does_not_call_mistakes_empty_while_it_has_older_ones(coach, at_screen):
    coach("drill", "8,8", "--vs", 6, replies="sppp")

    def script(desk):
        assert re.search(r"Mistakes .* 75%\n", desk.text)
        yield "m"
        desk.shows("these are older ones")

    at_screen(script, "drill")


def test_home_says_when_the_exam_was_too_slow(coach, clock, at_screen):
    def slowly(line):
        clock.elapsed += 5
        return by_the_book()(line)

    def script(desk):
        desk.shows("and pass the exam at 4 s a hand.")
        yield from ()

    coach("exam", "-n", 40, "--json", replies=slowly)
    at_screen(script)


def test_a_miss_keeps_its_figures_behind_a_key(at_screen):
    def script(desk):
        yield "s"
        desk.shows("split, not stand. That costs $", "8,8 P P P P ▸P")
        assert "push" not in desk.words
        yield "w"
        desk.shows("win push lose on average", "8,8: always split.")
        yield "esc"  # which closes the figures, and does not end the run
        assert ("push" in desk.words, "w why" in desk.words) == (False, True)

    at_screen(script, "drill", "8,8", "--vs", 6)


def test_the_results_say_what_changed(coach, clock, at_screen):
    coach("drill", "8,8", "--vs", 6, replies="s")
    coach("drill", "8,8", "--vs", 5, replies="p" * 6)
    coach("drill", "8,8", "--vs", 4, replies="p" * 3)
    clock.time += timedelta(days=1)

    def script(desk):
        yield from desk.answer(12)
        desk.shows("you were getting 90% of these right", "saw 1 hand for", "put right 1 hand")
        desk.shows("still knew 2 hands")
        desk.shows("2 days in a row", "practise on at least 1 more day")

    at_screen(script, "drill", "8,8", "--vs", "3-6", "-n", 12)


def test_a_screen_left_open_overnight_knows_the_new_day(coach, clock, at_screen):
    coach("drill", "8,8", "--vs", 6, replies="s")

    def script(desk):
        clock.time += timedelta(days=1)
        yield from ("c", "esc")
        desk.shows("1 to review, then")

    at_screen(script)


@pytest.mark.parametrize(
    ("misses", "offer", "leads_to"),
    [((), "take the exam now", "Exam 0/40"), ((0, 1, 2), "practise", "Today's practice")],
)
def test_a_placement_leads_to_the_exam_only_for_an_expert(
    at_screen, monkeypatch, home, misses, offer, leads_to
):
    (home / "settings.yaml").write_text("table: online\n")
    monkeypatch.setattr(
        "coach.ui.stage.StreamStage.choose", lambda _, __, choices, **how: [*choices.values()][-1]
    )

    def script(desk):
        yield "enter"
        yield from desk.answer(24, misses=misses)
        desk.shows(f"enter {offer}")
        yield "enter"
        desk.shows(leads_to)

    at_screen(script)


def test_a_lesson_leads_to_the_next_or_home(at_screen, home):
    (home / "settings.yaml").write_text("table: online\nlevel: new\nasked_about_trip: yes\n")

    def script(desk):
        yield "space"
        while "enter the next lesson" not in desk.words:
            yield from desk.answer(1)
        desk.shows("✓", "Next is lesson 9")
        yield "enter"
        desk.shows("Lesson 9 of")
        yield "esc"
        desk.shows("Your next lesson")

    at_screen(script, "learn", 8)


def test_a_lesson_s_title_is_never_cut_so_as_to_teach_something_else(at_screen):
    def script(desk):
        yield from "ml"
        yield from ("down",) * 8
        desk.shows("16 Surrender hard 16 against 9,...", "hard 16 against 9, 10 or an ace")

    at_screen(script, size=(40, 24))


def test_play_and_the_exam_lead_back_home(coach, at_screen):
    def script(desk):
        yield from ("p", "enter")
        while "Bet $" not in desk.words:
            yield "n" if "n decline" in desk.words else "s"
        yield "esc"
        desk.shows("1 round", "play money", "esc home")
        yield from ("esc", "e", "esc", "e", "enter")
        yield from desk.answer(40)
        desk.shows("PASS", "40 of 40 right")
        yield "esc"
        assert "pass the exam" not in desk.words

    at_screen(script)
    assert [exam["passed"] for exam in coach("stats", "--json").json["exams"]] == [True]


def test_the_table_the_odds_and_a_trip_need_no_command(coach, at_screen):
    def script(desk):
        yield from ("m", "t", "t", "down", "down", "enter")
        desk.shows("Casino, 6 decks · house edge 0.34%")
        yield from ("m", "o", "b", *"25", "enter", "m", *"300", "enter")
        desk.shows("240 rounds of $25", "with $300")
        yield from ("esc", "r", "d", *"2020-01-01", "enter")
        desk.shows("has passed")
        yield from (*"2026-03-11", "enter", "esc", "esc")
        desk.shows("Trip on Mar 11, in 9 days")

    at_screen(script)
    settings = coach("settings", "--json").json
    assert (settings["table"], settings["trip"]) == ("casino", "2026-03-11")


def test_counting_needs_no_command(coach, at_screen):
    coach("table", "use", "casino")

    def script(desk):
        for key, title in (("l", "Lessons"), ("c", "Get ready"), ("i", "index plays")):
            yield from ("m", "c", key)
            desk.shows(title)
            while "Today's practice" not in desk.words:
                yield "esc"
        yield "enter"
        yield from desk.answer(2, table="casino")

    assert at_screen(script).status == 0


def test_what_cannot_be_done_is_said_on_the_home_screen(at_screen):
    def script(desk):
        yield from "mce"  # this table shuffles after every round
        desk.shows("Today's practice", "counting cards does not work there")

    assert at_screen(script).status == 0


def test_escape_goes_back_one_step(at_screen):
    def script(desk):
        yield from "mtt"
        for title in ("Your table", "More", "coach"):
            yield "esc"
            assert desk.words.startswith(title)
        yield from ("d", "p", "esc")  # a drill that was chosen by mistake
        assert desk.words.startswith("Choose a drill")

    assert at_screen(script).out == ""


def test_escape_stops_a_paced_deal(at_screen):
    def script(desk):
        yield "enter"
        desk.shows("Dealer")
        yield "esc"
        while "Today's practice" not in desk.words:
            desk.shows("esc home")
            yield "esc"

    at_screen(script, "play", "--counting", "--speed", 3, "--table", "casino")


def test_time_does_not_run_out_on_a_hand_that_cannot_be_seen(coach, at_screen):
    def script(desk):
        yield from desk.resize(30, 10)
        yield from [None] * 10  # seconds
        yield from desk.resize(80, 24)
        yield "p"
        desk.shows("1/20 · 1 right in a row")

    at_screen(script, "drill", "8,8", "--vs", 6, "--time-limit", 4)
    assert stored(coach) == 1


def test_answers_given_to_another_coach_are_seen(coach, at_screen):
    def script(desk):
        coach("drill", "8,8", "--vs", 6, "--json", replies="sp")
        yield "c"
        desk.shows("Weakest row: 8,8, 50% right")

    at_screen(script)


def test_results_left_open_overnight_know_the_new_day(clock, at_screen):
    def script(desk):
        yield "p"
        clock.time += timedelta(days=1)
        yield from ("enter", "p")
        desk.shows("still knew 1 hand", "2 days in a row")

    at_screen(script, "drill", "8,8", "--vs", 6, "-n", 1)


def test_a_window_that_is_too_small_says_so_and_takes_no_answer(coach, at_screen):
    def script(desk):
        yield from desk.resize(30, 24)
        desk.shows("too small", "38 columns")
        yield "s"
        yield from desk.resize(80, 24)
        desk.shows("0/20")

    at_screen(script, "drill", "8,8")
    assert stored(coach) == 0


def test_every_screen_fits_every_size(coach, at_screen):
    coach("drill", "-n", 30, "--json", "-t", "free-bet", replies=always_stand)
    sizes = [(38, 12), (39, 40), (57, 13), (71, 24), (79, 30), (80, 30), (113, 16), (300, 90)]

    def script(desk):
        for keys in ("", "d", "c", "n n n", "enter", "s", "w", "esc", "esc s"):
            yield from keys.split()
            for size in sizes:
                yield from desk.resize(*size)  # the desk checks each frame's size
                desk.shows("q quit")

    at_screen(script, "--table", "free-bet")


def test_home_says_ready_only_when_stats_does(coach, clock, at_screen):
    def script(desk):
        is_ready = ready_by_stats
        assert ("Ready for the table" in desk.words, "░" in desk.words) == (is_ready, not is_ready)
        yield from ()

    for _ in range(3):
        coach("-n", 170, "--json", replies=by_the_book())
        ready_by_stats = coach("stats", "--json").json["ready"]
        at_screen(script)
        clock.time += timedelta(days=1)
    coach("exam", "-n", 40, "--json", replies=by_the_book())
    ready_by_stats = coach("stats", "--json").json["ready"]
    assert ready_by_stats
    at_screen(script)
