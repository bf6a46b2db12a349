"""Whole rounds for play money."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from coach.game.money import dollars
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.hand_exercise import HandExercise
from coach.practice.ports import Bet, BetPrompt, LastLook, Response, RoundOver
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grader

FRESH_BANKROLL = 1000_00


class Ledger(NamedTuple):
    """The settled rounds, in cents: result = expected - mistakes + luck."""

    rounds: int = 0
    staked: int = 0  # initial bets
    result: int = 0
    expected: int = 0  # by perfect play
    mistakes: int = 0

    @property
    def luck(self) -> int:
        return self.result - self.expected + self.mistakes


def checked_bet(prompt: BetPrompt, bet: Response) -> int:
    assert isinstance(bet, Bet)
    if not prompt.least <= bet.cents <= prompt.most and (bet.cents or not prompt.counted):
        raise prompt.refusal(dollars(bet.cents))
    return bet.cents


class TablePlay:
    """A player's place at the table: the shoe, the bankroll and the running totals."""

    def __init__(
        self, grader: Grader, shoe: Shoe, bankroll: int, usual_bet: int, keep: Callable[[int], None]
    ) -> None:
        """`keep` is told each settled round's net, so a round left unfinished is void."""
        self.bankroll = bankroll
        self.voided = False
        self._grader = grader
        self._rules = grader.rules
        self._shoe = shoe
        self._bet = usual_bet
        self._keep = keep
        self._shuffled = False
        self._settled: list[tuple[int, int]] = []  # each round's bet and net
        # In cents, for each round begun.
        self._expected: list[float] = []
        self._mistakes: list[float] = []

    @property
    def broke(self) -> bool:
        return self.bankroll < self._rules.min_bet

    def ledger(self) -> Ledger:
        rounds = len(self._settled)
        return Ledger(
            rounds=rounds,
            staked=sum(bet for bet, _ in self._settled),
            result=sum(net for _, net in self._settled),
            expected=round(sum(self._expected[:rounds])),
            mistakes=round(sum(self._mistakes[:rounds])),
        )

    def stack(self, ranks: Sequence[str]) -> None:
        self._shoe.stack([self._shoe.take((rank,)) for rank in ranks])

    def play(self, sitting: Sitting) -> None:
        while not self.broke and not sitting.over:
            self._mistakes.append(0.0)
            round_ = self._deal(sitting)
            self.voided = True
            while round_.situation and not sitting.over:
                self._decide(sitting, round_)
            if round_.settlement is None:
                return
            self._keep(round_.settlement.net)
            self.voided = False
            self.bankroll += round_.settlement.net
            self._settled.append((round_.bet, round_.settlement.net))
            self._clear(sitting, round_)
        if self._settled:
            why = (
                "That leaves less than the minimum bet."
                if self.broke
                else "That was the last hand."
            )
            sitting.front.tell(LastLook(why))

    def _bet_prompt(self) -> BetPrompt:
        least, limit = self._rules.min_bet, self._rules.max_bet
        usual = max(least, min(self._bet, limit, self.bankroll))
        return BetPrompt(self.bankroll, least, limit, usual, self._shuffled)

    def _deal(self, sitting: Sitting) -> Round:
        prompt = self._bet_prompt()
        self._bet = sitting.request(prompt, lambda bet: checked_bet(prompt, bet))
        self._expected.append(-self._grader.solution.house_edge * self._bet)
        return Round(self._rules, self._shoe, self._bet, self.bankroll)

    def _decide(self, sitting: Sitting, round_: Round) -> None:
        exercise = HandExercise.at(self._grader, round_, staked=True)
        if isinstance(move := sitting.ask(exercise), Move):
            self._mistakes[-1] += self._cost(self._grader, exercise, move)
            round_.apply(move)

    def _cost(self, grader: Grader, exercise: HandExercise, move: Move) -> float:
        """In cents, and by the solver's chart.

        A play that was taken off the record, or that an edited chart approves, costs all the same.
        """
        perfect = Grader(replace(grader.table, chart=grader.solution.chart), grader.solution)
        verdict = perfect.grade(exercise.situation, move.action, exercise.round.share(move))
        return (verdict.cost or 0.0) * exercise.round.bet

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        sitting.front.tell(RoundOver(round_.view, self.bankroll))
        shuffled = self._shoe.clear_table(self._rules.penetration)
        self._shuffled = shuffled and self._rules.penetration > 0  # no news if it is every round
