"""The three lessons that close the course: tempting mistakes, a real table, and side bets."""

from coach.game.actions import Action
from coach.game.cards import UPCARDS
from coach.game.signals import HELD_CARDS_ADVICE
from coach.practice.ports import Page
from coach.practice.written_lesson import MultipleChoiceExercise, WrittenLesson
from coach.strategy.chart import Cell, legal_in
from coach.strategy.grading import Grader
from coach.strategy.prose import join_words, sentence_case, upcard_list, verb_for
from coach.strategy.temptations import TEMPTATIONS

TEMPTING_KEY = "temptations"

_AT_THE_TABLE = WrittenLesson(
    "real-table",
    "At a real table",
    (
        "Before you sit, read the sign, or placard. It has the least and most that you may bet, "
        "and often some rules.",
        "Then read the felt, the cloth on the table. It usually says what the dealer does on soft "
        "17, and what a blackjack pays. If it says 6:5, look for a table that pays 3:2.",
        "Ask the dealer about any rule that you do not see. Most casinos let you use a printed "
        "chart, but not a phone. Ask first.",
    ),
    (
        MultipleChoiceExercise(
            "You want chips. What do you do with your cash?",
            ("Hand it to the dealer", "Lay it on the felt"),
            "b",
            "A dealer may take nothing from your hand.",
        ),
        MultipleChoiceExercise(
            "The cards are out. May you touch your bet?",
            ("No", "Yes, to tidy it"),
            "a",
            "Leave it until the round is settled.",
        ),
    ),
    (
        Page(
            "Chips and cards",
            (
                "To buy chips, wait for the round to end, and lay your cash on the felt, outside "
                "the betting circles. The dealer may not take it from your hand.",
                "Bet in one stack, in your circle. Once cards are out, do not touch it. Chips for "
                "a double or a split go beside it, never on top.",
                f"Never touch cards dealt face up. {HELD_CARDS_ADVICE}",
            ),
        ),
    ),
)
# The figures are Michael Shackleford's for six decks, at Wizard of Odds:
# https://wizardofodds.com/games/blackjack/appendix/8/
_SIDE_BETS = WrittenLesson(
    "side-bets",
    "Side bets",
    (
        "The small circles by your bet are for side bets, on which cards you are dealt. No play "
        "changes how they end.",
        "With six decks, the house keeps 3.24% of the side bet named 21+3 (paying 9 to 1), 6.11% "
        "of Perfect Pairs and 24.71% of Lucky Ladies. The figures are from Wizard of Odds, and "
        "vary with what the casino pays.",
        "That is several times what it keeps of a well-played hand at a good table. Leave them "
        "empty.",
    ),
    (
        MultipleChoiceExercise(
            "At a good table, which costs least for the same bet?",
            ("21+3", "The hand, by the chart", "Lucky Ladies"),
            "b",
            "At a good table the hand costs under 1%.",
        ),
        MultipleChoiceExercise(
            "A side bet has not won for an hour. It is now",
            ("Due to win", "As poor a bet as ever"),
            "b",
            "A run of losses makes no win due.",
        ),
    ),
)
LAST_LESSON_KEYS = {TEMPTING_KEY, _AT_THE_TABLE.key, _SIDE_BETS.key}


def last_lessons(grader: Grader) -> list[WrittenLesson]:
    """Return the course's closing lessons: tempting mistakes, a real table, and side bets.

    The advice on tempting mistakes is written from the grader's chart.
    """
    plays = (Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
    scope = ", on the two cards that you are dealt" if grader.chart.special_cells else ""
    advice = [_advice_against(grader, play) for play in plays]
    paragraphs = (
        f"These plays look clever or safe, but cost money. By your table's chart{scope}:",
        *filter(None, advice),
        "Never take insurance.",
    )
    tempting = WrittenLesson(TEMPTING_KEY, "Tempting mistakes", paragraphs)
    return [tempting, _AT_THE_TABLE, _SIDE_BETS]


def _advice_against(grader: Grader, play: Action) -> str:
    """Write advice on the hands where players are tempted to make this play wrongly.

    By the chart, each hand gets "Never split 5,5", or the only upcards to make the play against. A
    hand is left out if the table does not allow the play on it, or the play is always right.
    """
    chart = grader.chart
    rules = grader.rules
    verb = verb_for(play)
    tempting_rows = [temptation.row for temptation in TEMPTATIONS if temptation.play is play]
    never_rows = []
    sentences = []
    for row in tempting_rows:
        upcards = [upcard for upcard in UPCARDS if play in chart.plays(Cell(row, upcard), rules)]
        if not upcards and play in legal_in(rules, Cell(row, UPCARDS[0])):
            never_rows.append(str(row))
        elif 0 < len(upcards) < len(UPCARDS):
            sentences.append(f"{sentence_case(verb)} {row} only against {upcard_list(upcards)}.")
    if never_rows:
        sentences.insert(0, f"Never {verb} {join_words(never_rows, 'or')}.")
    return " ".join(sentences)
