"""`coach stats` and `coach history`."""

from typing import Annotated

import typer

from coach.cli.options import Json, TableOption, example
from coach.cli.values import choice, whole
from coach.errors import CoachError, located
from coach.strategy.chart import Kind
from coach.typed import parse_date
from coach.ui.streams import clean, emit

app = typer.Typer()
history = typer.Typer(
    help="Move or clear your progress.", epilog=example("coach history export progress.csv")
)


@app.command(epilog=example("coach stats --days 7 --type soft"))
def stats(
    full: Annotated[bool, typer.Option("--full", help="The heat map, the trend and more.")] = False,
    days: Annotated[
        int | None,
        typer.Option("--days", metavar="N", help="The last N days.", parser=whole("--days", 1)),
    ] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="DATE", help="From a day, as YYYY-MM-DD.")
    ] = None,
    kind: Annotated[
        Kind | None,
        typer.Option(
            "--type",
            metavar="TYPE",
            help="hard, soft, pairs or insurance.",
            parser=choice("--type", Kind),
        ),
    ] = None,
    all_tables: Annotated[
        bool, typer.Option("--all-tables", help="Count answers at every table.")
    ] = False,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Show whether you are ready."""
    from coach.app.session import open_session
    from coach.learning.stats import Scope
    from coach.ui.flows.stats import show_stats

    with located("--since"):
        first_day = parse_date(since).toordinal() if since else 0
    with open_session(table) as session:
        first_day = max(first_day, max(session.today - days + 1, 1) if days else 0)
        scope = Scope(None if all_tables else session.table.key, first_day, kind)
        show_stats(session, scope, named=table is not None, full=full, json=json)


@history.command(epilog=example("coach history export progress.csv"))
def export(
    file: Annotated[str, typer.Argument(metavar="FILE", hidden=True)],
    force: Annotated[
        bool, typer.Option("--force", help="Replace the file, whatever it holds.")
    ] = False,
    json: Json = False,
) -> None:
    """Write every answer to a file.

    A FILE named .csv gets CSV, and any other JSON Lines.
    """
    from coach.formats.exports import is_replaceable, write_export
    from coach.storage import places
    from coach.storage.history import open_history
    from coach.ui.phrases import plural

    path = places.expanded(file)
    with open_history() as log:
        if not force and not is_replaceable(path, log.has_all):
            raise CoachError(
                "This file holds something that the export would not.",
                "Choose another name, or add --force to replace it.",
                str(path),
            )
        count = log.export(lambda records: write_export(path, records))
    said = f"Exported {plural(count, 'answer')} to {path}, any undone ones among them."
    _done({"exported": count, "file": str(path)}, json, said)


@history.command("import", epilog=example("coach history import progress.csv"))
def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", hidden=True)],
    json: Json = False,
) -> None:
    """Merge a file; safe to repeat.

    FILE is an export, a backup or a history.sqlite3.
    """
    from coach.storage import places
    from coach.storage.history import open_history, records_in
    from coach.ui.phrases import plural

    with open_history() as log:
        added, known = log.merge(records_in(places.expanded(file)))
    said = f"Imported {plural(added, 'answer')}" + (f"; {known:,} already here." if known else ".")
    _done({"imported": added, "already_here": known}, json, said)


@history.command(epilog=example("coach history reset"))
def reset(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    json: Json = False,
) -> None:
    """Start again, keeping a backup."""
    from coach.formats.exports import write_export
    from coach.storage import places
    from coach.storage.history import open_history
    from coach.ui.menus import confirm
    from coach.ui.phrases import plural

    with open_history() as log:
        question = f"Clear all {plural(log.size(), 'answer')}, at every table?"
        if not (yes or confirm(question, "Clear them, with a backup", "Keep them", menus=not json)):
            _done({"cleared": 0, "backup": None}, json, "Nothing was cleared.")
            return
        backup = places.new_backup()
        count = log.reset(lambda records: write_export(backup, records))
    said = f'Cleared. To bring it all back: coach history import "{backup}"'
    _done({"cleared": count, "backup": str(backup)}, json, said)


def _done(document: dict[str, object], json: bool, sentence: str) -> None:
    if json:
        emit(document)
    else:
        print(clean(sentence))  # unwrapped, so that a path in it can be copied
