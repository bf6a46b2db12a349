"""A short course on counting, for a player who knows the chart."""

from coach.counting.model.system import CountingSystem
from coach.practice.written_lesson import MultipleChoiceExercise, WrittenLesson
from coach.strategy.prose import format_signed, plural


def counting_course(system: CountingSystem, decks: int) -> list[WrittenLesson]:
    """The lessons on counting, in order, worded for this system and number of decks."""
    if system.balanced:
        return [
            _WHY_LESSON,
            _running_count_lesson(system),
            _TRUE_COUNT_LESSON,
            _TRUE_COUNT_BETS_LESSON,
            _index_plays_lesson("true count"),
            _RISK_LESSON,
        ]
    return [
        _WHY_LESSON,
        _running_count_lesson(system),
        _starting_count_lesson(system, decks),
        _RUNNING_COUNT_BETS_LESSON,
        _index_plays_lesson("running count"),
        _RISK_LESSON,
    ]


_WHY_LESSON = WrittenLesson(
    "counting why",
    "Why counting works",
    (
        "Many tables deal from a shoe, a box of several decks, and shuffle only when most of "
        "it is used.",
        "Tens and aces favour you. They make blackjacks, which pay you more, and tens bust a "
        "dealer who must draw.",
        "So once many low cards have gone, the edge can pass from the house to you. A card "
        "counter bets more then. A table that shuffles every round cannot be counted.",
    ),
    (
        MultipleChoiceExercise(
            "These have just been dealt. The shoe is now",
            ("Better for you", "Worse for you"),
            "a",
            "With low cards gone, more of the rest are tens and aces.",
            "5 4 6 3",
        ),
        MultipleChoiceExercise(
            "These have just been dealt. The shoe is now",
            ("Better for you", "Worse for you"),
            "b",
            "Those were the cards that favour you.",
            "K A 10 Q",
        ),
    ),
)


def _running_count_lesson(system: CountingSystem) -> WrittenLesson:
    def count_question(ranks: str, right_option: int) -> MultipleChoiceExercise:
        """Ask for the count of these cards, with the right one of three options at this index."""
        tags = [system.sum_of_tags([rank]) for rank in ranks.split()]
        options = tuple(format_signed(sum(tags) + n - right_option) for n in range(3))
        why = f"The tags are {', '.join(map(format_signed, tags))}."
        return MultipleChoiceExercise(
            "From 0, what is the running count?", options, "abc"[right_option], why, ranks
        )

    start = "at 0" if system.balanced else "afresh"
    return WrittenLesson(
        "counting running",
        "The running count",
        (
            f"Each card is given a number, called its tag. In {system.title} it is "
            f"{system.in_words()}. J, Q and K go with 10.",
            f"Start {start} after a shuffle, and add the tag of every card that you see: yours, "
            "the other players' and the dealer's. That sum is the running count.",
            "A high card and a low one often cancel, so take cards in pairs.",
        ),
        (count_question("5 K 8 3 6", right_option=2), count_question("Q 4 A 9 10", right_option=0)),
    )


def _starting_count_lesson(system: CountingSystem, decks: int) -> WrittenLesson:
    """The lesson on where an unbalanced system's running count starts after a shuffle."""
    start = system.starting_count(decks)
    shoe = plural(decks, "deck")
    after = start + system.sum_of_tags(("5", "6", "4"))
    return WrittenLesson(
        "counting start",
        "Where the count starts",
        (
            f"In {system.title}, the numbers that you count for a whole deck add up to "
            f"{format_signed(system.deck_sum)}, not 0, so the "
            "count drifts as the shoe is dealt. That drift allows for how many cards are left.",
            f"With {shoe}, start at {format_signed(start)}. Then "
            f"{format_signed(system.pivot or 0)} means the "
            "same edge however many cards are left, and counts near it nearly so.",
            "You bet and play by the running count alone, and need not watch the discards.",
        ),
        (
            MultipleChoiceExercise(
                f"The dealer shuffles {shoe}. Your count is",
                (format_signed(start + 4), format_signed(start), "What it was"),
                "b",
                f"Every shoe of {shoe} starts at {format_signed(start)}.",
            ),
            MultipleChoiceExercise(
                f"These are the first cards out of {shoe}. Your count is",
                (format_signed(after), format_signed(after + 2)),
                "a",
                f"Add their tags to {format_signed(start)}.",
                "5 6 4",
            ),
        ),
    )


