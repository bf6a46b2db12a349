"""How well a player knows one item (a chart cell and its correct play), and when to review it.

Each answer leaves a one-character mark, and only an item's last six marks are kept, so old misses
drop out once they are put right. Reviews on later days are scheduled by FSRS, a spaced-repetition
algorithm (https://github.com/open-spaced-repetition/py-fsrs), which rates the first attempt of each
local day.
"""

from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

import fsrs

from coach.game.actions import Action, Situation
from coach.learning.answer import USUAL_PACE, HandAnswer, Skill
from coach.learning.circumstances import Circumstance
from coach.strategy.grading import Grade

# Raise this with any change to `ItemMemory` or `memory_after_answer`. Stored memories are then
# worked out again from the answers.
MODEL_VERSION = 7

# The marks that an answer can leave.
MISSED = "x"
HINTED = "?"  # right, with a hint
SLOW = "~"  # right, but slow, or on a hand that did not allow the player's last mistake
QUICK = "+"  # any other right answer
# Missed while filling in the chart from memory. Right cells leave no mark there, so this one must
# be left out of any figure for accuracy.
FORGOTTEN = "!"
MARKS = (MISSED, FORGOTTEN, HINTED, SLOW, QUICK)
FAILED = MISSED + FORGOTTEN + HINTED
_WRONG = (MISSED, FORGOTTEN)
_KEPT_MARKS = 6
_KEPT_TIMES = 3
_MAYBE_INTERRUPTED = 3  # times the pace; a longer time is ignored while it is the only one
_TIME_ZONE_DAYS = 2  # how far travel can put the local date back
_FADED_BELOW = 0.8  # the chance of recall below which an item no longer counts as solid

# FSRS is used between days only: it floors time to whole days, so it cannot run a sitting.
_FSRS = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_RATINGS = {
    MISSED: fsrs.Rating.Again,
    FORGOTTEN: fsrs.Rating.Again,
    HINTED: fsrs.Rating.Again,
    SLOW: fsrs.Rating.Hard,
    QUICK: fsrs.Rating.Good,
}


class Mastery(StrEnum):
    """How well an item is known, as the heat map shows it."""

    UNSEEN = "unseen"
    MISSED = "missed"
    SHAKY = "slow"  # right last time, but slow, missed lately, or faded
    SOLID = "solid"


