"""Choosing hands to drill: from the list of drills, or on the chart."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from coach.app.practice.drills import run_drill
from coach.app.practice.find_drills import readable_drills
from coach.app.practice.session import Session
from coach.app.progress.own_chart import OwnChart
from coach.app.screens import Entry, Menu, Screens
from coach.errors import CoachError
from coach.game.cards import UPCARDS
from coach.learning.answer import Mode
from coach.learning.stats import recent_tally
from coach.notation.cards import parse_upcards
from coach.practice.drills import EVERYTHING, Drill, NoHandsError, Request, marked_request
from coach.practice.sitting import SittingOptions
from coach.storage.last_drill import load_last_drill, save_last_drill
from coach.strategy.prose import sentence_case, upcard_list

_TODAY = ""  # in place of a drill's name
# The shipped drills in the picker's order, each with its key. A player's own get the digits.
_KEYS = {
    _TODAY: "t",
    "weak": "w",
    "mistakes": "m",
    "slow": "z",
    "hard": "h",
    "soft": "s",
    "pairs": "p",
    "doubles": "d",
    "soft-doubles": "o",
    "hard-doubles": "a",
    "surrender": "r",
    "stiffs": "f",
    "multi-card": "l",
    "after-split": "b",
    "special": "x",
    "insurance": "i",
    "shoe": "e",
}
_USUAL = SittingOptions(Mode.DRILL)
_FEW_CELLS, _SHORT_DRILL = 4, 10


class _Other(Enum):
    CHART = auto()
    UPCARDS = auto()


def pick_drill(session: Session, screens: Screens, options: SittingOptions = _USUAL) -> None:
    """Until a drill has been run, or the player goes back."""
    drills = _drills_in_order(session)
    pointed = load_last_drill(session.home.last_drill_file) or _TODAY
    upcards: Collection[int] = UPCARDS
    while True:
        session.catch_up()
        menu = _menu(drills, upcards, pointed)
        match screens.pick(menu, partial(_with_records, session, menu, drills, upcards)):
            case None:
                session.go_home()
                return
            case _Other.UPCARDS:
                upcards = _ask_upcards(screens) or upcards
            case _Other.CHART:
                if drill_on_chart(session, screens, options):
                    return
            case str(pointed):
                save_last_drill(session.home.last_drill_file, pointed)
                if _try_drill(session, Request([drills[pointed]], upcards), options):
                    return


def drill_on_chart(session: Session, screens: Screens, options: SittingOptions = _USUAL) -> bool:
    """Show the chart, and return whether the player drilled some of it."""
    while True:
        session.catch_up()
        cells = screens.mark_cells(OwnChart(session))
        if cells is None:
            return False
        request = marked_request(cells)
        count = _SHORT_DRILL if len(cells) <= _FEW_CELLS else None
        if _try_drill(session, request, replace(options, count=count)):
            return True


def _try_drill(session: Session, request: Request, options: SittingOptions) -> bool:
    """False if the player is to choose again: nothing was answered, or could be dealt."""
    answered = session.answers_given
    try:
        run_drill(session, request, options)
    except NoHandsError as error:
        session.stage.warn(error.cause)
    return session.answers_given > answered or not session.may_offer


def _drills_in_order(session: Session) -> dict[str, Drill]:
    found = {_TODAY: EVERYTHING, **readable_drills(session.home, session.stage.warn)}
    return {name: found[name] for name in (*_KEYS, *found) if name in found}


def _menu(
    drills: Mapping[str, Drill], upcards: Collection[int], pointed: str
) -> Menu[str | _Other]:
    digits = iter("123456789")
    entries: list[Entry[str | _Other]] = []
    for name, drill in drills.items():
        label = "Today's mix" if name == _TODAY else sentence_case(drill.name)
        entries.append(Entry(_KEYS.get(name) or next(digits, ""), label, name, drill.about))
    entries.append(Entry("c", "On the chart", _Other.CHART, "Mark any cells, rows or upcards"))
    is_narrowed = len(upcards) < len(UPCARDS)
    title = f"Drills against {upcard_list(list(upcards))}" if is_narrowed else "Choose a drill"
    first = list(drills).index(pointed) if pointed in drills else 0
    return Menu(title, entries, first, [Entry("u", "choose the dealer's upcards", _Other.UPCARDS)])


def _with_records(
    session: Session,
    menu: Menu[str | _Other],
    drills: Mapping[str, Drill],
    upcards: Collection[int],
) -> Menu[str | _Other]:
    selector = session.selector_at(session.grader)
    entries = []
    for entry in menu.entries:
        if isinstance(entry.value, str):
            items = selector.items_in(drills[entry.value], upcards)
            record = recent_tally(session.learner.memories, items)
            entry = entry._replace(record=record, is_empty=not items)
        entries.append(entry)
    return menu._replace(entries=entries)


def _ask_upcards(screens: Screens) -> Collection[int] | None:
    """None if the player goes back."""
    hint = "Type them like 6, 7-9 or 9,10,A. Leave it empty for every upcard."
    while (typed := screens.ask_for("The dealer's upcards", "Upcards", hint)) is not None:
        try:
            return parse_upcards(typed) if typed else UPCARDS
        except CoachError as error:
            screens.warn(error)
    return None
