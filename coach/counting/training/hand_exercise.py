"""A decision at a count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from coach.counting.strategy import CountingStrategy
from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.answer import AnswerContext, AnswerStamp, HandAnswer, Skill
from coach.practice.hand_exercise import HandExercise
from coach.practice.ports import HandPrompt, Notice, NoticeKind
from coach.strategy.grading import Grade, Grader
from coach.strategy.prose import signed


@dataclass(frozen=True)
class HandAtCountExercise(HandExercise):
    """The play for any of the `counts` is right. The first is the exact one, and prices a miss."""

    counting: CountingStrategy
    counts: tuple[int, ...]

    @classmethod
    def of(
        cls, counting: CountingStrategy, round_: Round, counts: Sequence[int], *, staked: bool
    ) -> "HandAtCountExercise":
        assert round_.situation is not None
        grader = counting.grader_at(counts[0])
        return cls(grader, round_, round_.situation, round_.view, staked, counting, tuple(counts))

    @property
    def prompt(self) -> HandPrompt:
        """At the table, the count is the player's to keep."""
        told = None if self.staked else self.counting.system.at(self.counts[0])
        return super().prompt._replace(at_count=told)

    def hint(self) -> Notice:
        return Notice(NoticeKind.HINT, " ".join(self._reasons()))

    def grader_for(self, chosen: Action | None) -> Grader:
        return self.counting.grader_at(self._count_for(chosen))

    def grade(
        self, response: Move | None, stamp: AnswerStamp, context: AnswerContext
    ) -> HandAnswer:
        count, system = self._count_for(response.action if response else None), self.counting.system
        context = context._replace(at_count=system.at(count), system=system.key)
        return replace(super().grade(response, stamp, context), skill=Skill.INDEX, fallback=False)

    def _count_for(self, chosen: Action | None) -> int:
        """The count that the action is right for, or else the exact one."""
        for count in self.counts:
            if self.counting.grader_at(count).play(self.situation) is chosen:
                return count
        return self.counts[0]

    def _reasons(self) -> list[str]:
        return self.counting.reasons(self.situation, self.counts[0])

    def _why_allowed(self, answer: HandAnswer) -> list[str]:
        best = self.grader.play(self.situation)
        if answer.chosen is best:
            return []
        if answer.result is Grade.EXCEPTION:
            return [*self._reasons(), f"With these cards, {answer.chosen} is at least as good."]
        return [
            f"That is the play at {answer.context.at_count}, a fair reading of the "
            f"tray. The true count is {signed(self.counts[0])}, where you {best}."
        ]

    def _why_wrong(self, answer: HandAnswer, *, with_figures: bool) -> list[str]:
        said = self._reasons()
        if with_figures:
            said += self.counting.about_figures(self.situation, self.counts[0], answer.chosen)
        return said

    def _dispute(self) -> str | None:
        return self.counting.dispute(self.situation)

    def _excerpt(self, *, with_neighbours: bool = False) -> None:
        """A row at one count is nothing to memorise."""
