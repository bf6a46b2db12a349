"""`coach stats`, `coach history` and `coach settings`."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

import typer

from coach.app.progress.history import export_history, import_history, reset_history
from coach.app.progress.settings import change_settings
from coach.app.progress.stats_report import build_stats_report
from coach.cli import counting_options, options
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import adding_remedy, argument, examples_epilog, option, switch, whole_number
from coach.errors import errors_located_at
from coach.game.money import using_symbol
from coach.notation.money import parse_money, parse_symbol
from coach.notation.numbers import parse_pace
from coach.notation.words import parse_choice, parse_date, parse_trip_date
from coach.storage.places import expand_user
from coach.strategy.chart import RowKind
from coach.strategy.prose import plural
from coach.ui.json.settings import export_json, import_json, reset_json, settings_json
from coach.ui.json.stats import stats_json
from coach.ui.layout import print_report
from coach.ui.menus import confirm
from coach.ui.reports.listings import settings_list
from coach.ui.reports.stats import stats_report
from coach.ui.streams import emit_json, print_backup_path, replace_control_characters
from coach.ui.waiting import progress_bar

app = typer.Typer()
history = typer.Typer(
    help="Copy or clear your progress.", epilog=examples_epilog("coach history export progress.csv")
)
app.add_typer(history, name="history")


@app.command(epilog=examples_epilog("coach stats --days 7 --type soft"))
def stats(
    launch: options.LaunchContext,
    full: Annotated[
        bool,
        switch(
            "--full", "Also show your accuracy by hand and by day, your speed and your records."
        ),
    ] = False,
    days: Annotated[
        int | None,
        option("--days", "N", "Count only your answers in the last N days.", whole_number(1)),
    ] = None,
    since: Annotated[
        str | None,
        option("--since", "DATE", "Count only your answers since this day, written as YYYY-MM-DD."),
    ] = None,
    kind: Annotated[
        RowKind | None,
        option(
            "--type",
            "TYPE",
            "Count only one type of hand: hard, soft, pairs or insurance.",
            partial(parse_choice, RowKind),
        ),
    ] = None,
    all_tables: Annotated[
        bool, switch("--all-tables", "Count your answers at every table, and not only at yours.")
    ] = False,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Show whether you are ready.

    You are ready when you know the chart well enough to play for real money.
    """
    with errors_located_at("--since"):
        first_day = parse_date(since).toordinal() if since else 0
    found = build_stats_report(
        launch.obj, table, first_day, days, kind, progress_bar, all_tables=all_tables
    )
    print_report(partial(stats_json, found), partial(stats_report, found, full=full), json=json)


@history.command(epilog=examples_epilog("coach history export progress.csv"))
def export(
    launch: options.LaunchContext,
    file: Annotated[str, argument("FILE")],
    force: Annotated[
        bool, switch("--force", "Replace the file if it exists, whatever it holds.")
    ] = False,
    json: options.JsonOption = False,
) -> None:
    """Save your answers to a file.

    If FILE ends in .csv, it is written as CSV. Otherwise it is written as JSON Lines.
    """
    path = expand_user(file)
    with adding_remedy("Choose another name, or add --force to replace it."):
        count, backup = export_history(launch.obj, path, force=force)
    sentence = f"Exported {plural(count, 'answer')} to {path}, counting any that you undid."
    _print_result(export_json(count, path, backup), json, sentence)
    if backup and not json:
        print_backup_path(backup)


@history.command("import", epilog=examples_epilog("coach history import progress.csv"))
def import_(
    launch: options.LaunchContext,
    file: Annotated[str, argument("FILE")],
    json: options.JsonOption = False,
) -> None:
    """Add the answers from a file.

    FILE is an export, a backup or a history.sqlite3. Answers that you already have are skipped.
    """
    added, known = import_history(launch.obj, expand_user(file))
    sentence = f"Imported {plural(added, 'answer')}."
    if known:
        sentence += f" Skipped {known:,} that you already had."
    _print_result(import_json(added, known), json, sentence)


@history.command(epilog=examples_epilog("coach history reset"))
def reset(
    launch: options.LaunchContext,
    yes: Annotated[bool, switch("--yes -y", "Do not ask whether you are sure.")] = False,
    json: options.JsonOption = False,
) -> None:
    """Clear your answers.

    They are copied to a backup first, from which you can import them again.
    """

    def is_sure(answers: int) -> bool:
        question = f"Clear all {plural(answers, 'answer')}, at every table?"
        return yes or confirm(question, "Clear them, with a backup", "Keep them", menus=not json)

    count, backup = reset_history(launch.obj, is_sure)
    sentence = f'Your answers are cleared. To bring them back, run: coach history import "{backup}"'
    _print_result(reset_json(count, backup), json, sentence if backup else "Nothing was cleared.")


@app.command(cls=CommandWithSections, epilog=examples_epilog("coach settings --bet 25"))
def settings(
    launch: options.LaunchContext,
    bet: Annotated[
        str | None,
        option(
            "--bet", "AMOUNT", "Your usual bet, from which coach works out what a mistake costs."
        ),
    ] = None,
    currency: Annotated[
        str | None,
        option("--currency", "SYMBOL", "The symbol that is shown for money.", parse_symbol),
    ] = None,
    totals: Annotated[
        bool | None,
        switch("--totals/--hide-totals", "Show each hand's total, or add up the cards yourself."),
    ] = None,
    trip: Annotated[
        str | None,
        option(
            "--trip",
            "DATE",
            "The day that you will play for real, written as YYYY-MM-DD. Type the word none to "
            "clear it.",
        ),
    ] = None,
    pace: Annotated[
        str | None,
        option(
            "--pace",
            "SECONDS",
            "How quickly you aim to answer each hand. Type the word none if speed does not matter "
            "to you.",
        ),
    ] = None,
    plain: Annotated[
        bool | None,
        switch(
            "--ascii/--no-ascii",
            "Draw with plain characters, if cards and lines look wrong in your terminal.",
        ),
    ] = None,
    system: counting_options.SystemOption = None,
    indices: Annotated[
        int | None,
        counting_options.counting_option(
            "--indices",
            "N",
            "How many index plays you use, starting with the most valuable.",
            whole_number(0, 999),
        ),
    ] = None,
    json: options.JsonOption = False,
) -> None:
    """Show or change your settings."""
    home = launch.obj
    given = {
        "currency": currency,
        "totals": totals,
        "system": system,
        "indices": indices,
        "ascii": plain,
    }
    changes: dict[str, object] = {key: value for key, value in given.items() if value is not None}
    if bet is not None:
        with errors_located_at("--bet"), using_symbol(lambda: currency or home.currency):
            changes["bet"] = parse_money(bet)
    if trip is not None:
        with errors_located_at("--trip"):
            changes["trip"] = parse_trip_date(trip)
    if pace is not None:
        with errors_located_at("--pace"):
            changes["pace"] = parse_pace(pace)
    plan = change_settings(home, changes)
    print_report(partial(settings_json, home, plan), lambda _: settings_list(home, plan), json=json)


def _print_result(document: Mapping[str, object], json: bool, sentence: str) -> None:
    """Print the JSON document if `json` is set, or else the sentence."""
    if json:
        emit_json(document)
    else:
        print(replace_control_characters(sentence))  # unwrapped, so that a path in it can be copied
