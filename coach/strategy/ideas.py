"""The idea behind a play, in words that carry to the cells around it.

A sentence is chosen only where the hand's values and the table's rules bear it out.
"""

from coach.game.actions import Action, Situation, refusal
from coach.game.cards import ACE, TEN, VALUE, WEAK_UPCARDS
from coach.game.payout import taken_by_blackjack
from coach.game.rules import Rules
from coach.strategy.values import ActionValues

_MOSTLY = 0.505  # which is shown as over 50%
_SECOND_BETS = (Action.DOUBLE, Action.SPLIT)


def ideas(values: ActionValues, hand: Situation, play: Action, rival: Action) -> list[str]:
    """Why `play` beats `rival`, and any rule of this table that is the cause of the play."""
    for rare_idea in (_on_free_bets, _on_a_charlie):
        if idea := rare_idea(values, hand, play, rival):
            return [idea]
    causes = _rules_at_work(values, hand, play, rival)
    said = [] if rival in causes or play in causes else [_idea(values, hand, play, rival)]
    if values.rules.dealer_22_pushes and play is Action.HIT and VALUE[hand.upcard] in WEAK_UPCARDS:
        said.append("A dealer's 22 pushes here, so a low upcard helps you less than usual.")
    if play is Action.HIT and rival in _SECOND_BETS and _is_charlie_in_reach(values.rules, hand):
        said.append("Hitting also keeps a Charlie within reach.")
    return said + list(causes.values())


def _is_charlie_in_reach(rules: Rules, hand: Situation) -> bool:
    away = (rules.charlie or 0) - len(hand.cards)
    return away in (2, 3) and (hand.state.soft or hand.state.points <= 11)


def _on_free_bets(values: ActionValues, hand: Situation, play: Action, rival: Action) -> str | None:
    if play in hand.free_plays and rival in hand.free_plays:
        return f"You may double or split these free, and a {play} wins more."
    if play in hand.free_plays:
        return f"This {play} is free: a second bet to win, and no more to lose."
    if rival in hand.free_plays:
        return f"A {rival} is free here, but it spoils the hand by more than the free bet wins."
    if not hand.free:
        return None
    if play is Action.DOUBLE:
        return "This double takes real money, but it is worth it."
    if rival is Action.DOUBLE:
        return "A double would put real money on a hand that risks none, and it is not worth it."
    real = hand._replace(free=False)
    if values.value(real, rival) > values.value(real, play):
        return f"On a free hand a push is no better than a loss, and here it pays to {play}."
    return f"On a free hand only wins count. As with real money, it pays to {play}."


def _on_a_charlie(values: ActionValues, hand: Situation, play: Action, rival: Action) -> str | None:
    away = (values.rules.charlie or 0) - len(hand.cards)
    unless = ", unless you bust" if hand.state.can_bust(away) else ""
    if play is Action.DOUBLE and away == 1:
        return f"One more card makes a Charlie{unless}. That is worth a second bet."
    if {play, rival} != {Action.HIT, Action.STAND}:
        return None
    if play is Action.STAND:
        return "A Charlie is one card away, but too many cards bust you." if away == 1 else None
    needed = {1: "One more card makes", 2: "Two more cards make"}.get(away)
    return needed and f"{needed} a Charlie{unless}. That beats any total of the dealer's."


def _unchecked(rules: Rules) -> str:
    """Why a dealer's blackjack can come after the play."""
    return "With no check under a ten" if rules.has_hole_card else "With no hole card"


def _rules_at_work(
    values: ActionValues, hand: Situation, play: Action, rival: Action
) -> dict[Action, str]:
    """By the action that each one makes or spoils."""
    rules, worth = values.rules, values.of(hand)
    found: dict[Action, str] = {}
    best = max(worth.values())
    if Action.SPLIT in worth and hand.hands == 1 and not hand.free_plays:
        unsplit = max(value for action, value in worth.items() if action is not Action.SPLIT)
        pays, would_pay = worth[Action.SPLIT] > unsplit, values.split_otherwise(hand) > unsplit
        if pays and not would_pay and play is Action.SPLIT:
            found[play] = "This split pays only because you may double after it."
        elif would_pay and not pays and play is not Action.SPLIT:
            found[Action.SPLIT] = "With no double after split here, this split does not pay."

    to_come, takes = values.blackjack_to_come(hand), taken_by_blackjack(rules)
    takes_it = f"{_unchecked(rules)}, a dealer's blackjack takes the second bet too."
    for bold in sorted((a for a in _SECOND_BETS if a in worth), key=lambda a: -worth[a]):
        gap = worth[play] - worth[bold]
        at_risk = to_come * (takes.double if bold is Action.DOUBLE else takes.split)
        if gap > 0 and worth[bold] + at_risk > best:
            return found | {bold: f"{takes_it} That is why you do not {bold}."}
        if bold is rival and 0 < gap < 2 * at_risk:
            return found | {bold: f"{takes_it} That is most of what it costs to {bold}."}

    barred = hand.is_opening and not rules.double_on.allows(hand.state)
    if barred and values.value(hand, Action.DOUBLE) > best:
        found[Action.DOUBLE] = f"{str(refusal(rules, hand, Action.DOUBLE))[:-1]}, so {play}."
    return found


