"""Telling the player whether an answer was right, and why."""

from rich.text import Text

from coach.game.money import USUAL_BET, cash, format_cost
from coach.learning.answer import COUNTING_SKILLS, Answer, HandAnswer, Mode, RowAnswer, Skill
from coach.practice.challenges import MISS_PENALTY_SECONDS
from coach.practice.ports import Feedback
from coach.strategy.prose import sentence_case
from coach.ui import phrases
from coach.ui.grids import play_odds_table
from coach.ui.layout import BAD, GOOD, NEAR, Block, glyphs_or_ascii, text
from coach.ui.live.counts import counting_verdict, replay_block
from coach.ui.phrases import at_count_suffix, chosen_play_name, hand_name, play_correction
from coach.ui.recall_grid import row_correction

_NEAR_MISS_COST = 0.02  # a mistake that costs less than this fraction of the bet is "close"


def headline(feedback: Feedback) -> str:
    """The first line of a verdict: whether the answer was right, and any correction and cost."""
    answer = feedback.answer
    if isinstance(answer, RowAnswer):
        return _row_headline(answer)
    if answer.skill is Skill.HURRIED:  # nothing to read until the sprint is over
        return "Right." if answer.right else f"Wrong. That costs {MISS_PENALTY_SECONDS} seconds."
    if not isinstance(answer, HandAnswer):
        if answer.skill in COUNTING_SKILLS:
            return counting_verdict(feedback)
        return "Right." if answer.right else "Not quite."
    return _hand_headline(answer)


def _hand_headline(answer: HandAnswer) -> str:
    """The first line of the verdict on a play, with what a wrong one costs."""
    hand = sentence_case(hand_name(answer.situation))
    if answer.mode is not Mode.PLAY:  # in play, the player keeps the count and is not told it
        hand += at_count_suffix(answer)
    if answer.right:
        hinted = ", with a hint" if answer.hinted else ""
        return f"Right. {hand}: {chosen_play_name(answer)}{hinted}."
    if answer.cost is None:
        return f"Out of time. {hand}: {answer.expected}."
    bet = answer.context.bet or USUAL_BET
    price = f"{format_cost(answer.cost, bet)} on a {cash(bet)} bet"
    if answer.mode in (Mode.PLAY, Mode.LEARN):  # the cost could be taken for this hand's result
        price += ", on average"
    if is_near_miss(answer):
        return f"Close. {hand}: {play_correction(answer)}. That costs just {price}."
    return f"Wrong. {hand}: {play_correction(answer)}. That costs {price}."


def _row_headline(answer: RowAnswer) -> str:
    """The first line of the verdict on a chart row that was filled in from memory."""
    if answer.right:
        return f"Right. {sentence_case(answer.asked.name)}, in {answer.ms / 1000:.1f} s."
    return f"Wrong. {row_correction(answer)}"


def is_near_miss(answer: Answer) -> bool:
    """Whether the answer was a wrong play that costs less than 2% of the bet."""
    missed = answer.skill in (Skill.HAND, Skill.INDEX) and not answer.right
    return missed and answer.cost is not None and answer.cost < _NEAR_MISS_COST


def verdict_block(feedback: Feedback, width: int) -> Block:
    """Draw the part of a verdict that shows at once: for a hand, its play, cost and one reason."""
    answer = feedback.answer
    explanation = feedback.explanation
    if answer.right:
        mark = "✓"
        style = GOOD
    elif is_near_miss(answer):
        mark = "~"
        style = NEAR
    else:
        mark = "✗"
        style = f"bold {BAD}"
    reasons = explanation.reasons[:1] if isinstance(answer, HandAnswer) else explanation.reasons
    lines = [text(f"{glyphs_or_ascii(mark)} {headline(feedback)}", style), *map(text, reasons)]
    if warning := phrases.chart_warning(explanation):
        lines.append(text(warning, "bold"))
    return lines + replay_block(explanation.replay, width)


def verdict_details(feedback: Feedback) -> Block:
    """Draw the part of a verdict shown on request: further reasons, and each play's odds."""
    answer = feedback.answer
    explanation = feedback.explanation
    if not isinstance(answer, HandAnswer):
        return []
    lines = [*map(text, explanation.reasons[1:])]
    if explanation.prospects:
        lines += play_odds_table(explanation.prospects, answer.context.bet or USUAL_BET)
    return [Text(), *lines] if lines else []
