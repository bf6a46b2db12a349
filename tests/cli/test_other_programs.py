"""What we hand to shells, terminals, Anki and installers works as they really behave."""

import csv
import re
import subprocess
from pathlib import Path

import pytest
import shellingham

import coach as package
from coach.formats import drill_file, exports, system_file, table_file
from coach.storage import last_drill, saved_bets, schema, settings, trip_plan
from tests.helpers import ROOT, assert_refused
from tests.terminal import Terminal

# The versions of the stored formats that each release writes. Add a line; never change one
# that has been released.
RELEASES = {"2.0.0": [6, 6, 3, 3, 2, 2, 1, 1, 1]}


def test_the_version_rises_with_any_formats_and_is_in_the_changelog():
    """pip passes over a git URL whose version is the one installed."""
    formats = schema, exports, settings, table_file, drill_file, system_file
    formats += saved_bets, trip_plan, last_drill
    assert RELEASES.get(package.__version__) == [module.VERSION for module in formats]
    assert f"## {package.__version__}" in (ROOT / "docs" / "changelog.md").read_text("utf-8")


def test_completion_is_not_installed_under_powershell(coach, monkeypatch):
    started = []
    monkeypatch.setattr(shellingham, "detect_shell", lambda: ("pwsh", "pwsh"))
    monkeypatch.setattr(subprocess, "run", lambda command, **_: started.append(command))
    assert_refused(coach("--install-completion"), "execution policy", "--show-completion")
    assert started == []


@pytest.mark.parametrize(
    "command", ["chart", "chart --format csv", "chart --format anki", "trip --format html"]
)
def test_output_is_what_would_be_printed_in_utf_8(coach, command):
    Path("café.yaml").write_text("rules: 8D S17 DAS SPL2 RSA HSA DSA LS")
    words = (*command.split(), "-t", "café.yaml")
    assert coach(*words, "--output", "out").out == "Wrote out\n"
    assert Path("out").read_text("utf-8") == coach(*words).out


def test_output_goes_by_the_files_ending_and_replaces_nothing_unasked(coach):
    Path("card.html").write_text("mine")
    for replies in ((), ["n"]):
        ran = coach("chart", "--output", "card.html", replies=replies)
        assert (ran.status, "--force" in ran.err, Path("card.html").read_text()) == (
            2,
            True,
            "mine",
        )
    said = coach("chart", "--output", "card.html", replies=["y"]).out
    assert Path(re.search(r"kept as (.*)", said)[1]).read_text() == "mine"
    assert Path("card.html").read_text().startswith("<!DOCTYPE html>")
    assert coach("chart", "--output", "card.html", "--force", "-t", "nowhere").status == 2
    assert coach("trip", "--output", "card.html", "--force").status == 0
    assert "Check at the table" in Path("card.html").read_text()


def test_a_deck_keeps_the_players_tags_makes_its_deck_and_says_what_to_pick(coach):
    ran = coach("chart", "--format", "anki")
    lines = ran.out.splitlines()
    headers = dict(line[1:].split(":") for line in lines if line.startswith("#"))
    assert (headers["tags"], {"tags column", "deck"} & set(headers)) == ("coach", set())
    notes = csv.reader(lines[len(headers) :], delimiter="\t")
    decks = {note[int(headers["deck column"]) - 1] for note in notes}
    assert decks == {"Blackjack - Online, 8 decks"}
    assert "In another language, pick it yourself" in ran.err


@pytest.mark.parametrize("term", ["xterm", "xterm-256color"])
def test_each_play_has_a_colour_of_its_own(term):
    with Terminal("chart", rows=40, TERM=term, COLORTERM="") as terminal:
        terminal.expect("Never take insurance")
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
    colours = {(c.data, c.bg) for c in cells if c.bg != "default" and c.data in "HSDPR"}
    assert len(colours) == len({colour for _, colour in colours}) == 5


def test_the_setting_for_ascii_holds_on_a_terminal_that_takes_more(coach):
    coach("settings", "--ascii")
    coach("table", "use", "online")
    with Terminal("drill", "8,8", "--vs", "6") as terminal:
        terminal.expect("split")
        terminal.press("h", then="Wrong")
        assert (terminal.text.isascii(), "+----+" in terminal.text) == (True, True)
    assert coach("learn", "--list").out.isascii()
    coach("settings", "--no-ascii")
    assert not coach("learn", "--list").out.isascii()


def test_an_empty_force_color_is_as_good_as_none():
    with Terminal("drill", "8,8", FORCE_COLOR="") as terminal:
        terminal.expect("split")
        assert b"\x1b[?1049h" in terminal.raw  # the full screen


@pytest.mark.parametrize("words", ["drill --vs", "table new x --rules", "history export --json=1"])
def test_an_error_of_typers_names_its_command(coach, words):
    command = re.sub(r"( x)? --.*", "", words)
    assert_refused(coach(*words.split()), f"For help, run: coach {command} --help")
