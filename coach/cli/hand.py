"""`coach hand`."""

from typing import Annotated

import typer

from coach.app.tables.finding import table_in_use
from coach.app.tables.look_up import look_up_hand
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, count_given, counting_choices, strategy_at
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import argument, examples_epilog, option, switch, whole_number
from coach.game.actions import Action
from coach.notation.plays import parse_action
from coach.ui.json.look_up import hand_json
from coach.ui.layout import show_page
from coach.ui.reports.hand import hand_report, show_rule_changes
from coach.ui.streams import emit_json

app = typer.Typer()


@app.command(
    cls=CommandWithSections,
    epilog=examples_epilog(
        "coach hand A,7 9", "coach hand 15 v 8 --played stand", "coach hand 8,8 10 --hands 3"
    ),
)
def hand(
    launch: options.LaunchContext,
    words: Annotated[list[str], argument("CARDS UPCARD")],
    hands: Annotated[
        int, option("--hands", "N", "How many hands you have, if you have split.", whole_number(1))
    ] = 1,
    free: Annotated[
        bool, switch("--free", "At a Free Bet table: the casino put up this hand's bet.")
    ] = False,
    played: Annotated[
        Action | None,
        option(
            "--played",
            "ACTION",
            "Show what it costs to play the hand this way, such as stand.",
            parse_action,
        ),
    ] = None,
    true_count: counting_options.TrueCountOption = None,
    running_count: counting_options.RunningCountOption = None,
    system: counting_options.SystemOption = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Explain the play for one hand.

    Give your CARDS, such as A,7, or your total, such as 16. Then give the dealer's UPCARD.
    """
    count = count_given(true_count, running_count)
    betting = BettingArguments(ramp, bets, spread)
    method = counting_choices(count is not None, "--true-count", system, betting)
    home = launch.obj
    here = table_in_use(home, table)
    at = strategy_at(home, here, method, count)
    found = look_up_hand(home, here, at, words, hands, played, free=free)
    if json:
        emit_json(hand_json(found))
        return
    chosen = bool(table or home.settings.table)
    show_page(lambda _: hand_report(found, home.settings.bet, table_chosen=chosen))
    if found.rule_changes:
        show_rule_changes(found.rule_changes)
