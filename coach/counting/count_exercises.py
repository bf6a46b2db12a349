"""Exercises that are answered with a number: the running count, the decks left, the true count."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar

from coach.counting.progress import Grouping
from coach.counting.system import System, tray_tolerance, true_count
from coach.errors import CoachError
from coach.game.cards import ranks_of
from coach.learning.answer import Context, PlainAnswer, Skill, Stamp
from coach.learning.learner import Learner
from coach.practice.ports import (
    DecksPrompt,
    Explanation,
    Notice,
    NoticeKind,
    Number,
    Response,
    RunningPrompt,
    Tagged,
    TruePrompt,
)
from coach.strategy.grading import Result
from coach.strategy.prose import signed


@dataclass(frozen=True, eq=False)
class _Counted(ABC):
    skill: ClassVar[Skill]
    system: System

    @property
    @abstractmethod
    def expected(self) -> float: ...

    @property
    def shown(self) -> str:
        return ""

    @property
    def tolerance(self) -> float:
        return 0

    def accept(self, response: Response) -> Number:
        assert isinstance(response, Number)
        if not self.tolerance and response.value % 1:
            raise CoachError(
                "A count is a whole number.", "Round it down: 2.5 is 2, and -0.5 is -1."
            )
        return response

    def grade(self, response: Number | None, stamp: Stamp, context: Context) -> PlainAnswer:
        right = (
            response is not None and abs(response.value - self.expected) <= self.tolerance + 1e-9
        )
        return PlainAnswer(
            **stamp,
            skill=self.skill,
            context=context._replace(system=self.system.key, bet=None),
            expected=f"{round(self.expected, 2):g}",
            chosen=f"{response.value:g}" if response else None,
            result=Result.CORRECT if right else Result.WRONG,
            cost=None,
            shown=self.shown,
        )


@dataclass(frozen=True, eq=False)
class RunningCount(_Counted):
    skill = Skill.RUNNING
    prompt: RunningPrompt
    running: int
    grouping: Grouping | None = None

    @property
    def expected(self) -> int:
        return self.running

    @property
    def shown(self) -> str:
        return " ".join(rank for group in self.prompt.groups for rank in ranks_of(group)).lower()

    def hint(self) -> Notice:
        return Notice(NoticeKind.HINT, f"{self.system.title}: {self.system.in_words()}.")

    def grade(self, response: Number | None, stamp: Stamp, context: Context) -> PlainAnswer:
        return super().grade(response, stamp, context._replace(grouping=self.grouping))

    def explain(self, answer: PlainAnswer, learner: Learner) -> Explanation:
        if answer.right or answer.chosen is None:
            timed = [f"That took {answer.ms / 1000:.1f} s. Aim for 30, then 25."]
            return Explanation(
                timed if self.grouping is Grouping.DECK else [], linger=bool(self.shown)
            )
        if not self.shown:
            return Explanation()
        ranks = self.shown.upper().split()
        tags = [self.system.count([rank]) for rank in ranks]
        why, suspects = _astray(tags, round(float(answer.chosen)))
        cards = zip(ranks, tags, accumulate(tags), strict=True)
        return Explanation(
            [why], replay=[Tagged(*card, n in suspects) for n, card in enumerate(cards)]
        )


def _astray(tags: list[int], given: int) -> tuple[str, set[int]]:
    """The simplest slip that leads to the count given, and the cards where it could have been."""
    counts, off = list(accumulate(tags)), given - sum(tags)
    if given == -sum(tags) and abs(given) > 1:
        return "You have the right size, but the wrong sign.", set()
    if dropped := {place for place, tag in enumerate(tags) if tag == -off}:
        return f"You are off by {signed(off)}, as if you dropped one of the marked cards.", dropped
    if turned := {place for place, tag in enumerate(tags) if 2 * tag == -off}:
        return f"You are off by {signed(off)}, as if you gave a marked card the wrong sign.", turned
    if given in counts:
        last = len(counts) - counts[::-1].index(given)
        return "That was the count before the marked cards.", set(range(last, len(tags)))
    return f"You are off by {signed(off)}, which takes more than one slip.", set()


@dataclass(frozen=True, eq=False)
class DecksLeft(_Counted):
    skill = Skill.DECKS
    prompt: DecksPrompt

    @property
    def expected(self) -> float:
        return self.prompt.tray.decks - self.prompt.tray.discards / 52

    @property
    def tolerance(self) -> float:
        return tray_tolerance(self.prompt.tray.decks)

    @property
    def shown(self) -> str:
        return f"{self.prompt.tray.discards} of {52 * self.prompt.tray.decks}"

    def hint(self) -> Notice:
        decks = self.prompt.tray.decks
        return Notice(
            NoticeKind.HINT, f"The empty part is what is left. Half the tray is {decks / 2:g}."
        )

    def explain(self, answer: PlainAnswer, learner: Learner) -> Explanation:
        tray = self.prompt.tray
        held = f"{tray.discards / 52:.1f} of {tray.decks}"
        said = f"The tray holds {held}. Within {self.tolerance:g} is right."
        return Explanation([] if answer.right else [said])


@dataclass(frozen=True, eq=False)
class TrueCount(_Counted):
    skill = Skill.TRUE
    prompt: TruePrompt

    @property
    def expected(self) -> int:
        return true_count(self.prompt.running, 52 * self.prompt.decks_left)

    @property
    def shown(self) -> str:
        return f"running {self.prompt.running} decks {self.prompt.decks_left:g}"

    def hint(self) -> Notice:
        return Notice(NoticeKind.HINT, "Divide by the decks left, and round down: -0.5 is -1.")

    def explain(self, answer: PlainAnswer, learner: Learner) -> Explanation:
        running, decks = self.prompt
        said = (
            f"{signed(running)} / {decks:g} is {round(running / decks, 2):+g}. Always round down."
        )
        return Explanation([] if answer.right else [said])
