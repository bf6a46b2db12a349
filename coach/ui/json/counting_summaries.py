"""The last line of a counter's play, test-out or drill on the count."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from coach.app.counting.news import CountDrillOver, TestOutOver
from coach.app.stage import PlayOver
from coach.counting.strategy import CountingStrategy
from coach.counting.training.mistake_causes import MistakeCause
from coach.counting.training.play import CountingPlay
from coach.counting.training.progress import BestTimes
from coach.counting.training.test_out_result import TestOutFault
from coach.game.money import decimal
from coach.learning.answer import Answer
from coach.ui.counting.summaries import wrong_bets
from coach.ui.counting.test_out import command_to_drill
from coach.ui.json.common import CountJson, count_json
from coach.ui.json.indices import IndexJson, MethodJson, index_json, method_json
from coach.ui.json.summaries import PlaySummaryJson, SummaryJson, answers_json, play_json


class BestsJson(TypedDict):
    card: float | None
    deck: float | None
    true_count: float | None


def bests_json(bests: BestTimes) -> BestsJson:
    return {"card": bests.card, "deck": bests.deck, "true_count": bests.true_count}


class CountSummaryJson(SummaryJson):
    bests: BestsJson


def count_summary_json(over: CountDrillOver) -> CountSummaryJson:
    return {**answers_json(over.answers), "bests": bests_json(over.bests)}


class WrongBetJson(CountJson):
    chosen: str | None
    expected: str


class BettingJson(MethodJson):
    wrong_bets: list[WrongBetJson]


def _betting(counting: CountingStrategy, answers: Sequence[Answer]) -> BettingJson:
    wrong: list[WrongBetJson] = [
        {**count_json(bet.context.at_count), "chosen": bet.chosen, "expected": bet.expected}
        for bet in wrong_bets(answers)
    ]
    return {"wrong_bets": wrong, **method_json(counting, counting.bets)}


class CountingPlaySummaryJson(PlaySummaryJson, BettingJson):
    counting: str  # these three add up to the mistakes
    betting: str
    playing: str


def counting_play_json(over: PlayOver, play: CountingPlay) -> CountingPlaySummaryJson:
    costs = play.blame.costs(play.ledger)
    return {
        **play_json(over),
        **_betting(play.counting, over.sitting.answers),
        "counting": decimal(costs[MistakeCause.COUNTING]),
        "betting": decimal(costs[MistakeCause.BETTING]),
        "playing": decimal(costs[MistakeCause.PLAYING]),
    }


class TestOutSummaryJson(SummaryJson, BettingJson):
    passed: bool
    conclusive: bool
    rounds: int
    cards: int
    survives: float
    lost: Mapping[MistakeCause, float]
    ruin: float
    count_slips: int
    unknown_indices: list[IndexJson]
    faults: list[TestOutFault]
    drill: TestOutFault | None
    next: str | None


def test_out_json(over: TestOutOver) -> TestOutSummaryJson:
    result = over.result
    return {
        **answers_json(over.answers),
        "passed": result.passed,
        "conclusive": result.is_conclusive,
        "rounds": result.rounds,
        "cards": result.cards,
        "survives": result.survives,
        "lost": dict(result.lost),
        "ruin": result.ruin,
        "count_slips": result.count_slips,
        "unknown_indices": [index_json(index) for index in result.unknown_indices],
        "faults": result.faults,
        "drill": result.to_drill,
        "next": command_to_drill(result, over.system) if result.to_drill else None,
        **_betting(over.counting, over.answers),
    }
