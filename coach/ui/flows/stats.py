"""The statistics, in brief or in full."""

from coach.app.course import outlook
from coach.app.session import Session
from coach.app.solutions import house_edge
from coach.learning.count_progress import bests
from coach.learning.stats import Edges, Scope
from coach.ui.streams import emit


def show_stats(session: Session, scope: Scope, *, full: bool, json: bool) -> None:
    stats, table, bet = session.stats(scope), session.table, session.settings.bet
    edges = Edges(session.grader.solution.house_edge, house_edge(table))
    counted = session.history.counting_tallies()
    records = bests(session.history.attempts())
    if json:
        from coach.ui.reports import json_reports

        figures = json_reports.stats(stats, edges, bet) | json_reports.outlook(outlook(session))
        skills = {skill: json_reports.tally_fields(tally) for skill, tally in counted.items()}
        emit(
            {
                "table": scope.rules,
                **figures,
                "counting": skills,
                "counting_bests": records._asdict(),
            }
        )
        return
    from coach.ui.layout import show_page, stacked, text
    from coach.ui.reports.outlook import outlook_report
    from coach.ui.reports.stats import stats_report

    if full or scope != Scope(table.key):
        title = table.title if scope.rules else "All tables"
        apart = []
        if counted:
            from coach.ui.reports.counting import skills_block

            apart = [
                text("Counting, at any table and time", "bold"),
                *skills_block(counted, records),
            ]
        show_page(lambda width: stacked(stats_report(stats, title, edges, bet, width), apart))
    else:
        ahead = outlook(session)
        show_page(lambda width: outlook_report(stats, ahead, table.title, edges, bet, width))
