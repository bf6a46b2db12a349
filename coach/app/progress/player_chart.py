"""The chart with the player's record in each cell, laid out in sections as on a printed card."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from coach.app.progress.student import Student
from coach.game.actions import Action, Situation
from coach.game.cards import UPCARDS
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.speed import usual_seconds
from coach.learning.stats import Tally, recent_tally
from coach.strategy.chart import SECTIONS, Cell, Row, RowKind
from coach.strategy.explain import dispute, prospects, reasons
from coach.strategy.prose import sentence_case

_FEW = 5  # answers


class ChartLine(NamedTuple):
    """One line of the card. At either end of a section, rows that are played alike share one."""

    label: str  # under its section's title
    name: str  # that needs no title
    row: Row  # that speaks for them all
    rows: tuple[Row, ...]


class ChartSection(NamedTuple):
    title: str
    lines: Sequence[ChartLine]

    @property
    def is_special(self) -> bool:
        return self.lines[0].row.is_special


class CellExplanation(NamedTuple):
    """The reason for a cell's play, on its commonest hand."""

    hand: Situation
    reason: str
    next_best: Action
    cost: float  # of the next best play, in bets
    warning: str | None  # the solver disputes this cell of the player's chart


class PlayerChart:
    def __init__(self, student: Student) -> None:
        self.table = student.table
        self.bet = student.settings.bet
        self.pace = student.settings.pace
        self._grader = student.grader
        self._memories = student.learner.memories
        self._records: dict[tuple[Row, int | None], Tally] = {}
        self._seconds: dict[tuple[Row, int], float | None] = {}
        self._decisions: dict[Cell, list[Decision]] = defaultdict(list)
        for decision in student.decisions:
            self._decisions[decision.item.cell].append(decision)
        self.sections = [*map(self._section, SECTIONS), *self._special_sections()]

    def cells(self, line: ChartLine, upcards: Iterable[int] = UPCARDS) -> set[Cell]:
        """A special row has only the cells in which it departs from the chart."""
        cells = {Cell(row, upcard) for upcard in upcards for row in line.rows}
        return cells & self.table.chart.codes.keys()

    def record(self, line: ChartLine, upcard: int | None = None) -> Tally:
        """The player's recent answers in one cell of the line, or in all of it."""
        if (line.row, upcard) not in self._records:
            items = self._items(line, UPCARDS if upcard is None else [upcard])
            self._records[line.row, upcard] = recent_tally(self._memories, items)
        return self._records[line.row, upcard]

    def seconds(self, line: ChartLine, upcard: int) -> float | None:
        """The player's usual time in a cell. Where it holds several decisions, the longest."""
        if (line.row, upcard) not in self._seconds:
            times = usual_seconds(self._memories, self._items(line, [upcard]), self.pace)
            self._seconds[line.row, upcard] = max(times, default=None)
        return self._seconds[line.row, upcard]

    def mean_seconds(self, line: ChartLine) -> float | None:
        times = [time for upcard in UPCARDS if (time := self.seconds(line, upcard)) is not None]
        return fmean(times) if times else None

    def why(self, cell: Cell) -> CellExplanation | None:
        """None where playing by the chart never leads to the cell's first choice."""
        decisions = [decision for decision in self._decisions[cell] if not decision.item.fallback]
        groups = [group for decision in decisions for group in decision.openings or decision.groups]
        if not groups:
            return None
        hand = max(groups, key=lambda group: group.frequency).example
        play, next_best = prospects(self._grader, hand)
        reason = reasons(self._grader, hand)[0]
        cost = play.value - next_best.value
        return CellExplanation(hand, reason, next_best.action, cost, dispute(self._grader, hand))

    @cached_property
    def weakest_line(self) -> ChartLine | None:
        """The least accurate lately. One with few answers counts only if no other has a miss."""
        records = {line: record for line, record in self._by_line() if record.misses}

        def weakness(line: ChartLine) -> tuple[bool, float]:
            record = records[line]
            return record.answers >= _FEW, record.misses / record.answers

        return max(records, key=weakness, default=None)

    @cached_property
    def slowest_line(self) -> ChartLine | None:
        times = {line: time for line, _ in self._by_line() if (time := self.mean_seconds(line))}
        return max(times, key=times.__getitem__, default=None)

    @cached_property
    def slow_cells(self) -> set[Cell]:
        """Those whose time is over the player's pace."""
        return {
            cell
            for line, _ in self._by_line()
            for upcard in UPCARDS
            if self.pace and (self.seconds(line, upcard) or 0) > self.pace
            for cell in self.cells(line, [upcard])
        }

    def _items(self, line: ChartLine, upcards: Iterable[int]) -> list[Item]:
        cells = self.cells(line, upcards)
        return [decision.item for cell in cells for decision in self._decisions[cell]]

    def _by_line(self) -> list[tuple[ChartLine, Tally]]:
        return [(line, self.record(line)) for section in self.sections for line in section.lines]

    def _section(self, kind: RowKind) -> ChartSection:
        chart = self.table.chart
        lines = []
        for (label, row), rows in zip(chart.bands(kind), chart.rows_in_bands(kind), strict=True):
            name = label if kind is RowKind.PAIRS else f"{kind} {label}"
            lines.append(ChartLine(label, name, row, rows))
        return ChartSection(kind.title(), list(filter(self._comes_up, lines)))

    def _special_sections(self) -> list[ChartSection]:
        sections = []
        for when, rows in groupby(self.table.chart.special_rows, key=lambda row: row.when):
            lines = [ChartLine(str(row.plain), str(row), row, (row,)) for row in rows]
            sections.append(ChartSection(sentence_case(str(when).removeprefix(", ")), lines))
        return sections

    def _comes_up(self, line: ChartLine) -> bool:
        """Soft 12 does not, at a table where split aces get one card each."""
        return any(self._decisions[cell] for cell in self.cells(line))
