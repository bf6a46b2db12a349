"""Practising a lesson on the chart until it holds. And the placement test."""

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
from coach.strategy.neighbours import either_side, resembling

PLACEMENT_LENGTH = 24
_LEAST_RIGHT = 4  # answers on the lesson's own cells, however few they are
_LEAST_RIGHT_OF_SEVERAL = 2  # on each rule, where several are learnt at once
_SHORTEST = 8  # hands
_CLEAN_FINISH = 3  # right answers in a row
_TURNS = ("own", "own", "neighbour", "own", "fallback", "own", "earlier", "own", "neighbour")


class CourseStep(NamedTuple):
    """A lesson in its place in a course."""

    number: int
    content: WrittenLesson | ChartLesson
    house_edge: float  # once it is learnt
    done: bool

    @property
    def cells(self) -> list[Cell]:
        return self.content.cells if isinstance(self.content, ChartLesson) else []


def run_lesson(
    sitting: Sitting,
    grader: Grader,
    part: LessonPart,
    decisions: Sequence[Decision],
    learner: LearnerModel,
    rng: Random,
) -> None:
    """Practise the part's rules. No hand is dealt that needs a lesson still to come."""
    rules = list(part.rules.values())
    learnt = [*part.earlier, *rules]
    so_far = chart_after(grader.chart, learnt)
    taught = {cell for one in learnt for cell in one.cells}
    fair = [
        decision
        for decision in _on_two_cards(grader, decisions)
        if so_far.play(decision.groups[0].example) is decision.item.play
        and (decision.item.cell in taught or not decision.item.fallback)
    ]
    own_by_rule = [own for rule in rules if (own := decisions_in(rule, fair))]
    if not own_by_rule:
        return
    neighbours: list[Decision] = []
    edges: list[list[Decision]] = []  # each of which must be right once
    for rule in rules:
        around = {near for cell in rule.cells for near in (cell, *resembling(cell))}
        others = [d for d in fair if d.item.cell in around and d.item.play is not rule.action]
        neighbours += [d for d in others if not d.obvious]
        edges += _far_sides(rule, _as_special(grader, rule, decisions, so_far) or others)
    least_right = _LEAST_RIGHT
    if len(rules) > 1:  # they save too little for every edge to be worth asking
        neighbours += [decision for side in edges for decision in side]
        edges = []
        least_right = _LEAST_RIGHT_OF_SEVERAL
    revision = [d for one in part.earlier for d in decisions_in(one, fair)]
    scheduler = Scheduler(learner, fair, rng)

    def share_learnt(own: list[Decision]) -> float:
        return _share_learnt(sitting.hands, own, learner, least_right)

    def pick(answers: Sequence[HandAnswer]) -> Decision:
        unlearnt = [own for own in own_by_rule if share_learnt(own) < 1] or own_by_rule
        mine = [decision for own in unlearnt for decision in _unsettled(own, learner)]
        turn = _TURNS[len(answers) % len(_TURNS)]
        beside = [d for d in neighbours if d.item.fallback is (turn == "fallback")]
        edge = next(_unasked(edges, answers), None)
        pools = {
            "own": mine,
            "earlier": revision or beside,
            "neighbour": edge or beside or neighbours,
        }
        return scheduler.pick(answers, pools.get(turn, beside or neighbours) or mine)

    def share_done() -> float:
        share = fmean(map(share_learnt, own_by_rule))
        return share if _is_rounded_off(sitting.hands, edges) else min(share, 0.9)

    sitting.goal = share_done
    quiz.run_quiz(sitting, quiz.dealt(grader, quiz.coached(grader, pick, learner, rng), rng))


def run_temptations(
    sitting: Sitting,
    grader: Grader,
    decisions: Sequence[Decision],
    learner: LearnerModel,
    rng: Random,
) -> None:
    """Each tempting hand where it tempts most, until it has been answered right."""
    hands = _on_two_cards(grader, [wrong.decision for wrong in most_tempting(decisions)])
    scheduler = Scheduler(learner, hands, rng)

    def left(answers: Sequence[HandAnswer]) -> list[Decision]:
        return [decision for (decision,) in _unasked([[one] for one in hands], answers)]

    source = quiz.coached(grader, lambda given: scheduler.pick(given, left(given)), learner, rng)
    sitting.goal = lambda: 1 - len(left(sitting.hands)) / len(hands)
    quiz.run_quiz(sitting, quiz.dealt(grader, source, rng))


