"""Where to look for a habit that shows only on long hands, or only after a split.

Such a habit is one wrong play, in one circumstance, over a block of the chart: some rows against
some upcards. A probe is one decision that is to be asked in that circumstance. Probes are placed so
that every block in which the habit would be costly holds one, with few more questions in all.
A block in which the player has already been right, in that circumstance, needs none.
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
from coach.learning.mistakes import COSTLY, Mistake, MistakeReason
from coach.strategy.chart import Row

_WORTH_A_PROBE = 0.9 * COSTLY  # under it, since how often such hands come up is an estimate
_LOWEST_STAND = 12  # the lowest total that a card could bust
_ASKED_ANYWAY = 4  # times as good a place for a probe as a decision that would not be asked
_Losses = dict[Decision, float]  # bets a round, to one wrong play in one circumstance


class HabitProbe(NamedTuple):
    circumstance: Circumstance
    play: Action  # the wrong one
    habit: float  # bets a round, for the dearest habit that would show here
    is_planned: bool  # any other is asked only once it has been missed

    def is_open(self, memory: ItemMemory | None) -> bool:
        if memory is None or not memory.marks_in(self.circumstance):
            return self.is_planned
        return not memory.holds_in(self.circumstance)


class _Block(NamedTuple):
    play: Action
    decisions: list[Decision]  # in which the habit can be tested
    loss: float


class PossibleHabits(NamedTuple):
    """Where a costly habit could hide in one circumstance.

    A set of decisions is a whole number, with a bit for each decision in the order of the list.
    There are thousands of blocks, and as bits they are quick to load and to compare.
    """

    circumstance: Circumstance
    blocks: list[int]
    dearest: dict[Decision, tuple[Action, float]]  # the dearest habit's wrong play, and its loss


def hiding_places(
    decisions: Sequence[Decision], mistakes: Mapping[Item, Sequence[Mistake]]
) -> list[PossibleHabits]:
    bits = _bit_for_each(decisions)
    found = []
    for circumstance in Circumstance:
        blocks = list(_costly_blocks(decisions, mistakes, circumstance))
        dearest = {
            decision: (block.play, block.loss)
            for block in sorted(blocks, key=lambda block: block.loss)
            for decision in block.decisions
        }
        as_bits = [sum([bits[decision] for decision in block.decisions]) for block in blocks]
        found.append(PossibleHabits(circumstance, as_bits, dearest))
    return found


def probes_of(
    decisions: Sequence[Decision],
    mistakes: Mapping[Item, Sequence[Mistake]],
    places: Sequence[PossibleHabits],
    memories: Mapping[Item, ItemMemory],
) -> dict[Item, list[HabitProbe]]:
    """This player's probes: one for each decision and circumstance where a habit could show."""
    bits = _bit_for_each(decisions)
    met = [decision for decision in decisions if decision.item in memories]
    # Those that are still to be asked for an ordinary habit can serve as probes at no cost.
    unasked = [decision for decision in decisions if decision.item not in memories]
    spare = sum(bits[d] for d in unasked if any(m.habit >= COSTLY / 2 for m in mistakes[d.item]))
    planned: dict[Circumstance, int] = {}
    found = defaultdict(list)
    for circumstance, blocks, dearest in places:
        serving = sum(bits[d] for d in met if memories[d.item].marks_in(circumstance))
        for narrower in filter(circumstance.includes, planned):  # its probes serve here too
            serving |= planned[narrower]
        left = [block for block in blocks if not block & serving]
        planned[circumstance] = sum(_covering(left, spare))
        spare &= ~planned[circumstance]

        for decision, (play, loss) in dearest.items():
            is_planned = bool(bits[decision] & planned[circumstance])
            found[decision.item].append(
                HabitProbe(circumstance, play, max(loss, COSTLY), is_planned)
            )
    return dict(found)


def _bit_for_each(decisions: Sequence[Decision]) -> dict[Decision, int]:
    return {decision: 1 << place for place, decision in enumerate(decisions)}


def _covering(blocks: list[int], spare: int) -> Iterator[int]:
    """A few decisions that between them are in every block. The smallest block chooses first."""
    while blocks:
        smallest = min(blocks, key=int.bit_count)
        touching = [block for block in blocks if block & smallest]
        worth = {
            bit: sum(bool(block & bit) for block in touching)
            * (_ASKED_ANYWAY if bit & spare else 1)
            for bit in _bits_of(smallest)
        }
        yield (best := max(worth, key=worth.__getitem__))
        blocks = [block for block in blocks if not block & best]


def _bits_of(decisions: int) -> Iterator[int]:
    """Each decision of a set on its own, the first first."""
    while decisions:
        yield (lowest := decisions & -decisions)
        decisions -= lowest


def _costly_blocks(
    decisions: Sequence[Decision],
    mistakes: Mapping[Item, Sequence[Mistake]],
    circumstance: Circumstance,
) -> Iterator[_Block]:
    """A habit may replace just one right play, as hitting in place of doubling does, or any."""
    habits: dict[tuple[Action, Action | None], _Losses] = defaultdict(dict)
    for decision in decisions:
        groups = [group for group in decision.groups if group.frequency_in(circumstance)]
        for mistake in mistakes[decision.item] if groups else ():
            allowing = [group for group in groups if mistake.play in group.example.legal]
            if allowing and _is_human(decision, mistake, circumstance):
                frequency = sum([group.frequency_in(circumstance) for group in allowing])
                loss = frequency * decision.costs[mistake.play]
                habits[mistake.play, decision.item.play][decision] = loss
                habits[mistake.play, None][decision] = loss
    for (play, _), losses in habits.items():
        if sum(losses.values()) >= _WORTH_A_PROBE:
            for block in chain.from_iterable(_costly_runs(rows, losses) for rows in _bands(losses)):
                if testable := [d for d in block if circumstance in d.circumstances]:
                    yield _Block(play, testable, sum([losses[decision] for decision in block]))


def _is_human(decision: Decision, mistake: Mistake, circumstance: Circumstance) -> bool:
    """Whether many cards, or a second bet on the table, could lead a player to it.

    They make people stop early, lose track of a total, or forget that they may double or split.
    """
    total = decision.groups[0].example.state.points
    if mistake.play is Action.STAND:  # some think that a split hand gets just one card
        return total >= _LOWEST_STAND or circumstance.cards == 2
    if mistake.play is Action.HIT:
        return not mistake.plain
    return mistake.reason is MistakeReason.TEMPTING


def _bands(losses: _Losses) -> Iterator[list[Decision]]:
    """The decisions in each run of rows within a section, and last those in every row."""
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


def _costly_runs(band: list[Decision], losses: _Losses) -> Iterator[list[Decision]]:
    """From each upcard, the band's decisions against as many on as it takes to be costly."""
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
