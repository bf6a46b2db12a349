"""The question of how to play a hand at a given count."""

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
from coach.strategy.prose import format_signed


@dataclass(frozen=True)
class HandAtCountExercise(HandExercise):
    """Asks for the play on a hand, and grades it by the chart as the count changes it.

    `counts` has every count that a fair reading of the discard tray could give, and the play for
    any of them is right. The first is the exact count, which prices a miss.
    """

    counting: CountingStrategy
    counts: tuple[int, ...]

    @classmethod
    def of(
        cls, counting: CountingStrategy, round_: Round, counts: Sequence[int], *, staked: bool
    ) -> "HandAtCountExercise":
        """Make the exercise for the decision that the round is waiting on.

        `counts` has the exact count, and then any others that a fair reading of the discard tray
        gives. The play for any of them is right. `staked` means that the round is played for a bet,
        where the player is not told the count.
        """
        assert round_.situation is not None
        grader = counting.grader_at(counts[0])
        return cls(grader, round_, round_.situation, round_.view, staked, counting, tuple(counts))

    @property
    def prompt(self) -> HandPrompt:
        """The hand to show, with the count unless the player is keeping it at the table."""
        told = None if self.staked else self.counting.system.count_value(self.counts[0])
        return super().prompt._replace(at_count=told)

    def hint(self) -> Notice:
        """A hint that gives the exact count, and the hand's index plays or else its chart row."""
        return Notice(NoticeKind.HINT, " ".join(self._reasons()))

    def grader_for(self, chosen: Action | None) -> Grader:
        """The grader for the count at which to judge the `chosen` play (None on a time-out).

        That is the first count that makes the play right, among those that a fair reading of the
        discard tray gives. If none does, it is the exact count.
        """
        return self.counting.grader_at(self._count_for(chosen))

    def grade(
        self, response: Move | None, stamp: AnswerStamp, context: AnswerContext
    ) -> HandAnswer:
        """Grade the move as an answer for the history, noting the count and the system.

        `response` is None if time ran out. `stamp` has the answer's id, time and the like, and
        `context` any other facts to store with it.
        """
        count = self._count_for(response.action if response else None)
        system = self.counting.system
        context = context._replace(at_count=system.count_value(count), system=system.key)
        return replace(super().grade(response, stamp, context), skill=Skill.INDEX, fallback=False)

    def _count_for(self, chosen: Action | None) -> int:
        """The first of `counts` at which this play is right, or else the exact count.

        `counts` are those that a fair reading of the discard tray gives, with the exact one first.
        """
        for count in self.counts:
            if self.counting.grader_at(count).play(self.situation) is chosen:
                return count
        return self.counts[0]

    def _reasons(self) -> list[str]:
        """Sentences that explain the right play at the exact count."""
        return self.counting.reasons(self.situation, self.counts[0])

    def _why_allowed(self, answer: HandAnswer) -> list[str]:
        """Say why a play was accepted, if it is not the one for the exact count."""
        best = self.grader.play(self.situation)
        if answer.chosen is best:
            return []
        if answer.result is Grade.EXCEPTION:
            return [*self._reasons(), f"With these cards, {answer.chosen} is at least as good."]
        return [
            f"That is the play at {answer.context.at_count}, which a fair guess at the decks left "
            f"would give. The true count is {format_signed(self.counts[0])}, where you {best}."
        ]

    def _why_wrong(self, answer: HandAnswer, *, with_figures: bool) -> list[str]:
        """Explain the right play, adding any caveats on the figures if those are shown."""
        sentences = self._reasons()
        if with_figures:
            sentences += self.counting.notes_on_values(
                self.situation, self.counts[0], answer.chosen
            )
        return sentences

    def _solver_warning(self) -> str | None:
        """A warning if the solver disagrees with the player's chart or index for this hand."""
        return self.counting.disagreement_warning(self.situation)

    def _chart_excerpt(self, *, with_neighbours: bool = False) -> None:
        """Show no part of the chart, since a row at one count is nothing to memorise.

        It returns None whatever `with_neighbours` is, which only the overridden method uses.
        """
