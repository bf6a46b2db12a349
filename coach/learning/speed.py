"""Which decisions a player knows, but not quickly enough."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from coach.learning.item import Item
from coach.learning.memory import ItemMemory

SLOWEST_WITH_NO_PACE = 20  # how many hands are listed for a player who has set no pace


class SlowHand(NamedTuple):
    """An item, and the player's usual time for it."""

    item: Item
    seconds: float


def slow_hands(
    memories: Mapping[Item, ItemMemory], items: Iterable[Item], pace: float | None
) -> list[SlowHand]:
    """The items that the player gets right but slower than their pace, the slowest first.

    `pace` is in seconds a hand. For a player with no pace, these are simply their 20 slowest.
    """
    timed = []
    for item in dict.fromkeys(items):
        memory = memories.get(item)
        if memory is None or not memory.has_no_open_miss:
            continue
        seconds = memory.typical_seconds(pace)
        if seconds is not None:
            timed.append(SlowHand(item, seconds))
    timed.sort(key=lambda hand: -hand.seconds)
    if pace is None:
        return timed[:SLOWEST_WITH_NO_PACE]
    return [hand for hand in timed if hand.seconds > pace]


def usual_seconds(
    memories: Mapping[Item, ItemMemory], items: Iterable[Item], pace: float | None
) -> list[float]:
    """The player's usual time for each of these items, leaving out those that have none yet.

    `pace`, the seconds a hand aimed for, serves only to ignore a lone time of over three times
    that.
    """
    times = (memories[item].typical_seconds(pace) for item in items if item in memories)
    return [seconds for seconds in times if seconds is not None]
