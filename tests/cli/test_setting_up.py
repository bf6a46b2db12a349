"""Setting a table up, changing it, and what hangs on the rules that it only assumes."""

from dataclasses import replace
from pathlib import Path

import pytest

from coach.app.solutions import solution_for
from coach.app.tables.assumptions import assumption_effect
from coach.app.tables.hole_card import ask_hole_card
from coach.app.tables.setting_up import FIRST_ASKED
from coach.game.regions import REGIONS
from coach.game.rulebook import RULEBOOK, RULES_BY_KEY
from coach.game.rules import HoleCard
from coach.game.shorthand import shorthand
from coach.notation.rule_values import parse_rule_value
from coach.solver.edge import HouseEdgeCalculator
from tests.helpers import ROOT, assert_refused, grader_at, here, load, reference_chart
from tests.terminal import Terminal

UPCARDS = [*map(str, range(2, 11)), "A"]
DOWN, UP = "j", "k"
COMMONEST = REGIONS[0].rules


def depends(coach, table):
    return {one["rule"]: one for one in coach("table", "show", table, "--json").json["depends"]}


def test_what_hangs_on_the_assumptions_at_casino(coach):
    found = depends(coach, "casino")
    assert list(found) == coach("table", "show", "casino", "--json").json["assumed"]
    assert len(found["double_after_split"]["cells"]) == 7
    for rule in ("decks", "resplit_aces", "penetration", "min_bet"):
        assert (found[rule]["cells"], found[rule]["cost"]) == ([], 0)
    said = coach("table", "show", "casino").words
    assert "Hole card: 4 plays change (hard 11 v 10; 8,8 v 10 and A; A,A v A)" in said
    assert f"at most {found['hole_card']['cost'] + 5e-6:.3%} of a bet" in said


def test_the_cells_and_the_cost_are_those_of_the_other_chart(coach):
    """The rules are `european`'s but for the hole card, and the reference has that chart."""
    Path("guess.yaml").write_text("rules: 6D S17 D9 SPL1\nassumed: hole_card")
    (found,) = depends(coach, "guess.yaml").values()
    ours = coach("chart", "-t", "guess.yaml", "--json").json
    assert [(c["section"], c["row"], c["upcard"]) for c in found["cells"]] == [
        (section, row, upcard)
        for section, rows in reference_chart("european").items()
        for row in ours[section]
        for upcard, here_, there in zip(UPCARDS, ours[section][row], rows[row], strict=True)
        if here_ != there
    ]
    Path("card.csv").write_text(coach("chart", "-t", "guess.yaml", "--format", "csv").out)
    new = ("table", "new", "x", "--rules", "6D S17 D9 SPL1 ENHC", "--chart", "card.csv", "--json")
    lost = coach(*new).json["house_edge"] - load("reference/european")["house_edge"]
    assert found["cost"] == pytest.approx(lost, abs=1e-8)


def test_a_rule_whose_other_value_cannot_be_solved_is_not_called_harmless(coach):
    Path("x.yaml").write_text("rules: 8D S17 D9 SPL1 BB+1\nassumed: max_hands, blackjack_pays")
    said = coach("table", "show", "x.yaml").words
    assert "Most hands by splitting: coach cannot work out" in said
    assert "6:5 adds over 1%" in said
    Path("x.yaml").write_text("rules: 6D S17 NDAS\nassumed: double_split_aces")
    assert "No play changes" in coach("table", "show", "x.yaml").words


@pytest.mark.slow
def test_the_dearest_guess_is_asked_first_and_the_rest_hardly_matter():
    ours = solution_for(here(), COMMONEST)

    def at_stake(key, value):
        """The edge that would be misjudged, or what this chart would give up."""
        there = solution_for(
            here(), replace(COMMONEST, **{key: parse_rule_value(RULES_BY_KEY[key], value)})
        )
        lost = HouseEdgeCalculator(there.values).house_edge(ours.chart) - there.house_edge
        return max(abs(there.house_edge - ours.house_edge), lost)

    others = {"blackjack_pays": "6:5", "decks": "1", "hole_card": "enhc", "double_on": "9-11"}
    stakes = [at_stake(key, (others | {"surrender": "late"}).get(key, "no")) for key in FIRST_ASKED]
    assert stakes == sorted(stakes, reverse=True)
    for rule in RULEBOOK:
        if rule.key not in FIRST_ASKED and not rule.is_rare:
            assert assumption_effect(here(), COMMONEST, rule).cost < 1e-4


