"""`coach table`."""

from functools import partial
from typing import Annotated

import typer

from coach.app.new_table import create_table
from coach.app.solutions import house_edge
from coach.app.tables import readable_tables, table_in_use, use_table
from coach.cli import options
from coach.cli.options import argument, complete_tables, example, option, overridden_by
from coach.errors import located
from coach.game.rule_words import parse_rules
from coach.ui.layout import present, say
from coach.ui.reports import json_reports
from coach.ui.reports.listings import table_list, table_rules
from coach.ui.stage import StreamStage
from coach.ui.streams import as_argument, emit, warn

app = typer.Typer()
group = typer.Typer(help="Choose or define a table.", epilog=example("coach table use casino"))
app.add_typer(group, name="table")


@group.callback(invoke_without_command=True)
def table(launch: options.Launch) -> None:
    if launch.invoked_subcommand is None:
        list_tables(launch)


@group.command("list", epilog=example("coach table list"))
def list_tables(launch: options.Launch, json: options.Json = False) -> None:
    """List the tables and their edges."""
    home, current = launch.obj, launch.obj.table_name
    tables = [(table, house_edge(home, table)) for table in readable_tables(home, warn, current)]
    present(
        partial(json_reports.tables, tables, current),
        partial(table_list, tables, current),
        json=json,
    )


@group.command(epilog=example("coach table show casino"))
def show(
    launch: options.Launch,
    name: Annotated[str | None, argument("NAME", complete=complete_tables)] = None,
    table: options.Table = None,
    json: options.Json = False,
) -> None:
    """Show a table's rules.

    Without a NAME, it shows yours.
    """
    found = table_in_use(launch.obj, name or table)
    edge = house_edge(launch.obj, found)
    present(partial(json_reports.table, found, edge), lambda _: table_rules(found, edge), json=json)


@group.command(epilog=example("coach table use casino", 'coach table use "6D H17 DAS LS"'))
def use(
    launch: options.Launch,
    name: Annotated[str, argument("NAME", complete=complete_tables)],
    json: options.Json = False,
) -> None:
    """Make a table yours.

    NAME is a table, a file or rules.
    """
    found = use_table(launch.obj, name)
    if json:
        emit({"current": found.name, "shorthand": found.key})
    else:
        say(f"Your table is now {found.title}.")


@group.command(
    epilog=example(
        'coach table new vegas --rules "6D H17"',
        "coach table new mine --chart card.yaml",
    )
)
def new(
    launch: options.Launch,
    name: Annotated[str, argument("NAME")],
    rules: Annotated[str | None, option("--rules", "RULES", 'Like "6D H17 DAS LS".')] = None,
    chart: Annotated[
        str | None, option("--chart", "FILE", "Your own card: CSV, Markdown, YAML or JSON.")
    ] = None,
    repair: Annotated[bool, typer.Option("--repair", help="Put its wrong cells right.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a table of this name.")] = False,
    json: options.Json = False,
) -> None:
    """Define a table, or import a card.

    NAME is what to call it. Without --rules, it asks about the table.
    """
    home, stage = launch.obj, StreamStage(launch.obj, json=json)
    with located("--rules"):
        given = None if rules is None else parse_rules(rules)
    with overridden_by("Choose another name, or add --force."):
        made = create_table(home, stage, name, given, chart, repair=repair, force=force)
    if not json and made.name != home.settings.table:
        say(f"Make it yours with: coach table use {as_argument(made.name)}")
