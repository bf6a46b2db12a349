"""The counting exam: whole shoes at a dealer's pace, with no feedback till the end."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate
from math import ceil, floor
from random import Random

from coach.counting.betting.bets_made import PlacedBet, ruin_with_bets_made
from coach.counting.betting.long_run import ResultsByCount
from coach.counting.model.system import true_count
from coach.counting.training.bet_exercise import BetExercise
from coach.counting.training.exam_result import (
    DEALERS_SPEED,
    FEWEST_CARDS,
    SHARE_NEEDED,
    CountingExamResult,
)
from coach.counting.training.index_questions import IndexQuestions
from coach.counting.training.mistake_causes import CounterMistake, MistakeCause
from coach.counting.training.play import CountingPlay, CountingPlaySettings
from coach.counting.training.readiness import bets_label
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

_BANKROLL_IN_TOP_BETS = 1000  # in the bankroll, so that money is no part of the test
_RICH_SHARE = (
    0.25  # a shoe is rich enough if this share of it is dealt at counts that raise the bet
)
_SHUFFLES_TRIED = 60  # in the search for such a shoe
_INDEX_PLAYS_WANTED = (
    5  # shoes are added until this many have come up, or the exam has doubled in length
)


class CountingExam(CountingPlay):
    """Runs the counting exam: some shoes without feedback, then questions on the indices."""

    def __init__(
        self,
        settings: CountingPlaySettings,
        results: ResultsByCount,
        index_questions: IndexQuestions,
        rng: Random,
        *,
        pace: float | None,
        briefed: bool,
    ) -> None:
        """Set up the exam: whole shoes without feedback, and then the `index_questions`.

        `results` has each count's simulated frequency and edge, by which mistakes are priced.
        `pace` is the seconds allowed for an answer on average, or None for no limit. If `briefed`,
        the player gets a page to read before each part.
        """
        bets = settings.counting.bets
        bankroll = _BANKROLL_IN_TOP_BETS * bets.distinct_bets[-1].total
        super().__init__(settings, rng, bankroll, keep=lambda net: None)
        self._results = results
        self._rng = rng
        self._briefed = briefed
        self._index_questions = index_questions
        self._pace_allowed = pace
        self._is_finished = False
        self._bets_made: list[PlacedBet] = []
        self._cards_per_shoe = self._depth * 52 * self._rules.decks
        self._shoes_wanted = self._fewest_shoes = ceil(FEWEST_CARDS / self._cards_per_shoe)
        self._shoes_done = 0
        gains = sum(entry.gain for entry in settings.counting.ranked if entry.in_use)
        self._index_share_of_win = gains / results.long_run(bets).win
        # For each index play that has come up: the player's mistake, or None if there was none.
        self._index_plays: list[CounterMistake | None] = []
        self._opening_bet = bets.at(floor(settings.counting.start)).total
        self._planned_wins: list[float] = []  # what the plan expected of each round, in cents
        self._cards_in_past_shoes = 0
        self._count_slips = 0
        self._checks_made = 0
        self._raises_due = 0  # rounds on which the plan bet more than it does after a shuffle
        self._count_error = 0.0  # how far off the running count was at this shoe's last check

    def result(self, sitting: Sitting) -> CountingExamResult:
        """Sum up how the exam has gone so far."""
        plan_ever_raises = self.counting.bets.distinct_bets[-1].total > self._opening_bet
        causes = [mistake.cause for mistake in self.mistake_tracker.in_settled_rounds(self.ledger)]
        lost = self._shares_of_win_lost()
        indices_were_asked = self._is_finished and self._is_long_enough_for_indices(sitting)
        betting_was_tested = self._raises_due > 0 or not plan_ever_raises
        return CountingExamResult(
            finished=self._is_finished,
            rounds=self.ledger.rounds,
            cards=self._cards_in_past_shoes + self._tracker.seen,
            tested_count_and_bets=self._checks_made > 0 and betting_was_tested,
            speed=self._dealing.speed or 0,
            lost=lost,
            ruin=ruin_with_bets_made(
                self._results, self.counting.bets, self._bets_made, lost[MistakeCause.PLAYING]
            ),
            count_slips=self._count_slips,
            wrong_bets=causes.count(MistakeCause.BETTING),
            wrong_plays=causes.count(MistakeCause.PLAYING),
            missed_indices=self._share_of_index_plays_missed > 0,
            indices_asked=len(self._index_questions.tested) if indices_were_asked else 0,
            unknown_indices=[entry.play for entry in self._index_questions.unknown],
            pace_allowed=self._pace_allowed,
            pace=tally_of(sitting.answers).pace or 0,
            time_outs=sum(answer.chosen is None for answer in sitting.answers),
        )

    def play(self, sitting: Sitting) -> None:
        """Run the exam, and store its result if it was finished, long enough and fast enough."""
        try:
            super().play(sitting)
        finally:  # even if the player leaves while the last round is still on show
            result = self.result(sitting)
            if result.is_conclusive:
                context = AnswerContext(
                    system=self.counting.system.key,
                    to_drill=result.to_drill,
                    questions=result.indices_asked,
                )
                bets = bets_label(self.counting.bets.steps)
                sitting.log_outcome(Skill.COUNTING_EXAM, context, passed=result.passed, shown=bets)

    def _play_rounds(self, sitting: Sitting) -> None:
        """Deal the shoes, and then ask the questions on the indices."""
        super()._play_rounds(sitting)
        if self._index_questions.tested and self._is_long_enough_for_indices(sitting):
            announcement = "The shoes are over. Now you are told the count, and asked for the play."
            if self._briefed:
                sitting.read(Page("Your index plays", [announcement]))
            else:
                sitting.front.tell(Notice(NoticeKind.ASIDE, announcement))
            self._index_questions.run(sitting)
        self._is_finished = sitting.is_over

    def _is_long_enough_for_indices(self, sitting: Sitting) -> bool:
        """Whether to ask the index questions: yes, unless a set length dealt under 700 cards."""
        return (
            not sitting.options.count
            or self._cards_in_past_shoes + self._tracker.seen >= FEWEST_CARDS
        )

    def _introduce(self, sitting: Sitting) -> None:
        """Set the run to end after the exam's shoes, and show any opening page.

        A run for which the player has set a length keeps that length.
        """
        length = "Whole shoes"
        if not sitting.options.count:
            length = f"{self._shoes_wanted} shoes, or more until index plays have come up,"
            sitting.goal = lambda: (
                (self._shoes_done + self._shoe.discards / self._cards_per_shoe) / self._shoes_wanted
            )
        if self._briefed:
            speed = self._dealing.speed or 0
            about = (
                f"This exam is for players who have taken the lessons on counting cards. {length} "
                f"are dealt at {speed:g} s a card. "
                "Keep the count, and bet and play by it. You will be asked for the count now and "
                "then, and then about your most valuable index plays. You are told nothing until "
                "the end."
            )
            description = self._describe_game()
            if self.counting.system.balanced:
                description += " Round the true count down."
            paragraphs = [about, description]
            if speed > DEALERS_SPEED:
                paragraphs.append("At this speed it is only practice.")
            sitting.read(Page("Get ready", paragraphs))

    def _take_bet_and_deal(self, sitting: Sitting) -> tuple[Round, float]:
        """Take the bet and deal. Returns the round, and the cents that perfect play expects to win.

        Every other shoe, and any added to lengthen the exam, is first stacked to reach high counts.
        """
        is_extra = self._shoes_done >= self._fewest_shoes
        if not self._shoe.discards and (is_extra or self._shoes_done % 2 == 0):
            self.stack(self._shuffle_with_high_counts())
        return super()._take_bet_and_deal(sitting)

    def _shuffle_with_high_counts(self) -> list[str]:
        """Of many shuffles, the one that most calls for raised bets, as its ranks up to the cut.

        Many a fair shoe never calls for a raise, and so tests none. The first shuffle that is rich
        enough is taken, so that the shoe is not an extreme one.
        """
        system = self.counting.system
        cards = [*RANKS] * 4 * self._rules.decks
        tags = {rank: system.sum_of_tags([rank]) for rank in RANKS}

        @cache
        def is_raised(count: int) -> bool:
            """Whether the plan bets more at this count than it does after a shuffle."""
            return self.counting.bets.at(count).total > self._opening_bet

        def richness(order: list[str]) -> float:
            """The share of these cards dealt at counts that raise the bet, up to `_RICH_SHARE`."""
            running = accumulate((tags[rank] for rank in order), initial=self.counting.start)
            if system.balanced:
                counts = [
                    true_count(count, len(cards) - dealt) - 1 for dealt, count in enumerate(running)
                ]
            else:
                counts = [floor(count) for count in running]
            return min(sum(map(is_raised, counts)) / self._cards_per_shoe, _RICH_SHARE)

        tried = [
            self._rng.sample(cards, floor(self._cards_per_shoe)) for _ in range(_SHUFFLES_TRIED)
        ]
        return max(tried, key=richness)

    def _record_bet(
        self, exercise: BetExercise, bet: Bet, is_right_if_off_by: Callable[[float], bool]
    ) -> None:
        """Note the bet and what the plan expected of the round, and record any mistake.

        An accepted bet that wins less than the exact count's is recorded too, as excused, in case a
        miscount turns out to explain it. `is_right_if_off_by` says whether the bet would be right
        had the running count been off by so much.
        """
        self._planned_wins.append(exercise.expected.total * exercise.edge)
        if exercise.expected.total > self._opening_bet:
            self._raises_due += 1
        is_wrong = exercise.result(bet) is Grade.WRONG
        self._bets_made.append(
            PlacedBet(exercise.counts[0], bet if is_wrong else exercise.expected)
        )
        super()._record_bet(exercise, bet, is_right_if_off_by)
        if excused := exercise.shortfall(bet) - exercise.cost(bet):
            self._record_mistake(excused, None, is_right_if_off_by)

    def _add_mistake_cost(self, exercise: HandExercise, move: Move) -> None:
        """Record any playing mistake, and if an index play was due, whether it was made."""
        mistakes_before = len(self.mistake_tracker.unchecked)
        super()._add_mistake_cost(exercise, move)
        basic_strategy_move = Move(self._grader.solution.play(exercise.situation))
        if exercise.loss(basic_strategy_move):  # so the count has changed the play
            new_mistakes = self.mistake_tracker.unchecked[mistakes_before:]
            self._index_plays.append(new_mistakes[0] if new_mistakes else None)

    @property
    def _share_of_index_plays_missed(self) -> float:
        """The share of the index plays due that were missed, other than through a miscount."""
        missed = sum(slip.cause is MistakeCause.PLAYING for slip in self._index_plays if slip)
        return missed / len(self._index_plays) if missed else 0

    def _check_count(self, sitting: Sitting, *, ends_shoe: bool) -> None:
        """Ask for the running count now and then and at a shoe's end, without correcting it.

        Since nobody puts the count right, a slip is a change in how far off it is. At the end of
        the last shoe, another is added if too few index plays have come up.
        """
        if self._checks.is_due(sitting, surely=ends_shoe):
            off = self._checks.ask(sitting, self._tracker.running)
            if off is None:  # time ran out
                off = self._count_error
            largest_tag = max(map(abs, self.counting.system.tags))
            self.mistake_tracker.blame_miscount(self._count_error, off)
            self._count_slips += ceil(abs(off - self._count_error) / largest_tag)
            self._count_error = off
            self._checks_made += 1
        if ends_shoe:
            self._count_error = 0
            self._shoes_done += 1
            self._cards_in_past_shoes += self._tracker.seen
            too_few_index_plays = len(self._index_plays) < _INDEX_PLAYS_WANTED
            indices_matter = self._index_share_of_win > 1 - SHARE_NEEDED
            was_last_shoe = self._shoes_done == self._shoes_wanted
            may_extend = self._shoes_done < 2 * self._fewest_shoes
            if too_few_index_plays and indices_matter and was_last_shoe and may_extend:
                self._shoes_wanted += 1

    def _shares_of_win_lost(self) -> dict[MistakeCause, float]:
        """For each cause of mistakes, the share of the plan's long-run win that it would lose.

        The exam's shoes are few, and richer than most. So mistakes at good counts are scaled to
        what the plan wins at those counts in the long run, and the rest to how often the other
        counts come up.
        """
        bets = self.counting.bets
        planned = self._planned_wins[: self.ledger.rounds]
        wins = {row: row.edge * bets.at(row.at).total for row in self._results.by_count}
        long_run_win = sum(row.frequency * win for row, win in wins.items())
        win_at_good_counts = sum(row.frequency * win for row, win in wins.items() if win > 0)
        frequency_of_bad_counts = sum(row.frequency for row, win in wins.items() if win <= 0)
        good_rounds = [cents for cents in planned if cents > 0]
        lost = dict.fromkeys(MistakeCause, 0.0)
        for mistake in self.mistake_tracker.in_settled_rounds(self.ledger):
            if mistake.cause is None:
                continue
            if planned[mistake.round] > 0:
                cents_a_round = mistake.cents * win_at_good_counts / sum(good_rounds)
            else:
                cents_a_round = (
                    mistake.cents * frequency_of_bad_counts / (len(planned) - len(good_rounds))
                )
            lost[mistake.cause] += cents_a_round / long_run_win
        # Most of what index plays win is on rare hands, so how many were missed tells more.
        missed = self._share_of_index_plays_missed * self._index_share_of_win
        gain_of_unknown = sum(entry.gain for entry in self._index_questions.unknown)
        unknown = gain_of_unknown * bets.unit / long_run_win
        lost[MistakeCause.PLAYING] = max(lost[MistakeCause.PLAYING], missed, unknown)
        return lost
