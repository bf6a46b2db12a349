"""Exercises that are answered with a number: the running count, the decks left, the true count."""

from dataclasses import dataclass
from itertools import accumulate

from coach.counting.model.system import CountingSystem
from coach.counting.training.progress import CardGrouping
from coach.errors import CoachError
from coach.learning.answer import AnswerContext, AnswerStamp, PlainAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.ports import (
    CountedCard,
    CountPrompt,
    Explanation,
    Notice,
    NoticeKind,
    NumberReply,
    Response,
    RunningCountPrompt,
)
from coach.strategy.grading import Grade
from coach.strategy.prose import format_signed


@dataclass(frozen=True, eq=False, kw_only=True)
class CountExercise:
    """A question about the running count, the decks left or the true count."""

    skill: Skill
    system: CountingSystem
    prompt: CountPrompt
    expected: float
    tolerance: float = 0  # how far from `expected` a right answer may be
    shown: str  # the question, as the history keeps it
    help: str  # the text of the hint
    why: str = ""  # said after a miss
    grouping: CardGrouping | None = None

    def hint(self) -> Notice:
        """A hint on the method, which does not give the answer."""
        return Notice(NoticeKind.HINT, self.help)

    def accept(self, response: Response) -> NumberReply:
        """Return the reply as a number. Raises CoachError for a fraction that no count could be."""
        assert isinstance(response, NumberReply)
        if self.skill is Skill.RUNNING and self.system.step < 1:
            if response.value % self.system.step:
                raise CoachError("This count goes in halves.", "Type it like 3, 3.5 or -0.5.")
        elif not self.tolerance and response.value % 1:
            raise CoachError(
                "A count is a whole number.", "Round it down: 2.5 is 2, and -0.5 is -1."
            )
        return response

    def grade(
        self, response: NumberReply | None, stamp: AnswerStamp, context: AnswerContext
    ) -> PlainAnswer:
        """Grade the number as an answer for the history. It is right if within the tolerance.

        `response` is None if time ran out. `stamp` has the answer's id, time and the like.
        `context` is not used.
        """
        allowed_error = self.tolerance + 1e-9
        right = response is not None and abs(response.value - self.expected) <= allowed_error
        return PlainAnswer(
            **stamp,
            skill=self.skill,
            context=AnswerContext(system=self.system.key, grouping=self.grouping),
            expected=f"{round(self.expected, 2):g}",
            chosen=f"{response.value:g}" if response else None,
            result=Grade.CORRECT if right else Grade.WRONG,
            shown=self.shown,
        )

    def explain(self, answer: PlainAnswer, learner: LearnerModel) -> Explanation:
        """Say why an answer was wrong, with a replay of the cards for a running count.

        A right answer gets no remark, except for the time taken if it counted down a whole deck.
        `learner` is not used.
        """
        if self.why:
            return Explanation([] if answer.right else [self.why])
        if answer.right or answer.chosen is None:
            remarks = []
            if self.grouping is CardGrouping.DECK:
                remarks.append(
                    f"That took {answer.ms / 1000:.1f} s. Aim for 30 s, and then for 25 s."
                )
            return Explanation(remarks, linger=bool(self.shown))
        ranks = self.shown.upper().split()
        return (
            _explain_miscount(self.system, ranks, float(answer.chosen)) if ranks else Explanation()
        )


def running_count_exercise(
    system: CountingSystem,
    prompt: RunningCountPrompt,
    running: float,
    grouping: CardGrouping | None = None,
) -> CountExercise:
    """Make a question that asks for the running count, whose right answer is `running`.

    `prompt` has any cards to show first. `grouping` is how a timed drill shows them (singly, in
    pairs, as hands or as a deck), and is stored with the answer.
    """
    return CountExercise(
        skill=Skill.RUNNING,
        system=system,
        prompt=prompt,
        expected=running,
        shown=" ".join(card.rank for group in prompt.groups for card in group).lower(),
        help=f"{system.title}: {system.in_words()}.",
        grouping=grouping,
    )


def _explain_miscount(system: CountingSystem, ranks: list[str], answered: float) -> Explanation:
    """Replay the cards with the count after each, marking where the player may have slipped."""
    tags = [system.sum_of_tags([rank]) for rank in ranks]
    why, suspects = _diagnose_miscount(tags, answered)
    cards = zip(ranks, tags, accumulate(tags), strict=True)
    replay = [
        CountedCard(rank, tag, count, place in suspects)
        for place, (rank, tag, count) in enumerate(cards)
    ]
    return Explanation([why], replay=replay)


def _diagnose_miscount(tags: list[float], answered: float) -> tuple[str, set[int]]:
    """Find the simplest slip that would lead to the count answered.

    Returns a sentence for the player, and the positions of the cards where the slip could have
    been.
    """
    counts = list(accumulate(tags))
    off = answered - sum(tags)
    if answered == -sum(tags) and abs(answered) > 1:
        return "You have the right size, but the wrong sign.", set()
    if dropped := {place for place, tag in enumerate(tags) if tag == -off}:
        return (
            f"You are off by {format_signed(off)}, as if you skipped one of the marked cards.",
            dropped,
        )
    if turned := {place for place, tag in enumerate(tags) if 2 * tag == -off}:
        return (
            f"You are off by {format_signed(off)}, as if you gave a marked card the wrong sign.",
            turned,
        )
    if answered in counts:
        last = len(counts) - counts[::-1].index(answered)
        return "That was the count before the marked cards.", set(range(last, len(tags)))
    return f"You are off by {format_signed(off)}, which takes more than one slip.", set()
