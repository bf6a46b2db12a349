"""The odds of a visit, at one table or several."""

from collections.abc import Sequence

from coach.app.odds import Question, odds_for
from coach.app.session import open_session
from coach.ui.streams import emit
from coach.ui.waiting import part_of, progress_bar


def show_odds(tables: Sequence[str | None], question: Question, *, json: bool) -> None:
    found = []
    with progress_bar("Simulating") as progress:
        for done, table in enumerate(tables):
            with open_session(table) as session:
                found.append(odds_for(session, question, part_of(progress, done, len(tables))))
    if json:
        from coach.ui.reports import json_odds

        emit({"tables": [json_odds.odds(odds, question.rounds) for odds in found]})
        return
    from coach.ui.layout import show_page
    from coach.ui.reports.odds import comparison, odds_report

    if len(found) > 1:
        show_page(lambda width: comparison(found, question, width))
    else:
        show_page(lambda width: odds_report(found[0], question, width))
