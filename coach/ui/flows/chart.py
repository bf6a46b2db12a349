"""Showing, printing, checking and comparing charts. Pages load rich, so JSON does without them."""

from dataclasses import replace

from coach.app.solutions import audit_of, house_edge
from coach.app.tables import bet_within
from coach.counting.indices import IndexedTable
from coach.counting.method import AtCount, Method
from coach.storage.settings import load_settings
from coach.strategy.audit import changed_cells
from coach.ui.reports import json_reports
from coach.ui.streams import emit, emit_file


def show_chart(
    table: IndexedTable, form: str, at: AtCount | None, *, blank: bool, json: bool
) -> None:
    edge, more, rough = None, {}, None
    if at:
        from coach.strategy.prose import signed
        from coach.ui.flows.counter import set_up
        from coach.ui.reports.json_counting import at_count

        counting = set_up(table, at.method, bet_within(table, None))
        grader, rough = counting.grader_at(at.true_count), counting.roughness(at.true_count)
        table = replace(
            table, chart=grader.chart, title=f"{table.title}, at {signed(at.true_count)}"
        )
        edge, more = grader.solution.house_edge, at_count(counting, at.true_count)
    table = table if form == "yaml" and not at else replace(table, indices=())
    if form != "text":
        _print(table, form, blank=blank)
        return
    edge = house_edge(table) if edge is None else edge
    if json:
        emit(json_reports.table(table, edge) | json_reports.chart(table) | more)
        return
    from coach.ui.layout import show_page, text
    from coach.ui.reports.charts import whole_chart

    note = [text(rough)] if rough else []
    show_page(lambda width: whole_chart(table, edge, width, blank=blank) + note)


def show_indices(table: IndexedTable, form: str, method: Method, *, json: bool) -> None:
    from coach.ui.flows.counter import set_up
    from coach.ui.reports import json_counting

    unit = bet_within(table, None)
    counting = set_up(table, method, unit)
    if json:
        emit(json_counting.indices(counting))
    elif form != "text":
        system, indices = counting.system, tuple(counting.in_use)
        title = table.title if form == "yaml" else f"{table.title}, {system.title}"
        _print(replace(table, title=title, indices=indices, system=system.name), form, blank=False)
    else:
        from coach.ui.layout import show_page
        from coach.ui.reports.counting import index_list

        show_page(lambda width: index_list(counting, unit, width))


def check_chart(table: IndexedTable, *, json: bool) -> bool:
    """Whether all is right, the table's own indices included."""
    from coach.ui.layout import show_page, stacked
    from coach.ui.reports.charts import audit_report

    audit, wrong, more, lines = audit_of(table), [], {}, []
    if table.indices:
        from coach.ui.flows.counter import set_up
        from coach.ui.reports import counting, json_counting

        wrong = set_up(table, Method(), bet_within(table, None)).wrong
        more, lines = json_counting.wrong_indices(wrong), counting.index_audit(wrong)
    if json:
        emit(json_reports.audit(audit) | more)
    else:
        show_page(lambda _: stacked(audit_report(table, audit, load_settings().bet), lines))
    return not (audit.wrong or wrong)


def show_differences(here: IndexedTable, there: IndexedTable, *, json: bool) -> None:
    from coach.ui.layout import show_page
    from coach.ui.reports.charts import differences

    cells = changed_cells(here, there)
    if json:
        emit(json_reports.differences(here, there, cells))
    else:
        show_page(lambda _: differences(here, there, cells))


def _print(table: IndexedTable, form: str, *, blank: bool) -> None:
    from coach.formats.table_file import table_text
    from coach.ui.reports.printable import as_csv, as_html, as_markdown

    writers = {"csv": as_csv, "md": as_markdown, "html": as_html, "yaml": table_text}
    emit_file(writers[form](table, blank=blank))
