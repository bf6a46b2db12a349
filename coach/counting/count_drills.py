"""Setting the counting drills."""

from collections.abc import Sequence
from random import Random

from coach.counting.count_exercises import DecksLeft, RunningCount, TrueCount
from coach.counting.progress import DECK, HANDS, PAIRS, SINGLES, Attempt, paces
from coach.counting.system import System, tray_tolerance
from coach.game.cards import Card, ranks_of, total_of
from coach.game.shoe import Shoe
from coach.learning.answer import Skill
from coach.practice.ports import DecksPrompt, RunningPrompt, Tray, TruePrompt

_GROUPS = {SINGLES: 10, PAIRS: 7, HANDS: 5, DECK: 25}  # a deck lacks two cards, or it would be 0
_DEEPEST = 0.85  # of the shoe


def tray_exercise(skill: Skill, system: System, decks: int, rng: Random) -> DecksLeft | TrueCount:
    if skill is Skill.DECKS:
        tray = Tray(rng.randint(5 * decks, round(_DEEPEST * 52 * decks)), decks)
        return DecksLeft(system, DecksPrompt(tray))
    step = tray_tolerance(decks)
    left = step * rng.randint(2, round(decks / step) - 1)
    # A count needs cards to have been dealt, as well as cards to be left.
    running = round(min(left, 2 * (decks - left)) * system.counts[-1] * rng.uniform(-0.4, 0.7))
    return TrueCount(system, TruePrompt(running, left))


def cards_exercise(
    stage: str, system: System, attempts: Sequence[Attempt], rng: Random, *, timed: bool
) -> RunningCount:
    """`attempts` are all the player's so far. Cards shown all at once are not `timed`."""
    shoe = Shoe(1, rng)
    groups = tuple(_group(stage, shoe) for _ in range(_GROUPS[stage]))
    running = sum(system.count(ranks_of(group)) for group in groups)
    pace = None if stage == DECK else paces(attempts)[-1]
    return RunningCount(system, RunningPrompt(groups, pace), running, stage if timed else None)


def _group(stage: str, shoe: Shoe) -> tuple[Card, ...]:
    cards = [shoe.draw() for _ in range(1 if stage == SINGLES else 2)]
    while stage == HANDS and total_of(ranks_of(cards)).points < 17:
        cards.append(shoe.draw())
    return tuple(cards)
