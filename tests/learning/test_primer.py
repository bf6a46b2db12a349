"""The first lessons, which are played."""

import re

import pytest

from tests.desk import KEYS
from tests.helpers import here

TABLES = ["casino", "european", "free-bet", "single-deck", "australian", "6D H17 PEEKA 6CC DAH LS"]
# Each of these is explained by the first sentence that uses it, which has these words.
EXPLAINED = {
    r"\bdealer": "plays for the casino",
    r"\bhit": "take another card",
    r"\bstand": "to keep these",
    r"\bbust": "go over 21 is to bust",
    "upcard": "is called the upcard",
    "hole card": "called the hole card",
    r"\bpush": "is called a push",
    r"\bround": "is called a round",
    "house edge": "called the house edge",
    r"\bsoft": "is called soft",
    r"\bhard": "is called hard",
    r"\bdouble": "add a second bet",
    r"\bpair": "are a pair",
    r"\bsplit": "hand of its own",
    "surrender": "half of your bet back",
    "blackjack": "make a blackjack",
    "peek": "called peeking",
    "insur": "make an extra bet",
    "even money": "sure win",
    "free hand": "called a free hand",
    "charlie": "called a Charlie",
    r"\bdeck": "or pack",
    r" v \d": "against the dealer's 5",
    r"\bshoe": "called the shoe",
    r"\bchart": "are your chart",
}


def take_lesson(coach, number, table):
    """As a player who tries each answer in turn."""
    tried = {}

    def reply(line):
        answers = list(line.get("legal") or line.get("options") or [""])
        question = str(line)
        tried[question] = tried.get(question, -1) + 1
        return answers[tried[question] % len(answers)]

    ran = coach("learn", number, "-t", table, "--json", replies=reply)
    assert ran.json["passed"]
    return ran.lines


def pages_in(lines):
    for line in lines:
        if words := line.get("coaching") or " ".join(line.get("text") or line.get("reasons") or []):
            yield words


def primer_at(coach, table, numbers=range(1, 8)):
    return [page for number in numbers for page in pages_in(take_lesson(coach, number, table))]


@pytest.mark.parametrize("table", TABLES)
def test_no_page_is_long_and_each_word_is_explained_where_it_first_comes(coach, table):
    pages = primer_at(coach, table)
    assert max(len(page.split()) for page in pages) <= 50
    for word, explanation in EXPLAINED.items():
        first = next((page for page in pages if re.search(word, page.lower())), explanation)
        assert explanation in first, word


def test_it_opens_on_a_decision_and_asks_again_after_a_miss(coach):
    first, miss, again, right, *_ = coach("learn", "--json", replies=["s", "h"]).lines
    assert (first["type"], first["legal"], again) == ("question", ["hit", "stand"], first)
    assert (miss["result"], miss["expected"], right["result"]) == ("wrong", "hit", "correct")
    assert miss["reasons"] == ["No card can take 8 over 21, so hit."]


def test_a_play_that_is_not_taught_yet_is_no_answer(coach):
    ran = coach("learn", "--json", replies=["d", "?", "u"])
    assert [line["message"] for line in ran.of_type("invalid")] == [
        "For now, just hit or stand.",
        "This lesson has no hints.",
        "This lesson has no undo.",
    ]


def test_its_answers_are_in_no_figure_and_cost_no_chips(coach):
    primer_at(coach, "online")
    assert coach("stats", "--json").json["answers"] == 0
    assert coach("play", "--json").lines[0]["bankroll"] == "1000.00"
    assert coach("history", "export", "all.csv").status == 0
    coach("history", "reset", "--yes")
    assert coach("history", "import", "all.csv").status == 0
    assert coach("learn", "--json").json["lesson"] == 8


@pytest.mark.parametrize(
    ("table", "lesson", "says", "does_not_say"),
    [
        ("free-bet", 5, "free on two cards that make hard 9 to 11", "as large as the first"),
        ("free-bet", 3, "exactly 22", "Charlie"),
        ("casino", 5, "surrender", "free"),
        ("european", 5, "only on hard 9 to 11", "you may also surrender"),
        ("european", 6, "takes every bet", "peeking"),
        ("casino", 6, "peeking", "takes every bet"),
        ("casino", 7, "even money", "one deck"),
        ("single-deck", 7, "one deck", "even money"),
        ("single-deck", 6, "6 for every 5 that you bet: here, $12", "3 for every 2"),
        ("shoe-h17", 4, "hits on soft 17", "every 17"),
    ],
)
def test_it_follows_the_tables_rules(coach, table, lesson, says, does_not_say):
    said = " ".join(primer_at(coach, table, [lesson]))
    assert (says in said, does_not_say in said) == (True, False)


@pytest.mark.parametrize("bet", ["0.01", "10.01"])
def test_a_bet_with_no_exact_half_does_not_spoil_the_lesson_on_insurance(coach, bet):
    coach("settings", "--bet", bet)
    lines = take_lesson(coach, 7, "6D S17 SPL2 LS $0.01-$100")
    assert lines[0]["legal"] == ["insure", "decline"]


def test_its_money_is_the_players_own(coach):
    coach("settings", "--currency", "£", "--bet", 25)
    said = " ".join(primer_at(coach, "casino"))
    assert ("3:2 pays £37.50 and 6:5 only £30" in said, "$" in said) == (True, False)


@pytest.mark.parametrize("size", [(80, 24), (40, 24)])
def test_on_the_screen_one_lesson_leads_to_the_next_and_every_word_fits(at_screen, size):
    here().update_settings(table="free-bet", level="new", asked_about_trip=True)

    def script(desk):
        free_doubles = 0
        while "Next is lesson 8" not in desk.words:
            assert desk.words.startswith("Lesson")
            free_doubles += "d free double" in desk.words
            if "go on" in desk.words or "space next" in desk.words:
                yield "space"
            elif "a b answer" in desk.words:
                yield "b"
            else:
                said = re.search(
                    r"Not quite.*?(hit|stand|double|split|[Dd]ecline)( it)?\.", desk.words
                )
                yield KEYS[said[1].lower()] if said else "y" if "y insure" in desk.words else "s"
        assert free_doubles

    at_screen(script, "learn", size=size)
