"""The reports that can be read on the full screen. A plain drill never imports this module."""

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


def report_page(report: Report, size: PageSize) -> Block:
    """Draw a report of statistics, table rules, odds or a trip for the full screen."""
    match report:
        case StatsReport():
            return progress_report(report, size.width)
        case TableReport():
            return table_rules(report, size.width)
        case OddsReport(odds, request):
            return odds_report([odds], request, size.width, on_screen=True)
        case TripReport():
            return trip_report(report, size.width, on_screen=True)
