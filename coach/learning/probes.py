"""Where to look for a habit that shows only on long hands, or only after a split.

A habit may show only from three, four or five cards on, after any split, or after splitting aces:
the player stops early, hits once too often, or no longer doubles or splits. Such a habit is one
wrong play, in one circumstance, over a block of the chart: some rows against some upcards.

A probe is one decision that is to be asked in that circumstance. Every block in which the habit
would be costly gets a probe, and they are chosen so that few cover all the blocks. A block in which
the player has already answered, in that circumstance, needs no new one. A miss must be right twice
running, on a hand in the same circumstance.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import UPCARDS
from coach.learning.circumstances import Circumstance
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.memory import ItemMemory
from coach.learning.mistakes import COSTLY_LOSS, Mistake, MistakeReason
from coach.strategy.chart import Row

# A little under what is costly, since how often such hands come up is an estimate.
_WORTH_A_PROBE = 0.9 * COSTLY_LOSS
_LOWEST_STAND = 12  # the lowest total that a card could bust
# A decision that will be asked anyway is this many times as good a place for a probe.
_ASKED_ANYWAY = 4
_Losses = dict[Decision, float]  # bets a round, to one wrong play in one circumstance


class HabitProbe(NamedTuple):
    """A test for a habit, made by asking one decision on a long hand or after a split."""

    circumstance: Circumstance
    play: Action  # the wrong one
    habit_loss: float  # bets a round, for the costliest habit that would show here
    is_planned: bool  # chosen to cover a block; any other probe is asked only after a miss there

    def is_open(self, memory: ItemMemory | None) -> bool:
        """Whether this test is yet to be passed: planned but unasked, or missed and uncorrected.

        `memory` is the player's record on the decision that the test asks, or None if it has none.
        """
        if memory is None or not memory.marks_in(self.circumstance):
            return self.is_planned
        return not memory.is_known_in(self.circumstance)


class _Block(NamedTuple):
    """Some rows against some upcards, over which one wrong play would be a costly habit."""

    play: Action
    decisions: list[Decision]  # those in which the habit can be tested
    loss: float  # bets a round, over the whole block


class PossibleHabits(NamedTuple):
    """The blocks of the chart in which a costly habit could hide, in one circumstance.

    Each block is a bit mask, with a bit for each of the table's decisions in the order of their
    list. There are thousands of blocks, and as bits they are quick to load and to compare.
    """

    circumstance: Circumstance
    blocks: list[int]
    costliest: dict[Decision, tuple[Action, float]]  # the worst habit's wrong play, and its loss


def find_possible_habits(
    decisions: Sequence[Decision], mistakes: Mapping[Item, Sequence[Mistake]]
) -> list[PossibleHabits]:
    """For each circumstance, find the blocks of the chart in which a costly habit could hide.

    A circumstance is a way in which a hand came about, such as by a split or on 4 cards or more. A
    block is some rows against some upcards, and a habit is one wrong play made throughout it.
    """
    bits = _bit_for_each(decisions)
    places = []
    for circumstance in Circumstance:
        blocks = list(_costly_blocks(decisions, mistakes, circumstance))
        costliest = {
            decision: (block.play, block.loss)
            for block in sorted(blocks, key=lambda block: block.loss)
            for decision in block.decisions
        }
        masks = [sum([bits[decision] for decision in block.decisions]) for block in blocks]
        places.append(PossibleHabits(circumstance, masks, costliest))
    return places


def plan_probes(
    decisions: Sequence[Decision],
    mistakes: Mapping[Item, Sequence[Mistake]],
    places: Sequence[PossibleHabits],
    memories: Mapping[Item, ItemMemory],
) -> dict[Item, list[HabitProbe]]:
    """Plan this player's tests for mistakes made only on long or split hands, by cell and play.

    `places` has, for each circumstance such as after a split, the blocks of the chart over which
    one wrong play would be costly. There is a probe for each decision and circumstance in which
    that could show. Only enough to cover the blocks that the player has not answered in, going by
    `memories`, are marked as planned.
    """
    bits = _bit_for_each(decisions)
    answered = [decision for decision in decisions if decision.item in memories]
    # Those that are still to be asked for an ordinary habit can serve as probes at no cost.
    unasked = [decision for decision in decisions if decision.item not in memories]
    asked_anyway = sum(
        bits[decision]
        for decision in unasked
        if any(mistake.habit_loss >= COSTLY_LOSS / 2 for mistake in mistakes[decision.item])
    )
    planned: dict[Circumstance, int] = {}
    probes = defaultdict(list)
    for circumstance, blocks, costliest in places:
        tested = sum(
            bits[decision]
            for decision in answered
            if memories[decision.item].marks_in(circumstance)
        )
        for narrower in filter(circumstance.includes, planned):  # its probes serve here too
            tested |= planned[narrower]
        uncovered = [block for block in blocks if not block & tested]
        planned[circumstance] = sum(_choose_cover(uncovered, asked_anyway))
        asked_anyway &= ~planned[circumstance]

        for decision, (play, loss) in costliest.items():
            is_planned = bool(bits[decision] & planned[circumstance])
            probes[decision.item].append(
                HabitProbe(circumstance, play, max(loss, COSTLY_LOSS), is_planned)
            )
    return dict(probes)


def _bit_for_each(decisions: Sequence[Decision]) -> dict[Decision, int]:
    """Give each decision its own bit (1, 2, 4 and so on), so that a set of them is one integer."""
    return {decision: 1 << place for place, decision in enumerate(decisions)}


def _choose_cover(blocks: list[int], asked_anyway: int) -> Iterator[int]:
    """Yield a few single bits, such that every mask in `blocks` holds at least one of them.

    Each bit stands for a decision. The choice is greedy. From the smallest block left, it takes the
    decision that is in the most blocks, favouring those in the `asked_anyway` mask.
    """
    while blocks:
        smallest = min(blocks, key=int.bit_count)
        touching = [block for block in blocks if block & smallest]
        worth = {}
        for bit in _single_bits(smallest):
            worth[bit] = sum(bool(block & bit) for block in touching)
            if bit & asked_anyway:
                worth[bit] *= _ASKED_ANYWAY
        best = max(worth, key=worth.__getitem__)
        yield best
        blocks = [block for block in blocks if not block & best]


def _single_bits(mask: int) -> Iterator[int]:
    """Yield each set bit of the mask, the lowest first: 0b1010 gives 2 and then 8."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask -= lowest


