"""Verdicts on a count or a bet."""

from collections.abc import Sequence

from rich.text import Text

from coach.game.money import dollars
from coach.learning.answer import Answer, Skill
from coach.practice.ports import Feedback, Tagged
from coach.strategy.prose import signed
from coach.ui.layout import NEAR, QUIET, Block

_CARD_WIDTH = 4
_FACTS = {
    Skill.RUNNING: "The running count is {}",
    Skill.DECKS: "Decks left: {}",
    Skill.TRUE: "The true count is {}",
    Skill.BET: "Bet {}",
}


def count_verdict(feedback: Feedback) -> str:
    answer = feedback.answer
    expected, chosen = _figures(answer)
    if answer.skill is Skill.BET and answer.right:
        return f"{'Allowed. You bet' if feedback.explanation.reasons else 'Right. Bet'} {chosen}."
    fact = _FACTS[answer.skill].format(expected)
    return f"Right. {fact}." if answer.right else f"Wrong. {fact}, not {chosen}."


def bet_correction(answer: Answer) -> str:
    """`$80, not $10`."""
    return ", not ".join(_figures(answer))


def _figures(answer: Answer) -> tuple[str, str]:
    return _figure(answer.skill, answer.expected), _figure(answer.skill, answer.chosen or "0")


def _figure(skill: Skill, text: str) -> str:
    if skill is Skill.BET:
        return dollars(round(100 * float(text)))
    return f"{round(float(text), 1):g}" if skill is Skill.DECKS else signed(int(text))


def _replayed(card: Tagged) -> dict[str, tuple[str, str]]:
    """What each row shows of the card, and in which style."""
    return {
        "card": (f"*{card.rank}", f"bold {NEAR}") if card.suspect else (card.rank, "bold"),
        "tag": (signed(card.tag), QUIET),
        "count": (signed(card.running), ""),
    }


def replay_block(cards: Sequence[Tagged], width: int) -> Block:
    """Each card over its tag and the count so far. A long run leaves the tags out."""
    across = max((width - 6) // _CARD_WIDTH, 1)
    rows = ["card", "tag", "count"] if len(cards) <= 3 * across else ["card", "count"]
    lines = []
    for start in range(0, len(cards), across):
        for row in rows:
            line = Text.assemble((f"{row:<5}", QUIET))
            for card in cards[start : start + across]:
                cell, style = _replayed(card)[row]
                line.append(f"{cell:>{_CARD_WIDTH}}", style)
            lines.append(line)
    return lines
