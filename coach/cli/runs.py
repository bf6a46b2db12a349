"""Running drills, exams and play within a session."""

from collections.abc import Sequence

from coach.cli.session import Session
from coach.errors import CoachError
from coach.game.money import dollars
from coach.storage.bankroll import Bankroll
from coach.strategy.prose import sentence_case
from coach.training import quiz
from coach.training.answer import Answer, Mode
from coach.training.drills import Order, Request
from coach.training.exam import FEWEST_HANDS, passed, set_paper
from coach.training.play import FRESH_BANKROLL, Seat
from coach.training.scheduler import Scheduler
from coach.training.sitting import Plan
from coach.training.topics import Topic, topics_of
from coach.ui import documents, menus, summaries
from coach.ui.streams import warn


def run_drill(session: Session, request: Request, plan: Plan, *, mix: bool, play_out: bool) -> None:
    rules, rng, selector = session.table.rules, session.rng, session.selector
    spots, left_out = selector.select(request)
    for error in left_out:
        warn(error.cause)
    extras = selector.look_alikes(request, spots) if mix else []
    topics = session.topics if spots == selector.spots else topics_of(session.grader, spots)
    look_alikes = topics_of(session.grader, extras)
    if all(drill.order is Order.NATURAL for drill in request.drills):
        source = quiz.natural(rules, spots + extras, rng)
    else:
        scheduler = Scheduler(session.learner, topics, rng, look_alikes)
        source = quiz.coached(rules, scheduler, session.learner, rng)

    title = "Mixed hands" if mix else sentence_case(request.title)
    run = quiz.run_play_out if play_out else quiz.run_quiz
    answers = _drill(session, title, plan, source, run)
    _offer_retries(session, answers, [*session.topics, *topics], plan.time_limit)


def run_exam(session: Session, count: int | None, time_limit: float | None) -> None:
    paper = set_paper(session.grader, session.topics, count, session.rng)
    questions = count or len(paper)
    with session.sitting("Exam", Plan(Mode.EXAM, questions, None, time_limit, silent=True)) as exam:
        quiz.run_quiz(exam, quiz.in_turn(paper), session.rng)
    session.report(
        documents.summary(exam.answers)
        | {
            "questions": questions,
            "passed": passed(exam.answers, questions),
            "conclusive": questions >= FEWEST_HANDS,
        },
        lambda width: summaries.exam_summary(exam.answers, exam.bets, questions, width),
    )
    _offer_retries(session, exam.answers, session.topics, None)


def run_play(
    session: Session, plan: Plan, bankroll: int | None, stacked: Sequence[str], *, fresh: bool
) -> None:
    """With a `bankroll` given, the saved one is left alone."""
    least = session.table.rules.min_bet
    if bankroll is not None and bankroll < least:
        raise CoachError(
            f"A bankroll of {dollars(bankroll)} is below the minimum bet.",
            f"Give --bankroll {dollars(least)[1:]} or more.",
        )
    kept = bankroll is None
    funds = bankroll or (FRESH_BANKROLL if fresh else Bankroll(session.history.database).balance())
    keep = session.recorder.bank if kept else lambda net: None
    while True:
        seat = Seat(session.table.rules, session.rng, funds, session.settings.bet, keep)
        seat.stack(stacked)
        if fresh and kept:  # only now that nothing can be refused
            session.recorder.refill()
        _play(session, plan, seat)
        if not seat.broke or not _wants_more_chips(session, kept):
            return
        funds, stacked, fresh = FRESH_BANKROLL, (), True


def _wants_more_chips(session: Session, kept: bool) -> bool:
    fresh = dollars(FRESH_BANKROLL)
    if session.may_offer and session.table.rules.min_bet <= FRESH_BANKROLL:
        return menus.choose(
            "You are out of chips.", {f"Take a fresh {fresh}": True, "Leave": False}
        )
    if kept:
        session.advise(f"For a fresh {fresh}: coach play --fresh")
    return False


def _play(session: Session, plan: Plan, seat: Seat) -> None:
    with session.sitting(session.table.title, plan) as sitting:
        seat.play(sitting)
    edge = session.grader.solution.house_edge
    session.report(
        documents.summary(sitting.answers) | documents.ledger(seat.ledger(edge), seat.bankroll),
        lambda width: summaries.play_summary(seat, sitting.answers, sitting.bets, edge, width),
    )


def _drill(
    session: Session, title: str, plan: Plan, source: quiz.Source, run: quiz.Runner
) -> list[Answer]:
    with session.sitting(title, plan) as sitting:
        run(sitting, source, session.rng)
    session.report(
        documents.summary(sitting.answers),
        lambda width: summaries.drill_summary(sitting.answers, sitting.bets, width),
    )
    return sitting.answers


def _offer_retries(
    session: Session, answers: list[Answer], topics: Sequence[Topic], time_limit: float | None
) -> None:
    rules = session.table.rules
    while missed := quiz.missed_again(rules, answers, topics, session.learner, session.rng):
        if not session.may_offer:
            session.advise("Drill them with: coach drill mistakes")
            return
        print()
        if not menus.choose("What next?", {"Retry the misses": True, "Finish": False}):
            return
        plan = Plan(Mode.DRILL, len(missed), time_limit=time_limit)
        answers = _drill(session, "Your misses", plan, quiz.in_turn(missed), quiz.run_quiz)
