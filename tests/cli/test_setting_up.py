"""Setting a table up, changing it, and what hangs on the rules that it only assumes."""

from dataclasses import replace
from pathlib import Path

import pytest

from coach.app.solutions import solution_for
from coach.app.tables.assumptions import dependence
from coach.app.tables.setting_up import COMMONEST, FIRST_ASKED
from coach.game.rulebook import RULE_KEYS, RULEBOOK
from coach.notation.rule_values import parse_rule_value
from coach.solver.edge import Pricer
from tests.helpers import assert_refused, here, load, reference_chart
from tests.terminal import Terminal

UPCARDS = [*map(str, range(2, 11)), "A"]
DOWN, UP = "j", "k"


def depends(coach, table):
    return {one["rule"]: one for one in coach("table", "show", table, "--json").json["depends"]}


def test_what_hangs_on_the_assumptions_at_casino(coach):
    found = depends(coach, "casino")
    assert list(found) == coach("table", "show", "casino", "--json").json["assumed"]
    assert len(found["double_after_split"]["cells"]) == 7
    for rule in ("decks", "resplit_aces", "penetration", "min_bet"):
        assert (found[rule]["cells"], found[rule]["cost"]) == ([], 0)
    said = coach("table", "show", "casino").words
    assert "Hole card: 4 cells change (hard 11 v 10; 8,8 v 10 and A; A,A v A)" in said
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
    assert "Most hands by splitting: not known" in said
    assert "6:5 adds over 1%" in said
    Path("x.yaml").write_text("rules: 6D S17 NDAS\nassumed: double_split_aces")
    assert "No cell changes" in coach("table", "show", "x.yaml").words


@pytest.mark.slow
def test_the_dearest_guess_is_asked_first_and_the_rest_hardly_matter():
    ours = solution_for(here(), COMMONEST)

    def at_stake(key, value):
        """The edge that would be misjudged, or what this chart would give up."""
        there = solution_for(
            here(), replace(COMMONEST, **{key: parse_rule_value(RULE_KEYS[key], value)})
        )
        lost = Pricer(there.values).house_edge(ours.chart) - there.house_edge
        return max(abs(there.house_edge - ours.house_edge), lost)

    others = {"blackjack_pays": "6:5", "decks": "1", "hole_card": "enhc", "double_on": "9-11"}
    stakes = [at_stake(key, (others | {"surrender": "late"}).get(key, "no")) for key in FIRST_ASKED]
    assert stakes == sorted(stakes, reverse=True)
    for rule in RULEBOOK:
        if rule.key not in FIRST_ASKED and not rule.is_rare:
            assert dependence(here(), COMMONEST, rule).cost < 1e-4


def answer(terminal, *questions):
    for question, keys in questions:
        terminal.expect(question)
        terminal.send(f"{keys}\r")


def test_a_new_table_from_a_placard(coach):
    with Terminal("table", "new", "local", columns=40) as terminal:
        answer(terminal, ("special game?", ""), ("with the limits", DOWN), ("decks?", DOWN))
        answer(terminal, ("soft 17", UP), ("ace or ten", ""), ("after a split?", ""))
        answer(terminal, ("double on", ""), ("seldom on the sign", ""))
        terminal.expect("House edge 2.00%")
        terminal.expect("Maximum bet $500 *")
        answer(terminal, ("Save", DOWN * 3), ("with the limits", UP))
        answer(terminal, ("House edge 0.65%", UP * 6), ("into a tray", DOWN * 2))
        answer(terminal, ("such as 0.75", "65%"), ("Shuffled after 65%", DOWN * 3))
        assert terminal.finish() == 0
    table = coach("table", "show", "local", "--json").json
    assert (table["shorthand"], table["rules"]["penetration"]) == ("8D H17 DAS NS 3:2", 0.65)
    assert {*table["assumed"]} & {*FIRST_ASKED, "penetration"} == {"dealer_hits_soft_17"}


def test_what_cannot_be_solved_gives_way_to_the_nearest(coach):
    with Terminal("table", "new", "local") as terminal:
        answer(terminal, ("special game?", DOWN), ("Blackjack pays", ""), ("decks?", ""))
        answer(terminal, ("soft 17", ""), ("ace or ten", ""), ("after a split?", DOWN))
        terminal.expect("The nearest has double after split")
        answer(terminal, ("double on", ""), ("seldom on the sign", ""))
        answer(terminal, ("Save", DOWN * 4), ("ace or ten", DOWN * 2))
        answer(terminal, ("That takes no free doubles and splits", UP * 4))
        assert terminal.finish() == 0
    assert (
        coach("table", "show", "local", "--json").json["shorthand"] == "6D H17 DAS NS ENHC 3:2 P22"
    )


def test_another_game_ends_the_questions(home):
    with Terminal("table", "new", "local") as terminal:
        answer(terminal, ("special game?", UP), ("Pontoon", DOWN * 2))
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
    assert_refused(coach("table", "edit", "mine", "--rules", "LS"), "old rules", "--force")
    assert_refused(coach("table", "edit", "mine"), "no terminal", "--rules")
    changed = coach("table", "edit", "mine", "--rules", "LS", "--force", "--json").json
    assert (changed["shorthand"], changed["wrong"]) == ("6D H17 DAS LS 3:2", [])
    assert coach("table", "edit", "2D H17", "--rules", "S17", "--force").status == 0
    assert coach("table", "show", "mine", "--json").json["shorthand"] == "2D S17 DAS NS 3:2"
