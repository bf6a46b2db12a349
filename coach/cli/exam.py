"""`coach exam`."""

import typer

from coach.app.navigation.home import session_leading_home
from coach.app.practice.drills import run_exam
from coach.app.practice.play import PlayOptions
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_method
from coach.cli.options import example, overridden_by
from coach.ui.stage import StreamStage

app = typer.Typer()


@app.command(epilog=example("coach exam -n 40 --time-limit 5", "coach exam --counting -t casino"))
def exam(
    launch: options.LaunchContext,
    length: options.LengthOption = None,
    time_limit: options.TimeLimitOption = None,
    counting: counting_options.CountingOption = False,
    speed: options.SpeedOption = None,
    seats: options.SeatsOption = None,
    system: counting_options.SystemOption = None,
    bet: options.BetOption = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    sit_out: counting_options.SitOutOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Take a silent, timed test.

    It asks nearly the whole chart once, or with -n a sample of every kind of play.
    A counter's is whole shoes, at a dealer's pace.
    """
    betting = BettingArguments(ramp, bets, spread, sit_out)
    method = counting_method(counting, "--counting", system, betting, speed, seats, bet)
    stage = StreamStage(launch.obj, json=json)
    with session_leading_home(launch.obj, stage, table, seed) as session:
        if method is None:
            run_exam(session, length, time_limit)
            return
        from coach.app.counting.play import run_test_out

        with overridden_by("Change --bet or --ramp."):
            seating = PlayOptions(bet=bet, method=method, others=seats, speed=speed)
            run_test_out(session, seating, length, time_limit)
