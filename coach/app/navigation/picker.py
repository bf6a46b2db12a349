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
from coach.practice.challenges import CHALLENGE_INSTRUCTIONS, CHALLENGES
from coach.practice.drills import (
    EVERYTHING,
    Drill,
    DrillRequest,
    NoHandsError,
    ProgressFilter,
    request_for_marked_cells,
)
from coach.practice.sitting import SittingOptions
from coach.storage.last_drill import load_last_drill, save_last_drill
from coach.strategy.prose import join_words, plural, sentence_case, upcard_list

_TODAY = ""  # the name under which the menu lists the drill on the whole chart
# The built-in drills in menu order, each with its shortcut key. The player's own drills get digits.
_SHORTCUT_KEYS = {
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
# The modes that Tab cycles through, each with the menu's title and a line that explains the mode.
_MODES = {
    Mode.DRILL: ("Choose a drill", ""),
    Mode.SPRINT: ("Choose a sprint", CHALLENGE_INSTRUCTIONS[Mode.SPRINT]),
    Mode.STREAK: ("Choose a streak", CHALLENGE_INSTRUCTIONS[Mode.STREAK]),
    Mode.RECALL: ("Choose what to recall", "Fill in the chart from memory, a row at a time."),
}
_DEFAULT_OPTIONS = SittingOptions(Mode.DRILL)
_FEW_CELLS = 4  # a drill on no more chart cells than this is kept short
_SHORT_DRILL_HANDS = 10


class _ExtraChoice(Enum):
    """What the drill menu offers besides the drills themselves."""

    CHART = auto()
    UPCARDS = auto()
    NEXT_MODE = auto()


def pick_drill(
    session: Session, screens: FullScreenStage, options: SittingOptions = _DEFAULT_OPTIONS
) -> None:
    """Let the player choose a drill from a menu and run it, or go back to the home screen."""
    drills = _drills_in_order(session)
    selected = load_last_drill(session.home.last_drill_file) or _TODAY
    upcards: Collection[int] = UPCARDS
    while True:
        session.reload_if_stale()
        menu = _drill_menu(drills, upcards, selected, options.mode)
        add_results = partial(_menu_with_results, session, menu, drills, upcards, options.mode)
        match screens.pick(menu, add_results):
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
            case str(selected):
                save_last_drill(session.home.last_drill_file, selected)
                if _try_drill(session, DrillRequest([drills[selected]], upcards), options):
                    return


def drill_on_chart(
    session: Session, screens: FullScreenStage, options: SittingOptions = _DEFAULT_OPTIONS
) -> bool:
    """Let the player mark cells on their chart and drill them. Return False if they go back."""
    while True:
        session.reload_if_stale()
        marked = screens.mark_cells(PlayerChart(session))
        if marked is None:
            return False
        mode = Mode.RECALL if marked.to_recall else options.mode
        is_short = mode is Mode.DRILL and len(marked.cells) <= _FEW_CELLS
        count = _SHORT_DRILL_HANDS if is_short else None
        request = request_for_marked_cells(marked.cells)
        if _try_drill(session, request, replace(options, mode=mode, count=count)):
            return True


def _try_drill(session: Session, request: DrillRequest, options: SittingOptions) -> bool:
    """Run a drill, and return whether the player answered anything or asked to leave coach.

    False means that they should choose again, as when the drill has no hands to deal.
    """
    answers_before = session.answers_given
    try:
        run_drill(session, request, options)
    except NoHandsError as error:
        session.stage.warn(error.cause)
    return session.answers_given > answers_before or not session.may_offer


def _drills_in_order(session: Session) -> dict[str, Drill]:
    """Return the drills by name in menu order: today's mix, built-in ones, then the player's."""
    drills = {_TODAY: EVERYTHING, **readable_drills(session.home, session.stage.warn)}
    return {name: drills[name] for name in (*_SHORTCUT_KEYS, *drills) if name in drills}


def _modes_after(mode: Mode) -> list[Mode]:
    """Return the other modes of practice, such as sprint, in the order that Tab reaches them."""
    modes = list(_MODES)
    position = modes.index(mode)
    return modes[position + 1 :] + modes[:position]


def _drill_menu(
    drills: Mapping[str, Drill], upcards: Collection[int], selected: str, mode: Mode
) -> Menu[str | _ExtraChoice]:
    """Build the menu of drills for this mode, with the cursor on the one named `selected`.

    If `upcards` are only some of the dealer's upcards, the title names them.
    """
    digits = iter("123456789")
    entries: list[MenuEntry[str | _ExtraChoice]] = []
    for name, drill in drills.items():
        label = sentence_case(drill.name)
        about = drill.about
        if name == _TODAY and mode is Mode.DRILL:
            label = "Today's mix"
        elif name == _TODAY:
            label = "Whole chart"
            about = "Hard totals, soft totals and pairs"
        shortcut = _SHORTCUT_KEYS.get(name) or next(digits, "")
        entries.append(MenuEntry(shortcut, label, name, about))
    entries.append(
        MenuEntry(
            "c", "On the chart", _ExtraChoice.CHART, "Mark any hands that you want to practise"
        )
    )
    title, about = _MODES[mode]
    if len(upcards) < len(UPCARDS):
        noun = "Recall" if mode is Mode.RECALL else f"{sentence_case(mode)}s"
        title = f"{noun} against {upcard_list(list(upcards))}"
    extras: list[MenuEntry[str | _ExtraChoice]] = [
        MenuEntry(
            "tab", f"to {join_words(list(_modes_after(mode)), 'or')}", _ExtraChoice.NEXT_MODE
        ),
        MenuEntry("u", "choose the dealer's upcards", _ExtraChoice.UPCARDS),
    ]
    first = list(drills).index(selected) if selected in drills else 0
    figures = "your record" if mode in CHALLENGES else "your recent accuracy"
    return Menu(title, entries, first, extras, about, figures)


def _menu_with_results(
    session: Session,
    menu: Menu[str | _ExtraChoice],
    drills: Mapping[str, Drill],
    upcards: Collection[int],
    mode: Mode,
) -> Menu[str | _ExtraChoice]:
    """Return the drill menu with the player's results beside each drill, and empty drills flagged.

    For a sprint or streak the result is the best score. Otherwise it is the recent accuracy, or for
    the drill of slow hands the number of them.
    """
    selector = session.selector_at(session.grader)
    runs = session.history.scored_runs(mode, session.table.key) if mode in CHALLENGES else []
    scores = {run.drill: run.score for run in records(runs)}
    entries = []
    for entry in menu.entries:
        if isinstance(entry.value, str):
            drill = drills[entry.value]
            groups = selector.groups_in(drill, upcards)
            entry = entry._replace(is_empty=not groups)
            items = {group.item for group in groups}
            if mode in CHALLENGES:
                score_key = key_for_score(DrillRequest([drill]), groups) if scores else None
                entry = entry._replace(figure=str(scores[score_key]) if score_key in scores else "")
            elif drill.only is ProgressFilter.SLOW:  # all answered right, so accuracy says nothing
                entry = entry._replace(figure=plural(len(items), "hand"))
            else:
                entry = entry._replace(record=recent_tally(session.learner.memories, items))
        entries.append(entry)
    return menu._replace(entries=entries)


def _ask_upcards(screens: FullScreenStage) -> Collection[int] | None:
    """Ask which dealer upcards to drill against. Return None if the player goes back."""
    hint = "Type them like 6, 7-9 or 9,10,A. Leave it empty for every upcard."
    while (typed := screens.ask_for("The dealer's upcards", "Upcards", hint)) is not None:
        try:
            return parse_upcards(typed) if typed else UPCARDS
        except CoachError as error:
            screens.warn(error)
    return None
