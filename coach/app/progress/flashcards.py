"""The decisions worth a flashcard, each as one hand with its reasons."""

from random import Random
from typing import NamedTuple

from coach.app.home import Home
from coach.app.progress.student import Student, student_at
from coach.errors import OverridableError
from coach.game.actions import Action, Situation
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.mistakes import Mistake, MistakeReason, WrongPlay
from coach.practice.exam import clear_cut_hand
from coach.strategy.explain import reasons, solver_disagreement
from coach.strategy.table import Table


class Flashcard(NamedTuple):
    item: Item
    hand: Situation
    reasons: list[str]


def flashcards(home: Home, table: Table, *, weak: bool) -> list[Flashcard]:
    """Make a flashcard for each decision worth learning at this table, the commonest first.

    With `weak`, only for those that the player has missed lately or has not yet shown that they
    know. Raises if that leaves none.
    """
    with student_at(home, table) as student:
        memories = student.learner.memories
        if weak and not any(decision.item in memories for decision in student.decisions):
            raise OverridableError(
                "You have answered no hands yet.", "Run coach to practise first,"
            )
    if weak:
        wanted = [decision for decision in student.decisions if _is_weak(student, decision)]
    else:
        wanted = [decision for decision in student.decisions if _is_worth_a_card(decision)]
    if not wanted:
        raise OverridableError(
            "You have no weak hand left.", "Run coach each day to keep it that way,"
        )
    commonest_first = sorted(wanted, key=lambda decision: -decision.frequency)
    return [_make_flashcard(student, decision) for decision in commonest_first]


def _make_flashcard(student: Student, decision: Decision) -> Flashcard:
    """Choose an example hand for the decision, clear-cut if possible, and explain its play."""
    grader = student.grader
    groups = sorted(decision.openings or decision.groups, key=lambda group: -group.frequency)
    hands = [group.example for group in groups]
    hand = next(filter(grader.is_clear_cut, hands), None)
    hand = hand or clear_cut_hand(grader, decision, Random(0)) or hands[0]
    wrong_play = _likeliest_wrong_play(student.learner.mistakes(decision), hand)
    explanation = list(reasons(grader, hand, wrong_play))
    if warning := solver_disagreement(grader, hand):
        explanation.append(warning)
    return Flashcard(decision.item, hand, explanation)


def _likeliest_wrong_play(mistakes: list[Mistake], hand: Situation) -> Action:
    """The legal play among `mistakes` that a player is likeliest to make on this hand.

    Surrender is often second best where nobody would think of it, so there it is ranked least
    likely.
    """

    def unlikeliness(mistake: Mistake) -> tuple[bool, MistakeReason, float]:
        far_fetched = (
            mistake.play is Action.SURRENDER and mistake.reason > MistakeReason.NEXT_UPCARD
        )
        return far_fetched, mistake.reason, mistake.loss

    possible = [mistake for mistake in mistakes if mistake.play in hand.legal]
    return min(possible, key=unlikeliness).play


def _is_worth_a_card(decision: Decision) -> bool:
    """Whether a decision has a tempting wrong play, or else is neither obvious nor rare."""
    has_tempting_mistake = any(WrongPlay(decision, play).tempts for play in decision.costs)
    return has_tempting_mistake or not (decision.obvious or decision.rare)


def _is_weak(student: Student, decision: Decision) -> bool:
    """Whether the player missed this decision lately, or it matters and is not yet proven known."""
    memory = student.learner.memories.get(decision.item)
    missed = memory is not None and memory.missed_lately
    return missed or (_is_worth_a_card(decision) and not student.learner.is_shown_known(decision))
