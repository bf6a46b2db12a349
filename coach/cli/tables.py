"""`coach table`."""

from functools import partial
from typing import Annotated

import typer

from coach.app.home import Home
from coach.app.solutions import house_edge
from coach.app.tables.assumptions import build_table_report
from coach.app.tables.edit import edit_table
from coach.app.tables.finding import readable_tables, table_in_use, use_table
from coach.app.tables.new import create_table
from coach.app.tables.setting_up import confirm_free_bet_rules
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_choices
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import (
    adding_remedy,
    argument,
    complete_tables,
    examples_epilog,
    option,
    switch,
)
from coach.errors import NoTerminalError, UnclearSystemError, errors_located_at
from coach.game.shorthand import rules_on_one_line
from coach.notation.rules import parse_rules
from coach.strategy.table import Table
from coach.ui.json.tables import table_list_json, table_shown_json, table_used_json
from coach.ui.layout import print_lines, print_report
from coach.ui.reports.listings import table_list, table_rules
from coach.ui.stage import StreamStage
from coach.ui.streams import emit_json, quote_argument, warn
from coach.ui.waiting import progress_bar

app = typer.Typer()
group = typer.Typer(
    help="Choose or set up your table.", epilog=examples_epilog("coach table use casino")
)
app.add_typer(group, name="table")

_TABLE = argument("NAME", options.warn_of_doubtful_rules, complete_tables)
_saying_how_to_give_rules = partial(
    adding_remedy, 'Give them like this: --rules "6 decks, dealer hits soft 17"', NoTerminalError
)


@group.callback(invoke_without_command=True)
def table(launch: options.LaunchContext) -> None:
    """List the tables, if `coach table` is given no further command."""
    if launch.invoked_subcommand is None:
        list_tables(launch)


@group.command("list", epilog=examples_epilog("coach table list"))
def list_tables(launch: options.LaunchContext, json: options.JsonOption = False) -> None:
    """List the tables that coach has."""
    home = launch.obj
    current = home.table_name
    tables = [(table, house_edge(home, table)) for table in readable_tables(home, warn, current)]
    print_report(
        partial(table_list_json, tables, current),
        partial(table_list, tables, current),
        json=json,
    )


@group.command(epilog=examples_epilog("coach table show casino"))
def show(
    launch: options.LaunchContext,
    name: Annotated[str | None, _TABLE] = None,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Show a table's rules.

    Without a NAME, it shows the table that you play at.
    """
    found = build_table_report(launch.obj, table_in_use(launch.obj, name or table), progress_bar)
    print_report(partial(table_shown_json, found), partial(table_rules, found), json=json)


@group.command(
    epilog=examples_epilog(
        "coach table use casino", 'coach table use "6 decks, dealer hits soft 17"'
    )
)
def use(
    launch: options.LaunchContext,
    name: Annotated[str, _TABLE],
    json: options.JsonOption = False,
) -> None:
    """Choose the table to play at.

    NAME is a table's name, its file, or its rules in quotes.
    """
    found = use_table(launch.obj, name)
    if json:
        emit_json(table_used_json(found))
    else:
        print_lines(
            f"Your table is now {found.title}.", f"Rules: {rules_on_one_line(found.rules)}."
        )


@group.command(
    cls=CommandWithSections,
    epilog=examples_epilog(
        'coach table new vegas --rules "6 decks, dealer hits soft 17"',
        "coach table new mine --chart card.yaml",
    ),
)
def new(
    launch: options.LaunchContext,
    name: Annotated[str, argument("NAME")],
    rules: Annotated[
        str | None,
        option(
            "--rules",
            "RULES",
            'The table\'s rules, such as "6 decks, dealer hits soft 17, late surrender".',
        ),
    ] = None,
    chart: Annotated[
        str | None,
        option(
            "--chart",
            "FILE",
            "Import your own strategy chart, from a CSV, Markdown, YAML or JSON file.",
        ),
    ] = None,
    indices: Annotated[
        str | None,
        counting_options.counting_option(
            "--indices",
            "FILE",
            "Import your own index plays from a text or CSV file, or give illustrious-18.",
        ),
    ] = None,
    system: counting_options.SystemOption = None,
    repair: Annotated[
        bool, switch("--repair", "Correct any wrong plays in what you import.")
    ] = False,
    force: Annotated[
        bool, switch("--force", "Replace any table that already has this name.")
    ] = False,
    json: options.JsonOption = False,
) -> None:
    """Set up a table of your own.

    NAME is what to call it. Without --rules, coach asks you about the table.
    """
    home = launch.obj
    stage = StreamStage(home, json=json)
    counting_choices(indices is not None, "--indices FILE", system, BettingArguments())
    with errors_located_at("--rules"):
        given = None if rules is None else confirm_free_bet_rules(stage, parse_rules(rules), rules)
    with (
        adding_remedy("Choose another name, or add --force."),
        adding_remedy(
            "To name its way of counting cards, add an option such as --system ko.",
            UnclearSystemError,
        ),
        _saying_how_to_give_rules(),
    ):
        saved = create_table(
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
        _suggest_next_commands(home, saved)


@group.command(epilog=examples_epilog('coach table edit casino --rules "8 decks"'))
def edit(
    launch: options.LaunchContext,
    name: Annotated[str | None, _TABLE] = None,
    rules: Annotated[
        str | None,
        option(
            "--rules",
            "RULES",
            'The rules that change, such as "8 decks". The others stay as they are.',
        ),
    ] = None,
    force: Annotated[
        bool,
        switch(
            "--force", "Go ahead even if that replaces plays that you put in the chart yourself."
        ),
    ] = False,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Change a table's rules.

    Without a NAME, it changes the table that you play at. Without --rules, you pick the rules to
    change from a list.
    """
    home = launch.obj
    stage = StreamStage(home, json=json)
    with (
        adding_remedy("Nothing was saved. To go ahead and replace what is there, add --force."),
        _saying_how_to_give_rules(),
    ):
        saved = edit_table(home, stage, name or table, rules, force=force)
    if not json:
        _suggest_next_commands(home, saved)


def _suggest_next_commands(home: Home, saved: Table) -> None:
    """Name the commands that a player may want after saving a table."""
    name = quote_argument(saved.name)
    if saved.assumed:
        print_lines(f"To see how much the assumed rules matter, run: coach table show {name}")
    if saved.name != home.settings.table:
        print_lines(f"To play at this table, run: coach table use {name}")
