"""What is known of the player, at one table."""

from functools import cached_property

from coach.app.home import Home
from coach.app.solutions import grader_for, house_edge, syllabus_for
from coach.counting.indices import IndexedTable
from coach.learning.decisions import decisions_of
from coach.learning.learner import Learner
from coach.learning.stats import Edges, Scope, Stats
from coach.practice.drills import Selector
from coach.storage.history import History
from coach.strategy.lessons import Syllabus


class Student:
    def __init__(self, home: Home, table: IndexedTable, history: History) -> None:
        self.home = home
        self.table = table
        self.history = history
        self.grader = grader_for(home, table)
        self.settings = home.settings
        self.today = home.clock.now().toordinal()
        memories = history.memories()
        self.selector = Selector(self.grader, memories, self.today)
        self.decisions = decisions_of(self.grader, self.selector.groups)
        trip = self.settings.trip.toordinal() if self.settings.trip else 0
        self.trip = trip if trip >= self.today else None
        self.learner = Learner(self.decisions, memories, self.today, self.trip)

    @cached_property
    def passed(self) -> set[str]:
        """The lessons passed. One passed now is added here, since the log may be holding it."""
        return self.history.lessons_passed()

    @cached_property
    def syllabus(self) -> Syllabus:
        return syllabus_for(self.home, self.table)

    def stats(self, scope: Scope) -> Stats:
        edges = Edges(self.grader.solution.house_edge, house_edge(self.home, self.table))
        tallies = self.history.tallies(scope)
        return Stats(scope, tallies, self.decisions, self.learner, self.today, edges)
