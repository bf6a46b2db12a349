"""A chart as lessons: rules that a person can say in a breath, which add up to every cell."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import ACE, UPCARDS, rank_worth, total_of
from coach.strategy.chart import (
    CELLS,
    CODES,
    ROWS,
    Cell,
    Chart,
    Kind,
    Row,
    total_cell,
    two_card_hands,
)
from coach.strategy.ideas import idea
from coach.strategy.prose import listed, spoken_runs
from coach.strategy.values import Values, deal_chance


class Lesson(NamedTuple):
    """One action, on these rows of one section, against these upcards."""

    action: Action
    rows: tuple[Row, ...]
    upcards: tuple[int, ...]

    @property
    def cells(self) -> list[Cell]:
        return [Cell(row, upcard) for row in self.rows for upcard in self.upcards]

    @property
    def key(self) -> str:
        """What progress is filed under, at any table that has this lesson."""
        rows, upcards = (
            ".".join(map(str, n)) for n in ([r.number for r in self.rows], self.upcards)
        )
        return f"{self.action} {self.rows[0].kind} {rows} v {upcards}"

    @property
    def title(self) -> str:
        kind, numbers = self.rows[0].kind, [row.number for row in self.rows]
        if kind is Kind.PAIRS:
            hands = listed(["aces" if n == ACE else f"{n}s" for n in sorted(numbers)])
            hands = hands if self.action is Action.SPLIT else f"a pair of {hands}"
        else:
            hands = f"{kind} {listed(spoken_runs(numbers))}"
        verb = "stand on" if self.action is Action.STAND else self.action
        if len(self.upcards) == len(UPCARDS):
            return f"Always {verb} {hands}"
        upcards = spoken_runs([up for up in self.upcards if up != ACE])
        upcards += ["an ace"] if ACE in self.upcards else []
        return f"{verb.capitalize()} {hands} against {listed(upcards, 'or')}"


class Ladder(NamedTuple):
    """The lessons in order, with the house edge before the first and after each."""

    lessons: list[Lesson]
    edges: list[float]


def lessons_of(chart: Chart) -> list[Lesson]:
    """Rows that take one action against the same upcards make one lesson."""
    start = chart_after(chart, [])
    alike: dict[tuple[Kind, Action, tuple[int, ...]], list[Row]] = defaultdict(list)
    for row in ROWS:
        cells = [Cell(row, upcard) for upcard in UPCARDS]
        if row.kind is Kind.PAIRS:
            cells = [cell for cell in cells if chart[cell] != chart[total_cell(cell)]]
        else:
            cells = [cell for cell in cells if chart[cell] != start[cell]]
        for action in dict.fromkeys(CODES[chart[cell]][0] for cell in cells):
            upcards = tuple(cell.upcard for cell in cells if CODES[chart[cell]][0] is action)
            alike[row.kind, action, upcards].append(row)
    return [Lesson(action, tuple(rows), upcards) for (_, action, upcards), rows in alike.items()]


def chart_after(chart: Chart, lessons: Iterable[Lesson]) -> Chart:
    """How a player who copies the dealer plays, once these lessons of the chart are learnt."""
    codes = {cell: chart[cell] for lesson in lessons for cell in lesson.cells}
    for cell in CELLS:  # the pairs come last
        if cell not in codes and cell.row.kind is Kind.PAIRS:
            codes[cell] = codes[total_cell(cell)]
        elif cell not in codes:
            codes[cell] = "H" if cell.row.number < 17 else "S"
    return Chart(codes)


def stakes(values: Values, before: Chart, lesson: Lesson) -> dict[Cell, float]:
    """Roughly what each of the lesson's cells saves a round, on its first two cards."""
    found = {}
    for cell in lesson.cells:
        worth, upcard = values.in_cell(cell), rank_worth(cell.upcard)
        old, new = (
            worth.get(play) for play in (before.plays(cell, values.rules)[0], lesson.action)
        )
        hands = [
            h for h in two_card_hands(cell.row) if (h[0] == h[1]) == (cell.row.kind is Kind.PAIRS)
        ]
        chance = sum(len(set(h)) * deal_chance(values.shoe, (*h, upcard), ()) for h in hands)
        found[cell] = 0.0 if old is None or new is None else chance * (new - old)
    return found


def idea_of(values: Values, before: Chart, lesson: Lesson) -> str | None:
    """The idea at the cell that saves most. None where the solver disagrees with the lesson."""
    saved = stakes(values, before, lesson)
    cell = max(saved, key=saved.__getitem__)
    worth, rival = values.in_cell(cell), before.plays(cell, values.rules)[0]
    if lesson.action not in worth or worth[lesson.action] <= worth[rival]:
        return None
    total = total_of(two_card_hands(cell.row)[0])
    pair = cell.row.number if cell.row.kind is Kind.PAIRS else None
    if (
        lesson.action is Action.SPLIT
        and len(lesson.rows) > 1
        and ACE in (r.number for r in lesson.rows)
    ):
        return "Together these make a poor total. Apart, each card starts a far better hand."
    if cell.row == Row(Kind.SOFT, 12):
        return "Soft 12 is two aces that you may not split again. It hardly ever comes up."
    return idea(lesson.action, rival, total, pair, cell.upcard, worth[lesson.action])
