from itertools import combinations_with_replacement

import pytest

from coach.errors import CoachError
from coach.game.cards import RANKS, state_of
from coach.game.money import cash, format_cost, format_decimal
from coach.notation.cards import parse_ranks, parse_upcards
from coach.notation.money import parse_money
from tests.helpers import points


def test_totals_agree_with_trying_every_count_of_the_aces():
    for size in range(1, 6):
        for cards in combinations_with_replacement(RANKS, size):
            assert state_of(cards) == (*points(cards), len(cards))


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [
        ("A,7", "A 7"), ("A7", "A 7"), ("a-7", "A 7"), (" A 7 ", "A 7"), ("T6", "10 6"),
        ("106", "10 6"), ("k, q", "K Q"), ("1010", "10 10"), ("ace,two,5", "A 2 5"),
    ],
)  # fmt: skip
def test_cards_as_players_type_them(typed, ranks):
    assert parse_ranks(typed) == tuple(ranks.split())


@pytest.mark.parametrize("typed", ["", ",", "A,1", "11,5", "Z", "0", "A;7"])
def test_other_cards_are_refused(typed):
    with pytest.raises(CoachError):
        parse_ranks(typed)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("6", {6}),
        ("2-6", {2, 3, 4, 5, 6}),
        ("9,10,A", {9, 10, 1}),
        ("9-a", {9, 10, 1}),
        ("K", {10}),
    ],
)
def test_upcards(typed, values):
    assert parse_upcards(typed) == values


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("10", 1000), ("$10", 1000), ("10.00", 1000), ("2.5", 250), (".05", 5), ("1,000", 100000)],
)
def test_amounts(typed, cents):
    assert parse_money(typed) == cents


@pytest.mark.parametrize("typed", ["", "0", "-5", "nan", "inf", "1e9", "1.005", "10,5", "$", "."])
def test_other_amounts_are_refused(typed):
    with pytest.raises(CoachError):
        parse_money(typed)


def test_money_is_written_to_the_cent():
    assert [format_decimal(-50), format_decimal(0), format_decimal(123456)] == [
        "-0.50",
        "0.00",
        "1234.56",
    ]
    assert [cash(-50), cash(100000, signed=True)] == ["-$0.50", "+$1,000"]
    assert format_cost(0.0001, 1000) == "under $0.01"
