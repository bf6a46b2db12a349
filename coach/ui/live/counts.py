"""What the front ends show for a count or a bet: the tray, the questions and the verdicts."""

from collections.abc import Sequence

from rich.text import Text

from coach.game.cards import ranks_of
from coach.learning.answer import Skill
from coach.practice import ports
from coach.strategy.prose import signed
from coach.ui.layout import NEAR, QUIET, Block, text
from coach.ui.live.tray import tray_line
from coach.ui.phrases import expected_and_chosen

_FACTS = {
    Skill.RUNNING: "The running count is {}",
    Skill.DECKS: "Decks left: {}",
    Skill.TRUE: "The true count is {}",
    Skill.BET: "Bet {}",
}


def shuffled(news: ports.Shuffled) -> str:
    return f"Shuffled: count from {signed(news.start)}."


def count_question(prompt: ports.CountPrompt) -> str:
    match prompt:
        case ports.RunningCountPrompt(groups):
            return "Running count" if groups else "Count check. Running count"
        case ports.DecksLeftPrompt(tray):
            return f"Decks left, of {tray.decks}"
        case ports.TrueCountPrompt():
            return "True count"


def count_facts(prompt: ports.CountPrompt, style: str = "") -> Block:
    """All that there is to go on, at once."""
    match prompt:
        case ports.RunningCountPrompt(groups):
            return [text("  ".join(",".join(ranks_of(group)) for group in groups))] * bool(groups)
        case ports.DecksLeftPrompt(tray):
            return [tray_line(tray)]
        case ports.TrueCountPrompt(running, decks_left):
            return [text(f"Running count {signed(running)}, decks left {decks_left:g}", style)]


def counters_verdict(feedback: ports.Feedback) -> str:
    answer = feedback.answer
    expected, chosen = expected_and_chosen(answer)
    if answer.skill is Skill.BET and answer.right:
        return f"{'Allowed. You bet' if feedback.explanation.reasons else 'Right. Bet'} {chosen}."
    fact = _FACTS[answer.skill].format(expected)
    return f"Right. {fact}." if answer.right else f"Wrong. {fact}, not {chosen}."


def _replayed(card: ports.CountedCard) -> dict[str, tuple[str, str]]:
    """What each row shows of the card, and in which style."""
    return {
        "card": (f"*{card.rank}", f"bold {NEAR}") if card.suspect else (card.rank, "bold"),
        "tag": (signed(card.tag), QUIET),
        "count": (signed(card.running), ""),
    }


def replay_block(cards: Sequence[ports.CountedCard], width: int) -> Block:
    """Each card over its tag and the count so far. A long run leaves the tags out."""
    room = 6 if any(card.tag % 1 for card in cards) else 4
    across = max((width - 6) // room, 1)
    rows = ["card", "tag", "count"] if len(cards) <= 3 * across else ["card", "count"]
    lines = []
    for start in range(0, len(cards), across):
        for row in rows:
            line = Text.assemble((f"{row:<5}", QUIET))
            for card in cards[start : start + across]:
                cell, style = _replayed(card)[row]
                line.append(f"{cell:>{room}}", style)
            lines.append(line)
    return lines
