"""A seeded sweep that holds each kind of claim to the values and rules that it speaks of.

COACH_SWEEP multiplies the number of tables.
"""

import os
import re
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from coach.app.counting.systems import find_system
from coach.app.solutions import grader_for, solution_for
from coach.counting.betting.bets import Bets
from coach.counting.model.frequencies import estimate_count_frequencies
from coach.counting.model.values import SolvedShoes, shoes_to_solve
from coach.counting.strategy import CountingStrategy
from coach.game.bet import Bet
from coach.game.cards import VALUE
from coach.game.money import cash
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.hand_groups import find_hand_groups
from coach.practice.chart_lessons import ChartLesson, lesson_page
from coach.practice.primer import primer
from coach.strategy.advice import advice_for
from coach.strategy.chart import CELLS, Chart, situation_in_cell, two_card_hands
from coach.strategy.explain import reasons
from coach.strategy.lessons import lessons_of
from coach.strategy.table import Table
from coach.strategy.values import dealer_blackjack_chance
from tests.helpers import here, random_rules, stacked_shoe

SCALE = int(os.environ.get("COACH_SWEEP", "1"))


def grader_with(rules, chart=None):
    return grader_for(here(), Table("", "", rules, chart or solution_for(here(), rules).chart))


def rule_claims(rules):
    """For each phrase that names a rule, whether it is this table's."""
    totals = rules.double_on.replace("-", "(-| to )").replace("hard", "totals")
    return {
        "no hole card": rules.hole_card in ("enhc", "obo", "obbo", "bb+1"),
        "no peek under a ten": rules.hole_card == "peek-ace",
        "takes the second bet": rules.hole_card in ("enhc", "peek-ace", "obbo"),
        "only the first bet": rules.hole_card == "obo",
        "no double after": not rules.double_after_split,
        "not after a split": not rules.double_after_split,
        "may double after": rules.double_after_split,
        "no double on a split ace": not rules.double_split_aces,
        "may not be hit|only one card at": not rules.hit_split_aces,
        "early surrender": rules.surrender.startswith("early"),
        "late surrender": rules.surrender == "late",
        "not against an ace": rules.surrender == "early-except-ace",
        "whole bet after a surrender|unless the dealer makes": rules.surrender == "late"
        and rules.hole_card != "peek",
        "does not offer it|has no surrender\\b(?! ag)": rules.surrender == "none",
        "spares a double": rules.hole_card in ("obbo", "bb+1"),
        "charlie": rules.charlie,
        "dealer.s 22|exactly 22": rules.dealer_22_pushes,
        "free": rules.free_bets,
        "doubling later|even after a hit": rules.double_after_hit,
        "only on two cards|with just two cards": not rules.double_after_hit,
        "three cards or more": not (rules.double_after_hit or rules.charlie),
        "even money": rules.blackjack_pays == 1.5,
        "stands on every 17": not rules.dealer_hits_soft_17,
        "takes every bet, even": rules.hole_card in ("enhc", "peek-ace"),
        "one bet from each": rules.hole_card == "obbo",
        "one bet in all": rules.hole_card == "bb+1",
        "stays face down|called peeking": rules.has_hole_card,
        "may not double after": not rules.double_after_split,
        "on soft 17 too": rules.dealer_hits_soft_17,
        f"only on hard (?!{totals}\\b)": False,
    }


def best_with(hand, rules, **changes):
    worth = solution_for(here(), replace(rules, **changes)).values.of(hand)
    return max(worth, key=worth.get)


