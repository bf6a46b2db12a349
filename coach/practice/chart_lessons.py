"""Group a chart's rules into lessons, and write the page that each lesson begins with.

A rule here is one of strategy, such as "Stand on hard 13 to 16 against 2 to 6". The player starts
by hitting up to 16 and standing from 17, and each lesson adds to that, until they play exactly the
chart.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from coach.game.money import cash, format_cost
from coach.learning.decisions import Decision
from coach.learning.lesson_progress import lessons_that_come_up
from coach.practice.ports import Highlight, Page
from coach.strategy.chart import SOFT_12, Cell, HandCondition, hands_in
from coach.strategy.grading import Grader
from coach.strategy.lessons import ChartRule, Syllabus, chart_after, explain_lesson, objection_to
from coach.strategy.prose import cell_list, conditions_in_words, join_words

_MOST_RULES_ON_A_PAGE = 4
_SOFT_12_NOTE = "Soft 12 is two aces, once you may not split them again. It hardly ever comes up."


class LessonPart(NamedTuple):
    """The rules of a lesson that are read on one page, and then practised together."""

    rules: Mapping[str, ChartRule]  # by the keys that progress is filed under
    earlier: Sequence[ChartRule]  # the rules that the player has learnt before these


class ChartLesson(NamedTuple):
    """A lesson on one rule of the chart, or on several that each save almost nothing."""

    rules: Sequence[ChartRule]
    taught: Mapping[str, ChartRule]  # the same rules by key, without rows that never come up
    earlier: Sequence[ChartRule]  # the rules of all the lessons before this one
    edge_before: float  # the house edge for a player who knows only the earlier rules
    edge_after: float

    @property
    def cells(self) -> list[Cell]:
        """The cells of the chart that the lesson's rules cover."""
        return [cell for rule in self.rules for cell in rule.cells]

    @property
    def title(self) -> str:
        """The title of the lesson's only rule, or one such as "Small savings: 3 more plays"."""
        rules = list(self.taught.values())
        if len(rules) == 1:
            return rules[0].title
        kind = "special plays" if all(any(rule.when) for rule in rules) else "plays"
        return f"Small savings: {len(rules)} more {kind}"

    def parts(self, keys_left: Collection[str]) -> list[LessonPart]:
        """Split the rules that are still to learn into parts of up to four rules each.

        `keys_left` names the rules still to learn. If it names none of this lesson's, the lesson is
        being taken again, and all its rules are included.
        """
        keys = [key for key in self.taught if key in keys_left] or list(self.taught)
        earlier = [*self.earlier, *(rule for key, rule in self.taught.items() if key not in keys)]
        part_count = ceil(len(keys) / _MOST_RULES_ON_A_PAGE)
        part_size = ceil(len(keys) / part_count)
        parts = []
        for start in range(0, len(keys), part_size):
            rules = {key: self.taught[key] for key in keys[start : start + part_size]}
            parts.append(LessonPart(rules, earlier))
            earlier = [*earlier, *rules.values()]
        return parts


def chart_lessons(syllabus: Syllabus, decisions: Sequence[Decision]) -> list[ChartLesson]:
    """Group the syllabus's rules into lessons, in the syllabus's order.

    Each rule is a lesson, except that minor rules in a row share one. A minor rule saves under
    0.005 points of house edge. The syllabus puts these last among the ordinary plays and last among
    the special ones, so they make two lessons, or one if nothing comes between.

    A row that never comes up, such as soft 12 at most tables, is neither shown nor asked. A rule
    that has only such rows joins the lesson beside it. `decisions` are those that come up at the
    table.
    """
    rules, edges, minor = syllabus
    occurring = lessons_that_come_up(rules, decisions)
    starts = [0]  # the position in `rules` at which each lesson starts
    last_taught = None
    for position, rule in enumerate(rules):
        if rule.key in occurring:
            are_both_minor = last_taught in minor and rule in minor
            if last_taught and not are_both_minor:
                starts.append(position)
            last_taught = rule
    bounds = [*starts, len(rules)] if occurring else []
    return [
        ChartLesson(
            rules[start:end],
            {rule.key: occurring[rule.key] for rule in rules[start:end] if rule.key in occurring},
            rules[:start],
            edges[start],
            edges[end],
        )
        for start, end in pairwise(bounds)
    ]


