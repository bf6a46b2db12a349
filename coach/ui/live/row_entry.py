"""Typing one row of the chart into its grid, with a key for each cell."""

from functools import partial

from coach.game.actions import ACTION_KEYS
from coach.notation.replies import CHART_LETTERS, parse_reply
from coach.practice import ports
from coach.strategy.chart import CODES
from coach.strategy.prose import plural
from coach.ui.layout import BAD, text
from coach.ui.live.display import Display
from coach.ui.live.frame import Question, RecallGrid
from coach.ui.recall_grid import group_by_section, recall_grid

_SUBMIT_KEY = {"enter": "check the row"}


def ask_row(display: Display, prompt: ports.RowPrompt) -> ports.Reply:
    """Ask for a chart row from memory, a key for each upcard, and return the reply.

    Nothing is graded until Enter, so a slip of the finger can be corrected.
    """
    frame = display.frame
    asked = prompt.row
    section = next(rows for rows in group_by_section(prompt.rows) if asked in rows)
    plays_in_chart = {CODES[code][0] for code in prompt.table.chart.codes.values()}
    plays = {key: str(play) for play, key in ACTION_KEYS.items() if play in plays_in_chart}
    listen = partial(display.keyboard.read_any_key, text=True)
    if not (prompt.done or frame.message):
        frame.set_message([text("Type the play against each upcard, from left to right.")])
    letters = ""
    while True:
        lines = recall_grid(section, prompt.done, (asked, letters))
        headings = lines[: -len(section)]
        row_lines = lines[-len(section) :]
        frame.recall_grid = RecallGrid(headings, row_lines, section.index(asked))
        cells_left = len(asked.upcards) - len(letters)
        question = Question(
            plays=plays if cells_left else _SUBMIT_KEY, others={"backspace": "erase"}
        )
        key = display.ask_for_key(question, listen=listen) or ""
        if key == "q":
            return ports.Command.QUIT
        if key in ("enter", "space") and not cells_left:
            return parse_reply(prompt, letters)
        if key == "enter" and letters:
            frame.set_message([text(f"This row still needs {plural(cells_left, 'play')}.", BAD)])
        elif key == "backspace":
            letters = letters[:-1]
        elif key in CHART_LETTERS and cells_left:
            letters += key
