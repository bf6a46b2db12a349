"""A chart as a file: CSV, Markdown, or a page that prints as a pocket card."""

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum

from coach.counting.model.indices import describe_index
from coach.counting.strategy import CountingStrategy
from coach.formats.table_file import table_text
from coach.game.cards import UPCARDS, rank_of_value
from coach.game.shorthand import rules_on_one_line
from coach.strategy.chart import SECTIONS, Row, RowKind
from coach.strategy.prose import format_signed, sentence_case
from coach.strategy.table import Table
from coach.ui.phrases import LEGEND, chart_notes, insurance_rule
from coach.ui.streams import replace_control_characters

_UPCARD_LABELS = [rank_of_value(upcard) for upcard in UPCARDS]

# The plays differ in lightness and in font weight as well as in colour, so the card can still be
# read from a printer that prints in grey or drops backgrounds.
_CSS = """
@page { margin: 15mm }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { margin: 0; background: #fff; color: #000; font: 7.5pt/1.25 system-ui, sans-serif }
main { width: 130mm; margin: 5mm auto; padding: 4mm; border: .2mm dashed #888; break-inside: avoid }
h1 { margin: 0; font-size: 11pt; overflow-wrap: anywhere }
p { margin: 1mm 0 2.5mm }
.columns { display: grid; grid-template-columns: 1fr 1fr; gap: 4mm }
table { width: 100%; margin-bottom: 2.5mm; border-collapse: collapse; table-layout: fixed }
th, td { height: 4.2mm; padding: 0; text-align: center }
td { border: .2mm solid #555 }
th:first-child { width: 9mm; text-align: left }
dl { display: grid; grid-template-columns: 5.5mm 1fr; gap: .5mm 2mm; margin: 0 }
dt { border: .2mm solid #555; text-align: center }
dd { margin: 0 }
ol { columns: 2; column-gap: 8mm; margin: 0; padding-left: 5mm; font-size: 6.5pt }
header { max-width: 180mm; margin: 0 auto; font-size: 8.5pt }
header h1 { font-size: 13pt }
h2 { margin: 2mm 0 1mm; font-size: 9pt }
ul { margin: 0; padding-left: 5mm }
.sheet { display: flex; gap: 4mm; max-width: 180mm; margin: 0 auto }
.sheet main { flex: none; margin: 2mm 0 0; zoom: 1 }
aside { flex: 1; font-size: 8.5pt }
.S { background: #f0e2a6; font-weight: 600 }
.D { background: #7fbf8a; font-weight: 800 }
.P { background: #a9cdec; font-weight: 800; text-decoration: underline }
.R { background: #3a1010; color: #fff; font-weight: 800; font-style: italic }
@media screen and (min-width: 900px) { main, header, .sheet { zoom: 1.6 } }
"""


class ChartFormat(StrEnum):
    TEXT = "text"
    CSV = "csv"
    MD = "md"
    HTML = "html"
    YAML = "yaml"
    ANKI = "anki"


def chart_file_text(table: Table, form: ChartFormat, *, blank: bool) -> str:
    """Return the table's chart as the text of a CSV, Markdown, HTML or YAML file.

    `blank` leaves the cells empty. The table's own index plays are kept only in YAML, which is the
    format of a table's file.
    """
    if form is not ChartFormat.YAML:
        table = replace(table, indices=())
    return _format_chart(table, form, blank=blank)


def chart_file_text_with_indices(counting: CountingStrategy, form: ChartFormat) -> str:
    """Return a counter's chart and the index plays that they use, as the text of a file."""
    system = counting.system
    if system.balanced:
        count_used = "true count, rounded down"
    else:
        count_used = f"running count from {format_signed(counting.start)}"
    title = counting.table.title
    if form is not ChartFormat.YAML:
        title += f", {system.title}, by the {count_used}"
    table = replace(counting.table, title=title, indices=tuple(counting.in_use), system=system.name)
    return _format_chart(table, form, blank=False)


def _format_chart(table: Table, form: ChartFormat, *, blank: bool) -> str:
    """Return the chart and any index plays as CSV, Markdown, HTML or YAML text."""
    writers = {"csv": as_csv, "md": as_markdown, "html": as_html, "yaml": table_text}
    return writers[form](table, blank=blank)


