"""The counting exam, being ready to count, and cards at a table's pace."""

from datetime import timedelta
from pathlib import Path

import pytest

from coach.app.counting.method import CountingChoices
from coach.app.counting.play import seat_counter
from coach.app.practice.play import PlayOptions, run_play
from coach.app.practice.session import open_session
from coach.learning.answer import Mode
from coach.learning.readiness import Readiness
from coach.practice import ports
from coach.practice.sitting import SittingOptions
from tests.counting.counter import SYSTEMS, Counter, Mistaken, cell_named
from tests.helpers import FakeStage, Player, assert_refused, here
from tests.terminal import Terminal

TABLE = "6D S17 DAS LS"
slow = pytest.mark.slow


class Flat(Counter):
    def bet(self, count):
        return "10"


def two_hands(system):
    level_two = max(SYSTEMS[system]) == 2
    return "--bets", "-9=10,-2=2x40,3=2x90" if system == "ko" else f"0=10,{2 + level_two}=2x80"


@pytest.mark.parametrize(
    "system",
    [name if name in ("hi-lo", "ko") else pytest.param(name, marks=slow) for name in SYSTEMS],
)
def test_a_perfect_counter_passes_and_one_who_drops_cards_or_bets_flat_is_told_which(coach, system):
    def result(player, **how):
        ran = player(coach, TABLE, system=system, **how).sit("exam", "--seed", 1)
        assert (ran.of_type("verdict"), ran.json["conclusive"]) == ([], True)
        return ran.json["passed"], ran.json["drill"], ran.json["survives"]

    assert result(Counter, bets=()) == result(Counter, bets=two_hands(system)) == (True, None, 1)
    assert result(Counter, bets=(), drops=1 / 50)[:2] == (False, "counting")
    passed, drill, survives = result(Flat, bets=())
    assert (passed, drill, survives < 0.1) == (False, "betting", True)  # flat bets lose here


def test_half_of_each_raise_keeps_about_the_share_that_the_odds_give(coach):
    class Timid(Counter):
        def bet(self, count):
            return "60" if count >= 2 else "10"

    def win(bets):
        options = ("-t", TABLE, "--bets", bets, "--seats", 2, "--json")
        return coach("odds", "--counting", *options).json["tables"][0]["win_per_round"]

    ran = Timid(coach, TABLE, bets=("--bets", "0=10,2=120")).sit("exam", "--seed", 2)
    assert ran.json["survives"] == pytest.approx(win("0=10,2=60") / win("0=10,2=120"), abs=0.05)


def test_betting_too_much_fails_though_it_loses_no_win(coach):
    class Bold(Counter):
        def bet(self, count):
            return "400" if count >= 2 else "10"

    found = Bold(coach, TABLE).sit("exam", "--seed", 1).json
    assert (found["survives"], found["faults"]) == (1, ["betting"])


def test_bad_plays_are_told_in_words(coach):
    class Stander(Counter):
        def __call__(self, line):
            replies.append("stand" if "double" in line.get("legal", ()) else super().__call__(line))
            return replies[-1]

    replies, counter = [], Stander(coach, TABLE)
    assert counter.sit("exam", "--seed", 1).json["faults"] == ["playing"]
    said = coach("exam", "--counting", *counter.options, "--seed", 1, replies=replies).words
    assert "FAIL None of what your bets should win is left" in said
    assert "To practise your plays, run: coach drill" in said


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=slow) for seed in range(2, 6))])
def test_one_who_never_leaves_the_chart_loses_what_the_indices_win(coach, seed):
    counter = Counter(coach, TABLE)
    basic = coach("chart", "-t", TABLE, "--json").json | {"insure": False}
    counter.chart_at = lambda count: basic
    found = counter.sit("exam", "--seed", seed).json
    assert (found["faults"], found["next"]) == (["playing"], "coach drill indices --system hi-lo")
    assert found["survives"] < 0.82  # an independent simulator gives 1.57 of 2.06


