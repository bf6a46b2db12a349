"""What a record is kept under: the hands that were dealt, whatever the drill was called."""

from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from coach.learning.hand_groups import HandGroup
from coach.practice.drills import EVERYTHING, DrillRequest
from coach.strategy.chart import RowToRecall

_LONGEST_NAME = 200


def key_for_pace(request: DrillRequest, groups: Iterable[HandGroup], *how: object) -> str | None:
    """`how` is whatever else must be the same. None for a drill whose hands keep changing."""
    return _key_of(request, {f"{group.item.key} {group.form}" for group in groups}, how)


def key_for_score(request: DrillRequest, groups: Iterable[HandGroup]) -> str | None:
    """It goes by the cells and not their plays, so that mending one's chart keeps a record."""
    return _key_of(request, {f"{group.item.cell} {group.form}" for group in groups}, ())


def _key_of(request: DrillRequest, hands: set[str], how: tuple[object, ...]) -> str | None:
    if any(drill.only for drill in request.drills):
        return None
    orders = sorted({str(drill.order) for drill in request.drills})
    return _key((sorted(hands), orders, how))


def key_for_recall(rows: Iterable[RowToRecall]) -> str:
    return _key([(str(row.row), row.upcards) for row in rows])


def name_for_records(request: DrillRequest) -> str:
    if request.drills == [EVERYTHING]:
        request = request._replace(drills=[replace(EVERYTHING, name="whole chart")])
    printable = "".join(letter if letter.isprintable() else " " for letter in request.title)
    return " ".join(printable[:_LONGEST_NAME].split())


def _key(facts: object) -> str:
    return f"d{crc32(repr(facts).encode()):08x}"
