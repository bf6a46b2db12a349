"""A drill or an exam, its summary, and the offer to retry its misses."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from coach.app.practice.posing import pose_at_both_tables, pose_for
from coach.app.practice.session import Session
from coach.app.stage import DrillOver, ExamOver
from coach.learning.answer import Context, HandAnswer, Mode
from coach.learning.decisions import Decision, decisions_of
from coach.learning.hand_groups import HandGroup
from coach.learning.readiness import FEWEST_HANDS, LONGEST_SITTING
from coach.learning.stats import counts_for_pace, is_varied, tally_of
from coach.practice import quiz
from coach.practice.drills import Request
from coach.practice.exam import set_paper
from coach.practice.sitting import SittingOptions
from coach.strategy.prose import sentence_case

_MINUTES = 10
_DRILL_LENGTH = 20
_RETRY = {"Retry the misses": True, "Finish": False}
_LONGEST_EXAM = 10**9  # that the log need tell apart


def run_drill(
    session: Session,
    request: Request,
    options: SittingOptions,
    *,
    mix: bool = False,
    play_out: bool = False,
) -> None:
    if options.count is None and request.is_everything:
        options = replace(options, seconds=60 * _minutes_today(session))
    selector = session.selector_at(session.grader)
    selection = selector.select(request)
    for note in selection.notes:
        session.stage.warn(note)
    groups = selection.groups
    whole = groups == selector.groups
    decisions = session.decisions if whole else decisions_of(session.grader, groups)
    extras = selector.look_alikes(request, groups) if mix else []
    title = "Mixed hands" if mix else sentence_case(request.title)
    run = quiz.run_play_out if play_out else quiz.run_quiz
    key = _drill_key(request, groups, mix, play_out, options.totals and session.settings.totals)
    options = replace(options, context=Context(drill=key))
    if request.unlike and session.stage.on_screen:
        both = pose_at_both_tables(session, request, request.unlike)
        answers = run_hands(session, "Two tables", replace(options, two_tables=True), both, run)
    else:
        pose = pose_for(session, request, selection, extras)
        answers = run_hands(session, title, options, pose, run)
    _offer_retries(session, answers, [*session.decisions, *decisions], options)


def run_exam(session: Session, count: int | None, time_limit: float | None) -> None:
    paper = set_paper(session.grader, session.decisions, count, session.rng)
    if count is None and len(paper) > FEWEST_HANDS and (count := _length(session, len(paper))):
        paper = set_paper(session.grader, session.decisions, count, session.rng)
    questions = count or len(paper)
    options = SittingOptions(
        Mode.EXAM,
        questions,
        time_limit=time_limit,
        silent=True,
        hints=False,
        totals=False,
        context=Context(questions=min(questions, _LONGEST_EXAM)),
    )
    with session.sitting("Exam", options) as exam:
        quiz.run_quiz(exam, session.dealt(quiz.in_turn(paper)))
    session.stage.show(ExamOver(exam.hands, questions, session.settings.pace))
    _offer_retries(session, exam.hands, session.decisions, SittingOptions(Mode.DRILL))


def run_hands(
    session: Session,
    title: str,
    options: SittingOptions,
    pose: quiz.Pose,
    run: quiz.Runner = quiz.run_quiz,
) -> list[HandAnswer]:
    """One sitting of dealt decisions, and its summary. On a screen, it always has an end."""
    stage = session.stage
    if stage.on_screen and not (options.count or options.seconds):
        options = replace(options, count=_DRILL_LENGTH)
    with session.sitting(title, options) as sitting:
        run(sitting, pose)
    stage.show(DrillOver(sitting.hands))
    if stage.on_screen and options.context.drill and counts_for_pace(tally_of(sitting.hands)):
        stage.advise(_pace_note(session, options.context.drill, sitting.hands))
    return sitting.hands


def _length(session: Session, whole: int) -> int | None:
    """Of an exam that was given none. None is the whole chart, which a pipe always gets."""
    if not session.stage.on_screen:
        session.stage.advise(
            f"This is the whole chart: {whole} hands. {FEWEST_HANDS} are enough to count."
        )
        return None
    lengths = {
        f"{FEWEST_HANDS} hands, enough to count": FEWEST_HANDS,
        f"The whole chart: {whole} hands": None,
    }
    return session.stage.choose("How long an exam?", lengths, keep=False)


def _drill_key(request: Request, groups: Sequence[HandGroup], *how: object) -> str | None:
    """What a record is kept under: the hands and how they are dealt, whatever the drill is called.

    None for a drill whose hands change from one sitting to the next.
    """
    if any(drill.only for drill in request.drills):
        return None
    hands = sorted({f"{group.item.key} {group.form}" for group in groups})
    orders = sorted({str(drill.order) for drill in request.drills})
    return f"d{crc32(repr((hands, orders, how)).encode()):08x}"


def _pace_note(session: Session, drill: str, hands: Sequence[HandAnswer]) -> str:
    if not is_varied(answer.expected for answer in hands):
        return "One key answers nearly every hand here, so this sets no pace to beat."
    pace = tally_of(hands).pace or 0
    best = session.best_pace(drill, besides=hands[0].sitting)
    if best is None or pace < best:
        return f"A personal best. Your pace to beat in this drill is now {pace:.1f} s a hand."
    return f"Your pace to beat in this drill is {best:.1f} s a hand."


def _minutes_today(session: Session) -> int:
    trip = session.plan
    return min(trip.minutes, LONGEST_SITTING) if trip and trip.days_left else _MINUTES


def _offer_retries(
    session: Session,
    answers: list[HandAnswer],
    decisions: Sequence[Decision],
    options: SittingOptions,
) -> None:
    while missed := quiz.missed_again(session.grader, answers, decisions, session.rng):
        if not session.may_offer:
            session.stage.advise("Drill them with: coach drill mistakes")
            return
        if not session.stage.choose("What next?", _RETRY, apart=True):
            return
        retry = replace(options, count=len(missed), seconds=None, context=Context())
        answers = run_hands(session, "Your misses", retry, session.dealt(quiz.in_turn(missed)))
