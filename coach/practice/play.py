"""Whole rounds for play money."""

from collections.abc import Callable, Sequence

from coach.game.money import dollars
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.hand_exercise import HandExercise
from coach.practice.ledger import Ledger
from coach.practice.ports import Bet, BetPrompt, LastLook, Response, RoundOver
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grader

FRESH_BANKROLL = 1000_00


def checked_bet(prompt: BetPrompt, bet: Response) -> int:
    assert isinstance(bet, Bet)
    if not prompt.least <= bet.cents <= prompt.most and (bet.cents or not prompt.counted):
        raise prompt.refusal(dollars(bet.cents))
    return bet.cents


class TablePlay:
    """Deals round after round, and keeps the bankroll.

    A counter's play changes the bet, the exercise and the clearing of the table.
    """

    def __init__(
        self, grader: Grader, shoe: Shoe, bankroll: int, usual_bet: int, keep: Callable[[int], None]
    ) -> None:
        """`keep` is told each settled round's net, so a round left unfinished is void."""
        self.bankroll = bankroll
        self.ledger = Ledger()
        self.voided = False
        self._grader = grader
        self._rules = grader.rules
        self._shoe = shoe
        self._bet = usual_bet
        self._keep = keep
        self._shuffled = False
        self._mistakes = 0.0  # in this round, in cents

    @property
    def broke(self) -> bool:
        return self.bankroll < self._rules.min_bet

    def stack(self, ranks: Sequence[str]) -> None:
        self._shoe.stack([self._shoe.take((rank,)) for rank in ranks])

    def play(self, sitting: Sitting) -> None:
        while not self.broke and not sitting.over:
            self._mistakes = 0.0
            round_, expected = self._deal(sitting)
            self.voided = True
            while round_.situation and not sitting.over:
                exercise = self._exercise(sitting, round_)
                if isinstance(move := sitting.ask(exercise), Move):
                    self._charge(exercise, move)
                    round_.apply(move)
            if round_.settlement is None:
                return
            self._keep(round_.settlement.net)
            self.voided = False
            self.bankroll += round_.settlement.net
            self.ledger.enter(round_.bet, round_.settlement.net, expected, self._mistakes)
            self._clear(sitting, round_)
        if self.ledger.rounds:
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

    def _deal(self, sitting: Sitting) -> tuple[Round, float]:
        """Take the bet. With the round comes what perfect play expects of it, in cents."""
        prompt = self._bet_prompt()
        self._bet = sitting.request(prompt, lambda bet: checked_bet(prompt, bet))
        expected = -self._grader.solution.house_edge * self._bet
        return Round(self._rules, self._shoe, self._bet, self.bankroll), expected

    def _exercise(self, sitting: Sitting, round_: Round) -> HandExercise:
        return HandExercise.at(self._grader, round_, staked=True)

    def _charge(self, exercise: HandExercise, move: Move) -> None:
        self._mistakes += exercise.loss(move)

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        sitting.front.tell(RoundOver(round_.view, self.bankroll))
        shuffled = self._shoe.clear_table(self._rules.penetration)
        self._shuffled = shuffled and self._rules.penetration > 0  # no news if it is every round
