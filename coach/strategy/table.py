"""A table: its rules, and the chart that grades there."""

from dataclasses import dataclass

from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.strategy.chart import CELLS, Chart
from coach.strategy.index import IndexPlay


@dataclass(frozen=True)
class Table:
    name: str  # what `--table` takes
    title: str
    rules: Rules
    chart: Chart
    assumed: frozenset[str] = frozenset()  # rule keys that the table's own sheet leaves out
    indices: tuple[IndexPlay, ...] = ()  # a counter's own
    system: str | None = None  # the counting system that the indices are for

    @property
    def key(self) -> str:
        """What progress is filed under: the playing rules, whatever the table is called."""
        return shorthand(self.rules)

    @property
    def fingerprint(self) -> str:
        """The playing rules and every cell, for results that depend on both."""
        special = [f" {cell}: {self.chart[cell]}" for cell in self.chart.special]
        return f"{self.key} {''.join([self.chart[cell] for cell in CELLS] + special)}"

    @property
    def fingerprint_as_dealt(self) -> str:
        """For a result that also depends on how deep the shoe is dealt."""
        return f"{self.fingerprint} {self.rules.penetration}"
