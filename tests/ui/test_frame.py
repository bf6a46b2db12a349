from random import Random

import pytest
from rich.text import Text

from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.answer import Mode
from coach.practice.sitting import SittingOptions
from coach.ui.layout import left_and_right
from coach.ui.live.frame import Frame, Question
from coach.ui.terminal.window import centred_page
from tests.helpers import grader_at, stacked_shoe


@pytest.mark.parametrize(("width", "rows"), [(40, 24), (80, 24), (160, 45)])
def test_four_long_hands_fit_with_every_card_showing(width, rows):
    table = grader_at("shoe-h17").table
    shoe = stacked_shoe(table.rules, "2,7,2,10,2,2" + ",3,A,2,4,A" * 4, Random(1))
    round_ = Round(table.rules, shoe, 50000)
    for action in ["split"] * 3 + (["hit"] * 4 + ["stand"]) * 4:
        round_.apply(Move(Action(action)))
        frame = Frame(table, "Title", SittingOptions(Mode.PLAY, stakes=True), view=round_.view)
        frame.message = [Text("word " * 35)]
        frame.asking = Question(plays={"h": "hit"})
        lines = centred_page(frame.lines, width, rows)
        shown = "".join(line.plain for line in lines)
        assert max(line.cell_len for line in lines) <= width
        assert "Title" in shown
        assert shown.count("▸") == (round_.situation is not None)
        cards = sum(len(hand.cards) for hand in round_.view.hands) + len(round_.view.dealer)
        is_large = "─" * 9 + "╮" in shown  # such a card has its suit in two corners
        assert sum(map(shown.count, "♠♥♦♣")) == (2 * cards if is_large else cards)


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Double deck", "Double deck   $10"),
        ("Online, 8 decks", "Online        $10"),
        ("Single deck 6 to 5", "Single de...  $10"),
        ("二十一点的桌子, 8", "二十一点 ...  $10"),
    ],
)
def test_a_long_title_is_never_cut_so_as_to_say_something_else(title, shown):
    assert left_and_right(Text(title), Text("$10"), 17).plain == shown
