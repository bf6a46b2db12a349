"""Put a chart's lessons in order, the most valuable first, and find exactly what each saves."""

from functools import cache
from itertools import pairwise

from coach.solver.edge import HouseEdgeCalculator
from coach.strategy.chart import Chart, HandCondition
from coach.strategy.lessons import ChartRule, Syllabus, chart_after, lessons_of, savings_by_cell
from coach.strategy.values import ActionValues

_EXTRA_SORTS = 2  # times that the first, rough order is sorted again by the exact savings
_ALMOST_NOTHING = 0.00005  # of a bet, each round: 0.005 points of house edge


def build_syllabus(values: ActionValues, chart: Chart) -> Syllabus:
    """Order the chart's lessons by how much each saves, and give the house edge after each.

    What a lesson saves depends a little on those before it, so a first guess is sorted again.

    The special plays, for free hands or for a number of cards, come after the ordinary ones that
    they depart from. The longest hands come first, since a hit may pay only with the play that
    follows it. Lessons that save almost nothing are gathered in two runs: at the end of the
    ordinary plays, and at the end of the special ones.
    """
    calculator = HouseEdgeCalculator(values)
    starting_chart = chart_after(chart, [])

    @cache
    def edge_after(learnt: frozenset[ChartRule]) -> float:
        """The house edge for a player who has learnt just these lessons."""
        return calculator.house_edge(chart_after(chart, learnt))

    minor: set[ChartRule] = set()  # the lessons that save almost nothing

    def order_by_savings(savings: dict[ChartRule, float]) -> Syllabus:
        """Sort the lessons, going by these savings, and find the exact house edge after each."""

        def sort_key(lesson: ChartRule) -> tuple[float, ...]:
            is_special = any(lesson.when)
            return is_special, lesson in minor, *_condition_order(lesson.when), -savings[lesson]

        lessons = sorted(savings, key=sort_key)
        edges = [edge_after(frozenset(lessons[:n])) for n in range(len(lessons) + 1)]
        return Syllabus(lessons, edges, [lesson for lesson in lessons if lesson in minor])

    lessons = lessons_of(chart, values.rules)
    rough = {
        lesson: sum(savings_by_cell(values, starting_chart, lesson).values()) for lesson in lessons
    }
    ordered = order_by_savings(rough)
    for _ in range(_EXTRA_SORTS):
        ordered = order_by_savings(_savings_by_lesson(ordered))
    # Postponing a lesson changes what the others save, so repeat until no more turn out small.
    while True:
        savings = _savings_by_lesson(ordered)
        small = {lesson for lesson in lessons if abs(savings[lesson]) < _ALMOST_NOTHING}
        if small <= minor:
            return ordered
        minor |= small
        ordered = order_by_savings(savings)


def _savings_by_lesson(ordered: Syllabus) -> dict[ChartRule, float]:
    """How much each lesson lowers the house edge, when they are learnt in this order."""
    steps = zip(ordered.lessons, pairwise(ordered.edges), strict=True)
    return {lesson: round(before - after, 12) for lesson, (before, after) in steps}


def _condition_order(condition: HandCondition) -> tuple[bool, bool, int]:
    """A sort key that sets the order in which lessons with these conditions are taught.

    Hands with the player's own stake come before those that the house staked. Within each, a
    condition on no number of cards comes first, and then the rest from the most cards down.
    """
    return condition.free, condition.cards > 0, -condition.cards
