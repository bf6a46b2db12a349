"""The question of what to bet, graded against the counter's betting plan."""

from dataclasses import dataclass

from coach.counting.strategy import CountingStrategy
from coach.game.bet import Bet
from coach.game.money import cash
from coach.learning.answer import AnswerContext, AnswerStamp, CountValue, PlainAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.play import checked_bet
from coach.practice.ports import BetPrompt, Explanation, Notice, NoticeKind, Response
from coach.strategy.grading import Grade
from coach.strategy.prose import format_signed


@dataclass(frozen=True, eq=False)
class BetExercise:
    """Asks a counter for a bet, and grades it by what their plan bets at the count.

    `counts` has every count that a fair reading of the discard tray could give, with the exact one
    first. The bet for any of them is right.
    """

    prompt: BetPrompt
    counting: CountingStrategy
    counts: tuple[int, ...]
    edge: float  # the player's, at the exact count

    @property
    def expected(self) -> Bet:
        """The plan's bet at the exact count, or the nearest to it that the player can place."""
        return self._bet_at(self.counts[0])

    def result(self, bet: Bet | None) -> Grade:
        """Grade a bet against the betting plan. None means that time ran out, and is wrong.

        The plan's bet at any count that a fair reading of the discard tray gives is correct. So is
        any stake, if the plan's cannot be placed. Sitting out against the plan is graded
        `EXCEPTION`, which is no miss, if the house has the edge at any of those counts.
        """
        if bet is None:
            return Grade.WRONG
        if bet in [self._bet_at(count) for count in self.counts]:
            return Grade.CORRECT
        if bet.cents and any(self._cannot_place_planned_bet(count) for count in self.counts):
            return Grade.CORRECT
        house_may_have_edge = any(self.counting.edge_at(count) < 0 for count in self.counts)
        return Grade.EXCEPTION if house_may_have_edge and not bet.cents else Grade.WRONG

    def shortfall(self, bet: Bet) -> float:
        """How many cents less this bet is expected to win than the plan's bet, or 0.

        Too much on a good count costs nothing on average: it only adds risk.
        """
        return max(0.0, (self.expected.total - bet.total) * self.edge)

    def cost(self, bet: Bet) -> float:
        """The cents that a wrong bet is expected to lose, or 0 for a bet that is accepted."""
        return self.shortfall(bet) if self.result(bet) is Grade.WRONG else 0.0

    def hint(self) -> Notice:
        """A hint that gives the exact count and the betting plan."""
        return Notice(NoticeKind.HINT, " ".join(self._count_and_plan_in_words()))

    def accept(self, response: Response) -> Bet:
        """Return the reply as a bet. Raises CoachError if the limits or bankroll forbid it."""
        return checked_bet(self.prompt, response)

    def grade(
        self, response: Bet | None, stamp: AnswerStamp, context: AnswerContext
    ) -> PlainAnswer:
        """Grade the bet as an answer for the history, with any cost in betting units.

        `response` is None if time ran out. `stamp` has the answer's id, time and the like.
        `context` is not used.
        """
        unit = self.counting.bets.unit
        return PlainAnswer(
            **stamp,
            skill=Skill.BET,
            context=AnswerContext(
                unit=unit, at_count=self._exact_count, system=self.counting.system.key
            ),
            expected=self.expected.stored_text,
            chosen=None if response is None else response.stored_text,
            result=self.result(response),
            cost=None if response is None else self.cost(response) / unit,
        )

    def explain(self, answer: PlainAnswer, learner: LearnerModel) -> Explanation:
        """Say why the bet was wrong, or why it was accepted though it is not the plan's.

        There is nothing to say for the plan's own bet. `learner` is not used.
        """
        if not answer.right:
            return Explanation(self._count_and_plan_in_words())
        bets = self.counting.bets
        bet = Bet.from_stored_text(answer.chosen or "0")
        exact = self._exact_count
        called_for = bets.at(exact.value)
        if bet == called_for:
            return Explanation()
        plan_does = f"bets {called_for}" if called_for.cents else "sits out"
        about_plan = f"At the {exact.name} of {exact}, your betting plan {plan_does}."
        if answer.result is Grade.EXCEPTION:
            return Explanation(
                [f"Sitting out is safe while the house may have the edge. {about_plan}"]
            )
        if matching_counts := [count for count in self.counts if bets.at(count) == bet]:
            reading = (
                f"That is the bet at {format_signed(matching_counts[0])}, which a fair guess at "
                "the decks left would give."
            )
            return Explanation([f"{reading} {about_plan}"])
        cannot_cover = f"With {cash(self.prompt.bankroll)}, you cannot afford the right bet"
        return Explanation([f"{cannot_cover}, so this is not graded. {about_plan}"])

    @property
    def _exact_count(self) -> CountValue:
        """The count as it really is, with no error in judging the decks left."""
        return self.counting.system.count_value(self.counts[0])

    def _bet_at(self, count: int) -> Bet:
        """The plan's bet at this count, or the nearest to it that the player can place."""
        return self.prompt.capped_bet(self.counting.bets.at(count))

    def _cannot_place_planned_bet(self, count: int) -> bool:
        """Whether the bankroll or the table's limits rule out the plan's bet at this count.

        Any bet is then accepted: no one should be taught to stake their last chip.
        """
        return self._bet_at(count) != self.counting.bets.at(count)

    def _count_and_plan_in_words(self) -> list[str]:
        """Two sentences: what the count is, and what the player means to bet at each count."""
        return [
            f"The {self._exact_count.name} is {self._exact_count}.",
            self.counting.bets.in_words(),
        ]