def _idea(values: ActionValues, hand: Situation, play: Action, rival: Action) -> str:
    if Action.SURRENDER in (play, rival):
        return _on_surrender(values, hand, wise=play is Action.SURRENDER)
    if play is Action.SPLIT:
        return _for_splitting(VALUE[hand.cards[0]])
    if rival is Action.SPLIT:
        return _against_splitting(VALUE[hand.cards[0]])
    if play is Action.DOUBLE:
        return _for_doubling(values, hand)
    if rival is Action.DOUBLE:
        if play is Action.STAND:
            return "This hand is worth more as it is than with twice the bet on one more card."
        if values.value(hand, play) < 0:
            return "This hand loses more than it wins, so it is no time to raise the bet."
        return "A double buys just one card, and you are not far enough ahead to stake more on it."
    outcomes = values.outcomes(hand)
    hopeless = min(outcomes[play].lose, outcomes[rival].lose) >= _MOSTLY
    either_way = "You mostly lose this hand either way. " * hopeless
    return (_for_hitting if play is Action.HIT else _for_standing)(hand, either_way)


def _on_surrender(values: ActionValues, hand: Situation, *, wise: bool) -> str:
    played_on = f"Played on, this hand {'loses more' if wise else 'does better'} than that."
    if not values.blackjack_to_come(hand):
        return f"Surrender costs half the bet. {played_on}"
    if values.rules.early_surrender:
        return f"Early surrender costs half the bet, even against a blackjack. {played_on}"
    return (
        f"{_unchecked(values.rules)}, a dealer's blackjack takes the whole bet after a surrender. "
        f"{'Even so, playing on loses more' if wise else 'Playing on does better'}."
    )


def _for_splitting(pair: int) -> str:
    if pair == ACE:
        return "Together, aces make a poor 12. Apart, each starts a hand at 11."
    if pair == 8:
        return "Sixteen is a very poor total. Two hands that start from 8 do better."
    return "Here two fresh starts do better than the total: they win more, or they lose less."


def _against_splitting(pair: int) -> str:
    if pair == TEN:
        return "Twenty is too good a hand to break up."
    if pair == 5:
        return "Two 5s make 10, a fine start. Split, they make two poor ones."
    return "Splitting would put a second bet on a start that is not worth it. Play the total."


def _for_doubling(values: ActionValues, hand: Situation) -> str:
    if Action.HIT not in hand.legal:
        return "A split ace may not be hit here, so a double is the only way to take a card."
    win, _, lose = values.outcomes(hand)[Action.DOUBLE]
    if values.first_bet_only(hand):
        return "One card gives you a good hand often enough to be worth a second bet."
    if win <= lose:
        return "Here even a second bet on one card loses less."
    if hand.state.soft and VALUE[hand.upcard] in WEAK_UPCARDS:
        return "The dealer is weak and one card cannot bust you, so bet more."
    return "With one more card you win more often than you lose, so bet more."


def _for_hitting(hand: Situation, either_way: str) -> str:
    points, soft, _ = hand.state
    if soft and points >= 17:
        return f"Soft {points} is not enough here, and one card cannot bust a soft hand."
    if soft or points <= 11:
        return "One card cannot bust you, and standing wins only if the dealer busts."
    if VALUE[hand.upcard] in WEAK_UPCARDS:
        return "The dealer does not bust often enough here for you to wait with so low a total."
    why = "Hitting loses less" if either_way else "You need a better hand"
    return f"{either_way}{why}, since a high upcard (7 to ace) usually makes 17 or more."


def _for_standing(hand: Situation, either_way: str) -> str:
    (points, soft, _), weak = hand.state, VALUE[hand.upcard] in WEAK_UPCARDS
    if soft:
        return "This total is good enough here. Another card would spoil it more than help it."
    if points >= 17:
        return "From hard 17 up, most cards bust you. Keep what you have."
    if weak and points == 12:
        return "Only a ten busts 12, so stand only against the upcards that bust most often."
    if weak:
        return "A dealer who shows 2 to 6 often busts. Let them take that risk."
    return f"{either_way}So many cards bust you that standing does better."
