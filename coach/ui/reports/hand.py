"""One hand's answer: the play, what each action is worth, and why."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext

from rich.text import Text

from coach.game.actions import Action
from coach.game.cards import ACE, TEN, VALUE, is_blackjack, total_of
from coach.strategy.advice import Advice
from coach.strategy.table import Table
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    Block,
    bar,
    drawn,
    make_console,
    show,
    stacked,
    text,
)
from coach.ui.streams import is_interactive

_SLIGHT = 0.03  # of a bet


def advice_report(table: Table, advice: Advice, width: int) -> Block:
    natural = advice.hands == 1 and is_blackjack(advice.cards)
    total = "blackjack" if natural else total_of(advice.cards)
    split = f", one of {advice.hands} hands" if advice.hands > 1 else ""
    headline = Text.assemble(
        (advice.action.upper(), f"bold {ACCENT}"),
        f"  {','.join(advice.cards)} v {advice.upcard} ({total}{split})",
    )
    checked = table.rules.peeks(advice.upcard) and VALUE[advice.upcard] in (ACE, TEN)
    caption = "Average result, as a share of the bet" + ", if the dealer has no blackjack" * checked
    offered = advice.upcard == "A" and advice.hands == 1 and len(advice.cards) == 2
    insurance = [
        f"First decline {'even money' if natural and table.rules.pays_even_money else 'insurance'}."
    ] * offered
    return stacked(
        [headline, *_better_play(advice), text(table.title, QUIET)],
        [text(caption, QUIET), *_bars(advice, min(width, 60) - 23)],
        [text(reason) for reason in advice.reasons + insurance],
    )


def show_rule_changes(find: Callable[[], Mapping[Action, list[str]]]) -> None:
    """The first time at a table, `find` has a dozen other tables to solve."""
    console = make_console()
    waiting = console.status("Trying other rules", spinner="line")
    with waiting if is_interactive() else nullcontext():
        found = find()
    lines = [f"It becomes {play} with {', or with '.join(ways)}." for play, ways in found.items()]
    show(
        console,
        lambda _: [Text(), *map(text, lines or ["No single change of rule alters this play."])],
    )


def _better_play(advice: Advice) -> Block:
    best = max(advice.ev, key=advice.ev.__getitem__)
    gain = advice.ev[best] - advice.ev[advice.action]
    if gain <= 0:
        return []
    how = "slightly better" if gain < _SLIGHT else "better"
    return [text(f"by the chart; with these cards, {best.upper()} is {how}", "bold")]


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
                (f"{drawn('▸') if chosen else ' '} {action:<9} {value:>+8.2%} ", "bold" * chosen),
                ((length if value < 0 else "").rjust(left), BAD),
                (drawn("│"), QUIET),
                (length if value > 0 else "", GOOD),
            )
        )
    return lines
