from random import Random

import pytest

from coach.app.solutions import grader_for, solution_for
from coach.game.actions import Action, impossible_hand_error, situation_at
from coach.game.cards import RANKS, VALUE
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.strategy.chart import CELLS, CODES, Cell, Chart, Row, RowKind
from coach.strategy.explain import reasons, solver_disagreement
from coach.strategy.grading import Grader
from coach.strategy.table import Table
from tests.helpers import grader_at, hand, here, load, points, random_rules


@pytest.mark.parametrize("name", ["online", "casino", "single-deck", "european"])
def test_every_grade_follows_from_the_reference_values(name):
    grader = grader_at(name)
    for cards, values in load(f"reference/{name}")["ev"].items():
        situation = hand(grader.rules, cards)
        for action, value in values.items():
            result, expected, cost = grader.grade(situation, Action(action))
            loss = values[expected] - value
            assert result == (
                "correct" if action == expected else "wrong" if loss > 0 else "exception"
            )
            assert cost == pytest.approx(max(loss, 0), abs=1e-7)


@pytest.mark.parametrize(
    ("table", "cards", "action", "result"),
    [
        ("online", "4,5,7 v 10", "stand", "exception"),
        ("casino", "7,8 v 10", "hit", "exception"),
        ("online", "7,8 v 10", "hit", "wrong"),
    ],
)
def test_a_play_that_beats_the_chart_is_never_wrong(table, cards, action, result):
    grader = grader_at(table)
    assert grader.grade(hand(grader.rules, cards), Action(action)).result == result


def test_insurance_is_priced_by_the_tens_left():
    grader = grader_at()
    offer = hand(grader.rules, "A,K v A")._replace(legal=(Action.INSURE, Action.DECLINE))
    loss = 0.5 * (286 - 2 * 127) / 413
    assert grader.grade(offer, Action.INSURE) == ("wrong", "decline", pytest.approx(loss))
    assert grader.grade(offer, Action.INSURE, share=0.4).cost == pytest.approx(0.4 * loss)


def test_a_double_for_less_is_valued_at_the_amount_staked():
    grader, values = grader_at("casino"), load("reference/casino")["ev"]["5,6 v 5"]
    verdict = grader.grade(hand(grader.rules, "6,5 v 5"), Action.DOUBLE, share=0.4)
    assert verdict == ("wrong", "double", pytest.approx(0.3 * values["double"]))


def test_a_short_bankroll_makes_the_fallback_the_play():
    grader = grader_at("casino")
    eleven = hand(grader.rules, "6,5 v 5", spare=0.4)
    assert grader.grade(eleven, Action.HIT).result == "correct"
    assert grader.grade(eleven, Action.DOUBLE, share=0.4) == ("exception", "hit", 0)
    # Here a double gives up a second card, which a small extra stake cannot pay for.
    assert (
        grader.grade(hand(grader.rules, "A,2 v 5", spare=0.1), Action.DOUBLE, 0.1).result == "wrong"
    )


def test_a_double_for_nothing_more_is_one_card_and_stand_at_obo():
    values = load("reference/obo-early")["ev"]
    grader = grader_at("6D S17 OBO ES")
    # Hitting hard 20 can only end the hand too, so the two must be worth the same.
    nothing_more = grader.values.value(hand(grader.rules, "10,10 v A"), Action.DOUBLE, share=0)
    assert nothing_more == pytest.approx(values["10,10 v A"]["hit"], abs=1e-7)


def test_running_out_of_time_is_wrong_and_free():
    grader = grader_at()
    assert grader.grade(hand(grader.rules, "10,6 v 7"), None) == ("wrong", "hit", None)


@pytest.mark.parametrize("seed", range(12))
def test_every_reachable_situation_resolves_under_any_rules_and_any_chart(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    for_totals = [code for code in CODES if Action.SPLIT not in CODES[code]]
    scrambled = {
        c: rng.choice(list(CODES) if c.row.kind is RowKind.PAIRS else for_totals) for c in CELLS
    }
    solution = solution_for(here(), rules)
    tables = [Table("", "", rules, chart) for chart in (solution.chart, Chart(scrambled))]
    # `grader_for` prices each scrambled cell, which takes seconds, so one seed has to do for that.
    graders = [Grader(one, solution) if seed else grader_for(here(), one) for one in tables]
    shoe = Shoe(rules.decks, rng)
    for _ in range(500):
        round_ = Round(rules, shoe, 100, bankroll=rng.choice([100, 150, 250, 10_000]))
        while situation := round_.situation:
            action = (
                Action.SPLIT if Action.SPLIT in situation.legal else rng.choice(situation.legal)
            )
            for grader in graders:
                result, expected, cost = grader.grade(
                    situation, action, round_.stake_fraction(Move(action))
                )
                assert expected in situation.legal
                assert (cost > 0) == (result == "wrong")
                assert reasons(grader, situation)
            assert solver_disagreement(graders[0], situation) is None
            round_.apply(Move(action))
        shoe.clear_table(rules.penetration)


def cell_play(chart, situation):
    """The first action on offer in the hand's cell, read without the grader."""
    total, soft = points(situation.cards)
    if Action.SPLIT in situation.legal:
        row = Row(RowKind.PAIRS, VALUE[situation.cards[0]])
    else:
        row = Row(RowKind.SOFT if soft else RowKind.HARD, total)
    offered = [a for a in situation.legal if a is not Action.DOUBLE or situation.spare >= 1]
    code = chart[Cell(row, VALUE[situation.upcard])]
    return offered, next((action for action in CODES[code] if action in offered), None)


@pytest.mark.parametrize("seed", range(12))
def test_the_expected_play_is_a_cells_or_the_best_by_value(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    grader = grader_for(here(), Table("", "", rules, solution_for(here(), rules).chart))
    by_value = 0
    for _ in range(4000):
        first = rng.choice([*RANKS, *"AAAA"])
        cards = (
            first,
            rng.choice([first, rng.choice(RANKS)]),
            *rng.sample(RANKS, rng.random() < 0.2),
        )
        hands, spare = rng.choice([1, 1, 2, 3, 4]), rng.choice([0, 0.4, 1, 50])
        situation = situation_at(rules, cards, rng.choice(RANKS), hands, spare)
        if impossible_hand_error(rules, situation) or points(cards)[0] == 21:
            continue
        offered, play = cell_play(grader.chart, situation)
        with_money = situation_at(rules, cards, situation.upcard, hands).legal
        if play is None or (Action.SPLIT in with_money and Action.SPLIT not in offered):
            play = max(offered, key=grader.values.of(situation).get)
            by_value += 1
        assert grader.grade(situation, play) == ("correct", play, 0), situation
    assert by_value > 100
