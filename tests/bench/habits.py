"""Players who know the chart but for one habit, made from the chart and never from the model."""

from collections import Counter, defaultdict
from itertools import combinations_with_replacement, groupby, product
from random import Random
from typing import NamedTuple
from zlib import crc32

from coach.game.cards import ACE, UPCARDS, VALUE, rank_of_value
from coach.game.regions import REGIONS
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.strategy.chart import (
    CELLS,
    ROWS,
    SECTIONS,
    Cell,
    Chart,
    Row,
    RowKind,
    cell_of,
    total_cell,
)
from coach.strategy.lessons import chart_after, lessons_of

COSTLY = 0.0004  # of a bet, each round
_WEAK, _STRONG = (2, 3, 4, 5, 6), (7, 8, 9, 10, ACE)
_TEMPTING = [
    (Row(RowKind.PAIRS, 10), "P", _WEAK),
    (Row(RowKind.PAIRS, 5), "P", (*_WEAK, 7, 8, 9)),
    (Row(RowKind.PAIRS, 9), "S", (*_WEAK, 7, 8, 9)),
    (Row(RowKind.HARD, 8), "Dh", _WEAK),
    (Row(RowKind.SOFT, 19), "Ds", _WEAK),
    (Row(RowKind.SOFT, 20), "Ds", _WEAK),
    (Row(RowKind.HARD, 17), "H", _STRONG),
    (Row(RowKind.HARD, 16), "S", _STRONG),
    (Row(RowKind.SOFT, 17), "S", UPCARDS),
]
SHOWS_ON = {
    "any hand": lambda hand: True,
    "3+ cards": lambda hand: len(hand.cards) >= 3,
    "4+ cards": lambda hand: len(hand.cards) >= 4,
    "5+ cards": lambda hand: len(hand.cards) >= 5,
    "after a split": lambda hand: hand.hands > 1,
    "split aces": lambda hand: hand.hands > 1 and hand.cards[0] == "A",
}
_UPCARD_RUNS = [UPCARDS, _WEAK, _STRONG, (2, 3), (4, 5, 6), (7, 8), (7, 8, 9), (9, 10, ACE), (10,)]
_ROUNDS = 150_000


class Habit(NamedTuple):
    name: str
    chart: Chart
    cost: float
    shows_on: str = "any hand"  # one of the SHOWS_ON

    def play(self, grader, hand):
        if SHOWS_ON[self.shows_on](hand) and (play := self.chart.play(hand)):
            return play
        return grader.play(hand)

    @property
    def held_out(self):
        """A third of them, which were not looked at while the model was tuned."""
        return crc32(self.name.encode()) % 3 == 0


def costly_habits(grader, decisions):
    chart, found = grader.chart, {}
    groups = [group for decision in decisions for group in decision.groups]
    for name, changes in (*_ignored(chart), *_moved(chart), *_tempted()):
        changes = {cell: code for cell, code in changes.items() if code != chart[cell]}
        habit = Chart({**chart.codes, **changes})
        cost = sum(
            group.frequency * grader.grade(group.example, habit.play(group.example)).cost
            for group in groups
            if group.item.cell in changes
        )
        if cost >= COSTLY:
            found.setdefault(frozenset(changes.items()), Habit(name, habit, cost))
    return list(found.values())


def hidden_habits(grader):
    """Those that show only on long hands or after a split, priced on rounds that are dealt."""
    dealt, found = _hands_dealt(grader), {}
    for shows_on in list(SHOWS_ON)[1:]:
        by_cell = defaultdict(list)
        for hand in filter(SHOWS_ON[shows_on], dealt):
            by_cell[cell_of(hand)].append(hand)
        for name, changes in _lapses(grader.chart):
            chart = Chart({**grader.chart.codes, **changes})
            habit = Habit(f"{shows_on}: {name}", chart, 0, shows_on)
            costs = {
                hand: dealt[hand] * grader.grade(hand, habit.play(grader, hand)).cost
                for cell in changes
                for hand in by_cell[cell]
            }
            if (cost := sum(costs.values()) / _ROUNDS) >= COSTLY:
                missed = frozenset((h, habit.play(grader, h)) for h in costs if costs[h])
                found.setdefault(missed, habit._replace(cost=cost))
    return list(found.values())


def _hands_dealt(grader):
    rules, dealt = grader.rules, Counter()
    shoe = Shoe(rules.decks, Random(0))
    for _ in range(_ROUNDS):
        round_ = Round(rules, shoe, 100)
        while hand := round_.situation:
            if hand.hands > 1 or len(hand.cards) > 2:
                dealt[hand._replace(cards=tuple(rank_of_value(VALUE[c]) for c in hand.cards))] += 1
            round_.apply(Move(grader.play(hand)))
        shoe.clear_table(0.5)
    return dealt


