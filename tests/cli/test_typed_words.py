"""What coach prints, and what players write on forums, can be typed back."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from coach.app.practice.find_drills import find_drills
from coach.app.tables.finding import find_table
from coach.errors import CoachError
from coach.formats.drill_file import read_drill
from coach.game.rulebook import RULEBOOK
from coach.game.shorthand import rules_in_words, shorthand
from coach.notation.rules import parse_rules
from tests.helpers import amounts_in, assert_refused, here, random_rules, value_of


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
        ("18 (A,7) v 9", "A 7", "9", 1),
        ("16 (pair of 8s) v 10", "8 8", "10", 1),
        ("18 (soft) v 9", "A 7", "9", 1),
        ("soft 18 (A,3,4) v 3", "A 3 4", "3", 1),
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
    for turn in range(200):
        rules = random_rules(rng, rare=turn % 2)
        said, key = rules_in_words(rules), shorthand(rules)
        shown = [f"{rule.label}: {rule.show(getattr(rules, rule.key))}" for rule in RULEBOOK]
        for text in (" · ".join(said), f"{', '.join(said)}. In short: {key}", "\n".join(shown)):
            assert shorthand(parse_rules(text)) == key, text
        # The page of a table's rules may be refused if it is typed back, but never misread.
        page = [f"{rule.label}: {rule.describe(getattr(rules, rule.key))}" for rule in RULEBOOK]
        with suppress(CoachError):
            assert shorthand(parse_rules("\n".join(page))) == key, page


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
    drills = find_drills(here(), ["soft", "13,", "14", "15"])
    assert [str(row) for drill in drills for row in drill.rows] == ["soft 13", "soft 14", "soft 15"]
    for words in (["hard", "16", "v", "10"], ["hard 16 vs 10"]):
        asked = coach("drill", *words, "--json", replies="hhhh").of_type("question")
        assert {value_of(question["upcard"]) for question in asked} == {"10"}


def test_a_dot_before_three_digits_is_ambiguous(coach):
    assert_refused(coach("play", "--bankroll", "1.000"), "$1,000", "$1.00")


@pytest.mark.parametrize("command", ["hand", "drill", "table new", "table use", "history export"])
def test_help_shows_no_python_types(coach, command):
    assert not re.search(r"<\w", coach(*command.split(), "--help").out)


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("8D H17 6.5/8", {"penetration": 6.5 / 8}),
        ("6D/H17/6:5 4.5/6", {"penetration": 0.75, "blackjack_pays": 1.2}),
        ("6D H17 1.5 cut", {"penetration": 0.75}),
        ("6D H17, 1.5 decks cut off", {"penetration": 0.75}),
        ("6 decks cut off 1 deck H17", {"penetration": 5 / 6, "decks": 6}),
        ("DD H17 cuts off half a deck", {"penetration": 0.75}),
        ("2D H17 26 cards cut off", {"penetration": 0.75}),
        ("6D H17 penetration 0.8", {"penetration": 0.8}),
        ("6D pen 80% H17", {"penetration": 0.8, "decks": 6}),
        ("6D H17 3/2 pen 72.5%", {"penetration": 0.725}),
        ("6D H17 2/3 pen", {"penetration": 2 / 3}),
        ("6D H17 5 of 6 decks dealt", {"penetration": 5 / 6}),
        ("6D H17 one and a half decks cut off", {"penetration": 0.75}),
        ("6D H17 1½ decks cut off", {"penetration": 0.75}),
        ("6D H17 15-300 noDAS", {"min_bet": 1500, "max_bet": 30000, "double_after_split": False}),
        ("6D H17 can't hit split aces", {"hit_split_aces": False}),
        ("6D H17 $15-$300", {"min_bet": 1500, "max_bet": 30000}),
        ("6D H17 $25 to $1,000, LS", {"min_bet": 2500, "max_bet": 100000}),
        ("6D H17 limits 10-2k", {"min_bet": 1000, "max_bet": 200000}),
        ("6D H17 one card on split aces", {"hit_split_aces": False}),
        ("6D H17 split aces get one card only", {"hit_split_aces": False}),
        ("6D H17 split to 4 hands except aces", {"max_hands": 4, "resplit_aces": False}),
        ("6D H17 re-split to 3 hands, including aces", {"max_hands": 3, "resplit_aces": True}),
    ],
)
def test_a_table_as_a_forum_gives_it(text, means):
    rules = parse_rules(text)
    assert all(abs(getattr(rules, key) - value) < 1e-6 for key, value in means.items())


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("6D H17 6.5/8", "the table has 6"),
        ("8D H17 1.5/8", "cut off"),
        ("6D H17 6:5 1/2", "the table has 6"),
        ("6D H17 pen 1.5", "cut off"),
        ("6D H17 pen 1", "cut off"),
        ("6D H17 cut 26", "cards or a percentage"),
        ("6D H17 DAS -LS", "for certain"),
        ("6D H17 DAS no LS yes", "for certain"),
        ("6D H17 7 decks cut off", "more than the whole"),
        ("6D H17 CSM 5/6", "contradict"),
        ("6D H17 HSA, one card on split aces", "contradict"),
        ("6D H17 RSA, split to 4 hands except aces", "contradict"),
    ],
)
def test_a_refused_table_names_the_real_cause(text, mention):
    with pytest.raises(CoachError, match=mention):
        parse_rules(text)


@pytest.mark.parametrize(
    ("words", "upcard"),
    [("16vT", "10"), ("TTvsK", "K"), ("AAv6", "6"), ("A,7vQ", "Q"), ("8svA", "A")],
)
def test_a_hand_with_no_spaces(coach, words, upcard):
    assert coach("hand", words, "--json").json["upcard"] == upcard


@pytest.mark.parametrize(
    ("words", "name"),
    [("splits", "pairs"), ("double", "doubles"), ("soft hands", "soft"), ("Hard totals", "hard")],
)
def test_other_names_for_a_drill(words, name):
    assert (
        find_drills(here(), [words])
        == find_drills(here(), words.split())
        == find_drills(here(), [name])
    )


def test_a_remark_that_changes_the_play_is_not_dropped(coach):
    assert "surrender" not in coach("hand", "16 (3 cards) v 10", "--json").json["legal"]
    for words in ("16 v 10 (TC +3)", "16 (10,7) v 10"):
        assert_refused(coach("hand", words), "in brackets")


def test_a_drill_with_no_spaces():
    assert find_drills(here(), ["16vT"]) == find_drills(here(), ["16", "v", "10"])


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Zen Count", "zen"),
        ("Hi-Opt II", "hi-opt-2"),
        ("HiOptI", "hi-opt-1"),
        ("the High-Low system", "hi-lo"),
    ],
)
def test_other_names_for_a_system(coach, words, name):
    assert coach("settings", "--system", words, "--json").json["system"] == name


def test_another_system_is_not_taken_for_a_slip_of_the_finger(coach):
    assert "Did you mean" not in coach("settings", "--system", "Omega III").err
    assert "Did you mean omega-2" in coach("settings", "--system", "omgea 2").err


def test_a_spread_and_a_count_as_counters_write_them(coach):
    chart = ("chart", "-t", "6D S17 DAS LS", "--json")
    for spread in ("1-8", "1 to 8", "8x"):
        assert amounts_in(coach(*chart, "--indices", "--spread", spread).json)[-1] == 80
    assert_refused(coach(*chart, "--indices", "--spread", "10-120"), "--spread", "--bet")
    counts = [coach(*chart, "--true-count", n).json["true_count"] for n in ("0.5", "-0.5", "+3")]
    assert counts == [0, -1, 3]


def test_a_deck_against_the_clock_can_be_chosen(coach):
    assert len(coach("count", "deck", "--json").lines[0]["cards"]) == 50


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("13 v 3: hit below -2", "stand at -2 or more, else hit"),
        ("13 v 2: hit at -1 or lower", "stand at 0 or more, else hit"),
        ("13 v 2: hit -1-", "stand at 0 or more, else hit"),
        ("13 v 2: -1-", "stand at 0 or more, else hit"),
        ("12 v 2: stand if TC >= +3", "stand at +3 or more, else hit"),
        ("12 v 2: stand when the true count is above 2", "stand at +3 or more, else hit"),
        ("10 v 10: +4", "double at +4 or more, else hit"),
        ("10 v 10: hit if TC < 4", "double at +4 or more, else hit"),
        ("15 v 10: 4+", "stand at +4 or more, else hit"),
        ("15 v 10: 0", "surrender at 0 or more, else hit"),
        ("16vT: 0", "stand at 0 or more, else hit"),
        ("T,T v 6: stand under 4", "split at +4 or more, else stand"),
        ("insurance: take at TC 3+", "insure at +3 or more, else decline"),
    ],
)
def test_an_index_as_counters_write_it(line, read):
    Path("own.yaml").write_text(f"rules: 6D S17 DAS LS\nindices:\n  {line}\n")
    assert [str(index).partition(": ")[2] for index in find_table(here(), "own.yaml").indices] == [
        f"{read}."
    ]


@pytest.mark.parametrize(
    ("command", "mention"),
    [
        ("count dek", "DRILL: 'dek' is not a choice"),
        ("drill -n x", "-n: 'x' is not allowed"),
        ("drill -n 1.5", "a whole number of 1 or more"),
        ("drill --time-limit nan", "from 0.001 to 3,600"),
        ("odds --seats 9", "from 0 to 7"),
        ("learn two", "a whole number"),
        ("chart --format pdf", "Use one of: text"),
        ("drill --jsno", "no option --jsno here. Did you mean --json?"),
        ("statz", "no command 'statz'. Did you mean stats?"),
        ("hand", "needs CARDS UPCARD"),
        ("odds --hours", "--hours needs a value"),
        ("stats --json=3", "--json takes no value"),
        ("table use a b", "has no use for 'b'"),
        ("history", "one more word"),
    ],
)
def test_a_refusal_is_in_our_own_words(coach, command, mention):
    ran = coach(*command.split())
    assert_refused(ran)
    assert mention in " ".join(ran.err.split())
    assert not re.search("Invalid value|Value error|Input should|No such|Missing|Got un", ran.err)
