"""The test-out: whole shoes at a dealer's pace, with nothing said until the end."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate
from math import ceil, floor
from random import Random

from coach.counting.betting.bets_made import PlacedBet, ruin_as_bet
from coach.counting.betting.long_run import ResultsByCount
from coach.counting.model.system import true_count
from coach.counting.training.bet_exercise import BetExercise
from coach.counting.training.index_questions import IndexQuestions
from coach.counting.training.mistake_causes import CounterMistake, MistakeCause
from coach.counting.training.play import CountingPlay, CountingPlaySettings
from coach.counting.training.readiness import label_of
from coach.counting.training.test_out_result import (
    DEALERS_SPEED,
    FEWEST_CARDS,
    SHARE_NEEDED,
    TestOutResult,
)
from coach.game.bet import Bet
from coach.game.cards import RANKS
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.answer import AnswerContext, Skill
from coach.learning.stats import tally_of
from coach.practice.hand_exercise import HandExercise
from coach.practice.ports import Notice, NoticeKind, Page
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grade

_TOP_BETS = 1000  # in the bankroll, so that money is no part of the test
_RICH = 0.25  # of a shoe at a raised bet
_SHUFFLES_TRIED = 60
_INDEX_PLAYS = 5  # more shoes are dealt until so many have been due, up to twice as many


class TestOut(CountingPlay):
    def __init__(
        self,
        game: CountingPlaySettings,
        results: ResultsByCount,
        index_questions: IndexQuestions,
        rng: Random,
        *,
        pace: float | None,
        briefed: bool,
    ) -> None:
        """`pace` is the player's. One who is `briefed` gets a page to read before each part."""
        bets = game.counting.bets
        super().__init__(game, rng, _TOP_BETS * bets.placed[-1].total, lambda net: None)
        self._results, self._rng, self._briefed = results, rng, briefed
        self._index_questions = index_questions
        self._pace_allowed = pace
        self._is_finished = False
        self._made: list[PlacedBet] = []
        self._cut = self._depth * 52 * self._rules.decks
        self._shoes_wanted = self._fewest_shoes = ceil(FEWEST_CARDS / self._cut)
        self._shoes_done = 0
        gains = sum(entry.gain for entry in game.counting.ranked if entry.in_use)
        self._indices_share = gains / results.long_run(bets).win
        self._index_plays: list[
            CounterMistake | None
        ] = []  # that were due: None for each that was made
        self._off_the_top = bets.at(floor(game.counting.start)).total
        self._planned: list[float] = []  # what the plan expected of each round, in cents
        self._cards = self._count_slips = self._checked = self._raised = 0
        self._off = 0.0  # at the last check in this shoe

    def result(self, sitting: Sitting) -> TestOutResult:
        raises = self.counting.bets.placed[-1].total > self._off_the_top
        causes = [slip.cause for slip in self.blame.slips(self.ledger)]
        lost = self._lost()
        were_asked = self._is_finished and self._asks_indices(sitting)
        return TestOutResult(
            finished=self._is_finished,
            rounds=self.ledger.rounds,
            cards=self._cards + self._tracker.seen,
            is_telling=bool(self._checked and (self._raised or not raises)),
            speed=self._dealing.speed or 0,
            lost=lost,
            ruin=ruin_as_bet(
                self._results, self.counting.bets, self._made, lost[MistakeCause.PLAYING]
            ),
            count_slips=self._count_slips,
            wrong_bets=causes.count(MistakeCause.BETTING),
            wrong_plays=causes.count(MistakeCause.PLAYING),
            missed_indices=self._missed_indices > 0,
            indices_asked=len(self._index_questions.tested) if were_asked else 0,
            unknown_indices=[entry.play for entry in self._index_questions.unknown],
            pace_allowed=self._pace_allowed,
            pace=tally_of(sitting.answers).pace or 0,
            time_outs=sum(answer.chosen is None for answer in sitting.answers),
        )

    def play(self, sitting: Sitting) -> None:
        try:
            super().play(sitting)
        finally:  # even if the player leaves at the last look
            if (result := self.result(sitting)).is_conclusive:
                context = AnswerContext(
                    system=self.counting.system.key,
                    to_drill=result.to_drill,
                    questions=result.indices_asked,
                )
                bets = label_of(self.counting.bets.steps)
                sitting.mark(Skill.TEST_OUT, context, passed=result.passed, shown=bets)

    def _play_rounds(self, sitting: Sitting) -> None:
        super()._play_rounds(sitting)
        if self._index_questions.tested and self._asks_indices(sitting):
            said = "The shoes are over. Now you are told the count, and asked for the play."
            if self._briefed:
                sitting.read(Page("Your indices", [said]))
            else:
                sitting.front.tell(Notice(NoticeKind.ASIDE, said))
            self._index_questions.run(sitting)
        self._is_finished = sitting.over

    def _asks_indices(self, sitting: Sitting) -> bool:
        """Not in a test that was cut too short to count."""
        return not sitting.options.count or self._cards + self._tracker.seen >= FEWEST_CARDS

    def _begin(self, sitting: Sitting) -> None:
        length = "Whole shoes"
        if not sitting.options.count:
            length = f"{self._shoes_wanted} shoes, or more until index plays have come up,"
            sitting.goal = lambda: (
                (self._shoes_done + self._shoe.discards / self._cut) / self._shoes_wanted
            )
        if self._briefed:
            speed = self._dealing.speed or 0
            about = (
                f"{length} at {speed:g} s a card. Keep the count, bet by it, and play "
                "your indices. You will be asked for the count now and then, and then for your "
                "most valuable indices. You are told nothing until the end."
            )
            rounding = " Round the true count down." * self.counting.system.balanced
            slow = ["At this pace it is only practice."] if speed > DEALERS_SPEED else []
            sitting.read(Page("Get ready", [about, self._terms() + rounding, *slow]))

    def _deal(self, sitting: Sitting) -> tuple[Round, float]:
        is_extra = self._shoes_done >= self._fewest_shoes
        if not self._shoe.discards and (is_extra or self._shoes_done % 2 == 0):
            self.stack(self._rich_shoe())
        return super()._deal(sitting)

    def _rich_shoe(self) -> list[str]:
        """The cards as far as the cut. Many a fair shoe never calls for a raise, and tests none."""
        system = self.counting.system
        cards = [*RANKS] * 4 * self._rules.decks
        tags = {rank: system.sum_of([rank]) for rank in RANKS}

        @cache
        def is_raised(count: int) -> bool:
            return self.counting.bets.at(count).total > self._off_the_top

        def richness(order: list[str]) -> float:
            running = accumulate((tags[rank] for rank in order), initial=self.counting.start)
            if system.balanced:
                counts = [true_count(now, len(cards) - out) - 1 for out, now in enumerate(running)]
            else:
                counts = [floor(now) for now in running]
            return min(sum(map(is_raised, counts)) / self._cut, _RICH)

        tried = [self._rng.sample(cards, floor(self._cut)) for _ in range(_SHUFFLES_TRIED)]
        return max(tried, key=richness)

    def _judge(
        self, exercise: BetExercise, bet: Bet, is_right_if_off_by: Callable[[float], bool]
    ) -> None:
        self._planned.append(exercise.expected.total * exercise.edge)
        self._raised += exercise.expected.total > self._off_the_top
        is_wrong = exercise.result(bet) is Grade.WRONG
        self._made.append(PlacedBet(exercise.counts[0], bet if is_wrong else exercise.expected))
        super()._judge(exercise, bet, is_right_if_off_by)
        if excused := exercise.shortfall(bet) - exercise.cost(bet):
            self._slip(excused, None, is_right_if_off_by)

    def _charge(self, exercise: HandExercise, move: Move) -> None:
        slips = len(self.blame.unchecked)
        super()._charge(exercise, move)
        if exercise.loss(Move(self._grader.solution.play(exercise.situation))):
            self._index_plays.append(next(iter(self.blame.unchecked[slips:]), None))

    @property
    def _missed_indices(self) -> float:
        """The share of those that were due, less any that a wrong count explains."""
        missed = sum(slip.cause is MistakeCause.PLAYING for slip in self._index_plays if slip)
        return missed and missed / len(self._index_plays)

    def _check_count(self, sitting: Sitting, *, ends_shoe: bool) -> None:
        """Nobody puts the count right, so a slip is a change in how far off it is."""
        if self._checks.is_due(sitting, surely=ends_shoe):
            off = self._checks.ask(sitting, self._tracker.running)
            off = self._off if off is None else off
            largest = max(map(abs, self.counting.system.tags))
            self.blame.count_checked(self._off, off)
            self._count_slips += ceil(abs(off - self._off) / largest)
            self._off, self._checked = off, self._checked + 1
        if ends_shoe:
            self._off, self._shoes_done = 0, self._shoes_done + 1
            self._cards += self._tracker.seen
            untested = (
                len(self._index_plays) < _INDEX_PLAYS and self._indices_share > 1 - SHARE_NEEDED
            )
            if untested and self._shoes_wanted == self._shoes_done < 2 * self._fewest_shoes:
                self._shoes_wanted += 1

    def _lost(self) -> dict[MistakeCause, float]:
        """These shoes are few, and richer than most. So the slips at good counts are scaled to
        what the plan wins at those in the long run, and the rest to how often the others come.
        """
        bets, planned = self.counting.bets, self._planned[: self.ledger.rounds]
        wins = {row: row.edge * bets.at(row.at).total for row in self._results.by_count}
        whole = sum(row.frequency * win for row, win in wins.items())
        at_good = sum(row.frequency * win for row, win in wins.items() if win > 0)
        waiting = sum(row.frequency for row, win in wins.items() if win <= 0)
        good = [cents for cents in planned if cents > 0]
        lost = dict.fromkeys(MistakeCause, 0.0)
        for slip in self.blame.slips(self.ledger):
            if slip.cause and planned[slip.round] > 0:
                lost[slip.cause] += slip.cents * at_good / sum(good) / whole
            elif slip.cause:
                lost[slip.cause] += slip.cents * waiting / (len(planned) - len(good)) / whole
        # Most of what index plays win is on rare hands, so how many were missed tells more.
        missed = self._missed_indices * self._indices_share
        unknown = sum(entry.gain for entry in self._index_questions.unknown) * bets.unit / whole
        lost[MistakeCause.PLAYING] = max(lost[MistakeCause.PLAYING], missed, unknown)
        return lost
