"""What coach prints, and what players write on forums, can be typed back."""

import re
from pathlib import Path
from random import Random

import pytest

from coach.app.drills import find_drills
from coach.errors import CoachError
from coach.formats.drill_file import read_drill
from coach.game.rule_words import parse_rules
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import rules_in_words, shorthand
from tests.helpers import assert_refused, random_rules, value_of


@pytest.mark.parametrize(
    ("words", "cards", "upcard", "hands"),
    [
        ("16|vs|10", "10 6", "10", 1),
        ("A,7|v|9", "A 7", "9", 1),
        ("A7v9", "A 7", "9", 1),
        ("12 vs. 3", "10 2", "3", 1),
        ("soft|18|9", "A 7", "9", 1),
        ("A|7|9", "A 7", "9", 1),
        ("10|2|4|K", "10 2 4", "K", 1),
        ("Ah 7d|9s", "A 7", "9", 1),
        ("[A♠ 7♥]|10♦", "A 7", "10", 1),
        ("8s|A", "8 8", "A", 1),
        ("8s|8h|A", "8 8", "A", 1),
        ("aces|6", "A A", "6", 1),
        ("pair of 8s|against|an|ace", "8 8", "A", 1),
        ("an ace and a seven against a nine", "A 7", "9", 1),
        ("seven|six|v|dealer|10", "7 6", "10", 1),
        ("hard 16, dealer shows 7", "10 6", "7", 1),
        ("A,7 v 9 (soft 18)", "A 7", "9", 1),
        ("8,3 v 6 after a split", "8 3", "6", 2),
        ("8,8 v 10 (hard 16, one of 3 hands)", "8 8", "10", 3),
    ],
)
def test_a_hand_in_words(coach, words, cards, upcard, hands):
    advice = coach("hand", *words.split("|"), "--json").json
    assert (advice["cards"], advice["upcard"], advice["hands"]) == (cards.split(), upcard, hands)


def test_a_fallback_typed_back_is_a_hand_that_cannot_double(coach):
    assert coach("hand", "soft 18 v 4, fallback", "--json").json["action"] == "stand"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("6 decks, S17, DAS, no surrender", "6D S17 DAS NS 3:2"),
        ("6-deck, dealer hits soft 17, no DAS, BJ pays 6 to 5", "6D H17 NDAS NS 6:5"),
        ("2D H17 DAS NLS NRSA", "2D H17 DAS NS 3:2"),
        ("SD S17 D9-11", "1D S17 DAS D9 NS 3:2"),
        ("6D S17 nrs", "6D S17 DAS SPL1 NS 3:2"),
        ("6D H17 6/5", "6D H17 DAS NS 6:5"),
        ("6D/H17/DAS", "6D H17 DAS NS 3:2"),
        ("6D/H17/6/5/no DAS/LS", "6D H17 NDAS LS 6:5"),
        ("H17/2D", "2D H17 DAS NS 3:2"),
        ("Double deck; dealer doesn't hit soft 17; surrender allowed", "2D S17 DAS LS 3:2"),
        ("eight decks, stands on all 17s, DAS not allowed", "8D S17 NDAS NS 3:2"),
        ("6D S17 DAS: no, RSA: yes, double on 9, 10 or 11", "6D S17 NDAS D9 RSA NS 3:2"),
        ("6D S17 DAS no resplit aces, split up to 3 hands", "6D S17 DAS SPL2 NS 3:2"),
        ("6D S17 no hole card (OBO), early surrender", "6D S17 DAS ES OBO 3:2"),
        ("6D H17 DAS no LS, 75% pen, $15 min", "6D H17 DAS NS 3:2"),
    ],
)
def test_rules_in_words(coach, text, key):
    assert coach("table", "show", text, "--json").json["shorthand"] == key


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("6D S17 DAS, no DAS", ["DAS and NO DAS"]),
        ("6D S17 dealer hits soft 17", ["S17", "HIT SOFT 17"]),
        ("6D S17 LS, no surrender", ["LS", "NO SURRENDER"]),
        ("6D S17 no hole card", ["ENHC", "OBO"]),
        ("6D S17 no early surrender", ["NS", "LS"]),
        ("6D S17 OBO surrender", ["LS", "ES"]),
        ("6D S17 no DAS/LS", ["NO DAS", "NO LS"]),
        ("6D S17 no DAS RSA", ["NO DAS", "NO RSA"]),
        ("6D S17 no DAS or surrender", ["OR SURRENDER"]),
        ("6D S17 not no DAS", ["for certain"]),
        ("6D S17 no 6:5", ["for certain"]),
        ("6D S17 ES10", ["ES10", "PEEK", "OBO", "peeks after", "ENHC"]),
    ],
)
def test_rules_with_two_readings_are_refused_with_both(text, mentions):
    with pytest.raises(CoachError) as error:
        parse_rules(text)
    assert all(mention in str(error.value) for mention in mentions), error.value


def test_any_rules_read_back_from_their_words():
    rng = Random(2)
    for _ in range(150):
        rules = random_rules(rng)
        said, key = rules_in_words(rules), shorthand(rules)
        shown = [f"{rule.label}: {rule.show(getattr(rules, rule.key))}" for rule in RULEBOOK]
        for text in (" · ".join(said), f"{', '.join(said)}. In short: {key}", "\n".join(shown)):
            assert shorthand(parse_rules(text)) == key, text


def test_a_table_by_its_title(coach):
    assert coach("table", "show", "Casino, 6 decks", "--json").json["name"] == "casino"


@pytest.mark.parametrize(
    ("hands", "rows"),
    [
        ("soft 13, 14, 15", "soft 13|soft 14|soft 15"),
        ("[soft 13, 14, hard 15, 16]", "soft 13|soft 14|hard 15|hard 16"),
        ("soft 18, 9", "soft 18|hard 9"),
        ("A7, 16", "soft 18|hard 16"),
        ("9, 10", "hard 9|hard 10"),
        ("\n- soft 18\n- 16", "soft 18|hard 16"),
    ],
)
def test_a_section_carries_along_a_list(hands, rows):
    Path("mine.yaml").write_text(f"hands: {hands}")
    assert [str(row) for row in read_drill(Path("mine.yaml")).rows] == rows.split("|")


def test_drill_words(coach):
    drills = find_drills(["soft", "13,", "14", "15"])
    assert [str(row) for drill in drills for row in drill.rows] == ["soft 13", "soft 14", "soft 15"]
    for words in (["hard", "16", "v", "10"], ["hard 16 vs 10"]):
        asked = coach("drill", *words, "--json", replies="hhhh").of_type("question")
        assert {value_of(question["upcard"]) for question in asked} == {"10"}


def test_a_dot_before_three_digits_is_ambiguous(coach):
    assert_refused(coach("play", "--bankroll", "1.000"), "$1,000", "$1.00")


@pytest.mark.parametrize("command", ["hand", "drill", "table new", "table use", "history export"])
def test_help_shows_no_python_types(coach, command):
    assert not re.search(r"<\w", coach(*command.split(), "--help").out)
