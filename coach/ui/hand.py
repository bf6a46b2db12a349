"""One hand's answer: the play, what each action is worth, and why."""

from collections.abc import Sequence

from rich.text import Text

from coach.game.actions import Action
from coach.strategy.advice import Advice
from coach.strategy.explain import listed
from coach.strategy.flips import Flip
from coach.strategy.table import Table
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, bar, drawn, stacked, text


def advice_report(table: Table, advice: Advice, width: int) -> Block:
    total = f"{'soft' if advice.soft else 'hard'} {advice.total}"
    split = f", one of {advice.hands} hands" if advice.hands > 1 else ""
    headline = Text.assemble(
        (advice.action.upper(), f"bold {ACCENT}"),
        f"  {','.join(advice.cards)} v {advice.upcard} ({total}{split})",
    )
    return stacked(
        [headline, text(table.title, QUIET)],
        [text("Average result, as a share of the bet", QUIET), *_bars(advice, min(width, 60) - 22)],
        [text(reason) for reason in advice.reasons],
    )


def flips_report(flips: Sequence[Flip]) -> Block:
    changes: dict[Action, list[str]] = {}
    decks: dict[Action, list[str]] = {}
    for rule, change, action in flips:
        changes.setdefault(action, [])
        (decks.setdefault(action, []) if rule == "decks" else changes[action]).append(change)
    for action, counts in decks.items():
        numbers = [count.split()[0] for count in counts[:-1]]
        changes[action].append(listed([*numbers, counts[-1]], "or"))
    lines = [
        f"It becomes {action} with {', or with '.join(ways)}." for action, ways in changes.items()
    ]
    return [Text(), *map(text, lines or ["No single change of rule alters this play."])]


def _bars(advice: Advice, room: int) -> Block:
    """Losses grow leftwards from the axis, and gains rightwards."""
    low, high = min(0, *advice.ev.values()), max(0, *advice.ev.values())
    span = (high - low) or 1
    left = round(-low / span * room)
    lines = []
    for action, value in sorted(advice.ev.items(), key=lambda entry: -entry[1]):
        chosen = action is advice.action
        length = bar(abs(value) / span, room)
        lines.append(
            Text.assemble(
                (f"{drawn('▸') if chosen else ' '} {action:<9} {value:>+7.1%} ", "bold" * chosen),
                ((length if value < 0 else "").rjust(left), BAD),
                (drawn("│"), QUIET),
                (length if value > 0 else "", GOOD),
            )
        )
    return lines
