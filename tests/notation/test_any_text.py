"""Whatever is typed, each reader gives a value or one of our own errors."""

from functools import cache, partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.app.counting.systems import find_system
from coach.app.practice.find_drills import find_drills
from coach.app.tables.finding import solver_fallbacks
from coach.errors import CoachError
from coach.formats.card_file import read_card
from coach.formats.drill_file import read_drill
from coach.formats.exports import read_export
from coach.formats.index_list import read_index_list
from coach.formats.records import answer_of
from coach.formats.system_file import read_system
from coach.formats.table_file import read_table
from coach.formats.written_chart import complete_chart
from coach.game.rulebook import RULES_BY_KEY
from coach.notation import numbers
from coach.notation.bets import parse_bet_steps, parse_ramp, parse_spread
from coach.notation.cards import parse_ranks, parse_upcards
from coach.notation.hands import parse_hand_question
from coach.notation.index_lines import parse_index_line, unreadable_line_error
from coach.notation.money import parse_bet, parse_money
from coach.notation.plays import parse_action
from coach.notation.replies import parse_reply
from coach.notation.rule_values import parse_rule_value
from coach.notation.rules import parse_rules
from coach.notation.words import parse_choice, parse_flag, parse_trip_date
from coach.practice import ports
from coach.storage.saved_bets import load_bets
from coach.storage.settings import load_settings
from coach.strategy.advice import advice_for
from coach.strategy.chart import RowKind
from tests.formats.test_player_files import CARDS
from tests.helpers import DATA, ROOT, grader_at, hand, here

PIECES = st.sampled_from(
    [
        "",
        *"\n\t\r\0 ,;:|-+*&!?[](){}=<>\"'#%/\\.$0189AaTsx\x1b²½٣é\u2028\u2212\udc80",
        *("soft ", "hard", "pair", "A,A", "10", " v ", "else ", "no ", "nan", "1e999", "9" * 5000),
        *("---\n", "<<: ", "? ", "null"),
    ]
)
online = cache(grader_at)


