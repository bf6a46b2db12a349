"""Whole rounds for play money."""

from collections.abc import Callable, Sequence

from coach.game.actions import Action
from coach.game.bet import Bet
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.hand_exercise import HandExercise
from coach.practice.ledger import Ledger
from coach.practice.ports import BetPrompt, LastLook, Response, RoundOver
from coach.practice.sitting import NoResponse, Sitting
from coach.strategy.grading import Grader

FRESH_BANKROLL = 1000_00


def checked_bet(prompt: BetPrompt, bet: Response) -> Bet:
    assert isinstance(bet, Bet)
    allowed = prompt.least <= bet.cents and prompt.nearest(bet) == bet
    if not allowed and (bet.cents or not prompt.counted):
        raise prompt.refusal(str(bet))
    return bet


class TablePlay:
    """Deals round after round, and keeps the bankroll.

    A counter's play changes the bet, the exercise and the clearing of the table.
    """

    def __init__(
        self, grader: Grader, shoe: Shoe, bankroll: int, usual_bet: Bet, keep: Callable[[int], None]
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
        self._play_rounds(sitting)
        if self.ledger.rounds and not self.voided:
            why = (
                "That leaves less than the minimum bet."
                if self.broke
                else "That was the last hand."
            )
            sitting.front.tell(LastLook(why))

    def _play_rounds(self, sitting: Sitting) -> None:
        while not self.broke and not sitting.over:
            self._mistakes = 0.0
            round_, expected = self._deal(sitting)
            self.voided = True
            while round_.situation and not sitting.over:
                exercise = self._exercise(sitting, round_)
                if (move := sitting.ask(exercise)) is NoResponse.TIMED_OUT:  # the dealer moves on
                    move = Move(Action.DECLINE if round_.situation.is_insurance else Action.STAND)
                if isinstance(move, Move):
                    self._charge(exercise, move)
                    round_.apply(move)
            if round_.settlement is None:
                return
            self._keep(round_.settlement.net)
            self.voided = False
            self.bankroll += round_.settlement.net
            self.ledger.enter(round_.staked, round_.settlement.net, expected, self._mistakes)
            self._clear(sitting, round_)

    def _bet_prompt(self) -> BetPrompt:
        least, limit = self._rules.min_bet, self._rules.max_bet
        usual = self._bet._replace(cents=self._rules.nearest_bet(self._bet.cents))
        prompt = BetPrompt(self.bankroll, least, limit, usual, self._shuffled)
        return prompt._replace(usual=prompt.nearest(usual))

    def _deal(self, sitting: Sitting) -> tuple[Round, float]:
        """Take the bet. With the round comes what perfect play expects of it, in cents."""
        prompt = self._bet_prompt()
        bet = self._bet = sitting.request(prompt, lambda bet: checked_bet(prompt, bet))
        expected = -self._grader.solution.house_edge * bet.total
        return Round(self._rules, self._shoe, bet.cents, self.bankroll, spots=bet.hands), expected

    def _exercise(self, sitting: Sitting, round_: Round) -> HandExercise:
        return HandExercise.at(self._grader, round_, staked=True)

    def _charge(self, exercise: HandExercise, move: Move) -> None:
        self._mistakes += exercise.loss(move)

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        sitting.front.tell(RoundOver(round_.view, self.bankroll))
        shuffled = self._shoe.clear_table(self._rules.penetration)
        self._shuffled = shuffled and self._rules.penetration > 0  # no news if it is every round
