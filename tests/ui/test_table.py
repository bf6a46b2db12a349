"""The picture of the table, and a deal that is shown card by card."""

import re
from random import Random

import pytest

from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.learning.answer import Mode
from coach.practice.ports import Tray
from coach.practice.sitting import SittingOptions
from coach.ui.layout import text
from coach.ui.live.frame import Frame, Question
from coach.ui.live.tray import tray_stack
from coach.ui.terminal.window import centred_page
from tests.desk import Desk
from tests.helpers import assert_refused, grader_at, here

SUITS = "♠♥♦♣"
A_LONG_MISS = [text("word " * 28)] * 2  # four lines at 80 columns
SEATED = ("play", "-t", "casino", "--seats", 3, "--seed", 5, "--bankroll", 1000)


@pytest.fixture(autouse=True)
def returning_player():
    here().update_settings(table="casino", level="some")


def frames_of_finished_rounds(others, rounds):
    grader = grader_at("casino")
    shoe = Shoe(6, Random(others))
    for _ in range(rounds):
        round_ = Round(grader.rules, shoe, 1000, others=[grader.play] * others)
        while round_.situation:
            round_.apply(Move(Action(grader.play(round_.situation))))
        frame = Frame(grader.table, "Title", SittingOptions(Mode.PLAY, stakes=True))
        frame.view, frame.others, frame.bankroll = round_.view, others, 100_000
        frame.tray = Tray(shoe.discards, 6)
        frame.status = [text("You win $10.")]
        frame.asking = Question([text("Bet:")])
        yield frame
        shoe.clear_table(0.75)


def cards_on(view):
    hands = [*view.hands, *(hand for seat in view.others for hand in seat)]
    return len(view.dealer) + sum(len(hand.cards) for hand in hands)


def test_three_other_players_fit_a_standard_window_as_cards_even_over_a_miss():
    drawn_in_full = 0
    for frame in frames_of_finished_rounds(3, 100):
        frame.message = A_LONG_MISS
        shown = "\n".join(line.plain for line in centred_page(frame.lines, 80, 24))
        assert all(words in shown for words in ("Title", "Used", "Seat 3", "Bet:"))
        drawn_in_full += shown.count("╭") == cards_on(frame.view)
    assert drawn_in_full >= 98  # the rest have splits too long for a seat


@pytest.mark.parametrize("size", [(40, 24), (60, 20), (80, 24), (100, 30), (160, 45)])
@pytest.mark.parametrize("others", [0, 3, 7])
def test_every_card_shows_at_any_size(size, others):
    for frame in frames_of_finished_rounds(others, 12):
        lines = [line.plain for line in centred_page(frame.lines, *size)]
        shown = "\n".join(lines)
        large_cards = shown.count("─" * 9 + "╮")  # each has its suit in two corners
        assert sum(map(shown.count, SUITS)) - large_cards == cards_on(frame.view)
        assert max(map(len, lines)) < size[0]
        assert ("Title" in shown, "Used" in shown) == (True, True)


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_stack_is_as_high_as_its_cards_and_each_mark_is_a_deck(decks):
    for discards in range(0, 52 * decks, 7):
        top, *rows, _ = (line.plain for line in tray_stack(Tray(discards, decks), marked=True))
        height = sum(" ▁▂▃▄▅▆▇█".index(row[1]) for row in rows) / 8 / len(rows)
        assert height * decks == pytest.approx(discards / 52, abs=1 / 15)
    marks = {int(line[-1]): rise for rise, line in enumerate([*rows[::-1], top]) if "_" in line}
    assert marks == {deck: deck * len(rows) / decks for deck in range(1, decks + 1)}


@pytest.fixture
def screens_shown(monkeypatch):
    """Each screen that is drawn, with the time at which it was."""
    shown = []
    show = Desk.show

    def note(desk, lines):
        show(desk, lines)
        shown.append((desk.clock(), desk.text))

    monkeypatch.setattr(Desk, "show", note)
    return shown


def test_the_dealer_turns_the_hole_card_and_draws_one_card_at_a_time(at_screen, screens_shown):
    def script(desk):
        yield from ("enter", "s")
        desk.shows("You win $10", "so far +$10")

    at_screen(script, "play", "--cards", "10,2,9,3,4,5,K", "--speed", 0.7)
    first_seen = {}
    for time, screen in screens_shown:
        first_seen.setdefault(sum(map(screen.count, SUITS)), (time, screen))
    times = [first_seen[cards][0] for cards in (4, 5, 6, 7)]
    assert [time - times[0] for time in times] == pytest.approx([0, 0.7, 1.4, 2.1])
    assert "so far $0" in first_seen[7][1]  # the result does not give the last card away


