"""Sprints and streaks: runs of hands that are played for a score, which is the number right."""

from dataclasses import replace

from coach.learning.answer import Mode
from coach.practice.quiz import ExerciseSource
from coach.practice.sitting import Sitting, SittingOptions

CHALLENGES = (Mode.SPRINT, Mode.STREAK)
SPRINT_SECONDS = 60
MISS_PENALTY_SECONDS = 5
CHALLENGE_INSTRUCTIONS = {
    Mode.SPRINT: (
        f"Get as many right as you can in {SPRINT_SECONDS} seconds. "
        f"A wrong answer costs {MISS_PENALTY_SECONDS} seconds."
    ),
    Mode.STREAK: "Get as many right in a row as you can. One wrong answer ends it.",
}


def with_challenge_rules(options: SittingOptions) -> SittingOptions:
    """Return the options with no hints and no undo, and for a sprint, with its time limits.

    A sprint lasts 60 seconds, and each miss takes 5 off the time left.
    """
    options = replace(options, hints=False, undo=False)
    if options.mode is Mode.SPRINT:
        return replace(options, seconds=SPRINT_SECONDS, miss_seconds=MISS_PENALTY_SECONDS)
    return options


def run_streak(sitting: Sitting, next_exercise: ExerciseSource) -> None:
    """Ask one hand after another, until the first wrong answer or the end of the session."""
    while not (sitting.is_over or sitting.has_missed):
        sitting.ask_until_answered(next_exercise(sitting.hands))