def answer(terminal, *questions):
    for question, keys in questions:
        terminal.expect(question)
        terminal.send(f"{keys}\r")


def test_a_new_table_from_a_placard(coach):
    with Terminal("table", "new", "local", columns=40) as terminal:
        answer(terminal, ("Where do you play?", ""), ("special game?", ""))
        answer(terminal, ("with the limits", DOWN), ("decks?", DOWN), ("soft 17", UP))
        answer(terminal, ("the dealer has", ""), ("look at it", ""), ("after a split?", ""))
        answer(terminal, ("double on", ""), ("seldom on the sign", ""))
        answer(terminal, ("Minimum bet", "50"), ("Maximum bet", "25"))
        terminal.expect("cannot be above the maximum")
        answer(terminal, ("Minimum bet", "$50"), ("Maximum bet", ""))
        terminal.expect("House edge 2.00%")
        terminal.expect("Minimum bet $50 Maximum bet $1,000 *")
        answer(terminal, ("Save", DOWN * 3), ("with the limits", UP))
        answer(terminal, ("House edge 0.65%", UP * 6), ("into a tray", DOWN * 2))
        answer(terminal, ("such as 0.75", "65%"), ("Shuffled after 65%", DOWN * 3))
        assert terminal.finish() == 0
    table = coach("table", "show", "local", "--json").json
    assert (table["shorthand"], table["rules"]["penetration"]) == ("8D H17 DAS NS 3:2", 0.65)
    asked = {*FIRST_ASKED, "penetration", "min_bet", "max_bet"}
    assert {*table["assumed"]} & asked == {"dealer_hits_soft_17", "max_bet"}


def test_a_british_player_who_knows_nothing_is_not_taught_to_double_11_against_a_10(coach):
    with Terminal("table", "new", "local") as terminal:
        answer(terminal, ("Where do you play?", DOWN))
        terminal.expect("The source is the Wizard of Odds")
        answer(terminal, ("special game?", ""), ("assumes blackjack pays 3:2", UP))
        answer(terminal, ("assumes 6 decks", UP), ("stands on soft 17", DOWN))
        answer(terminal, ('assumes "One card only"', DOWN), ("after a split?", UP))
        answer(terminal, ("double on", UP), ("assumes no surrender", UP))
        answer(terminal, ("Which symbol", ""), ("Minimum bet", "£3"), ("Maximum bet", "£200"))
        answer(terminal, ("Minimum bet £3 Maximum bet £200", ""))
        assert terminal.finish() == 0
    table = coach("table", "show", "local", "--json").json
    assert (table["shorthand"], table["rules"]["min_bet"]) == ("6D S17 DAS NS ENHC 3:2", "3.00")
    assert {*FIRST_ASKED} <= {*table["assumed"]}
    assert coach("hand", "6,5", 10, "-t", "local", "--json").json["action"] == "hit"


def test_the_usual_rules_give_the_edges_that_their_sources_publish():
    """The Wizard of Odds' figures, within 0.01 points."""
    edges = {region.answer: solution_for(here(), region.rules).house_edge for region in REGIONS}
    published = {"Elsewhere in Europe": 0.0062, "Australia": 0.0059, "Macau": 0.0016}
    assert {place: edges[place] for place in published} == pytest.approx(published, abs=1e-4)


def test_what_is_assumed_online_is_the_shipped_table_that_is_its_source():
    (online,) = (region for region in REGIONS if region.answer == "Online")
    assert online.rules == grader_at("online").rules


def test_the_manual_gives_each_regions_rules_and_source():
    manual = (ROOT / "docs" / "tables.md").read_text("utf-8")
    for region in REGIONS:
        assert f"| {region.answer} | {shorthand(region.rules)} |" in manual


class Watcher:
    """Gives each answer in turn, by how it starts."""

    def __init__(self, answers):
        self.answers = answers.split("/")

    def choose(self, question, choices, **how):
        start = self.answers.pop(0)
        return next(value for label, value in choices.items() if label.startswith(start))