def rounds_played(desk, count, *, skips):
    """The cards and the result of each round, standing on every hand."""
    desk.waits_for_the_deal = not skips
    rounds = []
    for _ in range(count):
        yield "enter"
        while "Bet $" not in desk.words:
            yield "h" if "space skip" in desk.words else "n" if "decline" in desk.words else "s"
        ranks = re.findall(r"│(10|[2-9AJQK]) ", desk.text)
        rounds.append((ranks, re.search(r"bankroll \$([\d,.]+)", desk.text)[1].replace(",", "")))
    return rounds


@pytest.mark.parametrize("skips", [False, True])
def test_a_round_is_the_same_paced_skipped_or_piped(coach, at_screen, skips):
    def reply(line):
        return "" if line["type"] == "bet" else "n" if "decline" in line["legal"] else "s"

    piped = []
    for line in coach(*SEATED, "--json", "-n", 12, replies=reply).of_type("round")[:6]:
        others = [rank for seat in line["others"] for hand in seat for rank in hand]
        ranks = [*line["dealer"], *others, *line["hands"][0]["cards"]]
        piped.append((ranks, line["bankroll"].removesuffix(".00")))

    def script(desk):
        assert (yield from rounds_played(desk, 6, skips=skips)) == piped

    at_screen(script, *SEATED, "--speed", 2)


@pytest.mark.parametrize("key", ["q", "esc"])
def test_leaving_while_the_dealer_draws_does_not_void_a_lost_round(coach, at_screen, key):
    def script(desk):
        yield "enter"
        desk.waits_for_the_deal = False
        yield "s"
        desk.shows("space skip")
        yield key

    at_screen(script, "play", "--cards", "10,5,8,6,9", "--speed", 5)
    assert coach("play", "--json").lines[0]["bankroll"] == "990.00"


@pytest.mark.parametrize(("level", "is_told"), [("new", True), ("some", False)])
def test_a_beginner_is_told_what_is_on_the_table(at_screen, level, is_told):
    here().update_settings(level=level)

    def script(desk):
        assert ("Used cards go in the tray" in desk.words) == is_told
        yield from ()

    at_screen(script, "play")


def test_a_drill_is_never_kept_waiting(at_screen, screens_shown):
    at_screen(lambda desk: desk.answer(3), "drill", "soft", "--play-out")
    assert not any("skip" in screen or "Used" in screen for _, screen in screens_shown)


def test_the_test_out_has_the_same_table_with_no_marks_and_no_skipping(at_screen, screens_shown):
    def script(desk):
        yield from ("space", "enter", "h")
        desk.shows("Seat 2", "Used", "so far $0")
        assert sum(map(desk.text.count, SUITS)) < 7

    at_screen(script, "exam", "--counting")
    assert not any("skip" in screen or "_1" in screen for _, screen in screens_shown)


def test_a_conversation_sends_nothing_new_unless_there_are_other_players(coach):
    play = ("play", "--json", "--seed", 1, "--bankroll", 100)
    replies = ["", "s", "", "s"]
    alone = coach(*play, replies=replies)
    assert coach(*play, "--speed", 5, "--seats", 0, replies=replies).lines[:-1] == alone.lines[:-1]
    assert {line["type"] for line in alone.lines} <= {
        "bet",
        "question",
        "verdict",
        "round",
        "summary",
        "invalid",
    }
    assert "others" not in alone.of_type("round")[0]


def test_plain_lines_name_the_other_players_cards(coach):
    ran = coach("play", "--seats", 1, "--cards", "10,9,7,8,10,10", replies=["", "s"])
    assert "Dealer 7,10 (17) Seat 1 10,8 (18) You 9,10 (19): win" in ran.words


@pytest.mark.parametrize(
    ("option", "limits"),
    [("--seats=8", "0 to 7"), ("--speed=0", "0.001 to 10"), ("--speed=nan", "0.001 to 10")],
)
def test_too_many_seats_or_an_impossible_speed_is_refused_with_the_range(coach, option, limits):
    assert_refused(coach("play", option), option.partition("=")[0], limits)


def test_a_full_table_at_one_deck_is_shuffled_before_its_cards_could_run_out(coach):
    ran = coach("play", "-t", "1D H17 100%", "--seats", 7, replies=["", "n", "s"] * 12)
    after_each_round = re.split(r"You (?:win|lose|break)", ran.out)[1:]
    assert len(after_each_round) >= 5
    assert all("New shoe" in said for said in after_each_round)
