"""A player's level and best times in the counting drills, worked out from their answers."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from coach.learning.answer import NUMBER_SKILLS, Skill
from coach.learning.stats import CountAttempt

_RIGHT_PER_GROUPING = 3  # right answers before the drill moves on to the next grouping

# Seconds a card.
_FIRST_PACE = 1.3
_FASTEST = 0.25
_SLOWEST = 2.5

# These multiply the seconds after a right count and after a wrong one. They settle at a pace at
# which about three counts in four are right.
_QUICKER = 0.92
_SLOWER = 1.25

_RECENT = 10  # answers


class CardGrouping(StrEnum):
    """How cards go by to be counted, in the order in which they are practised."""

    SINGLES = "singles"
    PAIRS = "pairs"
    HANDS = "hands"
    DECK = "deck"  # a whole deck, whose cards the player turns over


Attempts = Mapping[Skill, Sequence[CountAttempt]]  # the oldest first


class BestTimes(NamedTuple):
    """A player's best times in the counting drills, in seconds. None where there is none yet."""

    card: float | None  # the quickest pace at which cards were counted right
    deck: float | None  # the quickest right count of a whole deck
    true_count: float | None  # the mean of the quickest ten right in a row


def grouping_after(attempts: Sequence[CountAttempt]) -> CardGrouping:
    """How to show the cards to be counted next: singly, in pairs, as hands or as a whole deck.

    Each three right answers among `attempts` move on to the next of those. After the last, the
    first comes round again.
    """
    passed = sum(attempt.right for attempt in attempts) // _RIGHT_PER_GROUPING
    return list(CardGrouping)[passed % len(CardGrouping)]


def card_paces(attempts: Sequence[CountAttempt]) -> list[float]:
    """The seconds a card for each running-count attempt, and lastly for the next one.

    The pace quickens after a right count, and slows after a wrong one.
    """
    seconds = [_FIRST_PACE]
    for attempt in attempts:
        pace = seconds[-1]
        if _was_paced(attempt):
            pace *= _QUICKER if attempt.right else _SLOWER
        seconds.append(max(_FASTEST, min(pace, _SLOWEST)))
    return seconds


def best_count_times(attempts: Attempts) -> BestTimes:
    """The player's best seconds for a card, a whole deck and a true count, each None if unset.

    They are the quickest pace at which cards were counted right, the quickest right count of a
    deck, and the best mean of ten true counts right in a row.
    """
    running = attempts[Skill.RUNNING]
    true_counts = attempts[Skill.TRUE]
    card_times = [
        pace
        for attempt, pace in zip(running, card_paces(running), strict=False)
        if attempt.right and _was_paced(attempt)
    ]
    deck_times = [
        attempt.ms / 1000
        for attempt in running
        if attempt.right and attempt.grouping == CardGrouping.DECK
    ]
    runs = (true_counts[start : start + _RECENT] for start in range(len(true_counts) - _RECENT + 1))
    mean_times = [
        sum(attempt.ms for attempt in run) / _RECENT / 1000
        for run in runs
        if all(attempt.right for attempt in run)
    ]
    return BestTimes(
        card=min(card_times, default=None),
        deck=min(deck_times, default=None),
        true_count=min(mean_times, default=None),
    )


def most_needed_skill(attempts: Attempts) -> Skill:
    """The counting skill that most needs practice: running count, decks left or true count.

    It is the one with the fewest right among its last ten answers, and of equals the least
    practised.
    """

    def standing(skill: Skill) -> tuple[int, int]:
        """The number right among the skill's last ten answers, and its number of answers."""
        return sum(attempt.right for attempt in attempts[skill][-_RECENT:]), len(attempts[skill])

    return min(NUMBER_SKILLS, key=standing)


def _was_paced(attempt: CountAttempt) -> bool:
    """Whether the attempt's cards went by at a pace that the program set.

    They did not in an untimed drill, or for a whole deck, which the player turns over.
    """
    return attempt.grouping not in (CardGrouping.DECK, None)
