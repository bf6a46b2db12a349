"""A bet, graded by the ramp at the true count."""

from dataclasses import dataclass

from coach.counting.counter import Counting
from coach.game.money import decimal, dollars
from coach.learning.answer import Context, PlainAnswer, Skill, Stamp
from coach.learning.learner import Learner
from coach.practice.play import checked_bet
from coach.practice.ports import BetPrompt, Explanation, Notice, NoticeKind, Response
from coach.strategy.grading import Result
from coach.strategy.prose import signed


@dataclass(frozen=True, eq=False)
class BetExercise:
    """The bet for any of the `counts` is right. The first is the exact one."""

    prompt: BetPrompt
    counting: Counting
    unit: int
    counts: tuple[int, ...]

    @property
    def expected(self) -> int:
        return self._bet_at(self.counts[0])

    def result(self, bet: int | None) -> Result:
        if bet in [self._bet_at(count) for count in self.counts]:
            return Result.CORRECT
        if bet and any(self._is_out_of_reach(count) for count in self.counts):
            return Result.CORRECT
        bad_count = any(self.counting.edge_at(count) < 0 for count in self.counts)
        return Result.EXCEPTION if bet == 0 and bad_count else Result.WRONG

    def cost(self, bet: int) -> float:
        """In cents. Too much on a good count costs nothing on average: it only adds risk."""
        if self.result(bet) is not Result.WRONG:
            return 0.0
        return max(0.0, (self.expected - bet) * self.counting.edge_at(self.counts[0]))

    def hint(self) -> Notice:
        return Notice(NoticeKind.HINT, " ".join(self._reasons()))

    def accept(self, response: Response) -> int:
        return checked_bet(self.prompt, response)

    def grade(self, response: int | None, stamp: Stamp, context: Context) -> PlainAnswer:
        result = self.result(response)
        return PlainAnswer(
            **stamp,
            skill=Skill.BET,
            context=Context(
                unit=self.unit, true_count=self.counts[0], system=self.counting.system.key
            ),
            expected=decimal(self.expected),
            chosen=None if response is None else decimal(response),
            result=result,
            cost=None if response is None else self.cost(response) / self.unit,
        )

    def explain(self, answer: PlainAnswer, learner: Learner) -> Explanation:
        if not answer.right:
            return Explanation(self._reasons())
        bet, exact = round(100 * float(answer.chosen or 0)), self.counts[0]
        if bet == self._called_for(exact):
            return Explanation()
        best = f"At the true count of {signed(exact)}, the ramp {self._says(exact)}."
        if answer.result is Result.EXCEPTION:
            return Explanation([f"Sitting out is safe while the house may have the edge. {best}"])
        if fair := [count for count in self.counts if self._called_for(count) == bet]:
            reading = f"That is the bet at {signed(fair[0])}, a fair reading of the tray."
            return Explanation([f"{reading} {best}"])
        short = (
            f"With {dollars(self.prompt.most)}, you cannot cover the ramp, so this is not graded."
        )
        return Explanation([f"{short} {best}"])

    def _called_for(self, count: int) -> int:
        return round(self.counting.ramp.bet(count) * self.unit)

    def _says(self, count: int) -> str:
        return f"bets {dollars(bet)}" if (bet := self._called_for(count)) else "sits out"

    def _bet_at(self, count: int) -> int:
        return min(self._called_for(count), self.prompt.most)

    def _is_out_of_reach(self, count: int) -> bool:
        """Then any bet will do: no one should be taught to stake their last chip."""
        return self._called_for(count) > self.prompt.most

    def _reasons(self) -> list[str]:
        return [
            f"The true count is {signed(self.counts[0])}.",
            self.counting.ramp.in_words(self.unit),
        ]
