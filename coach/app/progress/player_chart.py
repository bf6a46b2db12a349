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
from coach.strategy.explain import compare_plays, reasons, solver_disagreement
from coach.strategy.prose import sentence_case

_ENOUGH_ANSWERS = 5  # for a line's accuracy to be trusted


class ChartLine(NamedTuple):
    """One line of a printed chart. At the ends of a section, rows played alike share a line."""

    label: str  # short, to go under its section's title
    name: str  # in full, to stand alone
    row: Row  # the one whose plays are shown for all the `rows`
    rows: tuple[Row, ...]


class ChartSection(NamedTuple):
    title: str
    lines: Sequence[ChartLine]

    @property
    def is_special(self) -> bool:
        """Whether its rows apply only under a condition, such as 4+ cards or a Free Bet stake."""
        return self.lines[0].row.is_special


class CellExplanation(NamedTuple):
    """The reason for a cell's play, on its commonest hand."""

    hand: Situation
    reason: str
    next_best: Action
    cost: float  # of the next best play, in bets
    warning: str | None  # the solver disputes this cell of the player's chart


class PlayerChart:
    """A table's strategy chart, with the player's accuracy and speed in each cell."""

    def __init__(self, student: Student) -> None:
        """Lay out the chart of the student's table in sections, with their record in each cell."""
        self.table = student.table
        self.bet = student.settings.bet
        self.pace = student.settings.pace
        self._grader = student.grader
        self._memories = student.learner.memories
        # Two caches, by a line's row and an upcard.
        self._records: dict[tuple[Row, int | None], Tally] = {}
        self._seconds: dict[tuple[Row, int], float | None] = {}
        self._decisions: dict[Cell, list[Decision]] = defaultdict(list)
        for decision in student.decisions:
            self._decisions[decision.item.cell].append(decision)
        self.sections = [*map(self._build_section, SECTIONS), *self._build_special_sections()]

    def cells(self, line: ChartLine, upcards: Iterable[int] = UPCARDS) -> set[Cell]:
        """The chart's cells in this line, against these upcards.

        A row for a condition, such as 4+ cards, has only the cells that differ from the ordinary
        chart.
        """
        cells = {Cell(row, upcard) for upcard in upcards for row in line.rows}
        return cells & self.table.chart.codes.keys()

    def record(self, line: ChartLine, upcard: int | None = None) -> Tally:
        """Tally the player's recent answers against one upcard of the line, or against all."""
        if (line.row, upcard) not in self._records:
            items = self._items(line, UPCARDS if upcard is None else [upcard])
            self._records[line.row, upcard] = recent_tally(self._memories, items)
        return self._records[line.row, upcard]

    def seconds(self, line: ChartLine, upcard: int) -> float | None:
        """The player's usual time to answer in one cell, or None if it is not known.

        Where the cell holds several decisions, it is the longest of their times.
        """
        if (line.row, upcard) not in self._seconds:
            times = usual_seconds(self._memories, self._items(line, [upcard]), self.pace)
            self._seconds[line.row, upcard] = max(times, default=None)
        return self._seconds[line.row, upcard]

    def mean_seconds(self, line: ChartLine) -> float | None:
        """The mean of the player's usual times across the line, or None if none is known."""
        by_upcard = [self.seconds(line, upcard) for upcard in UPCARDS]
        times = [time for time in by_upcard if time is not None]
        return fmean(times) if times else None

    def explain_cell(self, cell: Cell) -> CellExplanation | None:
        """Explain a cell's play, using the commonest hand that falls in it.

        Returns None where playing by the chart never leads to the cell's first choice.
        """
        decisions = [decision for decision in self._decisions[cell] if not decision.item.fallback]
        groups = [group for decision in decisions for group in decision.openings or decision.groups]
        if not groups:
            return None
        hand = max(groups, key=lambda group: group.frequency).example
        play, next_best = compare_plays(self._grader, hand)
        reason = reasons(self._grader, hand)[0]
        cost = play.value - next_best.value
        return CellExplanation(
            hand, reason, next_best.action, cost, solver_disagreement(self._grader, hand)
        )

    @cached_property
    def weakest_line(self) -> ChartLine | None:
        """The line with the highest share of recent misses, or None if there are no misses.

        A line with few answers is chosen only if no line with more has a miss.
        """
        records = {line: record for line, record in self._lines_with_records() if record.misses}

        def weakness(line: ChartLine) -> tuple[bool, float]:
            record = records[line]
            return record.answers >= _ENOUGH_ANSWERS, record.misses / record.answers

        return max(records, key=weakness, default=None)

    @cached_property
    def slowest_line(self) -> ChartLine | None:
        """The line that takes the player longest on average, or None if no time is known."""
        times = {
            line: time
            for line, _ in self._lines_with_records()
            if (time := self.mean_seconds(line))
        }
        return max(times, key=times.__getitem__, default=None)

    @cached_property
    def slow_cells(self) -> set[Cell]:
        """The cells in which the player's usual time is over their target seconds a hand."""
        slow: set[Cell] = set()
        for line, _ in self._lines_with_records():
            for upcard in UPCARDS:
                if self.pace and (self.seconds(line, upcard) or 0) > self.pace:
                    slow.update(self.cells(line, [upcard]))
        return slow

    def _items(self, line: ChartLine, upcards: Iterable[int]) -> list[Item]:
        """The keys under which the player's memory of these cells is kept."""
        cells = self.cells(line, upcards)
        return [decision.item for cell in cells for decision in self._decisions[cell]]

    def _lines_with_records(self) -> list[tuple[ChartLine, Tally]]:
        """Every line of the chart, with the tally of the player's recent answers in it."""
        return [(line, self.record(line)) for section in self.sections for line in section.lines]

    def _build_section(self, kind: RowKind) -> ChartSection:
        """Lay out one section, such as the pairs, leaving out lines that never come up."""
        chart = self.table.chart
        lines = []
        for (label, row), rows in zip(
            chart.printed_lines(kind), chart.rows_by_printed_line(kind), strict=True
        ):
            name = label if kind is RowKind.PAIRS else f"{kind} {label}"
            lines.append(ChartLine(label, name, row, rows))
        return ChartSection(kind.title(), list(filter(self._comes_up, lines)))

    def _build_special_sections(self) -> list[ChartSection]:
        """Lay out a section for each condition that has rows of its own, such as 4+ cards."""
        sections = []
        for condition, rows in groupby(self.table.chart.special_rows, key=lambda row: row.when):
            lines = [ChartLine(str(row.plain), str(row), row, (row,)) for row in rows]
            title = sentence_case(str(condition).removeprefix(", "))
            sections.append(ChartSection(title, lines))
        return sections

    def _comes_up(self, line: ChartLine) -> bool:
        """Whether the player ever has a decision to make in this line.

        For example, soft 12 never comes up at a table where split aces get one card each.
        """
        return any(self._decisions[cell] for cell in self.cells(line))
