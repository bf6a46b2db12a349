"""A chart as lessons: rules that a person can say in a breath, which add up to every cell."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from coach.game.actions import Action, Situation, fits_shoe, refusal
from coach.game.cards import ACE, UPCARDS, is_pair, rank_worth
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
    posed,
    total_cell,
)
from coach.strategy.ideas import ideas
from coach.strategy.prose import (
    listed,
    sentence_case,
    spoken_runs,
    upcard_in_words,
    verb_for,
    whens_in_words,
)
from coach.strategy.values import ActionValues, deal_chance


class ChartRule(NamedTuple):
    """One action, on these rows of one section, against these upcards."""

    action: Action
    rows: tuple[Row, ...]
    upcards: tuple[int, ...]

    @property
    def when(self) -> HandCondition:
        return self.rows[0].when

    @property
    def cells(self) -> list[Cell]:
        return [Cell(row, upcard) for row in self.rows for upcard in self.upcards]

    @property
    def key(self) -> str:
        """What progress is filed under, at any table that has this lesson."""
        rows, upcards = (
            ".".join(map(str, n)) for n in ([r.number for r in self.rows], self.upcards)
        )
        return f"{self.action} {self.rows[0].kind} {rows} v {upcards} {self.when.tag}".rstrip()

    @property
    def title(self) -> str:
        if any(self.when):
            return sentence_case(f"{whens_in_words([self.when])}, {self.rule}")
        return sentence_case(self.rule)

    @property
    def rule(self) -> str:
        kind, numbers = self.rows[0].kind, [row.number for row in self.rows]
        if kind is RowKind.PAIRS:
            hands = listed(["aces" if n == ACE else f"{n}s" for n in sorted(numbers)])
            hands = hands if self.action is Action.SPLIT else f"a pair of {hands}"
        else:
            hands = f"{kind} {listed(spoken_runs(numbers))}"
        verb = verb_for(self.action)
        if len(self.upcards) == len(UPCARDS):
            return f"always {verb} {hands}"
        upcards = spoken_runs([up for up in self.upcards if up != ACE])
        upcards += ["an ace"] if ACE in self.upcards else []
        return f"{verb} {hands} against {listed(upcards, 'or')}"


class Syllabus(NamedTuple):
    """The lessons in order, with the house edge before the first and after each."""

    lessons: list[ChartRule]
    edges: list[float]
    minor: Collection[ChartRule]  # those that save almost nothing, and so are taught together


def lessons_of(chart: Chart, rules: Rules) -> list[ChartRule]:
    """Rows that take one action against the same upcards make one lesson."""
    start = chart_after(chart, [])
    alike: dict[tuple[RowKind, Action, tuple[int, ...]], list[Row]] = defaultdict(list)
    for row in ROWS:
        cells = [Cell(row, upcard) for upcard in UPCARDS]
        if row.kind is RowKind.PAIRS:
            cells = [cell for cell in cells if chart[cell] != chart[total_cell(cell)]]
        else:
            cells = [cell for cell in cells if chart[cell] != start[cell]]
        for action in dict.fromkeys(CODES[chart[cell]][0] for cell in cells):
            upcards = tuple(cell.upcard for cell in cells if CODES[chart[cell]][0] is action)
            alike[row.kind, action, upcards].append(row)
    plain = [
        ChartRule(action, tuple(rows), upcards) for (_, action, upcards), rows in alike.items()
    ]
    return plain + special_lessons(chart, rules)


def special_lessons(chart: Chart, rules: Rules) -> list[ChartRule]:
    """For free hands, and by the number of cards. A row with one play throughout is taught so."""
    alike: dict[tuple[HandCondition, RowKind, tuple[Action, ...], tuple[int, ...]], list[Row]] = {}
    for row in chart.special_rows:
        plays = {upcard: chart.plays(Cell(row, upcard), rules) for upcard in UPCARDS}
        taught = [upcard for upcard in UPCARDS if Cell(row, upcard) in chart.codes]
        for actions in dict.fromkeys(plays[upcard] for upcard in taught):
            upcards = tuple(upcard for upcard in taught if plays[upcard] == actions)
            throughout = set(plays.values()) == {actions}
            key = row.when, row.kind, actions, UPCARDS if throughout else upcards
            alike.setdefault(key, []).append(row)
    return [ChartRule(play, tuple(rows), ups) for (*_, (play, *_), ups), rows in alike.items()]


def special_lines(chart: Chart, rules: Rules) -> dict[str, list[str]]:
    """What goes under the chart: for each kind of special hand, how its play departs."""
    lines = {}
    for when, lessons in groupby(special_lessons(chart, rules), key=lambda one: one.when):
        lines[sentence_case(whens_in_words([when]))] = [
            ", else ".join([one.rule, *chart.plays(one.cells[0], rules)[1:]]) for one in lessons
        ]
    return lines


def chart_after(chart: Chart, lessons: Iterable[ChartRule]) -> Chart:
    """How a player who began by hitting to 17 plays, once these lessons are learnt."""
    codes = {cell: chart[cell] for one in lessons for cell in one.cells if cell in chart.codes}
    for cell in CELLS:  # the pairs come last
        if cell not in codes and cell.row.kind is RowKind.PAIRS:
            codes[cell] = codes[total_cell(cell)]
        elif cell not in codes:
            codes[cell] = "H" if cell.row.number < 17 else "S"
    return Chart(codes)


def stakes(values: ActionValues, before: Chart, lesson: ChartRule) -> dict[Cell, float]:
    """Roughly what each of the lesson's cells saves a round, on the hands that it is for."""
    found = {}
    for cell in lesson.cells:
        worth, upcard = values.in_cell(cell), rank_worth(cell.upcard)
        old, new = (
            worth.get(play) for play in (before.plays(cell, values.rules)[0], lesson.action)
        )
        hands = [h for h in hands_in(cell.row) if is_pair(h) == (cell.row.kind is RowKind.PAIRS)]
        chance = sum(len(set(h)) * deal_chance(values.shoe, (*h, upcard), ()) for h in hands)
        found[cell] = 0.0 if old is None or new is None else chance * (new - old)
    return found


