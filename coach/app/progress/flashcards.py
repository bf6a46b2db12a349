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
from coach.strategy.explain import dispute, reasons
from coach.strategy.table import Table


class Flashcard(NamedTuple):
    item: Item
    hand: Situation
    reasons: list[str]


def flashcards(home: Home, table: Table, *, weak: bool) -> list[Flashcard]:
    """With `weak`, only what the player has missed lately or has not yet shown known."""
    with student_at(home, table) as student:
        if weak and not any(d.item in student.learner.memories for d in student.decisions):
            raise OverridableError("You have answered no hands yet.", "Practise first with coach,")
    wanted = [d for d in student.decisions if (_is_weak(student, d) if weak else _matters(d))]
    if not wanted:
        raise OverridableError("You have no weak hand left.", "Keep it so with coach,")
    grader, cards = student.grader, []
    for decision in sorted(wanted, key=lambda decision: -decision.frequency):
        groups = sorted(decision.openings or decision.groups, key=lambda group: -group.frequency)
        hands = [group.example for group in groups]
        hand = next(filter(grader.is_clear_cut, hands), None)
        hand = hand or clear_cut_hand(grader, decision, Random(0)) or hands[0]
        said = reasons(grader, hand, _likeliest(student.learner.mistakes(decision), hand))
        cards.append(
            Flashcard(decision.item, hand, [*said, *filter(None, [dispute(grader, hand)])])
        )
    return cards


def _likeliest(mistakes: list[Mistake], hand: Situation) -> Action:
    """The play to argue against. Surrender is often second best where nobody would think of it."""

    def unlikeliness(mistake: Mistake) -> tuple[bool, MistakeReason, float]:
        far_fetched = (
            mistake.play is Action.SURRENDER and mistake.reason > MistakeReason.NEXT_UPCARD
        )
        return far_fetched, mistake.reason, mistake.loss

    return min((m for m in mistakes if m.play in hand.legal), key=unlikeliness).play


def _matters(decision: Decision) -> bool:
    tempts = any(WrongPlay(decision, play).tempts for play in decision.costs)
    return tempts or not (decision.obvious or decision.rare)


def _is_weak(student: Student, decision: Decision) -> bool:
    memory = student.learner.memories.get(decision.item)
    missed = memory is not None and memory.missed_lately
    return missed or (_matters(decision) and not student.learner.is_shown(decision))
