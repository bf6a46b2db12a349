"""What hangs on each rule that a table only assumes."""

from dataclasses import asdict, replace
from typing import NamedTuple

from coach.app.home import Home
from coach.app.solutions import house_edge, solution_for
from coach.app.stage import Waiting
from coach.game.rule import Affects, Rule
from coach.game.rule_checks import contradiction, is_unsolved
from coach.game.rulebook import RULEBOOK
from coach.game.rules import HAND_HELD, Rules
from coach.strategy.audit import changed_cells
from coach.strategy.chart import Cell, in_chart_order
from coach.strategy.table import Table


class AssumptionEffect(NamedTuple):
    rule: str
    cells: list[Cell]  # that another usual value would change
    cost: float  # the most that the best chart for these rules would then lose, in bets a round
    known: bool  # False where another usual value cannot be solved


class TableReport(NamedTuple):
    table: Table
    house_edge: float
    depends: list[AssumptionEffect]


def show_table(home: Home, table: Table, waiting: Waiting) -> TableReport:
    assumed, depends = [rule for rule in RULEBOOK if rule.key in table.assumed], []
    with waiting("Trying other rules") as progress:
        for rule in assumed:
            depends.append(dependence(home, table.rules, rule))
            progress(len(depends) / len(assumed))
    return TableReport(table, house_edge(home, table), depends)


def dependence(home: Home, rules: Rules, rule: Rule) -> AssumptionEffect:
    if rule.affects in (Affects.PAYOUT, Affects.NOTHING):
        return AssumptionEffect(rule.key, [], 0.0, known=True)
    here = _solved(home, rules)
    others = _other_usual(rules, rule)
    possible = [other for other in others if not contradiction(asdict(other))]

    def compared() -> AssumptionEffect:
        cells: set[Cell] = set()
        cost = 0.0
        for there in (_solved(home, other) for other in possible):
            if changed := changed_cells(here, there):
                cells.update(changed)
                lost = house_edge(home, replace(there, chart=here.chart)) - house_edge(home, there)
                cost = max(cost, lost)
        is_known = not any(map(is_unsolved, others))
        return AssumptionEffect(rule.key, sorted(cells, key=in_chart_order), cost, is_known)

    return home.cache.remember("depends", f"{here.key} {rule.key}", compared)


def _other_usual(rules: Rules, rule: Rule) -> list[Rules]:
    ours = getattr(rules, rule.key)
    values = rule.usual or [option.value for option in rule.options]
    if rule.key == "decks" and ours in HAND_HELD:  # which nobody takes for a shoe
        values = HAND_HELD
    return [replace(rules, **{rule.key: value}) for value in values if value != ours]


def _solved(home: Home, rules: Rules) -> Table:
    return Table("", "", rules, solution_for(home, rules).chart)
