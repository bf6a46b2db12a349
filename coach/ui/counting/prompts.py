"""Asking for a count: the discard tray, and the questions in words and in JSON."""

from rich.text import Text

from coach.game.cards import ranks_of
from coach.practice.ports import CountPrompt, DecksPrompt, RunningPrompt, Tray, TruePrompt
from coach.strategy.prose import signed
from coach.ui.fields import Document
from coach.ui.layout import ACCENT, QUIET, Block, drawn, text

SHUFFLED = "Shuffled: count from 0."
_EIGHTHS = " ▏▎▍▌▋▊▉"
_TRAY_WIDTH = 28


def tray_line(tray: Tray) -> Text:
    """Full would be the whole shoe. Like a real one, it has no marks."""
    whole, part = divmod(round(8 * _TRAY_WIDTH * tray.discards / (52 * tray.decks)), 8)
    cards = drawn(("█" * whole + _EIGHTHS[part]).ljust(_TRAY_WIDTH)[:_TRAY_WIDTH])
    return Text.assemble((drawn("│"), QUIET), (cards, ACCENT), (drawn("│"), QUIET))


def tray_picture(tray: Tray) -> Block:
    top, bottom = (text(drawn(f"{a}{'─' * _TRAY_WIDTH}{b}"), QUIET) for a, b in ("╭╮", "╰╯"))
    return [text("Discard tray", QUIET), top, *[tray_line(tray)] * 3, bottom]


def count_question(prompt: CountPrompt) -> str:
    match prompt:
        case RunningPrompt(groups):
            return "Running count" if groups else "Count check. Running count"
        case DecksPrompt(tray):
            return f"Decks left, of {tray.decks}"
        case TruePrompt():
            return "True count"


def count_facts(prompt: CountPrompt, style: str = "") -> Block:
    """All that there is to go on, at once."""
    match prompt:
        case RunningPrompt(groups):
            return [text("  ".join(",".join(ranks_of(group)) for group in groups))] * bool(groups)
        case DecksPrompt(tray):
            return tray_picture(tray)
        case TruePrompt(running, decks_left):
            return [text(f"Running count {signed(running)}, decks left {decks_left:g}", style)]


def count_prompt_fields(prompt: CountPrompt) -> Document:
    match prompt:
        case RunningPrompt(groups):
            shown = [card.rank for group in groups for card in group]
            return {"ask": "running", **({"cards": shown} if shown else {})}
        case DecksPrompt(tray):
            return {"ask": "decks", **tray._asdict()}
        case TruePrompt():
            return {"ask": "true", **prompt._asdict()}
