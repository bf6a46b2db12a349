"""The odds of a visit, at one table or several."""

from collections.abc import Sequence

from coach.app.odds import Question, odds_for
from coach.app.session import open_session
from coach.app.tables import bet_within, table_in_use
from coach.counting.method import Method
from coach.counting.ramp import USUAL_SPREAD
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

        emit({"tables": [json_odds.odds(odds, question) for odds in found]})
        return
    from coach.ui.layout import show_page
    from coach.ui.reports.odds import odds_compared, odds_report

    if len(found) > 1:
        show_page(lambda width: odds_compared(found, question, width))
    else:
        show_page(lambda width: odds_report(found[0], question, width))


def show_counter_odds(
    tables: Sequence[str | None], question: Question, method: Method, *, json: bool
) -> None:
    from coach.app.counter_odds import counter_odds
    from coach.ui.flows.counter import set_up
    from coach.ui.layout import show_page
    from coach.ui.reports import json_counting, json_odds
    from coach.ui.reports.counter_odds import counter_report, counters_compared

    # Every table is set up first, so that one that cannot be counted is refused at once.
    units = [(table, bet_within(table, question.bet)) for table in map(table_in_use, tables)]
    counters = [(set_up(table, method, unit), unit) for table, unit in units]
    with progress_bar("Simulating") as progress:
        found = [
            counter_odds(counting, unit, question, part_of(progress, done, len(counters)))
            for done, (counting, unit) in enumerate(counters)
        ]
    spread = 0 if method.ramp else method.spread or USUAL_SPREAD
    if json:
        emit({"tables": [json_odds.odds(f.odds, question) | json_counting.odds(f) for f in found]})
    elif len(found) > 1:
        show_page(lambda width: counters_compared(found, question, spread, width))
    else:
        show_page(lambda width: counter_report(found[0], question, spread, width))
