"""Drill files, and the words that name a drill on the command line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from coach.errors import CoachError, located, quoted, suggestion
from coach.game.actions import Action
from coach.game.cards import parse_upcards
from coach.storage import places
from coach.storage.yaml_file import Node, check_version, read_yaml
from coach.strategy.chart import INSURANCE_ROW, SECTIONS, Kind, Row
from coach.strategy.labels import is_one_label, named_kind, parse_rows
from coach.strategy.prose import row_list, upcard_list
from coach.strategy.typed_hand import AGAINST
from coach.training.drills import Drill, Only, Order
from coach.training.spots import Form
from coach.typed import tidy

VERSION = 1
_GROUPS = {**SECTIONS, Kind.INSURANCE: (INSURANCE_ROW,)}
_ROW_REMEDY = "Write rows like hard16, hard12-16, soft18, A7 or 8,8."
Choice = TypeVar("Choice", bound=StrEnum)


def drill_files() -> dict[str, Path]:
    return places.yaml_files(places.shipped("drills"), places.home() / "drills")


def find_drills(words: Sequence[str]) -> list[Drill]:
    """`soft 18` typed without quotes is one row, not the soft drill and hard 18.

    `hard 16 v 10` names the upcards too.
    """
    said = [part for word in words for part in re.split(r"(?i) (vs?\.?|against) ", word)]
    against = next((n for n, word in enumerate(said) if n and AGAINST.fullmatch(tidy(word))), None)
    if against is not None and not places.as_file(" ".join(words)):
        upcards = parse_upcards(",".join(said[against + 1 :]))
        drills = find_drills(said[:against])
        return [_against(drill, upcards) for drill in drills]
    labels: list[str] = []
    section = ""  # named by the row before, as in `soft 13 14 15`
    for word in (word.rstrip(",") or word for word in words):
        if labels and tidy(labels[-1]) in ("hard", "soft") and _is_total(labels[-1], word):
            section = labels.pop()
        elif not _is_total(section, word):
            section = ""
        labels.append(f"{section} {word}".lstrip())
    return [find_drill(text) for text in labels]


def _against(drill: Drill, upcards: frozenset[int]) -> Drill:
    name = f"{drill.name} v {upcard_list(list(upcards))}"
    return replace(drill, name=name, upcards=upcards & set(drill.upcards))


def _is_total(section: str, word: str) -> bool:
    return bool(re.fullmatch(r"\d+(\+|-\d+)?", tidy(word)) and parse_rows(f"{section} {word}"))


def find_drill(text: str) -> Drill:
    """A drill's name or file, a row or a range of rows."""
    files = drill_files()
    if (name := re.sub("[ _]", "-", tidy(text))) in files or (name := tidy(text)) in files:
        return read_drill(files[name])
    if parse_rows(text) is not None:
        rows = _rows(text)
        return Drill(row_list(list(rows)), rows=rows)
    if path := places.as_file(text):
        return read_drill(path)
    raise CoachError(
        f"{quoted(text)} is not a drill, a row or a file.",
        f"{suggestion(name, files)} {_ROW_REMEDY}",
    )


def read_drill(path: Path) -> Drill:
    root = read_yaml(path)
    fields = root.fields(("version", *_KEYS))
    check_version(fields, VERSION)
    if not fields:
        raise root.error("The file is empty.", "Say which hands to deal, like hands: hard 12-16.")
    given: dict[str, Any] = {"name": path.stem}
    for key, (attribute, read) in _KEYS.items():
        if key in fields:
            with located(fields[key].place):
                given[attribute] = read(fields[key])
    return Drill(**given)


def _rows(label: str) -> tuple[Row, ...]:
    if group := next((rows for kind, rows in _GROUPS.items() if kind == tidy(label)), None):
        return group
    rows = parse_rows(label)
    if rows is None:
        raise CoachError(f"{quoted(label)} is not a row of the chart.", _ROW_REMEDY)
    if not rows:
        raise CoachError(
            f"{quoted(label)} holds no decision.", "The chart covers hard 4-20 and soft 12-20."
        )
    return rows


def _hands(node: Node) -> tuple[Row, ...]:
    """Commas part the hands, but also the two cards of `A,7`, which YAML splits inside [ ]."""
    words = [
        Node(entry.place, word.strip())
        for entry in _filled(node)
        for word in re.split("[,;]", entry.text())
    ]
    rows: list[Row] = []
    sections: dict[str, str] = {}  # named earlier on each line, as in `soft 13, 14, 15`
    while words:
        word = words.pop(0)
        label, section = word.text(), sections.get(word.place, "")
        if _belong_together([word, *words[:2]]):
            label = f"{label},{words.pop(0).text()}"
        elif _is_total(section, label):
            label = f"{section} {label}"
        sections[word.place] = named_kind(label) or ""
        with located(word.place):
            rows += _rows(label)
    return tuple(rows)


def _belong_together(words: list[Node]) -> bool:
    """Whether the first two words name one row. In `9, A,7` they do not: an ace leads its hand."""
    if len(words) < 2 or words[0].place != words[1].place:
        return False
    first, second = (word.text().upper() for word in words[:2])
    if second == "A" and not first.endswith("A") and len(words) > 2:
        return False
    return is_one_label(f"{first},{second}")


def _upcards(node: Node) -> frozenset[int]:
    return parse_upcards(",".join(entry.text() for entry in _filled(node)))


def _one_of(choices: type[Choice], text: str) -> Choice:
    word = re.sub("[ _]", "-", tidy(text))
    if word not in list(choices):
        raise CoachError(f"{quoted(text)} is not a choice here.", suggestion(word, choices))
    return choices(word)


def _some_of(choices: type[Choice], node: Node) -> tuple[Choice, ...]:
    words = [word for entry in _filled(node) for word in entry.text().split(",")]
    return tuple(_one_of(choices, word) for word in words)


def _filled(node: Node) -> list[Node]:
    if not node.value:
        raise node.error("This key has no value.", "Give it one, or remove the line.")
    return node.entries()


# A file's key, with the attribute of Drill that it sets and how it is read.
_KEYS: dict[str, tuple[str, Callable[[Node], object]]] = {
    "name": ("name", Node.text),
    "about": ("about", Node.text),
    "hands": ("rows", _hands),
    "vs": ("upcards", _upcards),
    "forms": ("forms", lambda node: _some_of(Form, node)),
    "plays": ("plays", lambda node: _some_of(Action, node)),
    "neighbours": ("neighbours", Node.flag),
    "only": ("only", lambda node: _one_of(Only, node.text())),
    "order": ("order", lambda node: _one_of(Order, node.text())),
}
