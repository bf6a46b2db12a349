"""A round with stacked cards, in which the coach explains an idea before each decision."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import Action
from coach.game.round import Round, TableView
from coach.game.rules import Rules
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.learning.answer import AnswerContext, AnswerStamp, PlainAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.play import USUAL_SPEED
from coach.practice.ports import CardDealt, Explanation, HandPrompt, Notice, Page, Response
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grade
from coach.strategy.prose import join_words
from coach.strategy.table import Table

HIT_OR_STAND = (Action.HIT, Action.STAND)


class GuidedDecision(NamedTuple):
    """One decision of a guided round, and what the coach says about it.

    At any table, its `play` is the best of those that the round offers.
    """

    coaching: str  # said before the player decides
    play: Action
    why: str  # said after a wrong play, before the player is asked again


class GuidedRound(NamedTuple):
    """The script of a round: its cards, its decisions, and what is read afterwards.

    `player` and `dealer` are ranks with spaces between, in the order that they are drawn.
    """

    player: str
    dealer: str
    turns: Sequence[GuidedDecision]
    afterwards: Sequence[str]  # each is a page, read under the finished round
    offered: Collection[Action] = HIT_OR_STAND  # the plays that have been explained so far

    def ranks_in_shoe_order(self, rules: Rules) -> list[str]:
        """Return the player's and the dealer's cards in the order that they leave the shoe."""
        first, second, *drawn = self.player.split()
        upcard, *others = self.dealer.split()
        hole = others[:1] if rules.has_hole_card else []
        return [first, upcard, second, *hole, *drawn, *others[len(hole) :]]


@dataclass(frozen=True, eq=False)
class _GuidedExercise:
    """The question for one decision of a guided round.

    Its answers are logged as `Skill.PRIMER`, and so are in none of the player's figures.
    """

    prompt: HandPrompt
    turn: GuidedDecision

    def hint(self) -> Notice:
        """Always raise `CoachError`: a guided round has no hints."""
        raise CoachError("Have a go: the answer is explained either way.")

    def accept(self, response: Response) -> Move:
        """Return the move. Raise `CoachError` if it is not on offer, or names an amount."""
        offered = self.prompt.situation.legal
        assert isinstance(response, Move)
        if response.action not in offered or response.amount is not None:
            raise CoachError(f"For now, just {join_words(list(offered), 'or')}.")
        return response

    def grade(
        self, response: Move | None, stamp: AnswerStamp, context: AnswerContext
    ) -> PlainAnswer:
        """Return the answer to log, which is right only if it is the scripted play.

        A `response` of None means that time ran out. `stamp` (id, time and so on) and `context`
        (such as the lesson) are copied into the answer.
        """
        return PlainAnswer(
            **stamp,
            skill=Skill.PRIMER,
            context=context,
            expected=self.turn.play,
            chosen=response.action if response else None,
            result=Grade.CORRECT if response == Move(self.turn.play) else Grade.WRONG,
            shown=" ".join(self.prompt.situation.cards).lower(),
        )

    def explain(self, answer: PlainAnswer, learner: LearnerModel) -> Explanation:
        """Give the scripted reason after a wrong play, and nothing after a right one.

        `learner` is not used.
        """
        return Explanation([] if answer.right else [self.turn.why])


def play_guided_round(
    sitting: Sitting, table: Table, guided: GuidedRound, lesson_title: str, bet: int, rng: Random
) -> None:
    """Deal a scripted round under the table's rules, and then show its closing pages.

    After a wrong play the player is told why, and asked again until they make the right one. `bet`
    is in cents, and `lesson_title` heads the closing pages.
    """

    def show_card(view: TableView) -> None:
        sitting.front.tell(CardDealt(view, USUAL_SPEED))

    shoe = Shoe(table.rules.decks, rng)
    shoe.stack([shoe.take((rank,)) for rank in guided.ranks_in_shoe_order(table.rules)])
    round_ = Round(table.rules, shoe, bet, watch=show_card)
    for turn in guided.turns:
        hand = round_.situation
        assert hand is not None
        offered = tuple(play for play in hand.legal if play in guided.offered)
        hand = hand._replace(legal=offered)
        prompt = HandPrompt(hand, round_.view, less_up_to=None, table=table, coaching=turn.coaching)
        exercise = _GuidedExercise(prompt, turn)
        while sitting.ask_until_answered(exercise) != Move(turn.play):
            pass
        round_.apply(Move(turn.play))
    for paragraph in guided.afterwards:
        sitting.read(Page(lesson_title, [paragraph], view=round_.view))
