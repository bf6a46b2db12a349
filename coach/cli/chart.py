"""`coach chart`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.app.tables.finding import find_table, table_in_use
from coach.app.tables.look_up import check_chart, look_up_chart
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, count_given, counting_method, strategy_at
from coach.cli.options import complete_tables, example, option, overridden_by
from coach.cli.output import ForceOption, OutputOption, format_for, written_to
from coach.errors import CoachError
from coach.notation.words import parse_choice
from coach.strategy.table import Table
from coach.ui.json.look_up import chart_json, differences_json
from coach.ui.layout import present
from coach.ui.reports.charts import chart_report, differences
from coach.ui.reports.printable import ChartFormat, printed, printed_with_indices
from coach.ui.streams import emit_file, warn
from coach.ui.waiting import progress_bar

if TYPE_CHECKING:  # counting is loaded only by those who count
    from coach.counting.strategy import StrategyAtCount

app = typer.Typer()


@app.command(
    epilog=example("coach chart --diff shoe-h17", "coach chart --format html --output card.html")
)
def chart(
    launch: options.LaunchContext,
    form: Annotated[
        ChartFormat | None,
        option(
            "--format",
            "FORMAT",
            "text, csv, md, html, yaml or anki.",
            partial(parse_choice, ChartFormat),
        ),
    ] = None,
    output: OutputOption = None,
    force: ForceOption = False,
    blank: Annotated[bool, typer.Option("--blank", help="Leave the cells to fill in.")] = False,
    weak: Annotated[
        bool, typer.Option("--weak", help="For anki: only hands not yet known.")
    ] = False,
    diff: Annotated[
        str | None,
        option("--diff", "TABLE", "Only the cells that change.", complete=complete_tables),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Compare with the solver.")] = False,
    indices: Annotated[bool, typer.Option("--indices", help="A counter's index plays.")] = False,
    true_count: counting_options.TrueCountOption = None,
    running_count: counting_options.RunningCountOption = None,
    system: counting_options.SystemOption = None,
    ramp: counting_options.RampOption = None,
    bets: counting_options.BetsOption = None,
    spread: counting_options.SpreadOption = None,
    table: options.TableOption = None,
    json: options.JsonOption = False,
) -> None:
    """Show, print or check the chart."""
    form = form or format_for(output, ChartFormat)
    count = count_given(true_count, running_count)
    betting = BettingArguments(ramp, bets, spread)
    to_print = form is not ChartFormat.TEXT or blank
    counted = indices or count is not None
    if sum((to_print or counted, diff is not None, check)) > 1 or (to_print and json):
        raise CoachError(
            "--check, --diff and the charts that --format or a count gives are separate reports.",
            "Ask for one at a time; --json does not go with --format or --blank.",
        )
    if indices and (blank or count):
        raise CoachError("--indices lists every count.", "Drop --true-count and --blank.")
    if weak and form is not ChartFormat.ANKI:
        raise CoachError("--weak chooses the hands for a deck.", "Add --format anki.")
    if form is ChartFormat.ANKI and (counted or blank):
        raise CoachError(
            "A deck holds basic strategy.", "Drop --blank, --indices and --true-count."
        )
    method = counting_method(counted, "--indices or --true-count", system, betting)
    home = launch.obj
    here = table_in_use(home, table)
    at = strategy_at(home, here, method, count)
    is_wrong = False
    with written_to(home, output, force=force):
        if check:
            is_wrong = _check(home, here, json=json)
        elif diff is not None:
            _differences(here, find_table(home, diff), json=json)
        elif method and indices:
            _indices(home, here, method, form, json=json)
        elif form is ChartFormat.ANKI:
            _deck(home, here, weak=weak)
        else:
            _chart(home, here, at, form, blank=blank, json=json)
    raise typer.Exit(int(is_wrong))


def _chart(
    home: Home,
    table: Table,
    at: "StrategyAtCount | None",
    form: ChartFormat,
    *,
    blank: bool,
    json: bool,
) -> None:
    if form is ChartFormat.TEXT:
        found = look_up_chart(home, table, at)
        page = partial(chart_report, found, blank=blank)
        present(partial(chart_json, found), page, json=json)
    else:
        emit_file(printed(at.table if at else table, form, blank=blank))


def _differences(here: Table, there: Table, *, json: bool) -> None:
    fields = partial(differences_json, here, there)
    present(fields, lambda _: differences(here, there), json=json)


def _indices(
    home: Home, table: Table, method: CountingChoices, form: ChartFormat, *, json: bool
) -> None:
    from coach.app.counting.setup import counting_at
    from coach.ui.counting.indices import index_list
    from coach.ui.json.indices import index_list_json

    counting = counting_at(home, table, method, progress_bar)
    if form is ChartFormat.TEXT:
        present(partial(index_list_json, counting), partial(index_list, counting), json=json)
    else:
        emit_file(printed_with_indices(counting, form))


def _deck(home: Home, table: Table, *, weak: bool) -> None:
    from coach.app.progress.flashcards import flashcards
    from coach.ui.reports.anki import HOW_TO_IMPORT, as_anki

    with overridden_by("or drop --weak for the whole deck."):
        emit_file(as_anki(table, flashcards(home, table, weak=weak)))
    warn(HOW_TO_IMPORT)


def _check(home: Home, table: Table, *, json: bool) -> bool:
    """Report on the chart, and return whether anything in it is wrong."""
    from coach.ui.json.checks import check_json
    from coach.ui.reports.checks import check_report

    found = check_chart(home, table, progress_bar)
    present(
        partial(check_json, found),
        lambda _: check_report(found, home.settings.bet),
        json=json,
    )
    return bool(found.audit.wrong or (found.counting and found.counting.wrong))
