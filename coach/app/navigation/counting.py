"""The menu for a player who counts."""

from functools import partial

from coach.app.counting.course import counting_lessons
from coach.app.counting.drills import run_count_drill, run_index_drill
from coach.app.counting.method import CountingChoices
from coach.app.counting.play import run_counting_exam, seat_counter
from coach.app.navigation.lessons import choose_lesson
from coach.app.navigation.menus import run_menu
from coach.app.practice.course import Course
from coach.app.practice.play import PLAY_OPTIONS, PlayOptions, run_play
from coach.app.practice.session import Session
from coach.app.screens import Activity, FullScreenStage, Menu, MenuEntry
from coach.game.cards import UPCARDS
from coach.learning.answer import Mode
from coach.practice.sitting import SittingOptions

_END_OF_COURSE_MESSAGE = "That is all the theory. The rest is practice, and then the counting exam."


def show_counting(session: Session, screens: FullScreenStage) -> None:
    """Run the card counting menu: lessons, drills, play and the counting exam."""
    method = CountingChoices()
    play_options = PlayOptions(method=method)
    course = Course("coach", _END_OF_COURSE_MESSAGE, counting_lessons(session, None))
    entries: list[MenuEntry[Activity]] = [
        MenuEntry(
            "l",
            "Lessons",
            partial(choose_lesson, session, screens, course),
            "How counting works, and what it can win",
        ),
        MenuEntry(
            "c",
            "Keep the count",
            partial(run_count_drill, session, None, None, None, whole_deck=False),
            "Practise the skill that you need most",
        ),
        MenuEntry(
            "i",
            "Index plays",
            partial(run_index_drill, session, method, UPCARDS, SittingOptions(Mode.DRILL)),
            "The plays that change with the count",
        ),
        MenuEntry(
            "p",
            "Play and count",
            partial(run_play, session, PLAY_OPTIONS, play_options, seat_counter),
            "Whole shoes, with your bets graded too",
        ),
        MenuEntry(
            "e",
            "The counting exam",
            partial(run_counting_exam, session, play_options, None, None),
            "Whole shoes, at a real dealer's speed",
        ),
    ]
    run_menu(session, screens, Menu("Counting cards", entries))
