"""The statistics in full."""

from collections.abc import Mapping
from datetime import date

from rich.text import Text

from coach.app.progress.stats_report import StatsReport
from coach.game.actions import Action
from coach.game.cards import UPCARDS, rank_worth
from coach.learning.memory import Mastery
from coach.learning.stats import Stats, StatsFilter, Tally
from coach.strategy.chart import SECTIONS, Cell, RowKind
from coach.strategy.prose import plural
from coach.ui.counting.summaries import skills_block
from coach.ui.counting.test_out import counting_obstacles, counting_verdict
from coach.ui.grids import grid
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    Block,
    columns,
    dotted,
    flow,
    quiet,
    stacked,
    text,
)
from coach.ui.phrases import hints_and_pace, percent, score
from coach.ui.pictures import weeks_picture
from coach.ui.reports.outlook import (
    bullets,
    due_line,
    edge_lines,
    leaks_block,
    outlook_report,
    readiness_block,
)
from coach.ui.reports.speed import records_block, slow_block

_FEW = 5  # answers below which a percentage would mislead
_DAYS_SHOWN = 7
_MARKS = {
    Mastery.UNSEEN: (".", QUIET, "unseen"),
    Mastery.MISSED: ("X", f"bold {BAD}", "missed"),
    Mastery.SHAKY: ("~", f"bold {ACCENT}", "slow, shaky or part-asked"),
    Mastery.SOLID: ("#", GOOD, "solid"),
}


def stats_report(found: StatsReport, width: int, *, full: bool) -> Block:
    """In brief, unless the whole or some part of it was asked for."""
    if not full and found.stats.scope == StatsFilter(found.table.key):
        return outlook_report(found, width)
    records = records_block(found.records, width)
    return stacked(_in_full(found, width), records, _counting(found, width))


def _counting(found: StatsReport, width: int) -> Block:
    if not found.counted:
        return []
    heading = "Counting" if found.counted_in.rules else "Counting, at any table"
    bests = found.bests if found.counted_in == StatsFilter(None) else None
    counting = [text(heading, "bold"), *skills_block(found.counted, bests)]
    counting_readiness = [
        counting_verdict(found.counting_readiness),
        *bullets(counting_obstacles(found.counting_readiness), width),
    ]
    return stacked(counting, counting_readiness)


def progress_report(found: StatsReport, width: int) -> Block:
    """For the full screen, whose chart takes the place of the heat map."""
    stats = found.stats
    readiness = found.outlook.readiness
    lines = readiness_block(readiness, found.table.title, found.bet, width)
    if not readiness.knows_the_hands:
        lines.append(text("Today's practice, on the home screen, asks the hands that you need."))
    if not stats.overall.answers:
        return stacked(lines, records_block(found.records, width), _counting(found, width))
    return stacked(
        lines,
        _headline(stats) + edge_lines(stats),
        weeks_picture(stats.by_day, stats.today, width, 3),
        _breakdown(stats, width),
        leaks_block(stats, stats.leaks(), found.bet, width, commands=False),
        slow_block(stats, commands=False),
        records_block(found.records, width),
        _trend(stats),
        _counting(found, width),
    )


def _in_full(found: StatsReport, width: int) -> Block:
    stats, scope = found.stats, found.stats.scope
    title = found.table.title if scope.rules else "All tables"
    period = f"since {date.fromordinal(scope.since)}" if scope.since else "all time"
    heading = [text(dotted(title, period, scope.kind or ""), "bold")]
    if not stats.overall.answers and not stats.coverage():
        none = "No answers in that time." if scope.since else "No answers yet. Start with: coach"
        return [*heading, text(none)]
    return stacked(
        heading + _headline(stats),
        weeks_picture(stats.by_day, stats.today, width, 3),
        _breakdown(stats, width),
        _heat_map(stats, width),
        _trend(stats),
        leaks_block(stats, stats.leaks(), found.bet, width),
        slow_block(stats),
        [*edge_lines(stats), due_line(stats)],
    )


def _headline(stats: Stats) -> Block:
    tally = stats.overall
    if tally.accuracy is None:
        return [text("No answers here yet. The map shows what carries over from other tables.")]
    days = f"{plural(stats.days_in_a_row, 'day')} in a row"
    streaks = f"Streak {stats.streak}, best {stats.best_streak}; {days}"
    return [text(score(tally) + hints_and_pace(tally)), text(streaks)]


def _breakdown(stats: Stats, width: int) -> Block:
    if not stats.overall.answers:
        return []
    weak, strong = (
        {rank_worth(upcard): stats.by_upcard.get(upcard) for upcard in upcards}
        for upcards in (UPCARDS[:5], UPCARDS[5:])
    )
    blocks = [
        _accuracies("Hand", {kind: stats.by_kind.get(kind) for kind in RowKind}),
        _accuracies("Play", {a: stats.by_action.get(a) for a in Action if a is not Action.INSURE}),
        _accuracies("Upcard", weak),
        _accuracies("Upcard", strong),
    ]
    tallies = (*stats.by_kind.values(), *stats.by_action.values(), *stats.by_upcard.values())
    few = any(tally.answers < _FEW for tally in tallies)
    return flow(blocks, width, gap=2) + [text("? too few answers to say", QUIET)] * few


def _accuracies(heading: str, tallies: Mapping[str, Tally | None]) -> Block:
    rows = [[text(heading, "bold"), *quiet("", " of")]]
    for name, tally in tallies.items():
        answers, right, *_ = tally or Tally()
        share = percent(right / answers) if answers >= _FEW else "?" if answers else "-"
        rows.append([text(name), text(share), *quiet(f" {answers}")])
    return columns(rows, "<", ">5", ">")


def _heat_map(stats: Stats, width: int) -> Block:
    heat = stats.heat_map()

    def draw(cell: Cell) -> Text:
        mark, style, _ = _MARKS[heat[cell]] if cell in heat else (" ", "", "")
        return text(f" {mark}", style)

    grids = [
        grid(kind.title(), lines, draw, cell_width=2, label_width=5)
        for kind, rows in SECTIONS.items()
        if (lines := [(r.label, r) for r in rows if any(Cell(r, up) in heat for up in UPCARDS)])
    ]
    legend = [[Text.assemble((mark, style), f" {name}")] for mark, style, name in _MARKS.values()]
    return flow(grids, width, gap=2) + flow(legend, width, spaced=False) if grids else []


def _trend(stats: Stats) -> Block:
    days = sorted(stats.by_day)[-(31 if stats.scope.since else _DAYS_SHOWN) :]
    if not days:
        return []
    rows = [[text("By day", "bold"), *quiet("hands", "right", "pace")]]
    for day in days:
        tally = stats.by_day[day]
        figures = (str(tally.answers), percent(tally.accuracy or 0), f"{tally.pace or 0:.1f}s")
        rows.append([text(f"{date.fromordinal(day):%b %d}"), *map(text, figures)])
    return columns(rows, "<", ">6", ">6", ">7")
