"""A drill or an exam, its summary, and the offer to retry its misses."""

from collections.abc import Sequence
from dataclasses import replace

from coach.app.drills import assemble, at_both_tables
from coach.app.session import Session
from coach.learning.answer import Context, HandAnswer, Mode, Skill
from coach.learning.decisions import Decision
from coach.learning.readiness import FEWEST_HANDS, LONGEST_SITTING
from coach.learning.stats import best_pace, counts_for_pace, tally_of
from coach.practice import quiz
from coach.practice.drills import Request
from coach.practice.exam import passed, set_paper
from coach.practice.sitting import Plan
from coach.strategy.prose import sentence_case
from coach.ui import menus
from coach.ui.flows.stage import Stage
from coach.ui.reports import json_reports, summaries
from coach.ui.streams import warn

_MINUTES = 10
_LONGEST_EXAM = 10**9  # that the log need tell apart
DRILL_LENGTH = 20


def run_drill(
    stage: Stage, request: Request, plan: Plan, *, mix: bool = False, play_out: bool = False
) -> None:
    session = stage.session
    if plan.count is None and request.is_everything:
        plan = replace(plan, seconds=60 * _minutes_today(session))
    elif plan.count is None and stage.on_screen:
        plan = replace(plan, count=DRILL_LENGTH)
    drill = assemble(session, request, mix=mix)
    for error in drill.left_out:
        warn(error.cause)
    title = "Mixed hands" if mix else sentence_case(request.title)
    run = quiz.run_play_out if play_out else quiz.run_quiz
    if request.unlike and stage.on_screen:
        both = at_both_tables(session, request, request.unlike)
        answers = run_and_report(stage, "Two tables", replace(plan, two_tables=True), both, run)
    else:
        answers = run_and_report(stage, title, plan, session.dealt(drill.source), run)
    _offer_retries(stage, answers, [*session.decisions, *drill.decisions], plan)


def run_exam(stage: Stage, count: int | None, time_limit: float | None) -> None:
    session = stage.session
    paper = set_paper(session.grader, session.decisions, count, session.rng)
    questions = count or len(paper)
    plan = Plan(
        Mode.EXAM,
        questions,
        time_limit=time_limit,
        silent=True,
        hints=False,
        totals=False,
        context=Context(questions=min(questions, _LONGEST_EXAM)),
    )
    with stage.sitting("Exam", plan) as exam:
        quiz.run_quiz(exam, session.dealt(quiz.in_turn(paper)))
    stage.report(
        json_reports.summary(exam.hands)
        | {
            "questions": questions,
            "passed": passed(exam.hands, questions),
            "conclusive": questions >= FEWEST_HANDS,
        },
        lambda width: summaries.exam_summary(exam.hands, questions, width),
    )
    _offer_retries(stage, exam.hands, session.decisions, Plan(Mode.DRILL))


def run_and_report(
    stage: Stage, title: str, plan: Plan, pose: quiz.Pose, run: quiz.Runner
) -> list[HandAnswer]:
    with stage.sitting(title, plan) as sitting:
        run(sitting, pose)
    stage.report(
        json_reports.summary(sitting.hands),
        lambda width: summaries.drill_summary(sitting.hands, width),
    )
    if stage.on_screen and counts_for_pace(tally := tally_of(sitting.hands)):
        past = stage.session.history.sittings(Skill.HAND, Mode.DRILL, stage.session.table.key)
        best = best_pace(earlier for earlier in past if earlier.id != sitting.hands[0].sitting)
        stage.advise(summaries.pace_note(tally.pace or 0, best))
    return sitting.hands


def _minutes_today(session: Session) -> int:
    if session.trip is None:
        return _MINUTES
    from coach.app.course import trip_plan

    trip = trip_plan(session)
    return min(trip.minutes, LONGEST_SITTING) if trip and trip.days_left else _MINUTES


def _offer_retries(
    stage: Stage, answers: list[HandAnswer], decisions: Sequence[Decision], plan: Plan
) -> None:
    session = stage.session
    while missed := quiz.missed_again(session.grader, answers, decisions, session.rng):
        if not stage.may_offer:
            stage.advise("Drill them with: coach drill mistakes")
            return
        print()
        if not menus.choose("What next?", {"Retry the misses": True, "Finish": False}):
            return
        retry = replace(plan, count=len(missed), seconds=None)
        answers = run_and_report(
            stage, "Your misses", retry, session.dealt(quiz.in_turn(missed)), quiz.run_quiz
        )
