"""A table: its rules, and the chart that plays there are graded against."""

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
    assumed: frozenset[str] = frozenset()  # the keys of rules that are assumed, and not known
    indices: tuple[IndexPlay, ...] = ()  # a card counter's own index plays for this table
    system: str | None = None  # the counting system that the indices are for

    @property
    def key(self) -> str:
        """The rules in shorthand. Progress is stored under this, whatever the table is called."""
        return shorthand(self.rules)

    @property
    def fingerprint(self) -> str:
        """A cache key made of the playing rules and every cell of the chart."""
        plain = [self.chart[cell] for cell in CELLS]
        special = [f" {cell}: {self.chart[cell]}" for cell in self.chart.special_cells]
        return f"{self.key} {''.join(plain + special)}"

    @property
    def fingerprint_as_dealt(self) -> str:
        """A cache key made of the playing rules, the chart, and how deep the shoe is dealt."""
        return f"{self.fingerprint} {self.rules.penetration}"
