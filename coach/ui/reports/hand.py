"""The `coach hand` report: the right play for one hand, what each action is worth, and why."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext

from rich.text import Text

from coach.app.tables.look_up import HandReport
from coach.game.actions import Action
from coach.game.cards import ACE, TEN, VALUE, is_blackjack
from coach.game.money import cash, format_cost
from coach.game.rule import Affects
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import rules_on_one_line
from coach.strategy.advice import Advice
from coach.strategy.explain import PlayFigures
from coach.strategy.prose import join_words
from coach.strategy.table import Table
from coach.strategy.values import OutcomeChances
from coach.ui.grids import play_odds_table
from coach.ui.layout import (
    ACCENT,
    QUIET,
    Block,
    dim_texts,
    make_console,
    print_lines,
    stack_blocks,
    text,
)
from coach.ui.phrases import NEW_TO_COUNTING, hand_kind
from coach.ui.streams import is_interactive

_SLIGHT_GAIN = 0.03  # in bets: a play that gains less than this is only "slightly better"


def hand_report(report: HandReport, bet: int, *, table_chosen: bool) -> Block:
    """Show the chart's play for one hand, the reasons, and what each legal action is worth.

    `table_chosen` is False if the player has not picked a table, so that all its rules are assumed.
    """
    table = report.table
    advice = report.advice
    is_natural = advice.hands == 1 and is_blackjack(advice.cards)
    description = "blackjack" if is_natural else hand_kind(advice.cards)
    if report.free:
        description += ", free hand"
    if advice.hands > 1:
        description += f", one of {advice.hands} hands"
    headline = Text.assemble(
        (advice.action.upper(), f"bold {ACCENT}"),
        f"  {','.join(advice.cards)} v {advice.upcard} ({description})",
    )
    opening = [headline, *_better_play_note(advice, table)]
    if report.played:
        opening.append(text(_judge_play(advice, report.played, report.cost, bet), "bold"))
    reasons = list(advice.reasons)
    if advice.upcard == "A" and advice.hands == 1 and len(advice.cards) == 2:
        offer = "even money" if is_natural and table.rules.pays_even_money else "insurance"
        if table.chart.insures:
            reasons.append(f"First take {offer}, which pays only at a high count.")
        else:
            reasons.append(f"First decline {offer}.")
    chances = {action: OutcomeChances(**outcomes) for action, outcomes in advice.outcomes.items()}
    plays_best_first = [
        PlayFigures(action, value, chances.get(action))
        for action, value in sorted(advice.ev.items(), key=lambda entry: -entry[1])
    ]
    dealer_has_peeked = table.rules.peeks(advice.upcard) and VALUE[advice.upcard] in (ACE, TEN)
    condition = ", if the dealer has no blackjack" if dealer_has_peeked else ""
    return stack_blocks(
        opening,
        [text(reason) for reason in reasons],
        [*play_odds_table(plays_best_first, bet), text(f"On a {cash(bet)} bet{condition}.", QUIET)],
        _assumed_rules_note(table, chosen=table_chosen),
        dim_texts(NEW_TO_COUNTING) if report.at else [],
    )


def _judge_play(advice: Advice, played: Action, cost: float, bet: int) -> str:
    """Say whether the action that the player took was right, or else what it cost.

    `cost` is the average loss in bets, and is shown as money on a bet of `bet` cents.
    """
    if played is advice.action:
        return f"You were right to {played}."
    if not cost:
        return f"With these cards, {played} was at least as good."
    return f"Choosing {played} cost {format_cost(cost, bet)} on a {cash(bet)} bet, on average."


def _assumed_rules_note(table: Table, *, chosen: bool) -> Block:
    """Name the table, and any rules behind the answer that the player has not confirmed.

    If the player has not `chosen` a table, give its rules in brief and how to list other tables.
    """
    if not chosen:
        rules = rules_on_one_line(table.rules, briefly=True)
        return [
            text(f"This assumes {rules}. To see the other tables, run: coach table list", QUIET)
        ]
    assumed = [
        rule.option(getattr(table.rules, rule.key)).words
        for rule in RULEBOOK
        if rule.key in table.assumed and rule.affects is not Affects.NOTHING
    ]
    if not assumed:
        return [text(table.title, QUIET)]
    return [text(f"{table.title}. coach assumes {join_words(assumed)}.", QUIET)]


def show_rule_changes(find_changes: Callable[[], Mapping[Action, list[str]]]) -> None:
    """Print which single changes of rule would make another play right for this hand.

    A spinner shows meanwhile: the first time at a table, `find_changes` solves a dozen others.
    """
    spinner = make_console().status("Trying other rules", spinner="line")
    with spinner if is_interactive() else nullcontext():
        changes_by_play = find_changes()
    lines = [
        f"The play would be {play} at a table with {', or with '.join(changes)}."
        for play, changes in changes_by_play.items()
    ]
    if not lines:
        lines = ["Changing just one of the table's rules would not change this play."]
    print_lines("", *lines)


def _better_play_note(advice: Advice, table: Table) -> Block:
    """Point out a play that beats the chart's with these exact cards, if there is one."""
    best = max(advice.ev, key=advice.ev.__getitem__)
    gain = advice.ev[best] - advice.ev[advice.action]
    if gain <= 0:
        return []
    how_much = "slightly better" if gain < _SLIGHT_GAIN else "better"
    count_note = "" if table.chart.insures is None else " at this count"
    return [
        text(
            f"That is the chart's play. With these very cards{count_note}, {best.upper()} is "
            f"{how_much}.",
            "bold",
        )
    ]
