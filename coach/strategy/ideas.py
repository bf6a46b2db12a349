"""The idea behind a play, in words that also apply to similar hands.

A sentence is chosen only where the hand's values and the table's rules bear it out. Throughout,
`play` is the better action, and `rival` is the one that it is being compared with.
"""

from coach.game.actions import Action, Situation, why_not_allowed
from coach.game.cards import ACE, TEN, VALUE, WEAK_UPCARDS
from coach.game.payout import taken_by_blackjack
from coach.game.rules import Rules
from coach.strategy.values import ActionValues

_MOSTLY = 0.505  # a chance above this is still over 50% when it is rounded for the screen
_SECOND_BETS = (Action.DOUBLE, Action.SPLIT)  # the plays that put up a second bet


def why_play_beats(values: ActionValues, hand: Situation, play: Action, rival: Action) -> list[str]:
    """Sentences on why `play` beats `rival`, and on any table rule that is the cause of that."""
    for rare_rule_idea in (_free_bet_idea, _charlie_idea):
        if idea := rare_rule_idea(values, hand, play, rival):
            return [idea]
    rule_effects = _rule_effects(values, hand, play, rival)
    sentences = []
    if rival not in rule_effects and play not in rule_effects:
        sentences.append(_general_idea(values, hand, play, rival))
    if values.rules.dealer_22_pushes and play is Action.HIT and VALUE[hand.upcard] in WEAK_UPCARDS:
        sentences.append("A dealer's 22 pushes here, so a low upcard helps you less than usual.")
    if play is Action.HIT and rival in _SECOND_BETS and _is_charlie_in_reach(values.rules, hand):
        sentences.append("Hitting also keeps a Charlie within reach.")
    return sentences + list(rule_effects.values())


def _is_charlie_in_reach(rules: Rules, hand: Situation) -> bool:
    """Whether the hand is two or three cards short of a Charlie, and the next cannot bust it."""
    cards_short = (rules.charlie or 0) - len(hand.cards)
    return cards_short in (2, 3) and (hand.state.soft or hand.state.points <= 11)


def _free_bet_idea(
    values: ActionValues, hand: Situation, play: Action, rival: Action
) -> str | None:
    """Why `play` beats `rival`, if the house stakes the hand or either play. Otherwise None."""
    if play in hand.free_plays and rival in hand.free_plays:
        return f"You may double or split these free, and a {play} wins more."
    if play in hand.free_plays:
        return f"This {play} is free: you can win a second bet, and cannot lose it."
    if rival in hand.free_plays:
        return f"A {rival} is free here, but it spoils the hand by more than the free bet wins."
    if not hand.free:
        return None
    if play is Action.DOUBLE:
        return "This double takes real money, but it is worth it."
    if rival is Action.DOUBLE:
        return "A double would put real money on a hand that risks none, and it is not worth it."
    with_real_money = hand._replace(free=False)
    if values.value(with_real_money, rival) > values.value(with_real_money, play):
        return (
            "A free hand holds none of your money, so a push is no better than a loss. Here it "
            f"pays to {play}."
        )
    return (
        "A free hand holds none of your money, so only wins count. As with real money, it pays "
        f"to {play}."
    )


def _charlie_idea(values: ActionValues, hand: Situation, play: Action, rival: Action) -> str | None:
    """Why `play` beats `rival`, if a Charlie one or two cards away is the reason, or None."""
    cards_short = (values.rules.charlie or 0) - len(hand.cards)
    unless = ", unless you bust" if hand.state.can_bust(cards_short) else ""
    if play is Action.DOUBLE and cards_short == 1:
        return f"One more card makes a Charlie{unless}. That is worth a second bet."
    if {play, rival} != {Action.HIT, Action.STAND}:
        return None
    if play is Action.STAND:
        if cards_short == 1:
            return "A Charlie is one card away, but too many cards bust you."
        return None
    if cards_short not in (1, 2):
        return None
    opening = "One more card makes" if cards_short == 1 else "Two more cards make"
    return f"{opening} a Charlie{unless}. That beats any total of the dealer's."