def lesson_page(grader: Grader, lesson: ChartLesson, part: LessonPart, bet: int) -> Page:
    """Write the page that the player reads before practising one part of a lesson.

    A lesson of one rule gets the reasons for the rule, and its rows of the chart. A lesson of
    several only lists them. A footnote says what the lesson saves at a `bet` in cents.
    """
    saving = _saving_in_words(lesson, bet)
    rules = list(part.rules.values())
    if len(lesson.taught) > 1:
        listing = [_rule_summary(grader, part.earlier, rule) for rule in rules]
        title = lesson.title
        if len(rules) < len(lesson.taught):
            title += f", {len(rules)} of them on this page"
        return Page(title, listing, footnotes=[f"In all, this lesson {saving}"])
    (rule,) = rules
    paragraphs = explain_lesson(grader.values, chart_after(grader.chart, part.earlier), rule)
    if SOFT_12 in rule.rows:
        paragraphs.append(_SOFT_12_NOTE)
    if rule.rows != (SOFT_12,) and (fallbacks := _fallbacks_in_words(grader, rule)):
        paragraphs.append(f"{_when_not_allowed_in_words(grader, rule)} {fallbacks} instead.")
    chart_so_far = chart_after(grader.chart, [*part.earlier, rule])
    later_cells = {cell for cell in grader.chart.codes if chart_so_far[cell] != grader.chart[cell]}
    later_conditions = {cell.row.when for cell in later_cells}
    conditions = [
        when for when in grader.chart.exception_conditions(rule.cells) if when in later_conditions
    ]
    if conditions:
        paragraphs.append(
            f"It can differ {conditions_in_words(conditions)}, which later lessons cover."
        )
    if not part.earlier:
        paragraphs.append(
            "Each row is your hand. Each column is an upcard, with J, Q and K under 10."
        )
    highlight = Highlight(grader.chart, rule.cells, later_cells)
    return Page(rule.title, paragraphs, highlight, [f"This {saving}"])


def _rule_summary(grader: Grader, earlier: Sequence[ChartRule], rule: ChartRule) -> str:
    """Write a rule's entry in a list: its title, what to do if it is not allowed, any warning.

    The warning says that the rule's play is illegal or not the best. `earlier` are the rules
    already taught, which give the chart as the player knows it so far.
    """
    sentences = [f"{rule.title}."]
    if fallbacks := _fallbacks_in_words(grader, rule):
        sentences.append(f"If you may not, {fallbacks}.")
    if SOFT_12 in rule.rows:
        sentences.append(_SOFT_12_NOTE)
    if objection := objection_to(grader.values, chart_after(grader.chart, earlier), rule):
        sentences.append(objection)
    return " ".join(sentences)


def _saving_in_words(lesson: ChartLesson, bet: int) -> str:
    """Say what a lesson saves at a `bet` in cents, as a sentence with no subject.

    For example: "saves $1.20 for every 100 rounds that you play at $10." A second sentence gives
    the change in the house edge, if it shows at two decimal places.
    """
    before = lesson.edge_before
    after = lesson.edge_after
    saved = round(100 * (before - after), 9)
    if not saved:
        return "saves nothing in ordinary play, but completes the chart."
    verb = "saves" if saved > 0 else "costs"
    direction = "falls" if saved > 0 else "rises"
    saving = (
        f"{verb} {format_cost(abs(saved), bet)} for every 100 rounds that you play at {cash(bet)}."
    )
    if f"{before:.2%}" == f"{after:.2%}":
        return saving
    starting_point = "" if lesson.earlier else ", with the simple rule,"
    return f"{saving} The house edge {direction} from {before:.2%}{starting_point} to {after:.2%}."


def _fallbacks_in_words(grader: Grader, rule: ChartRule) -> str:
    """Say what to do where the rule's play is not allowed: "hit on 17 and stand on 18"."""
    by_fallback: dict[str, list[Cell]] = {}
    for cell in rule.cells:
        first, *others = grader.chart.plays(cell, grader.rules)
        if first is rule.action and others:
            by_fallback.setdefault(others[-1], []).append(cell)
    if len(by_fallback) < 2:
        return "".join(by_fallback)  # the name of the only fallback, or "" if there is none
    row_labels = {
        play: list(dict.fromkeys(cell.row.label for cell in cells))
        for play, cells in by_fallback.items()
    }
    # If some row's fallback depends on the upcard, naming the rows is not enough.
    if sum(map(len, row_labels.values())) > len(rule.rows):
        return join_words([f"{play} on {cell_list(cells)}" for play, cells in by_fallback.items()])
    return join_words([f"{play} on {join_words(labels)}" for play, labels in row_labels.items()])


def _when_not_allowed_in_words(grader: Grader, rule: ChartRule) -> str:
    """Write the opening of the sentence that gives a fallback: "If you may not double,".

    Where drawing a card is what rules the play out, it is "Once you hold three cards or more you
    may not double, so".
    """
    can_be_drawn_to = all(hands_in(row._replace(when=HandCondition(cards=3))) for row in rule.rows)
    if can_be_drawn_to and not grader.rules.charted_card_counts:
        return f"Once you hold three cards or more you may not {rule.action}, so"
    return f"If you may not {rule.action},"
