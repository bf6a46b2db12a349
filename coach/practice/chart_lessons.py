"""The lessons on a chart as the course gives them, and the page that each begins with."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from coach.game.money import cash, priced
from coach.learning.decisions import Decision
from coach.learning.lesson_progress import as_met
from coach.practice.ports import Highlight, Page
from coach.strategy.chart import SOFT_12, Cell, HandCondition, hands_in
from coach.strategy.grading import Grader
from coach.strategy.lessons import ChartRule, Syllabus, chart_after, ideas_of, objection_to
from coach.strategy.prose import cell_list, listed, whens_in_words

_MOST_AT_ONCE = 4  # rules on one page
_SOFT_12 = "Soft 12 is two aces, once you may not split them again. It hardly ever comes up."


class LessonPart(NamedTuple):
    """As much of a lesson as is read and then practised in one go."""

    rules: Mapping[str, ChartRule]  # by the keys that progress is filed under
    earlier: Sequence[ChartRule]


class ChartLesson(NamedTuple):
    """One rule of the chart, or several that each save almost nothing."""

    rules: Sequence[ChartRule]
    taught: Mapping[str, ChartRule]  # those rules by their keys, less any hands that never come up
    earlier: Sequence[ChartRule]
    edge_before: float
    edge_after: float

    @property
    def cells(self) -> list[Cell]:
        return [cell for rule in self.rules for cell in rule.cells]

    @property
    def title(self) -> str:
        rules = list(self.taught.values())
        if len(rules) == 1:
            return rules[0].title
        kind = "special plays" if all(any(rule.when) for rule in rules) else "plays"
        return f"Small savings: {len(rules)} more {kind}"

    def parts(self, left: Collection[str]) -> list[LessonPart]:
        """For its rules whose keys are `left`, or if none is, for all of them."""
        keys = [key for key in self.taught if key in left] or list(self.taught)
        earlier = [*self.earlier, *(rule for key, rule in self.taught.items() if key not in keys)]
        size = ceil(len(keys) / ceil(len(keys) / _MOST_AT_ONCE))
        parts = []
        for start in range(0, len(keys), size):
            rules = {key: self.taught[key] for key in keys[start : start + size]}
            parts.append(LessonPart(rules, earlier))
            earlier = [*earlier, *rules.values()]
        return parts


def chart_lessons(syllabus: Syllabus, decisions: Sequence[Decision]) -> list[ChartLesson]:
    """A run of minor rules is one lesson. A rule that never comes up joins the one beside it."""
    rules, edges, minor = syllabus
    met = as_met(rules, decisions)
    starts = [0]  # of each lesson, among the rules
    last_taught = None
    for place, rule in enumerate(rules):
        if rule.key in met:
            if last_taught and not (last_taught in minor and rule in minor):
                starts.append(place)
            last_taught = rule
    bounds = [*starts, len(rules)] if met else []
    return [
        ChartLesson(
            rules[start:end],
            {rule.key: met[rule.key] for rule in rules[start:end] if rule.key in met},
            rules[:start],
            edges[start],
            edges[end],
        )
        for start, end in pairwise(bounds)
    ]


def lesson_page(grader: Grader, lesson: ChartLesson, part: LessonPart, bet: int) -> Page:
    """A rule alone has its reason and its rows of the chart. Several are only listed."""
    worth = _worth(lesson, bet)
    rules = list(part.rules.values())
    if len(lesson.taught) > 1:
        listing = [_in_brief(grader, part.earlier, rule) for rule in rules]
        title = lesson.title
        if len(rules) < len(lesson.taught):
            title += f", {len(rules)} of them on this page"
        return Page(title, listing, footnotes=[f"In all, this lesson {worth}"])
    (rule,) = rules
    said = ideas_of(grader.values, chart_after(grader.chart, part.earlier), rule)
    if SOFT_12 in rule.rows:
        said.append(_SOFT_12)
    if rule.rows != (SOFT_12,) and (fallbacks := _fallbacks(grader, rule)):
        said.append(f"{_when_barred(grader, rule)} {fallbacks} instead.")
    so_far = chart_after(grader.chart, [*part.earlier, rule])
    later = {cell for cell in grader.chart.codes if so_far[cell] != grader.chart[cell]}
    to_come = {cell.row.when for cell in later}
    if whens := [when for when in grader.chart.under(rule.cells) if when in to_come]:
        said.append(f"It can differ {whens_in_words(whens)}, which later lessons cover.")
    if not part.earlier:
        said.append("Each row is your hand. Each column is an upcard, with J, Q and K under 10.")
    return Page(rule.title, said, Highlight(grader.chart, rule.cells, later), [f"This {worth}"])


def _in_brief(grader: Grader, earlier: Sequence[ChartRule], rule: ChartRule) -> str:
    said = [f"{rule.title}."]
    if fallbacks := _fallbacks(grader, rule):
        said.append(f"If you may not, {fallbacks}.")
    if SOFT_12 in rule.rows:
        said.append(_SOFT_12)
    if objection := objection_to(grader.values, chart_after(grader.chart, earlier), rule):
        said.append(objection)
    return " ".join(said)


def _worth(lesson: ChartLesson, bet: int) -> str:
    """The rest of a sentence about a lesson, from its verb on."""
    before = lesson.edge_before
    after = lesson.edge_after
    saved = round(100 * (before - after), 9)
    if not saved:
        return "saves nothing in ordinary play, but completes the chart."
    verb, way = ("saves", "falls") if saved > 0 else ("costs", "rises")
    said = f"{verb} {priced(abs(saved), bet)} per 100 rounds at {cash(bet)}."
    if f"{before:.2%}" == f"{after:.2%}":
        return said
    start = "" if lesson.earlier else ", with the simple rule,"
    return f"{said} The house edge {way} from {before:.2%}{start} to {after:.2%}."


def _fallbacks(grader: Grader, rule: ChartRule) -> str:
    """What to do where the rule's own play is not allowed: `hit on 17 and stand on 18`."""
    cells: dict[str, list[Cell]] = {}  # by their fallback
    for cell in rule.cells:
        first, *others = grader.chart.plays(cell, grader.rules)
        if first is rule.action and others:
            cells.setdefault(others[-1], []).append(cell)
    if len(cells) < 2:
        return "".join(cells)
    rows = {play: list(dict.fromkeys(c.row.label for c in alike)) for play, alike in cells.items()}
    if sum(map(len, rows.values())) > len(rule.rows):  # a row has both, against other upcards
        return listed([f"{play} on {cell_list(alike)}" for play, alike in cells.items()])
    return listed([f"{play} on {listed(labels)}" for play, labels in rows.items()])


def _when_barred(grader: Grader, rule: ChartRule) -> str:
    can_be_drawn_to = all(hands_in(row._replace(when=HandCondition(cards=3))) for row in rule.rows)
    if can_be_drawn_to and not grader.rules.card_counts:
        return f"Once you hold three cards or more you may not {rule.action}, so"
    return f"If you may not {rule.action},"
