"""What a counter's play keeps track of from round to round, and what it leaves in the log."""

import csv
from pathlib import Path

from coach.app.counting.drills import run_index_drill
from coach.app.counting.method import CountingChoices
from coach.app.counting.play import seat_counter
from coach.app.counting.setup import build_counting_strategy
from coach.app.counting.systems import find_system
from coach.app.practice.play import PlayOptions, run_play
from coach.app.practice.session import open_session
from coach.app.progress.overview import overview
from coach.counting.training.mistake_causes import CounterMistake, MistakeCause, MistakeTracker
from coach.counting.training.running_count import CountChecks
from coach.game.cards import UPCARDS
from coach.learning.answer import Mode
from coach.practice.ledger import Ledger
from coach.practice.ports import BetPrompt
from coach.practice.sitting import SittingOptions
from tests.helpers import FakeStage, Player, grader_at, here, sit


class Unlucky:
    """A generator under which nothing happens by chance."""

    def random(self):
        return 0.999


def test_the_count_is_asked_for_at_least_every_sixth_round():
    checks = CountChecks(find_system(here(), "hi-lo"), Unlucky())
    sitting = sit(grader_at(), Player(None, bet=lambda prompt: "3"))
    found = [
        checks.ask(sitting, 1) if checks.is_due(sitting, surely=False) else None for _ in range(12)
    ]
    assert found == [None, None, None, None, None, 2] * 2


def test_a_slip_in_a_void_round_is_charged_to_no_cause():
    ledger, blame = Ledger(), MistakeTracker()
    ledger.add_round(10_00, 10_00, expected=0, mistakes=30)
    blame.unchecked += [
        CounterMistake(0, 30, MistakeCause.BETTING, lambda off: False),
        CounterMistake(1, 500, MistakeCause.PLAYING, lambda off: False),
        CounterMistake(1, 20, MistakeCause.BETTING, lambda off: False),
    ]
    assert blame.costs(ledger) == {"counting": 0, "betting": 30, "playing": 0}


def flat_out(line):
    """Bets 8 units whatever the count, and stands."""
    if line["type"] == "question":
        return "stand" if "stand" in line["legal"] else "decline"
    return {"bet": "80", "count": "0"}[line["type"]]


def test_after_a_shuffle_enter_bets_one_unit_again():
    player = Player(
        lambda hand: "stand" if "stand" in hand.legal else "decline",
        bet=lambda prompt: "80" if isinstance(prompt, BetPrompt) else "0",
    )
    with open_session(here(), FakeStage(player), "casino", seed=1) as session:
        run_play(
            session,
            SittingOptions(Mode.PLAY, 120),
            PlayOptions(10**8, False, 10_00, (), CountingChoices(), 6),
            seat_counter,
        )
    bets = [prompt for prompt in player.prompts if isinstance(prompt, BetPrompt)]
    assert {(bet.shuffled, bet.usual.cents) for bet in bets[1:]} == {(True, 10_00), (False, 80_00)}


def test_the_log_keeps_the_unit_of_each_bet(coach):
    options = ("-t", "casino", "--bet", 20, "-n", 9, "--seed", 1, "--json")
    coach("play", "--counting", *options, replies=flat_out)
    coach("history", "export", "all.csv")
    rows = csv.DictReader(Path("all.csv").read_text().splitlines())
    assert {(row["chosen"], row["bet"]) for row in rows if row["kind"] == "bet"} == {
        ("80.00", "20.00")
    }


def drill_indices(answers):
    """By a player who is always right."""
    stage = FakeStage(player := Player(None))
    with open_session(here(), stage, "casino", seed=1) as session:
        counting = build_counting_strategy(here(), session.table, CountingChoices(), stage.waiting)
        player.play = lambda hand: counting.grader_at(player.prompts[-1].at_count.value).play(hand)
        run_index_drill(session, CountingChoices(), UPCARDS, SittingOptions(Mode.DRILL, answers))
    return stage.news


def test_what_is_known_of_a_long_hand_at_a_count_is_there_the_next_time():
    (summary,) = drill_indices(40)
    assert any(len(answer.situation.cards) > 2 for answer in summary.hands)
    with here().history() as log:
        assert set(log.memories()) == {answer.item for answer in summary.hands}


def test_after_index_plays_the_habits_of_basic_strategy_are_still_looked_for():
    stage = FakeStage(Player(lambda hand: hand.legal[0]))
    with open_session(here(), stage, "casino", seed=1) as session:
        before = overview(session).readiness
        run_index_drill(session, CountingChoices(), UPCARDS, SittingOptions(Mode.DRILL, 2))
        assert overview(session).readiness.unprobed == before.unprobed != []


def test_index_plays_set_no_pace_to_beat():
    summary, *pointers = drill_indices(20)
    assert (all(answer.right for answer in summary.hands), pointers) == (True, [])


def test_what_an_index_gains_goes_by_the_depth_of_the_deal(coach):
    """Insurance pays only at high counts, which a shallow deal seldom reaches."""

    def gain(depth):
        found = coach("chart", "--indices", "-t", f"6D S17 {depth}", "--ramp", "1", "--json").json
        return next(play["gain"] for play in found["indices"] if play["section"] == "insurance")

    assert gain("85%") > 2 * gain("50%") > 0


def test_a_printed_card_has_a_tables_indices_only_if_they_are_asked_for(coach):
    Path("own.yaml").write_text("rules: 6D S17\nindices:\n  16 v 10: stand at 0\n")
    command = ("chart", "-t", "own.yaml", "--format")
    printed = [coach(*command, *form).out for form in (["md"], ["md", "--indices"], ["yaml"])]
    assert ["stand at 0" in text for text in printed] == [False, True, True]
