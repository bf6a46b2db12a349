"""The JSON summary that ends a counter's play, a counting drill or the counting exam."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from coach.app.counting.news import CountDrillOver, CountingExamOver
from coach.app.stage import PlayOver
from coach.counting.strategy import CountingStrategy
from coach.counting.training.exam_result import CountingExamFault
from coach.counting.training.mistake_causes import MistakeCause
from coach.counting.training.play import CountingPlay
from coach.counting.training.progress import BestTimes
from coach.game.money import format_decimal
from coach.learning.answer import Answer
from coach.ui.counting.exam import command_to_drill
from coach.ui.counting.summaries import wrong_bets
from coach.ui.json.common import CountJson, count_json
from coach.ui.json.indices import IndexJson, MethodJson, counting_method_json, index_json
from coach.ui.json.summaries import PlaySummaryJson, SummaryJson, base_summary_json, play_json


class BestTimesJson(TypedDict):
    card: float | None
    deck: float | None
    true_count: float | None


def best_times_json(bests: BestTimes) -> BestTimesJson:
    """Return the JSON for the player's best times at the counting drills, in seconds."""
    return {"card": bests.card, "deck": bests.deck, "true_count": bests.true_count}


class CountSummaryJson(SummaryJson):
    bests: BestTimesJson


def count_summary_json(summary: CountDrillOver) -> CountSummaryJson:
    """Return the JSON summary of a counting drill, with the player's best times."""
    return {**base_summary_json(summary.answers), "bests": best_times_json(summary.bests)}


class WrongBetJson(CountJson):
    chosen: str | None
    expected: str


class BettingJson(MethodJson):
    wrong_bets: list[WrongBetJson]


def _betting_json(counting: CountingStrategy, answers: Sequence[Answer]) -> BettingJson:
    """Return the JSON for a counter's system and planned bets, and the bets that they got wrong."""
    wrong: list[WrongBetJson] = [
        {**count_json(bet.context.at_count), "chosen": bet.chosen, "expected": bet.expected}
        for bet in wrong_bets(answers)
    ]
    return {"wrong_bets": wrong, **counting_method_json(counting, counting.bets)}


class CountingPlaySummaryJson(PlaySummaryJson, BettingJson):
    counting: str  # the money lost to each of three kinds of mistake; they add up to `mistakes`
    betting: str
    playing: str


def counting_play_json(summary: PlayOver, play: CountingPlay) -> CountingPlaySummaryJson:
    """Return the JSON summary of a counter's play, with what each kind of mistake cost."""
    costs = play.mistake_tracker.costs(play.ledger)
    return {
        **play_json(summary),
        **_betting_json(play.counting, summary.sitting.answers),
        "counting": format_decimal(costs[MistakeCause.COUNTING]),
        "betting": format_decimal(costs[MistakeCause.BETTING]),
        "playing": format_decimal(costs[MistakeCause.PLAYING]),
    }


class CountingExamSummaryJson(SummaryJson, BettingJson):
    passed: bool
    conclusive: bool
    rounds: int
    cards: int
    survives: float
    lost: Mapping[MistakeCause, float]
    ruin: float
    count_slips: int
    unknown_indices: list[IndexJson]
    faults: list[CountingExamFault]
    drill: CountingExamFault | None
    next: str | None


def counting_exam_json(summary: CountingExamOver) -> CountingExamSummaryJson:
    """Return the JSON summary of the counting exam: pass or fail, and the faults."""
    result = summary.result
    return {
        **base_summary_json(summary.answers),
        "passed": result.passed,
        "conclusive": result.is_conclusive,
        "rounds": result.rounds,
        "cards": result.cards,
        "survives": result.share_of_win_kept,
        "lost": dict(result.lost),
        "ruin": result.ruin,
        "count_slips": result.count_slips,
        "unknown_indices": [index_json(index) for index in result.unknown_indices],
        "faults": result.faults,
        "drill": result.to_drill,
        "next": command_to_drill(result, summary.system) if result.to_drill else None,
        **_betting_json(summary.counting, summary.answers),
    }
