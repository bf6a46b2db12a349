"""How much it would matter if a rule that a table only assumes were different."""

from dataclasses import asdict, replace
from typing import NamedTuple

from coach.app.home import Home
from coach.app.solutions import house_edge, solution_for
from coach.app.stage import Waiting
from coach.game.rule import Affects, Rule
from coach.game.rule_checks import contradiction, is_unsolvable
from coach.game.rulebook import RULEBOOK
from coach.game.rules import HAND_HELD_DECKS, Rules
from coach.strategy.audit import changed_cells
from coach.strategy.chart import Cell, in_chart_order
from coach.strategy.table import Table


class AssumptionEffect(NamedTuple):
    """What would change if one assumed rule had another of its usual values."""

    rule: str  # its key
    cells: list[Cell]  # whose best play would change
    cost: float  # the most that the best chart for these rules would then lose, in bets a round
    known: bool  # False where another usual value cannot be solved


class TableReport(NamedTuple):
    table: Table
    house_edge: float
    assumption_effects: list[AssumptionEffect]  # one for each assumed rule


def build_table_report(home: Home, table: Table, waiting: Waiting) -> TableReport:
    """Build a table's report: its house edge, and what depends on each assumed rule.

    An assumed rule is one that the player did not confirm. `waiting` shows a progress bar.
    """
    assumed = [rule for rule in RULEBOOK if rule.key in table.assumed]
    effects = []
    with waiting("Trying other rules") as progress:
        for rule in assumed:
            effects.append(assumption_effect(home, table.rules, rule))
            progress(len(effects) / len(assumed))
    return TableReport(table, house_edge(home, table), effects)


def assumption_effect(home: Home, rules: Rules, rule: Rule) -> AssumptionEffect:
    """Find which cells would change, and at what cost, if this rule had another usual value."""
    if rule.affects in (Affects.PAYOUT, Affects.NOTHING):
        return AssumptionEffect(rule.key, [], 0.0, known=True)
    table = _solved_table(home, rules)
    others = _with_other_usual_values(rules, rule)
    possible = [other for other in others if not contradiction(asdict(other))]

    def compare() -> AssumptionEffect:
        cells: set[Cell] = set()
        cost = 0.0
        for other in possible:
            other_table = _solved_table(home, other)
            if changed := changed_cells(table, other_table):
                cells.update(changed)
                lost = house_edge(home, replace(other_table, chart=table.chart)) - house_edge(
                    home, other_table
                )
                cost = max(cost, lost)
        is_known = not any(map(is_unsolvable, others))
        return AssumptionEffect(rule.key, sorted(cells, key=in_chart_order), cost, is_known)

    return home.cache.get_or_compute("depends", f"{table.key} {rule.key}", compare)


def _with_other_usual_values(rules: Rules, rule: Rule) -> list[Rules]:
    """Copies of these rules, each with another of the usual values of one rule."""
    current = getattr(rules, rule.key)
    values = rule.usual_values or [option.value for option in rule.options]
    if rule.key == "decks" and current in HAND_HELD_DECKS:  # nobody mistakes these for a shoe
        values = HAND_HELD_DECKS
    return [replace(rules, **{rule.key: value}) for value in values if value != current]


def _solved_table(home: Home, rules: Rules) -> Table:
    """A nameless table with these rules and the solver's chart."""
    return Table("", "", rules, solution_for(home, rules).chart)
