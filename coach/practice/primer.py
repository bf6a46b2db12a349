"""The primer: seven short lessons that teach the game itself, by playing rounds.

The rounds have stacked cards, and follow the rules of the player's table. Each word is explained
when it is first used. Players' progress is stored under the lessons' keys, so those never change.
"""

from math import floor

from coach.game.actions import Action, free_double_totals
from coach.game.cards import full_shoe
from coach.game.money import cash
from coach.game.rulebook import RULES_BY_KEY
from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender
from coach.game.signals import signals_at
from coach.practice.guided_round import HIT_OR_STAND, GuidedDecision, GuidedRound
from coach.practice.ports import Page
from coach.practice.written_lesson import MultipleChoiceExercise, WrittenLesson
from coach.strategy.prose import join_words, ranges_in_words
from coach.strategy.table import Table
from coach.strategy.values import deal_chance

_WITH_DOUBLE = (*HIT_OR_STAND, Action.DOUBLE)
_WITH_SPLIT = (*_WITH_DOUBLE, Action.SPLIT)
_EVERY_PLAY = tuple(Action)
_TAKES_EVERY_BET = "It takes every bet, even those that you added to double or split."
# What a dealer's blackjack takes, where it shows only after the player has acted.
_BLACKJACK_TAKES = {
    HoleCard.PEEK_ACE: _TAKES_EVERY_BET,
    HoleCard.ENHC: _TAKES_EVERY_BET,
    HoleCard.OBO: "It takes only the first bet: any that you added to double or split comes back.",
    HoleCard.OBBO: "It takes every bet that has bust, and one bet from each of your other hands.",
    HoleCard.BB_PLUS_ONE: "It takes every bet that has bust, and one bet in all from the rest.",
}


def primer(table: Table, bet: int) -> list[WrittenLesson]:
    """Return the lessons on how blackjack is played at this table, for a `bet` in cents."""
    rules = table.rules
    return [
        _hit_and_stand_lesson(rules, bet),
        _totals_lesson(),
        _dealer_lesson(rules),
        _soft_hands_lesson(rules),
        _double_split_surrender_lesson(rules, bet),
        _blackjack_lesson(rules, bet),
        _insurance_lesson(table),
    ]


def _stand_on(total: int, coaching: str = "") -> GuidedDecision:
    """Script a decision to stand on this total, with any `coaching` said first."""
    why = f"Most cards would bust {total}, so stand."
    return GuidedDecision(f"{coaching} You have {total}.".lstrip(), Action.STAND, why)


def _hit_and_stand_lesson(rules: Rules, bet: int) -> WrittenLesson:
    """Write the lesson on the aim of the game, and on hitting and standing."""
    signals = signals_at(rules)
    turns = [
        GuidedDecision(
            f"You have bet {cash(bet)} of play money against the dealer, who plays for the casino. "
            "Whoever's cards add up nearer to 21, without going over, wins. Yours make 8. "
            "You may hit, to take another card, or stand, to keep these.",
            Action.HIT,
            "No card can take 8 over 21, so hit.",
        ),
        GuidedDecision(
            "Now you have 18. Do you want another card?",
            Action.STAND,
            "Most cards would take 18 over 21, so stand.",
        ),
    ]
    afterwards = (
        f"The dealer's cards make 17, and your 18 is nearer to 21. You keep your bet, and win "
        f"{cash(bet)} more. In a casino, {signals[Action.HIT]} to hit, and "
        f"{signals[Action.STAND]} to stand."
    )
    first_round = GuidedRound("5 3 10", "10 7", turns, [afterwards])
    return WrittenLesson("hit-stand", "Hit and stand", rounds=[first_round], names_hands=False)


