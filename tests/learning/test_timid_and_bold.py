"""The model starts from the mistakes that real people make, and soon tells which way one leans."""

from random import Random
from statistics import median

import pytest

from coach.game.actions import Action
from coach.learning.mistakes import Lean
from coach.practice.exam import choose_exam_hands
from tests.bench.beginners import first_soft_18, share_left
from tests.bench.timid import TIMID_KINDS
from tests.helpers import Player, grader_at, surveyed
from tests.learning.test_scheduler import Practice


def mistakes_expected(practice):
    """The timid ones and the bold ones, on the decisions that have not been asked."""
    learner = practice.learner
    expected = dict.fromkeys(Lean, 0.0)
    for decision in practice.decisions:
        if decision.item not in learner.memories:
            pairs = zip(learner.mistakes(decision), learner.mistake_chances(decision), strict=True)
            for mistake, chance in pairs:
                expected[mistake.lean] += chance
    return expected[Lean.TIMID], expected[Lean.BOLD]


@pytest.mark.parametrize(
    ("name", "play", "lean"),
    [
        ("hard 16 v 7", "stand", "timid"),
        ("hard 11 v 6", "hit", "timid"),
        ("3,3 v 7", "hit", "timid"),
        ("insurance", "insure", "timid"),
        ("hard 13 v 2", "hit", "bold"),
        ("10,10 v 6", "split", "bold"),
        ("hard 9 v 7", "double", "bold"),
    ],
)
def test_which_way_a_mistake_leans(name, play, lean):
    practice = Practice()
    mistakes = practice.learner.mistakes(practice.decision(name))
    assert [mistake.lean for mistake in mistakes if mistake.play == play] == [lean]


@pytest.mark.parametrize("table", ["online", "shoe-h17"])
def test_four_in_five_of_a_new_players_mistakes_are_expected_to_be_timid(table):
    """Carlin and Robinson, 2009, found 80% of 423 misplays in a casino to be too conservative."""
    timid, bold = mistakes_expected(Practice(table))
    assert timid / (timid + bold) == pytest.approx(0.8, abs=0.04)


def boldly(grader, hand):
    """Draws to 18, and doubles or splits whenever there is an excuse."""
    if Action.SPLIT in hand.legal:
        return Action.SPLIT
    if hand.is_insurance or grader.play(hand) in (Action.DOUBLE, Action.SURRENDER):
        return grader.play(hand)
    if Action.DOUBLE in hand.legal and 8 <= hand.state.points <= 11:
        return Action.DOUBLE
    return Action.HIT if hand.state.points < 18 else grader.play(hand)


@pytest.mark.parametrize("seed", range(3))
def test_a_dozen_answers_tell_a_timid_player_from_a_bold_one(seed):
    cautious, daring = Practice(), Practice()
    timid_at_first, bold_at_first = mistakes_expected(cautious)
    cautious.run(TIMID_KINDS[0](cautious.grader, Random(0)).play, 12, seed)
    daring.run(lambda hand: boldly(daring.grader, hand), 12, seed)
    timid, bold = mistakes_expected(cautious)
    assert timid > 1.25 * timid_at_first
    assert timid > 4 * bold
    timid, bold = mistakes_expected(daring)
    assert bold > 1.25 * bold_at_first
    assert bold > timid


@pytest.mark.parametrize("table", ["online", "free-bet"])
def test_soft_18_against_a_9_or_a_10_is_asked_early(table):
    grader = grader_at(table)
    beginner = Player(TIMID_KINDS[0](grader, Random(0)).play)  # whose other mistakes cost far more
    assert median(first_soft_18(grader, beginner, seed) for seed in range(10)) <= 60


@pytest.mark.parametrize("table", ["online", "shoe-h17"])
def test_it_is_in_every_short_exam(table):
    grader = grader_at(table)
    for seed in range(3):
        paper = choose_exam_hands(grader, surveyed(grader).decisions, 40, Random(seed))
        assert any(h.state[:2] == (18, True) and h.upcard in ("9", "10") for h in paper)


def test_a_held_out_timid_beginner_is_left_with_a_fifth_of_the_loss_at_most():
    kind = next(kind for kind in TIMID_KINDS if kind.held_out)
    assert share_left(kind, seeds=2) <= 0.2
