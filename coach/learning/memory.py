"""How well one item is known: its last few answers, and what FSRS makes of the days between."""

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

MODEL = (
    7  # raise it with any change to `ItemMemory` or `remember`: stored memories are then replayed
)

# A mark for each answer that says something about the item.
MISSED, HINTED, SLOW, QUICK = "x", "?", "~", "+"
FORGOTTEN = "!"  # missed in recall, whose right cells leave no mark, so no rate may count it
MARKS = (MISSED, FORGOTTEN, HINTED, SLOW, QUICK)
FAILED = MISSED + FORGOTTEN + HINTED
_WRONG = (MISSED, FORGOTTEN)
_KEPT_MARKS = 6
_KEPT_TIMES = 3
_MAYBE_INTERRUPTED = 3  # times the pace; so long a time counts only once there is a second
_TIME_ZONES = 2  # days by which travel can put the local date back
_FADED = 0.8  # recall below which an item is no longer shown as solid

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
    UNSEEN = "unseen"
    MISSED = "missed"
    SHAKY = "slow"  # right last time, but slow, missed lately, or faded
    SOLID = "solid"


class ItemMemory(NamedTuple):
    marks: str  # the latest last
    mistake: Action | None  # the last wrong action
    offered: str  # the actions that its hands have allowed, with spaces between
    day: int  # the last day practised
    due: int
    stability: float | None
    difficulty: float | None
    recalled: bool = False  # right throughout the last day practised, which was not the first
    tested_in: str = ""  # the last two marks in each circumstance, as in `3-cards:x+ 4-cards:x`
    times: str = ""  # of the last right answers, in ms for two cards, with spaces between

    @property
    def failures_in_a_row(self) -> int:
        return len(self.marks) - len(self.marks.rstrip(FAILED))

    @property
    def has_failed(self) -> bool:
        return MISSED in self.marks or FORGOTTEN in self.marks or HINTED in self.marks

    @property
    def marks_on_hands(self) -> str:
        """Those from hands that were dealt, and not from recall."""
        return self.marks.replace(FORGOTTEN, "")

    @property
    def holds(self) -> bool:
        """After a miss, an item holds once it has been right twice running."""
        return set(self.marks[-2:]).isdisjoint(FAILED)

    @property
    def missed_lately(self) -> bool:
        """A mistake stays on the list until three answers since have been right."""
        return not set(self.marks[-3:]).isdisjoint(_WRONG)

    @property
    def miss_rate(self) -> float:
        """The share of recent answers missed, each counting twice the one before it."""
        missed = sum(1 << age for age, mark in enumerate(self.marks) if mark in _WRONG)
        return missed / ((1 << len(self.marks)) - 1)

    def as_of(self, today: int) -> "ItemMemory":
        """A day in the future came from a wrong clock, and so did its schedule: it is due now."""
        if self.day <= today + _TIME_ZONES:
            return self
        return self._replace(day=today - 1, due=today, stability=min(self.stability or 1, 1.0))

    def has_met(self, action: Action) -> bool:
        """Standing on a three-card 19 says nothing of whether the player would double on two."""
        return action in self.offered

    def marks_in(self, circumstance: Circumstance) -> str:
        return _marks_by_circumstance(self.tested_in).get(circumstance, "")

    def holds_in(self, circumstance: Circumstance) -> bool:
        """Right in this circumstance, and twice running if it was ever missed there."""
        marks = self.marks_in(circumstance)
        return bool(marks) and not set(marks) & set(FAILED)

    def is_tested_by(self, hand: Situation) -> bool:
        """Hitting a three-card 11 does not show that a habit of doubling 11 is cured."""
        return hand.is_opening or self.holds or self.mistake is None or self.mistake in hand.legal

    def recall(self, today: int) -> float:
        return _recall(self, today)

    def faded(self, today: int) -> float:
        """From 0, while it is still solid, towards 1."""
        return max(0.0, 1 - self.recall(today) / _FADED) if self.day < today else 0.0

    def is_retained(self, today: int) -> bool:
        """Known on a later day than it was learnt, and neither missed nor faded since."""
        return self.recalled and not self.faded(today)

    def seconds(self, pace: float | None) -> float | None:
        """How long the player usually takes over it, or None if that is not yet known.

        It is the middle one of three times, or the shorter of two, so one long time changes little.
        """
        times = [int(ms) / 1000 for ms in self.times.split()]
        if len(times) == 1 and times[0] > _MAYBE_INTERRUPTED * (pace or USUAL_PACE):
            return None
        return median_low(times) if times else None

    def is_slow(self, pace: float | None) -> bool:
        return pace is not None and (self.seconds(pace) or 0) > pace

    def mastery(self, today: int, pace: float | None) -> Mastery:
        if self.failures_in_a_row:
            return Mastery.MISSED
        shaky = self._may_be_slow(pace) or self.missed_lately or not self.holds
        if shaky or self.faded(today):
            return Mastery.SHAKY
        return Mastery.SOLID

    def _may_be_slow(self, pace: float | None) -> bool:
        """With no usual time, that is so after one very long answer, or several interrupted."""
        if pace is not None and self.seconds(pace) is None:
            return self.marks[-1] == SLOW or len(self.marks) > 1
        return self.is_slow(pace)