def _totals_lesson() -> WrittenLesson:
    """Write the lesson on what picture cards count, and on busting."""
    turn = GuidedDecision(
        "Your cards are called your hand. A jack (J), queen (Q) or king (K) counts 10, so this "
        "hand makes 15. Here is a simple rule to start with: hit on 16 or less, and stand on 17 "
        "or more.",
        Action.HIT,
        "15 is under 17, and the dealer will probably beat it, so hit.",
    )
    afterwards = (
        "The queen made 25. To go over 21 is to bust, and you lose, no matter what the dealer has. "
        "Hitting was still right: against a 9, standing on 15 loses even more often."
    )
    bust = GuidedRound("K 5 Q", "9 10", [turn], [afterwards])
    return WrittenLesson(
        "totals", "Picture cards, and going over 21", rounds=[bust], names_hands=False
    )


def _dealer_lesson(rules: Rules) -> WrittenLesson:
    """Write the lesson on how the dealer plays, on pushes, and on the house edge."""
    second_card = "The other, called the hole card, stays face down while you play."
    if not rules.has_hole_card:
        second_card = (
            "You see their second card only after you play. In some casinos it waits face down, "
            "and is called the hole card. Here there is none."
        )
    upcard = f"The dealer's card that you can see is called the upcard. {second_card}"
    exception = " (the next lesson has one exception)" if rules.dealer_hits_soft_17 else ""
    dealers_rule = (
        f"The dealer has no choices. They must hit on 16 or less, and stand on 17 or more"
        f"{exception}. Here they had 16, had to hit, and bust. So you win."
    )
    tie = (
        "A tie is called a push: you keep your bet, and win nothing. Each deal like this, from "
        "the bet to the result, is called a round."
    )
    house_edge = (
        "You always play first, so if you bust, you lose even when the dealer would have bust "
        "too. That is how the casino, or house, makes its money. The share of each bet that it "
        "keeps, on average, is called the house edge."
    )
    rounds = [
        GuidedRound("10 8", "6 10 9", [_stand_on(18, upcard)], [dealers_rule]),
        GuidedRound("J 9", "9 K", [_stand_on(19, house_edge)], [tie]),
    ]
    if rules.dealer_22_pushes:
        rounds.append(_dealer_22_round())
    if rules.charlie:
        rounds.append(_charlie_round(rules.charlie))
    return WrittenLesson("dealer", "How the dealer plays", rounds=rounds, names_hands=False)


def _dealer_22_round() -> GuidedRound:
    """Script a round that shows a dealer's 22 pushing, for a table with that rule."""
    afterwards = (
        "The dealer bust with exactly 22. At your table, that is only a push. If they bust with "
        "23 or more, you win as usual."
    )
    turn = _stand_on(
        18, "After you play, watch the dealer's total: your table has a special rule for it."
    )
    return GuidedRound("10 8", "6 10 6", [turn], [afterwards])


def _charlie_round(cards: int) -> GuidedRound:
    """Script a round that the player wins by drawing this many cards without busting."""
    ranks = ["2", "3", "3", "3", "3", "2", "2"][:cards]
    rule = (
        f"Your table has a special rule: a hand of {cards} cards that has not bust is called a "
        "Charlie, and it beats any total that the dealer draws to."
    )
    turns: list[GuidedDecision] = []
    for cards_held in range(2, cards):
        total = sum(map(int, ranks[:cards_held]))
        coaching = f"You have {total}, in {cards_held} cards."
        if not turns:
            coaching = f"{rule} {coaching}"
        why = f"{total} is under 17, so hit."
        turns.append(GuidedDecision(coaching, Action.HIT, why))
    afterwards = f"That is {cards} cards, so you win, although the dealer's 19 is the higher total."
    return GuidedRound(" ".join(ranks), "9 10", turns, [afterwards])