_RUNNING_COUNT_BETS_LESSON = WrittenLesson(
    "counting key",
    "Betting by the count",
    (
        "Most of a counter's gain is in the bets. Your smallest bet is one unit.",
        "Bet that until your count reaches the key count, where you begin to win on average. From "
        "there on, raise "
        "the bet as the count rises. coach works out the key count for your table.",
        "Your spread is your largest bet divided by your smallest. You may also sit out when the "
        "count is bad. Never raise a bet to win back a loss.",
    ),
    (
        MultipleChoiceExercise(
            "Suppose that the key count is -4, and your count is -6. You bet",
            ("1 unit", "More"),
            "a",
            "-6 is below -4.",
        ),
        MultipleChoiceExercise(
            "Suppose that the key count is -4, and your count is -2. You bet",
            ("1 unit", "More"),
            "b",
            "-2 is above -4.",
        ),
    ),
)
_TRUE_COUNT_LESSON = WrittenLesson(
    "counting true",
    "The true count",
    (
        "A running count of +6 means more with one deck left than with five.",
        "Used cards go in the discard tray. Judge from it how many decks are left: to half "
        "a deck, or a quarter in a game of one or two.",
        "Divide the running count by the decks left, and round down: 2.5 is 2, and -0.5 is "
        "-1. That is the true count.",
    ),
    (
        MultipleChoiceExercise(
            "The running count is +7, and 3 decks are left. The true count is",
            ("+2", "+3", "+21"),
            "a",
            "7 / 3 is 2.3, which rounds down to +2.",
        ),
        MultipleChoiceExercise(
            "The running count is -3, and 2 decks are left. The true count is",
            ("-1", "-2", "-6"),
            "b",
            "-3 / 2 is -1.5, which rounds down to -2.",
        ),
    ),
)
_TRUE_COUNT_BETS_LESSON = WrittenLesson(
    "counting bets",
    "Betting by the count",
    (
        "Most of a counter's gain is in the bets. Your smallest bet is one unit.",
        "A list called a ramp gives the units to bet at each true count. With 1,4,8,12 you bet 1 "
        "at +1 or less, 4 at +2, 8 at +3, and 12 above that.",
        "Your spread is your largest bet divided by your smallest. You may also sit out when the "
        "count is bad. Never raise a bet to win back a loss.",
    ),
    (
        MultipleChoiceExercise(
            "With that ramp and a unit of 10, at +3 you bet",
            ("30", "40", "80"),
            "c",
            "+3 is 8 units.",
        ),
        MultipleChoiceExercise(
            "You have lost five in a row, and the true count is 0. You bet",
            ("1 unit", "4 units"),
            "a",
            "Only the count sets the bet.",
        ),
    ),
)


def _index_plays_lesson(count_name: str) -> WrittenLesson:
    """The lesson on index plays. `count_name` is "true count" or "running count"."""
    return WrittenLesson(
        "counting indices",
        "Index plays",
        (
            "A few plays on the chart change with your count of the cards. They are called index "
            "plays. The "
            f"{count_name} at which one changes is its index.",
            "Insurance matters most: it is a good bet once over a third of the unseen cards are "
            "tens.",
            "coach works out the indices for your table, and teaches the most valuable first.",
        ),
        (
            MultipleChoiceExercise(
                "Suppose that with 12 against a 3 you stand at +2 or more, and otherwise hit. At "
                "+2 you",
                ("Hit", "Stand"),
                "b",
                "At the index itself, the play has changed.",
            ),
            MultipleChoiceExercise(
                "Suppose that with 12 against a 3 you stand at +2 or more, and otherwise hit. At "
                "+1 you",
                ("Hit", "Stand"),
                "a",
                "Below the index, you hit.",
            ),
        ),
    )


_RISK_LESSON = WrittenLesson(
    "counting risk",
    "What to expect",
    (
        "At a good game, a good counter wins about 1% of what they bet. Some games cannot be "
        "beaten. The swings are far larger: many lose for hundreds of hours.",
        "Your bankroll, the money set aside for this, must be many hundreds of times your "
        "smallest bet, or you "
        "will probably lose it first.",
        "A casino may ask a counter to stop playing, or to leave.",
    ),
    (
        MultipleChoiceExercise(
            "You count well, and are behind after 20 hours. That is",
            ("Quite usual", "Proof of a mistake"),
            "a",
            "Even at a good game, it happens about two times in five.",
        ),
        MultipleChoiceExercise(
            "Which lowers the chance of losing a bankroll?",
            ("A smaller unit", "A longer session"),
            "a",
            "The same money is then more units.",
        ),
    ),
)