def hand_claims(values, hand, play):
    """For each phrase about a hand, a test of it."""
    rules, worth, ends = values.rules, values.of(hand), values.outcomes(hand)
    flipped = {"double_after_split": not rules.double_after_split, "double_split_aces": False}
    return {
        "half the bet": lambda: worth["surrender"] == pytest.approx(-0.5),
        "whole bet after": lambda: worth["surrender"] < -0.5,
        "loses more than that|playing on loses more": lambda: play == "surrender",
        "does better than that|playing on does better": lambda: worth[play] > worth["surrender"],
        "likely": lambda: ends[play].win > 0.5,
        "win more often than you lose|so bet more": lambda: ends[play].win > ends[play].lose,
        "mostly lose": lambda: min(ends["hit"].lose, ends["stand"].lose) > 0.5,
        "loses more than it wins": lambda: ends[play].lose > ends[play].win,
        "far enough ahead": lambda: worth[play] >= 0,
        "loses less|lose here on average": lambda: worth[play] < 0,
        "does better as it is": lambda: play == "stand",
        "unless you bust": lambda: (
            sum(map(VALUE.get, hand.cards)) > 11 or len(hand.cards) + 2 == rules.charlie
        ),
        "a loss costs you nothing": lambda: hand.free,
        "lose only your first bet": lambda: "double" in hand.free_plays and not hand.free,
        "cannot bust": lambda: hand.state.soft or hand.state.points <= 11,
        "wins only if the dealer busts": lambda: hand.state.points < 17,
        "high upcard": lambda: hand.upcard not in "23456",
        "shows 2 to 6|upcard is weak": lambda: hand.upcard in "23456",
        "this double is free": lambda: len(hand.cards) == 2 and hand.state.points in (9, 10, 11),
        "this split is free": lambda: hand.cards[0] != "10",
        "only wins count|no better than a loss|risks none|none of your money": lambda: hand.free,
        "within reach": lambda: (
            sum(map(VALUE.get, hand.cards)) + rules.charlie - len(hand.cards) <= 21
        ),
        "one more card makes|one card away": lambda: len(hand.cards) == rules.charlie - 1,
        "two more cards make": lambda: len(hand.cards) == rules.charlie - 2,
        "too many cards bust": lambda: not hand.state.soft and hand.state.points > 11,
        "dealer's blackjack": lambda: hand.upcard in ("10", "A") and not rules.peeks(hand.upcard),
        "pays only because": lambda: best_with(hand, rules, **flipped) != "split",
        "this split does not pay": lambda: best_with(hand, rules, **flipped) == "split",
        "why you do not": lambda: (
            best_with(hand, rules, hole_card=type(rules.hole_card)("obo")) in ("double", "split")
        ),
    }


def false_claims(sentences, rules, values=None, hand=None, play=None):
    said = " ".join(sentences).lower()
    false = [claim for claim, true in rule_claims(rules).items() if not true and makes(claim, said)]
    if hand:
        tests = hand_claims(values, hand, play).items()
        false += [claim for claim, test in tests if makes(claim, said) and not test()]
    return false


@cache
def makes(claim, said):
    return bool(re.search(claim, said))


def check_chances(values, hand, said):
    for action, (win, push, lose) in values.outcomes(hand).items():
        assert all(0 <= chance <= 1 for chance in (win, push, lose)), (hand, action)
        assert win + push + lose == pytest.approx(1)
        plain = (2 if action == "double" else 1) * (win - lose)
        if not re.search(
            "lose just one|rough|a loss costs you nothing|free double loses|doubling later", said
        ):
            assert plain == pytest.approx(values.value(hand, action), abs=1e-6), (hand, action)


def hands_at(grader):
    return [group.example for group in find_hand_groups(grader, off_chart=True)[:-1]]


def some_tables(test):
    return pytest.mark.parametrize(
        ("seed", "rare"), [*product(range(5 * SCALE), [False]), *product(range(4 * SCALE), [True])]
    )(test)


@some_tables
def test_reasons(seed, rare):
    rules = random_rules(Random(seed), rare=rare)
    grader = grader_with(rules)
    for hand in hands_at(grader):
        play, worth = grader.play(hand), grader.values.of(hand)
        advice = advice_for(grader, hand).reasons
        check_chances(grader.values, hand, " ".join(advice))
        misses = [
            reasons(grader, hand, other) for other in hand.legal if worth[other] < worth[play]
        ]
        for said in {tuple(sentences) for sentences in (advice, *misses)}:
            assert not false_claims(said, rules, grader.values, hand, play), (rules, hand, said)

        opening = len(hand.cards) == 2 and hand.hands == 1 and worth[play] == max(worth.values())
        if opening and "split" in hand.legal and not hand.free_plays:
            flipped = {"double_after_split": not rules.double_after_split}
            other = best_with(hand, rules, double_split_aces=False, **flipped)
            named = re.search("double after (it|split)", " ".join(advice))
            assert bool(named) == ((other == "split") != (play == "split")), (rules, hand)
        if (
            opening
            and dealer_blackjack_chance(grader.values.shoe, hand)
            and rules.hole_card == "enhc"
        ):
            other = best_with(hand, rules, hole_card=type(rules.hole_card)("obo"))
            if other == "double" != play:
                assert "no hole card" in " ".join(advice), (rules, hand)