def _soft_hands_lesson(rules: Rules) -> WrittenLesson:
    """Write the lesson on aces, and on soft and hard hands."""
    turns = [
        GuidedDecision(
            "An ace (A) counts 11, or 1 if 11 would bust you. While an ace counts 11, the hand "
            "is called soft. So this is soft 13, and one more card cannot bust it.",
            Action.HIT,
            "One more card cannot bust a soft hand, and 13 is too low, so hit.",
        ),
        GuidedDecision(
            "The ace has dropped to 1, so you still have 13. A hand that has no ace counting 11 "
            "is called hard. The next card could bust this one.",
            Action.HIT,
            "13 is under 17, and the dealer will probably beat it, so hit.",
        ),
        _stand_on(20),
    ]
    dealer = "At yours, the dealer stands on every 17, hard or soft."
    if rules.dealer_hits_soft_17:
        dealer = "Yours has an exception: the dealer hits on soft 17 too, such as an ace and a 6."
    afterwards = (
        "Your 20 beats 18. Hard and soft hands are often played differently. Each casino table "
        f"has its own rules. {dealer}"
    )
    ace = GuidedRound("A 2 10 7", "8 10", turns, [afterwards])
    return WrittenLesson("soft", "Aces: soft and hard hands", rounds=[ace])


def _double_split_surrender_lesson(rules: Rules, bet: int) -> WrittenLesson:
    """Write the lesson on doubling and splitting, and on surrender if the table offers it."""
    rounds = [_double_round(rules, bet)]
    if rules.double_after_hit:
        rounds.append(_double_after_hit_round())
    rounds.append(_split_round(rules))
    title = "Double and split"
    if rules.surrender is not Surrender.NONE:
        rounds.append(_surrender_round(rules))
        title = "Double, split and surrender"
    return WrittenLesson("double-split-surrender", title, rounds=rounds)


def _double_round(rules: Rules, bet: int) -> GuidedRound:
    """Script a round that teaches doubling, on 11 against a 6."""
    coaching = "On your first two cards you may also double: add a second bet"
    if rules.free_bets:
        coaching += ", and take just one more card. This double is free: the casino puts it up."
    else:
        coaching += " as large as the first, and take just one more card."
    turn = GuidedDecision(
        f"{coaching} 11 is a fine start, and a 6 is a poor upcard for the dealer.",
        Action.DOUBLE,
        "One card on 11 wins more often than it loses here, so double.",
    )
    pages = [
        f"Both bets win, so you gain {cash(2 * bet)}. After a double you may not hit again, even "
        f"if the card is a poor one. In a casino, {signals_at(rules)[Action.DOUBLE]}."
    ]
    if rules.double_on is not DoubleOn.ANY:
        totals = rules.double_on.totals.replace("-", " to ")
        pages[0] += f" Your table allows it only on {totals}."
    if rules.free_bets:
        totals = join_words(ranges_in_words(free_double_totals(rules)))
        pages.append(
            f"A double is free on two cards that make hard {totals}. Had this one lost, it would "
            f"have cost just your own {cash(bet)}. For any other double, you put up the second bet "
            "yourself."
        )
    return GuidedRound("6 5 9", "6 10 2", [turn], pages, _WITH_DOUBLE)


def _double_after_hit_round() -> GuidedRound:
    """Script a round that teaches doubling on three cards, for a table that allows it."""
    turns = [
        GuidedDecision(
            "Your table has a special rule: you may double even after a hit. So build this hand "
            "up first.",
            Action.HIT,
            "6 is too low to stand on, or to double. Hit.",
        ),
        GuidedDecision(
            "Now you have 11.", Action.DOUBLE, "11 against a 6 is worth a second bet, so double."
        ),
    ]
    afterwards = "Most tables allow a double on two cards alone. Yours allows it on any number."
    return GuidedRound("2 4 5 9", "6 10 2", turns, [afterwards], _WITH_DOUBLE)


