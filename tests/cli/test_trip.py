"""`coach trip`, and the deck for Anki."""

import csv
import re
from html import unescape
from pathlib import Path

import pytest

from tests.helpers import always_stand, assert_refused, by_the_book

NASTY = r'"<b>x</b>::y\t\n#deck:z"'


@pytest.fixture
def nasty(coach):
    Path("odd.yaml").write_text(f"name: {NASTY}\nrules: 6D S17 DAS\n")
    return "odd.yaml"


def test_the_day_is_set_kept_and_cleared(coach):
    assert coach("trip", "--json").json["date"] is None
    found = coach("trip", "2999-01-01", "--json").json
    assert (found["date"], found["ready"], found["minutes_a_day"]) == ("2999-01-01", False, 5)
    assert coach("settings", "--json").json["trip"] == "2999-01-01"
    assert coach("trip", "none", "--json").json["minutes_a_day"] is None


@pytest.mark.parametrize(
    ("day", "remedy"), [("2999-02-30", "YYYY-MM-DD"), ("2001-01-01", "a later day")]
)
def test_an_impossible_day_is_refused_and_changes_nothing(coach, day, remedy):
    coach("trip", "2999-01-01", "--json")
    assert_refused(coach("trip", day), "DATE", remedy)
    assert coach("trip", "--json").json["date"] == "2999-01-01"


@pytest.mark.parametrize(
    "damage", ["", "minutes: [", "version: 9", "trip: 1\nuntil: 2\nminutes: x"]
)
def test_a_damaged_plan_is_made_afresh(coach, home, damage):
    coach("trip", "2999-01-01", "--json")
    (home / "trip-plan.yaml").write_text(damage)
    assert coach("trip", "--json").json["minutes_a_day"] == 5


def test_the_weakest_hands_are_the_players_own_misses_dearest_first(coach):
    coach("drill", "soft18", "--vs", 9, "-n", 1, replies="s")
    coach("drill", "hard13", "--vs", 2, "-n", 1, replies="s")
    coach("drill", "10,10", "--vs", 6, "-n", 1, replies="p")
    weakest = coach("trip", "--json").json["weakest"]
    assert [[*entry.values()][:4] for entry in weakest] == [
        ["pairs", "10", "6", "stand"],
        ["soft", "18", "9", "hit"],
    ]
    assert "10,10 v 6: stand soft 18 v 9: hit" in coach("trip").words


def test_the_rules_to_confirm_lead_with_the_payout_and_mark_what_was_assumed(coach):
    check = coach("trip", "-t", "casino", "--json").json["check"]
    assert check[:2] == ["blackjack pays 3:2", "6 decks (assumed)"]
    assert "no re-splitting aces (assumed)" in check


@pytest.mark.parametrize("columns", [40, 80])
def test_it_is_one_screen(coach, monkeypatch, columns):
    coach("exam", "--json", replies=always_stand)
    monkeypatch.setenv("COLUMNS", str(columns))
    assert len(coach("trip", "2999-01-01", "-t", "casino").out.splitlines()) < 24


@pytest.mark.parametrize("columns", [40, 80])
def test_so_are_the_stats_with_every_reason_on_them(coach, monkeypatch, columns):
    coach("trip", "2999-01-01", "--json")
    coach("exam", "--json", replies=always_stand)
    monkeypatch.setenv("COLUMNS", str(columns))
    shown, reasons = coach("stats"), coach("stats", "--json").json["not_ready"]
    assert len(shown.out.splitlines()) < 24
    assert [reason in shown.words for reason in reasons] == [True] * 4


def test_a_chart_with_a_costly_mistake_stands_in_the_way_and_its_deck_says_so(coach):
    card = coach("chart", "--format", "yaml").out
    Path("bad.yaml").write_text(re.sub(r"(?m)^(\s*\S?10,10\S*\s+\[?)S", r"\1P", card))
    assert "Your chart has mistakes" in coach("trip", "-t", "bad.yaml").words
    assert "Your chart" not in " ".join(coach("stats", "--json").json["not_ready"])
    (back,) = [
        back for _, back in notes(coach, "-t", "bad.yaml").values() if "coach works out" in back
    ]
    assert (
        "Your chart says split on 10,10 v 2, but coach works out that it is better to stand" in back
    )


def test_the_printed_page_has_the_reasons_the_cost_and_the_card(coach, nasty):
    page, odds = coach("trip", "--format", "html", "-t", nasty).out, coach("odds", "-t", nasty)
    cost = odds.words.split("it costs ")[1].split()[0]
    assert f"cost about {cost} on average, if you play by the chart" in page
    assert all(
        reason in unescape(page) for reason in coach("stats", "--json").json["not_ready"][:1]
    )
    assert (page.count("<table>"), "<b>x" in page) == (3, False)


