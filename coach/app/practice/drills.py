"""A drill or an exam, run for as long as the player asks for another."""

from dataclasses import replace
from functools import partial

from coach.app.practice.deal_order import pose_at_both_tables, pose_for
from coach.app.practice.drill_keys import key_for_pace
from coach.app.practice.results import DRILL_LENGTH, lead_on, repeat, run_hands
from coach.app.practice.session import Session
from coach.app.screens import Menu, MenuEntry
from coach.app.stage import DrillOver, ExamOver
from coach.game.actions import Situation
from coach.learning.answer import AnswerContext, Mode
from coach.learning.readiness import FEWEST_HANDS, LONGEST_SITTING
from coach.practice import quiz
from coach.practice.challenges import CHALLENGES
from coach.practice.drills import EVERYTHING, DrillRequest, ProgressFilter
from coach.practice.exam import set_paper
from coach.practice.sitting import SittingOptions
from coach.strategy.prose import sentence_case

EXAM_OPTIONS = SittingOptions(Mode.EXAM, silent=True, hints=False, totals=False)
_MINUTES = 10
_FOR_EACH_SLOW_HAND = 3  # answers, which are all that its time goes by
_LONGEST_EXAM = 10**9  # that the log need tell apart


def run_drill(
    session: Session,
    request: DrillRequest,
    options: SittingOptions,
    *,
    mix: bool = False,
    play_out: bool = False,
) -> None:
    """The options' mode makes it a plain drill, a sprint, a streak or recall."""
    if options.mode is Mode.RECALL:
        from coach.app.practice.recall import recall_chart

        recall_chart(session, request, options)
    elif options.mode in CHALLENGES:
        from coach.app.practice.challenges import run_challenge

        run_challenge(session, request, options, mix=mix)
    else:
        once = partial(drill_once, session, request, options, mix=mix, play_out=play_out)
        repeat(session, once(), once, "again", options)


def practise(session: Session, count: int | None) -> None:
    """Today's practice, over the whole chart."""
    run_drill(session, DrillRequest([EVERYTHING]), SittingOptions(Mode.DRILL, count))


def drill_once(
    session: Session,
    request: DrillRequest,
    options: SittingOptions,
    *,
    mix: bool = False,
    play_out: bool = False,
) -> DrillOver:
    session.catch_up()
    if options.count is None and request.is_everything:
        options = replace(options, seconds=60 * minutes_today(session))
    selector = session.selector_at(session.grader)
    selection = selector.select(request)
    for note in selection.notes:
        session.stage.warn(note)
    groups = selection.groups
    is_only_slow = all(drill.only is ProgressFilter.SLOW for drill in request.drills)
    if is_only_slow and options.count is None and session.stage.on_screen:
        hands = len({group.item for group in groups})
        options = replace(options, count=min(_FOR_EACH_SLOW_HAND * hands, DRILL_LENGTH))
    key = key_for_pace(request, groups, mix, play_out, options.totals and session.settings.totals)
    options = replace(options, context=AnswerContext(drill=key))
    run = quiz.run_play_out if play_out else quiz.run_quiz
    if request.unlike and session.stage.on_screen:
        pose = pose_at_both_tables(session, request, request.unlike)
        return run_hands(session, "Two tables", replace(options, two_tables=True), pose, run)
    look_alikes = selector.look_alikes(request, groups) if mix else []
    title = "Mixed hands" if mix else sentence_case(request.title)
    return run_hands(
        session, title, options, pose_for(session, request, selection, look_alikes), run
    )


def minutes_today(session: Session) -> int:
    trip = session.plan
    return min(trip.minutes, LONGEST_SITTING) if trip and trip.days_left else _MINUTES


def run_exam(session: Session, count: int | None, time_limit: float | None) -> None:
    """With no `count`, a screen asks for the length, and a pipe gets the whole chart."""
    while paper := _paper(session, count):
        count = count or len(paper)
        context = AnswerContext(questions=min(count, _LONGEST_EXAM))
        options = replace(EXAM_OPTIONS, count=count, time_limit=time_limit, context=context)
        with session.sitting("Exam", options) as exam:
            quiz.run_quiz(exam, session.dealt(quiz.in_turn(paper)))
        over = ExamOver(exam.hands, count, session.settings.pace)
        session.stage.show(over)
        if not lead_on(session, over, "another exam", SittingOptions(Mode.DRILL)):
            return


def _paper(session: Session, count: int | None) -> list[Situation]:
    """The hands of the exam, or none if the player goes back when asked for its length."""
    session.catch_up()
    paper = set_paper(session.grader, session.decisions, count, session.rng)
    if count or len(paper) <= FEWEST_HANDS:
        return paper
    if session.screens is None:
        session.stage.advise(
            f"This is the whole chart: {len(paper)} hands. {FEWEST_HANDS} are enough to count."
        )
        return paper
    lengths = [
        MenuEntry("", f"{FEWEST_HANDS} hands", FEWEST_HANDS, "Enough to count towards ready"),
        MenuEntry("", f"{len(paper)} hands", len(paper), "The whole chart"),
    ]
    if count := session.screens.pick(Menu("How long an exam?", lengths)):
        return paper if count == len(paper) else _paper(session, count)
    session.go_home()
    return []