def _split_round(rules: Rules) -> GuidedRound:
    """Script a round that teaches splitting, on 8,8 against a 7."""
    second_bet = "You add a second bet, as large as the first."
    second_hand = "Now play the second hand."
    may = "may" if rules.double_after_split else "may not"
    if rules.free_bets:
        second_bet = "The second bet is free, on any pair but cards that count 10."
        second_hand = (
            "The casino put up this hand's bet, so it is called a free hand. It can win, but "
            "cannot lose your money."
        )
    turns = [
        GuidedDecision(
            "Two cards that count the same are a pair. You may split a pair, so that each card "
            f"starts a hand of its own. {second_bet} Together, these make a poor 16.",
            Action.SPLIT,
            "Two hands that start from 8 do better than one 16, so split.",
        ),
        _stand_on(18, "The first hand has been given a second card."),
        _stand_on(18, second_hand),
    ]
    afterwards = (
        f"Each hand wins or loses by itself, and both of these beat 17. In a casino, "
        f"{signals_at(rules)[Action.SPLIT]}. At your table you {may} double after a split."
    )
    pages = [afterwards]
    if rules.surrender is Surrender.NONE:
        pages.append(
            "Some tables also let you surrender: give up a bad hand, and get half of your bet "
            "back. Your table does not offer it."
        )
    return GuidedRound("8 8 10 J", "7 10", turns, pages, _WITH_SPLIT)


def _surrender_round(rules: Rules) -> GuidedRound:
    """Script a round that teaches surrender, on 16 against a 10."""
    caveat = ", but not against an ace" if rules.surrender is Surrender.EARLY_EXCEPT_ACE else ""
    turn = GuidedDecision(
        f"On your first two cards you may also surrender{caveat}: give up the hand, and get half "
        "of your bet back. 16 against a 10 loses about three times in four, however you play it.",
        Action.SURRENDER,
        "If you play on, this hand loses more than half a bet on average, so surrender.",
    )
    kind = "early" if rules.early_surrender else "late"
    afterwards = (
        "You lost half the bet, where playing on would have lost more on average. Very few "
        f"hands are that bad. In a casino, {signals_at(rules)[Action.SURRENDER]}. "
        f"Your table's kind is called {kind} surrender."
    )
    return GuidedRound("10 6", "10 10", [turn], [afterwards], _EVERY_PLAY)


def _blackjack_lesson(rules: Rules, bet: int) -> WrittenLesson:
    """Write the lesson on what a blackjack is and pays, and on why to avoid 6:5 tables."""
    pays = RULES_BY_KEY["blackjack_pays"].show(rules.blackjack_pays)
    won, staked = pays.split(":")
    what_it_is = (
        "An ace and a card that counts 10, as your first two cards, make a blackjack. It is the "
        f"best hand, and there is nothing to decide. Your table pays it {pays}, which means {won} "
        f"for every {staked} that you bet: here, {cash(floor(bet * rules.blackjack_pays))}."
    )
    shoe = full_shoe(rules.decks)
    natural = ("A", "10")
    # Each chance is doubled because the two cards may come in either order.
    player_chance = 2 * deal_chance(shoe, natural, ())
    dealer_too_chance = 2 * deal_chance(shoe, natural, natural)
    paid_chance = player_chance * (1 - dealer_too_chance)
    cost = round(100 * paid_chance * (3 / 2 - 6 / 5) * bet)  # of 6:5, in cents per 100 rounds
    which_table = MultipleChoiceExercise(
        "Some tables pay 6:5, which is 6 for every 5 that you bet. Which is better for you?",
        ("Blackjack pays 6:5", "Blackjack pays 3:2"),
        "b",
        f"On a bet of {cash(bet)}, 3:2 pays {cash(bet * 3 // 2)} and 6:5 only "
        f"{cash(bet * 6 // 5)}. A 6:5 table costs you about {cash(cost, exact=True)} more "
        "per 100 rounds, and no skill wins that back. Look for one that pays 3:2.",
    )
    rounds = [GuidedRound("A K", "9 10", [], [what_it_is]), _dealer_blackjack_round(rules)]
    return WrittenLesson(
        "payout", "Blackjack, and what it pays", questions=[which_table], rounds=rounds
    )


