"""`coach odds`."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from coach.app.counting.betting import NoSafeBetsError
from coach.app.counting.odds import counting_odds_at_tables
from coach.app.progress.odds import (
    ROUNDS_AN_HOUR,
    OddsRequest,
    flat_bet_odds_at_tables,
    visit_length_in_rounds,
)
from coach.cli import counting_options, options
from coach.cli.counting_options import (
    BettingArguments,
    counting_choices,
    counting_option,
    counting_switch,
)
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import complete_tables, examples_epilog, option, whole_number
from coach.errors import CoachError
from coach.notation.money import parse_money
from coach.notation.numbers import parse_chance, try_parse_number
from coach.ui.counting.odds import risk_not_met_error, saved_bets_notes
from coach.ui.json.odds import odds_json
from coach.ui.layout import print_lines, print_report
from coach.ui.reports.odds import odds_report
from coach.ui.streams import print_backup_path
from coach.ui.waiting import progress_bar

app = typer.Typer()

_MOST_TABLES = 12


def _parse_hours(text: str) -> float:
    """Parse `--hours`, giving 0 for text that is no number.

    A later check refuses 0, with an error that says how long a visit may be.
    """
    return try_parse_number(text, large=True) or 0.0


@app.command(
    cls=CommandWithSections,
    epilog=examples_epilog(
        "coach odds --bet 15 --hours 4",
        "coach odds -t casino -t online",
        "coach odds -t casino --counting --bankroll 10000 --risk 5%",
    ),
)
def odds(
    launch: options.LaunchContext,
    tables: Annotated[
        list[str] | None,
        option(
            "--table -t",
            "TABLE",
            "Use another table. Give this option more than once to compare tables.",
            options.warn_of_doubtful_rules,
            complete_tables,
        ),
    ] = None,
    bet: Annotated[
        int | None,
        option(
            "--bet",
            "AMOUNT",
            "What you bet on each round. If you count cards, your bets are multiples of it.",
            parse_money,
        ),
    ] = None,
    rounds: Annotated[
        int | None, option("--rounds", "N", "How many rounds you will play.", whole_number())
    ] = None,
    hours: Annotated[
        float | None, option("--hours", "H", "How many hours you will play.", _parse_hours)
    ] = None,
    bankroll: Annotated[
        int | None, option("--bankroll", "AMOUNT", "How much money you bring.", parse_money)
    ] = None,
    seats: options.SeatsOption = None,
    pace: Annotated[
        int | None,
        option("--pace", "N", "How many rounds are dealt in an hour.", whole_number(1, 1000)),
    ] = None,
    counting: Annotated[
        bool, counting_switch("--counting", "Show the odds for a player who counts cards.")
    ] = False,
    systems: Annotated[
        list[str] | None,
        counting_option(
            "--system",
            "NAME",
            "The counting system. Give this option more than once to compare systems.",
        ),
    ] = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    sit_out: counting_options.SitOutOption = None,
    risk: Annotated[
        float | None,
        counting_option(
            "--risk",
            "CHANCE",
            "Have coach choose bets with at most this chance, such as 5%, of ever losing your "
            "bankroll.",
            parse_chance,
        ),
    ] = None,
    chip: Annotated[
        int | None,
        counting_option(
            "--chip",
            "AMOUNT",
            "With --risk, make each bet a whole number of chips of this size.",
            parse_money,
        ),
    ] = None,
    save: Annotated[
        bool, counting_switch("--save", "Save these bets, to be used in your practice and exams.")
    ] = False,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """See what you may win or lose.

    This shows the average result of a visit to the table, and how far luck may move it.
    """
    if rounds is not None and hours is not None:
        raise CoachError("--rounds and --hours both give the visit's length.", "Keep one of them.")
    names: Sequence[str | None] = tables or [None]
    betting = BettingArguments(ramp, bets, spread, sit_out, risk)
    games = len(names) * len(systems) if systems else len(names)
    if games > _MOST_TABLES:
        raise CoachError(f"{games} tables are too many.", f"Compare up to {_MOST_TABLES}.")
    pace = pace or ROUNDS_AN_HOUR
    request = OddsRequest(
        bet, visit_length_in_rounds(rounds, hours, pace), bankroll, seed or 0, seats or 0, pace
    )
    method = counting_choices(
        counting, "--counting", systems[0] if systems else None, betting, save or None
    )
    if risk and not bankroll:
        raise CoachError(
            "--risk is the chance of losing your bankroll, so it needs one.",
            "Add one, such as: --bankroll 10000",
        )
    if chip and not risk:
        raise CoachError("--chip is only for bets that coach chooses.", "Add: --counting --risk 5%")
    if method:
        method = method._replace(chip=chip)
        methods = [method._replace(system=system) for system in systems or ()] or [method]
        try:
            found = counting_odds_at_tables(
                launch.obj, names, methods, request, progress_bar, save=save
            )
        except NoSafeBetsError as error:
            raise risk_not_met_error(error.games, error.sitting_out) from None
    else:
        found = flat_bet_odds_at_tables(launch.obj, names, request, progress_bar)
    print_report(
        partial(odds_json, found, request),
        partial(odds_report, found, request),
        json=json,
    )
    if method and not json:
        counters = [odds.counter for odds in found if odds.counter]
        print_lines(
            *saved_bets_notes(
                counters,
                save=save,
                cleared=method.clears_saved,
                system=method.system if len(methods) == 1 else None,
            )
        )
        for backup in {counter.backup for counter in counters if counter.backup}:
            print_backup_path(backup)