def remember(
    memory: ItemMemory | None, answer: HandAnswer, pace: float | None
) -> ItemMemory | None:
    """The memory after one more answer. FSRS rates only the first attempt of each day."""
    if answer.result is Grade.EXCEPTION:  # right for those cards, but silent about the cell
        return memory
    if answer.skill is Skill.HURRIED:  # which may be a slip or a guess
        return memory
    mark, memory = _mark(answer, pace), memory.as_of(answer.day) if memory else None
    if memory and mark == QUICK and not memory.is_tested_by(answer.situation):
        mark = SLOW
    if memory is None or answer.day > memory.day:
        memory = _start_day(memory, answer, mark)
    failed = mark in FAILED
    offered = () if mark == FORGOTTEN else answer.situation.legal
    return memory._replace(
        marks=(memory.marks + mark)[-_KEPT_MARKS:],
        times=_times(memory, answer, pace),
        mistake=answer.chosen if mark in _WRONG and answer.chosen else memory.mistake,
        offered=" ".join(sorted({*memory.offered.split(), *offered})),
        recalled=memory.recalled and not failed,
        tested_in=_tested_in(memory, answer.situation, mark),
        # A miss after a right first attempt still brings the item back tomorrow.
        due=min(memory.due, memory.day + 1) if failed else memory.due,
    )


def _times(memory: ItemMemory, answer: HandAnswer, pace: float | None) -> str:
    if not answer.is_timed:
        return memory.times
    times = [*memory.times.split(), str(answer.ms_for_two_cards(pace))]
    return " ".join(times[-_KEPT_TIMES:])


def _tested_in(memory: ItemMemory, hand: Situation, mark: str) -> str:
    marks = {one: memory.marks_in(one) + (mark if one.fits(hand) else "") for one in Circumstance}
    return " ".join(f"{one}:{found[-2:]}" for one, found in marks.items() if found)


@lru_cache(maxsize=1024)
def _marks_by_circumstance(tested_in: str) -> dict[str, str]:
    entries = (entry.partition(":") for entry in tested_in.split())
    return {circumstance: marks for circumstance, _, marks in entries}


def _mark(answer: HandAnswer, pace: float | None) -> str:
    if not answer.right:
        return FORGOTTEN if answer.skill is Skill.CELL else MISSED
    return HINTED if answer.hinted else SLOW if answer.is_slow(pace) else QUICK


def _start_day(memory: ItemMemory | None, answer: HandAnswer, mark: str) -> ItemMemory:
    day = answer.day
    before = _card(memory) if memory else fsrs.Card(card_id=0, due=_midnight(day))
    is_at_once = mark == QUICK and answer.is_timed
    known_already = memory is None and is_at_once and not answer.context.lesson
    rating = fsrs.Rating.Easy if known_already else _RATINGS[mark]
    card, _ = _FSRS.review_card(before, rating, _midnight(day))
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


@lru_cache(maxsize=1024)  # every pick weighs every item, and only one has changed since the last
def _recall(memory: ItemMemory, today: int) -> float:
    return _FSRS.get_card_retrievability(_card(memory), _midnight(today))


def _card(memory: ItemMemory) -> fsrs.Card:
    return fsrs.Card(
        card_id=0,
        state=fsrs.State.Review,
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=_midnight(memory.due),
        last_review=_midnight(memory.day),
    )


def _midnight(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
