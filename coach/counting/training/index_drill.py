"""The drill on index plays."""

from collections.abc import Collection, Sequence
from random import Random

from coach.counting.strategy import CountingStrategy
from coach.counting.training.hand_exercise import HandAtCountExercise
from coach.errors import CoachError
from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision
from coach.learning.hand_groups import HandForm, HandGroup
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.learning.scheduler import Scheduler
from coach.practice.dealing import deal, find_hand, sample_hand
from coach.practice.quiz import ExerciseSource
from coach.strategy.index import IndexPlay

_DISTANCES = (0, 0, 0, 1, 1, 2)  # from the index: it is near it that the count matters
_LEAST_GAIN = 1e-9


def index_decisions(
    counting: CountingStrategy, groups: Sequence[HandGroup], upcards: Collection[int]
) -> dict[Decision, IndexPlay]:
    """Two for each index in use, one on either side of it, that weigh as much as it gains."""
    found = {}
    for index, gain, in_use, *_ in counting.ranked:
        if not in_use or index.cell.upcard not in upcards:
            continue
        telling = groups_that_turn(counting, index, groups)
        if not telling:
            continue
        frequency = sum(group.frequency for group in telling)
        cost = max(gain, _LEAST_GAIN) / frequency
        cards = 2 if telling[0].form is HandForm.OPENING else 3
        for play, other in ((index.at_or_above, index.below), (index.below, index.at_or_above)):
            item = Item(index.cell, play, system=counting.system.key, cards=cards)
            found[Decision(item, telling, frequency, {other: cost})] = index
    if not found:
        raise CoachError(
            "No index play in use matches.", "Widen the upcards, or put more plays in use."
        )
    return found


def groups_that_turn(
    counting: CountingStrategy, index: IndexPlay, groups: Sequence[HandGroup]
) -> list[HandGroup]:
    """Those whose play changes at the index: on two cards, or else on more."""
    sides = [(counting.grader_at(n), index.play(n)) for n in (index.at, index.at - 1)]
    turning = [
        group
        for group in groups
        if group.item.cell == index.cell
        and all(grader.play(group.example) is play for grader, play in sides)
    ]
    opening = [group for group in turning if group.form is HandForm.OPENING]
    return opening or [group for group in turning if group.form is HandForm.MULTI_CARD]


def index_drill(
    counting: CountingStrategy,
    decisions: dict[Decision, IndexPlay],
    learner: LearnerModel,
    rng: Random,
) -> ExerciseSource:
    scheduler, rules = Scheduler(learner, list(decisions), rng), counting.table.rules

    def pose(answers: Sequence[HandAnswer]) -> HandAtCountExercise:
        decision = scheduler.pick(answers)
        index, play, example = decisions[decision], decision.item.play, decision.groups[0].example
        nearest, away = (index.at, 1) if play is index.at_or_above else (index.at - 1, -1)
        counts = [nearest + away * distance for distance in _DISTANCES]
        count = rng.choice([n for n in counts if counting.grader_at(n).play(example) is play])
        hand = find_hand(rules, decision, rng, counting.grader_at(count).is_clear_cut)
        hand = hand or sample_hand(rules, decision.groups[0], rng)
        return HandAtCountExercise.of(counting, deal(rules, hand, rng), [count], staked=False)

    return pose
