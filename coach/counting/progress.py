"""How a player stands at the counting drills. It all follows from their answers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.learning.answer import COUNTS, Skill

SINGLES, PAIRS, HANDS, DECK = _STAGES = "singles", "pairs", "hands", "deck"
_RIGHT_PER_STAGE = 3
_FIRST_PACE, _FASTEST, _SLOWEST = 1.3, 0.25, 2.5  # seconds a card
_QUICKER, _SLOWER = 0.92, 1.25  # after a right count and a wrong one: about three in four are right
_RECENT = 10  # answers


class Attempt(NamedTuple):
    stage: str | None  # None where the cards were not shown against a clock
    right: bool
    ms: int


class Bests(NamedTuple):
    """Each is in seconds."""

    card: float | None  # the quickest pace at which cards were counted right
    deck: float | None
    true_count: float | None  # the mean of the quickest ten right in a row


def stage_after(attempts: Sequence[Attempt]) -> str:
    return _STAGES[sum(attempt.right for attempt in attempts) // _RIGHT_PER_STAGE % len(_STAGES)]


def paces(attempts: Sequence[Attempt]) -> list[float]:
    """The pace of each attempt, and then of the next."""
    found = [_FIRST_PACE]
    for attempt in attempts:
        factor = 1 if attempt.stage in (DECK, None) else _QUICKER if attempt.right else _SLOWER
        found.append(max(_FASTEST, min(found[-1] * factor, _SLOWEST)))
    return found


def bests(attempts: Mapping[Skill, Sequence[Attempt]]) -> Bests:
    cards, true = attempts[Skill.RUNNING], attempts[Skill.TRUE]
    paced = [
        pace
        for a, pace in zip(cards, paces(cards), strict=False)
        if a.right and a.stage not in (DECK, None)
    ]
    decks = [a.ms / 1000 for a in cards if a.right and a.stage == DECK]
    runs = (true[start : start + _RECENT] for start in range(len(true) - _RECENT + 1))
    means = [sum(a.ms for a in run) / _RECENT / 1000 for run in runs if all(a.right for a in run)]
    return Bests(*(min(times, default=None) for times in (paced, decks, means)))


def most_needed(attempts: Mapping[Skill, Sequence[Attempt]]) -> Skill:
    """The one with the fewest right among its last ten; of equals, the least practised."""
    return min(
        COUNTS, key=lambda s: (sum(a.right for a in attempts[s][-_RECENT:]), len(attempts[s]))
    )
