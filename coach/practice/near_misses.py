"""The hands that a drill of one play, such as doubling, mixes in with those that take it."""

from collections.abc import Collection

from coach.game.actions import Action
from coach.learning.hand_groups import HandGroup
from coach.strategy.grading import Grader
from coach.strategy.neighbours import either_side
from coach.strategy.temptations import TEMPTING

_CLOSE = 0.13  # of a bet: doubling hard 9 against an 8 costs less, and doubling hard 12 more


def near_misses(
    grader: Grader, right: Collection[HandGroup], candidates: Collection[HandGroup], play: Action
) -> list[HandGroup]:
    """The candidates on which a person might well make this play, though it is wrong.

    `right` holds the hands on which it is right. A near miss is next to one of those in its row,
    or is a known temptation, or is so close that the play costs little. It is soft only if the
    play is right on some soft hand, and likewise hard.
    """
    softness = {group.example.state.soft for group in right}
    next_to = {cell for group in right for cell in either_side(group.item.cell)}

    def is_near(group: HandGroup) -> bool:
        hand = group.example
        cell = group.item.cell
        if play not in hand.legal or play is group.item.play or hand.state.soft not in softness:
            return False
        return cell in next_to or (play, cell) in TEMPTING or grader.costs(hand)[play] <= _CLOSE

    return [group for group in candidates if is_near(group)]
