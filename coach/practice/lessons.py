"""The hands that are dealt in a lesson, when the lesson is passed, and the placement test."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from statistics import fmean
from typing import NamedTuple

from coach.game.actions import Action
from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision, decisions_of
from coach.learning.learner import LearnerModel
from coach.learning.lesson_progress import decisions_in, end_upcards, share_known
from coach.learning.mistakes import most_tempting
from coach.learning.scheduler import Scheduler
from coach.practice import quiz
from coach.practice.chart_lessons import ChartLesson, LessonPart
from coach.practice.sitting import Sitting
from coach.practice.written_lesson import WrittenLesson
from coach.strategy.chart import Cell, Chart, RowKind
from coach.strategy.grading import Grader
from coach.strategy.lessons import ChartRule, chart_after
from coach.strategy.neighbours import cells_either_side, similar_cells

PLACEMENT_LENGTH = 24
_LEAST_RIGHT = 4  # right answers needed on a rule's own cells, however few cells it has
_LEAST_RIGHT_OF_SEVERAL = 2  # the same for each rule, where several are learnt at once
_FEWEST_HANDS = 8  # in a lesson's practice
_CLEAN_FINISH = 3  # right answers in a row that the practice must end with
# What each hand in turn is drawn from: the lesson's own rules, similar hands with another play,
# similar hands whose first choice is not allowed, or the rules of earlier lessons.
_TURN_ORDER = ("own", "own", "neighbour", "own", "fallback", "own", "earlier", "own", "neighbour")


class CourseStep(NamedTuple):
    """A lesson in its place in a course."""

    number: int
    content: WrittenLesson | ChartLesson
    house_edge: float  # for a player who has learnt this lesson and those before it
    done: bool

    @property
    def cells(self) -> list[Cell]:
        """The cells of the chart that the lesson teaches. A written lesson has none."""
        return self.content.cells if isinstance(self.content, ChartLesson) else []


def run_lesson(
    sitting: Sitting,
    grader: Grader,
    part: LessonPart,
    decisions: Sequence[Decision],
    learner: LearnerModel,
    rng: Random,
) -> None:
    """Deal hands on one part of a lesson until the player has passed it.

    Its own hands come among similar ones that take another play, and those of earlier lessons. No
    hand is dealt that needs a lesson still to come. The part is passed once all of these hold:

    - For each rule, a quarter of its cells are right, and at least three if it has so many.
      They take in all its rows, and both ends of its upcards.
    - Each of its cells that was missed, or needed a hint, has since been right twice running.
    - In this sitting, the rule has had four right answers with no hint (two each, if several).
    - One of its rows has been right against each upcard just outside it, such as 12 v 3 and 12 v 7.
      This is waived where that takes a later lesson, and when several rules are learnt at once.
    - At least eight hands have been answered, and the last three are right.
    """
    rules = list(part.rules.values())
    learnt = [*part.earlier, *rules]
    chart_so_far = chart_after(grader.chart, learnt)
    taught_cells = {cell for rule in learnt for cell in rule.cells}
    askable = [
        decision
        for decision in _as_opening_hands(grader, decisions)
        if chart_so_far.play(decision.groups[0].example) is decision.item.play
        and (decision.item.cell in taught_cells or not decision.item.fallback)
    ]
    own_by_rule = [own for rule in rules if (own := decisions_in(rule, askable))]
    if not own_by_rule:
        return
    neighbours: list[Decision] = []
    # For each upcard just outside a rule, the hands there. One of each list must be answered right.
    boundaries: list[list[Decision]] = []
    for rule in rules:
        nearby_cells = {near for cell in rule.cells for near in (cell, *similar_cells(cell))}
        others = [
            decision
            for decision in askable
            if decision.item.cell in nearby_cells and decision.item.play is not rule.action
        ]
        neighbours += [decision for decision in others if not decision.obvious]
        contrasts = _contrasts_for_special_rule(grader, rule, decisions, chart_so_far) or others
        boundaries += _just_outside_upcards(rule, contrasts)
    least_right = _LEAST_RIGHT
    if len(rules) > 1:  # these rules save too little to insist on every boundary
        neighbours += [decision for boundary in boundaries for decision in boundary]
        boundaries = []
        least_right = _LEAST_RIGHT_OF_SEVERAL
    revision = [decision for rule in part.earlier for decision in decisions_in(rule, askable)]
    scheduler = Scheduler(learner, askable, rng)

    def share_learnt(own: list[Decision]) -> float:
        return _share_learnt(sitting.hands, own, learner, least_right)

    def pick(answers: Sequence[HandAnswer]) -> Decision:
        """Choose the next decision, from the pool whose turn it is."""
        unlearnt = [own for own in own_by_rule if share_learnt(own) < 1] or own_by_rule
        own_hands = [decision for own in unlearnt for decision in _still_to_practise(own, learner)]
        turn = _TURN_ORDER[len(answers) % len(_TURN_ORDER)]
        wants_fallback = turn == "fallback"
        turn_neighbours = [
            decision for decision in neighbours if decision.item.fallback is wants_fallback
        ]
        boundary = next(_sets_with_no_right_answer(boundaries, answers), None)
        pools = {
            "own": own_hands,
            "earlier": revision or turn_neighbours,
            "neighbour": boundary or turn_neighbours or neighbours,
            "fallback": turn_neighbours or neighbours,
        }
        return scheduler.pick(answers, pools[turn] or own_hands)

    def share_done() -> float:
        """Return the progress from 0 to 1. It stays short of 1 until the part is passed."""
        share = fmean(map(share_learnt, own_by_rule))
        return share if _may_finish(sitting.hands, boundaries) else min(share, 0.9)

    sitting.goal = share_done
    source = quiz.coached_source(grader, pick, learner, rng)
    quiz.run_quiz(sitting, quiz.as_exercises(grader, source, rng))


def run_temptations(
    sitting: Sitting,
    grader: Grader,
    decisions: Sequence[Decision],
    learner: LearnerModel,
    rng: Random,
) -> None:
    """Quiz the player on the classic mistakes, such as splitting tens, until each is got right.

    Each hand is dealt against the upcard where the wrong play is most tempting.
    """
    tempting = _as_opening_hands(grader, [wrong.decision for wrong in most_tempting(decisions)])
    scheduler = Scheduler(learner, tempting, rng)

    def not_yet_right(answers: Sequence[HandAnswer]) -> list[Decision]:
        right = {answer.item for answer in answers if answer.right}
        return [decision for decision in tempting if decision.item not in right]

    def pick(answers: Sequence[HandAnswer]) -> Decision:
        return scheduler.pick(answers, not_yet_right(answers))

    source = quiz.coached_source(grader, pick, learner, rng)
    sitting.goal = lambda: 1 - len(not_yet_right(sitting.hands)) / len(tempting)
    quiz.run_quiz(sitting, quiz.as_exercises(grader, source, rng))


def placement_source(
    grader: Grader, decisions: Sequence[Decision], learner: LearnerModel, rng: Random
) -> quiz.SituationSource:
    """Return a function that gives the next hand of a new player's placement test.

    It takes the parts of the chart in turn (hard totals, soft doubles, splits and so on). In each
    it favours hands that the player has not answered yet, and on which mistakes cost the most.
    """
    worth_asking = [
        decision for decision in decisions if not decision.obvious and not decision.item.fallback
    ]
    askable = _as_opening_hands(grader, worth_asking)

    def part(kind: RowKind, *plays: Action) -> list[Decision]:
        return [
            decision
            for decision in askable
            if decision.item.cell.row.kind is kind and decision.item.play in plays
        ]

    hit_or_stand = (Action.HIT, Action.STAND)
    parts = [
        part(RowKind.HARD, *hit_or_stand),
        part(RowKind.SOFT, Action.DOUBLE),
        part(RowKind.PAIRS, Action.SPLIT),
        part(RowKind.HARD, Action.DOUBLE),
        part(RowKind.SOFT, *hit_or_stand),
        part(RowKind.HARD, Action.SURRENDER),
        part(RowKind.PAIRS, *Action),
        part(RowKind.HARD, Action.STAND),
    ]
    turns = cycle(filter(None, parts))

    def pick(answers: Sequence[HandAnswer]) -> Decision:
        pool = next(turns)
        # The scheduler is shown no misses, so that it does not go back to them.
        right_answers = [answer for answer in answers if answer.right]
        return Scheduler(learner, pool, rng).pick(right_answers, _unseen_or_all(pool, learner))

    return quiz.coached_source(grader, pick, learner, rng)


def _as_opening_hands(grader: Grader, decisions: Sequence[Decision]) -> list[Decision]:
    """Narrow each decision to its opening hands of two cards, if it has any."""
    groups = [group for decision in decisions for group in decision.openings or decision.groups]
    return decisions_of(grader, groups)


def _unseen_or_all(decisions: list[Decision], learner: LearnerModel) -> list[Decision]:
    """Return the decisions that the player has never answered, or all if each has been answered."""
    unseen = [decision for decision in decisions if decision.item not in learner.memories]
    return unseen or decisions


def _still_to_practise(own: list[Decision], learner: LearnerModel) -> list[Decision]:
    """Return those of a rule's decisions that most need asking.

    They are the ones that were missed and are not yet put right; or else those in a row, or at an
    end of the rule's upcards, that has never been asked; or else all of them.
    """
    seen = [decision for decision in own if decision.item in learner.memories]
    in_doubt = [
        decision for decision in seen if not learner.memories[decision.item].has_no_open_miss
    ]
    seen_rows = {decision.item.cell.row for decision in seen}
    unseen_ends = end_upcards(own) - {decision.item.cell.upcard for decision in seen}
    uncovered = [
        decision
        for decision in own
        if decision.item.cell.row not in seen_rows or decision.item.cell.upcard in unseen_ends
    ]
    return in_doubt or uncovered or own


def _contrasts_for_special_rule(
    grader: Grader, rule: ChartRule, decisions: Sequence[Decision], chart_so_far: Chart
) -> list[Decision]:
    """Return the decisions that meet a rule's condition, but take another play already learnt.

    The condition is a free hand (one that the house staked, at Free Bet), or a number of cards. An
    ordinary rule has none, and gets []. A play is learnt if `chart_so_far`, the chart as taught up
    to now, gives it.
    """
    if not any(rule.when):
        return []
    groups = [
        group
        for decision in decisions
        for group in decision.groups
        if rule.when.fits(len(group.example.cards), free=group.example.free)
        and group.item.play is not rule.action
        and group.item.play is chart_so_far.play(group.example)
    ]
    return decisions_of(grader, groups)


def _just_outside_upcards(rule: ChartRule, candidates: list[Decision]) -> list[list[Decision]]:
    """Group by upcard the candidates that are in a rule's rows, one upcard outside the rule.

    For "stand on 12 against 4 to 6", that gives one list for 12 v 3 and one for 12 v 7.
    """
    own_cells = {cell.plain for cell in rule.cells}
    outside_cells = {near for cell in own_cells for near in cells_either_side(cell)} - own_cells
    by_upcard: dict[int, list[Decision]] = defaultdict(list)
    for decision in candidates:
        if decision.item.cell.plain in outside_cells and not decision.item.fallback:
            by_upcard[decision.item.cell.upcard].append(decision)
    return list(by_upcard.values())


def _sets_with_no_right_answer(
    decision_sets: list[list[Decision]], answers: Sequence[HandAnswer]
) -> Iterator[list[Decision]]:
    """Yield each list of decisions in which none has been answered right yet."""
    right = {answer.item for answer in answers if answer.right}
    return (
        decisions
        for decisions in decision_sets
        if not any(decision.item in right for decision in decisions)
    )


def _share_learnt(
    answers: Sequence[HandAnswer], own: Sequence[Decision], learner: LearnerModel, least_right: int
) -> float:
    """Return how much of one rule is learnt, from 0 to 1. `own` are the rule's decisions.

    It is the lesser of two shares: how far `learner` is towards knowing a sample that covers the
    rule, and the right, unhinted `answers` on the rule divided by `least_right`.
    """
    items = {decision.item for decision in own}
    right_count = sum(
        answer.right and not answer.hinted for answer in answers if answer.item in items
    )
    is_known = {
        item: learner.memories[item].has_no_open_miss for item in items & learner.memories.keys()
    }
    return min(share_known(own, is_known), right_count / least_right)


def _may_finish(answers: Sequence[HandAnswer], boundaries: list[list[Decision]]) -> bool:
    """Whether a lesson may end: 8 answers or more, the last 3 right, and one right per boundary.

    A boundary lists the decisions at an upcard just outside the lesson's rule, such as 12 v 3 for
    "stand on 12 against 4 to 6".
    """
    ends_well = all(answer.right for answer in answers[-_CLEAN_FINISH:])
    return (
        len(answers) >= _FEWEST_HANDS
        and ends_well
        and not any(_sets_with_no_right_answer(boundaries, answers))
    )
