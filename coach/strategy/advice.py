"""The full advice for one hand that a player typed: the play, its figures and its reasons."""

from collections.abc import Mapping
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.strategy.explain import exception_reason, reasons, solver_disagreement, stakes_note
from coach.strategy.grading import Grader


class Advice(NamedTuple):
    """The right play for one hand, and why. These are also the fields of its JSON report."""

    cards: tuple[str, ...]
    upcard: str
    hands: int
    total: int
    soft: bool
    action: Action
    legal: tuple[Action, ...]
    ev: dict[Action, float]  # each legal action's expected value, in initial bets
    reasons: list[str]
    outcomes: Mapping[Action, dict[str, float]] = {}  # the chances to win, push and lose


def advice_for(grader: Grader, situation: Situation, played: Action | None = None) -> Advice:
    """The chart's play for a hand, with every legal action's figures and the reasons.

    If the player has `played` another action, the reasons compare the chart's play with that one.
    """
    action = grader.play(situation)
    values = grader.values.of(situation)
    sentences = reasons(grader, situation, played)
    # Advice gives every action's figures, so its note on stakes must cover them all. That note
    # replaces the one that covers only the chart's play and the one played.
    if full_note := stakes_note(grader, situation, chosen=None):
        partial_note = stakes_note(grader, situation, played)
        sentences = [sentence for sentence in sentences if sentence != partial_note]
        sentences.append(full_note)
    best = max(values, key=values.__getitem__)
    if warning := solver_disagreement(grader, situation):
        sentences.append(warning)
    elif values[best] > values[action]:
        sentences.append(exception_reason(grader, situation, best))
    outcomes = grader.values.outcomes(situation)
    return Advice(
        cards=situation.cards,
        upcard=situation.upcard,
        hands=situation.hands,
        total=situation.state.points,
        soft=situation.state.soft,
        action=action,
        legal=situation.legal,
        ev=values,
        reasons=sentences,
        outcomes={play: chances._asdict() for play, chances in outcomes.items()},
    )
