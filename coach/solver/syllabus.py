"""Put a chart's lessons in order, the most valuable first, and price each step exactly."""

from functools import cache
from itertools import pairwise

from coach.solver.edge import HouseEdgeCalculator
from coach.strategy.chart import Chart, HandCondition
from coach.strategy.lessons import ChartRule, Syllabus, chart_after, lessons_of, stakes
from coach.strategy.values import ActionValues

_PASSES = 2
_ALMOST_NOTHING = 0.00005  # of a bet, each round: 0.005 points of house edge


def syllabus(values: ActionValues, chart: Chart) -> Syllabus:
    """What a lesson saves depends a little on those before it, so a first guess is sorted again.

    The special plays come after the cells that they depart from, and the longest hands first,
    since a hit may pay only with the play that follows it. Those that save almost nothing are
    gathered in two runs: at the end of the ordinary plays, and at the end of the special ones.
    """
    pricer, start = HouseEdgeCalculator(values), chart_after(chart, [])

    @cache
    def edge(learnt: frozenset[ChartRule]) -> float:
        return pricer.house_edge(chart_after(chart, learnt))

    minor: set[ChartRule] = set()

    def climb(saved: dict[ChartRule, float]) -> Syllabus:
        lessons = sorted(
            saved, key=lambda one: (any(one.when), one in minor, *_stage(one.when), -saved[one])
        )
        edges = [edge(frozenset(lessons[:n])) for n in range(len(lessons) + 1)]
        return Syllabus(lessons, edges, [one for one in lessons if one in minor])

    lessons = lessons_of(chart, values.rules)
    found = climb({one: sum(stakes(values, start, one).values()) for one in lessons})
    for _ in range(_PASSES):
        found = climb(_savings(found))
    # Putting one off changes what the others save, so this goes on until no more turn out small.
    while True:
        saved = _savings(found)
        small = {one for one in lessons if abs(saved[one]) < _ALMOST_NOTHING}
        if small <= minor:
            return found
        minor |= small
        found = climb(saved)


def _savings(found: Syllabus) -> dict[ChartRule, float]:
    steps = zip(found.lessons, pairwise(found.edges), strict=True)
    return {one: round(before - after, 12) for one, (before, after) in steps}


def _stage(when: HandCondition) -> tuple[bool, bool, int]:
    return when.free, when.cards > 0, -when.cards