@st.composite
def mistyped(draw, samples):
    """A good text with a few stretches replaced, by something odd or by another part of itself."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 3, 30]))
        piece = draw(PIECES | st.integers(0, len(text)))
        if isinstance(piece, int):
            piece = text[piece : piece + 20]
        text = text[:start] + piece + text[end:]
    return text


def in_file(name, read):
    def read_text(text):
        Path(name).write_bytes(text.encode("utf-8" if len(text) % 9 else "utf-16", "replace"))
        return read(Path(name))

    return read_text


def whole_card(path):
    return complete_chart(
        online().rules, read_card(path).rows or [], "card", solver_fallbacks(here()).chart
    )


def whole_hand(text):
    return advice_for(online(), parse_hand_question(online(), [text], 1 + len(text) % 3))


def index_line(text):
    if not parse_index_line(text, None, "line 1"):
        raise unreadable_line_error(text, None)


def reply_to_a_hand(text):
    eleven = hand(online().rules, "6,5 v 6")
    return parse_reply(ports.HandPrompt(eleven, None, None, online().table), text)


def shipped(*paths):
    return [(ROOT / path).read_text() for path in paths]


GAME = "6D S17 DAS LS 3:2; 75.0% dealt; $5 to $500; tags:1"
READERS = {
    "cards": (parse_ranks, ["A,7", "10 6", "ace-king"]),
    "upcards": (parse_upcards, ["2-6", "9,10,A"]),
    "hands": (whole_hand, ["A,7 v 6", "soft18 9", "16 (10,6) vs T", "88 A"]),
    "actions": (parse_action, ["stand", "double down"]),
    "money": (parse_money, ["$1,000.50", "10"]),
    "a bet": (parse_bet, ["2 x $75", "0"]),
    "bets": (parse_bet_steps, ["-1=0,0=10,2=50,4=2x75", "+4: 2 x $75; 2=50"]),
    "ramps": (parse_ramp, ["1,4,8,12", "1-2-4"]),
    "spreads": (parse_spread, ["1-12", "8 units"]),
    "numbers": (partial(numbers.parse_number, low=-9, high=1e6), ["10,000", "-1 1/2", "1e3"]),
    "whole numbers": (numbers.parse_whole, ["12", "3.0"]),
    "counts": (partial(numbers.parse_count, farthest=40), ["+2.5", "-3"]),
    "chances": (numbers.parse_chance, ["5%", "0.05"]),
    "paces": (numbers.parse_pace, ["2.5 s", "none"]),
    "flags": (parse_flag, ["yes", "not allowed"]),
    "choices": (partial(parse_choice, RowKind), ["soft hands", "splits"]),
    "dates": (parse_trip_date, ["2027-03-01", "none"]),
    "rules": (parse_rules, ["6D H17 DAS LS 6:5", "8D S17 6.5/8 pen, 1.5 cut, $15-$1,000"]),
    "rules in words": (parse_rules, ["Six decks; dealer hits soft 17; split to 3 hands, no RSA"]),
    "payouts": (partial(parse_rule_value, RULES_BY_KEY["blackjack_pays"]), ["3:2", "6 to 5"]),
    "depths": (partial(parse_rule_value, RULES_BY_KEY["penetration"]), ["75%", "6.5/8"]),
    "other values of rules": (partial(parse_rule_value, RULES_BY_KEY["double_on"]), ["9 to 11"]),
    "replies to a hand": (reply_to_a_hand, ["double 4", "h", "?"]),
    "replies to a count": (partial(parse_reply, ports.RunningCountPrompt()), ["-3.5", "2 1/2"]),
    "systems": (lambda text: find_system(here(), text), ["Hi-Opt II", "the high-low count"]),
    "drills": (
        lambda text: find_drills(here(), text.split(" ")),
        ["hard12-16", "A2-A7 8,8", "soft 13 14 v 2-6", "17+"],
    ),
    "lines of indices": (
        index_line,
        ["16 v 10: stand at 0, else hit", "Insurance +3", "stand 12 vs 3 >= 2", "T,T;5;split;5"],
    ),
    "lists of indices": (
        in_file("list.txt", read_index_list),
        [
            *shipped("coach/counting/lists/illustrious-18.txt"),
            "Hand,Upcard,Index,Play\n16,10,0,Stand\nSurrender\n14,10,3,\n",
            ",2,3,4,5,6,7,8,9,10,A\n12,3,2,0,-2,-1,,,,,\n",
        ],
    ),
    "table files": (
        in_file("t.yaml", lambda path: read_table(path, "t", solver_fallbacks(here()))),
        shipped("charts/online.yaml"),
    ),
    "cards in files": (in_file("c.csv", whole_card), list(CARDS.values())),
    "drill files": (
        in_file("d.yaml", read_drill),
        shipped("drills/shoe.yaml", "drills/doubles.yaml"),
    ),
    "system files": (
        in_file("s.yaml", read_system),
        shipped("coach/counting/systems/ko.yaml", "coach/counting/systems/halves.yaml"),
    ),
    "settings": (
        in_file("settings.yaml", load_settings),
        ["bet: 25\ntotals: no\nlevel: new\ntrip: 2027-03-01\nindices: 18\npace: 3\n"],
    ),
    "saved bets": (
        in_file("bets.yaml", lambda path: load_bets(path, GAME)),
        [f'version: 1\nbets:\n  "{GAME}": 0=10,2=2x50\n'],
    ),
    "exports": (
        in_file("h", lambda path: [answer_of(record).item.key for record in read_export(path)]),
        [(DATA / f"released/v1/export.{form}").read_text() for form in ("csv", "jsonl")],
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_only_our_errors_come_out(name):
    read, samples = READERS[name]
    errors = []

    @given(mistyped(samples))
    def check(text):
        try:
            read(text)
        except CoachError as error:
            errors.append(error)

    for sample in samples:
        read(sample)
    check()
    assert errors
    assert all(error.cause for error in errors)