@pytest.mark.parametrize(("rank", "reverses"), [(0, False), (1, True), (5, False)])
def test_one_top_index_that_is_not_known_fails_and_is_named(coach, rank, reverses):
    counter = Mistaken(coach, TABLE, rank, reverses=reverses)
    found = counter.sit("exam", "--seed", 1).json
    assert (found["passed"], found["faults"]) == (False, ["playing"])
    assert [*map(cell_named, found["unknown_indices"])] == [cell_named(counter.index)]
    assert found["next"].startswith("coach drill indices")


def test_each_index_is_asked_on_both_sides_and_one_slip_is_asked_again(coach):
    class Slips(Counter):
        left = 0

        def __call__(self, line):
            right = super().__call__(line)
            if "true_count" in line and self.left:
                self.left -= 1
                return next(play for play in line["legal"] if play != right)
            return right

    def asked(slips):
        counter.left = slips
        ran = counter.sit("exam", "--seed", 1)
        return ran.json["passed"], [
            line for line in ran.of_type("question") if "true_count" in line
        ]

    counter = Slips(coach, TABLE)
    passed, questions = asked(0)
    insurance = [line["true_count"] for line in questions if "insure" in line["legal"]]
    assert (passed, len(questions), min(insurance) < 3 <= max(insurance)) == (True, 14, True)
    assert [(passed, len(lines)) for passed, lines in map(asked, (1, 2))] == [
        (True, 18),
        (False, 14),
    ]


def test_an_own_index_that_is_the_wrong_way_round_is_not_known(coach):
    Path("own.yaml").write_text(f"rules: {TABLE}\nindices:\n  insurance: 3\n  12 v 3: hit at +2\n")
    (unknown,) = Counter(coach, "own.yaml").sit("exam", "--seed", 1).json["unknown_indices"]
    assert (unknown["row"], unknown["at_or_above"]) == ("12", "stand")


def test_betting_double_on_good_counts_is_told_what_it_does_to_the_risk(coach):
    class Bold(Counter):
        def __call__(self, line):
            replies.append(super().__call__(line))
            return replies[-1]

        def bet(self, count):
            return str(int(super().bet(count)) * (2 if count >= 3 else 1))

    def needs(ramp):
        options = ("-t", TABLE, "--ramp", ramp, "--seats", 2, "--json")
        return float(coach("odds", "--counting", *options).json["tables"][0]["bankroll_needed"])

    replies, counter = [], Bold(coach, TABLE)
    ruin = counter.sit("exam", "--seed", 1).json["ruin"]
    assert ruin == pytest.approx(0.05 ** (needs("1,4,8,12") / needs("1,4,16,24")), abs=0.02)
    said = coach("exam", "--counting", *counter.options, "--seed", 1, replies=replies).words
    assert f"a 5% chance of going broke rises to about {ruin:.0%}." in said


def test_a_test_out_has_no_undo(coach):
    ran = coach("exam", "--counting", "-t", TABLE, "--seed", 1, "--json", replies=["400", "u"])
    assert (ran.of_type("undone"), ran.json["answers"]) == ([], 1)
    assert "no undo" in ran.of_type("invalid")[0]["message"]
    assert "undo" not in coach("exam", "--counting", "-t", TABLE, "--seed", 1, replies=["10"]).out


def test_being_ready_to_count_follows_the_table_the_bets_and_the_indices(coach, clock, monkeypatch):
    def why_not():
        return " ".join(coach("stats", "--json").json["counting_not_ready"])

    monkeypatch.setattr(Readiness, "ready", True)
    coach("table", "new", "mine", "--rules", TABLE)
    coach("table", "use", "mine")
    coach("settings", "--indices", 3)
    counter = Counter(coach, "mine", bets=())
    for seed in (1, 2):
        clock.time += timedelta(days=1)
        counter.sit("exam", "--seed", seed)
    assert why_not() == ""
    coach("table", "edit", "--rules", "30% dealt")
    assert "not with the bets that you now use" in why_not()
    coach("table", "edit", "--rules", "75% dealt")
    coach("odds", "--counting", "--save")
    coach("table", "edit", "--rules", "30% dealt")
    assert "not shown to win at this table as it is now" in why_not()
    coach("table", "edit", "--rules", "75% dealt")
    coach("settings", "--indices", 24)
    assert "did not ask for your most valuable index plays" in why_not()