def placement(
    grader: Grader, decisions: Sequence[Decision], learner: LearnerModel, rng: Random
) -> quiz.SituationSource:
    """The parts of the chart in turn, each at its dearest hands."""
    real = _on_two_cards(grader, [d for d in decisions if not d.obvious and not d.item.fallback])

    def part(kind: RowKind, *plays: Action) -> list[Decision]:
        return [d for d in real if d.item.cell.row.kind is kind and d.item.play in plays]

    plain = (Action.HIT, Action.STAND)
    parts = [
        part(RowKind.HARD, *plain),
        part(RowKind.SOFT, Action.DOUBLE),
        part(RowKind.PAIRS, Action.SPLIT),
        part(RowKind.HARD, Action.DOUBLE),
        part(RowKind.SOFT, *plain),
        part(RowKind.HARD, Action.SURRENDER),
        part(RowKind.PAIRS, *Action),
        part(RowKind.HARD, Action.STAND),
    ]
    turns = cycle(filter(None, parts))

    def pick(answers: Sequence[HandAnswer]) -> Decision:
        pool = next(turns)
        return Scheduler(learner, pool, rng).pick(
            [a for a in answers if a.right], _unmet(pool, learner)
        )

    return quiz.coached(grader, pick, learner, rng)


def _on_two_cards(grader: Grader, decisions: Sequence[Decision]) -> list[Decision]:
    """Each as the deal poses it, or as it is where the deal never does."""
    return decisions_of(grader, [group for d in decisions for group in d.openings or d.groups])


def _unmet(decisions: list[Decision], learner: LearnerModel) -> list[Decision]:
    return [d for d in decisions if d.item not in learner.memories] or decisions


def _unsettled(own: list[Decision], learner: LearnerModel) -> list[Decision]:
    """Those that keep the lesson from being known: any in doubt, or else its edges."""
    met = [d for d in own if d.item in learner.memories]
    doubted = [d for d in met if not learner.memories[d.item].holds]
    rows = {d.item.cell.row for d in met}
    ends = end_upcards(own) - {d.item.cell.upcard for d in met}
    unmet = [d for d in own if d.item.cell.row not in rows or d.item.cell.upcard in ends]
    return doubted or unmet or own


def _as_special(
    grader: Grader, lesson: ChartRule, decisions: Sequence[Decision], so_far: Chart
) -> list[Decision]:
    """For a special lesson: the other plays that have been learnt, on its kind of hand."""
    groups = [
        group
        for decision in (decisions if any(lesson.when) else ())
        for group in decision.groups
        if lesson.when.fits(len(group.example.cards), free=group.example.free)
        and lesson.action is not group.item.play is so_far.play(group.example)
    ]
    return decisions_of(grader, groups)


def _far_sides(lesson: ChartRule, others: list[Decision]) -> list[list[Decision]]:
    """For each upcard just past the lesson's, its rows there."""
    own = {cell.plain for cell in lesson.cells}
    past = {near for cell in own for near in either_side(cell)} - own
    sides: dict[int, list[Decision]] = defaultdict(list)
    for decision in others:
        if decision.item.cell.plain in past and not decision.item.fallback:
            sides[decision.item.cell.upcard].append(decision)
    return list(sides.values())


def _unasked(
    sides: list[list[Decision]], answers: Sequence[HandAnswer]
) -> Iterator[list[Decision]]:
    right = {answer.item for answer in answers if answer.right}
    return (side for side in sides if not any(decision.item in right for decision in side))


def _share_learnt(
    answers: Sequence[HandAnswer], own: Sequence[Decision], learner: LearnerModel, least_right: int
) -> float:
    items = {decision.item for decision in own}
    right = sum(a.right and not a.hinted for a in answers if a.item in items)
    holds = {item: learner.memories[item].holds for item in items & learner.memories.keys()}
    return min(share_known(own, holds), right / least_right)


def _is_rounded_off(answers: Sequence[HandAnswer], edges: list[list[Decision]]) -> bool:
    """Whether the practice has been long enough, has tried each edge, and ends on right answers."""
    ends_well = all(answer.right for answer in answers[-_CLEAN_FINISH:])
    return len(answers) >= _SHORTEST and ends_well and not any(_unasked(edges, answers))
