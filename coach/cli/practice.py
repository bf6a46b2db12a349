"""The commands that hold a sitting: `learn`, `count`, `drill`, `exam` and `play`."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from coach.app.home import Home
from coach.app.practice.course import BASIC, courses, run_course
from coach.app.practice.drills import run_count_drill, run_drill, run_exam, run_index_drill
from coach.app.practice.find_drills import (
    asks_for_indices,
    drill_files,
    find_drills,
    readable_drills,
)
from coach.app.practice.play import Seating, run_play, run_test_out
from coach.app.practice.session import open_session
from coach.app.solutions import grader_for
from coach.app.tables.finding import find_table
from coach.cli import options
from coach.cli.options import (
    Betting,
    argument,
    complete_tables,
    counting_method,
    example,
    option,
    overridden_by,
    whole,
)
from coach.errors import CoachError, located
from coach.game.cards import UPCARDS, parse_ranks, parse_upcards
from coach.game.money import dollars, parse_money
from coach.learning.answer import Mode, Skill
from coach.practice.drills import EVERYTHING, Request
from coach.practice.play import FRESH_BANKROLL
from coach.practice.sitting import SittingOptions
from coach.typed import parse_choice
from coach.ui.counting.summaries import COUNTING_COURSE
from coach.ui.layout import present
from coach.ui.reports import json_reports
from coach.ui.reports.course import courses_report
from coach.ui.reports.listings import drill_list
from coach.ui.stage import StreamStage
from coach.ui.streams import as_argument, warn

app = typer.Typer()


class Part(StrEnum):
    CARDS = "cards"
    DECK = "deck"
    DECKS = "decks"
    TRUE = "true"


@app.command(epilog=example("coach learn", "coach learn --list"))
def learn(
    launch: options.Launch,
    number: Annotated[int | None, argument("N", whole())] = None,
    list_lessons: Annotated[bool, typer.Option("--list", help="Show how far you are.")] = False,
    counting: Annotated[bool, typer.Option("--counting", help="The course on counting.")] = False,
    system: options.System = None,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Learn the game, rule by rule.

    It gives the next lesson, or lesson N.
    """
    counting_method(counting, "--counting", system, Betting())
    with open_session(launch.obj, StreamStage(launch.obj, json=json), table, seed) as session:
        if list_lessons:
            found = courses(session, system)
            page = partial(courses_report, found, counting=counting)
            present(partial(json_reports.courses, found), page, json=json)
        else:
            course = COUNTING_COURSE if counting else BASIC
            if system:
                command = f"{course.command} --system {as_argument(system)}"
                course = course._replace(command=command, system=system)
            with overridden_by(f"see {course.command} --list"):
                run_course(session, course, number)


