"""Near misses: hands on which a drill's play, such as doubling, looks right but is wrong."""

from collections.abc import Collection

from coach.game.actions import Action
from coach.learning.hand_groups import HandGroup
from coach.strategy.grading import Grader
from coach.strategy.neighbours import cells_either_side
from coach.strategy.temptations import TEMPTING_PLAYS

# As a share of the bet. Doubling hard 9 against an 8 costs less, and doubling hard 12 costs more.
_SMALL_COST = 0.13


def near_misses(
    grader: Grader, right: Collection[HandGroup], candidates: Collection[HandGroup], play: Action
) -> list[HandGroup]:
    """Return the candidates on which `play` is allowed but wrong, and a person might make it.

    `right` holds the hands on which the play is right. A near miss is one upcard away from one of
    those, or is a well-known temptation, or loses at most 13% of the bet by the play. So hard 9
    against a 7 is a near miss for a double, and hard 13 is not.

    A soft hand can be a near miss only if some hand in `right` is soft, and likewise a hard one.
    """
    softness = {group.example.state.soft for group in right}
    one_upcard_away = {cell for group in right for cell in cells_either_side(group.item.cell)}

    def is_near_miss(group: HandGroup) -> bool:
        hand = group.example
        cell = group.item.cell
        if play not in hand.legal or play is group.item.play or hand.state.soft not in softness:
            return False
        return (
            cell in one_upcard_away
            or (play, cell) in TEMPTING_PLAYS
            or grader.costs(hand)[play] <= _SMALL_COST
        )

    return [group for group in candidates if is_near_miss(group)]
