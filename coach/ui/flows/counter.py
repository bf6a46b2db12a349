"""Setting a counter up, with a progress bar the first time at a table."""

from coach.app.counting import counting_at
from coach.counting.counter import Counting
from coach.counting.indices import IndexedTable
from coach.counting.method import Method
from coach.ui.waiting import progress_bar


def set_up(table: IndexedTable, method: Method, unit: int) -> Counting:
    with progress_bar("Finding indices") as progress:
        return counting_at(table, method, unit, progress)
