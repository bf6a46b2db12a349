"""What is one key further than the home screen: lessons, the table, and counting."""

from collections.abc import Callable
from functools import partial

from coach.app.counting.course import counting_readings
from coach.app.counting.drills import run_count_drill, run_index_drill
from coach.app.counting.method import CountingMethod
from coach.app.counting.play import run_test_out, seat_counter
from coach.app.navigation.reports import show_odds, show_trip
from coach.app.practice.course import BASIC, Course, run_course, steps_of
from coach.app.practice.play import PLAY_OPTIONS, Seating, run_play
from coach.app.practice.session import Session
from coach.app.screens import Entry, Menu, Screens
from coach.app.tables.assumptions import show_table
from coach.app.tables.edit import edit_table
from coach.app.tables.finding import readable_tables, use_table
from coach.app.tables.new import UNNAMED, create_table
from coach.game.cards import UPCARDS
from coach.learning.answer import Mode
from coach.practice.sitting import SittingOptions

_Activity = Callable[[], object]
_COUNTING_COURSE = Course(
    "coach", "That is all the theory. The rest is practice, and then the test-out."
)


def show_more(session: Session, screens: Screens) -> None:
    lessons = partial(_choose_lesson, session, screens, BASIC)
    entries: list[Entry[_Activity]] = [
        Entry("l", "Lessons", lessons, "The game, and then the chart one rule at a time"),
        Entry("t", "Your table", partial(_table, session, screens), "See its rules, or change it"),
        Entry("o", "The odds", partial(show_odds, session, screens), "What a visit may cost"),
        Entry("r", "A trip", partial(show_trip, session, screens), "Set a date, and get ready"),
        Entry("c", "Counting", partial(_counting, session, screens), "For once you know the chart"),
    ]
    if activity := screens.pick(Menu("More", entries)):
        activity()


def _choose_lesson(session: Session, screens: Screens, course: Course) -> None:
    steps = steps_of(session, course)
    entries = [
        Entry("", f"{step.number:>2} {step.content.title}", step.number, is_done=step.done)
        for step in steps
    ]
    first = next((place for place, step in enumerate(steps) if not step.done), 0)
    if number := screens.pick(Menu("Lessons", entries, first)):
        run_course(session, course, number)


def _table(session: Session, screens: Screens) -> None:
    offers: list[Entry[_Activity]] = [
        Entry("t", "choose another table", partial(_choose_table, session, screens)),
        Entry("e", "edit these rules", partial(_edit_table, session, screens)),
    ]
    shown = show_table(session.home, session.table, screens.waiting)
    if activity := screens.read("Your table", shown, offers):
        activity()


def _choose_table(session: Session, screens: Screens) -> None:
    home = session.home
    tables = readable_tables(home, screens.warn)
    entries = [Entry("", table.title, table.name, table.key) for table in tables]
    entries.append(Entry("", "Another table", "", "coach asks you for its rules"))
    names = [table.name for table in tables]
    first = names.index(session.table.name) if session.table.name in names else 0
    name = screens.pick(Menu("Which table do you play?", entries, first))
    if name == "":
        screens.step_aside()
        name = create_table(home, screens, UNNAMED).name
    if name:
        session.reload(use_table(home, name))


def _edit_table(session: Session, screens: Screens) -> None:
    screens.step_aside()
    table = edit_table(session.home, screens, session.table_given)
    if session.table_given is None:
        use_table(session.home, table.name)  # rules that had no file now have one
    session.reload(table)


def _counting(session: Session, screens: Screens) -> None:
    method = CountingMethod()
    seating = Seating(method=method)
    course = _COUNTING_COURSE._replace(readings=counting_readings(session, None))
    entries: list[Entry[_Activity]] = [
        Entry(
            "l",
            "Lessons",
            partial(_choose_lesson, session, screens, course),
            "How counting works, and what it can win",
        ),
        Entry(
            "c",
            "Keep the count",
            partial(run_count_drill, session, None, None, None, whole_deck=False),
            "The part of it that you need most",
        ),
        Entry(
            "i",
            "Index plays",
            partial(run_index_drill, session, method, UPCARDS, SittingOptions(Mode.DRILL)),
            "The plays that change with the count",
        ),
        Entry(
            "p",
            "Play and count",
            partial(run_play, session, PLAY_OPTIONS, seating, seat_counter),
            "Whole shoes, with your bets graded too",
        ),
        Entry(
            "e",
            "The test-out",
            partial(run_test_out, session, seating, None, None),
            "A counter's exam, at a dealer's pace",
        ),
    ]
    if activity := screens.pick(Menu("Counting", entries)):
        activity()