def _no_peek_phrase(rules: Rules) -> str:
    """The opening of a sentence, saying why a dealer's blackjack can show after the play.

    It is "With no hole card", or "With no peek under a ten" where there is a hole card.
    """
    return "With no peek under a ten" if rules.has_hole_card else "With no hole card"


def _rule_effects(
    values: ActionValues, hand: Situation, play: Action, rival: Action
) -> dict[Action, str]:
    """A sentence for each table rule that decides the play, by the action it helps or spoils."""
    rules = values.rules
    value_of = values.of(hand)
    best_value = max(value_of.values())
    effects: dict[Action, str] = {}

    # Whether a double is allowed after a split can decide whether the split pays.
    if Action.SPLIT in value_of and hand.hands == 1 and not hand.free_plays:
        unsplit = max(value for action, value in value_of.items() if action is not Action.SPLIT)
        pays = value_of[Action.SPLIT] > unsplit
        would_pay = (
            values.split_value_with_das_reversed(hand) > unsplit
        )  # with that rule the other way
        if pays and not would_pay and play is Action.SPLIT:
            effects[play] = "This split pays only because you may double after it."
        elif would_pay and not pays and play is not Action.SPLIT:
            effects[Action.SPLIT] = "With no double after split here, this split does not pay."

    # A dealer's blackjack that shows after the play can take the second bet of a double or split.
    blackjack_chance = values.unpeeked_blackjack_chance(hand)
    takes = taken_by_blackjack(rules)
    takes_it = f"{_no_peek_phrase(rules)}, a dealer's blackjack takes the second bet too."
    second_bets = [action for action in _SECOND_BETS if action in value_of]
    for action in sorted(second_bets, key=lambda action: -value_of[action]):
        cost = value_of[play] - value_of[action]
        is_taken = takes.double if action is Action.DOUBLE else takes.split
        lost_to_blackjack = blackjack_chance if is_taken else 0.0
        if cost > 0 and value_of[action] + lost_to_blackjack > best_value:
            return effects | {action: f"{takes_it} That is why you do not {action}."}
        if action is rival and 0 < cost < 2 * lost_to_blackjack:
            return effects | {action: f"{takes_it} That risk is the main reason not to {action}."}

    # A double would be best, but the table does not allow one on this total.
    double_is_barred = hand.is_opening and not rules.double_on.allows(hand.state)
    if double_is_barred and values.value(hand, Action.DOUBLE) > best_value:
        why = str(why_not_allowed(rules, hand, Action.DOUBLE))
        effects[Action.DOUBLE] = f"{why[:-1]}, so {play}."
    return effects


def _general_idea(values: ActionValues, hand: Situation, play: Action, rival: Action) -> str:
    """The general reason why `play` beats `rival`, for when no particular table rule decides it."""
    if Action.SURRENDER in (play, rival):
        return _surrender_idea(values, hand, should_surrender=play is Action.SURRENDER)
    if play is Action.SPLIT:
        return _why_split(VALUE[hand.cards[0]])
    if rival is Action.SPLIT:
        return _why_not_split(VALUE[hand.cards[0]])
    if play is Action.DOUBLE:
        return _why_double(values, hand)
    if rival is Action.DOUBLE:
        if play is Action.STAND:
            return (
                "Doubling risks twice the bet on just one more card. This hand does better as it "
                "is."
            )
        if values.value(hand, play) < 0:
            return "This hand loses more than it wins, so it is no time to raise the bet."
        return "A double gives you only one card, and you are not far enough ahead to bet more."
    outcomes = values.outcomes(hand)
    hopeless = min(outcomes[play].lose, outcomes[rival].lose) >= _MOSTLY
    either_way = "You mostly lose this hand either way. " if hopeless else ""
    if play is Action.HIT:
        return _why_hit(hand, either_way)
    return _why_stand(hand, either_way)


