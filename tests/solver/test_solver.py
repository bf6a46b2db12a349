from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from coach.app.solutions import solution_for
from coach.game.actions import INSURANCE, Action, Situation
from coach.game.cards import VALUE
from coach.notation.rules import parse_rules
from coach.solver.edge import HouseEdgeCalculator
from coach.solver.solve import solve
from coach.strategy.chart import CELLS, SECTIONS, Chart
from coach.strategy.values import deal_chance
from tests.helpers import REFERENCES, hand, here, load, play_opening, reference_chart, rules_from
from tests.solver.brute_force import BruteForce


@pytest.mark.parametrize("name", REFERENCES)
def test_the_reference_figures(name):
    reference = load(f"reference/{name}")
    rules = rules_from(reference["rules"])
    values, chart, edge = solve(rules)
    assert edge == pytest.approx(reference["house_edge"], abs=1e-8)
    for kind, rows in SECTIONS.items():
        solved = {row.label.split(",")[0]: list(chart.row(row)) for row in rows}
        assert solved == reference_chart(name)[kind]
    for cards, expected in reference["ev"].items():
        assert values.of(hand(rules, cards)) == pytest.approx(expected, abs=1e-8), cards


def test_published_figures_for_other_rules():
    # Both as Hugues Hoppe's blackjack notebook gives them; the first is the Wizard of Odds'.
    assert solve(parse_rules("6D S17 DAS NS SPL1")).house_edge == pytest.approx(0.0046, abs=5e-6)
    rules = parse_rules("1D H17 DAS")
    split = solve(rules).values.value(hand(rules, "9,9 v A"), Action.SPLIT)
    assert split == pytest.approx(-0.183940, abs=1e-6)


TINY_SHOE = (4, 0, 2, 0, 0, 2, 0, 5, 0, 11)  # aces to tens


@pytest.mark.parametrize(
    ("table", "cards"),
    [
        ("1D H17", "8,8 v 6"),
        ("1D S17 SPL2 NDAS", "8,8 v A"),
        ("1D S17 ENHC D10", "8,8 v 10"),
        ("1D H17 OBO SPL2", "8,8 v A"),
        ("1D S17 RSA", "A,A v 10"),
        ("1D H17 RSA HSA DSA SPL2 OBO", "A,A v A"),
        ("1D S17 HSA ENHC", "A,A v 10"),
        ("1D S17 PEEKA SPL2", "8,8 v 10"),
        ("1D H17 PEEKA D11", "8,8 v A"),
        ("1D S17 DSA D8", "A,A v 6"),
        ("1D S17 DSA RSA SPL2", "A,A v 6"),
        ("1D S17 D8 SPL1", "3,3 v 6"),
        ("1D S17", "10,10 v 6"),
        ("1D S17", "3,3 v 8"),
        ("1D H17", "A,3,3 v A"),
    ],
)
def test_brute_force_on_a_tiny_shoe(table, cards):
    rules = parse_rules(table)
    situation = hand(rules, cards)
    solved = solve(rules, TINY_SHOE).values.of(situation)
    slow = BruteForce(rules, TINY_SHOE, VALUE[situation.upcard])
    held = tuple(VALUE[rank] for rank in situation.cards)
    assert solved == pytest.approx({a: slow.value(held, a) for a in solved}, abs=1e-12)


@pytest.mark.parametrize(
    ("table", "cards"),
    [
        ("8D S17 SPL2 RSA HSA DSA", "A,A v 6"),
        ("1D H17", "8,8 v 6"),
        ("6D S17", "6,5 v 10"),
        ("6D S17 OBO", "6,5 v 10"),
        ("6D H17 ENHC LS", "10,6 v 10"),
        ("6D H17 PEEKA LS", "10,6 v 10"),
        ("6D S17 PEEKA", "A,A v 10"),
        ("6D H17 PEEKA", "6,5 v A"),
        ("6D S17 DSA", "A,A v 6"),
    ],
)
@pytest.mark.slow
def test_seeded_play_through_the_round_engine(table, cards):
    rules = parse_rules(table)
    solution, situation = solution_for(here(), rules), hand(rules, cards)
    nets = play_opening(rules, solution, situation, 6000, Random(1))
    expected = solution.values.value(situation, solution.play(situation))
    assert abs(fmean(nets) - expected) < 3 * stdev(nets) / sqrt(len(nets))


def test_the_edge_of_another_chart():
    # Copying the dealer, with no doubles or splits, is widely published at about 5.5%.
    values = solution_for(here(), parse_rules("6D S17")).values
    points = {"hard": 1, "soft": 1, "pairs": 2}
    codes = {cell: "H" if cell.row.number * points[cell.row.kind] < 17 else "S" for cell in CELLS}
    assert HouseEdgeCalculator(values).house_edge(Chart(codes)) == pytest.approx(0.056, abs=0.002)


def test_a_resplit_is_a_split_with_the_hands_that_remain():
    four, three = parse_rules("6D S17 LS"), rules_from(load("reference/casino")["rules"])
    resplit = solution_for(here(), four).values.value(hand(four, "8,8 v 10", hands=2), Action.SPLIT)
    assert three.max_hands == 3
    assert resplit == pytest.approx(load("reference/casino")["ev"]["8,8 v 10"]["split"], abs=1e-8)


def edge(rules):
    return 100 * solution_for(here(), parse_rules(rules)).house_edge


def test_published_figures_for_no_hole_card_and_early_surrender():
    # The Wizard of Odds' worth of each rule and his edges for Macau, all given to two places.
    none, but_aces, early = (edge(f"6D S17 OBO {rule}") for rule in ("NS", "ES10", "ES"))
    ours = (none - but_aces, but_aces - early, edge("6D S17 ENHC") - none)
    assert ours == pytest.approx((0.24, 0.39, 0.11), abs=0.01)
    assert (but_aces, edge("6D S17 OBO ES10 RSA")) == pytest.approx((0.16, 0.09), abs=0.01)


def test_peeking_under_an_ace_only_is_enhc_against_a_ten_and_peek_against_an_ace():
    peek, ace, enhc = (
        solution_for(here(), parse_rules(f"6D S17 LS {r}")) for r in ("", "PEEKA", "ENHC")
    )
    assert peek.house_edge < ace.house_edge < enhc.house_edge
    for cell in CELLS:
        like = enhc if cell.upcard == 10 else peek
        assert ace.chart[cell] == like.chart[cell]
        assert ace.values.in_cell(cell) == pytest.approx(like.values.in_cell(cell), abs=1e-12)


def test_doubling_split_aces_that_may_not_be_hit_is_worth_what_hoppe_gives():
    assert edge("6D S17") - edge("6D S17 DSA") == pytest.approx(0.08, abs=0.01)


def test_each_limit_on_doubling_costs_more():
    edges = [edge(f"1D S17 {rule}") for rule in ("DOA", "D8", "D9", "D10", "D11")]
    assert edges == sorted(set(edges))


def test_insurance_and_the_chance_of_a_deal_follow_the_shoe():
    values = solve(parse_rules("1D S17"), TINY_SHOE).values
    offer = Situation(("8", "8"), "A", legal=INSURANCE)
    assert values.value(offer, Action.INSURE) == pytest.approx(11 / 21 - 10 / 21 / 2)
    assert deal_chance(values.shoe, ("8", "2"), ()) == 0
    assert deal_chance(values.shoe, ("8", "K"), ("8",)) == pytest.approx(4 / 23 * 11 / 22)
