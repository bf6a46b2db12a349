"""A counter's drills: on the index plays, and on the count itself."""

from collections.abc import Collection

from coach.app.counting.method import CountingChoices
from coach.app.counting.news import CountDrillOver
from coach.app.counting.setup import build_counting_strategy
from coach.app.counting.systems import system_in_use
from coach.app.practice.results import offer_next_step, run_hands
from coach.app.practice.session import Session
from coach.app.stage import DrillOver
from coach.counting.strategy import CountingStrategy
from coach.counting.training.count_drill import CountDrill
from coach.counting.training.index_drill import index_decisions, index_drill
from coach.counting.training.progress import best_count_times, most_needed_skill
from coach.errors import CoachError
from coach.learning.answer import Mode, Skill
from coach.learning.learner import LearnerModel
from coach.learning.survey import survey_decisions
from coach.practice import quiz
from coach.practice.sitting import SittingOptions

_DEFAULT_QUESTIONS = 10


def run_index_drill(
    session: Session, method: CountingChoices, upcards: Collection[int], options: SittingOptions
) -> None:
    """Drill the plays that change with the count, again and again until the player stops."""
    counting = build_counting_strategy(session.home, session.table, method, session.stage.waiting)
    while True:
        summary = _run_index_drill_once(session, counting, upcards, options)
        if not offer_next_step(session, summary, "again", None):
            break


def _run_index_drill_once(
    session: Session, counting: CountingStrategy, upcards: Collection[int], options: SittingOptions
) -> DrillOver:
    """Run one drill on the plays that change with the count, and return its summary."""
    session.reload_if_stale()
    decisions = index_decisions(counting, session.survey.groups, upcards)
    learner = LearnerModel(
        survey_decisions([*decisions]),
        session.learner.memories,
        session.today,
        session.trip,
        session.settings.pace,
    )
    pose = index_drill(counting, decisions, learner, session.rng)
    session.learner = learner
    try:
        return run_hands(session, f"Counting: {counting.system.title} index plays", options, pose)
    finally:
        session.load(session.table, learner.memories)  # back to the model of basic strategy


def run_count_drill(
    session: Session,
    skill: Skill | None,
    questions: int | None,
    system_name: str | None,
    *,
    whole_deck: bool,
) -> None:
    """Drill the running count, the decks left or the true count, and show the summary.

    With no `skill`, the one that most needs practice is drilled. `questions` is how many to ask.
    With `whole_deck`, each question on the running count is a whole deck to count down.
    """
    system = system_in_use(session.home, system_name, session.table)
    timed = session.stage.on_screen
    attempts_before = session.history.counting_attempts(system.key)
    if not system.balanced and skill not in (None, Skill.RUNNING):
        raise CoachError(
            f"The counting system {system.title} has no true count, so you need not judge the "
            "decks left.",
            f"To practise {system.title}, run: coach count cards",
        )
    if skill is None:
        skill = most_needed_skill(attempts_before) if system.balanced else Skill.RUNNING
    decks = session.table.rules.decks
    drill = CountDrill(skill, system, decks, attempts_before[skill], session.rng, timed, whole_deck)
    title, about = drill.heading
    default_questions = _DEFAULT_QUESTIONS if timed else None
    options = SittingOptions(Mode.COUNT, questions or default_questions, about=about)
    with session.sitting(title, options) as sitting:
        quiz.run_quiz(sitting, lambda _: drill.next_exercise(sitting))
    attempts_after = {**attempts_before, skill: drill.attempts(sitting)}
    session.stage.show(
        CountDrillOver(
            sitting.answers, best_count_times(attempts_after), best_count_times(attempts_before)
        )
    )
