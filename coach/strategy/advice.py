"""The whole answer for one hand that a player typed."""

from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.strategy.explain import dispute, exception_reason, reasons
from coach.strategy.grading import Grader


class Advice(NamedTuple):
    """The fields of a hand's JSON report."""

    cards: tuple[str, ...]
    upcard: str
    hands: int
    total: int
    soft: bool
    action: Action
    legal: tuple[Action, ...]
    ev: dict[Action, float]
    reasons: list[str]


def advice_for(grader: Grader, situation: Situation) -> Advice:
    action, values = grader.play(situation), grader.values.of(situation)
    said = reasons(grader, situation)
    best = max(values, key=values.__getitem__)
    if warning := dispute(grader, situation):
        said.append(warning)
    elif values[best] > values[action]:
        said.append(exception_reason(grader, situation, best))
    cards, upcard, hands, legal, _ = situation
    return Advice(cards, upcard, hands, *situation.total, action, legal, values, said)