@app.command(epilog=example("coach count", "coach count true -n 20"))
def count(
    launch: options.Launch,
    part: Annotated[Part | None, argument("PART", partial(parse_choice, Part))] = None,
    length: options.Length = None,
    system: options.System = None,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Practise counting cards.

    PART is cards, deck (one, against the clock), decks (left) or true.
    Without it, you get what you need most.
    """
    skills = {Part.DECKS: Skill.DECKS, Part.TRUE: Skill.TRUE}
    skill = skills.get(part, Skill.RUNNING) if part else None
    with open_session(launch.obj, StreamStage(launch.obj, json=json), table, seed) as session:
        run_count_drill(session, skill, length, system, whole_deck=part is Part.DECK)


def _complete_drills(incomplete: str) -> list[str]:
    return [name for name in sorted(drill_files(Home.found())) if name.startswith(incomplete)]


@app.command(epilog=example("coach drill soft pairs -n 30", "coach drill hard12-16 --vs 2-6"))
def drill(
    launch: options.Launch,
    what: Annotated[list[str] | None, argument("WHAT", complete=_complete_drills)] = None,
    vs: Annotated[str | None, option("--vs", "UPCARDS", "Like 6, 2-6 or 9,10,A.")] = None,
    length: options.Length = None,
    play_out: Annotated[
        bool, typer.Option("--play-out", help="Carry on after a hit or split.")
    ] = False,
    mix: Annotated[bool, typer.Option("--mix", help="Add look-alike hands.")] = False,
    diff: Annotated[
        str | None,
        option(
            "--diff", "TABLE", "Only what is played differently there.", complete=complete_tables
        ),
    ] = None,
    time_limit: options.TimeLimit = None,
    hide_totals: options.HideTotals = False,
    list_drills: Annotated[bool, typer.Option("--list", help="Name the drills.")] = False,
    system: options.System = None,
    ramp: options.Ramp = None,
    bets: options.Bets = None,
    spread: options.Spread = None,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Quiz yourself on chosen hands.

    WHAT names drills, files, rows (soft18, 8,8) or ranges (hard12-16).
    """
    home, words = launch.obj, what or []
    if list_drills:
        drills = readable_drills(home, warn)
        present(partial(json_reports.drills, drills), partial(drill_list, drills), json=json)
        return
    with located("--vs"):
        upcards = UPCARDS if vs is None else parse_upcards(vs)
    sitting_options = SittingOptions(
        Mode.DRILL, length, time_limit=time_limit, totals=not hide_totals
    )
    stage, indices = StreamStage(home, json=json), asks_for_indices(home, words)
    if method := counting_method(
        indices, "the drill: indices", system, Betting(ramp, bets, spread)
    ):
        if len(words) > 1 or mix or play_out or diff:
            raise CoachError("Index plays are drilled on their own.", "Write: coach drill indices")
        with open_session(home, stage, table, seed) as session:
            run_index_drill(session, method, upcards, sitting_options)
        return
    asked = find_drills(home, words) or [EVERYTHING]
    unlike = None if diff is None else grader_for(home, find_table(home, diff))
    with open_session(home, stage, table, seed) as session:
        run_drill(
            session, Request(asked, upcards, unlike), sitting_options, mix=mix, play_out=play_out
        )


@app.command(epilog=example("coach exam -n 40 --time-limit 5", "coach exam --counting -t casino"))
def exam(
    launch: options.Launch,
    length: options.Length = None,
    time_limit: options.TimeLimit = None,
    counting: options.Counting = False,
    speed: options.Speed = None,
    seats: options.Seats = None,
    system: options.System = None,
    bet: options.Unit = None,
    ramp: options.Ramp = None,
    bets: options.Bets = None,
    spread: options.Spread = None,
    sit_out: options.SitOut = None,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Take a silent, timed test.

    It asks nearly the whole chart once, or with -n a sample of every kind of play.
    A counter's is whole shoes, at a dealer's pace.
    """
    betting = Betting(ramp, bets, spread, sit_out)
    method = counting_method(counting, "--counting", system, betting, speed, seats, bet)
    with open_session(launch.obj, StreamStage(launch.obj, json=json), table, seed) as session:
        if method is None:
            run_exam(session, length, time_limit)
            return
        with overridden_by("Change --bet or --ramp."):
            seating = Seating(bet=bet, method=method, others=seats, speed=speed)
            run_test_out(session, seating, length, time_limit)


@app.command(epilog=example("coach play --bankroll 200", "coach play --cards 8,6,8,10,3"))
def play(
    launch: options.Launch,
    bankroll: Annotated[
        int | None, option("--bankroll", "AMOUNT", "For this run only.", parse_money)
    ] = None,
    cards: Annotated[
        str | None, option("--cards", "LIST", "The first cards, in dealing order.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Keep feedback for the end.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start the saved bankroll again.")] = False,
    bet: options.Unit = None,
    counting: options.Counting = False,
    speed: options.Speed = None,
    seats: options.Seats = None,
    system: options.System = None,
    ramp: options.Ramp = None,
    bets: options.Bets = None,
    spread: options.Spread = None,
    sit_out: options.SitOut = None,
    length: options.Length = None,
    hide_totals: options.HideTotals = False,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Play whole rounds, coached.

    The money is play money, and every decision is graded.
    """
    with located("--cards"):
        stacked = () if cards is None else parse_ranks(cards)
    sitting_options = SittingOptions(
        Mode.PLAY, length, silent=quiet, totals=not hide_totals, stakes=True
    )
    betting = Betting(ramp, bets, spread, sit_out)
    method = counting_method(counting, "--counting", system, betting, speed, seats)
    with (
        open_session(launch.obj, StreamStage(launch.obj, json=json), table, seed) as session,
        overridden_by("Change --bet or --ramp."),
    ):
        if run_play(
            session, sitting_options, Seating(bankroll, fresh, bet, stacked, method, seats, speed)
        ):
            session.stage.advise(f"For a fresh {dollars(FRESH_BANKROLL)}: coach play --fresh")
