"""What a table asks and how a player may go wrong there, which is the same for every player."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.learning.decisions import Decision, decisions_of
from coach.learning.hand_groups import HandGroup, find_hand_groups
from coach.learning.item import Item
from coach.learning.mistakes import Mistake, mistakes_of
from coach.learning.probes import PossibleHabits, find_possible_habits
from coach.strategy.grading import Grader


class TableSurvey(NamedTuple):
    """All the hands, decisions and possible mistakes at one table, for any player."""

    groups: Sequence[HandGroup]
    decisions: Sequence[Decision]
    mistakes: Mapping[Item, list[Mistake]]
    hiding_places: Sequence[PossibleHabits]


def survey_table(grader: Grader) -> TableSurvey:
    """Find every hand that playing by the table's chart leads to, and its possible mistakes."""
    groups = find_hand_groups(grader)
    return survey_decisions(decisions_of(grader, groups))._replace(groups=groups)


def survey_decisions(decisions: Sequence[Decision]) -> TableSurvey:
    """Work out the possible mistakes and habits for just these decisions.

    A habit is one wrong play made over several cells of the chart.
    """
    groups = [group for decision in decisions for group in decision.groups]
    mistakes = mistakes_of(decisions)
    return TableSurvey(groups, decisions, mistakes, find_possible_habits(decisions, mistakes))
