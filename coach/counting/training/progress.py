"""How a player stands at the counting drills. It all follows from their answers."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from coach.learning.answer import COUNTS, Skill
from coach.learning.stats import CountAttempt

_RIGHT_PER_GROUPING = 3
_FIRST_PACE, _FASTEST, _SLOWEST = 1.3, 0.25, 2.5  # seconds a card
_QUICKER, _SLOWER = 0.92, 1.25  # after a right count and a wrong one: about three in four are right
_RECENT = 10  # answers


class CardGrouping(StrEnum):
    """How cards go by to be counted, in the order in which they are practised."""

    SINGLES = "singles"
    PAIRS = "pairs"
    HANDS = "hands"
    DECK = "deck"  # turned by the player


Attempts = Mapping[Skill, Sequence[CountAttempt]]  # the oldest first


class BestTimes(NamedTuple):
    """Each is in seconds."""

    card: float | None  # the quickest pace at which cards were counted right
    deck: float | None
    true_count: float | None  # the mean of the quickest ten right in a row


def grouping_after(attempts: Sequence[CountAttempt]) -> CardGrouping:
    passed = sum(attempt.right for attempt in attempts) // _RIGHT_PER_GROUPING
    return list(CardGrouping)[passed % len(CardGrouping)]


def paces(attempts: Sequence[CountAttempt]) -> list[float]:
    """The pace of each attempt, and then of the next."""
    found = [_FIRST_PACE]
    for attempt in attempts:
        pace = found[-1]
        if _was_paced(attempt):
            pace *= _QUICKER if attempt.right else _SLOWER
        found.append(max(_FASTEST, min(pace, _SLOWEST)))
    return found


def bests(attempts: Attempts) -> BestTimes:
    cards, true = attempts[Skill.RUNNING], attempts[Skill.TRUE]
    paced = [
        pace for a, pace in zip(cards, paces(cards), strict=False) if a.right and _was_paced(a)
    ]
    decks = [a.ms / 1000 for a in cards if a.right and a.grouping == CardGrouping.DECK]
    runs = (true[start : start + _RECENT] for start in range(len(true) - _RECENT + 1))
    means = [sum(a.ms for a in run) / _RECENT / 1000 for run in runs if all(a.right for a in run)]
    return BestTimes(*(min(times, default=None) for times in (paced, decks, means)))


def most_needed(attempts: Attempts) -> Skill:
    """The one with the fewest right among its last ten; of equals, the least practised."""

    def standing(skill: Skill) -> tuple[int, int]:
        return sum(attempt.right for attempt in attempts[skill][-_RECENT:]), len(attempts[skill])

    return min(COUNTS, key=standing)


def _was_paced(attempt: CountAttempt) -> bool:
    """Whether coach turned the cards, at a pace of its choosing."""
    return attempt.grouping not in (CardGrouping.DECK, None)
