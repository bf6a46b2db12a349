"""Setting and marking the exam."""

from collections.abc import Sequence
from random import Random

from coach.errors import CoachError
from coach.game.actions import Situation
from coach.strategy.chart import Kind
from coach.strategy.grading import Grader
from coach.training.answer import Answer
from coach.training.scenario import find_hand
from coach.training.spots import Form
from coach.training.topics import Topic, topics_of

PASS_MARK = 0.95
FEWEST_HANDS = 40  # from here on, a player who is right 85% of the time passes one exam in 20


def set_paper(
    grader: Grader, topics: Sequence[Topic], count: int | None, rng: Random
) -> list[Situation]:
    """One hand for each real decision, or an even sample of `count` of them, shuffled."""
    real = sorted(filter(_is_real_decision, topics), key=lambda t: (t.item.play, t.item.cell))
    paper = [hand for topic in real if (hand := _clear_cut_hand(grader, topic, rng))]
    if not paper:
        raise CoachError(
            "No cell of this chart is right for its rules.", "See them with: coach chart --check"
        )
    if count and count < len(paper):
        # Equal steps through the sorted paper give each play and section its share.
        start = rng.random()
        paper = [paper[int((start + step) * len(paper) / count)] for step in range(count)]
    rng.shuffle(paper)
    return paper


def passed(answers: Sequence[Answer], questions: int) -> bool:
    """An exam left unfinished is not passed."""
    return len(answers) == questions and sum(a.right for a in answers) >= PASS_MARK * questions


def _is_real_decision(topic: Topic) -> bool:
    row = topic.item.cell.row
    return not (topic.obvious and row.kind is Kind.HARD and not 8 <= row.number <= 17)


def _clear_cut_hand(grader: Grader, topic: Topic, rng: Random) -> Situation | None:
    """Two fresh cards where the item has them, so that the cell's first choice is on offer."""
    opening = topics_of(grader, [spot for spot in topic.spots if spot.form is Form.OPENING])
    for candidate in (*opening, topic):
        if hand := find_hand(grader.rules, candidate, rng, grader.is_clear_cut):
            return hand
    return None