def as_csv(table: Table, *, blank: bool) -> str:
    """Return the table's chart and any index plays as CSV. `blank` leaves the cells empty."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    # A spreadsheet would run a cell that starts like a formula, so the title never comes first.
    writer.writerow([f"Chart: {replace_control_characters(table.title)}".replace(";", ",")])
    writer.writerow([f"Rules: {table.key}"])
    for heading, rows in (*SECTIONS.items(), *_special_section(table).items()):
        writer.writerows([[], [heading.title(), *_UPCARD_LABELS]])
        # Spelled out, since a spreadsheet reads 4-8 as a date and 8,8 as a number.
        writer.writerows([_row_label_in_words(row), *_row_codes(table, row, blank)] for row in rows)
    if table.indices:
        writer.writerows([[], *([play] for play in _index_plays_in_words(table))])
    return out.getvalue()


def as_markdown(table: Table, *, blank: bool) -> str:
    """Return the table's chart and any index plays as Markdown. `blank` leaves the cells empty."""
    title = re.sub(r"([\\`*_\[\]<>#|&!~])", r"\\\1", replace_control_characters(table.title))
    lines = [f"# {title}", "", _rules_line(table), ""]
    sections: dict[str, list[tuple[str, Row]]] = {
        kind: table.chart.printed_lines(kind) for kind in SECTIONS
    }
    sections |= {
        name: [(_row_label_in_words(row), row) for row in rows]
        for name, rows in _special_section(table).items()
    }
    for heading, rows in sections.items():
        lines += [_markdown_row([heading.title(), *_UPCARD_LABELS]), _markdown_row(["---"] * 11)]
        lines += [_markdown_row([label, *_row_codes(table, row, blank)]) for label, row in rows]
        lines.append("")
    lines += [f"- **{code}** {meaning}" for code, meaning in _legend_entries(table)]
    notes = [f"- {play}" for play in _index_plays_in_words(table)] or [insurance_rule(table.chart)]
    return "\n".join([*lines, "", *notes, ""])


def as_html(table: Table, *, blank: bool, above: str = "", beside: str = "") -> str:
    """Return a web page with the table's chart as a pocket card, to print and cut out.

    `blank` leaves the cells empty. `above` and `beside` are HTML to put on the page around the
    card.
    """
    hard, soft, pairs = (_html_section(table, kind, blank) for kind in SECTIONS)
    title = html.escape(replace_control_characters(table.title))
    legend = "".join(
        f'<dt class="{code[0]}">{code}</dt><dd>{meaning}</dd>'
        for code, meaning in _legend_entries(table)
    )
    insurance = "" if table.indices else insurance_rule(table.chart)
    indices = "".join(f"<li>{play}</li>" for play in _index_plays_in_words(table))
    if indices:
        indices = f"<p><b>Index plays</b></p><ol>{indices}</ol>\n"
    notes = {} if blank else chart_notes(table)
    special = "".join(
        f"<p><b>{heading}:</b> {'; '.join(plays)}.</p>\n" for heading, plays in notes.items()
    )
    card = f"""<main>
<h1>{title}</h1>
<p>{html.escape(_rules_line(table))}</p>
<div class="columns">
<div>{hard}<dl>{legend}</dl></div>
<div>{soft}{pairs}<p>Columns are the dealer's upcard. {insurance} A pair that cannot be
split is read by its total.</p></div>
</div>
{special}{indices}</main>"""
    if beside:
        card = f'<div class="sheet">{card}<aside>{beside}</aside></div>'
    header = f"<header>{above}</header>" if above else ""
    page = f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{_CSS}</style>
{header}{card}
</html>
"""
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _index_plays_in_words(table: Table) -> list[str]:
    """Describe in words each of the table's plays that change with the count."""
    return [describe_index(table.chart, table.indices, index) for index in table.indices]


def _html_section(table: Table, kind: RowKind, blank: bool) -> str:
    """Return the chart's hard totals, soft totals or pairs as an HTML table."""
    head = "".join(f'<th scope="col">{word}</th>' for word in (kind.title(), *_UPCARD_LABELS))
    rows = [f"<tr>{head}</tr>"]
    for label, row in table.chart.printed_lines(kind):
        cells = "".join(
            f'<td class="{code[:1]}">{code}</td>' for code in _row_codes(table, row, blank)
        )
        rows.append(f'<tr><th scope="row">{label}</th>{cells}</tr>')
    return "<table>\n" + "\n".join(rows) + "\n</table>\n"


def _row_codes(table: Table, row: Row, blank: bool) -> tuple[str, ...]:
    """Return a chart row's code (H, S and so on) for each upcard, or empty strings if `blank`."""
    if blank:
        return ("",) * len(UPCARDS)
    return table.chart.row_as_played(row, table.rules)


def _special_section(table: Table) -> dict[str, Sequence[Row]]:
    """Return `{"special": rows}` for the chart's extra rows, or `{}` if it has none.

    They are the rows that apply only to Free Bet hands, or only to some number of cards.
    """
    rows = table.chart.special_rows
    return {"special": rows} if rows else {}


def _row_label_in_words(row: Row) -> str:
    """Return a chart row's name in words, such as `Pair 8,8` or `Free hard 17`."""
    return sentence_case(row.full_label)


def _markdown_row(cells: Iterable[str]) -> str:
    """Join cells into one row of a Markdown table: `| a | b |`."""
    return f"| {' | '.join(cells)} |"


def _rules_line(table: Table) -> str:
    """List the table's rules in words."""
    return f"{rules_on_one_line(table.rules)}."


def _legend_entries(table: Table) -> list[tuple[str, str]]:
    """Return each code that the table's chart uses, with its meaning."""
    used_codes = table.chart.codes.values()
    return [(code, meaning) for code, meaning in LEGEND.items() if code in used_codes]
