"""Typing one row of the chart into its grid, with a key for each cell."""

from functools import partial

from coach.game.actions import KEYS
from coach.notation.replies import CHART_LETTERS, parse_reply
from coach.practice import ports
from coach.strategy.chart import CODES
from coach.strategy.prose import plural
from coach.ui.layout import BAD, text
from coach.ui.live.display import Display
from coach.ui.live.frame import Question, RecallGrid
from coach.ui.recall_grid import in_sections, recall_grid

_MARK = {"enter": "check the row"}


def ask_row(display: Display, prompt: ports.RowPrompt) -> ports.Reply:
    """Nothing is marked until Enter, so a slip of the finger can be put right."""
    frame, asked = display.frame, prompt.row
    section = next(rows for rows in in_sections(prompt.rows) if asked in rows)
    used = {CODES[code][0] for code in prompt.table.chart.codes.values()}
    plays = {key: str(play) for play, key in KEYS.items() if play in used}
    listen = partial(display.keyboard.any_key, text=True)
    if not (prompt.done or frame.message):
        frame.say([text("Type the play against each upcard, from left to right.")])
    letters = ""
    while True:
        lines = recall_grid(section, prompt.done, (asked, letters))
        frame.sheet = RecallGrid(
            lines[: -len(section)], lines[-len(section) :], section.index(asked)
        )
        left = len(asked.upcards) - len(letters)
        asking = Question(plays=plays if left else _MARK, others={"backspace": "erase"})
        key = display.key(asking, listen=listen) or ""
        if key == "q":
            return ports.Command.QUIT
        if key in ("enter", "space") and not left:
            return parse_reply(prompt, letters)
        if key == "enter" and letters:
            frame.say([text(f"This row still needs {plural(left, 'play')}.", BAD)])
        elif key == "backspace":
            letters = letters[:-1]
        elif key in CHART_LETTERS and left:
            letters += key
