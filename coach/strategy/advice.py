"""The whole answer for one hand that a player typed."""

import re
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.actions import Action, Situation, impossibility, situation_at
from coach.game.cards import parse_ranks, parse_upcard
from coach.strategy.chart import Kind, Row, two_card_hands
from coach.strategy.explain import dispute, exception_reason, reasons
from coach.strategy.grading import Grader
from coach.strategy.labels import parse_rows, tidy
from coach.strategy.values import deal_chance


class Advice(NamedTuple):
    """The fields of `coach hand --json`."""

    cards: tuple[str, ...]
    upcard: str
    hands: int
    total: int
    soft: bool
    action: Action
    legal: tuple[Action, ...]
    ev: dict[Action, float]
    reasons: list[str]


def read_hand(grader: Grader, cards: str, upcard: str, hands: int) -> Situation:
    """The decision that the typed cards pose. For a total, two cards stand in."""
    rank = parse_upcard(upcard)
    if row := _typed_total(cards):
        situation = _stand_in(grader, row, rank, hands)
    else:
        situation = situation_at(grader.rules, parse_ranks(cards), rank, hands)
    if error := impossibility(grader.rules, situation):
        raise error
    return situation


def advice_for(grader: Grader, situation: Situation) -> Advice:
    action, values = grader.chart.play(situation), grader.values.of(situation)
    said = reasons(grader, situation)
    best = max(values, key=values.__getitem__)
    if warning := dispute(grader, situation):
        said.append(warning)
    elif values[best] > values[action]:
        said.append(exception_reason(grader, situation, best))
    cards, upcard, hands, legal, _ = situation
    return Advice(cards, upcard, hands, *situation.total, action, legal, values, said)


def _typed_total(text: str) -> Row | None:
    match = re.fullmatch(r"(hard|soft|h|s)?[ -]?(\d{1,2})", tidy(text), re.ASCII)
    if not match or (not match[1] and int(match[2]) > 21):  # 88 and 97 are two cards
        return None
    rows = parse_rows(text)
    if not rows or rows[0].kind is Kind.PAIRS:
        raise CoachError(
            f"{quoted(text)} is not a total with a decision.",
            "Use hard 4-20 or soft 12-20, or give the cards.",
        )
    return rows[0]


def _stand_in(grader: Grader, row: Row, upcard: str, hands: int) -> Situation:
    """The likeliest two cards for which the chart's play is best."""
    rules = grader.rules
    # The low card leads after a split, so that soft 18 is not taken for a split ace.
    candidates = [
        situation_at(rules, cards if hands == 1 else cards[::-1], upcard, hands)
        for cards in two_card_hands(row)
    ]
    possible = [hand for hand in candidates if not impossibility(rules, hand)]
    return max(
        possible,
        key=lambda hand: (grader.is_clear_cut(hand), deal_chance(rules, hand.cards, (upcard,))),
        default=candidates[0],
    )
