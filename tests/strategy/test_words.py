import pytest

from coach.notation.rows import parse_rows
from coach.strategy.chart import RowKind
from coach.strategy.explain import reasons
from tests.helpers import grader_at, hand


@pytest.mark.parametrize(
    ("table", "cards", "hands", "said"),
    [
        (
            "online",
            "A,7 v 9",
            1,
            "Soft 18: double against 3-6, stand against 2, 7 and 8, otherwise hit.",
        ),
        (
            "shoe-h17",
            "A,7 v 9",
            1,
            "Soft 18: double against 2-6, stand against 7 and 8, otherwise hit.",
        ),
        ("european", "A,7 v 9", 1, "Soft 18: stand against 2-8, otherwise hit."),
        (
            "online",
            "10,6 v 2",
            1,
            "Hard 16: surrender against 9, 10 and A, stand against 2-6, otherwise",
        ),
        ("online", "9,9 v 7", 1, "9,9: split against 2-6, 8 and 9, otherwise stand."),
        ("online", "A,A v 7", 1, "A,A: always split."),
        ("online", "A,2,5 v 4", 1, "You can double only on two cards, so stand."),
        ("online", "8,8 v 10", 3, "no more than 3 hands. Play the pair as hard 16."),
        ("online", "8,8 v 10", 3, "You cannot surrender after a split, so hit."),
        ("casino", "A,5 v 6", 2, "A split ace gets only one card"),
        # The published 42% for a 6, and 254 of the 413 unseen cards.
        ("online", "10,6 v 6", 1, "Let them take that risk."),
    ],
)
def test_reasons(table, cards, hands, said):
    grader = grader_at(table)
    assert said in " ".join(reasons(grader, hand(grader.rules, cards, hands)))


@pytest.mark.parametrize(
    ("labels", "section", "rows"),
    [
        ("A,7|A7|a-7|A, 7|7,A|soft 18|Soft18|18 soft|s18|Ace-7|A\u20137", None, ["soft 18"]),
        ("18|A7", RowKind.SOFT, ["soft 18"]),
        ("8,8|88|8-8|8s|pair of 8s|Pair 8,8|eights|p8", None, ["8,8"]),
        ("TT|1010|10-10|T,T|K,Q|10s", None, ["10,10"]),
        ("AA|1111|A-A|aces|11,11", None, ["A,A"]),
        ("A|11", RowKind.PAIRS, ["A,A"]),
        ("11|hard 11|H11", None, ["hard 11"]),
        ("19+|19 or more|>=19|19-21|19 and up", None, ["hard 19", "hard 20"]),
        ("4-5|5 or less|<=5|4 to 5|hard 2-5|5-4", None, ["hard 4", "hard 5"]),
        ("10-11|hard10-11", None, ["hard 10", "hard 11"]),
        ("A2-A3|soft 13-14|A,2 - A,3", None, ["soft 13", "soft 14"]),
        ("A,8+|soft 19+", None, ["soft 19", "soft 20"]),
        ("2,2-3,3|22-33|pairs 2-3", None, ["2,2", "3,3"]),
        ("21|A10|A,T|soft 21|3", None, []),
    ],
)
def test_row_labels(labels, section, rows):
    for label in labels.split("|"):
        assert [str(row) for row in parse_rows(label, section)] == rows, label


@pytest.mark.parametrize(
    "label", ["s8", "soft 8", "hard 22", "10,6", "hard A7", "2-Feb", "", "hard"]
)
def test_labels_with_no_sure_meaning(label):
    assert parse_rows(label) is None
