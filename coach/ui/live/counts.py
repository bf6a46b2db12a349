"""What the front ends show for a count or a bet: the tray, the questions and the verdicts."""

from collections.abc import Sequence

from rich.text import Text

from coach.game.cards import ranks_of
from coach.learning.answer import Skill
from coach.practice import ports
from coach.strategy.prose import format_signed
from coach.ui.layout import NEAR, QUIET, Block, text
from coach.ui.live.tray import tray_line
from coach.ui.phrases import expected_and_chosen

# How the right answer is stated, for each kind of question.
_RIGHT_ANSWER_TEMPLATES = {
    Skill.RUNNING: "The running count is {}",
    Skill.DECKS: "Decks left: {}",
    Skill.TRUE: "The true count is {}",
    Skill.BET: "Bet {}",
}


def shuffle_message(event: ports.Shuffled) -> str:
    """The message that the shoe was shuffled, with the number that the count restarts from."""
    return f"The cards are shuffled. Count from {format_signed(event.start)}."


def count_question(prompt: ports.CountPrompt) -> str:
    """The words that ask for a count, such as `Running count` or `Decks left, of 6`."""
    match prompt:
        case ports.RunningCountPrompt(groups):
            return "Running count" if groups else "Count check. Running count"
        case ports.DecksLeftPrompt(tray):
            return f"Decks left, out of {tray.decks}"
        case ports.TrueCountPrompt():
            return "True count"


def count_facts(prompt: ports.CountPrompt, style: str = "") -> Block:
    """The lines that a count is worked out from: the cards, the discard tray or the figures."""
    match prompt:
        case ports.RunningCountPrompt(groups):
            if not groups:
                return []
            return [text("  ".join(",".join(ranks_of(group)) for group in groups))]
        case ports.DecksLeftPrompt(tray):
            return [tray_line(tray)]
        case ports.TrueCountPrompt(running, decks_left):
            return [
                text(f"Running count {format_signed(running)}, decks left {decks_left:g}", style)
            ]


def counting_verdict(feedback: ports.Feedback) -> str:
    """The verdict on a count or a counter's bet: `Wrong. The true count is +2, not +3.`"""
    answer = feedback.answer
    expected, chosen = expected_and_chosen(answer)
    if answer.skill is Skill.BET and answer.right:
        if feedback.explanation.reasons:
            return f"Allowed. You bet {chosen}."
        return f"Right. You bet {chosen}."
    fact = _RIGHT_ANSWER_TEMPLATES[answer.skill].format(expected)
    return f"Right. {fact}." if answer.right else f"Wrong. {fact}, not {chosen}."


def _replay_cells(card: ports.CountedCard) -> dict[str, tuple[str, str]]:
    """The text and style of one card's column in the table that goes back over a running count.

    The keys are `card`, `tag` and `count`. A card whose miscount would explain the player's wrong
    answer is starred.
    """
    return {
        "card": (f"*{card.rank}", f"bold {NEAR}") if card.suspect else (card.rank, "bold"),
        "tag": (format_signed(card.tag), QUIET),
        "count": (format_signed(card.running), ""),
    }


def replay_block(cards: Sequence[ports.CountedCard], width: int) -> Block:
    """Replay a count as a table: each card, over its tag and the running count after it.

    The tags are left out if the cards wrap onto more than three lines.
    """
    cell_width = 6 if any(card.tag % 1 for card in cards) else 4
    per_line = max((width - 6) // cell_width, 1)
    rows = ["card", "tag", "count"] if len(cards) <= 3 * per_line else ["card", "count"]
    lines = []
    for start in range(0, len(cards), per_line):
        for row in rows:
            line = Text.assemble((f"{row:<5}", QUIET))
            for card in cards[start : start + per_line]:
                cell, style = _replay_cells(card)[row]
                line.append(f"{cell:>{cell_width}}", style)
            lines.append(line)
    return lines
