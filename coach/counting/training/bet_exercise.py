"""A bet, graded by the count."""

from dataclasses import dataclass

from coach.counting.strategy import CountingStrategy
from coach.game.bet import Bet
from coach.game.money import cash
from coach.learning.answer import AnswerContext, AnswerStamp, CountValue, PlainAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.play import checked_bet
from coach.practice.ports import BetPrompt, Explanation, Notice, NoticeKind, Response
from coach.strategy.grading import Grade
from coach.strategy.prose import signed


@dataclass(frozen=True, eq=False)
class BetExercise:
    """The bet for any of the `counts` is right. The first is the exact one."""

    prompt: BetPrompt
    counting: CountingStrategy
    counts: tuple[int, ...]
    edge: float  # at the exact one

    @property
    def expected(self) -> Bet:
        return self._bet_at(self.counts[0])

    def result(self, bet: Bet | None) -> Grade:
        if bet is None:
            return Grade.WRONG
        if bet in [self._bet_at(count) for count in self.counts]:
            return Grade.CORRECT
        if bet.cents and any(self._is_out_of_reach(count) for count in self.counts):
            return Grade.CORRECT
        bad_count = any(self.counting.edge_at(count) < 0 for count in self.counts)
        return Grade.EXCEPTION if bad_count and not bet.cents else Grade.WRONG

    def shortfall(self, bet: Bet) -> float:
        """In cents. Too much on a good count costs nothing on average: it only adds risk."""
        return max(0.0, (self.expected.total - bet.total) * self.edge)

    def cost(self, bet: Bet) -> float:
        return self.shortfall(bet) if self.result(bet) is Grade.WRONG else 0.0

    def hint(self) -> Notice:
        return Notice(NoticeKind.HINT, " ".join(self._reasons()))

    def accept(self, response: Response) -> Bet:
        return checked_bet(self.prompt, response)

    def grade(
        self, response: Bet | None, stamp: AnswerStamp, context: AnswerContext
    ) -> PlainAnswer:
        unit = self.counting.bets.unit
        return PlainAnswer(
            **stamp,
            skill=Skill.BET,
            context=AnswerContext(unit=unit, at_count=self._exact, system=self.counting.system.key),
            expected=self.expected.plain,
            chosen=None if response is None else response.plain,
            result=self.result(response),
            cost=None if response is None else self.cost(response) / unit,
        )

    def explain(self, answer: PlainAnswer, learner: LearnerModel) -> Explanation:
        if not answer.right:
            return Explanation(self._reasons())
        bets = self.counting.bets
        bet = Bet.from_plain(answer.chosen or "0")
        exact = self._exact
        if bet == (called_for := bets.at(exact.value)):
            return Explanation()
        says = f"bets {called_for}" if called_for.cents else "sits out"
        best = f"At the {exact.name} of {exact}, the plan {says}."
        if answer.result is Grade.EXCEPTION:
            return Explanation([f"Sitting out is safe while the house may have the edge. {best}"])
        if fair := [count for count in self.counts if bets.at(count) == bet]:
            reading = f"That is the bet at {signed(fair[0])}, a fair reading of the tray."
            return Explanation([f"{reading} {best}"])
        short = f"With {cash(self.prompt.bankroll)}, you cannot cover the plan"
        return Explanation([f"{short}, so this is not graded. {best}"])

    @property
    def _exact(self) -> CountValue:
        return self.counting.system.at(self.counts[0])

    def _bet_at(self, count: int) -> Bet:
        return self.prompt.nearest(self.counting.bets.at(count))

    def _is_out_of_reach(self, count: int) -> bool:
        """Then any bet will do: no one should be taught to stake their last chip."""
        return self._bet_at(count) != self.counting.bets.at(count)

    def _reasons(self) -> list[str]:
        return [f"The {self._exact.name} is {self._exact}.", self.counting.bets.in_words()]
