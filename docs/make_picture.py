"""Redraw docs/screens.svg from a simulated player's visit: python -m docs.make_picture"""

import os
import tempfile
from datetime import timedelta
from html import escape
from pathlib import Path
from random import Random
from unittest.mock import patch

from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI

from coach.app.practice.session import open_session
from coach.app.practice.today import practise
from coach.cli.app import run
from tests.desk import Desk
from tests.helpers import CHANCE, FakeClock, FakeStage, Player, grader_at, here

COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT, MARGIN = 9, 17.5, 12  # of a character and of a border, in pixels
PANEL_WIDTH, PANEL_HEIGHT = COLUMNS * WIDTH + 2 * MARGIN, ROWS * HEIGHT + 2 * MARGIN
PAPER, INK = "#14181d", "#dde1e6"
TABLE = "casino"


def practise_for_weeks(clock):
    """As a player who slips less each day."""
    rng = Random(1)
    grader = grader_at(TABLE)

    def play(hand):
        clock.elapsed += rng.lognormvariate(0.7, 0.45)
        return rng.choice(hand.legal) if rng.random() < 0.02 + days_ago / 90 else grader.play(hand)

    today = clock.time
    for days_ago in (25, 24, 22, 20, 19, 17, 16, 15, 12, 11, 9, 8, 6, 5, 4, 3, 2, 1):
        clock.time = today - timedelta(days=days_ago)
        with open_session(here(clock=clock), FakeStage(Player(play)), TABLE, None) as session:
            practise(session, 50)
    clock.time = today


def capture():
    """The lines of four screens."""
    screens = {}

    def script(desk):
        screens["home"] = desk.lines
        yield from ("c", "n", *["down"] * 5, *["right"] * 7)
        screens["chart"] = desk.lines
        yield from ("esc", "d", "o")
        yield from desk.answer(6, table=TABLE)
        yield "s"
        screens["miss"] = desk.lines
        yield "space"
        yield from desk.answer(13, table=TABLE)
        screens["results"] = desk.lines

    clock = FakeClock()
    CHANCE.seed(1)
    here().update_settings(table=TABLE, level="some")
    practise_for_weeks(clock)
    with (
        patch("coach.ui.stage.is_interactive", return_value=True),
        patch("coach.ui.stage.Terminal", return_value=Desk(script, clock, (COLUMNS, ROWS))),
    ):
        run([], here(clock=clock))
    return screens.values()


def shapes(line, top):
    column = 0
    for words, style, _ in line.render(Console()):
        style = style or Style()
        ink = style.color.get_truecolor(MONOKAI).hex if style.color else INK
        paper = style.bgcolor.get_truecolor(MONOKAI).hex if style.bgcolor else None
        if style.reverse:
            ink, paper = paper or PAPER, ink
        left = MARGIN + column * WIDTH
        if paper:
            box = f'x="{left}" y="{top}" width="{len(words) * WIDTH}" height="{HEIGHT}"'
            yield f'<rect {box} fill="{paper}"/>'
        if words.strip():
            places = [left + n * WIDTH for n, letter in enumerate(words) if letter != " "]
            weight = ' font-weight="bold"' if style.bold else ""
            opacity = ' opacity="0.6"' if style.dim else ""
            place = f'x="{" ".join(map(str, places))}" y="{top + 14}"'
            letters = escape(words.replace(" ", ""))
            yield f'<text {place} fill="{ink}"{weight}{opacity}>{letters}</text>'
        column += len(words)


def panel(lines, number):
    down, across = divmod(number, 2)
    left = across * (PANEL_WIDTH + MARGIN)
    yield f'<g transform="translate({left} {down * (PANEL_HEIGHT + MARGIN)})">'
    yield f'<rect width="{PANEL_WIDTH}" height="{PANEL_HEIGHT}" rx="8" fill="{PAPER}"/>'
    for row, line in enumerate(lines):
        yield from shapes(line, MARGIN + row * HEIGHT)
    yield "</g>"


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(COACH_HOME=home, FORCE_COLOR="1", TERM="xterm-256color")
        screens = capture()
    size = f"0 0 {2 * PANEL_WIDTH + MARGIN} {2 * PANEL_HEIGHT + MARGIN}"
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" {font}>',
        *(shape for number, screen in enumerate(screens) for shape in panel(screen, number)),
        "</svg>\n",
    ]
    Path(__file__).with_name("screens.svg").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