def _lapses(chart):
    """Standing, hitting or holding back a second bet, over any run of rows and some upcards."""
    spans = {
        "stands": {RowKind.HARD: range(12, 17), RowKind.SOFT: range(12, 19)},
        "hits": {RowKind.HARD: range(9, 18), RowKind.SOFT: range(13, 19)},
    }
    for (lapse, kinds), upcards in product(spans.items(), _UPCARD_RUNS):
        for kind, totals in kinds.items():
            for low, high in combinations_with_replacement(totals, 2):
                rows = [Row(kind, total) for total in range(low, high + 1)]
                cells = [Cell(row, upcard) for row in rows for upcard in upcards]
                # As among the tempting plays, hard 17 is hit only against a high card.
                cells = [c for c in cells if c.row != Row(RowKind.HARD, 17) or c.upcard in _STRONG]
                name = f"{lapse} {kind} {low}-{high} v {','.join(map(str, upcards))}"
                yield name, dict.fromkeys(cells, lapse[0].upper())
    for upcards in _UPCARD_RUNS:
        against = ",".join(map(str, upcards))
        cells = [cell for cell in CELLS if cell.upcard in upcards]
        doubles = {c: chart[c][-1].upper() for c in cells if chart[c][0] == "D"}
        yield f"never doubles v {against}", doubles
        pairs = [cell for cell in cells if chart[cell] == "P"]
        yield f"never splits v {against}", {cell: chart[total_cell(cell)] for cell in pairs}
        yield f"always stands v {against}", dict.fromkeys(cells, "S")
        soft = [cell for cell in cells if cell.row.kind is RowKind.SOFT]
        as_hard = {c: chart[Cell(Row(RowKind.HARD, c.row.number), c.upcard)] for c in soft}
        yield f"plays soft as hard v {against}", as_hard


def _lessons(chart):
    return lessons_of(chart, REGIONS[0].rules)  # the rules matter only to special cells


def _rules(chart):
    """Each as its rows and upcards: the lessons, and every run of one play along a row."""
    for lesson in _lessons(chart):
        yield lesson.rows, lesson.upcards
    for row in ROWS:
        for _, run in groupby(UPCARDS, key=lambda upcard, row=row: chart[Cell(row, upcard)]):
            yield (row,), tuple(run)


def _named(rows, upcards):
    return f"{'/'.join(map(str, rows))} v {','.join(map(str, upcards))}"


def _ignored(chart):
    lessons = _lessons(chart)
    for lesson in lessons:
        without = chart_after(chart, [other for other in lessons if other != lesson])
        for rows in (lesson.rows, *zip(lesson.rows)):
            cells = [cell for cell in lesson.cells if cell.row in rows]
            yield f"ignores {_named(rows, lesson.upcards)}", {c: without[c] for c in cells}


def _moved(chart):
    """An edge of a rule lies one row, or one or two columns, further out or further in."""
    for rows, upcards in _rules(chart):
        name, section = _named(rows, upcards), SECTIONS[rows[0].kind]
        for end, way in ((upcards[0], -1), (upcards[-1], 1)):
            if beyond := _steps(UPCARDS, end, way, 1):
                for by in (1, 2):
                    out, in_ = _steps(UPCARDS, end, way, by), _steps(UPCARDS, *beyond, -way, by)
                    for how, columns, like in (("past", out, end), ("short of", in_, *beyond)):
                        changes = {Cell(r, u): chart[Cell(r, like)] for r in rows for u in columns}
                        yield f"{name}, {by} {how} {end}", changes
        for end, way in ((rows[0], -1), (rows[-1], 1)):
            for beyond in _steps(section, end, way, 1):
                for row, like in ((beyond, end), (end, beyond)):
                    changes = {Cell(row, u): chart[Cell(like, u)] for u in upcards}
                    yield f"{name}, {row} as {like}", changes


def _steps(line, start, way, count):
    places = [line.index(start) + way * step for step in range(1, count + 1)]
    return [line[place] for place in places if 0 <= place < len(line)]


def _tempted():
    for row, code, upcards in _TEMPTING:
        for first in range(len(upcards)):
            for last in range(first, len(upcards)):
                against = upcards[first : last + 1]
                yield f"{code} on {_named([row], against)}", {Cell(row, u): code for u in against}
