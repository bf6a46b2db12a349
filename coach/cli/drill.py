"""`coach drill`."""

from functools import partial
from typing import Annotated

import typer

from coach.app.home import Home
from coach.app.navigation.home import open_session_then_home_screen
from coach.app.navigation.picker import pick_drill
from coach.app.practice.drills import run_drill
from coach.app.practice.find_drills import (
    asks_for_indices,
    drill_files,
    find_drills,
    readable_drills,
)
from coach.app.solutions import grader_for
from coach.app.tables.finding import find_table
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_choices
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import argument, complete_tables, examples_epilog, option, switch
from coach.errors import CoachError, errors_located_at
from coach.game.cards import UPCARDS
from coach.learning.answer import Mode
from coach.notation.cards import parse_upcards
from coach.practice.drills import EVERYTHING, DrillRequest
from coach.practice.sitting import SittingOptions
from coach.ui.json.drills import drill_list_json
from coach.ui.layout import print_report
from coach.ui.reports.drills import drill_list
from coach.ui.stage import StreamStage
from coach.ui.streams import warn

app = typer.Typer()
# The mode that each flag sets, and the other flags about dealing that it allows.
_MODES = {
    "--sprint": (Mode.SPRINT, ("--mix",)),
    "--streak": (Mode.STREAK, ("--mix", "--time-limit")),
    "--recall": (Mode.RECALL, ()),
}


def _complete_drills(incomplete: str) -> list[str]:
    """The names of the drills that begin this way, for the shell's completion."""
    return [
        name for name in sorted(drill_files(Home.from_environment())) if name.startswith(incomplete)
    ]


def _mode_from_flags(flags: list[str]) -> Mode:
    """The kind of drill that these flags ask for. Flags that clash are an error."""
    chosen = [flag for flag in flags if flag in _MODES]
    if not chosen:
        return Mode.DRILL
    mode, allowed = _MODES[chosen[0]]
    clashing = [flag for flag in flags if flag not in (chosen[0], *allowed)]
    if clashing:
        raise CoachError(f"{chosen[0]} and {clashing[0]} do not go together.", "Leave one out.")
    return mode


@app.command(
    cls=CommandWithSections,
    epilog=examples_epilog("coach drill soft pairs -n 30", "coach drill hard12-16 --vs 2-6"),
)
def drill(
    launch: options.LaunchContext,
    what: Annotated[list[str] | None, argument("WHAT", complete=_complete_drills)] = None,
    vs: Annotated[
        str | None,
        option(
            "--vs", "UPCARDS", "Deal only these upcards to the dealer, such as 6, 2-6 or 9,10,A."
        ),
    ] = None,
    length: options.LengthOption = None,
    sprint: Annotated[
        bool, switch("--sprint", "Get as many hands right as you can in 60 seconds.")
    ] = False,
    streak: Annotated[
        bool, switch("--streak", "Keep going until your first wrong answer.")
    ] = False,
    recall: Annotated[bool, switch("--recall", "Fill in the chart from memory.")] = False,
    play_out: Annotated[
        bool, switch("--play-out", "Play each round to its end, after a hit or a split.")
    ] = False,
    mix: Annotated[
        bool, switch("--mix", "Mix in hands that look alike but are played differently.")
    ] = False,
    diff: Annotated[
        str | None,
        option(
            "--diff",
            "TABLE",
            "Deal only the hands that are played differently at that table.",
            complete=complete_tables,
        ),
    ] = None,
    time_limit: options.TimeLimitOption = None,
    hide_totals: options.HideTotalsOption = False,
    list_drills: Annotated[
        bool, switch("--list", "List the drills that you can choose from.")
    ] = False,
    system: counting_options.SystemOption = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Quiz yourself on chosen hands.

    WHAT says which hands: a drill such as soft or pairs, a hand such as soft18 or 8,8, a range
    such as hard12-16, or a drill's file. Without it, you choose from a list. If you count cards,
    the drill named indices asks the plays that change with the count.
    """
    home = launch.obj
    words = what or []
    if list_drills:
        drills = readable_drills(home, warn)
        print_report(partial(drill_list_json, drills), partial(drill_list, drills), json=json)
        return
    with errors_located_at("--vs"):
        upcards = UPCARDS if vs is None else parse_upcards(vs)
    flags = {
        "--sprint": sprint,
        "--streak": streak,
        "--recall": recall,
        "--play-out": play_out,
        "--mix": mix,
        "--time-limit": time_limit is not None,
    }
    mode = _mode_from_flags([flag for flag, is_given in flags.items() if is_given])
    sitting_options = SittingOptions(mode, length, time_limit=time_limit, totals=not hide_totals)
    stage = StreamStage(home, json=json)
    betting = BettingArguments(ramp, bets, spread)
    method = counting_choices(
        asks_for_indices(home, words), "the drill's name, indices", system, betting
    )
    if method:
        if len(words) > 1 or mix or play_out or diff or mode is not Mode.DRILL:
            raise CoachError("Index plays are drilled on their own.", "Run: coach drill indices")
        from coach.app.counting.drills import run_index_drill

        with open_session_then_home_screen(home, stage, table, seed) as session:
            counting_options.point_newcomer_to_lessons(session)
            run_index_drill(session, method, upcards, sitting_options)
        return
    asked = find_drills(home, words) or [EVERYTHING]
    unlike = None if diff is None else grader_for(home, find_table(home, diff))
    is_bare = not (words or vs or diff or length or mix or play_out) and mode is Mode.DRILL
    with open_session_then_home_screen(home, stage, table, seed) as session:
        if session.screens and is_bare:
            pick_drill(session, session.screens, sitting_options)
        else:
            request = DrillRequest(asked, upcards, unlike)
            run_drill(session, request, sitting_options, mix=mix, play_out=play_out)
