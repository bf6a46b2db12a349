"""What a player should do today: a placement, the next lesson, or the day's practice."""

from functools import partial

from coach.app.practice.course import run_course, run_placement
from coach.app.practice.drills import drill_once, minutes_today, practise
from coach.app.practice.results import offer_next_step
from coach.app.practice.session import Session
from coach.app.progress.student import is_in_course
from coach.app.screens import Activity, MenuEntry
from coach.learning.answer import Mode
from coach.learning.speed import slow_hands
from coach.practice.drills import EVERYTHING, DrillRequest
from coach.practice.lessons import PLACEMENT_LENGTH
from coach.practice.sitting import SittingOptions
from coach.strategy.prose import plural


def todays_entry(session: Session, *, needs_placing: bool) -> MenuEntry[Activity]:
    """Return the home screen's first entry: a placement test, a lesson, or today's practice.

    The test is offered only with `needs_placing`, to a player with no hands on record. The lesson
    is for a beginner who has lessons left.
    """
    if needs_placing and not session.learner.memories:
        about = f"{PLACEMENT_LENGTH} hands, to see what you know already"
        return MenuEntry("", "A first test", partial(run_placement, session), about)
    due = _count_reviews_due(session)
    reviews = f"{due} to review"
    if is_in_course(session):
        about = (
            f"After you review {plural(due, 'hand')}"
            if due
            else "One short step towards the whole chart"
        )
        return MenuEntry("", "Your next lesson", partial(_review_and_learn, session), about)
    work = f"{reviews}, then costly hands" if due else "the hands that cost you most"
    if _has_only_speed_to_work_on(session):
        work = f"{reviews}, then slow hands" if due else "your slow and costly hands"
    about = f"{minutes_today(session)} minutes: {work}"
    return MenuEntry("", "Today's practice", partial(practise, session, None), about)


def _review_and_learn(session: Session) -> None:
    """Drill any hands that are due for review, and then start the next lesson.

    Reviews come first, so that a lesson that is hard to pass cannot hold them up.
    """
    session.reload_if_stale()
    if due := _count_reviews_due(session):
        options = SittingOptions(Mode.DRILL, due)
        reviews = drill_once(session, DrillRequest([EVERYTHING]), options)
        if not offer_next_step(session, reviews, "your next lesson", options):
            return
    run_course(session)


def _has_only_speed_to_work_on(session: Session) -> bool:
    """Whether the player has slow hands here, and no miss left to put right."""
    learner = session.learner
    seen = [decision.item for decision in session.decisions if decision.item in learner.memories]
    if learner.pace is None or not all(learner.memories[item].has_no_open_miss for item in seen):
        return False
    return bool(slow_hands(learner.memories, seen, learner.pace))


def _count_reviews_due(session: Session) -> int:
    """Count the decisions at this table that are due for spaced-repetition review."""
    return sum(map(session.learner.is_due, session.decisions))
