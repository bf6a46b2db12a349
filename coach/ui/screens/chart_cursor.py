"""Where the player is on the chart, which view they have, and which cells they have marked."""

from dataclasses import dataclass, field
from enum import StrEnum

from coach.app.progress.player_chart import ChartLine, ChartSection, PlayerChart
from coach.game.cards import UPCARDS
from coach.strategy.chart import Cell
from coach.ui.screens.pages import moved


class ChartView(StrEnum):
    PLAYS = "plays"
    ACCURACY = "accuracy"
    SPEED = "speed"


@dataclass
class ChartCursor:
    chart: PlayerChart
    view: ChartView = ChartView.PLAYS
    section_number: int = 0
    line_number: int = 0
    column: int = 0
    marked: set[Cell] = field(default_factory=set)

    @property
    def section(self) -> ChartSection:
        return self.chart.sections[self.section_number]

    @property
    def line(self) -> ChartLine:
        return self.section.lines[self.line_number]

    @property
    def upcard(self) -> int:
        return UPCARDS[self.column]

    @property
    def worst_line(self) -> ChartLine | None:
        """The slowest in the view of speed, and otherwise the weakest."""
        return self.chart.slowest_line if self.view is ChartView.SPEED else self.chart.weakest_line

    def press(self, key: str) -> None:
        chart = self.chart
        match key:
            case "left" | "right":
                self._move_across(1 if key == "right" else -1)
            case "n":
                self._enter((self.section_number + 1) % len(chart.sections))
            case "tab" | "shift-tab":
                views = list(ChartView)
                self.view = views[
                    (views.index(self.view) + (1 if key == "tab" else -1)) % len(views)
                ]
            case "space":
                self._toggle(chart.cells(self.line, [self.upcard]))
            case "r":
                self._toggle(chart.cells(self.line))
            case "u":
                lines = self.section.lines
                self._toggle({cell for line in lines for cell in chart.cells(line, [self.upcard])})
            case "w" if self.view is ChartView.SPEED and chart.slow_cells:
                self.marked = set(chart.slow_cells)
            case "w" if worst := self.worst_line:
                self._go_to(worst)
                self.marked = chart.cells(worst)
            case "x":
                self.marked = set()
            case _:
                lines = self.section.lines
                self.line_number = moved(self.line_number, key, len(lines), len(lines))

    def _move_across(self, step: int) -> None:
        """Past the edge of a section is the next one, and past the last is the first."""
        sections, self.column = divmod(self.column + step, len(UPCARDS))
        self._enter((self.section_number + sections) % len(self.chart.sections))

    def _enter(self, section_number: int) -> None:
        self.section_number = section_number
        self.line_number = min(self.line_number, len(self.section.lines) - 1)

    def _go_to(self, line: ChartLine) -> None:
        for number, section in enumerate(self.chart.sections):
            if line in section.lines:
                self.section_number = number
                self.line_number = section.lines.index(line)

    def _toggle(self, cells: set[Cell]) -> None:
        self.marked = self.marked - cells if cells <= self.marked else self.marked | cells
