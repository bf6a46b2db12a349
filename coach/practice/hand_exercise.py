"""The exercise at the centre: one decision in a round, graded by the chart."""

from dataclasses import dataclass, replace

from coach.errors import CoachError
from coach.game.actions import Action, Situation
from coach.game.round import Round, TableView
from coach.game.seat import Move
from coach.learning.answer import AnswerContext, AnswerStamp, HandAnswer, Mode, Skill
from coach.learning.learner import LearnerModel
from coach.learning.scheduler import RETEACH_AFTER
from coach.practice.ports import ChartExcerpt, Explanation, HandPrompt, Notice, NoticeKind, Response
from coach.strategy.chart import ROWS
from coach.strategy.explain import dispute, exception_reason, hint, prospects, reasons, rule_edge
from coach.strategy.grading import Grade, Grader


@dataclass(frozen=True)
class HandExercise:
    """Applying the move is left to whoever asked.

    A count changes only which grader judges the move, and the words that explain it.
    """

    grader: Grader
    round: Round
    situation: Situation
    view: TableView
    staked: bool  # the round's bet is real, so less may be staked, and it prices a miss

    @classmethod
    def at(cls, grader: Grader, round_: Round, *, staked: bool = False) -> "HandExercise":
        assert round_.situation is not None
        return cls(grader, round_, round_.situation, round_.view, staked)

    @property
    def prompt(self) -> HandPrompt:
        less, hand = None, self.situation
        if self.staked and hand.is_insurance:
            less = self.round.most(Action.INSURE)
        elif self.staked and Action.DOUBLE in hand.legal and Action.DOUBLE not in hand.free_plays:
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

    def grade(
        self, response: Move | None, stamp: AnswerStamp, context: AnswerContext
    ) -> HandAnswer:
        chosen, share = (response.action, self.round.share(response)) if response else (None, 1.0)
        verdict = self.grader_for(chosen).grade(self.situation, chosen, share)
        stamp["rules"] = self.grader.table.key  # a sitting may visit another table
        return HandAnswer(
            **stamp,
            skill=Skill.HURRIED if stamp["mode"] is Mode.SPRINT else Skill.HAND,
            context=context._replace(bet=self.round.bet) if self.staked else context,
            situation=self.situation,
            expected=verdict.expected,
            fallback=self.grader.is_fallback(self.situation),
            chosen=chosen,
            share=share,
            when=self.grader.chart.cell_for(self.situation).row.when,
            result=verdict.result,
            cost=verdict.cost,
        )

    def grader_for(self, chosen: Action | None) -> Grader:
        return self.grader

    def loss(self, move: Move) -> float:
        """In cents, and by the solver's chart.

        A play that was taken off the record, or that an edited chart approves, costs all the same.
        """
        grader = self.grader_for(move.action)
        perfect = Grader(replace(grader.table, chart=grader.solution.chart), grader.solution)
        verdict = perfect.grade(self.situation, move.action, self.round.share(move))
        return (verdict.cost or 0.0) * self.round.bet

    def explain(self, answer: HandAnswer, learner: LearnerModel) -> Explanation:
        if answer.right:
            return Explanation(self._why_allowed(answer), self._dispute())
        memory = learner.memories.get(answer.item)
        keeps_failing = memory is not None and memory.failures_in_a_row >= RETEACH_AFTER
        in_full = answer.share == 1
        compared = prospects(self.grader, self.situation, answer.chosen) if in_full else []
        said = self._why_wrong(answer, with_figures=bool(compared))
        excerpt = self._excerpt(with_neighbours=keeps_failing)
        edge = excerpt and answer.chosen and rule_edge(self.grader, self.situation, answer.chosen)
        return Explanation(said, self._dispute(), excerpt, compared, second_time=edge)

    def _why_allowed(self, answer: HandAnswer) -> list[str]:
        if answer.result is Grade.EXCEPTION and answer.chosen:
            return [exception_reason(self.grader, self.situation, answer.chosen)]
        return []

    def _why_wrong(self, answer: HandAnswer, *, with_figures: bool) -> list[str]:
        return reasons(self.grader, self.situation, answer.chosen)

    def _dispute(self) -> str | None:
        return dispute(self.grader, self.situation)

    def _excerpt(self, *, with_neighbours: bool = False) -> ChartExcerpt | None:
        cell = self.grader.chart.place_of(self.situation)
        if cell.row.plain not in ROWS or not self.grader.is_charted(self.situation):
            return None
        return ChartExcerpt(self.grader.chart, cell, with_neighbours)
