"""What a player should do today: a placement, the next lesson, or the day's practice."""

from functools import partial

from coach.app.practice.course import run_course, run_placement
from coach.app.practice.drills import drill_once, minutes_today, practise
from coach.app.practice.results import lead_on
from coach.app.practice.session import Session
from coach.app.progress.student import is_in_course
from coach.app.screens import Activity, MenuEntry
from coach.learning.answer import Mode
from coach.learning.speed import slow_hands
from coach.practice.drills import EVERYTHING, DrillRequest
from coach.practice.lessons import PLACEMENT_LENGTH
from coach.practice.sitting import SittingOptions


def todays_entry(session: Session, *, needs_placing: bool) -> MenuEntry[Activity]:
    """The first entry of the home screen."""
    if needs_placing and not session.learner.memories:
        about = f"{PLACEMENT_LENGTH} hands, to see what you know already"
        return MenuEntry("", "Where you stand", partial(run_placement, session), about)
    due = _reviews_due(session)
    reviews = f"{due} review{'' if due == 1 else 's'}"
    if is_in_course(session):
        about = f"After {reviews}" if due else "One short step towards the whole chart"
        return MenuEntry("", "Your next lesson", partial(_review_and_learn, session), about)
    work = f"{reviews}, then what costs you most" if due else "the hands that cost you most"
    if _is_down_to_speed(session):
        work = f"{reviews}, then slow and costly hands" if due else "your slow and costly hands"
    about = f"{minutes_today(session)} minutes: {work}"
    return MenuEntry("", "Today's practice", partial(practise, session, None), about)


def _review_and_learn(session: Session) -> None:
    """A lesson that is hard to pass must not keep what was learnt from being reviewed."""
    session.catch_up()
    if due := _reviews_due(session):
        options = SittingOptions(Mode.DRILL, due)
        reviews = drill_once(session, DrillRequest([EVERYTHING]), options)
        if not lead_on(session, reviews, "your next lesson", options):
            return
    run_course(session)


def _is_down_to_speed(session: Session) -> bool:
    """Whether the player has slow hands here, and no miss left to put right."""
    learner = session.learner
    met = [decision.item for decision in session.decisions if decision.item in learner.memories]
    if learner.pace is None or not all(learner.memories[item].holds for item in met):
        return False
    return bool(slow_hands(learner.memories, met, learner.pace))


def _reviews_due(session: Session) -> int:
    return sum(map(session.learner.is_due, session.decisions))
