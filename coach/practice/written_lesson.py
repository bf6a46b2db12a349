"""A lesson that is not on the chart: rounds to play or pages to read, and then any question."""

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
    right: str  # the letter of the right option
    why: str  # shown after any answer, right or wrong
    ranks: str = ""  # cards to show, with spaces between

    @property
    def prompt(self) -> ChoicePrompt:
        """What the front end shows: the question, its options and any cards."""
        cards = tuple(map(Card, self.ranks.split(), cycle(SUITS)))
        return ChoicePrompt(self.question, self.options, cards)

    def hint(self) -> Notice:
        """Always raise `CoachError`: a multiple-choice question has no hint."""
        raise CoachError("Have a go: the answer is explained either way.")

    def accept(self, response: Response) -> ChoiceReply:
        """Return the player's response, which is always the letter of an option."""
        assert isinstance(response, ChoiceReply)
        return response

    def grade(
        self, response: ChoiceReply | None, stamp: AnswerStamp, context: AnswerContext
    ) -> PlainAnswer:
        """Return the answer to log, which is right if the right letter was chosen.

        A `response` of None means that time ran out. `stamp` (id, time and so on) and `context`
        (such as the lesson) are copied into the answer.
        """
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
        """Give the reason for the right option, however the player answered."""
        return Explanation([self.why], linger=True)


class WrittenLesson(NamedTuple):
    """A lesson whose content is written out, and not made from a rule of the chart."""

    key: str  # what progress is filed under
    title: str
    paragraphs: Sequence[str] = ()
    questions: Sequence[MultipleChoiceExercise] = ()  # asked in turn until one is right
    extra_pages: Sequence[Page] = ()  # read after the paragraphs, and before any question
    rounds: Sequence[GuidedRound] = ()  # played before anything is read
    names_hands: bool = True  # whether hands are labelled hard or soft, under their cards


def run_pages_and_questions(
    sitting: Sitting, lesson: WrittenLesson, footnotes: Sequence[str]
) -> None:
    """Show a lesson's pages, and then ask its questions in turn until one is answered right.

    The questions come round again if all are missed. `footnotes` go under the lesson's opening
    paragraphs.
    """
    if lesson.paragraphs:
        sitting.read(Page(lesson.title, lesson.paragraphs, footnotes=footnotes))
    for page in lesson.extra_pages:
        sitting.read(page)
    for question in cycle(lesson.questions):
        if sitting.ask(question) == ChoiceReply(question.right):
            break