def test_bets_that_do_not_win_cannot_be_tested(coach):
    assert_refused(coach("exam", "--counting", "-t", TABLE, "--bets", "0=10"), "not shown to win")


def test_a_slow_counter_fails_unless_they_have_set_no_pace(coach, clock):
    class Slow(Counter):
        def __call__(self, line):
            clock.elapsed += 6
            return super().__call__(line)

    assert Slow(coach, TABLE).sit("exam", "--seed", 1).json["faults"] == ["pace"]
    coach("settings", "--pace", "none")
    assert Slow(coach, TABLE).sit("exam", "--seed", 1).json["passed"]


def test_ready_to_count_takes_the_chart_and_passes_on_two_days(coach, clock, monkeypatch):
    def why_not():
        stats = coach("stats", "-t", TABLE, "--json").json
        assert stats["counting_ready"] == (not stats["counting_not_ready"])
        return " ".join(stats["counting_not_ready"])

    counter = Counter(coach, TABLE, system="ko", bets=())
    assert "no full counting exam" in why_not()
    for practice in (("-n", 100), ("--speed", 2)):
        assert not counter.sit("exam", *practice).json["conclusive"]
    assert "no full counting exam" in why_not()
    counter.sit("exam", "--seed", 1)
    counter.sit("exam", "--seed", 2)
    assert "1 of the 2 days" in why_not()
    clock.time += timedelta(days=1)
    counter.sit("exam", "--seed", 3)
    assert why_not().startswith("You are not yet ready with the ordinary chart")

    monkeypatch.setattr(Readiness, "ready", True)
    assert (
        why_not(),
        "Ready to count with the system KO" in coach("stats", "-t", TABLE).words,
    ) == ("", True)
    coach("history", "export", "all.csv")
    coach("history", "reset", "--yes")
    coach("history", "import", "all.csv")
    assert why_not() == ""
    save = ("odds", "--counting", *counter.options, "--save")
    coach(*save, "--spread", 16)
    assert "not with the bets that you now use" in why_not()
    coach(*save, "--spread", 12)
    assert why_not() == ""
    clock.time += timedelta(days=30)
    assert "1 of the 2 days" in why_not()
    Flat(coach, TABLE, system="ko", bets=()).sit("exam", "--seed", 1)
    assert "did not pass your last counting exam, so practise your bets" in why_not()
    coach("settings", "--system", "hi-lo")
    assert "no full Hi-Lo counting exam" in why_not()


def test_at_a_pace_each_card_is_shown_once_and_the_table_is_then_cleared():
    player = Player(
        lambda hand: "stand" if "stand" in hand.legal else "decline",
        bet=lambda prompt: "10" if isinstance(prompt, ports.BetPrompt) else "0",
    )
    with open_session(here(), FakeStage(player), TABLE, seed=1) as session:
        run_play(
            session,
            SittingOptions(Mode.PLAY, 20),
            PlayOptions(10**6, method=CountingChoices(), speed=0.5),
            seat_counter,
        )
    kinds = [type(event).__name__ for event in player.events]
    assert {len(event.cards) for event in player.events if isinstance(event, ports.CardsSeen)} == {
        1
    }
    after = {
        kind: {kinds[n + 1] for n in range(len(kinds) - 1) if kinds[n] == kind} for kind in kinds
    }
    assert (after["CardsSeen"], after["RoundOver"]) == ({"CardDealt"}, {"TableCleared"})


def test_on_the_screen_cards_land_and_go_and_time_can_run_out(coach):
    coach("exam", "--counting", "-t", TABLE)
    options = ("-t", TABLE, "--speed", "0.05", "--time-limit", "0.3", "-n", "4", "--seed", "1")
    with Terminal("exam", "--counting", *options, columns=40) as terminal:
        terminal.expect("Get ready")
        terminal.press(" ", then="Out of time")
        terminal.expect("summary")
        terminal.press(" ", then="Time-outs")
        assert (b"Dealer" in terminal.raw, "FAIL" in terminal.text) == (True, True)
