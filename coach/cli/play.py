"""`coach play`."""

from dataclasses import replace
from typing import Annotated

import typer

from coach.app.navigation.home import open_session_then_home_screen
from coach.app.practice.play import PLAY_OPTIONS, PlayOptions, run_play, seat_player
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_choices, counting_switch
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import adding_remedy, examples_epilog, option, switch
from coach.errors import errors_located_at
from coach.game.money import cash
from coach.notation.cards import parse_ranks
from coach.notation.money import parse_money
from coach.practice.play import FRESH_BANKROLL
from coach.ui.stage import StreamStage

app = typer.Typer()


@app.command(
    cls=CommandWithSections,
    epilog=examples_epilog("coach play --bankroll 200 --seats 3", "coach play --cards 8,6,8,10,3"),
)
def play(
    launch: options.LaunchContext,
    bankroll: Annotated[
        int | None,
        option(
            "--bankroll",
            "AMOUNT",
            "Start with this much play money, and leave your saved bankroll as it is.",
            parse_money,
        ),
    ] = None,
    cards: Annotated[
        str | None,
        option("--cards", "LIST", "Choose the first cards, in the order that they are dealt."),
    ] = None,
    quiet: Annotated[
        bool, switch("--quiet", "Say nothing about your mistakes until the end.")
    ] = False,
    fresh: Annotated[
        bool, switch("--fresh", "Reset your saved play money to its starting amount.")
    ] = False,
    bet: Annotated[
        int | None,
        option(
            "--bet",
            "AMOUNT",
            "The bet to start with. If you count cards, your bets are multiples of it.",
            parse_money,
        ),
    ] = None,
    seats: options.SeatsOption = None,
    speed: Annotated[float | None, options.speed_option()] = None,
    counting: Annotated[
        bool,
        counting_switch(
            "--counting", "Count the cards as you play. Your count and your bets are graded too."
        ),
    ] = False,
    system: counting_options.SystemOption = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    sit_out: counting_options.SitOutOption = None,
    length: options.LengthOption = None,
    hide_totals: options.HideTotalsOption = False,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Play whole rounds for play money.

    Every decision that you make is graded.
    """
    with errors_located_at("--cards"):
        stacked = () if cards is None else parse_ranks(cards)
    sitting_options = replace(PLAY_OPTIONS, count=length, silent=quiet, totals=not hide_totals)
    betting = BettingArguments(ramp, bets, spread, sit_out)
    method = counting_choices(counting, "--counting", system, betting)
    play_options = PlayOptions(bankroll, fresh, bet, stacked, method, seats, speed)
    seat = seat_player
    if method:
        from coach.app.counting.play import seat_counter

        seat = seat_counter
    stage = StreamStage(launch.obj, json=json)
    with (
        open_session_then_home_screen(launch.obj, stage, table, seed) as session,
        adding_remedy("Change --bet or --ramp."),
    ):
        if method:
            counting_options.point_newcomer_to_lessons(session)
        needs_fresh_bankroll = run_play(session, sitting_options, play_options, seat)
        if needs_fresh_bankroll:
            session.stage.advise(
                f"To start again with {cash(FRESH_BANKROLL)}, run: coach play --fresh"
            )
