"""Showing cards to be counted, a group at a time."""

import time
from math import inf

from coach.practice.ports import Command, RunningPrompt
from coach.ui.layout import QUIET, text
from coach.ui.live.display import Display
from coach.ui.live.keyboard import ENTER

_LEAD_IN = 0.8  # seconds


def flash(display: Display, prompt: RunningPrompt) -> Command | None:
    """With no pace, each group waits for a key."""
    frame, (groups, pace) = display.frame, prompt
    frame.message, frame.cards, frame.status = [], (), [text("Count from 0.")]
    if pace and not _goes_on(display, {}, time.monotonic() + _LEAD_IN):
        return Command.QUIT
    for number, group in enumerate(groups, start=1):
        frame.cards, frame.status = group, [text(f"{number} of {len(groups)}", QUIET)]
        seconds = pace * len(group) if pace else inf
        if not _goes_on(display, {} if pace else {"space": "next"}, time.monotonic() + seconds):
            return Command.QUIT
    frame.cards, frame.status = (), []
    return None


def _goes_on(display: Display, keys: dict[str, str], deadline: float) -> bool:
    heard = ("q", " ", ENTER) if keys else ("q",)
    return display.one_of(heard, display.keys({**keys, "q": "quit"}), deadline) != "q"
