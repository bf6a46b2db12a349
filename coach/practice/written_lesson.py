"""A lesson that is not on the chart: rounds to play or pages to read, and then a try."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.cards import SUITS, Card
from coach.learning.answer import AnswerContext, AnswerStamp, PlainAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.guided_round import GuidedRound
from coach.practice.ports import ChoicePrompt, ChoiceReply, Explanation, Notice, Page, Response
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grade


@dataclass(frozen=True)
class MultipleChoiceExercise:
    """An exercise with a few answers to choose from."""

    question: str
    options: tuple[str, ...]
    right: str  # its letter
    why: str
    ranks: str = ""  # cards to show

    @property
    def prompt(self) -> ChoicePrompt:
        cards = tuple(map(Card, self.ranks.split(), cycle(SUITS)))
        return ChoicePrompt(self.question, self.options, cards)

    def hint(self) -> Notice:
        raise CoachError("Have a go: the answer is explained either way.")

    def accept(self, response: Response) -> ChoiceReply:
        assert isinstance(response, ChoiceReply)
        return response

    def grade(
        self, response: ChoiceReply | None, stamp: AnswerStamp, context: AnswerContext
    ) -> PlainAnswer:
        return PlainAnswer(
            **stamp,
            skill=Skill.PRIMER,
            context=context,
            expected=self.right,
            chosen=response.letter if response else None,
            result=Grade.CORRECT if response == ChoiceReply(self.right) else Grade.WRONG,
            shown=self.ranks.lower(),
        )

    def explain(self, answer: PlainAnswer, learner: LearnerModel) -> Explanation:
        return Explanation([self.why], linger=True)


class WrittenLesson(NamedTuple):
    key: str  # what progress is filed under
    title: str
    paragraphs: Sequence[str] = ()
    tries: Sequence[MultipleChoiceExercise] = ()  # the next is asked after a miss
    more: Sequence[Page] = ()  # read before the try
    rounds: Sequence[GuidedRound] = ()  # played before anything is read
    names_hands: bool = True  # as hard or soft, under their cards


def run_reading(sitting: Sitting, reading: WrittenLesson, footnotes: Sequence[str]) -> None:
    if reading.paragraphs:
        sitting.read(Page(reading.title, reading.paragraphs, footnotes=footnotes))
    for page in reading.more:
        sitting.read(page)
    for attempt in cycle(reading.tries):
        if sitting.ask(attempt) == ChoiceReply(attempt.right):
            break
