"""The idea behind a play, in words that carry to the cells around it."""

from coach.game.actions import Action
from coach.game.cards import ACE, TEN, Total

_WEAK = range(2, 7)  # upcards


def idea(
    play: Action, rival: Action, total: Total, pair: int | None, upcard: int, value: float
) -> str:
    """Why `play`, which is worth `value`, beats `rival`. `pair` is the value of a paired card."""
    if play is Action.SURRENDER:
        return "This hand loses so often that giving up half the bet is cheaper than playing on."
    if play is Action.SPLIT:
        return _for_splitting(pair)
    if rival is Action.SURRENDER:
        return "Surrender always costs half the bet. Played on, this hand does better than that."
    if rival is Action.SPLIT:
        return _against_splitting(pair)
    if play is Action.DOUBLE:
        if total.soft and upcard in _WEAK:
            return "The dealer is weak and one card cannot bust you, so bet more."
        return "One card is likely to leave you ahead, so bet more."
    if rival is Action.DOUBLE:
        if play is Action.STAND:
            return "This hand is worth more as it is than with twice the bet on one more card."
        if value < 0:
            return "This hand loses more than it wins, so it is no time to raise the bet."
        return "A double buys just one card, and you are not far enough ahead to stake more on it."
    return (_for_hitting if play is Action.HIT else _for_standing)(total, upcard, value)


def _for_splitting(pair: int | None) -> str:
    if pair == ACE:
        return "Together, aces make a poor 12. Apart, each starts a hand at 11."
    if pair == 8:
        return "Sixteen is the worst total there is. Two hands that start from 8 do better."
    return "Here two fresh starts do better than the total: they win more, or they lose less."


def _against_splitting(pair: int | None) -> str:
    if pair == TEN:
        return "Twenty is too good a hand to break up."
    if pair == 5:
        return "Two 5s make 10, a fine start. Split, they make two poor ones."
    return "Splitting would put a second bet on a start that is not worth it. Play the total."


def _for_hitting(total: Total, upcard: int, value: float) -> str:
    if total.soft and total.points >= 17:
        return f"{total.points} is not enough here, and one card cannot bust a soft hand."
    if total.soft or total.points <= 11:
        return "One card cannot bust you, and standing wins only if the dealer busts."
    if upcard in _WEAK:
        return "The dealer does not bust often enough here for you to wait with so low a total."
    if value < 0:
        return (
            "You mostly lose this hand either way, since a high upcard usually makes 17 or more. "
            "Hitting loses less."
        )
    return "A high upcard usually makes 17 or more, so you need a better hand."


def _for_standing(total: Total, upcard: int, value: float) -> str:
    if total.soft:
        return "This total is good enough here. Another card would spoil it more than help it."
    if total.points >= 17:
        return "From hard 17 up, most cards bust you. Keep what you have."
    if upcard in _WEAK and total.points == 12:
        return "Only a ten busts 12, so stand only against the upcards that bust most often."
    if upcard in _WEAK:
        return "A dealer who shows 2 to 6 must draw, and often busts. Do not bust first."
    return "You mostly lose this hand either way. So many cards bust you that standing loses less."