def ideas_of(values: ActionValues, before: Chart, lesson: ChartRule) -> list[str]:
    """Why the lesson is right; or, in a player's own chart, where it is not."""
    if objection := objection_to(values, before, lesson):
        return [objection]
    cells = [cell for cell in _new_cells(values.rules, before, lesson) if cell.row != SOFT_12]
    said = {cell: _ideas_at(values, before, cell, lesson.action) for cell in cells}
    if len(set(said.values())) <= 1:
        return list(set(said.values()))
    dearest = max(said, key=stakes(values, before, lesson).__getitem__)
    example = f"{dearest.row.plain} against {upcard_in_words(dearest.upcard)}"
    return [f"For example, suppose that you have {example}. {said[dearest]}"]


def objection_to(values: ActionValues, before: Chart, lesson: ChartRule) -> str | None:
    """What is wrong with a lesson from a player's own chart, if anything is."""
    rules, action = values.rules, lesson.action
    for cell in _new_cells(rules, before, lesson):
        worth = values.in_cell(cell)
        if action not in worth:
            return str(refusal(rules, _hands_in(rules, cell)[0], action))
        if worth[better := max(worth, key=worth.__getitem__)] > worth[action]:
            return f"Your chart says so, but the solver disagrees: on {cell}, {better} is better."
    return None


def _new_cells(rules: Rules, before: Chart, lesson: ChartRule) -> list[Cell]:
    """A special lesson is explained only where it departs from what has been learnt."""
    if not any(lesson.when):
        return lesson.cells
    departing = [cell for cell in lesson.cells if before.plays(cell, rules)[0] is not lesson.action]
    return departing or lesson.cells


def _hands_in(rules: Rules, cell: Cell) -> list[Situation]:
    hands = [posed(rules, cell, cards) for cards in hands_in(cell.row)]
    return [hand for hand in hands if fits_shoe(rules.decks, *hand[:3])] or hands


def _ideas_at(values: ActionValues, before: Chart, cell: Cell, action: Action) -> str:
    """Against the play so far, or the next best where the lessons so far happen to be right."""
    others = {other: value for other, value in values.in_cell(cell).items() if other is not action}
    rival = before.plays(cell, values.rules)[0]
    rival = rival if rival in others else max(others, key=others.__getitem__)
    hand = max(
        _hands_in(values.rules, cell),
        key=lambda hand: values.value(hand, action) - values.value(hand, rival),
    )
    return " ".join(ideas(values, hand, action, rival))
