"""Break a chart into lessons: short rules, such as "always split aces", that cover every cell."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from coach.game.actions import Action, Situation, fits_shoe, why_not_allowed
from coach.game.cards import ACE, UPCARDS, is_pair, rank_of_value
from coach.game.rules import Rules
from coach.strategy.chart import (
    CELLS,
    CODES,
    ROWS,
    SOFT_12,
    Cell,
    Chart,
    HandCondition,
    Row,
    RowKind,
    hands_in,
    situation_in_cell,
    total_cell,
)
from coach.strategy.ideas import why_play_beats
from coach.strategy.prose import (
    conditions_in_words,
    join_words,
    ranges_in_words,
    sentence_case,
    upcard_in_words,
    verb_for,
)
from coach.strategy.values import ActionValues, deal_chance


class ChartRule(NamedTuple):
    """One lesson: take this action on these rows of one section, against these upcards."""

    action: Action
    rows: tuple[Row, ...]
    upcards: tuple[int, ...]

    @property
    def when(self) -> HandCondition:
        """Which hands the lesson is limited to: house-staked ones, a number of cards, or both.

        A lesson on ordinary rows has the empty condition.
        """
        return self.rows[0].when

    @property
    def cells(self) -> list[Cell]:
        """Every cell of the chart that this rule covers."""
        return [Cell(row, upcard) for row in self.rows for upcard in self.upcards]

    @property
    def key(self) -> str:
        """The key that progress is stored under, at any table: `stand hard 12 v 4.5.6`.

        The numbers that are joined by dots are the rows, or the upcards: here 4, 5 and 6.
        """
        rows = ".".join([str(row.number) for row in self.rows])
        upcards = ".".join(map(str, self.upcards))
        return f"{self.action} {self.rows[0].kind} {rows} v {upcards} {self.when.tag}".rstrip()

    @property
    def title(self) -> str:
        """The lesson as a heading, with any condition: "With 4 cards, always hit soft 18"."""
        if any(self.when):
            return sentence_case(f"{conditions_in_words([self.when])}, {self.in_words}")
        return sentence_case(self.in_words)

    @property
    def in_words(self) -> str:
        """The lesson in words, without any condition: "stand on hard 12 against 4 to 6"."""
        kind = self.rows[0].kind
        numbers = [row.number for row in self.rows]
        if kind is RowKind.PAIRS:
            hands = join_words(
                ["aces" if value == ACE else f"{value}s" for value in sorted(numbers)]
            )
            if self.action is not Action.SPLIT:
                hands = f"a pair of {hands}"
        else:
            hands = f"{kind} {join_words(ranges_in_words(numbers))}"
        verb = verb_for(self.action)
        if len(self.upcards) == len(UPCARDS):
            return f"always {verb} {hands}"
        upcards = ranges_in_words([upcard for upcard in self.upcards if upcard != ACE])
        if ACE in self.upcards:
            upcards.append("an ace")
        return f"{verb} {hands} against {join_words(upcards, 'or')}"


class Syllabus(NamedTuple):
    """The lessons in order, with the house edge before the first and after each."""

    lessons: list[ChartRule]
    edges: list[float]
    minor: Collection[ChartRule]  # lessons that save almost nothing, and so are taught together


def lessons_of(chart: Chart, rules: Rules) -> list[ChartRule]:
    """Break a chart into lessons. Rows with one action against the same upcards share a lesson.

    A total needs a lesson only where it differs from hitting to 17, and a pair only where it
    differs from its total.
    """
    beginners_chart = chart_after(chart, [])
    rows_by_lesson: dict[tuple[RowKind, Action, tuple[int, ...]], list[Row]] = defaultdict(list)
    for row in ROWS:
        cells = [Cell(row, upcard) for upcard in UPCARDS]
        if row.kind is RowKind.PAIRS:
            cells = [cell for cell in cells if chart[cell] != chart[total_cell(cell)]]
        else:
            cells = [cell for cell in cells if chart[cell] != beginners_chart[cell]]
        for action in dict.fromkeys(CODES[chart[cell]][0] for cell in cells):
            upcards = tuple(cell.upcard for cell in cells if CODES[chart[cell]][0] is action)
            rows_by_lesson[row.kind, action, upcards].append(row)
    plain = [
        ChartRule(action, tuple(rows), upcards)
        for (_, action, upcards), rows in rows_by_lesson.items()
    ]
    return plain + special_lessons(chart, rules)


def special_lessons(chart: Chart, rules: Rules) -> list[ChartRule]:
    """The lessons for the chart's exceptions, on house-staked hands or with a number of cards.

    A row with the same play against every upcard is taught as "always", even if only some of its
    cells are exceptions.
    """
    rows_by_lesson: dict[
        tuple[HandCondition, RowKind, tuple[Action, ...], tuple[int, ...]], list[Row]
    ] = {}
    for row in chart.special_rows:
        plays = {upcard: chart.plays(Cell(row, upcard), rules) for upcard in UPCARDS}
        exceptions = [upcard for upcard in UPCARDS if Cell(row, upcard) in chart.codes]
        for actions in dict.fromkeys(plays[upcard] for upcard in exceptions):
            upcards = tuple(upcard for upcard in exceptions if plays[upcard] == actions)
            if set(plays.values()) == {actions}:
                upcards = UPCARDS
            rows_by_lesson.setdefault((row.when, row.kind, actions, upcards), []).append(row)
    return [
        ChartRule(actions[0], tuple(rows), upcards)
        for (_, _, actions, upcards), rows in rows_by_lesson.items()
    ]


def special_lines(chart: Chart, rules: Rules) -> dict[str, list[str]]:
    """The chart's exceptions in words, to print below it, by headings such as "With 4 cards"."""
    lines_by_heading = {}
    for when, lessons in groupby(special_lessons(chart, rules), key=lambda lesson: lesson.when):
        lines = []
        for lesson in lessons:
            fallbacks = chart.plays(lesson.cells[0], rules)[1:]
            lines.append(", else ".join([lesson.in_words, *fallbacks]))
        lines_by_heading[sentence_case(conditions_in_words([when]))] = lines
    return lines_by_heading


