"""Whole rounds for play money."""

from collections.abc import Callable, Sequence
from random import Random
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


class TablePlay:
    """A player's place at the table: the shoe, the bankroll and the running totals."""

    def __init__(
        self,
        grader: Grader,
        rng: Random,
        bankroll: int,
        usual_bet: int,
        keep: Callable[[int], None],
    ) -> None:
        """`keep` is told each settled round's net, so a round left unfinished is void."""
        self.bankroll = bankroll
        self.voided = False
        self._grader = grader
        self._rules = grader.rules
        self._shoe = Shoe(grader.rules.decks, rng)
        self._bet = usual_bet
        self._keep = keep
        self._shuffled = False
        self._settled: list[tuple[int, int, float]] = []  # bet, net, cost of mistakes in bets

    @property
    def broke(self) -> bool:
        return self.bankroll < self._rules.min_bet

    def ledger(self) -> Ledger:
        staked = sum(bet for bet, _, _ in self._settled)
        return Ledger(
            rounds=len(self._settled),
            staked=staked,
            result=sum(net for _, net, _ in self._settled),
            expected=round(-self._grader.solution.house_edge * staked),
            mistakes=round(sum(bet * cost for bet, _, cost in self._settled)),
        )

    def stack(self, ranks: Sequence[str]) -> None:
        self._shoe.stack([self._shoe.take((rank,)) for rank in ranks])

    def play(self, sitting: Sitting) -> None:
        while not self.broke and not sitting.over:
            self._bet = self._ask_bet(sitting)
            self._play_round(sitting, Round(self._rules, self._shoe, self._bet, self.bankroll))
        if self._settled and not self.voided:
            why = (
                "That leaves less than the minimum bet."
                if self.broke
                else "That was the last hand."
            )
            sitting.front.tell(LastLook(why))

    def _ask_bet(self, sitting: Sitting) -> int:
        least, most = self._rules.min_bet, min(self._rules.max_bet, self.bankroll)
        usual = max(least, min(self._bet, most))
        prompt = BetPrompt(self.bankroll, least, self._rules.max_bet, usual, self._shuffled)

        def accept(bet: Response) -> int:
            assert isinstance(bet, Bet)
            if not least <= bet.cents <= most:
                raise prompt.refusal(dollars(bet.cents))
            return bet.cents

        return sitting.request(prompt, accept)

    def _play_round(self, sitting: Sitting, round_: Round) -> None:
        self.voided = True
        table, solution = self._grader.table, self._grader.solution
        perfect, cost = Grader(table._replace(chart=solution.chart), solution), 0.0
        while situation := round_.situation:
            if sitting.over:
                return
            move = sitting.ask(HandExercise.at(self._grader, round_, staked=True))
            if isinstance(move, Move):
                # Priced here, and by the solver's chart: a play that was taken off the record,
                # or that an edited chart approves, has cost money all the same.
                verdict = perfect.grade(situation, move.action, round_.share(move))
                cost += verdict.cost or 0.0
                round_.apply(move)
        assert round_.settlement is not None
        net = round_.settlement.net
        self._keep(net)
        self.voided = False
        self.bankroll += net
        self._settled.append((round_.bet, net, cost))
        sitting.front.tell(RoundOver(round_.view, self.bankroll))
        shuffled = self._shoe.clear_table(self._rules.penetration)
        self._shuffled = shuffled and self._rules.penetration > 0  # no news if it is every round