class ItemMemory(NamedTuple):
    """A player's record on one item: their last few answers, and its review schedule.

    A failure is a miss, or an answer that needed a hint. Days are date ordinals.
    """

    marks: str  # one for each of the last few answers, the oldest first
    mistake: Action | None  # the last wrong action
    offered: str  # the actions that its hands have allowed, with spaces between
    day: int  # the last day practised
    due: int  # the day of the next review
    stability: float | None  # from FSRS: the days until the chance of recall falls to 90%
    difficulty: float | None  # from FSRS: 1 to 10
    recalled: bool = False  # right throughout the last day practised, which was not the first
    tested_in: str = ""  # the last two marks in each circumstance, as in `3-cards:x+ 4-cards:x`
    times: str = ""  # of the last right answers, in ms for two cards, with spaces between

    @property
    def failures_in_a_row(self) -> int:
        """How many of the latest answers in a row were wrong or needed a hint."""
        return len(self.marks) - len(self.marks.rstrip(FAILED))

    @property
    def has_recent_failure(self) -> bool:
        """Whether any of the last six answers was wrong or needed a hint."""
        return MISSED in self.marks or FORGOTTEN in self.marks or HINTED in self.marks

    @property
    def marks_on_hands(self) -> str:
        """The recent results on dealt hands, without the misses made in recalling the chart.

        Each is a character, the oldest first: `x` is wrong, `?` hinted, `~` slow and `+` quick.
        """
        return self.marks.replace(FORGOTTEN, "")

    @property
    def has_no_open_miss(self) -> bool:
        """Whether neither of the last two answers was wrong or needed a hint.

        So a miss is put right by two right answers running.
        """
        return set(self.marks[-2:]).isdisjoint(FAILED)

    @property
    def missed_lately(self) -> bool:
        """Whether any of the last three answers was wrong."""
        return not set(self.marks[-3:]).isdisjoint(_WRONG)

    @property
    def miss_rate(self) -> float:
        """The share of recent answers that were wrong, each weighing twice the one before it."""
        missed = sum(1 << position for position, mark in enumerate(self.marks) if mark in _WRONG)
        return missed / ((1 << len(self.marks)) - 1)

    def as_of(self, today: int) -> "ItemMemory":
        """This memory, made due today if it was last answered over two days in the future.

        Such a date came from a wrong clock, and so did the schedule that followed from it.
        """
        if self.day <= today + _TIME_ZONE_DAYS:
            return self
        return self._replace(day=today - 1, due=today, stability=min(self.stability or 1, 1.0))

    def was_offered(self, action: Action) -> bool:
        """Whether the action was legal on any hand on which the player has answered this item.

        Standing on a three-card 19 says nothing of whether the player would double on two cards.
        """
        return action in self.offered

    def marks_in(self, circumstance: Circumstance) -> str:
        """The results of the last two answers in this circumstance, such as after a split, or "".

        Each is a character: "x+" is a miss and then a quick right answer.
        """
        return _marks_by_circumstance(self.tested_in).get(circumstance, "")

    def is_known_in(self, circumstance: Circumstance) -> bool:
        """Whether the last two answers in a circumstance, such as after a split, were right.

        A hinted answer is not right here. One answer is enough if it is the only one. With none,
        the result is False.
        """
        marks = self.marks_in(circumstance)
        return bool(marks) and not set(marks) & set(FAILED)

    def is_tested_by(self, hand: Situation) -> bool:
        """Whether a right answer on this hand would be evidence that the item is known.

        While a mistake is not yet put right, the hand must be an opening one or allow that mistake.
        Hitting a three-card 11 does not show that a habit of doubling 11 is cured.
        """
        return (
            hand.is_opening
            or self.has_no_open_miss
            or self.mistake is None
            or self.mistake in hand.legal
        )

    def recall_chance(self, today: int) -> float:
        """The chance, according to FSRS, that the player still remembers the item on this day."""
        return _chance_of_recall(self, today)

    def share_faded(self, today: int) -> float:
        """How far the item has been forgotten: 0 while recall is 80% or more, then towards 1."""
        return max(0.0, 1 - self.recall_chance(today) / _FADED_BELOW) if self.day < today else 0.0

    def is_retained(self, today: int) -> bool:
        """Whether the item was right all through a later day, and not missed or faded since.

        A later day is any after the one on which it was first answered.
        """
        return self.recalled and not self.share_faded(today)

    def typical_seconds(self, pace: float | None) -> float | None:
        """The player's usual time for this item, or None if that is not yet known.

        It is the middle one of the last three timed answers, or the shorter of two, so one long
        time changes little. A single time of over three times the `pace` may have been an
        interruption, and counts only once there is a second.
        """
        times = [int(ms) / 1000 for ms in self.times.split()]
        if len(times) == 1 and times[0] > _MAYBE_INTERRUPTED * (pace or USUAL_PACE):
            return None
        return median_low(times) if times else None

    def is_slow(self, pace: float | None) -> bool:
        """Whether the player's usual time for this item is over `pace` seconds."""
        return pace is not None and (self.typical_seconds(pace) or 0) > pace

    def mastery(self, today: int, pace: float | None) -> Mastery:
        """Rate the item as missed, shaky or solid.

        It is missed if the last answer was wrong or hinted. It is shaky if it is slower than `pace`
        seconds, failed lately, or has faded by `today`.
        """
        if self.failures_in_a_row:
            return Mastery.MISSED
        shaky = self._may_be_slow(pace) or self.missed_lately or not self.has_no_open_miss
        if shaky or self.share_faded(today):
            return Mastery.SHAKY
        return Mastery.SOLID

    def _may_be_slow(self, pace: float | None) -> bool:
        """Whether the item is slow, or probably so where the player has no usual time for it.

        With no usual time, it is probably slow after one very long answer, or after several answers
        none of which gave a time, as when they were interrupted.
        """
        if pace is not None and self.typical_seconds(pace) is None:
            return self.marks[-1] == SLOW or len(self.marks) > 1
        return self.is_slow(pace)


def memory_after_answer(
    memory: ItemMemory | None, answer: HandAnswer, pace: float | None
) -> ItemMemory | None:
    """Return the player's record on a chart cell and play, updated with one more answer.

    `memory` is None if there is no record yet, and a right answer over `pace` seconds is marked
    slow. FSRS, the review scheduler, rates only the first attempt of each day. `memory` comes back
    unchanged after an answer in a sprint, or a play that is right only for those very cards.
    """
    if answer.result is Grade.EXCEPTION:  # right for those cards, but no evidence about the cell
        return memory
    if answer.skill is Skill.HURRIED:  # an answer in a sprint may be a slip or a guess
        return memory
    mark = _mark_for(answer, pace)
    if memory:
        memory = memory.as_of(answer.day)
    if memory and mark == QUICK and not memory.is_tested_by(answer.situation):
        mark = SLOW
    if memory is None or answer.day > memory.day:
        memory = _start_day(memory, answer, mark)
    failed = mark in FAILED
    offered = () if mark == FORGOTTEN else answer.situation.legal
    return memory._replace(
        marks=(memory.marks + mark)[-_KEPT_MARKS:],
        times=_updated_times(memory, answer, pace),
        mistake=answer.chosen if mark in _WRONG and answer.chosen else memory.mistake,
        offered=" ".join(sorted({*memory.offered.split(), *offered})),
        recalled=memory.recalled and not failed,
        tested_in=_updated_tested_in(memory, answer.situation, mark),
        # A miss after a right first attempt still brings the item back tomorrow.
        due=min(memory.due, memory.day + 1) if failed else memory.due,
    )


