"""Whole shoes for a counter, with other seats, and with bets, plays and the count all graded."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from coach.counting.bet_exercise import BetExercise
from coach.counting.blame import Blame, Cause, Slip
from coach.counting.counter import Counting
from coach.counting.hand_exercise import CountedHand
from coach.counting.running_count import CountChecks, Eyes
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.hand_exercise import HandExercise
from coach.practice.play import TablePlay
from coach.practice.ports import Notice, NoticeKind, RoundOver, Tray
from coach.practice.sitting import Sitting
from coach.strategy.grading import Result
from coach.strategy.prose import signed

_TOP_BETS_NEEDED = 50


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
        self._eyes = Eyes(counting.system)
        shoe = Shoe(counting.table.rules.decks, rng, self._eyes)
        super().__init__(counting.basic, shoe, bankroll, unit, keep)
        self.counting = counting
        self.blame = Blame()
        self._checks = CountChecks(counting.system, rng)
        self._edge_at = edge_at
        self._others = others
        self._depth = self._rules.depth(others)
        self._unit = unit
        self._shuffles = 0  # before this round

    def play(self, sitting: Sitting) -> None:
        opening = f"{self.counting.system.title}. {self.counting.ramp.in_words(self._unit)}"
        if self.bankroll < _TOP_BETS_NEEDED * self._unit * max(self.counting.ramp.units):
            opening += " In real play, that would need a far bigger bankroll."
        if self._depth < self._rules.penetration:
            opening += f" With this many players, the shuffle comes after {self._depth:.0%}."
        sitting.front.tell(Notice(NoticeKind.ASIDE, opening))
        super().play(sitting)

    @property
    def _tray(self) -> Tray:
        return Tray(self._shoe.discards, self._rules.decks)

    def _deal(self, sitting: Sitting) -> tuple[Round, float]:
        self._eyes.tell(sitting.front)
        sitting.front.tell(self._tray)
        counts = self._eyes.reading(self._tray)
        prompt = self._bet_prompt()._replace(counted=True)
        exercise = BetExercise(prompt, self.counting, self._unit, counts(0))
        bet = sitting.insist(exercise)

        def is_right_if_off_by(off: int) -> bool:
            return replace(exercise, counts=counts(off)).result(bet) is not Result.WRONG

        self._bet, cost = bet or self._bet, exercise.cost(bet)
        if exercise.result(bet) is Result.WRONG:
            self._slip(cost, Cause.BETTING, is_right_if_off_by)
        # Someone must be dealt to while the player sits out.
        others = [self._grader.play] * (self._others if bet else max(self._others, 1))
        expected = bet * self._edge_at(exercise.counts[0]) + cost
        return Round(self._rules, self._shoe, bet, self.bankroll, others), expected

    def _exercise(self, sitting: Sitting, round_: Round) -> CountedHand:
        self._eyes.tell(sitting.front)
        return CountedHand.of(self.counting, round_, self._eyes.reading(self._tray)(0), staked=True)

    def _charge(self, exercise: HandExercise, move: Move) -> None:
        counts = self._eyes.reading(self._tray)

        def is_right_if_off_by(off: int) -> bool:
            solutions = (self.counting.grader_at(count).solution for count in counts(off))
            return any(best.play(exercise.situation) is move.action for best in solutions)

        if cost := exercise.loss(move):
            self._slip(cost, Cause.PLAYING, is_right_if_off_by)

    def _slip(self, cents: float, cause: Cause, is_right_if_off_by: Callable[[int], bool]) -> None:
        self._mistakes += cents
        self.blame.unchecked.append(Slip(self.ledger.rounds, cents, cause, is_right_if_off_by))

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        self._eyes.tell(sitting.front)
        sitting.front.tell(RoundOver(round_.view, self.bankroll))
        running, ran_out = self._eyes.running, self._eyes.shuffles > self._shuffles
        off = self._checks.after_round(sitting, running, slipped=bool(self.blame.unchecked))
        if off is not None:
            self.blame.count_checked(off)
        self._shuffled = self._shoe.clear_table(0 if ran_out else self._depth)
        if self._shuffled:
            self._bet = self._unit
        elif off:
            sitting.front.tell(Notice(NoticeKind.ASIDE, f"Carry on from {signed(running)}."))
        self._shuffles = self._eyes.shuffles
