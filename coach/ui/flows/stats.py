"""The statistics, in brief or in full."""

from coach.app.course import outlook
from coach.app.session import Session
from coach.app.solutions import house_edge
from coach.counting.progress import bests
from coach.learning.stats import Edges, Scope, summed
from coach.ui.fields import tally_fields
from coach.ui.streams import emit


def show_stats(session: Session, scope: Scope, *, named: bool, full: bool, json: bool) -> None:
    """Counting is mostly the same at any table, so it keeps to one only if that was `named`."""
    stats, table, bet = session.stats(scope), session.table, session.settings.bet
    edges = Edges(session.grader.solution.house_edge, house_edge(table))
    counted_in = scope if named else scope._replace(rules=None)
    counted = session.history.counting_tallies(counted_in)
    records = bests(session.history.attempts())
    if json:
        from coach.ui.reports import json_reports

        figures = json_reports.stats(stats, edges, bet) | json_reports.outlook(outlook(session))
        skills = {skill: tally_fields(tally) for skill, tally in counted.items()}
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

            heading = "Counting" if counted_in.rules else "Counting, at any table"
            all_time = records if counted_in == Scope(None) else None
            apart = [text(heading, "bold"), *skills_block(counted, all_time)]
        show_page(lambda width: stacked(stats_report(stats, title, edges, bet, width), apart))
    else:
        ahead, tally = outlook(session), summed(counted.values())
        show_page(lambda width: outlook_report(stats, ahead, tally, table.title, edges, bet, width))
