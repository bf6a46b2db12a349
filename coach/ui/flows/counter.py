"""Setting a counter up, with a progress bar the first time at a table."""

from coach.app.counting import counting_at
from coach.app.method import Method
from coach.strategy.counting import Counting
from coach.strategy.table import Table
from coach.ui.waiting import progress_bar


def set_up(table: Table, method: Method, unit: int) -> Counting:
    with progress_bar("Finding indices") as progress:
        return counting_at(table, method, unit, progress)