@some_tables
def test_lessons_and_the_primer(seed, rare):
    rng = Random(seed)
    rules = random_rules(rng, rare=rare)
    for reading in primer(grader_with(rules).table, 1000):
        said = [words for one in reading.questions for words in (one.question, one.why)]
        said += [words for page in reading.extra_pages for words in page.paragraphs]
        for guided in reading.rounds:
            said += [words for turn in guided.turns for words in (turn.coaching, turn.why)]
            said += guided.afterwards
            check_guided_round(guided, grader_with(rules))
        assert not false_claims(said, rules), (rules, reading)

    values, best, _ = solution_for(here(), rules)
    edited = Chart({**best.codes, **{cell: rng.choice("HS") for cell in rng.sample(CELLS, 5)}})
    for chart in (best, edited):
        grader = grader_with(rules, chart)
        lessons = lessons_of(chart, rules)
        rng.shuffle(lessons)
        for place, lesson in enumerate(lessons):
            alone = ChartLesson([lesson], {lesson.key: lesson}, lessons[:place], 0, 0)
            page = lesson_page(grader, alone, *alone.parts([]), 1000)
            check_lesson(lesson, page, values)
            shown = page.highlight
            assert all(shown.chart[cell] == chart[cell] for cell in set(CELLS) - set(shown.later))
        together = ChartLesson(lessons, {one.key: one for one in lessons}, [], 0, 0)
        for part in together.parts([]):
            listing = lesson_page(grader, together, part, 1000).paragraphs
            for lesson, said in zip(part.rules.values(), listing, strict=True):
                assert any(lesson.when) or ("disagrees" in said) == is_beaten(lesson, values)


def check_guided_round(guided, grader):
    """Each play that it insists on is the best, and what it says of the hand and its end is so."""
    rules, values = grader.rules, grader.values
    shoe = stacked_shoe(rules, ",".join(guided.ranks_in_shoe_order(rules)), Random(0))
    round_ = Round(rules, shoe, 1000)
    for turn in guided.turns:
        hand = round_.situation
        if not hand.is_insurance:
            worth = {play: v for play, v in values.of(hand).items() if play in guided.offered}
            assert max(worth, key=worth.get) is turn.play, (rules, turn)
            assert not false_claims([turn.why], rules, values, hand, turn.play), (rules, turn)
        if total := re.search(
            r"(?:[Yy]ou (?:still )?have|makes?|this is soft) (\d+)", turn.coaching
        ):
            assert int(total[1]) == hand.state.points, turn
        if "three times in four" in turn.coaching:
            ends = values.outcomes(hand)
            assert 0.68 < min(ends["hit"].lose, ends["stand"].lose) < 0.82, rules
        if "loses even more often" in guided.afterwards[0]:
            assert values.outcomes(hand)["stand"].lose > values.outcomes(hand)["hit"].lose
        round_.apply(Move(turn.play))
    assert " ".join(card.rank for card in round_.view.dealer) == guided.dealer
    net, said = round_.settlement.net, " ".join(guided.afterwards)
    results = {
        r"win \$10 more|[Ss]o you win|20 beats 18|would have lost\. Always": 1000,
        r"gain \$20|both of these beat": 2000,
        "called a push|only a push": 0,
        "lost half": -500,
        "you lose": -1000,
        "full 3:2": 1500,
    }
    assert all(net == cents for words, cents in results.items() if re.search(words, said)), said
    assert "here, $" not in said or f"here, {cash(net)}." in said


def is_beaten(lesson, values):
    worths = [values.in_cell(cell) for cell in lesson.cells]
    return any(max(worth.values()) > worth[lesson.action] for worth in worths)


def check_lesson(lesson, page, values):
    rules, said = values.rules, " ".join(page.paragraphs)
    if any(lesson.when):
        assert not false_claims([said], rules), (rules, page)
        return
    assert ("disagrees" in said) == is_beaten(lesson, values), (rules, page)
    if "three cards" in said:
        assert all(row.number > {"hard": 5, "soft": 12}.get(row.kind, 99) for row in lesson.rows)
    example = re.search(r"you have (.+?) against an? (\w+)\.", said.replace("an ace.", "an A."))
    for cell in lesson.cells:
        if str(cell.row) != "soft 12" and (
            not example or str(cell) == " v ".join(example.groups())
        ):
            hands = [situation_in_cell(rules, cell, cards) for cards in two_card_hands(cell.row)]
            false = [false_claims([said], rules, values, hand, lesson.action) for hand in hands]
            assert not all(false), (rules, page.title, said, cell, false)


@pytest.mark.parametrize("seed", range(SCALE))
def test_counts(seed):
    rng = Random(seed)
    rules, system = random_rules(rng), find_system(here(), rng.choice(["hi-lo", "zen", "hi-opt-1"]))
    basic = grader_with(rules)
    shoes = SolvedShoes(
        system,
        estimate_count_frequencies(system, rules),
        [solution_for(here(), rules, shoe) for shoe in shoes_to_solve(rules, system)],
    )
    counting = CountingStrategy(
        basic.table, basic.solution, shoes, [], Bets.from_steps(((0, Bet(100)),)), [], 2
    )
    for hand in hands_at(basic):
        count = rng.choice([-40, 40, rng.randint(-25, 25), rng.randint(-8, 8)])
        said = [*counting.reasons(hand, count), *counting.notes_on_values(hand, count)]
        check_chances(counting.grader_at(count).values, hand, " ".join(said))
        assert not false_claims(said, rules), (rules, hand, said)
        assert ("no figures beyond" in " ".join(said)) == (abs(count) > 2 * system.true_counts[-1])
