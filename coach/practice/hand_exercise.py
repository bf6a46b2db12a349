"""The exercise at the centre: one decision in a round, graded by the chart."""

from dataclasses import dataclass

from coach.errors import CoachError
from coach.game.actions import Action, Situation
from coach.game.round import Round, View
from coach.game.seat import Move
from coach.learning.answer import Context, HandAnswer, Skill, Stamp
from coach.learning.learner import Learner
from coach.learning.scheduler import RETEACH_AFTER
from coach.practice.ports import Excerpt, Explanation, HandPrompt, Notice, NoticeKind, Response
from coach.strategy.chart import ROWS, cell_of
from coach.strategy.explain import dispute, exception_reason, hint, prospects, reasons
from coach.strategy.grading import Grader, Result


@dataclass(frozen=True)
class HandExercise:
    """Applying the move is left to whoever asked."""

    grader: Grader
    round: Round
    situation: Situation
    view: View
    staked: bool  # the round's bet is real, so less may be staked, and it prices a miss

    @classmethod
    def at(cls, grader: Grader, round_: Round, *, staked: bool = False) -> "HandExercise":
        assert round_.situation is not None
        return cls(grader, round_, round_.situation, round_.view, staked)

    @property
    def prompt(self) -> HandPrompt:
        less = None
        if self.staked and self.situation.is_insurance:
            less = self.round.most(Action.INSURE)
        elif self.staked and Action.DOUBLE in self.situation.legal:
            less = self.round.most(Action.DOUBLE) if self.grader.rules.double_for_less else None
        return HandPrompt(self.situation, self.view, less, self.grader.table)

    def hint(self) -> Notice:
        return Notice(NoticeKind.HINT, hint(self.grader, self.situation), self._excerpt())

    def accept(self, response: Response) -> Move:
        assert isinstance(response, Move)
        if response.amount is not None and not self.staked:
            raise CoachError("Amounts belong to coach play.", f"Answer just: {response.action}")
        self.round.share(response)
        return response

    def grade(self, response: Move | None, stamp: Stamp, context: Context) -> HandAnswer:
        chosen, share = (response.action, self.round.share(response)) if response else (None, 1.0)
        verdict = self.grader.grade(self.situation, chosen, share)
        stamp["rules"] = self.grader.table.key  # a sitting may visit another table
        return HandAnswer(
            **stamp,
            skill=Skill.HAND,
            context=context._replace(bet=self.round.bet) if self.staked else context,
            situation=self.situation,
            expected=verdict.expected,
            fallback=self.grader.is_fallback(self.situation),
            chosen=chosen,
            share=share,
            result=verdict.result,
            cost=verdict.cost,
        )

    def explain(self, answer: HandAnswer, learner: Learner) -> Explanation:
        warning = dispute(self.grader, self.situation)
        if answer.result is Result.EXCEPTION and answer.chosen:
            return Explanation(
                [exception_reason(self.grader, self.situation, answer.chosen)], warning
            )
        if answer.right:
            return Explanation(warning=warning)
        memory = learner.memories.get(answer.item)
        keeps_failing = memory is not None and memory.failures_in_a_row >= RETEACH_AFTER
        said = reasons(self.grader, self.situation, answer.chosen)
        compared = (
            prospects(self.grader, self.situation, answer.chosen) if answer.share == 1 else []
        )
        return Explanation(said, warning, self._excerpt(with_neighbours=keeps_failing), compared)

    def _excerpt(self, *, with_neighbours: bool = False) -> Excerpt | None:
        cell = cell_of(self.situation)
        if cell.row not in ROWS or not self.grader.is_charted(self.situation):
            return None
        return Excerpt(self.grader.chart, cell, with_neighbours)