def _costly_blocks(
    decisions: Sequence[Decision],
    mistakes: Mapping[Item, Sequence[Mistake]],
    circumstance: Circumstance,
) -> Iterator[_Block]:
    """Yield each block of the chart over which one wrong play, in this circumstance, is costly.

    A block is some rows against some upcards, and a circumstance is, say, after a split. The wrong
    play may replace just one right play, as hitting in place of doubling does, or any.
    """
    # Keyed by the wrong play, and the right play that it replaces or None for any.
    habits: dict[tuple[Action, Action | None], _Losses] = defaultdict(dict)
    for decision in decisions:
        groups = [group for group in decision.groups if group.frequency_in(circumstance)]
        if not groups:
            continue
        for mistake in mistakes[decision.item]:
            allowing = [group for group in groups if mistake.play in group.example.legal]
            if allowing and _is_plausible_habit(decision, mistake, circumstance):
                frequency = sum([group.frequency_in(circumstance) for group in allowing])
                loss = frequency * decision.costs[mistake.play]
                habits[mistake.play, decision.item.play][decision] = loss
                habits[mistake.play, None][decision] = loss
    for (play, _), losses in habits.items():
        if sum(losses.values()) < _WORTH_A_PROBE:
            continue
        for band in _row_bands(losses):
            for block in _costly_upcard_runs(band, losses):
                if testable := [d for d in block if circumstance in d.circumstances]:
                    yield _Block(play, testable, sum([losses[decision] for decision in block]))


def _is_plausible_habit(decision: Decision, mistake: Mistake, circumstance: Circumstance) -> bool:
    """Whether holding many cards, or having split, could lead a player to this mistake.

    Those make people stop early, lose track of a total, or forget that they may double or split.
    """
    total = decision.groups[0].example.state.points
    if mistake.play is Action.STAND:  # some think that a split hand gets just one card
        return total >= _LOWEST_STAND or circumstance.fewest_cards == 2
    if mistake.play is Action.HIT:
        return not mistake.is_on_obvious_hand
    return mistake.reason is MistakeReason.TEMPTING


def _row_bands(losses: _Losses) -> Iterator[list[Decision]]:
    """Yield a list of the decisions in `losses` for each run of chart rows, then one of them all.

    A run stays within one section of the chart: hard, soft or pairs.
    """
    by_row: dict[Row, list[Decision]] = defaultdict(list)
    for decision in losses:
        by_row[decision.item.cell.row.plain].append(decision)
    rows = sorted(by_row)
    for place, top in enumerate(rows):
        band: list[Decision] = []
        for row in rows[place:]:
            if row.kind is top.kind:
                band = band + by_row[row]
                yield band
    yield list(losses)


def _costly_upcard_runs(band: list[Decision], losses: _Losses) -> Iterator[list[Decision]]:
    """From each upcard, yield the band's decisions over the fewest columns that are costly.

    `band` has the decisions of some rows of the chart. Columns are added until their `losses`, in
    bets per round, reach `_WORTH_A_PROBE`. If they never do, that upcard yields nothing.
    """
    columns: dict[int, list[Decision]] = {upcard: [] for upcard in UPCARDS}
    for decision in band:
        columns[decision.item.cell.upcard].append(decision)
    filled = [column for column in columns.values() if column]
    costs = [sum([losses[decision] for decision in column]) for column in filled]
    for first in range(len(filled)):
        for last in range(first + 1, len(filled) + 1):
            if sum(costs[first:last]) >= _WORTH_A_PROBE:
                yield list(chain.from_iterable(filled[first:last]))
                break
