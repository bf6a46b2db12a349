"""Finding drills by name, file or the rows that they deal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from coach.app.home import Home
from coach.errors import CoachError, quoted, suggestion
from coach.formats.drill_file import ROW_REMEDY, is_total, read_drill, rows_named
from coach.game.cards import parse_upcards
from coach.practice.drills import Drill
from coach.storage import places
from coach.strategy.labels import parse_rows
from coach.strategy.prose import row_list, upcard_list
from coach.strategy.typed_hand import AGAINST
from coach.typed import tidy, usual_name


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
    """`soft 18` typed without quotes is one row, not the soft drill and hard 18.

    `hard 16 v 10` names the upcards too.
    """
    said = [part for word in words for part in _parted(home, word)]
    against = next((n for n, word in enumerate(said) if n and AGAINST.fullmatch(tidy(word))), None)
    if against is not None and not places.as_file(" ".join(words)):
        upcards = parse_upcards(",".join(said[against + 1 :]))
        drills = find_drills(home, said[:against])
        return [_against(drill, upcards) for drill in drills]
    labels: list[str] = []
    section = ""  # named by the row before, as in `soft 13 14 15`
    for word in (word.rstrip(",") or word for word in words):
        if labels and tidy(word) in ("hands", "totals"):
            continue
        if labels and tidy(labels[-1]) in ("hard", "soft") and is_total(labels[-1], word):
            section = labels.pop()
        elif not is_total(section, word):
            section = ""
        labels.append(f"{section} {word}".lstrip())
    return [find_drill(home, text) for text in labels]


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
