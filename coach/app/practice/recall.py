"""Filling in some of the chart from memory, as often as the player likes."""

from functools import partial

from coach.app.practice.drill_keys import key_for_recall, name_for_records
from coach.app.practice.results import repeat_while_wanted
from coach.app.practice.session import Session
from coach.app.stage import RecallOver
from coach.learning.answer import AnswerContext, Mode
from coach.learning.records import best_time
from coach.practice.drills import DrillRequest
from coach.practice.recall import rows_answered, rows_to_recall, run_recall
from coach.practice.sitting import SittingOptions


def recall_chart(session: Session, request: DrillRequest, options: SittingOptions) -> None:
    """Have the player fill in the request's rows from memory, and again while they ask.

    `options.count` is the most rows to ask.
    """
    retry = SittingOptions(Mode.DRILL, totals=options.totals)
    once = partial(_recall_once, session, request, options.count)
    repeat_while_wanted(session, once(), once, "fill it in again", retry)


def _recall_once(session: Session, request: DrillRequest, most_rows: int | None) -> RecallOver:
    """Have the player fill in the rows once, and show and return the summary."""
    session.reload_if_stale()
    selection = session.selector_at(session.grader).select(request)
    rows = rows_to_recall(session.table, request, selection)[:most_rows]
    for note in selection.notes:
        session.stage.warn(note)
    key = key_for_recall(rows)
    name = name_for_records(request)
    best = best_time(session.past_runs(Mode.RECALL, key))
    context = AnswerContext(questions=len(rows), drill=key, drill_name=name)
    options = SittingOptions(Mode.RECALL, len(rows), hints=False, undo=False, context=context)
    with session.sitting(f"Recall: {name}", options) as sitting:
        run_recall(sitting, session.grader, rows)
    summary = RecallOver(rows, rows_answered(sitting), best)
    session.stage.show(summary)
    return summary
