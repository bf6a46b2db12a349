"""One hand's answer: the play, what each action is worth, and why."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext

from rich.text import Text

from coach.app.tables.look_up import HandReport
from coach.game.actions import Action
from coach.game.cards import ACE, TEN, VALUE, is_blackjack
from coach.game.money import cash, priced
from coach.game.rule import Affects
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import rules_in_words
from coach.strategy.advice import Advice
from coach.strategy.explain import PlayFigures
from coach.strategy.prose import listed
from coach.strategy.table import Table
from coach.strategy.values import OutcomeChances
from coach.ui.grids import prospect_table
from coach.ui.layout import ACCENT, QUIET, Block, make_console, say, stacked, text
from coach.ui.phrases import hand_kind
from coach.ui.streams import is_interactive

_SLIGHT = 0.03  # of a bet


def hand_report(found: HandReport, bet: int, *, table_chosen: bool) -> Block:
    table, advice = found.table, found.advice
    notes = [_played_note(advice, found.played, found.cost, bet)] if found.played else []
    natural = advice.hands == 1 and is_blackjack(advice.cards)
    kind = "blackjack" if natural else hand_kind(advice.cards)
    split = ", free hand" * found.free + f", one of {advice.hands} hands" * (advice.hands > 1)
    headline = Text.assemble(
        (advice.action.upper(), f"bold {ACCENT}"),
        f"  {','.join(advice.cards)} v {advice.upcard} ({kind}{split})",
    )
    checked = table.rules.peeks(advice.upcard) and VALUE[advice.upcard] in (ACE, TEN)
    said = list(advice.reasons)
    if advice.upcard == "A" and advice.hands == 1 and len(advice.cards) == 2:
        offer = "even money" if natural and table.rules.pays_even_money else "insurance"
        said.append(f"First {'take' if table.chart.insures else 'decline'} {offer}.")
    chances = {action: OutcomeChances(**ends) for action, ends in advice.outcomes.items()}
    prospects = [
        PlayFigures(action, value, chances.get(action))
        for action, value in sorted(advice.ev.items(), key=lambda entry: -entry[1])
    ]
    given = ", if the dealer has no blackjack" if checked else ""
    return stacked(
        [headline, *_better_play(advice, table), *(text(note, "bold") for note in notes)],
        [text(reason) for reason in said],
        [*prospect_table(prospects, bet), text(f"On a {cash(bet)} bet{given}.", QUIET)],
        _table_note(table, chosen=table_chosen),
    )


def _played_note(advice: Advice, played: Action, cost: float, bet: int) -> str:
    if played is advice.action:
        return f"You were right to {played}."
    if not cost:
        return f"With these cards, {played} was at least as good."
    return f"Choosing {played} cost {priced(cost, bet)} on a {cash(bet)} bet, on average."


def _table_note(table: Table, *, chosen: bool) -> Block:
    """Which rules the answer rests on that the player has not confirmed."""
    if not chosen:
        rules = ", ".join(rules_in_words(table.rules, briefly=True))
        return [text(f"This assumes {rules}. For your own table: coach table use NAME", QUIET)]
    guessed = [
        rule.option(getattr(table.rules, rule.key)).words
        for rule in RULEBOOK
        if rule.key in table.assumed and rule.affects is not Affects.NOTHING
    ]
    return [text(f"{table.title}. Assumed: {listed(guessed)}." if guessed else table.title, QUIET)]


def show_rule_changes(find: Callable[[], Mapping[Action, list[str]]]) -> None:
    """The first time at a table, `find` has a dozen other tables to solve."""
    waiting = make_console().status("Trying other rules", spinner="line")
    with waiting if is_interactive() else nullcontext():
        found = find()
    lines = [f"It becomes {play} with {', or with '.join(ways)}." for play, ways in found.items()]
    say("", *lines or ["No single change of rule alters this play."])


def _better_play(advice: Advice, table: Table) -> Block:
    best = max(advice.ev, key=advice.ev.__getitem__)
    gain = advice.ev[best] - advice.ev[advice.action]
    if gain <= 0:
        return []
    how = "slightly better" if gain < _SLIGHT else "better"
    count = "" if table.chart.insures is None else " at this count"
    return [text(f"by the chart; with these cards{count}, {best.upper()} is {how}", "bold")]
