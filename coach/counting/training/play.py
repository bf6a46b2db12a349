"""Whole shoes for a counter, with other seats, and with bets, plays and the count all graded."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from coach.counting.strategy import CountingStrategy
from coach.counting.training.bet_exercise import BetExercise
from coach.counting.training.hand_exercise import HandAtCountExercise
from coach.counting.training.mistake_causes import CounterMistake, MistakeCause, MistakeTracker
from coach.counting.training.running_count import CountChecks, CountTracker
from coach.game.bet import Bet
from coach.game.round import Round, TableView
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.hand_exercise import HandExercise
from coach.practice.play import DealOptions, TablePlay
from coach.practice.ports import BetPrompt, Notice, NoticeKind, RoundOver, TableCleared
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grade
from coach.strategy.prose import signed

_TOP_BETS_NEEDED = 50
_PAYING = 2  # times a card's seconds, for which a finished round lies there


class CountingPlaySettings(NamedTuple):
    """What a counter sits down to."""

    counting: CountingStrategy
    edge_at: Callable[[int], float]  # by the count at the bet
    dealing: DealOptions
    clears_cards: bool  # soon after each round, as a dealer does; or else they stay to be counted


class CountingPlay(TablePlay):
    def __init__(
        self, game: CountingPlaySettings, rng: Random, bankroll: int, keep: Callable[[int], None]
    ) -> None:
        counting, decks = game.counting, game.counting.table.rules.decks
        self._tracker = CountTracker(counting.system, decks)
        self._least = counting.bets.placed[0]
        shoe = Shoe(decks, rng, self._tracker)
        super().__init__(counting.basic, shoe, game.dealing, bankroll, self._least, keep)
        self.counting = counting
        self.blame = MistakeTracker()
        self._game = game
        self._checks = CountChecks(counting.system, rng)
        self._depth = self._rules.depth(game.dealing.others, counting.bets.most_hands)
        self._shuffles = 0  # before this round

    def play(self, sitting: Sitting) -> None:
        self._begin(sitting)
        super().play(sitting)

    def _begin(self, sitting: Sitting) -> None:
        opening = self._terms()
        if self.bankroll < _TOP_BETS_NEEDED * self.counting.bets.placed[-1].total:
            opening += " In real play, that would need a far bigger bankroll."
        sitting.front.tell(Notice(NoticeKind.ASIDE, opening))

    def _terms(self) -> str:
        said = f"{self.counting.title}. {self.counting.bets.in_words()}"
        if self._depth < self._rules.penetration:
            said += f" With this many players, the shuffle comes after {self._depth:.0%}."
        return said

    def _bet_prompt(self) -> BetPrompt:
        tray = self._tray if self.counting.system.balanced else None
        return super()._bet_prompt()._replace(counted=True, tray=tray)

    def _deal(self, sitting: Sitting) -> tuple[Round, float]:
        self._tracker.tell(sitting.front)
        bet, expected = self._take_bet(sitting)
        return self._round_for(sitting, bet), expected

    def _take_bet(self, sitting: Sitting) -> tuple[Bet, float]:
        """With what perfect play expects of the round. If time runs out, the last bet stays."""
        counts = self._tracker.reading(self._tray)
        prompt = self._bet_prompt()
        exercise = BetExercise(prompt, self.counting, counts(0), self._game.edge_at(counts(0)[0]))
        bet = sitting.insist(exercise) or prompt.usual

        def is_right_if_off_by(off: float) -> bool:
            return replace(exercise, counts=counts(off)).result(bet) is not Grade.WRONG

        self._judge(exercise, bet, is_right_if_off_by)
        self._bet = bet if bet.cents else self._bet
        return bet, bet.total * exercise.edge + exercise.cost(bet)

    def _judge(
        self, exercise: BetExercise, bet: Bet, is_right_if_off_by: Callable[[float], bool]
    ) -> None:
        if exercise.result(bet) is Grade.WRONG:
            self._slip(exercise.cost(bet), MistakeCause.BETTING, is_right_if_off_by)

    def _show_card(self, sitting: Sitting, seconds: float, view: TableView) -> None:
        self._tracker.tell(sitting.front)
        super()._show_card(sitting, seconds, view)

    def _exercise(self, sitting: Sitting, round_: Round) -> HandAtCountExercise:
        self._tracker.tell(sitting.front)
        return HandAtCountExercise.of(
            self.counting, round_, self._tracker.reading(self._tray)(0), staked=True
        )

    def _charge(self, exercise: HandExercise, move: Move) -> None:
        counts = self._tracker.reading(self._tray)

        def is_right_if_off_by(off: float) -> bool:
            solutions = (self.counting.grader_at(count).solution for count in counts(off))
            return any(best.play(exercise.situation) is move.action for best in solutions)

        if cost := exercise.loss(move):
            self._slip(cost, MistakeCause.PLAYING, is_right_if_off_by)

    def _slip(
        self, cents: float, cause: MistakeCause | None, is_right_if_off_by: Callable[[float], bool]
    ) -> None:
        self._mistakes += cents if cause else 0
        self.blame.unchecked.append(
            CounterMistake(self.ledger.rounds, cents, cause, is_right_if_off_by)
        )

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        self._tracker.tell(sitting.front)
        sitting.front.tell(RoundOver(round_.view, self.bankroll, self.ledger.result))
        if self._game.clears_cards and (speed := self._dealing.speed):
            sitting.front.tell(TableCleared(_PAYING * speed))
        depth = 0 if self._tracker.shuffles > self._shuffles else self._depth  # the shoe ran out
        self._check_count(sitting, ends_shoe=self._shoe.is_spent(depth))
        self._shuffled = self._shoe.clear_table(depth)
        if self._shuffled:
            self._bet = self._least
        self._shuffles = self._tracker.shuffles

    def _check_count(self, sitting: Sitting, *, ends_shoe: bool) -> None:
        if self._checks.is_due(sitting, surely=bool(self.blame.unchecked)):
            self.blame.count_checked(off := self._checks.ask(sitting, self._tracker.running) or 0)
            if off and not ends_shoe:
                said = f"Carry on from {signed(self._tracker.running)}."
                sitting.front.tell(Notice(NoticeKind.ASIDE, said))
