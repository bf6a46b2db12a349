"""`coach`, `coach drill`, `coach exam` and `coach play`."""

from typing import Annotated

import typer

from coach.cli.counting import Counting, Ramp, SitOut, Spread, System, counting_method
from coach.cli.options import (
    Count,
    HideTotals,
    Json,
    Seats,
    Seed,
    TableOption,
    TimeLimit,
    complete_drills,
    complete_tables,
    example,
    money,
)
from coach.errors import CoachError, located
from coach.ui.streams import emit, report

app = typer.Typer()

_USUAL_SEATS = 2


@app.command(epilog=example("coach drill soft pairs -n 30", "coach drill hard12-16 --vs 2-6"))
def drill(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WHAT",
            hidden=True,
            autocompletion=complete_drills,
        ),
    ] = None,
    vs: Annotated[
        str | None, typer.Option("--vs", metavar="UPCARDS", help="Like 6, 2-6 or 9,10,A.")
    ] = None,
    count: Count = None,
    play_out: Annotated[
        bool, typer.Option("--play-out", help="Carry on after a hit or split.")
    ] = False,
    mix: Annotated[bool, typer.Option("--mix", help="Add look-alike hands.")] = False,
    diff: Annotated[
        str | None,
        typer.Option(
            "--diff",
            metavar="TABLE",
            help="Only what is played differently there.",
            autocompletion=complete_tables,
        ),
    ] = None,
    time_limit: TimeLimit = None,
    hide_totals: HideTotals = False,
    list_drills: Annotated[bool, typer.Option("--list", help="Name the drills.")] = False,
    system: System = None,
    ramp: Ramp = None,
    spread: Spread = None,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Quiz yourself on chosen hands.

    WHAT names drills, files, rows (soft18, 8,8) or ranges (hard12-16).
    """
    if list_drills:
        _list_drills(json)
        return
    from coach.app.drills import asks_for_indices, find_drills
    from coach.app.solutions import grader_for
    from coach.app.tables import find_table
    from coach.game.cards import UPCARDS, parse_upcards
    from coach.learning.answer import Mode
    from coach.practice.drills import EVERYTHING, Request
    from coach.practice.sitting import Plan
    from coach.ui.flows.practice import run_drill
    from coach.ui.flows.stage import open_stage

    with located("--vs"):
        upcards = UPCARDS if vs is None else parse_upcards(vs)
    plan = Plan(Mode.DRILL, count, time_limit=time_limit, totals=not hide_totals)
    indices = asks_for_indices(what or ())
    method = counting_method(indices, "the drill: indices", system, ramp, spread)
    if indices:
        from coach.ui.flows.counting import run_index_drill

        if len(what or ()) > 1 or mix or play_out or diff:
            raise CoachError("Index plays are drilled on their own.", "Write: coach drill indices")
        with open_stage(table, seed, json=json) as stage:
            run_index_drill(stage, method, upcards, plan)
        return
    drills = find_drills(what or ()) or [EVERYTHING]
    request = Request(drills, upcards, None if diff is None else grader_for(find_table(diff)))
    with open_stage(table, seed, json=json) as stage:
        run_drill(stage, request, plan, mix=mix, play_out=play_out)


@app.command(epilog=example("coach exam -n 50 --time-limit 5"))
def exam(
    count: Count = None,
    time_limit: TimeLimit = None,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Take a silent, timed test.

    It asks nearly the whole chart once, or a fair sample with -n.
    """
    from coach.ui.flows.practice import run_exam
    from coach.ui.flows.stage import open_stage

    with open_stage(table, seed, json=json) as stage:
        run_exam(stage, count, time_limit)


@app.command(epilog=example("coach play --bankroll 200", "coach play --cards 8,6,8,10,3"))
def play(
    bankroll: Annotated[
        str | None,
        typer.Option("--bankroll", metavar="AMOUNT", help="For this run only."),
    ] = None,
    cards: Annotated[
        str | None,
        typer.Option("--cards", metavar="LIST", help="The first cards, in dealing order."),
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Keep feedback for the end.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start the saved bankroll again.")] = False,
    bet: Annotated[
        str | None, typer.Option("--bet", metavar="AMOUNT", help="The first bet, or the unit.")
    ] = None,
    counting: Counting = False,
    seats: Seats = None,
    system: System = None,
    ramp: Ramp = None,
    spread: Spread = None,
    sit_out: SitOut = None,
    count: Count = None,
    hide_totals: HideTotals = False,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Play whole rounds, coached.

    The money is play money, and every decision is graded.
    """
    from coach.app.play import Funds
    from coach.game.cards import parse_ranks
    from coach.learning.answer import Mode
    from coach.practice.sitting import Plan
    from coach.ui.flows.play import run_play
    from coach.ui.flows.stage import open_stage

    funds = money("--bankroll", bankroll)
    with located("--cards"):
        stacked = () if cards is None else parse_ranks(cards)
    plan = Plan(Mode.PLAY, count, silent=quiet, totals=not hide_totals, stakes=True)
    method = counting_method(counting, "--counting", system, ramp, spread, sit_out)
    if seats is not None and not counting:
        raise CoachError("--seats is for counting.", "Add --counting.")
    with open_stage(table, seed, json=json) as stage:
        chips = Funds(stage.session, funds, fresh=fresh)
        if counting:
            from coach.ui.flows.counting import run_counting_play

            others = _USUAL_SEATS if seats is None else seats
            run_counting_play(stage, plan, chips, stacked, method, money("--bet", bet), others)
        else:
            run_play(stage, plan, chips, stacked, money("--bet", bet))


def _list_drills(json: bool) -> None:
    from coach.app.drills import readable_drills

    drills = readable_drills(report)
    if json:
        emit({"drills": [{"name": name, "about": drill.about} for name, drill in drills.items()]})
    else:
        from coach.ui.layout import show_page
        from coach.ui.reports.listings import drill_list

        show_page(lambda width: drill_list(drills, width))
