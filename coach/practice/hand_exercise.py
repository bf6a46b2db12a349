"""The main exercise: one decision in a round, graded by the chart."""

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
from coach.strategy.explain import (
    boundary_tip,
    compare_plays,
    exception_reason,
    hint,
    reasons,
    solver_disagreement,
)
from coach.strategy.grading import Grade, Grader


@dataclass(frozen=True)
class HandExercise:
    """The question of how to play one hand, with its hint, grading and explanation.

    The caller applies the move to the round. The subclass for card counters changes which grader
    judges the move, and the words that explain it.
    """

    grader: Grader
    round: Round
    situation: Situation
    view: TableView
    staked: bool  # play money is bet, so a move may name an amount, and the bet prices a miss

    @classmethod
    def at(cls, grader: Grader, round_: Round, *, staked: bool = False) -> "HandExercise":
        """Make the exercise for the decision that the round is now waiting on.

        `staked` means that the round is played for money, and is not a drill. The bet is then
        logged, and the player may name an amount to double or insure for.
        """
        assert round_.situation is not None
        return cls(grader, round_, round_.situation, round_.view, staked)

    @property
    def prompt(self) -> HandPrompt:
        """What to show for this question: the hand, the cards on the table, and any stake limit.

        The limit is the most that may be put on a double or insurance. It is given only in play for
        money, where the player may choose to stake less.
        """
        hand = self.situation
        has_paid_double = Action.DOUBLE in hand.legal and Action.DOUBLE not in hand.free_plays
        less_up_to = None
        if self.staked and hand.is_insurance:
            less_up_to = self.round.max_stake(Action.INSURE)
        elif self.staked and has_paid_double and self.grader.rules.double_for_less:
            less_up_to = self.round.max_stake(Action.DOUBLE)
        return HandPrompt(hand, self.view, less_up_to, self.grader.table)

    def hint(self) -> Notice:
        """Return a hint for the hand, with its row of the chart if it has one."""
        return Notice(NoticeKind.HINT, hint(self.grader, self.situation), self._chart_excerpt())

    def accept(self, response: Response) -> Move:
        """Return the move. Raise `CoachError` if it is illegal, or names an amount in a drill."""
        assert isinstance(response, Move)
        if response.amount is not None and not self.staked:
            raise CoachError("A drill does not take an amount.", f"Answer just: {response.action}")
        self.round.stake_fraction(response)  # raises if the move is not allowed
        return response

    def grade(
        self, response: Move | None, stamp: AnswerStamp, context: AnswerContext
    ) -> HandAnswer:
        """Grade the move by the chart, and return the answer to log.

        A `response` of None means that time ran out. `stamp` (id, time and so on) and `context`
        (such as the lesson) go into the answer, with this hand's table and any real bet.
        """
        chosen = response.action if response else None
        share = self.round.stake_fraction(response) if response else 1.0
        verdict = self.grader_for(chosen).grade(self.situation, chosen, share)
        stamp["rules"] = self.grader.table.key  # which may not be the sitting's own table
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
        """Return the grader that judges the `chosen` play: here, always the exercise's own.

        A subclass may pick a grader by the play. `chosen` is None if time ran out.
        """
        return self.grader

    def loss(self, move: Move) -> float:
        """Return what the move loses on average against the solver's chart, in cents.

        The player's own chart is ignored, so a bad play has its cost even if they edited their
        chart to approve it. Taking the answer back does not change the cost.
        """
        grader = self.grader_for(move.action)
        perfect = Grader(replace(grader.table, chart=grader.solution.chart), grader.solution)
        verdict = perfect.grade(self.situation, move.action, self.round.stake_fraction(move))
        return (verdict.cost or 0.0) * self.round.bet

    def explain(self, answer: HandAnswer, learner: LearnerModel) -> Explanation:
        """Return what to show with the verdict: for a miss, the reasons, figures and chart row.

        If `learner` shows that the player keeps missing this hand, the rows above and below are
        shown too. A right answer gets at most a note on why it counted, and a warning if the solver
        disagrees with the chart.
        """
        if answer.right:
            return Explanation(self._why_allowed(answer), self._solver_warning())
        memory = learner.memories.get(answer.item)
        keeps_failing = memory is not None and memory.failures_in_a_row >= RETEACH_AFTER
        is_full_stake = answer.share == 1
        figures = compare_plays(self.grader, self.situation, answer.chosen) if is_full_stake else []
        why_wrong = self._why_wrong(answer, with_figures=bool(figures))
        excerpt = self._chart_excerpt(with_neighbours=keeps_failing)
        where_rule_stops = None
        if excerpt and answer.chosen:
            where_rule_stops = boundary_tip(self.grader, self.situation, answer.chosen)
        return Explanation(
            why_wrong, self._solver_warning(), excerpt, figures, alternative_reason=where_rule_stops
        )

    def _why_allowed(self, answer: HandAnswer) -> list[str]:
        """Say why a play that is not the chart's was counted right. Empty for the chart's play."""
        if answer.result is Grade.EXCEPTION and answer.chosen:
            return [exception_reason(self.grader, self.situation, answer.chosen)]
        return []

    def _why_wrong(self, answer: HandAnswer, *, with_figures: bool) -> list[str]:
        """Return the sentences that explain a miss.

        `with_figures` tells a subclass that figures for the plays will be shown beside them.
        """
        return reasons(self.grader, self.situation, answer.chosen)

    def _solver_warning(self) -> str | None:
        """Return a warning if the solver disagrees with the chart on this hand, or else None."""
        return solver_disagreement(self.grader, self.situation)

    def _chart_excerpt(self, *, with_neighbours: bool = False) -> ChartExcerpt | None:
        """Return the hand's cell in its row of the chart, or None if no row gives its play.

        `with_neighbours` shows the rows above and below it too.
        """
        cell = self.grader.chart.cell_to_look_up(self.situation)
        if cell.row.plain not in ROWS or not self.grader.is_charted(self.situation):
            return None
        return ChartExcerpt(self.grader.chart, cell, with_neighbours)
