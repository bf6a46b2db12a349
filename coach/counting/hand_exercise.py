"""A decision at a true count, and the drill on index plays that is made of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from coach.counting.counter import Counting
from coach.counting.indices import Index
from coach.errors import CoachError
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.answer import Context, HandAnswer, Skill, Stamp
from coach.learning.decisions import Decision
from coach.learning.hand_groups import Form, HandGroup
from coach.learning.item import Item
from coach.learning.learner import Learner
from coach.learning.scheduler import Scheduler
from coach.practice.dealing import deal, find_hand, sample_hand
from coach.practice.hand_exercise import HandExercise
from coach.practice.ports import Explanation, HandPrompt, Notice, NoticeKind
from coach.practice.quiz import Pose
from coach.strategy.explain import prospects
from coach.strategy.grading import Result
from coach.strategy.prose import signed

_DISTANCES = (0, 0, 0, 1, 1, 2)  # from the index: it is near it that the count matters


@dataclass(frozen=True)
class CountedHand(HandExercise):
    """The play for any of the `counts` is right. The first is the exact one, and prices a miss."""

    counting: Counting
    counts: tuple[int, ...]

    @classmethod
    def of(
        cls, counting: Counting, round_: Round, counts: Sequence[int], *, staked: bool
    ) -> "CountedHand":
        assert round_.situation is not None
        grader = counting.grader_at(counts[0])
        return cls(grader, round_, round_.situation, round_.view, staked, counting, tuple(counts))

    @property
    def prompt(self) -> HandPrompt:
        """At the table, the count is the player's to keep."""
        return super().prompt._replace(true_count=None if self.staked else self.counts[0])

    def hint(self) -> Notice:
        return Notice(
            NoticeKind.HINT, " ".join(self.counting.reasons(self.situation, self.counts[0]))
        )

    def count_for(self, move: Move | None) -> int:
        """The count that the move is right for, if there is one."""
        graders = ((count, self.counting.grader_at(count)) for count in self.counts)
        fitting = (
            n for n, grader in graders if move and grader.play(self.situation) is move.action
        )
        return next(fitting, self.counts[0])

    def grade(self, response: Move | None, stamp: Stamp, context: Context) -> HandAnswer:
        count = self.count_for(response)
        context = context._replace(true_count=count, system=self.counting.system.key)
        plain = HandExercise.at(self.counting.grader_at(count), self.round, staked=self.staked)
        answer = plain.grade(response, stamp, context)
        return replace(answer, skill=Skill.INDEX, fallback=False)

    def explain(self, answer: HandAnswer, learner: Learner) -> Explanation:
        counting, hand, exact = self.counting, self.situation, self.counts[0]
        warning, best = counting.dispute(hand), self.grader.play(hand)
        if answer.right and answer.chosen is best:
            return Explanation(warning=warning)
        said = counting.reasons(hand, exact)
        if answer.result is Result.EXCEPTION:
            return Explanation(
                [*said, f"With these cards, {answer.chosen} is at least as good."], warning
            )
        if answer.right:
            return Explanation(
                [
                    f"That is the play at {signed(answer.context.true_count or 0)}, a fair "
                    f"reading of the tray. The true count is {signed(exact)}, where you {best}."
                ],
                warning,
            )
        compared = prospects(self.grader, hand, answer.chosen) if answer.share == 1 else []
        figures = counting.about_figures(hand, exact, answer.chosen) if compared else []
        return Explanation(said + figures, warning, prospects=compared)


def index_decisions(
    counting: Counting, groups: Sequence[HandGroup], upcards: Collection[int]
) -> dict[Decision, Index]:
    """Two for each index in use, one on either side of it, that weigh as much as it gains."""
    found = {}
    for index, gain, in_use, _ in counting.ranked:
        if not in_use or index.cell.upcard not in upcards:
            continue
        sides = [(counting.grader_at(n), index.play(n)) for n in (index.at, index.at - 1)]
        telling = [
            group
            for group in groups
            if group.item.cell == index.cell
            and all(at.play(group.example) is play for at, play in sides)
        ]
        opening = [group for group in telling if group.form is Form.OPENING]
        if telling := opening or [group for group in telling if group.form is Form.MULTI_CARD]:
            frequency = sum(group.frequency for group in telling)
            for play, other in ((index.at_or_above, index.below), (index.below, index.at_or_above)):
                item = Item(index.cell, play, system=counting.system.key, cards=2 if opening else 3)
                found[Decision(item, telling, frequency, {other: max(gain, 1e-9) / frequency})] = (
                    index
                )
    if not found:
        raise CoachError(
            "No index play in use matches.", "Widen the upcards, or put more plays in use."
        )
    return found


def index_drill(
    counting: Counting, decisions: dict[Decision, Index], learner: Learner, rng: Random
) -> Pose:
    scheduler, rules = Scheduler(learner, list(decisions), rng), counting.basic.rules

    def pose(answers: Sequence[HandAnswer]) -> CountedHand:
        decision = scheduler.pick(answers)
        index, play, example = decisions[decision], decision.item.play, decision.groups[0].example
        nearest, away = (index.at, 1) if play is index.at_or_above else (index.at - 1, -1)
        counts = [nearest + away * distance for distance in _DISTANCES]
        count = rng.choice([n for n in counts if counting.grader_at(n).play(example) is play])
        hand = find_hand(rules, decision, rng, counting.grader_at(count).is_clear_cut)
        hand = hand or sample_hand(rules, decision.groups[0], rng)
        return CountedHand.of(counting, deal(rules, hand, rng), [count], staked=False)

    return pose
