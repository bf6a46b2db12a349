"""`coach stats`, `coach history` and `coach settings`."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

import typer

from coach.app.progress.history import export_history, import_history, reset_history
from coach.app.progress.settings import change_settings
from coach.app.progress.stats_report import standing
from coach.cli import counting_options, options
from coach.cli.options import argument, example, option, overridden_by, whole
from coach.errors import located
from coach.game.money import using_symbol
from coach.notation.money import parse_money, parse_symbol
from coach.notation.numbers import parse_pace
from coach.notation.words import parse_choice, parse_date, parse_trip
from coach.storage.places import expanded
from coach.strategy.chart import RowKind
from coach.strategy.prose import plural
from coach.ui.json.settings import export_json, import_json, reset_json, settings_json
from coach.ui.json.stats import stats_json
from coach.ui.layout import present
from coach.ui.menus import confirm
from coach.ui.reports.listings import settings_list
from coach.ui.reports.stats import stats_report
from coach.ui.streams import clean, emit, name_backup
from coach.ui.waiting import progress_bar

app = typer.Typer()
history = typer.Typer(
    help="Move or clear your progress.", epilog=example("coach history export progress.csv")
)
app.add_typer(history, name="history")


@app.command(epilog=example("coach stats --days 7 --type soft"))
def stats(
    launch: options.LaunchContext,
    full: Annotated[bool, typer.Option("--full", help="The heat map, the trend and more.")] = False,
    days: Annotated[int | None, option("--days", "N", "The last N days.", whole(1))] = None,
    since: Annotated[str | None, option("--since", "DATE", "From a day, as YYYY-MM-DD.")] = None,
    kind: Annotated[
        RowKind | None,
        option("--type", "TYPE", "hard, soft, pairs or insurance.", partial(parse_choice, RowKind)),
    ] = None,
    all_tables: Annotated[
        bool, typer.Option("--all-tables", help="Count answers at every table.")
    ] = False,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Show whether you are ready."""
    with located("--since"):
        first_day = parse_date(since).toordinal() if since else 0
    found = standing(launch.obj, table, first_day, days, kind, progress_bar, all_tables=all_tables)
    present(partial(stats_json, found), partial(stats_report, found, full=full), json=json)


@history.command(epilog=example("coach history export progress.csv"))
def export(
    launch: options.LaunchContext,
    file: Annotated[str, argument("FILE")],
    force: Annotated[
        bool, typer.Option("--force", help="Replace the file, whatever it holds.")
    ] = False,
    json: options.JsonOption = False,
) -> None:
    """Write every answer to a file.

    A FILE named .csv gets CSV, and any other JSON Lines.
    """
    path = expanded(file)
    with overridden_by("Choose another name, or add --force to replace it."):
        count, backup = export_history(launch.obj, path, force=force)
    said = f"Exported {plural(count, 'answer')} to {path}, any undone ones among them."
    _done(export_json(count, path, backup), json, said)
    if backup and not json:
        name_backup(backup)


@history.command("import", epilog=example("coach history import progress.csv"))
def import_(
    launch: options.LaunchContext,
    file: Annotated[str, argument("FILE")],
    json: options.JsonOption = False,
) -> None:
    """Merge a file; safe to repeat.

    FILE is an export, a backup or a history.sqlite3.
    """
    added, known = import_history(launch.obj, expanded(file))
    said = f"Imported {plural(added, 'answer')}" + (f"; {known:,} already here." if known else ".")
    _done(import_json(added, known), json, said)


@history.command(epilog=example("coach history reset"))
def reset(
    launch: options.LaunchContext,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    json: options.JsonOption = False,
) -> None:
    """Start again, keeping a backup."""

    def is_sure(answers: int) -> bool:
        question = f"Clear all {plural(answers, 'answer')}, at every table?"
        return yes or confirm(question, "Clear them, with a backup", "Keep them", menus=not json)

    count, backup = reset_history(launch.obj, is_sure)
    said = f'Cleared. To bring it all back: coach history import "{backup}"'
    _done(reset_json(count, backup), json, said if backup else "Nothing was cleared.")


@app.command(epilog=example("coach settings --bet 25"))
def settings(
    launch: options.LaunchContext,
    bet: Annotated[
        str | None, option("--bet", "AMOUNT", "Your usual bet, which prices mistakes.")
    ] = None,
    currency: Annotated[
        str | None, option("--currency", "SYMBOL", "The symbol for your money.", parse_symbol)
    ] = None,
    totals: Annotated[
        bool | None, typer.Option("--totals/--hide-totals", help="Show or hide hand totals.")
    ] = None,
    trip: Annotated[
        str | None, option("--trip", "DATE", "Plan towards YYYY-MM-DD; none clears it.")
    ] = None,
    pace: Annotated[
        str | None,
        option("--pace", "SECONDS", "The time for a hand that you aim for; none sets no limit."),
    ] = None,
    plain: Annotated[
        bool | None,
        typer.Option("--ascii/--no-ascii", help="Draw cards and lines with plain characters."),
    ] = None,
    system: counting_options.SystemOption = None,
    indices: Annotated[
        int | None, option("--indices", "N", "Index plays in use.", whole(0, 999))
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
        with located("--bet"), using_symbol(lambda: currency or home.currency):
            changes["bet"] = parse_money(bet)
    if trip is not None:
        with located("--trip"):
            changes["trip"] = parse_trip(trip)
    if pace is not None:
        with located("--pace"):
            changes["pace"] = parse_pace(pace)
    plan = change_settings(home, changes)
    present(partial(settings_json, home, plan), lambda _: settings_list(home, plan), json=json)


def _done(document: Mapping[str, object], json: bool, sentence: str) -> None:
    if json:
        emit(document)
    else:
        print(clean(sentence))  # unwrapped, so that a path in it can be copied
