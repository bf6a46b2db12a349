"""Whole shoes for a counter, with other seats, and with bets, plays and the count all graded."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from coach.counting.bet_exercise import BetExercise
from coach.counting.count_exercises import RunningCount
from coach.counting.counter import Counting
from coach.counting.hand_exercise import CountedHand
from coach.counting.system import System, fair_counts
from coach.game.cards import Card
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.play import TablePlay
from coach.practice.ports import (
    Notice,
    NoticeKind,
    Number,
    RoundOver,
    RunningPrompt,
    Seen,
    Shuffled,
    Tray,
)
from coach.practice.sitting import NoResponse, Sitting
from coach.strategy.grading import Result
from coach.strategy.prose import signed

_CHECK_CHANCE = 0.25  # of being asked for the count after a round
_LONGEST_UNCHECKED = 6  # rounds
_TOP_BETS_NEEDED = 50


class Cause(StrEnum):
    COUNTING = "counting"
    BETTING = "betting"
    PLAYING = "playing"


@dataclass
class _Slip:
    round: int
    cents: float
    cause: Cause
    is_right_if_off_by: Callable[[int], bool]


class _Eyes:
    """Keeps the count, and the news of what has been turned up."""

    def __init__(self, system: System) -> None:
        self.running = self.seen = self.shuffles = 0
        self.news: list[Seen | Shuffled] = []
        self._system = system

    def see(self, card: Card) -> None:
        self.running, self.seen = self.running + self._system.count([card.rank]), self.seen + 1
        if self.news and isinstance(last := self.news[-1], Seen):
            self.news[-1] = Seen((*last.cards, card))
        else:
            self.news.append(Seen((card,)))

    def see_shuffle(self) -> None:
        self.running, self.seen, self.shuffles = 0, 0, self.shuffles + 1
        self.news.append(Shuffled())


class CountingPlay(TablePlay):
    def __init__(
        self,
        counting: Counting,
        edge_at: Callable[[int], float],
        others: int,
        rng: Random,
        bankroll: int,
        unit: int,
        keep: Callable[[int], None],
    ) -> None:
        self._eyes = _Eyes(counting.system)
        super().__init__(
            counting.basic, Shoe(counting.basic.rules.decks, rng, self._eyes), bankroll, unit, keep
        )
        self._counting = counting
        self._edge_at = edge_at
        self._others = others
        self._depth = self._rules.depth(others)
        self._rng = rng
        self._unit = unit
        self._slips: list[_Slip] = []
        self._checked_slips = self._checked_rounds = self._shuffles = 0

    def costs(self) -> dict[Cause, int]:
        """The ledger's mistakes, by their cause."""
        slips = [slip for slip in self._slips if slip.round < len(self._settled)]
        costs = {cause: round(sum(s.cents for s in slips if s.cause is cause)) for cause in Cause}
        costs[max(costs, key=costs.__getitem__)] += self.ledger().mistakes - sum(costs.values())
        return costs

    def play(self, sitting: Sitting) -> None:
        opening = f"{self._counting.system.title}. {self._counting.ramp.in_words(self._unit)}"
        if self.bankroll < _TOP_BETS_NEEDED * self._unit * max(self._counting.ramp.units):
            opening += " In real play, that would need a far bigger bankroll."
        if self._depth < self._rules.penetration:
            opening += f" With this many players, the shuffle comes after {self._depth:.0%}."
        sitting.front.tell(Notice(NoticeKind.ASIDE, opening))
        super().play(sitting)

    def _deal(self, sitting: Sitting) -> Round:
        self._tell_news(sitting)
        sitting.front.tell(Tray(self._shoe.discards, self._rules.decks))
        counts = self._fair_counts()
        prompt = self._bet_prompt()._replace(counted=True)
        exercise = BetExercise(prompt, self._counting, self._unit, counts(0))
        while isinstance(bet := sitting.ask(exercise), NoResponse):
            pass
        self._bet, cost = bet or self._bet, exercise.cost(bet)
        self._expected.append(bet * self._edge_at(exercise.counts[0]) + cost)
        if exercise.result(bet) is Result.WRONG:
            self._slip(
                cost,
                Cause.BETTING,
                lambda off: replace(exercise, counts=counts(off)).result(bet) is not Result.WRONG,
            )
        others = [self._grader.play] * (self._others if bet else max(self._others, 1))
        return Round(self._rules, self._shoe, bet, self.bankroll, others)

    def _decide(self, sitting: Sitting, round_: Round) -> None:
        self._tell_news(sitting)
        counts, counting = self._fair_counts(), self._counting
        exercise = CountedHand.of(counting, round_, counts(0), staked=True)
        if not isinstance(move := sitting.ask(exercise), Move):
            return
        action, hand = move.action, exercise.situation
        if cost := self._cost(counting.grader_at(exercise.count_for(move)), exercise, move):
            self._slip(
                cost,
                Cause.PLAYING,
                lambda off: any(
                    counting.grader_at(n).solution.play(hand) is action for n in counts(off)
                ),
            )
        round_.apply(move)

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        self._tell_news(sitting)
        sitting.front.tell(RoundOver(round_.view, self.bankroll))
        overdue = len(self._settled) - self._checked_rounds >= _LONGEST_UNCHECKED
        due = (
            self._rng.random() < _CHECK_CHANCE or overdue or len(self._slips) > self._checked_slips
        )
        running, ran_out = self._eyes.running, self._eyes.shuffles > self._shuffles
        astray = due and not sitting.over and self._check_count(sitting)
        self._shuffled = self._shoe.clear_table(0 if ran_out else self._depth)
        if self._shuffled:
            self._bet = self._unit
        elif astray:
            sitting.front.tell(Notice(NoticeKind.ASIDE, f"Carry on from {signed(running)}."))
        self._shuffles = self._eyes.shuffles

    def _check_count(self, sitting: Sitting) -> bool:
        """Whether it was wrong. If so, it takes the blame for each new slip that it explains."""
        running = self._eyes.running
        exercise = RunningCount(self._counting.system, RunningPrompt(), running)
        while not isinstance(given := sitting.ask(exercise), Number):
            pass
        if off := round(given.value) - running:
            for slip in self._slips[self._checked_slips :]:
                slip.cause = Cause.COUNTING if slip.is_right_if_off_by(off) else slip.cause
        self._checked_slips, self._checked_rounds = len(self._slips), len(self._settled)
        return bool(off)

    def _fair_counts(self) -> Callable[[int], tuple[int, ...]]:
        """The true counts that are fair now, for a player whose running count is off by so much."""
        decks, running = self._rules.decks, self._eyes.running
        unseen, outside_tray = 52 * decks - self._eyes.seen, 52 * decks - self._shoe.discards
        return lambda off: tuple(fair_counts(running + off, unseen, outside_tray, decks))

    def _slip(self, cents: float, cause: Cause, is_right_if_off_by: Callable[[int], bool]) -> None:
        self._mistakes[-1] += cents
        self._slips.append(_Slip(len(self._settled), cents, cause, is_right_if_off_by))

    def _tell_news(self, sitting: Sitting) -> None:
        while self._eyes.news:
            sitting.front.tell(self._eyes.news.pop(0))
