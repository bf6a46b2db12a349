"""Where the player is on the chart, which view they have, and which cells they have marked."""

from dataclasses import dataclass, field
from enum import StrEnum

from coach.app.progress.player_chart import ChartLine, ChartSection, PlayerChart
from coach.game.cards import UPCARDS
from coach.strategy.chart import Cell
from coach.ui.screens.pages import index_after_key


class ChartView(StrEnum):
    """What each cell of the chart shows: its play, or the player's accuracy or speed on it."""

    PLAYS = "plays"
    ACCURACY = "accuracy"
    SPEED = "speed"


@dataclass
class ChartCursor:
    """The state of the chart screen: the cursor's position, the view and the marked cells."""

    chart: PlayerChart
    view: ChartView = ChartView.PLAYS
    section_number: int = 0
    line_number: int = 0
    column: int = 0
    marked: set[Cell] = field(default_factory=set)

    @property
    def section(self) -> ChartSection:
        """The section of the chart that the cursor is in, such as the hard totals."""
        return self.chart.sections[self.section_number]

    @property
    def line(self) -> ChartLine:
        """The line of the chart that the cursor is on."""
        return self.section.lines[self.line_number]

    @property
    def upcard(self) -> int:
        """The dealer's upcard for the column that the cursor is in."""
        return UPCARDS[self.column]

    @property
    def worst_line(self) -> ChartLine | None:
        """The player's slowest line in the speed view, and their least accurate in the others."""
        return self.chart.slowest_line if self.view is ChartView.SPEED else self.chart.weakest_line

    def press(self, key: str) -> None:
        """Handle a key: move the cursor, change the view, or mark or unmark cells."""
        chart = self.chart
        match key:
            case "left" | "right":
                self._move_across(1 if key == "right" else -1)
            case "n":
                self._go_to_section((self.section_number + 1) % len(chart.sections))
            case "tab" | "shift-tab":
                views = list(ChartView)
                step = 1 if key == "tab" else -1
                self.view = views[(views.index(self.view) + step) % len(views)]
            case "space":
                self._toggle_marks(chart.cells(self.line, [self.upcard]))
            case "r":
                self._toggle_marks(chart.cells(self.line))
            case "u":
                lines = self.section.lines
                self._toggle_marks(
                    {cell for line in lines for cell in chart.cells(line, [self.upcard])}
                )
            case "w" if self.view is ChartView.SPEED and chart.slow_cells:
                self.marked = set(chart.slow_cells)
            case "w" if worst := self.worst_line:
                self._go_to_line(worst)
                self.marked = chart.cells(worst)
            case "x":
                self.marked = set()
            case _:
                lines = self.section.lines
                self.line_number = index_after_key(self.line_number, key, len(lines), len(lines))

    def _move_across(self, step: int) -> None:
        """Move the cursor by `step` columns, on into the next section at an edge.

        The last section wraps around to the first.
        """
        sections_crossed, self.column = divmod(self.column + step, len(UPCARDS))
        self._go_to_section((self.section_number + sections_crossed) % len(self.chart.sections))

    def _go_to_section(self, section_number: int) -> None:
        """Move the cursor to a section, on the same line number or else its last line."""
        self.section_number = section_number
        self.line_number = min(self.line_number, len(self.section.lines) - 1)

    def _go_to_line(self, line: ChartLine) -> None:
        """Move the cursor to this line of the chart, in whichever section, keeping its column."""
        for number, section in enumerate(self.chart.sections):
            if line in section.lines:
                self.section_number = number
                self.line_number = section.lines.index(line)

    def _toggle_marks(self, cells: set[Cell]) -> None:
        """Mark the cells, or unmark them if they are all marked already."""
        if cells <= self.marked:
            self.marked = self.marked - cells
        else:
            self.marked = self.marked | cells
