"""Redraw docs/drill.svg from a real drill: python -m docs.make_picture"""

import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.terminal import AS_INSTALLED, Terminal

WIDTH, HEIGHT, MARGIN = 9, 17.5, 14  # of a character cell and the border, in pixels
INK = {"default": "#dde1e6", "red": "#ff7b72", "green": "#7ee787", "cyan": "#56d4dd"}


def capture():
    arguments = ("drill", "soft18", "--vs", "9", "--seed", "4")
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(
            *arguments, command=AS_INSTALLED, COACH_HOME=home, TERM="xterm-256color"
        ) as terminal,
    ):
        terminal.expect("q quit")
        terminal.press("s", then="space next")
        terminal.pause(0.2)
        return terminal.screen, len(terminal.text.rstrip().splitlines())


def shapes(screen, row):
    top = MARGIN + row * HEIGHT
    cells = [(column, screen.buffer[row][column]) for column in range(screen.columns)]
    for (ink, paper, bold), run in groupby(cells, key=lambda c: (c[1].fg, c[1].bg, c[1].bold)):
        run = list(run)
        if paper != "default":
            box = f'x="{MARGIN + run[0][0] * WIDTH}" y="{top}" width="{len(run) * WIDTH}"'
            yield f'<rect {box} height="{HEIGHT}" fill="#{paper}"/>'
        if shown := [(column, cell.data) for column, cell in run if cell.data != " "]:
            places = " ".join(str(MARGIN + column * WIDTH) for column, _ in shown)
            style = f'fill="{INK.get(ink, "#" + ink)}"' + ' font-weight="bold"' * bold
            letters = escape("".join(letter for _, letter in shown))
            yield f'<text x="{places}" y="{top + 14}" {style}>{letters}</text>'


def main():
    screen, rows = capture()
    size = f"0 0 {2 * MARGIN + screen.columns * WIDTH} {2 * MARGIN + rows * HEIGHT}"
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" {font}>',
        '<rect width="100%" height="100%" rx="8" fill="#14181d"/>',
        *(shape for row in range(rows) for shape in shapes(screen, row)),
        "</svg>\n",
    ]
    Path(__file__).with_name("drill.svg").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
