"""The full form of `coach stats`, and the "Your progress" screen."""

from collections.abc import Mapping
from datetime import date

from rich.text import Text

from coach.app.progress.stats_report import StatsReport
from coach.game.actions import Action
from coach.game.cards import UPCARDS, rank_of_value
from coach.learning.memory import Mastery
from coach.learning.stats import Stats, StatsFilter, Tally
from coach.strategy.chart import SECTIONS, Cell, RowKind
from coach.strategy.prose import plural
from coach.ui.counting.exam import counting_verdict, reasons_not_ready_to_count
from coach.ui.counting.summaries import skills_block
from coach.ui.grids import draw_grid
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    Block,
    align_columns,
    dim_texts,
    flow_blocks,
    join_with_dots,
    stack_blocks,
    text,
)
from coach.ui.phrases import format_score, hints_and_pace, percent
from coach.ui.pictures import daily_accuracy_chart
from coach.ui.reports.outlook import (
    bullets,
    house_edge_lines,
    leaks_block,
    outlook_report,
    readiness_block,
    reviews_due_line,
)
from coach.ui.reports.speed import records_block, slow_hands_block

_MIN_ANSWERS_FOR_PERCENT = 5  # with fewer, a percentage would mislead
_DAYS_SHOWN = 7
_DAYS_SHOWN_FOR_A_PERIOD = 31  # when the player asks for the answers since some day
# For each level of mastery: its symbol on the heat map, its style, and its words in the legend.
_MASTERY_SYMBOLS = {
    Mastery.UNSEEN: (".", QUIET, "not asked yet"),
    Mastery.MISSED: ("X", f"bold {BAD}", "missed"),
    Mastery.SHAKY: ("~", f"bold {ACCENT}", "partly known, or slow"),
    Mastery.SOLID: ("#", GOOD, "known"),
}


def stats_report(report: StatsReport, width: int, *, full: bool) -> Block:
    """Report the player's statistics: as a one-screen summary, or with `full` in every detail.

    They are also in full if `report` is limited to a period or kind of hand, or covers all tables.
    """
    if not full and report.stats.scope == StatsFilter(report.table.key):
        return outlook_report(report, width)
    records = records_block(report.records, width)
    return stack_blocks(
        _basic_strategy_section(report, width), records, _counting_section(report, width)
    )


def _counting_section(report: StatsReport, width: int) -> Block:
    """Show the player's accuracy at each counting skill, and whether they are ready to count."""
    if not report.counting_tallies:
        return []
    heading = "Counting cards" if report.counting_filter.rules else "Counting cards, at any table"
    is_unfiltered = report.counting_filter == StatsFilter(rules=None)
    bests = report.bests if is_unfiltered else None
    scores = [text(heading, "bold"), *skills_block(report.counting_tallies, bests)]
    counting_readiness = [
        counting_verdict(report.counting_readiness),
        *bullets(reasons_not_ready_to_count(report.counting_readiness), width),
    ]
    return stack_blocks(scores, counting_readiness)


def progress_report(report: StatsReport, width: int) -> Block:
    """Draw the "Your progress" screen: the player's readiness, then their statistics.

    There is no heat map, since the "Your chart" screen does that job.
    """
    stats = report.stats
    readiness = report.outlook.readiness
    lines = readiness_block(readiness, report.table.title, report.bet, width)
    if not readiness.knows_the_hands:
        lines.append(text("Today's practice, on the home screen, asks the hands that you need."))
    if not stats.overall.answers:
        return stack_blocks(
            lines, records_block(report.records, width), _counting_section(report, width)
        )
    return stack_blocks(
        lines,
        _score_and_streaks(stats) + house_edge_lines(stats),
        daily_accuracy_chart(stats.by_day, stats.today, width, 3),
        _accuracy_breakdown(stats, width),
        leaks_block(stats, stats.leaks(), report.bet, width, commands=False),
        slow_hands_block(stats, commands=False),
        records_block(report.records, width),
        _daily_table(stats),
        _counting_section(report, width),
    )


def _basic_strategy_section(report: StatsReport, width: int) -> Block:
    """Show all the basic strategy statistics, under a heading that names the table and period."""
    stats = report.stats
    scope = stats.scope
    title = report.table.title if scope.rules else "All tables"
    period = f"since {date.fromordinal(scope.since)}" if scope.since else "all time"
    heading = [text(join_with_dots(title, period, scope.kind or ""), "bold")]
    if not stats.overall.answers and not stats.coverage():
        no_answers = (
            "No answers in that time." if scope.since else "No answers yet. To start, run: coach"
        )
        return [*heading, text(no_answers)]
    return stack_blocks(
        heading + _score_and_streaks(stats),
        daily_accuracy_chart(stats.by_day, stats.today, width, 3),
        _accuracy_breakdown(stats, width),
        _heat_map(stats, width),
        _daily_table(stats),
        leaks_block(stats, stats.leaks(), report.bet, width),
        slow_hands_block(stats),
        [*house_edge_lines(stats), reviews_due_line(stats)],
    )