def _surrender_idea(values: ActionValues, hand: Situation, *, should_surrender: bool) -> str:
    """Why a surrender is right on this hand, or if not `should_surrender`, why it is wrong."""
    played_on = (
        f"If you play on, this hand {'loses more' if should_surrender else 'does better'} than "
        "that."
    )
    if not values.unpeeked_blackjack_chance(hand):
        return f"Surrender costs half the bet. {played_on}"
    if values.rules.early_surrender:
        return f"Early surrender costs half the bet, even against a blackjack. {played_on}"
    return (
        f"{_no_peek_phrase(values.rules)}, "
        "a dealer's blackjack takes the whole bet after a surrender. "
        f"{'Even so, playing on loses more' if should_surrender else 'Playing on does better'}."
    )


def _why_split(pair: int) -> str:
    """A reason, for the player, to split a pair of cards of this value. An ace is 1."""
    if pair == ACE:
        return "Together, aces make a poor 12. Apart, each starts a hand at 11."
    if pair == 8:
        return "Sixteen is a very poor total. Two hands that start from 8 do better."
    return "Here two new hands win more, or lose less, than the pair played as one hand."


def _why_not_split(pair: int) -> str:
    """Why not to split a pair of cards of this value."""
    if pair == TEN:
        return "Twenty is too good a hand to break up."
    if pair == 5:
        return "Two 5s make 10, which is a fine start. Splitting them makes two poor hands."
    return "Two new hands are not worth a second bet here. Play the pair as one hand."


def _why_double(values: ActionValues, hand: Situation) -> str:
    """Why to double this hand."""
    if Action.HIT not in hand.legal:
        return "A split ace may not be hit here, so a double is the only way to take a card."
    win, _, lose = values.outcomes(hand)[Action.DOUBLE]
    if values.chance_of_losing_first_bet_only(hand):
        return "One card gives you a good hand often enough to be worth a second bet."
    if win <= lose:
        return "You lose here on average either way, but doubling loses less."
    if hand.state.soft and VALUE[hand.upcard] in WEAK_UPCARDS:
        return "The dealer's upcard is weak and one card cannot bust you, so bet more."
    return "With one more card you win more often than you lose, so bet more."


def _why_hit(hand: Situation, either_way: str) -> str:
    """A sentence or two on why to hit this hand and not stand.

    `either_way` is "You mostly lose this hand either way. " or empty. It opens the text only for a
    hard 12 or more against a 7 to ace.
    """
    points, soft, _ = hand.state
    if soft and points >= 17:
        return f"Soft {points} is not enough here, and one card cannot bust a soft hand."
    if soft or points <= 11:
        return "One card cannot bust you, and standing wins only if the dealer busts."
    if VALUE[hand.upcard] in WEAK_UPCARDS:
        return "The dealer does not bust often enough here for you to stand on so low a total."
    why = "Hitting loses less" if either_way else "You need a better hand"
    return f"{either_way}{why}, since a high upcard (7 to ace) usually makes 17 or more."


def _why_stand(hand: Situation, either_way: str) -> str:
    """A sentence or two on why to stand on this hand and not hit.

    `either_way` is "You mostly lose this hand either way. " or empty. It opens the text only for a
    hard 16 or less against a 7 to ace.
    """
    points, soft, _ = hand.state
    dealer_is_weak = VALUE[hand.upcard] in WEAK_UPCARDS
    if soft:
        return "This total is good enough here. Another card would spoil it more than help it."
    if points >= 17:
        return "From hard 17 up, most cards bust you. Keep what you have."
    if dealer_is_weak and points == 12:
        return "Only a ten busts 12, so stand only against the upcards that bust most often."
    if dealer_is_weak:
        return "A dealer who shows 2 to 6 often busts. Let them take that risk."
    return f"{either_way}So many cards bust you that standing does better."
