"""The chart as a place to work."""

import re
from pathlib import Path

import pytest

from tests.helpers import ROOT, load, points, reference_chart, value_of

UPCARDS = [*map(str, range(2, 11)), "A"]
PLAYS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


@pytest.fixture(autouse=True)
def returning_player(home):
    home.mkdir()
    (home / "settings.yaml").write_text("table: online\nlevel: some\n")


def go_to(desk, row, upcard="2"):
    """From the first cell. The row is named as the screen names it."""
    yield from ("n",) * (1 if row.startswith("Soft") else 2 if "," in row else 0)
    while f" {row} against" not in desk.words:
        yield "down"
    yield from ("right",) * UPCARDS.index(upcard)


@pytest.mark.parametrize("table", ["online", "single-deck"])
def test_every_cell_gives_the_play_of_the_reference_chart(at_screen, table):
    chart = reference_chart(table)
    seen = set()

    def script(desk):
        yield "c"
        for _ in range(3 * len(UPCARDS)):
            last = None
            while last != desk.text:
                last = desk.text
                name, upcard, play = re.search(r"\n (.*) against an? (\w+): (\w+)", last).groups()
                section, _, row = name.lower().rpartition(" ")
                row = re.search(r"\w+", row.upper())[0]
                code = chart[section or "pairs"][row][UPCARDS.index(upcard.replace("ace", "A"))]
                assert (play, f"▸{code[0]}" in last) == (PLAYS[code[0]], True)
                seen.add((name, upcard))
                yield "down"
            yield from ("home", "right")

    at_screen(script, "--table", table)
    assert len(seen) >= 270


def test_a_cell_has_its_reason_its_price_and_the_players_record(coach, clock, at_screen):
    def slowly(line):
        clock.elapsed += 4.5
        return replies.pop()

    replies = list("ppsps")
    coach("drill", "8,8", "--vs", 6, "-n", 5, "--json", replies=slowly)
    values = load("reference/online")["ev"]["8,8 v 6"]

    def script(desk):
        yield "c"
        yield from go_to(desk, "8,8", "6")
        cost = 10 * (values["split"] - values["stand"])
        desk.shows(f"choosing stand costs ${cost:.2f} on a $10 bet", "3 of 5 right, in 4.5 s")
        yield "tab"
        desk.shows("[accuracy]", "8,8 . . . .▸✗ .", "Weakest row: 8,8, 60% right")
        yield "tab"
        desk.shows("[speed]", "8,8 . . . .▸5 .", "You take over 4 s on 1 cell.")

    def with_no_pace(desk):
        yield from ("c", "shift-tab")
        desk.shows("Slowest row: 8,8, 4.5 s")

    at_screen(script)
    coach("settings", "--pace", "none")
    at_screen(with_no_pace)


def test_a_wrong_cell_in_the_players_own_chart_is_not_taught_without_a_warning(at_screen):
    shipped = (ROOT / "charts" / "online.yaml").read_text()
    Path("edited.yaml").write_text(shipped.replace("9,9:   P  P", "9,9:   P  S"))

    def script(desk):
        yield "c"
        yield from go_to(desk, "9,9")
        assert "coach works out" not in desk.words
        yield "right"
        desk.shows("9,9 against a 3: stand", "it is better to split")
        assert "costs" not in desk.words

    at_screen(script, "--table", "edited.yaml")


def test_the_record_is_of_the_last_six_answers(coach, at_screen):
    coach("drill", "8,8", "--vs", 2, replies="sss" + "p" * 5)

    def script(desk):
        yield "c"
        yield from go_to(desk, "8,8")
        desk.shows("5 of 6 right")

    at_screen(script)


def test_marked_upcards_are_drilled_and_nothing_else(at_screen):
    def script(desk):
        yield "c"
        yield from go_to(desk, "2,2", "6")
        yield from ("u", "u", "right", "u", "right", "u", "right", "u")
        desk.shows("30 cells marked")
        yield "enter"
        desk.shows("Pairs v 7-9")
        asked = yield from desk.answer(20)
        assert {question["upcard"] for question in asked} == set("789")
        assert all("split" in question["legal"] for question in asked)

    at_screen(script)


def test_marked_cells_are_drilled_and_nothing_else(at_screen):
    def script(desk):
        yield "c"
        yield from go_to(desk, "Hard 12", "3")
        yield from ("space", "n", "down", "down", "right", "space", "enter")
        asked = yield from desk.answer(10)
        cells = {(points(question["cards"]), value_of(question["upcard"])) for question in asked}
        assert cells == {((12, False), "3"), ((18, True), "4")}
        desk.shows("Marked hands", "10 of 10 right")

    at_screen(script)


def test_one_key_marks_the_weakest_row(coach, at_screen):
    coach("drill", "9,9", "--vs", 6, replies="ssspp")
    coach("drill", "8,8", "--vs", "2-6", replies="s" * 4 + "p" * 16)  # more misses, of many more
    coach("drill", "7,7", "--vs", 6, replies="s")  # too few answers to tell

    def script(desk):
        yield "c"
        desk.shows("Weakest row: 9,9, 40% right")
        yield from ("w", "enter")
        asked = yield from desk.answer(5)
        assert all(question["cards"] == ["9", "9"] for question in asked)

    at_screen(script)


def test_with_no_marks_enter_drills_the_row_and_the_cursor_is_kept(at_screen):
    def script(desk):
        yield "c"
        yield from go_to(desk, "Hard 17+")
        yield "enter"
        desk.shows("Hard 17-20 0/20")
        yield from ("esc", "c")
        desk.shows("Hard 17+ against a 2")

    at_screen(script)


def test_special_plays_can_be_marked_and_drilled(at_screen):
    def script(desk):
        yield from ("c", "n", "n", "n")
        desk.shows("Free hand")
        yield from ("r", "enter")
        desk.shows("The casino put up this one's bet")

    at_screen(script, "--table", "free-bet")
