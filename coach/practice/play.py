"""Whole rounds for play money."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from coach.game.actions import Action
from coach.game.bet import Bet
from coach.game.round import Round, TableView
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.practice.hand_exercise import HandExercise
from coach.practice.ledger import Ledger
from coach.practice.ports import BetPrompt, CardDealt, PlayEnded, Response, RoundOver, Tray
from coach.practice.sitting import NoResponse, Sitting
from coach.strategy.grading import Grader

FRESH_BANKROLL = 1000_00
USUAL_SPEED = 0.4  # seconds a card, on a screen


class DealOptions(NamedTuple):
    """How the rounds are dealt. The speed changes no card."""

    others: int = 0  # players, who play the chart and act first
    speed: float | None = None  # seconds a card; with None, no card is shown landing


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
        self,
        grader: Grader,
        shoe: Shoe,
        dealing: DealOptions,
        bankroll: int,
        usual_bet: Bet,
        keep: Callable[[int], None],
    ) -> None:
        """`keep` is told each settled round's net, so a round left unfinished is void."""
        self.bankroll = bankroll
        self.ledger = Ledger()
        self.voided = False
        self._grader = grader
        self._rules = grader.rules
        self._shoe = shoe
        self._dealing = dealing
        self._depth = (
            self._rules.depth(dealing.others) if dealing.others else self._rules.penetration
        )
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
            sitting.front.tell(PlayEnded(why))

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

    @property
    def _tray(self) -> Tray:
        return Tray(self._shoe.discards, self._rules.decks)

    def _bet_prompt(self) -> BetPrompt:
        least, limit = self._rules.min_bet, self._rules.max_bet
        usual = self._bet._replace(cents=self._rules.nearest_bet(self._bet.cents))
        prompt = BetPrompt(
            self.bankroll,
            least,
            limit,
            usual,
            self._shuffled,
            result=self.ledger.result,
            others=self._dealing.others,
            tray=self._tray if self._depth else None,
        )
        return prompt._replace(usual=prompt.nearest(usual))

    def _deal(self, sitting: Sitting) -> tuple[Round, float]:
        """Take the bet. With the round comes what perfect play expects of it, in cents."""
        prompt = self._bet_prompt()
        bet = self._bet = sitting.request(prompt, lambda bet: checked_bet(prompt, bet))
        expected = -self._grader.solution.house_edge * bet.total
        return self._round_for(sitting, bet), expected

    def _round_for(self, sitting: Sitting, bet: Bet) -> Round:
        others, speed = self._dealing
        if not bet.cents:  # someone must be dealt to while the player sits out
            others = max(others, 1)
        return Round(
            self._rules,
            self._shoe,
            bet.cents,
            self.bankroll,
            [self._grader.play] * others,
            spots=bet.hands,
            watch=partial(self._show_card, sitting, speed) if speed else None,
        )

    def _show_card(self, sitting: Sitting, seconds: float, view: TableView) -> None:
        sitting.front.tell(CardDealt(view, seconds))

    def _exercise(self, sitting: Sitting, round_: Round) -> HandExercise:
        return HandExercise.at(self._grader, round_, staked=True)

    def _charge(self, exercise: HandExercise, move: Move) -> None:
        self._mistakes += exercise.loss(move)

    def _clear(self, sitting: Sitting, round_: Round) -> None:
        sitting.front.tell(RoundOver(round_.view, self.bankroll, self.ledger.result))
        shuffled = self._shoe.clear_table(self._depth)
        self._shuffled = shuffled and self._depth > 0  # no news if it is every round