def _updated_times(memory: ItemMemory, answer: HandAnswer, pace: float | None) -> str:
    """The memory's last three answer times, with this one added if it was right and fairly timed.

    They are in ms, with spaces between. `pace` is used to scale a longer hand's time to two cards.
    """
    if not answer.is_timed:
        return memory.times
    times = [*memory.times.split(), str(answer.ms_for_two_cards(pace))]
    return " ".join(times[-_KEPT_TIMES:])


def _updated_tested_in(memory: ItemMemory, hand: Situation, mark: str) -> str:
    """The memory's results by circumstance, with `mark` added to each one that the hand is in.

    A mark is an answer's result as one character. The last two are kept: `3-cards:x+ 4-cards:x`.
    """
    entries = []
    for circumstance in Circumstance:
        marks = memory.marks_in(circumstance)
        if circumstance.fits(hand):
            marks += mark
        if marks:
            entries.append(f"{circumstance}:{marks[-2:]}")
    return " ".join(entries)


@lru_cache(maxsize=1024)
def _marks_by_circumstance(tested_in: str) -> dict[str, str]:
    """Parse `3-cards:x+ 4-cards:x` into `{"3-cards": "x+", "4-cards": "x"}`."""
    entries = (entry.partition(":") for entry in tested_in.split())
    return {circumstance: marks for circumstance, _, marks in entries}


def _mark_for(answer: HandAnswer, pace: float | None) -> str:
    """The one-character mark that records the answer as wrong, hinted, slow or quick.

    They are `x`, `?`, `~` and `+`, where slow is over `pace` seconds. A cell that was missed in
    filling in the chart from memory gets `!`.
    """
    if not answer.right:
        return FORGOTTEN if answer.skill is Skill.CELL else MISSED
    if answer.hinted:
        return HINTED
    return SLOW if answer.is_slow(pace) else QUICK


def _start_day(memory: ItemMemory | None, answer: HandAnswer, mark: str) -> ItemMemory:
    """Have FSRS rate the day's first attempt, and return the memory with its new review schedule.

    `mark` is the answer's result (wrong, hinted, slow or quick), which sets the rating. The caller
    adds it to the memory. An item that is right and quick at first sight, outside a lesson, is
    taken as already known. It is rated easy, which puts off its first review.
    """
    day = answer.day
    card_before = _fsrs_card(memory) if memory else fsrs.Card(card_id=0, due=_midnight(day))
    is_quick = mark == QUICK and answer.is_timed
    known_already = memory is None and is_quick and not answer.context.lesson
    rating = fsrs.Rating.Easy if known_already else _RATINGS[mark]
    card, _ = _FSRS.review_card(card_before, rating, _midnight(day))
    return ItemMemory(
        marks=memory.marks if memory else "",
        mistake=memory.mistake if memory else None,
        offered=memory.offered if memory else "",
        day=day,
        due=card.due.toordinal(),
        stability=card.stability,
        difficulty=card.difficulty,
        recalled=memory is not None and mark in (SLOW, QUICK),
        tested_in=memory.tested_in if memory else "",
        times=memory.times if memory else "",
    )


# Choosing a question weighs every item, and only one has changed since the last question.
@lru_cache(maxsize=1024)
def _chance_of_recall(memory: ItemMemory, today: int) -> float:
    """The chance, according to FSRS, that the play is still remembered on this date ordinal."""
    return _FSRS.get_card_retrievability(_fsrs_card(memory), _midnight(today))


def _fsrs_card(memory: ItemMemory) -> fsrs.Card:
    """The memory as the flashcard object that the FSRS library works on."""
    return fsrs.Card(
        card_id=0,
        state=fsrs.State.Review,
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=_midnight(memory.due),
        last_review=_midnight(memory.day),
    )


def _midnight(day: int) -> datetime:
    """The start of the day with this date ordinal, in UTC."""
    return datetime.fromordinal(day).replace(tzinfo=UTC)
