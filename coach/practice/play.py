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
    """Who else is at the table, and how fast the cards land. The speed changes no card."""

    others: int = 0  # how many other players there are; they play the chart and act first
    speed: float | None = None  # seconds a card; with None, no card is shown landing


def checked_bet(prompt: BetPrompt, bet: Response) -> Bet:
    """Return the bet, or raise `CoachError` if the table's limits or the bankroll forbid it.

    A card counter may also bet 0, to sit the round out.
    """
    assert isinstance(bet, Bet)
    is_within_limits = prompt.least <= bet.cents and prompt.capped_bet(bet) == bet
    is_sitting_out = prompt.counted and not bet.cents
    if not (is_within_limits or is_sitting_out):
        raise prompt.refusal(str(bet))
    return bet


class TablePlay:
    """Deals round after round, and keeps the bankroll.

    The subclass for card counters changes how the bet is taken, which exercise is asked, and how
    the table is cleared.
    """

    def __init__(
        self,
        grader: Grader,
        shoe: Shoe,
        dealing: DealOptions,
        bankroll: int,
        usual_bet: Bet,
        save_net: Callable[[int], None],
    ) -> None:
        """Sit down with a `bankroll` in cents. `usual_bet` is the first bet to suggest.

        `dealing` gives the number of other players, and how fast the cards land. `save_net` is
        called with what each round won or lost, once it is settled. So a round that is left
        unfinished is void.
        """
        self.bankroll = bankroll
        self.ledger = Ledger()
        self.voided = False  # true from the deal until the round is settled
        self._grader = grader
        self._rules = grader.rules
        self._shoe = shoe
        self._dealing = dealing
        # The share of the shoe that is dealt before a shuffle.
        self._depth = (
            self._rules.effective_penetration(dealing.others)
            if dealing.others
            else self._rules.penetration
        )
        self._bet = usual_bet
        self._save_net = save_net
        self._shuffled = False
        self._mistakes = 0.0  # what this round's mistakes have cost, in cents

    @property
    def broke(self) -> bool:
        """Whether the bankroll is below the table's minimum bet."""
        return self.bankroll < self._rules.min_bet

    def stack(self, ranks: Sequence[str]) -> None:
        """Arrange the shoe so that cards of these ranks are dealt next."""
        self._shoe.stack([self._shoe.take((rank,)) for rank in ranks])

    def play(self, sitting: Sitting) -> None:
        """Play rounds until the money or the sitting runs out, and then say which it was."""
        self._play_rounds(sitting)
        if self.ledger.rounds and not self.voided:
            why = (
                "That leaves less than the minimum bet."
                if self.broke
                else "That was the last hand."
            )
            sitting.front.tell(PlayEnded(why))

    def _play_rounds(self, sitting: Sitting) -> None:
        """Take a bet, ask each decision and settle, until the money or the sitting runs out."""
        while not self.broke and not sitting.is_over:
            self._mistakes = 0.0
            round_, expected = self._take_bet_and_deal(sitting)
            self.voided = True
            while round_.situation and not sitting.is_over:
                exercise = self._exercise(sitting, round_)
                move = sitting.ask(exercise)
                if move is NoResponse.TIMED_OUT:  # the dealer moves on
                    move = Move(Action.DECLINE if round_.situation.is_insurance else Action.STAND)
                if isinstance(move, Move):
                    self._add_mistake_cost(exercise, move)
                    round_.apply(move)
            if round_.settlement is None:
                return
            self._save_net(round_.settlement.net)
            self.voided = False
            self.bankroll += round_.settlement.net
            self.ledger.add_round(round_.staked, round_.settlement.net, expected, self._mistakes)
            self._finish_round(sitting, round_)

    @property
    def _tray(self) -> Tray:
        """The discard tray as it now stands."""
        return Tray(self._shoe.discards, self._rules.decks)

    def _bet_prompt(self) -> BetPrompt:
        """Build the prompt for a bet. It suggests the last bet, if limits and money allow it."""

        usual = self._bet._replace(cents=self._rules.nearest_bet(self._bet.cents))
        prompt = BetPrompt(
            self.bankroll,
            self._rules.min_bet,
            self._rules.max_bet,
            usual,
            self._shuffled,
            result=self.ledger.result,
            others=self._dealing.others,
            tray=self._tray if self._depth else None,
        )
        return prompt._replace(usual=prompt.capped_bet(usual))

    def _take_bet_and_deal(self, sitting: Sitting) -> tuple[Round, float]:
        """Ask for a bet and deal. Return the round, and perfect play's average net in cents."""
        prompt = self._bet_prompt()
        bet = sitting.ask_ungraded(prompt, partial(checked_bet, prompt))
        self._bet = bet
        expected = -self._grader.solution.house_edge * bet.total
        return self._deal_round(sitting, bet), expected

    def _deal_round(self, sitting: Sitting, bet: Bet) -> Round:
        """Deal a round for this bet, with any other players, and return it.

        If a dealing speed is set, each card is shown as it lands.
        """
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
        """Have the front end show the table with a new card on it, for so many seconds."""
        sitting.front.tell(CardDealt(view, seconds))

    def _exercise(self, sitting: Sitting, round_: Round) -> HandExercise:
        """Make the question for the decision that the round is waiting on."""
        return HandExercise.at(self._grader, round_, staked=True)

    def _add_mistake_cost(self, exercise: HandExercise, move: Move) -> None:
        """Add what this move loses against perfect play to the cost of the round's mistakes."""
        self._mistakes += exercise.loss(move)

    def _finish_round(self, sitting: Sitting, round_: Round) -> None:
        """Show the round's result, discard its cards, and shuffle if it is time."""
        sitting.front.tell(RoundOver(round_.view, self.bankroll, self.ledger.result))
        shuffled = self._shoe.clear_table(self._depth)
        # A shuffle is not announced at a table that shuffles after every round.
        self._shuffled = shuffled and self._depth > 0
