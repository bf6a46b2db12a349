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
from coach.strategy.prose import format_signed

_TOP_BETS_NEEDED = 50  # a bankroll of fewer top bets than this gets a warning
_PAUSE_IN_CARDS = (
    2  # a finished round stays on the table for as long as this many cards take to deal
)


class CountingPlaySettings(NamedTuple):
    """The strategy and the way of dealing for a counter's play at the table."""

    counting: CountingStrategy
    edge_at: Callable[[int], float]  # the player's edge, given the count when the bet is made
    dealing: DealOptions
    clears_cards: bool  # soon after each round, as a dealer does; or else they stay to be counted


class CountingPlay(TablePlay):
    """Deals whole shoes to a counter, grading bets and plays, and sometimes asking the count."""

    def __init__(
        self,
        settings: CountingPlaySettings,
        rng: Random,
        bankroll: int,
        keep: Callable[[int], None],
    ) -> None:
        """Sit down at a new shoe with a `bankroll` in cents, to play by the strategy in `settings`.

        `keep` is called with the cents that each round won or lost, once it is settled.
        """
        counting = settings.counting
        decks = counting.table.rules.decks
        self._tracker = CountTracker(counting.system, decks)
        self._lowest_bet = counting.bets.distinct_bets[0]
        shoe = Shoe(decks, rng, self._tracker)
        super().__init__(counting.basic, shoe, settings.dealing, bankroll, self._lowest_bet, keep)
        self.counting = counting
        self.mistake_tracker = MistakeTracker()
        self._settings = settings
        self._checks = CountChecks(counting.system, rng)
        self._depth = self._rules.effective_penetration(
            settings.dealing.others, counting.bets.most_hands
        )
        self._shuffles_before_round = 0

    def play(self, sitting: Sitting) -> None:
        """Introduce the game, then deal rounds until the run is over or the money is gone."""
        self._introduce(sitting)
        super().play(sitting)

    def _introduce(self, sitting: Sitting) -> None:
        """Tell the player the system and the bets, with a warning if the bankroll is small."""
        opening = self._describe_game()
        if self.bankroll < _TOP_BETS_NEEDED * self.counting.bets.distinct_bets[-1].total:
            opening += " In real play, that would need a far bigger bankroll."
        sitting.front.tell(Notice(NoticeKind.ASIDE, opening))

    def _describe_game(self) -> str:
        """Sentences that give the system, the betting plan, and any earlier shuffle than usual."""
        text = f"Count the cards with {self.counting.title}, and bet by the count. "
        text += self.counting.bets.in_words()
        if self._depth < self._rules.penetration:
            text += f" With this many players, the shuffle comes after {self._depth:.0%}."
        return text

    def _bet_prompt(self) -> BetPrompt:
        """The request for a counter's bet, with the discard tray only for a balanced system."""
        tray = self._tray if self.counting.system.balanced else None
        return super()._bet_prompt()._replace(counted=True, tray=tray)

    def _take_bet_and_deal(self, sitting: Sitting) -> tuple[Round, float]:
        """Take the bet and deal. Returns the round, and the cents that perfect play expects."""
        self._tracker.send_events(sitting.front)
        bet, expected = self._take_bet(sitting)
        return self._deal_round(sitting, bet), expected

    def _take_bet(self, sitting: Sitting) -> tuple[Bet, float]:
        """Ask for a bet and grade it. Returns the bet, and the cents that perfect play expects.

        If time runs out, the last bet stays.
        """
        counts_if_off_by = self._tracker.fair_counts_by_error(self._tray)
        prompt = self._bet_prompt()
        fair_counts = counts_if_off_by(0)
        edge = self._settings.edge_at(fair_counts[0])
        exercise = BetExercise(prompt, self.counting, fair_counts, edge)
        bet = sitting.ask_until_answered(exercise) or prompt.usual

        def is_right_if_off_by(off: float) -> bool:
            """Whether the bet would be accepted, had the running count been off by so much."""
            return replace(exercise, counts=counts_if_off_by(off)).result(bet) is not Grade.WRONG

        self._record_bet(exercise, bet, is_right_if_off_by)
        if bet.cents:
            self._bet = bet
        return bet, bet.total * exercise.edge + exercise.cost(bet)

    def _record_bet(
        self, exercise: BetExercise, bet: Bet, is_right_if_off_by: Callable[[float], bool]
    ) -> None:
        """Record the bet as a betting mistake, if it is wrong.

        `is_right_if_off_by` says whether the bet would be right had the count been off by so much.
        The mistake is blamed on counting instead if the next check shows such a slip.
        """
        if exercise.result(bet) is Grade.WRONG:
            self._record_mistake(exercise.cost(bet), MistakeCause.BETTING, is_right_if_off_by)

    def _show_card(self, sitting: Sitting, seconds: float, view: TableView) -> None:
        """Show a card landing, after telling the front end of the cards and shuffles seen.

        `view` is the table as it is to be shown, and `seconds` is for how long.
        """
        self._tracker.send_events(sitting.front)
        super()._show_card(sitting, seconds, view)

    def _exercise(self, sitting: Sitting, round_: Round) -> HandAtCountExercise:
        """The question for the round's next decision, graded at the shoe's present count."""
        self._tracker.send_events(sitting.front)
        counts_if_off_by = self._tracker.fair_counts_by_error(self._tray)
        return HandAtCountExercise.of(self.counting, round_, counts_if_off_by(0), staked=True)

    def _add_mistake_cost(self, exercise: HandExercise, move: Move) -> None:
        """Record the move as a playing mistake, if it loses anything against perfect play."""
        counts_if_off_by = self._tracker.fair_counts_by_error(self._tray)

        def is_right_if_off_by(off: float) -> bool:
            """Whether the move would be best, had the running count been off by so much."""
            solutions = (self.counting.grader_at(count).solution for count in counts_if_off_by(off))
            return any(best.play(exercise.situation) is move.action for best in solutions)

        if cost := exercise.loss(move):
            self._record_mistake(cost, MistakeCause.PLAYING, is_right_if_off_by)

    def _record_mistake(
        self, cents: float, cause: MistakeCause | None, is_right_if_off_by: Callable[[float], bool]
    ) -> None:
        """Note a mistake for the next count check, and add its cost to the round's mistakes.

        One with no `cause` is excused, and adds no cost. `is_right_if_off_by` says whether the bet
        or play would be right had the running count been off by so much, so that the check can
        blame a miscount.
        """
        if cause:
            self._mistakes += cents
        self.mistake_tracker.unchecked.append(
            CounterMistake(self.ledger.rounds, cents, cause, is_right_if_off_by)
        )

    def _finish_round(self, sitting: Sitting, round_: Round) -> None:
        """End the round: show its result, perhaps ask for the count, and shuffle if it is time."""
        self._tracker.send_events(sitting.front)
        sitting.front.tell(RoundOver(round_.view, self.bankroll, self.ledger.result))
        speed = self._dealing.speed
        if self._settings.clears_cards and speed:
            sitting.front.tell(TableCleared(_PAUSE_IN_CARDS * speed))
        shoe_ran_out = self._tracker.shuffles > self._shuffles_before_round
        depth = 0 if shoe_ran_out else self._depth  # a depth of 0 forces a shuffle
        self._check_count(sitting, ends_shoe=self._shoe.is_spent(depth))
        self._shuffled = self._shoe.clear_table(depth)
        if self._shuffled:
            self._bet = self._lowest_bet
        self._shuffles_before_round = self._tracker.shuffles

    def _check_count(self, sitting: Sitting, *, ends_shoe: bool) -> None:
        """Ask for the running count now and then, and always after a mistake.

        A player who is off is told the right count, unless the shoe is over.
        """
        if self._checks.is_due(sitting, surely=bool(self.mistake_tracker.unchecked)):
            off = self._checks.ask(sitting, self._tracker.running) or 0
            self.mistake_tracker.blame_miscount(off)
            if off and not ends_shoe:
                correction = f"Carry on from {format_signed(self._tracker.running)}."
                sitting.front.tell(Notice(NoticeKind.ASIDE, correction))