def chart_after(chart: Chart, lessons: Iterable[ChartRule]) -> Chart:
    """The chart of a player who has learnt only these lessons.

    In every other cell they hit below 17, stand from 17 up, and play a pair as its total.

    The lessons' own cells take their codes from the complete `chart`.
    """
    codes = {
        cell: chart[cell] for lesson in lessons for cell in lesson.cells if cell in chart.codes
    }
    for cell in CELLS:  # the pairs come last, so their totals are filled in by then
        if cell in codes:
            continue
        if cell.row.kind is RowKind.PAIRS:
            codes[cell] = codes[total_cell(cell)]
        else:
            codes[cell] = "H" if cell.row.number < 17 else "S"
    return Chart(codes)


def savings_by_cell(values: ActionValues, before: Chart, lesson: ChartRule) -> dict[Cell, float]:
    """Roughly what each of a lesson's cells saves, in bets per round, over the chart `before`."""
    savings = {}
    for cell in lesson.cells:
        value_of = values.in_cell(cell)
        old_value = value_of.get(before.plays(cell, values.rules)[0])
        new_value = value_of.get(lesson.action)
        if old_value is None or new_value is None:
            savings[cell] = 0.0
            continue
        upcard = rank_of_value(cell.upcard)
        is_pairs_row = cell.row.kind is RowKind.PAIRS
        hands = [hand for hand in hands_in(cell.row) if is_pair(hand) == is_pairs_row]
        # Two different cards can be dealt in two orders, and a pair in only one.
        chance = sum(
            len(set(hand)) * deal_chance(values.shoe, (*hand, upcard), seen=()) for hand in hands
        )
        savings[cell] = chance * (new_value - old_value)
    return savings


def explain_lesson(values: ActionValues, before: Chart, lesson: ChartRule) -> list[str]:
    """Explain why a lesson is right, or what is wrong with it if a player's own chart errs.

    `before` is how the player played until this lesson. If the reason differs from cell to cell,
    the cell that saves most is given as an example.
    """
    if objection := objection_to(values, before, lesson):
        return [objection]
    cells = [
        cell for cell in _cells_to_explain(values.rules, before, lesson) if cell.row != SOFT_12
    ]
    reasons = {cell: _reason_for_cell(values, before, cell, lesson.action) for cell in cells}
    distinct_reasons = set(reasons.values())
    if len(distinct_reasons) <= 1:
        return list(distinct_reasons)
    savings = savings_by_cell(values, before, lesson)
    top_cell = max(reasons, key=savings.__getitem__)
    example = f"{top_cell.row.plain} against {upcard_in_words(top_cell.upcard)}"
    return [f"For example, suppose that you have {example}. {reasons[top_cell]}"]


def objection_to(values: ActionValues, before: Chart, lesson: ChartRule) -> str | None:
    """Why a lesson from a player's own chart is illegal or not the best play, or else None.

    `before` is how the player played until this lesson. A lesson only for house-staked hands, or
    for a number of cards, is checked just where it changes that play, if it does so anywhere.
    """
    rules = values.rules
    action = lesson.action
    for cell in _cells_to_explain(rules, before, lesson):
        value_of = values.in_cell(cell)
        if action not in value_of:
            return str(why_not_allowed(rules, _example_hands(rules, cell)[0], action))
        best = max(value_of, key=value_of.__getitem__)
        if value_of[best] > value_of[action]:
            return f"Your chart says so, but coach disagrees: on {cell}, {best} is better."
    return None


def _cells_to_explain(rules: Rules, before: Chart, lesson: ChartRule) -> list[Cell]:
    """The cells of a lesson that need explaining.

    That is all of them, except that a lesson for free hands or for a number of cards is explained
    only where it changes the play of the chart `before`, if it does so anywhere.
    """
    if not any(lesson.when):
        return lesson.cells
    departing = [cell for cell in lesson.cells if before.plays(cell, rules)[0] is not lesson.action]
    return departing or lesson.cells


def _example_hands(rules: Rules, cell: Cell) -> list[Situation]:
    """The cell's hands that this table's shoe can deal, or all of them if it can deal none."""
    hands = [situation_in_cell(rules, cell, cards) for cards in hands_in(cell.row)]
    dealable = [
        hand for hand in hands if fits_shoe(rules.decks, hand.cards, hand.upcard, hand.hands)
    ]
    return dealable or hands


def _reason_for_cell(values: ActionValues, before: Chart, cell: Cell, action: Action) -> str:
    """Why `action` beats the play of the chart `before` in this cell.

    If that play is the same one, or is not legal, the next best play is used instead. The reason
    is given for the hand on which `action` gains most.
    """
    others = {other: value for other, value in values.in_cell(cell).items() if other is not action}
    rival = before.plays(cell, values.rules)[0]
    if rival not in others:
        rival = max(others, key=others.__getitem__)
    hand = max(
        _example_hands(values.rules, cell),
        key=lambda hand: values.value(hand, action) - values.value(hand, rival),
    )
    return " ".join(why_play_beats(values, hand, action, rival))
