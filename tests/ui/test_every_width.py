"""Every report and screen is drawn at every width, without a traceback."""

import io
from dataclasses import replace
from random import Random

import pytest
from rich.console import Console

from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.answer import Mode
from coach.practice.sitting import SittingOptions
from coach.ui import layout
from coach.ui.live.frame import Frame
from coach.ui.terminal.window import centred_page
from tests.helpers import always_stand, grader_at, stacked_shoe

WIDTHS = range(1, 121)
REPORTS = (
    "chart", "chart --blank", "chart --check", "chart --diff european", "stats", "table list",
    "table show", "drill --list", "hand 10,6 7", "drill 8,8", "exam", "play", "settings",
    "stats --full", "learn --list", "learn 8", "odds --bankroll 99", "odds -t online -t online",
    "chart --indices -t casino", "odds --counting -t casino --spread 2", "trip 2999-01-01",
    "chart -t free-bet", "chart --diff free-bet", "table show casino",
)  # fmt: skip


@pytest.mark.parametrize("command", REPORTS)
@pytest.mark.slow
def test_a_report(coach, monkeypatch, command):
    coach("drill", "-n", 30, "--json", replies=always_stand)
    # The command runs once, and what it shows is laid out again for each width.
    pages, laid_out = [], layout.lay_out_page
    monkeypatch.setattr(layout, "lay_out_page", lambda console, page: pages.append(page))
    assert coach(*command.split(), replies=["10", "s", "n", "h"]).status == 0
    assert pages
    for width in WIDTHS:
        console = Console(width=width, file=io.StringIO())
        for page in pages:
            assert max((line.cell_len for line in laid_out(console, page)), default=0) <= width


@pytest.mark.parametrize("width", [1, 2, 3, 25])
def test_whole_commands_in_a_sliver_of_a_window(coach, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    for command in ("drill 8,8", "stats", "--help", "drill --help"):
        assert coach(*command.split(), replies="s").status == 0


def test_the_screen():
    table = replace(grader_at().table, title="二十一点, a long title")
    round_ = Round(table.rules, stacked_shoe(table.rules, "8,6,8,10,3,2", Random(1)), 1000)
    for action in (Action.SPLIT, Action.HIT, Action.STAND, Action.STAND):
        round_.apply(Move(action))
        frame = Frame(table, table.title, SittingOptions(Mode.PLAY, stakes=True), view=round_.view)
        for width in WIDTHS:
            assert max(line.cell_len for line in centred_page(frame.lines, width, 24)) <= width
