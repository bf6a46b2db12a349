"""Put a chart's lessons in order, the most valuable first, and price each step exactly."""

from functools import cache

from coach.solver.edge import Pricer
from coach.strategy.chart import Chart
from coach.strategy.lessons import Lesson, Syllabus, chart_after, lessons_of, stakes
from coach.strategy.values import Values

_PASSES = 2


def syllabus(values: Values, chart: Chart) -> Syllabus:
    """What a lesson saves depends a little on those before it, so a first guess is sorted again."""
    pricer, start = Pricer(values), chart_after(chart, [])

    @cache
    def edge(learnt: frozenset[Lesson]) -> float:
        return pricer.house_edge(chart_after(chart, learnt))

    def climb(lessons: list[Lesson]) -> Syllabus:
        return Syllabus(lessons, [edge(frozenset(lessons[:n])) for n in range(len(lessons) + 1)])

    guess = sorted(lessons_of(chart), key=lambda one: -sum(stakes(values, start, one).values()))
    found = climb(guess)
    for _ in range(_PASSES):
        saved = {one: found.edges[n] - found.edges[n + 1] for n, one in enumerate(found.lessons)}
        found = climb(sorted(saved, key=lambda one: -round(saved[one], 12)))
    return found