def _dealer_blackjack_round(rules: Rules) -> GuidedRound:
    """Script a round in which the dealer has a blackjack, with or without peeking for it."""
    if rules.peeks("10"):
        peek = (
            "When the upcard is an ace or counts 10, the dealer looks at the hole card before "
            "you play. That is called peeking. This time they have a blackjack, so you lose at "
            "once. A blackjack of your own would have made it a push."
        )
        return GuidedRound("10 9", "K A", [], [peek])
    coaching = (
        "The dealer can make a blackjack too, and at your table it shows only after you play."
    )
    if rules.has_hole_card:
        coaching = (
            "With an ace as the upcard, the dealer first checks the hole card for a blackjack. "
            "That is called peeking. Against this king, your dealer does not."
        )
    pages = [f"The dealer has a blackjack, so you lose. {_BLACKJACK_TAKES[rules.hole_card]}"]
    if rules.surrender is Surrender.LATE:
        pages[0] += " It takes the whole bet after a surrender, too."
    return GuidedRound("10 9", "K A", [_stand_on(19, coaching)], pages, _EVERY_PLAY)


def _insurance_lesson(table: Table) -> WrittenLesson:
    """Write the primer's last lesson, on declining insurance and even money."""
    rules = table.rules
    decline = GuidedDecision(
        "When the upcard is an ace, you may insure: make an extra bet that the dealer will "
        "have a blackjack. It pays twice what you put on it, but comes off less often than "
        "one time in three. So in the long run it loses money.",
        Action.DECLINE,
        "Insurance loses money in the long run, however good your hand is. Decline it.",
    )
    afterwards = "The dealer had no blackjack, so insurance would have lost. Always decline it."
    rounds = [GuidedRound("10 9", "A 7", [decline, _stand_on(19)], [afterwards], _EVERY_PLAY)]
    if rules.pays_even_money:
        rounds.append(_even_money_round())
    return WrittenLesson("insurance", "Insurance", extra_pages=_closing_pages(table), rounds=rounds)


def _closing_pages(table: Table) -> list[Page]:
    """Write the pages that end the primer: on the table, its chart, and how practice goes."""
    decks = table.rules.decks
    packs = "one deck, or pack," if decks == 1 else f"{decks} decks, or packs,"
    shoe = f"Your table deals from {packs} of 52 cards, shuffled into a stack called the shoe."
    assumed = (
        f'coach calls it "{table.title}". Some of its rules are only assumed, so check them '
        "before you bet: press esc, then choose More."
    )
    chart = (
        "You now know the game, but the simple rule is only a start. The best plays, for each "
        "hand against each upcard, are your chart. They depend on the table's rules.",
        "The next lessons teach it, as exceptions to the simple rule.",
    )
    practice = (
        "After each rule, coach deals hands until you have learnt it. You make one decision on "
        "each, and the next hand comes at once.",
        "coach writes a 10 and a 6, against the dealer's 5, as 10,6 v 5.",
    )
    return [
        Page("Your table", [shoe, assumed] if table.assumed else [shoe]),
        Page("Your chart", chart),
        Page("How you will practise", practice),
    ]


def _even_money_round() -> GuidedRound:
    """Script a round that teaches declining even money on a blackjack."""
    turn = GuidedDecision(
        "When you have a blackjack against an ace, the dealer may offer even money: a sure win "
        "of just your bet, in place of 3:2. That is insurance by another name.",
        Action.DECLINE,
        "Even money is insurance, and on average you win more without it. Decline it.",
    )
    afterwards = (
        "You are paid the full 3:2. Had the dealer had a blackjack too, it would have been a "
        "push. On average, declining wins more."
    )
    return GuidedRound("A J", "A 8", [turn], [afterwards], _EVERY_PLAY)
