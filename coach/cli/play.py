"""`coach play`."""

from dataclasses import replace
from typing import Annotated

import typer

from coach.app.navigation.home import session_leading_home
from coach.app.practice.play import PLAY_OPTIONS, PlayOptions, run_play, seat_player
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_method
from coach.cli.options import example, option, overridden_by
from coach.errors import located
from coach.game.money import cash
from coach.notation.cards import parse_ranks
from coach.notation.money import parse_money
from coach.practice.play import FRESH_BANKROLL
from coach.ui.stage import StreamStage

app = typer.Typer()


@app.command(epilog=example("coach play --bankroll 200 --seats 3", "coach play --cards 8,6,8,10,3"))
def play(
    launch: options.LaunchContext,
    bankroll: Annotated[
        int | None, option("--bankroll", "AMOUNT", "For this run only.", parse_money)
    ] = None,
    cards: Annotated[
        str | None, option("--cards", "LIST", "The first cards, in dealing order.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Keep feedback for the end.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start the saved bankroll again.")] = False,
    bet: options.BetOption = None,
    seats: options.SeatsOption = None,
    speed: options.SpeedOption = None,
    counting: counting_options.CountingOption = False,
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
    """Play whole rounds, coached.

    The money is play money, and every decision is graded.
    """
    with located("--cards"):
        stacked = () if cards is None else parse_ranks(cards)
    sitting_options = replace(PLAY_OPTIONS, count=length, silent=quiet, totals=not hide_totals)
    betting = BettingArguments(ramp, bets, spread, sit_out)
    method = counting_method(counting, "--counting", system, betting)
    seating = PlayOptions(bankroll, fresh, bet, stacked, method, seats, speed)
    seat = seat_player
    if method:
        from coach.app.counting.play import seat_counter

        seat = seat_counter
    stage = StreamStage(launch.obj, json=json)
    with (
        session_leading_home(launch.obj, stage, table, seed) as session,
        overridden_by("Change --bet or --ramp."),
    ):
        if run_play(session, sitting_options, seating, seat):
            session.stage.advise(f"For a fresh {cash(FRESH_BANKROLL)}: coach play --fresh")
