"""`coach chart`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.app.tables.finding import find_table, table_in_use
from coach.app.tables.look_up import check_chart, look_up_chart
from coach.cli import counting_options, options
from coach.cli.counting_options import (
    BettingArguments,
    count_given,
    counting_choices,
    counting_switch,
    strategy_at,
)
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import adding_remedy, complete_tables, examples_epilog, option, switch
from coach.cli.output import ForceOption, OutputOption, format_for, written_to
from coach.errors import CoachError
from coach.notation.words import parse_choice
from coach.strategy.table import Table
from coach.ui.json.look_up import chart_json, differences_json
from coach.ui.layout import print_report
from coach.ui.reports.charts import chart_differences_report, chart_report
from coach.ui.reports.printable import ChartFormat, chart_file_text, chart_file_text_with_indices
from coach.ui.streams import emit_file, warn
from coach.ui.waiting import progress_bar

if TYPE_CHECKING:  # counting is loaded only by those who count
    from coach.counting.strategy import StrategyAtCount

app = typer.Typer()


@app.command(
    cls=CommandWithSections,
    epilog=examples_epilog(
        "coach chart --diff shoe-h17", "coach chart --format html --output card.html"
    ),
)
def chart(
    launch: options.LaunchContext,
    form: Annotated[
        ChartFormat | None,
        option(
            "--format",
            "FORMAT",
            "Write the chart as text, csv, md, html (to print), yaml, or anki (flashcards).",
            partial(parse_choice, ChartFormat),
        ),
    ] = None,
    output: OutputOption = None,
    force: ForceOption = False,
    blank: Annotated[
        bool, switch("--blank", "Leave the plays out, to fill in from memory.")
    ] = False,
    weak: Annotated[
        bool,
        switch("--weak", "With --format anki, include only the hands that you do not know yet."),
    ] = False,
    diff: Annotated[
        str | None,
        option(
            "--diff",
            "TABLE",
            "Show only the hands that are played differently at that table.",
            complete=complete_tables,
        ),
    ] = None,
    check: Annotated[
        bool, switch("--check", "Check a chart that you edited or imported against the best plays.")
    ] = False,
    indices: Annotated[
        bool,
        counting_switch("--indices", "List the index plays: those that change with the count."),
    ] = False,
    true_count: counting_options.TrueCountOption = None,
    running_count: counting_options.RunningCountOption = None,
    system: counting_options.SystemOption = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Show the best play for each hand.

    This is the basic-strategy chart for your table's rules.
    """
    form = form or format_for(output, ChartFormat)
    count = count_given(true_count, running_count)
    betting = BettingArguments(ramp, bets, spread)
    to_print = form is not ChartFormat.TEXT or blank
    counted = indices or count is not None
    reports_asked_for = [to_print or counted, diff is not None, check].count(True)
    if reports_asked_for > 1 or (to_print and json):
        raise CoachError(
            "Those options ask for separate reports.",
            "Use --check or --diff alone, and do not use --json with --format or --blank.",
        )
    if indices and (blank or count):
        raise CoachError(
            "--indices lists the plays for every count.", "Leave out --true-count and --blank."
        )
    if weak and form is not ChartFormat.ANKI:
        raise CoachError(
            "--weak is only for a deck of flashcards.",
            "Add --format anki, to make them for the Anki app. To drill those hands, run: coach "
            "drill weak",
        )
    if form is ChartFormat.ANKI and (counted or blank):
        raise CoachError(
            "The flashcards hold only the ordinary chart.",
            "Leave out --blank, --indices and --true-count.",
        )
    method = counting_choices(counted, "--indices or --true-count", system, betting)
    home = launch.obj
    here = table_in_use(home, table)
    at = strategy_at(home, here, method, count)
    is_wrong = False
    with written_to(home, output, force=force):
        if check:
            is_wrong = _check_chart(home, here, json=json)
        elif diff is not None:
            _show_differences(here, find_table(home, diff), json=json)
        elif method and indices:
            _show_index_plays(home, here, method, form, json=json)
        elif form is ChartFormat.ANKI:
            _write_anki_deck(home, here, weak=weak)
        else:
            _show_chart(home, here, at, form, blank=blank, json=json)
    raise typer.Exit(int(is_wrong))


def _show_chart(
    home: Home,
    table: Table,
    at: "StrategyAtCount | None",
    form: ChartFormat,
    *,
    blank: bool,
    json: bool,
) -> None:
    """Print the table's chart in this format, as it is at a count if `at` gives one.

    With `blank`, the plays are left out, to be filled in from memory.
    """
    if form is ChartFormat.TEXT:
        found = look_up_chart(home, table, at)
        page = partial(chart_report, found, blank=blank)
        print_report(partial(chart_json, found), page, json=json)
    else:
        emit_file(chart_file_text(at.table if at else table, form, blank=blank))


def _show_differences(here: Table, there: Table, *, json: bool) -> None:
    """Print the hands that two tables play differently."""
    fields = partial(differences_json, here, there)
    print_report(fields, lambda _: chart_differences_report(here, there), json=json)


def _show_index_plays(
    home: Home, table: Table, method: CountingChoices, form: ChartFormat, *, json: bool
) -> None:
    """Print the plays that change with the count, as a list or in a chart file of this format."""
    from coach.app.counting.setup import build_counting_strategy
    from coach.ui.counting.indices import index_list
    from coach.ui.json.indices import index_list_json

    counting = build_counting_strategy(home, table, method, progress_bar)
    if form is ChartFormat.TEXT:
        print_report(partial(index_list_json, counting), partial(index_list, counting), json=json)
    else:
        emit_file(chart_file_text_with_indices(counting, form))


def _write_anki_deck(home: Home, table: Table, *, weak: bool) -> None:
    """Output the table's flashcards for Anki: with `weak`, only those missed or not yet known."""
    from coach.app.progress.flashcards import flashcards
    from coach.ui.reports.anki import HOW_TO_IMPORT, as_anki

    with adding_remedy("or leave out --weak for the whole deck."):
        emit_file(as_anki(table, flashcards(home, table, weak=weak)))
    warn(HOW_TO_IMPORT)


def _check_chart(home: Home, table: Table, *, json: bool) -> bool:
    """Print how the table's chart differs from the best, and return whether it has a wrong play."""
    from coach.ui.json.checks import check_json
    from coach.ui.reports.checks import chart_check_report

    found = check_chart(home, table, progress_bar)
    print_report(
        partial(check_json, found),
        lambda _: chart_check_report(found, home.settings.bet),
        json=json,
    )
    return bool(found.audit.wrong or (found.counting and found.counting.wrong_indices))
