"""The statistics, in brief or in full."""

from coach.app.course import outlook
from coach.app.session import Session
from coach.app.solutions import house_edge
from coach.learning.stats import Edges, Scope
from coach.ui.streams import emit


def show_stats(session: Session, scope: Scope, *, full: bool, json: bool) -> None:
    stats, table, bet = session.stats(scope), session.table, session.settings.bet
    edges = Edges(session.grader.solution.house_edge, house_edge(table))
    if json:
        from coach.ui.reports import json_reports

        figures = json_reports.stats(stats, edges, bet) | json_reports.outlook(outlook(session))
        emit({"table": scope.rules, **figures})
        return
    from coach.ui.layout import show_page
    from coach.ui.reports.outlook import outlook_report
    from coach.ui.reports.stats import stats_report

    if full or scope != Scope(table.key):
        title = table.title if scope.rules else "All tables"
        show_page(lambda width: stats_report(stats, title, edges, bet, width))
    else:
        ahead = outlook(session)
        show_page(lambda width: outlook_report(stats, ahead, table.title, edges, bet, width))
