"""Run some dealt hands, show the results, and offer what to do next."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from coach.app.practice.session import Session
from coach.app.screens import MenuEntry
from coach.app.stage import DrillOver, RecallOver, Run
from coach.learning.answer import AnswerContext, HandAnswer, Skill
from coach.learning.stats import counts_for_pace, is_varied, tally_of
from coach.practice import quiz
from coach.practice.drills import NoHandsError
from coach.practice.sitting import SittingOptions

DRILL_LENGTH = 20


class _ResultsChoice(Enum):
    ONWARD = auto()
    MISSES = auto()
    SLOW = auto()


def run_hands(
    session: Session,
    title: str,
    options: SittingOptions,
    next_exercise: quiz.ExerciseSource,
    run: quiz.QuizRunner = quiz.run_quiz,
) -> DrillOver:
    """Ask one series of dealt hands, and show and return its summary.

    `next_exercise` deals each hand, and `run` is the loop that asks them. On a screen, a series
    that has no length or time limit is given a length of `DRILL_LENGTH`.
    """
    stage = session.stage
    if stage.on_screen and not (options.count or options.seconds):
        options = replace(options, count=DRILL_LENGTH)
    with session.sitting(title, options) as sitting:
        run(sitting, next_exercise)
    summary = DrillOver(sitting.hands, session.settings.pace)
    stage.show(summary)
    if stage.on_screen and options.context.drill and counts_for_pace(tally_of(sitting.hands)):
        stage.advise(_pace_note(session, options.context.drill, sitting.hands))
    return summary


def repeat_while_wanted(
    session: Session, run: Run, again: Callable[[], Run], enter_label: str, retry: SittingOptions
) -> None:
    """Show a first run's results, and call `again` each time that the player asks for another.

    `enter_label` is the wording of that offer, which Enter takes. `retry` has the options for going
    over missed or slow hands in between.
    """
    while offer_next_step(session, run, enter_label, retry):
        try:
            run = again()
        except NoHandsError:  # the hands of `weak` change as they are answered
            session.stage.warn("That drill has no hands left: you have put them all right.")
            session.go_home()
            return


def offer_next_step(
    session: Session, run: Run, enter_label: str, retry: SittingOptions | None
) -> bool:
    """Show the results, and return whether the player pressed Enter to go on to `enter_label`.

    Before that, they may retry their misses or their slow hands at this table as often as they
    like, with the options in `retry`. If that is None, neither is offered.
    """
    while run.hands or (isinstance(run, RecallOver) and run.done):
        answers = []  # those that may be retried
        if retry:
            answers = [answer for answer in run.hands if answer.rules == session.table.key]
        has_misses = not all(answer.right for answer in answers)
        slow = [answer for answer in answers if answer.is_slow(session.settings.pace)]
        if not session.may_offer:
            if any(not answer.right and answer.skill is not Skill.HURRIED for answer in answers):
                session.stage.advise("To practise your mistakes, run: coach drill mistakes")
            return False
        offers = [MenuEntry("enter", enter_label, _ResultsChoice.ONWARD)]
        if has_misses:
            offers.append(MenuEntry("m", "retry mistakes", _ResultsChoice.MISSES))
        if slow:
            offers.append(MenuEntry("s", "retry slow hands", _ResultsChoice.SLOW))
        choice = session.show_results(run, offers)
        if choice is None or choice is _ResultsChoice.ONWARD or retry is None:
            return choice is _ResultsChoice.ONWARD
        if choice is _ResultsChoice.MISSES:
            title = "Your mistakes"
            hands = quiz.hands_for_misses(session.grader, answers, session.decisions, session.rng)
        else:
            title = "Your slow hands"
            hands = quiz.each_hand_twice(slow, session.rng)
        options = replace(retry, count=len(hands), seconds=None, context=AnswerContext())
        run = run_hands(session, title, options, session.as_exercises(quiz.cycling_source(hands)))
    return False


def _pace_note(session: Session, drill_key: str, hands: list[HandAnswer]) -> str:
    """Return a sentence on the speed to beat in this drill, and whether these hands set it."""
    if not is_varied(answer.expected for answer in hands):
        return "Nearly every hand here has the same answer, so this sets no time to beat."
    pace = tally_of(hands).pace or 0
    best = session.best_pace(drill_key, besides=hands[0].sitting)
    if best is None or pace < best:
        return f"A personal best. Your time to beat in this drill is now {pace:.1f} s a hand."
    return f"Your time to beat in this drill is {best:.1f} s a hand."
