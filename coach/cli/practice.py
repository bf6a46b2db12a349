"""`coach`, `coach drill`, `coach exam` and `coach play`."""

from typing import Annotated

import typer

from coach.cli.options import (
    Count,
    HideTotals,
    Json,
    Seed,
    TableOption,
    TimeLimit,
    complete_drills,
    complete_tables,
    example,
)
from coach.errors import located
from coach.ui.streams import emit, is_interactive, report

app = typer.Typer()

_PRACTICE_SECONDS = 600
_DRILL_LENGTH = 20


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
    from coach.cli.runs import run_drill
    from coach.cli.session import open_session
    from coach.game.cards import UPCARDS, parse_upcards
    from coach.storage.drill_file import find_drills
    from coach.storage.solutions import grader_for
    from coach.storage.tables import find_table
    from coach.training.answer import Mode
    from coach.training.drills import Drill, Request
    from coach.training.sitting import Plan

    with located("--vs"):
        upcards = UPCARDS if vs is None else parse_upcards(vs)
    everything = Drill("today's practice" if diff is None and vs is None else "hands")
    drills = find_drills(what or ()) or [everything]
    request = Request(drills, upcards, None if diff is None else grader_for(find_table(diff)))
    with open_session(table, seed, json=json, hide_totals=hide_totals) as session:
        seconds = None
        if count is None and not (what or vs or diff):
            seconds = _PRACTICE_SECONDS
        elif count is None and session.on_screen:
            count = _DRILL_LENGTH
        plan = Plan(Mode.DRILL, count, seconds, time_limit)
        run_drill(session, request, plan, mix=mix, play_out=play_out)


@app.command(epilog=example("coach exam -n 50 --time-limit 5"))
def exam(
    count: Count = None,
    time_limit: TimeLimit = None,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Take a silent, timed test.

    It asks every real decision once, or a fair sample with -n.
    """
    from coach.cli.runs import run_exam
    from coach.cli.session import open_session

    with open_session(table, seed, json=json) as session:
        run_exam(session, count, time_limit)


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
    count: Count = None,
    hide_totals: HideTotals = False,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Play whole rounds, coached.

    The money is play money, and every decision is graded.
    """
    from coach.cli.runs import run_play
    from coach.cli.session import open_session
    from coach.game.cards import parse_ranks
    from coach.game.money import parse_money
    from coach.training.answer import Mode
    from coach.training.sitting import Plan

    with located("--bankroll"):
        funds = None if bankroll is None else parse_money(bankroll)
    with located("--cards"):
        stacked = () if cards is None else parse_ranks(cards)
    with open_session(table, seed, json=json, hide_totals=hide_totals) as session:
        run_play(session, Plan(Mode.PLAY, count, silent=quiet), funds, stacked, fresh=fresh)


def todays_practice(table: str | None, count: int | None, seed: int | None, json: bool) -> None:
    if table is None and not json and is_interactive():
        from coach.cli.tables import table_for_first_run

        table = table_for_first_run()
    drill(count=count, table=table, seed=seed, json=json)


def _list_drills(json: bool) -> None:
    from coach.errors import CoachError
    from coach.storage.drill_file import drill_files, read_drill

    drills = {}
    for name, path in sorted(drill_files().items()):
        try:
            drills[name] = read_drill(path)
        except CoachError as error:  # one bad file should not hide the rest
            report(error)
    if json:
        emit({"drills": [{"name": name, "about": drill.about} for name, drill in drills.items()]})
    else:
        from coach.ui.layout import show_page
        from coach.ui.listings import drill_list

        show_page(lambda width: drill_list(drills, width))
