"""`coach table`."""

from functools import partial
from typing import Annotated

import typer

from coach.app.home import Home
from coach.app.solutions import house_edge
from coach.app.tables.assumptions import show_table
from coach.app.tables.edit import edit_table
from coach.app.tables.finding import readable_tables, table_in_use, use_table
from coach.app.tables.new import create_table
from coach.app.tables.setting_up import as_meant
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_method
from coach.cli.options import argument, complete_tables, example, option, overridden_by
from coach.errors import NobodyToAskError, located
from coach.notation.rules import parse_rules
from coach.strategy.table import Table
from coach.ui.json.tables import table_list_json, table_shown_json, table_used_json
from coach.ui.layout import present, say
from coach.ui.reports.listings import table_list, table_rules
from coach.ui.stage import StreamStage
from coach.ui.streams import as_argument, emit, warn
from coach.ui.waiting import progress_bar

app = typer.Typer()
group = typer.Typer(help="Choose or define a table.", epilog=example("coach table use casino"))
app.add_typer(group, name="table")

_TABLE = argument("NAME", options.table_as_typed, complete_tables)
_GIVE_RULES = partial(overridden_by, 'Give them, like --rules "6D H17 DAS LS".', NobodyToAskError)


@group.callback(invoke_without_command=True)
def table(launch: options.LaunchContext) -> None:
    if launch.invoked_subcommand is None:
        list_tables(launch)


@group.command("list", epilog=example("coach table list"))
def list_tables(launch: options.LaunchContext, json: options.JsonOption = False) -> None:
    """List the tables and their edges."""
    home, current = launch.obj, launch.obj.table_name
    tables = [(table, house_edge(home, table)) for table in readable_tables(home, warn, current)]
    present(
        partial(table_list_json, tables, current),
        partial(table_list, tables, current),
        json=json,
    )


@group.command(epilog=example("coach table show casino"))
def show(
    launch: options.LaunchContext,
    name: Annotated[str | None, _TABLE] = None,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Show a table's rules.

    Without a NAME, it shows yours.
    """
    found = show_table(launch.obj, table_in_use(launch.obj, name or table), progress_bar)
    present(partial(table_shown_json, found), partial(table_rules, found), json=json)


@group.command(epilog=example("coach table use casino", 'coach table use "6D H17 DAS LS"'))
def use(
    launch: options.LaunchContext,
    name: Annotated[str, _TABLE],
    json: options.JsonOption = False,
) -> None:
    """Make a table yours.

    NAME is a table, a file or rules.
    """
    found = use_table(launch.obj, name)
    if json:
        emit(table_used_json(found))
    else:
        say(f"Your table is now {found.title}.")


@group.command(
    epilog=example(
        'coach table new vegas --rules "6D H17"',
        "coach table new mine --chart card.yaml",
    )
)
def new(
    launch: options.LaunchContext,
    name: Annotated[str, argument("NAME")],
    rules: Annotated[str | None, option("--rules", "RULES", 'Like "6D H17 DAS LS".')] = None,
    chart: Annotated[
        str | None, option("--chart", "FILE", "Your own card: CSV, Markdown, YAML or JSON.")
    ] = None,
    indices: Annotated[
        str | None,
        option("--indices", "FILE", "Your own index plays, as text or CSV; or illustrious-18."),
    ] = None,
    system: counting_options.SystemOption = None,
    repair: Annotated[bool, typer.Option("--repair", help="Put its wrong cells right.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a table of this name.")] = False,
    json: options.JsonOption = False,
) -> None:
    """Define a table, or import a card.

    NAME is what to call it. Without --rules, it asks about the table.
    """
    home, stage = launch.obj, StreamStage(launch.obj, json=json)
    counting_method(indices is not None, "--indices FILE", system, BettingArguments())
    with located("--rules"):
        given = None if rules is None else as_meant(stage, parse_rules(rules), rules)
    with overridden_by("Choose another name, or add --force."), _GIVE_RULES():
        made = create_table(
            home,
            stage,
            name,
            given,
            chart,
            indices=indices,
            system=system,
            repair=repair,
            force=force,
        )
    if not json:
        _point_on(home, made)


@group.command(epilog=example('coach table edit casino --rules "8D NDAS"'))
def edit(
    launch: options.LaunchContext,
    name: Annotated[str | None, _TABLE] = None,
    rules: Annotated[str | None, option("--rules", "RULES", "Just those that change.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace your own cells too.")] = False,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Change a table's rules.

    Without a NAME, it is yours. Without --rules, it shows them all to pick from.
    """
    home, stage = launch.obj, StreamStage(launch.obj, json=json)
    with overridden_by("Nothing was saved. To replace it, add --force."), _GIVE_RULES():
        made = edit_table(home, stage, name or table, rules, force=force)
    if not json:
        _point_on(home, made)


def _point_on(home: Home, made: Table) -> None:
    if made.assumed:
        say(f"What hangs on the assumed rules: coach table show {as_argument(made.name)}")
    if made.name != home.settings.table:
        say(f"Make it yours with: coach table use {as_argument(made.name)}")
