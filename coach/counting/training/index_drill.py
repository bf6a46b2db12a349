"""The drill on index plays, which are the plays that change with the count."""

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
from coach.practice.dealing import deal_to_decision, find_hand, sample_hand
from coach.practice.quiz import ExerciseSource
from coach.strategy.index import IndexPlay

# How far from the index a hand is asked, picked at random. It is near it that the count matters.
_DISTANCES = (0, 0, 0, 1, 1, 2)
_LEAST_GAIN = 1e-9


def index_decisions(
    counting: CountingStrategy, groups: Sequence[HandGroup], upcards: Collection[int]
) -> dict[Decision, IndexPlay]:
    """The decisions to drill against these upcards, each mapped to its index play.

    Each index in use gives two: the play at or above it, and the play below. A miss is priced by
    what the index gains, so valuable ones are asked most. Raises CoachError if there are none.
    """
    decisions = {}
    for index, gain, in_use, *_ in counting.ranked:
        if not in_use or index.cell.upcard not in upcards:
            continue
        changed = groups_changed_by_index(counting, index, groups)
        if not changed:
            continue
        frequency = sum(group.frequency for group in changed)
        cost = max(gain, _LEAST_GAIN) / frequency
        cards = 2 if changed[0].form is HandForm.OPENING else 3
        for play, other in ((index.at_or_above, index.below), (index.below, index.at_or_above)):
            item = Item(index.cell, play, system=counting.system.key, cards=cards)
            decisions[Decision(item, changed, frequency, {other: cost})] = index
    if not decisions:
        raise CoachError(
            "None of your index plays is against those upcards.",
            "Choose more upcards, or use more index plays.",
        )
    return decisions


def groups_changed_by_index(
    counting: CountingStrategy, index: IndexPlay, groups: Sequence[HandGroup]
) -> list[HandGroup]:
    """The groups of hands whose play changes at this index.

    They are the opening hands if any change, and otherwise those of three cards or more.
    """
    sides = [(counting.grader_at(count), index.play(count)) for count in (index.at, index.at - 1)]
    changed = [
        group
        for group in groups
        if group.item.cell == index.cell
        and all(grader.play(group.example) is play for grader, play in sides)
    ]
    opening = [group for group in changed if group.form is HandForm.OPENING]
    return opening or [group for group in changed if group.form is HandForm.MULTI_CARD]


def index_drill(
    counting: CountingStrategy,
    decisions: dict[Decision, IndexPlay],
    learner: LearnerModel,
    rng: Random,
) -> ExerciseSource:
    """Return a function that deals the next index question, given the answers so far.

    `decisions` maps each decision to drill to its index play. `learner`, the model of the player,
    sets their order. Each hand is asked at a count near its index.
    """
    scheduler = Scheduler(learner, list(decisions), rng)
    rules = counting.table.rules

    def pose(answers: Sequence[HandAnswer]) -> HandAtCountExercise:
        """Deal a hand for the scheduler's next decision, at a count near its index."""
        decision = scheduler.pick(answers)
        index = decisions[decision]
        play = decision.item.play
        example = decision.groups[0].example
        if play is index.at_or_above:
            counts = [index.at + distance for distance in _DISTANCES]
        else:
            counts = [index.at - 1 - distance for distance in _DISTANCES]
        count = rng.choice([n for n in counts if counting.grader_at(n).play(example) is play])
        hand = find_hand(rules, decision, rng, counting.grader_at(count).is_clear_cut)
        hand = hand or sample_hand(rules, decision.groups[0], rng)
        return HandAtCountExercise.of(
            counting, deal_to_decision(rules, hand, rng), [count], staked=False
        )

    return pose