@pytest.mark.parametrize(
    ("answers", "usual", "rule", "is_known"),
    [
        ("Two/Yes", "enhc", "peek", True),
        ("Two/Only with an ace", "enhc", "peek-ace", True),
        ("Two/No/Both", "peek", "enhc", True),
        ("One/Both", "peek", "enhc", True),
        ("One/Only/One bet in all", "peek", "obo", True),
        ("One/Only/One bet on every", "peek", "obbo", True),
        ("One/Only/Any", "peek", "bb+1", True),
        ("I don't", "bb+1", "bb+1", False),
        ("One/I don't", "peek", "enhc", False),
        ("One/I don't", "obo", "obo", False),
        ("One/Only/I don't", "enhc", "obbo", False),
        ("Two/I don't", "enhc", "peek", False),
    ],
)
def test_the_hole_card_is_found_from_what_can_be_watched(answers, usual, rule, is_known):
    watcher = Watcher(answers)
    assert (ask_hole_card(watcher, HoleCard(usual)), watcher.answers) == ((rule, is_known), [])


def test_what_cannot_be_solved_gives_way_to_the_nearest(coach):
    with Terminal("table", "new", "local") as terminal:
        answer(terminal, ("Where do you play?", ""), ("special game?", DOWN))
        answer(terminal, ("Blackjack pays", ""), ("decks?", ""), ("soft 17", ""))
        answer(terminal, ("the dealer has", ""), ("look at it", ""), ("after a split?", DOWN))
        terminal.expect("The nearest that it can has double after split")
        answer(terminal, ("double on", ""), ("seldom on the sign", ""))
        answer(terminal, ("Minimum bet", ""), ("Maximum bet", ""))
        answer(terminal, ("Save", DOWN * 4), ("the dealer has", DOWN), ("a double loses", ""))
        answer(terminal, ("That also needs no free doubles and splits", UP * 4))
        assert terminal.finish() == 0
    assert (
        coach("table", "show", "local", "--json").json["shorthand"] == "6D H17 DAS NS ENHC 3:2 P22"
    )


def test_an_answer_that_changes_an_assumed_rule_says_so():
    with Terminal("table", "new", "local") as terminal:
        answer(terminal, ("Where do you play?", ""), ("special game?", ""))
        answer(terminal, ("Blackjack pays", ""), ("decks?", ""), ("soft 17", ""))
        answer(terminal, ("the dealer has", UP), ("after a split?", ""), ("double on", ""))
        answer(terminal, ("seldom on the sign", DOWN * 2))
        terminal.expect("That also needs no hole card")


def test_another_game_ends_the_questions(home):
    with Terminal("table", "new", "local") as terminal:
        answer(terminal, ("Where do you play?", ""), ("special game?", UP), ("Pontoon", DOWN * 2))
        terminal.expect("Pontoon is another game")
        assert terminal.finish() == 2
    assert not (home / "tables").exists()


def test_an_existing_table_opens_in_the_same_screen(coach):
    with Terminal("table", "edit", "casino") as terminal:
        answer(terminal, ("House edge 0.34%", DOWN * 6), ("after a split?", DOWN))
        answer(terminal, ("House edge 0.48%", UP * 6))
        assert terminal.finish() == 0
    table = coach("table", "show", "casino", "--json").json
    assert table["shorthand"] == "6D S17 NDAS SPL2 LS 3:2"
    assert ("decks" in table["assumed"], "double_after_split" in table["assumed"]) == (True, False)


def test_editing_by_words_keeps_a_players_own_cells_or_asks(coach, home):
    coach("table", "new", "mine", "--rules", "6D H17")
    file = home / "tables" / "mine.yaml"
    file.write_text(file.read_text().replace("12:    H  H  S", "12:    S  H  S", 1))
    limits = coach("table", "edit", "mine", "--rules", "$15-$300, 60% dealt", "--json").json
    assert (limits["rules"]["min_bet"], limits["rules"]["penetration"]) == ("15.00", 0.6)
    assert [cell["row"] for cell in limits["wrong"]] == ["12"]
    assert_refused(coach("table", "edit", "mine", "--rules", "LS"), "plays of your own", "--force")
    assert_refused(coach("table", "edit", "mine"), "no terminal", "--rules")
    changed = coach("table", "edit", "mine", "--rules", "LS", "--force", "--json").json
    assert (changed["shorthand"], changed["wrong"]) == ("6D H17 DAS LS 3:2", [])
    assert coach("table", "edit", "2D H17", "--rules", "S17", "--force").status == 0
    assert coach("table", "show", "mine", "--json").json["shorthand"] == "2D S17 DAS NS 3:2"
