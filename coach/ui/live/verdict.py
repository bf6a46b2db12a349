"""A verdict on the screen."""

from coach.game.money import USUAL_BET
from coach.practice.ports import Feedback
from coach.ui import phrases
from coach.ui.layout import BAD, GOOD, NEAR, Block, drawn, text
from coach.ui.live.counting import replay_block
from coach.ui.reports.hand import prospect_table


def verdict_block(feedback: Feedback, width: int) -> Block:
    answer, why = feedback.answer, feedback.explanation
    if answer.right:
        mark, style = "✓", GOOD
    else:
        mark, style = ("~", NEAR) if phrases.is_near_miss(answer) else ("✗", f"bold {BAD}")
    lines = [text(f"{drawn(mark)} {phrases.verdict(feedback)}", style), *map(text, why.reasons)]
    if warning := phrases.warning(why):
        lines.append(text(warning, "bold"))
    if why.prospects:
        lines += prospect_table(why.prospects, answer.context.bet or USUAL_BET)
    return lines + replay_block(why.replay, width)
