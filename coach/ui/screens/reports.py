"""The reports that can be read on the full screen. A plain drill does without them."""

from coach.app.progress.odds import OddsReport
from coach.app.progress.stats_report import StatsReport
from coach.app.progress.trip import TripReport
from coach.app.screens import Report
from coach.app.tables.assumptions import TableReport
from coach.ui.layout import Block
from coach.ui.reports.listings import table_rules
from coach.ui.reports.odds import odds_report
from coach.ui.reports.stats import progress_report
from coach.ui.reports.trip import trip_report
from coach.ui.terminal.window import PageSize


def report_page(report: Report, room: PageSize) -> Block:
    match report:
        case StatsReport():
            return progress_report(report, room.width)
        case TableReport():
            return table_rules(report, room.width)
        case OddsReport(odds, request):
            return odds_report([odds], request, room.width, on_screen=True)
        case TripReport():
            return trip_report(report, room.width, on_screen=True)
