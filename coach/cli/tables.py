"""`coach table`."""

from typing import Annotated

import typer

from coach.cli.options import Json, TableOption, complete_tables, example
from coach.ui.streams import emit, report

app = typer.Typer(help="Choose or define a table.", epilog=example("coach table use casino"))


@app.callback(invoke_without_command=True)
def table(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_tables()


@app.command("list", epilog=example("coach table list"))
def list_tables(json: Json = False) -> None:
    """List the tables and their edges."""
    from coach.app.solutions import house_edge
    from coach.app.tables import DEFAULT_TABLE, readable_tables
    from coach.storage.settings import load_settings
    from coach.ui.layout import show_page
    from coach.ui.reports import json_reports
    from coach.ui.reports.listings import table_list

    current = load_settings().table or DEFAULT_TABLE
    tables = [(table, house_edge(table)) for table in readable_tables(report, current)]
    if json:
        emit({"current": current, "tables": [json_reports.table(*entry) for entry in tables]})
    else:
        show_page(lambda width: table_list(tables, current, width))


@app.command(epilog=example("coach table show casino"))
def show(
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", hidden=True, autocompletion=complete_tables),
    ] = None,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Show a table's rules.

    Without a NAME, it shows yours.
    """
    from coach.app.solutions import house_edge
    from coach.app.tables import table_in_use
    from coach.ui.layout import show_page
    from coach.ui.reports import json_reports
    from coach.ui.reports.listings import table_rules

    found = table_in_use(name or table)
    if json:
        emit(json_reports.table(found, house_edge(found)))
    else:
        show_page(lambda _: table_rules(found, house_edge(found)))


@app.command(epilog=example("coach table use casino", 'coach table use "6D H17 DAS LS"'))
def use(
    name: Annotated[
        str,
        typer.Argument(metavar="NAME", hidden=True, autocompletion=complete_tables),
    ],
    json: Json = False,
) -> None:
    """Make a table yours.

    NAME is a table, a file or rules.
    """
    from coach.app.tables import find_table
    from coach.storage.settings import load_settings, save_settings
    from coach.ui.layout import say

    found = find_table(name)
    save_settings(load_settings()._replace(table=found.name))
    if json:
        emit({"current": found.name, "shorthand": found.key})
    else:
        say(f"Your table is now {found.title}.")


@app.command(
    epilog=example(
        'coach table new vegas --rules "6D H17"',
        "coach table new mine --chart card.yaml",
    )
)
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)],
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULES", help='Like "6D H17 DAS LS".')
    ] = None,
    chart: Annotated[
        str | None,
        typer.Option("--chart", metavar="FILE", help="Your own card: CSV, Markdown, YAML or JSON."),
    ] = None,
    repair: Annotated[bool, typer.Option("--repair", help="Put its wrong cells right.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a table of this name.")] = False,
    json: Json = False,
) -> None:
    """Define a table, or import a card.

    NAME is what to call it. Without --rules, it asks about the table.
    """
    from coach.ui.flows.new_table import create_table

    create_table(name, rules, chart, repair=repair, force=force, json=json)
