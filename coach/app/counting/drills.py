"""A counter's drills: on the index plays, and on the count itself."""

from collections.abc import Collection

from coach.app.counting.method import CountingChoices
from coach.app.counting.news import CountDrillOver
from coach.app.counting.setup import counting_at
from coach.app.counting.systems import system_in_use
from coach.app.practice.results import lead_on, run_hands
from coach.app.practice.session import Session
from coach.app.stage import DrillOver
from coach.counting.strategy import CountingStrategy
from coach.counting.training.count_drill import CountDrill
from coach.counting.training.index_drill import index_decisions, index_drill
from coach.counting.training.progress import bests, most_needed
from coach.errors import CoachError
from coach.learning.answer import Mode, Skill
from coach.learning.learner import LearnerModel
from coach.learning.survey import survey_of
from coach.practice import quiz
from coach.practice.sitting import SittingOptions

_COUNTS_ASKED = 10


def run_index_drill(
    session: Session, method: CountingChoices, upcards: Collection[int], options: SittingOptions
) -> None:
    counting = counting_at(session.home, session.table, method, session.stage.waiting)
    while lead_on(session, _drill_indices(session, counting, upcards, options), "again", None):
        pass


def _drill_indices(
    session: Session, counting: CountingStrategy, upcards: Collection[int], options: SittingOptions
) -> DrillOver:
    session.catch_up()
    decisions = index_decisions(counting, session.survey.groups, upcards)
    learner = LearnerModel(
        survey_of([*decisions]),
        session.learner.memories,
        session.today,
        session.trip,
        session.settings.pace,
    )
    pose = index_drill(counting, decisions, learner, session.rng)
    session.learner = learner
    try:
        return run_hands(session, f"Index plays, {counting.system.title}", options, pose)
    finally:
        session.load(session.table, learner.memories)  # a learner of basic strategy again


def run_count_drill(
    session: Session, skill: Skill | None, count: int | None, name: str | None, *, whole_deck: bool
) -> None:
    """With no `skill`, it is the one most needed. `name` is a system's."""
    system, timed = system_in_use(session.home, name, session.table), session.stage.on_screen
    before = session.history.attempts(system.key)
    if not system.balanced and skill not in (None, Skill.RUNNING):
        raise CoachError(
            f"{system.title} has no true count, so it needs no reading of the tray.",
            "Practise with: coach count cards",
        )
    skill = skill or (most_needed(before) if system.balanced else Skill.RUNNING)
    decks = session.table.rules.decks
    drill = CountDrill(skill, system, decks, before[skill], session.rng, timed, whole_deck)
    title, about = drill.heading
    options = SittingOptions(Mode.COUNT, count or (_COUNTS_ASKED if timed else None), about=about)
    with session.sitting(title, options) as sitting:
        quiz.run_quiz(sitting, lambda _: drill.pose(sitting))
    after = {**before, skill: drill.attempts(sitting)}
    session.stage.show(CountDrillOver(sitting.answers, bests(after), bests(before)))
