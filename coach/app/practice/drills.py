"""A drill or an exam, run for as long as the player asks for another."""

from dataclasses import replace
from functools import partial

from coach.app.practice.deal_order import exercises_at_both_tables, exercises_for_drill
from coach.app.practice.drill_keys import key_for_pace
from coach.app.practice.results import DRILL_LENGTH, offer_next_step, repeat_while_wanted, run_hands
from coach.app.practice.session import Session
from coach.app.screens import Menu, MenuEntry
from coach.app.stage import DrillOver, ExamOver
from coach.game.actions import Situation
from coach.learning.answer import AnswerContext, Mode
from coach.learning.readiness import FEWEST_EXAM_HANDS, LONGEST_SITTING
from coach.practice import quiz
from coach.practice.challenges import CHALLENGES
from coach.practice.drills import EVERYTHING, DrillRequest, ProgressFilter
from coach.practice.exam import choose_exam_hands
from coach.practice.sitting import SittingOptions
from coach.strategy.prose import sentence_case

EXAM_OPTIONS = SittingOptions(Mode.EXAM, silent=True, hints=False, totals=False)
_USUAL_MINUTES = 10  # of practice a day
_ANSWERS_PER_SLOW_HAND = 3  # a hand's usual time is judged by its last three right answers
_LONGEST_EXAM = 10**9  # a longer exam is logged as having this many questions


def run_drill(
    session: Session,
    request: DrillRequest,
    options: SittingOptions,
    *,
    mix: bool = False,
    play_out: bool = False,
) -> None:
    """Run a plain drill, a sprint, a streak or recall, as `options.mode` says, and any repeats.

    With `mix`, look-alike hands are dealt too. With `play_out`, a plain drill plays each round on
    after a hit or a split.
    """
    if options.mode is Mode.RECALL:
        from coach.app.practice.recall import recall_chart

        recall_chart(session, request, options)
    elif options.mode in CHALLENGES:
        from coach.app.practice.challenges import run_challenge

        run_challenge(session, request, options, mix=mix)
    else:
        once = partial(drill_once, session, request, options, mix=mix, play_out=play_out)
        repeat_while_wanted(session, once(), once, "again", options)


def practise(session: Session, count: int | None) -> None:
    """Run today's practice over the whole chart, for `count` hands or else for today's minutes."""
    run_drill(session, DrillRequest([EVERYTHING]), SittingOptions(Mode.DRILL, count))


def drill_once(
    session: Session,
    request: DrillRequest,
    options: SittingOptions,
    *,
    mix: bool = False,
    play_out: bool = False,
) -> DrillOver:
    """Run an ordinary drill (not a sprint, streak or recall) once; show and return its summary.

    With `mix`, hands that are easily confused with the drill's are dealt too. With `play_out`, each
    round is played on after a hit or a split.
    """
    session.reload_if_stale()
    if options.count is None and request.is_everything:
        options = replace(options, seconds=60 * minutes_today(session))
    selector = session.selector_at(session.grader)
    selection = selector.select(request)
    for note in selection.notes:
        session.stage.warn(note)
    groups = selection.groups
    is_only_slow = all(drill.only is ProgressFilter.SLOW for drill in request.drills)
    if is_only_slow and options.count is None and session.stage.on_screen:
        hand_count = len({group.item for group in groups})
        options = replace(options, count=min(_ANSWERS_PER_SLOW_HAND * hand_count, DRILL_LENGTH))
    shows_totals = options.totals and session.settings.totals
    key = key_for_pace(request, groups, mix, play_out, shows_totals)
    options = replace(options, context=AnswerContext(drill=key))
    run = quiz.run_play_out if play_out else quiz.run_quiz
    if request.unlike and session.stage.on_screen:
        next_exercise = exercises_at_both_tables(session, request, request.unlike)
        return run_hands(
            session, "Two tables", replace(options, two_tables=True), next_exercise, run
        )
    look_alikes = selector.look_alikes(request, groups) if mix else []
    title = "Mixed hands" if mix else sentence_case(request.title)
    next_exercise = exercises_for_drill(session, request, selection, look_alikes)
    return run_hands(session, title, options, next_exercise, run)


def minutes_today(session: Session) -> int:
    """Return how long today's practice lasts: as planned for a coming trip, or ten minutes."""
    trip = session.plan
    return min(trip.minutes, LONGEST_SITTING) if trip and trip.days_left else _USUAL_MINUTES


def run_exam(session: Session, count: int | None, time_limit: float | None) -> None:
    """Run an exam of `count` hands, and another for as long as the player asks.

    With no `count`, a screen asks for the length, and a pipe gets the whole chart. `time_limit` is
    the seconds allowed for each hand.
    """
    while hands := _exam_hands(session, count):
        count = count or len(hands)
        context = AnswerContext(questions=min(count, _LONGEST_EXAM))
        options = replace(EXAM_OPTIONS, count=count, time_limit=time_limit, context=context)
        with session.sitting("Exam", options) as exam:
            quiz.run_quiz(exam, session.as_exercises(quiz.cycling_source(hands)))
        summary = ExamOver(exam.hands, count, session.settings.pace)
        session.stage.show(summary)
        if not offer_next_step(session, summary, "another exam", SittingOptions(Mode.DRILL)):
            return


def _exam_hands(session: Session, count: int | None) -> list[Situation]:
    """Choose an exam's hands. Return none if the player goes back when asked for its length."""
    session.reload_if_stale()
    hands = choose_exam_hands(session.grader, session.decisions, count, session.rng)
    if count or len(hands) <= FEWEST_EXAM_HANDS:
        return hands
    if session.screens is None:
        session.stage.advise(
            f"This is the whole chart: {len(hands)} hands. To be ready, an exam of "
            f"{FEWEST_EXAM_HANDS} is enough."
        )
        return hands
    lengths = [
        MenuEntry(
            "", f"{FEWEST_EXAM_HANDS} hands", FEWEST_EXAM_HANDS, "Enough to show that you are ready"
        ),
        MenuEntry("", f"{len(hands)} hands", len(hands), "The whole chart"),
    ]
    if count := session.screens.pick(Menu("How long an exam?", lengths)):
        return hands if count == len(hands) else _exam_hands(session, count)
    session.go_home()
    return []
