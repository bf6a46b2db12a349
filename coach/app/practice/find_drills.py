"""Finding drills by name, file or the rows that they deal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from coach.app.home import Home
from coach.errors import CoachError, quoted, suggest_choices
from coach.formats.drill_file import read_drill
from coach.notation.cards import AGAINST, parse_upcards
from coach.notation.drills import ROW_REMEDY, drill_labels, parse_drill_rows
from coach.notation.rows import parse_rows
from coach.notation.words import canonical_name, tidy
from coach.practice.drills import Drill
from coach.storage import places
from coach.strategy.prose import row_list, upcard_list


def drill_files(home: Home) -> dict[str, Path]:
    """Return the path of each drill file by its name, both built in and the player's own."""
    return places.yaml_files(places.shipped_folder("drills"), home.folder / "drills")


def readable_drills(home: Home, unreadable: Callable[[CoachError], None]) -> dict[str, Drill]:
    """Read every drill file, and return the drills by name.

    The error from a bad file is passed to `unreadable`, so that it does not hide the rest.
    """
    drills = {}
    for name, path in sorted(drill_files(home).items()):
        try:
            drills[name] = read_drill(path)
        except CoachError as error:
            unreadable(error)
    return drills


def asks_for_indices(home: Home, words: Sequence[str]) -> bool:
    """Whether the words name the counter's drill on indices, the plays that change by count.

    They do not if the player has a drill of their own by that name.
    """
    named = set(map(tidy, words)) & {"indices", "indexes", "index", "deviations"}
    return bool(named - set(drill_files(home)))


def find_drills(home: Home, words: Sequence[str]) -> list[Drill]:
    """Return the drills that these words name. They may end with upcards, as in `hard 16 v 10`."""
    parts = [part for word in words for part in _split_hand_from_upcards(home, word)]
    # Find the first word such as "v" or "against" that has something before it.
    positions = (
        position
        for position, word in enumerate(parts)
        if position > 0 and AGAINST.fullmatch(tidy(word))
    )
    versus_position = next(positions, None)
    if versus_position is not None and not places.path_if_file_like(" ".join(words)):
        upcards = parse_upcards(",".join(parts[versus_position + 1 :]))
        drills = find_drills(home, parts[:versus_position])
        return [_narrow_to_upcards(drill, upcards) for drill in drills]
    return [find_drill(home, label) for label in drill_labels(words)]


def _split_hand_from_upcards(home: Home, word: str) -> list[str]:
    """Split a word such as `16vT` into three words. The name of a drill or a file stays whole."""
    hand, *upcards = AGAINST.split(tidy(word), maxsplit=1)
    has_both_sides = bool(hand and upcards and upcards[0])
    if not has_both_sides or tidy(word) in drill_files(home) or places.path_if_file_like(word):
        return [word]
    # The "v" may be just a letter in a longer word, unless a row or a space comes before it.
    if parse_rows(hand) is None and not hand.endswith(" "):
        return [word]
    return [word[: len(hand)].strip(), "v", upcards[0].strip()]


def _narrow_to_upcards(drill: Drill, upcards: frozenset[int]) -> Drill:
    """Return the drill against only these upcards, with them added to its name."""
    name = f"{drill.name} v {upcard_list(list(upcards))}"
    return replace(drill, name=name, upcards=upcards & set(drill.upcards))


def find_drill(home: Home, text: str) -> Drill:
    """Return the drill that the text names: by its name, a row or range of rows, or a file."""
    files = drill_files(home)
    name = tidy(text)
    if name not in files:
        name = canonical_name(text, files)
    if name in files:
        return read_drill(files[name])
    if parse_rows(text) is not None:
        rows = parse_drill_rows(text)
        return Drill(row_list(list(rows)), rows=rows)
    if path := places.path_if_file_like(text):
        return read_drill(path)
    raise CoachError(
        f"{quoted(text)} is not a drill, a row or a file.",
        f"{suggest_choices(name, [*files, 'indices'])} {ROW_REMEDY}",
    )
