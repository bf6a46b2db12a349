"""The keys that personal bests are kept under, which go by a drill's hands and not its name."""

from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from coach.learning.hand_groups import HandGroup
from coach.practice.drills import EVERYTHING, DrillRequest
from coach.strategy.chart import RowToRecall

_LONGEST_NAME = 200


def key_for_pace(
    request: DrillRequest, groups: Iterable[HandGroup], *conditions: object
) -> str | None:
    """Return the key that a drill's best speed is stored under, made from its `groups` of hands.

    `conditions` are whatever else must be the same for two runs to be compared. A drill of weak,
    missed or slow hands gives None, since those change as the player learns.
    """
    return _key_for_hands(
        request, {f"{group.item.key} {group.form}" for group in groups}, conditions
    )


def key_for_score(request: DrillRequest, groups: Iterable[HandGroup]) -> str | None:
    """Return the key for a sprint's or a streak's record, or None if the hands keep changing.

    It goes by the cells and not their plays, so that a player who mends their chart keeps a record.
    """
    return _key_for_hands(request, {f"{group.item.cell} {group.form}" for group in groups}, ())


def _key_for_hands(
    request: DrillRequest, hands: set[str], conditions: tuple[object, ...]
) -> str | None:
    """Make a key from the hands, their deal order and the conditions.

    Return None for a drill of weak, missed or slow hands, which change as the player learns.
    """
    if any(drill.only for drill in request.drills):
        return None
    orders = sorted({str(drill.order) for drill in request.drills})
    return _checksum_key((sorted(hands), orders, conditions))


def key_for_recall(rows: Iterable[RowToRecall]) -> str:
    """Return the key for the best time at filling in these rows from memory."""
    return _checksum_key([(str(row.row), row.upcards) for row in rows])


def name_for_records(request: DrillRequest) -> str:
    """Return the drill's name to store with a record: printable, on one line, not too long."""
    if request.drills == [EVERYTHING]:
        request = request._replace(drills=[replace(EVERYTHING, name="whole chart")])
    printable = "".join(letter if letter.isprintable() else " " for letter in request.title)
    return " ".join(printable[:_LONGEST_NAME].split())


def _checksum_key(facts: object) -> str:
    """Return a short, stable key for the `repr` of these facts, such as "d0a1b2c3d"."""
    return f"d{crc32(repr(facts).encode()):08x}"