def _score_and_streaks(stats: Stats) -> Block:
    """Show the overall accuracy and pace, and the streaks of right answers and of days."""
    tally = stats.overall
    if tally.accuracy is None:
        return [text("No answers here yet. The map shows what carries over from other tables.")]
    days = f"{plural(stats.days_in_a_row, 'day')} in a row"
    streaks = f"{stats.streak} right in a row (your best is {stats.best_streak}). Practised {days}."
    return [text(format_score(tally) + hints_and_pace(tally)), text(streaks)]


def _accuracy_breakdown(stats: Stats, width: int) -> Block:
    """Show the player's accuracy by kind of hand, by right play, and by dealer's upcard."""
    if not stats.overall.answers:
        return []
    by_kind: dict[str, Tally | None] = {kind: stats.by_kind.get(kind) for kind in RowKind}
    by_play: dict[str, Tally | None] = {
        action: stats.by_action.get(action) for action in Action if action is not Action.INSURE
    }
    by_weak_upcard = {rank_of_value(upcard): stats.by_upcard.get(upcard) for upcard in UPCARDS[:5]}
    by_strong_upcard = {
        rank_of_value(upcard): stats.by_upcard.get(upcard) for upcard in UPCARDS[5:]
    }
    blocks = [
        _accuracy_table("Hand", by_kind),
        _accuracy_table("Play", by_play),
        _accuracy_table("Upcard", by_weak_upcard),
        _accuracy_table("Upcard", by_strong_upcard),
    ]
    lines = flow_blocks(blocks, width, gap=2)
    tallies = (*stats.by_kind.values(), *stats.by_action.values(), *stats.by_upcard.values())
    if any(tally.answers < _MIN_ANSWERS_FOR_PERCENT for tally in tallies):
        lines.append(text("A ? means too few answers to say.", QUIET))
    return lines


def _accuracy_table(heading: str, tallies: Mapping[str, Tally | None]) -> Block:
    """Draw a row for each tally: its name, the percentage right, and the number of answers."""
    rows = [[text(heading, "bold"), *dim_texts("right", " of")]]
    for name, tally in tallies.items():
        answers, right, *_ = tally or Tally()
        if answers >= _MIN_ANSWERS_FOR_PERCENT:
            accuracy = percent(right / answers)
        elif answers:
            accuracy = "?"
        else:
            accuracy = "-"
        rows.append([text(name), text(accuracy), *dim_texts(f" {answers}")])
    return align_columns(rows, "<", ">6", ">")


def _heat_map(stats: Stats, width: int) -> Block:
    """Draw the chart with a symbol in each cell for how well the player knows that cell."""
    mastery = stats.heat_map()

    def draw_cell(cell: Cell) -> Text:
        if cell not in mastery:
            return text("  ")
        symbol, style, _ = _MASTERY_SYMBOLS[mastery[cell]]
        return text(f" {symbol}", style)

    grids = []
    for kind, rows in SECTIONS.items():
        labelled_rows = [
            (row.label, row)
            for row in rows
            if any(Cell(row, upcard) in mastery for upcard in UPCARDS)
        ]
        if labelled_rows:
            grids.append(
                draw_grid(kind.title(), labelled_rows, draw_cell, cell_width=2, label_width=5)
            )
    if not grids:
        return []
    legend = [
        [Text.assemble((symbol, style), f" {meaning}")]
        for symbol, style, meaning in _MASTERY_SYMBOLS.values()
    ]
    heading = [text("How well you know each hand", "bold")]
    return heading + flow_blocks(grids, width, gap=2) + flow_blocks(legend, width, spaced=False)


def _daily_table(stats: Stats) -> Block:
    """Show the hands answered, accuracy and pace on each of the latest days of practice."""
    days_shown = _DAYS_SHOWN_FOR_A_PERIOD if stats.scope.since else _DAYS_SHOWN
    days = sorted(stats.by_day)[-days_shown:]
    if not days:
        return []
    rows = [[text("By day", "bold"), *dim_texts("hands", "right", "time")]]
    for day in days:
        tally = stats.by_day[day]
        figures = (str(tally.answers), percent(tally.accuracy or 0), f"{tally.pace or 0:.1f}s")
        rows.append([text(f"{date.fromordinal(day):%b %d}"), *map(text, figures)])
    return align_columns(rows, "<", ">6", ">6", ">7")