def notes(coach, *options):
    lines = coach("chart", "--format", "anki", *options).out.splitlines()
    rows = list(csv.reader(lines[6:], delimiter="\t"))
    assert len({row[0] for row in rows}) == len(rows)
    return {id_: (front, back) for id_, front, back, _ in rows}


def test_each_note_gives_the_published_play_and_a_reason(coach):
    deck, book = notes(coach), by_the_book()
    for front, back in deck.values():
        cards, upcard, *after_split = front[3:].split("</b>")[0].replace(" v ", " ").split()
        cards = cards.split(",")
        legal = ["hit", "stand"] + ["double"] * (len(cards) == 2)
        legal += ["surrender"] * (len(cards) == 2 and not after_split)
        legal += ["split"] * (len(cards) == 2 and len(set(cards)) == 1)
        legal = ["decline"] if "Insurance" in front else legal
        play, reason = back.split("<br><br>")
        line = {"type": "decision", "cards": cards, "upcard": upcard, "legal": legal}
        assert (play.lower(), reason[-1]) == (f"<b>{book(line)}</b>", ".")
    assert 250 < len(deck) < 360
    assert deck["coach-8D-S17-DAS-SPL2-RSA-HSA-DSA-LS-3:2-pairs-10-6-0"][0].startswith(
        "<b>10,10 v 6"
    )


def test_the_weak_deck_drops_what_is_shown_and_keeps_the_ids(coach):
    assert_refused(coach("chart", "--format", "anki", "--weak"), "no hands yet", "leave out --weak")
    assert_refused(coach("chart", "--weak"), "--format anki")
    coach("drill", "10,10", "--vs", 6, "-n", 1, replies="s")
    coach("drill", "hard5", "--vs", 6, "-n", 1, replies="s")
    whole, weak = set(notes(coach)), set(notes(coach, "--weak"))
    changes = [[id_.split("3:2-")[1] for id_ in ids] for ids in (whole - weak, weak - whole)]
    assert changes == [["pairs-10-6-0"], ["hard-5-6-0"]]


def test_a_tables_name_stays_text_in_the_deck(coach, nasty):
    deck = coach("chart", "--format", "anki", "-t", nasty).out
    headers = [line for line in deck.splitlines() if line.startswith("#")]
    rows = list(csv.reader(deck.splitlines()[len(headers) :], delimiter="\t"))
    assert {row[3] for row in rows} == {"Blackjack - <b>x</b>:y  #deck:z"}
    assert not any("x</b>" in field for row in rows for field in (*headers, *row[:3]))


@pytest.mark.parametrize(
    ("table", "bets", "lasts"),
    [("casino", 36, 0.9552), ("single-deck", 39, 0.9559)],
)
@pytest.mark.slow
@pytest.mark.precise
def test_the_money_to_bring_lasts_as_often_as_in_an_independent_simulator(
    coach, table, bets, lasts
):
    """That played 200,000 visits with so many bets. With one bet fewer, under 95% lasted."""
    found = coach("trip", "-t", table, "--json").json
    assert (found["bring"], found["rounds"]) == (f"{10 * bets}.00", 240)
    assert found["chance_to_last"] == pytest.approx(lasts, abs=0.003)


def test_the_money_to_bring_is_the_least_that_the_odds_call_safe_enough(coach):
    coach("settings", "--bet", 25)
    found = coach("trip", "--json").json
    bring = round(float(found["bring"]))

    def lasts(money):
        return 1 - coach("odds", "--bankroll", money, "--json").json["tables"][0]["chance_broke"]

    assert lasts(bring - 25) < 0.95 <= lasts(bring) == pytest.approx(found["chance_to_last"])
    said = f"Bring ${bring:,} for a {found['chance_to_last']:.0%} chance of lasting the visit."
    assert said in coach("trip").words
    assert said in coach("trip", "--format", "html").out


def test_a_player_who_makes_mistakes_is_told_to_bring_more(coach):
    by_the_chart = float(coach("trip", "--json").json["bring"])
    coach("exam", "--json", replies=always_stand)
    assert float(coach("trip", "--json").json["bring"]) > by_the_chart + 100


@pytest.mark.parametrize(
    ("table", "has", "lacks"),
    [
        ("casino", "Surrender:", "face down"),
        ("single-deck", "face down", "Surrender:"),
        ("free-bet", "unless the casino is paying", "beside the first"),
    ],
)
def test_the_printed_page_has_the_signals_for_this_tables_plays(coach, table, has, lacks):
    page = coach("trip", "-t", table, "--format", "html").out
    assert all(words in page for words in ("Hand signals", "tap the table", "two fingers", has))
    assert lacks not in page
