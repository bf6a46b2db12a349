"""`coach exam`."""

from typing import Annotated

import typer

from coach.app.navigation.home import open_session_then_home_screen
from coach.app.practice.drills import run_exam
from coach.app.practice.play import PlayOptions
from coach.cli import counting_options, options
from coach.cli.counting_options import (
    BettingArguments,
    counting_choices,
    counting_option,
    counting_switch,
)
from coach.cli.help_sections import COUNTING, CommandWithSections
from coach.cli.options import adding_remedy, examples_epilog
from coach.notation.money import parse_money
from coach.ui.stage import StreamStage

app = typer.Typer()


@app.command(
    cls=CommandWithSections,
    epilog=examples_epilog("coach exam -n 40 --time-limit 5", "coach exam --counting -t casino"),
)
def exam(
    launch: options.LaunchContext,
    length: options.LengthOption = None,
    time_limit: options.TimeLimitOption = None,
    counting: Annotated[
        bool,
        counting_switch(
            "--counting", "Take the counting exam: whole shoes, dealt at a real dealer's speed."
        ),
    ] = False,
    speed: Annotated[float | None, options.speed_option(section=COUNTING)] = None,
    seats: Annotated[
        int | None,
        counting_option("--seats", "N", "Seat N other players at the table.", options.parse_seats),
    ] = None,
    system: counting_options.SystemOption = None,
    bet: Annotated[
        int | None,
        counting_option(
            "--bet", "AMOUNT", "The bet of which your other bets are multiples.", parse_money
        ),
    ] = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    sit_out: counting_options.SitOutOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Take a timed test, with no help.

    You are asked nearly every hand on the chart once, and get your result at the end. For a
    shorter test with every kind of hand in it, give -n 40.
    """
    betting = BettingArguments(ramp, bets, spread, sit_out)
    method = counting_choices(counting, "--counting", system, betting, speed, seats, bet)
    stage = StreamStage(launch.obj, json=json)
    with open_session_then_home_screen(launch.obj, stage, table, seed) as session:
        if method is None:
            run_exam(session, length, time_limit)
            return
        from coach.app.counting.play import run_counting_exam

        counting_options.point_newcomer_to_lessons(session)
        with adding_remedy("Change --bet or --ramp."):
            play_options = PlayOptions(bet=bet, method=method, others=seats, speed=speed)
            run_counting_exam(session, play_options, length, time_limit)
