"""Index plays: chart cells where a card counter's play depends on the count."""

from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import ACE
from coach.strategy.chart import INSURANCE_ROW, Cell
from coach.strategy.prose import format_signed, sentence_case

INSURANCE_CELL = Cell(INSURANCE_ROW, ACE)
# The actions, from the mildest to the boldest. A cell is decided by yes-or-no questions, the
# boldest first: surrender? split? double? stand? Each index answers one of them, the one about the
# bolder of its two plays.
BOLDNESS = (
    Action.DECLINE,
    Action.HIT,
    Action.STAND,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
)

FARTHEST_COUNT = 40  # a bet or a play can be given for any count from minus this to plus this


class IndexPlay(NamedTuple):
    """A cell with one play from a certain count up, and another below that count."""

    cell: Cell
    at: int  # the count at which the play changes, which counters call the index
    at_or_above: Action
    below: Action

    @property
    def bolder_play(self) -> Action:
        """Of the play below the index and the play at or above it, the one that the index is about.

        That is whichever comes later in the order decline, hit, stand, double, split, surrender,
        insure. So an index between hitting and standing is about standing.
        """
        return max(self.at_or_above, self.below, key=BOLDNESS.index)

    def play(self, count: int) -> Action:
        """The action to take at this count."""
        return self.at_or_above if count >= self.at else self.below

    @property
    def plays_in_words(self) -> str:
        """The two plays in words: "stand at +4 or more, else hit"."""
        return f"{self.at_or_above} at {format_signed(self.at)} or more, else {self.below}"

    def __str__(self) -> str:
        """The index play as a sentence: "Hard 16 v 10: stand at 0 or more, else hit"."""
        return f"{sentence_case(str(self.cell))}: {self.plays_in_words}."
