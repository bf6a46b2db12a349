"""Finding drills by name, file or the rows that they deal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from coach.app.home import Home
from coach.errors import CoachError, quoted, suggestion
from coach.formats.drill_file import read_drill
from coach.notation.cards import AGAINST, parse_upcards
from coach.notation.drills import ROW_REMEDY, drill_labels, rows_named
from coach.notation.rows import parse_rows
from coach.notation.words import tidy, usual_name
from coach.practice.drills import Drill
from coach.storage import places
from coach.strategy.prose import row_list, upcard_list


def drill_files(home: Home) -> dict[str, Path]:
    return places.yaml_files(places.shipped("drills"), home.folder / "drills")


def readable_drills(home: Home, unreadable: Callable[[CoachError], None]) -> dict[str, Drill]:
    """One bad file does not hide the rest."""
    drills = {}
    for name, path in sorted(drill_files(home).items()):
        try:
            drills[name] = read_drill(path)
        except CoachError as error:
            unreadable(error)
    return drills


def asks_for_indices(home: Home, words: Sequence[str]) -> bool:
    """A player's own drill of that name comes first."""
    named = set(map(tidy, words)) & {"indices", "indexes", "index", "deviations"}
    return bool(named - set(drill_files(home)))


def find_drills(home: Home, words: Sequence[str]) -> list[Drill]:
    """The drills that these words name. They may end with upcards, as in `hard 16 v 10`."""
    said = [part for word in words for part in _parted(home, word)]
    against = next((n for n, word in enumerate(said) if n and AGAINST.fullmatch(tidy(word))), None)
    if against is not None and not places.as_file(" ".join(words)):
        upcards = parse_upcards(",".join(said[against + 1 :]))
        drills = find_drills(home, said[:against])
        return [_against(drill, upcards) for drill in drills]
    return [find_drill(home, label) for label in drill_labels(words)]


def _parted(home: Home, word: str) -> list[str]:
    """`16vT` as its three words. The name of a drill or a file stays whole."""
    hand, *upcards = AGAINST.split(tidy(word), maxsplit=1)
    if (
        not (hand and upcards and upcards[0])
        or tidy(word) in drill_files(home)
        or places.as_file(word)
    ):
        return [word]
    known = parse_rows(hand) is not None or hand.endswith(" ")
    return [word[: len(hand)].strip(), "v", upcards[0].strip()] if known else [word]


def _against(drill: Drill, upcards: frozenset[int]) -> Drill:
    name = f"{drill.name} v {upcard_list(list(upcards))}"
    return replace(drill, name=name, upcards=upcards & set(drill.upcards))


def find_drill(home: Home, text: str) -> Drill:
    """A drill's name or file, a row or a range of rows."""
    files = drill_files(home)
    if (name := tidy(text)) in files or (name := usual_name(text, files)) in files:
        return read_drill(files[name])
    if parse_rows(text) is not None:
        rows = rows_named(text)
        return Drill(row_list(list(rows)), rows=rows)
    if path := places.as_file(text):
        return read_drill(path)
    raise CoachError(
        f"{quoted(text)} is not a drill, a row or a file.",
        f"{suggestion(name, [*files, 'indices'])} {ROW_REMEDY}",
    )
