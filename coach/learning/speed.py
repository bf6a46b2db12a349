"""Which decisions a player knows, but not quickly enough."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from coach.learning.item import Item
from coach.learning.memory import ItemMemory

SLOWEST_WITH_NO_PACE = 20  # hands


class SlowHand(NamedTuple):
    item: Item
    seconds: float


def slow_hands(
    memories: Mapping[Item, ItemMemory], items: Iterable[Item], pace: float | None
) -> list[SlowHand]:
    """The items that the player gets right but slower than their pace, the slowest first.

    For a player with no pace, it is simply their slowest.
    """
    timed = [
        SlowHand(item, seconds)
        for item in dict.fromkeys(items)
        if (memory := memories.get(item)) and memory.holds
        if (seconds := memory.seconds(pace)) is not None
    ]
    timed.sort(key=lambda hand: -hand.seconds)
    if pace is None:
        return timed[:SLOWEST_WITH_NO_PACE]
    return [hand for hand in timed if hand.seconds > pace]


def usual_seconds(
    memories: Mapping[Item, ItemMemory], items: Iterable[Item], pace: float | None
) -> list[float]:
    """The player's time for each of these items that has one."""
    times = (memories[item].seconds(pace) for item in items if item in memories)
    return [seconds for seconds in times if seconds is not None]
