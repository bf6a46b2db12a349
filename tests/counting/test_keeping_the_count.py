"""At the table the count is the player's to keep, and coach checks it."""

from itertools import pairwise

import pytest

from coach.counting.model.system import acceptable_true_counts
from tests.counting.test_counting_practice import answer_count
from tests.counting.test_verdicts import PLAY, TABLE


def test_a_hand_at_the_table_does_not_give_the_true_count_away(coach):
    command = (*PLAY, *TABLE, "--cards", "10,6,9,10", "--seed", 1)
    (asked,) = coach(*command, "--json", replies=["10"]).of_type("question")
    assert "true_count" not in asked
    said = coach(*command, replies=["10"]).words.lower()
    assert ("stand" in said, "true count" in said) == (True, False)


@pytest.mark.parametrize(("bet", "play"), [("25", "stand"), ("10", "hit")])
def test_the_count_is_asked_for_after_every_missed_bet_or_play(coach, bet, play):
    # Each round is 19 v 6, whoever draws the king busts, and the tags add up to 0.
    cards = ",".join(["10,6,9,6,K"] * 6)
    replies = {"bet": bet, "question": play, "count": "0"}
    options = ("--cards", cards, "-n", 17, "--seed", 1, "--json")
    ran = coach(*PLAY, *TABLE, *options, replies=lambda line: replies[line["type"]])
    kinds = [line["type"] for line in ran.lines if line["type"] != "summary"]
    after_rounds = [after for before, after in pairwise(kinds) if before == "round"]
    assert after_rounds == ["count"] * 5


def test_a_hand_is_still_dealt_while_a_lone_player_sits_out(coach):
    ran = coach(*PLAY, *TABLE, "--cards", "10,6,9,6,K", "--json", replies=["0"])
    (over,) = ran.of_type("round")
    assert (over["dealer"], over["hands"]) == (["6", "6", "K"], [])


def test_a_fair_reading_of_the_tray_may_leave_out_the_cards_on_the_table():
    # Three decks are in the tray and 16 cards on the table. Half a deck out, 13 / 3.5 is +3.
    assert min(acceptable_true_counts(13, 140, 156, 6)) == 3


def test_the_weakest_drill_is_judged_by_its_last_ten_answers(coach):
    def drill(part, count, off=0):
        def reply(line):
            return str(float(answer_count(line)) + off)

        coach("count", part, "-n", count, "--seed", 1, "--json", replies=reply)

    for part, count in (("cards", 2), ("decks", 2), ("true", 5)):
        drill(part, count)
    drill("true", 10, off=1)
    assert coach("count", "--seed", 1, "--json").lines[0]["ask"] == "true"
