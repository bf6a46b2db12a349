"""Mutated input may be accepted or refused, but only our own errors may come out."""

import os
from functools import cache, partial
from pathlib import Path
from random import Random

import pytest

from coach.app.practice.find_drills import find_drill
from coach.app.tables.finding import solvers
from coach.errors import CoachError
from coach.formats.card_file import read_card
from coach.formats.drill_file import read_drill
from coach.formats.exports import read_export
from coach.formats.records import answer_of
from coach.formats.table_file import read_table
from coach.formats.written_chart import complete_chart
from coach.notation.cards import parse_ranks, parse_upcards
from coach.notation.hands import read_hand
from coach.notation.money import parse_money
from coach.notation.rules import parse_rules
from coach.strategy.advice import advice_for
from tests.formats.test_player_files import CARDS
from tests.helpers import DATA, ROOT, grader_at, here

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 400))
PIECES = [
    *"\n\t\r\0 ,;:|-+*&!?[]{}\"'#%/\\.$0189AaTsx\x1b²٣é\u2028",
    *(
        "soft ",
        "hard",
        "pair",
        "A,A",
        "10",
        "nan",
        "1e999",
        "9" * 5000,
        "---\n",
        "<<: ",
        "? ",
        "null",
    ),
]


online = cache(grader_at)


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 1, 3, 30])
        borrowed = text[rng.randint(0, len(text)) :][: rng.randint(1, 40)]
        text = text[:start] + rng.choice([*PIECES, borrowed, "", "", ""]) + text[end:]
    return text


def in_file(name, read):
    def parse(text):
        Path(name).write_bytes(text.encode("utf-8" if len(text) % 9 else "utf-16"))
        return read(Path(name))

    return parse


def whole_card(path):
    return complete_chart(online().rules, read_card(path).rows or [], "card", solvers(here()).chart)


def whole_hand(text):
    return advice_for(online(), read_hand(online(), text, "6", 1 + len(text) % 3))


TARGETS = {
    "cards": (parse_ranks, ["A,7", "10 6", "ace-king"]),
    "upcards": (parse_upcards, ["2-6", "9,10,A"]),
    "hands": (whole_hand, ["A,7", "soft18", "16", "88"]),
    "money": (parse_money, ["$1,000.50", "10"]),
    "shorthand": (parse_rules, ["6D H17 DAS LS 6:5", "8D S17 6.5/8 pen, 1.5 cut, $15-$1,000"]),
    "rows": (partial(find_drill, here()), ["hard12-16", "A2-A7", "17+", "8,8"]),
    "tables": (
        in_file("t.yaml", lambda path: read_table(path, "t", solvers(here()))),
        [(ROOT / "charts/online.yaml").read_text()],
    ),
    "charts": (in_file("c.csv", whole_card), list(CARDS.values())),
    "drills": (
        in_file("d.yaml", read_drill),
        [(ROOT / f"drills/{n}.yaml").read_text() for n in ("shoe", "doubles")],
    ),
    "exports": (
        in_file("h", lambda path: [answer_of(record).item.key for record in read_export(path)]),
        [(DATA / f"released/v1/export.{form}").read_text() for form in ("csv", "jsonl")],
    ),
}


@pytest.mark.parametrize("target", TARGETS)
def test_only_our_errors_come_out(target):
    parse, samples = TARGETS[target]
    rng, refused = Random(target), 0
    for sample in samples:
        parse(sample)
    for _ in range(ROUNDS):
        try:
            parse(mutated(rng.choice(samples), rng))
        except CoachError as error:
            assert error.cause
            refused += 1
    assert refused
