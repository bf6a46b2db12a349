"""Choosing hands to drill: from the list of drills, or on the chart."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from coach.app.practice.drill_keys import key_for_score
from coach.app.practice.drills import run_drill
from coach.app.practice.find_drills import readable_drills
from coach.app.practice.session import Session
from coach.app.progress.player_chart import PlayerChart
from coach.app.screens import FullScreenStage, Menu, MenuEntry
from coach.errors import CoachError
from coach.game.cards import UPCARDS
from coach.learning.answer import Mode
from coach.learning.records import records
from coach.learning.stats import recent_tally
from coach.notation.cards import parse_upcards
from coach.practice.challenges import CHALLENGES, HOW_IT_GOES
from coach.practice.drills import (
    EVERYTHING,
    Drill,
    DrillRequest,
    NoHandsError,
    ProgressFilter,
    marked_request,
)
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
# Tab leads through these. Each has a title, and a line on how it goes.
_MODES = {
    Mode.DRILL: ("Choose a drill", ""),
    Mode.SPRINT: ("Choose a sprint", HOW_IT_GOES[Mode.SPRINT]),
    Mode.STREAK: ("Choose a streak", HOW_IT_GOES[Mode.STREAK]),
    Mode.RECALL: ("Choose what to recall", "Fill in the chart from memory, a row at a time."),
}
_USUAL = SittingOptions(Mode.DRILL)
_FEW_CELLS, _SHORT_DRILL = 4, 10


class _ExtraChoice(Enum):
    CHART = auto()
    UPCARDS = auto()
    NEXT_MODE = auto()


def pick_drill(
    session: Session, screens: FullScreenStage, options: SittingOptions = _USUAL
) -> None:
    """Until a drill has been run, or the player goes back."""
    drills = _drills_in_order(session)
    pointed = load_last_drill(session.home.last_drill_file) or _TODAY
    upcards: Collection[int] = UPCARDS
    while True:
        session.catch_up()
        menu = _menu(drills, upcards, pointed, options.mode)
        completed = partial(_with_records, session, menu, drills, upcards, options.mode)
        match screens.pick(menu, completed):
            case None:
                session.go_home()
                return
            case _ExtraChoice.UPCARDS:
                upcards = _ask_upcards(screens) or upcards
            case _ExtraChoice.NEXT_MODE:
                options = replace(options, mode=_modes_after(options.mode)[0])
            case _ExtraChoice.CHART:
                if drill_on_chart(session, screens, options):
                    return
            case str(pointed):
                save_last_drill(session.home.last_drill_file, pointed)
                if _try_drill(session, DrillRequest([drills[pointed]], upcards), options):
                    return


def drill_on_chart(
    session: Session, screens: FullScreenStage, options: SittingOptions = _USUAL
) -> bool:
    """Show the chart, and return whether the player drilled some of it."""
    while True:
        session.catch_up()
        marked = screens.mark_cells(PlayerChart(session))
        if marked is None:
            return False
        mode = Mode.RECALL if marked.to_recall else options.mode
        count = _SHORT_DRILL if mode is Mode.DRILL and len(marked.cells) <= _FEW_CELLS else None
        request = marked_request(marked.cells)
        if _try_drill(session, request, replace(options, mode=mode, count=count)):
            return True


def _try_drill(session: Session, request: DrillRequest, options: SittingOptions) -> bool:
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


def _modes_after(mode: Mode) -> list[Mode]:
    """The others, in the order that Tab leads to them."""
    modes = list(_MODES)
    place = modes.index(mode)
    return modes[place + 1 :] + modes[:place]


def _menu(
    drills: Mapping[str, Drill], upcards: Collection[int], pointed: str, mode: Mode
) -> Menu[str | _ExtraChoice]:
    digits = iter("123456789")
    entries: list[MenuEntry[str | _ExtraChoice]] = []
    for name, drill in drills.items():
        label, about = sentence_case(drill.name), drill.about
        if name == _TODAY and mode is Mode.DRILL:
            label = "Today's mix"
        elif name == _TODAY:
            label, about = "Whole chart", "Hard totals, soft totals and pairs"
        entries.append(MenuEntry(_KEYS.get(name) or next(digits, ""), label, name, about))
    entries.append(
        MenuEntry("c", "On the chart", _ExtraChoice.CHART, "Mark any cells, rows or upcards")
    )
    title, about = _MODES[mode]
    if len(upcards) < len(UPCARDS):
        noun = "Recall" if mode is Mode.RECALL else f"{sentence_case(mode)}s"
        title = f"{noun} against {upcard_list(list(upcards))}"
    extras: list[MenuEntry[str | _ExtraChoice]] = [
        MenuEntry("tab", ", ".join(_modes_after(mode)), _ExtraChoice.NEXT_MODE),
        MenuEntry("u", "choose the dealer's upcards", _ExtraChoice.UPCARDS),
    ]
    first = list(drills).index(pointed) if pointed in drills else 0
    figures = "your record" if mode in CHALLENGES else "your recent accuracy"
    return Menu(title, entries, first, extras, about, figures)


def _with_records(
    session: Session,
    menu: Menu[str | _ExtraChoice],
    drills: Mapping[str, Drill],
    upcards: Collection[int],
    mode: Mode,
) -> Menu[str | _ExtraChoice]:
    selector = session.selector_at(session.grader)
    runs = session.history.runs(mode, session.table.key) if mode in CHALLENGES else []
    scores = {run.drill: run.score for run in records(runs)}
    entries = []
    for entry in menu.entries:
        if isinstance(entry.value, str):
            drill = drills[entry.value]
            groups = selector.groups_in(drill, upcards)
            entry = entry._replace(is_empty=not groups)
            items = {group.item for group in groups}
            if mode in CHALLENGES:
                key = key_for_score(DrillRequest([drill]), groups) if scores else None
                entry = entry._replace(figure=str(scores[key]) if key in scores else "")
            elif drill.only is ProgressFilter.SLOW:  # which are all answered right
                entry = entry._replace(figure=f"{len(items)} hand{'' if len(items) == 1 else 's'}")
            else:
                entry = entry._replace(record=recent_tally(session.learner.memories, items))
        entries.append(entry)
    return menu._replace(entries=entries)


def _ask_upcards(screens: FullScreenStage) -> Collection[int] | None:
    """None if the player goes back."""
    hint = "Type them like 6, 7-9 or 9,10,A. Leave it empty for every upcard."
    while (typed := screens.ask_for("The dealer's upcards", "Upcards", hint)) is not None:
        try:
            return parse_upcards(typed) if typed else UPCARDS
        except CoachError as error:
            screens.warn(error)
    return None
