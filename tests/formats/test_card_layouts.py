"""A solved chart, written in random layouts, imports to that chart or is refused by line."""

from pathlib import Path
from random import Random

import pytest

from coach.app.tables.finding import solver_fallbacks
from coach.errors import CoachError
from coach.formats.card_file import read_card
from coach.formats.written_chart import complete_chart
from coach.game.cards import rank_of_value
from coach.strategy.chart import SECTIONS
from tests.formats.test_player_files import CARDS, CHART, UPCARDS, import_card
from tests.helpers import (
    REFERENCES,
    assert_refused,
    chart_in,
    here,
    load,
    reference_chart,
    rules_from,
)

HEADINGS = {
    "hard": ["Hard", "## Hard totals", "**Hard hands**", "1. Hard"],
    "soft": ["Soft", "### Soft totals", "SOFT HANDS (with an ace)"],
    "pairs": ["Pairs", "# When to split", "Pair splitting:"],
    "surrender": ["Surrender", "## Late surrender", "**Surrender** (if offered)"],
}
LABELS = {
    "hard": ["{row}", "h{row}", "Hard {row}"],
    "soft": ["{row}", "A,{low}", "A:{low}", "s{row}", "A{low} ({row})", "soft {row}"],
    "pairs": ["{row}", "{row},{row}", "{row}:{row}", "p{row}", "split{row}", "{row}-{row}"],
}
NOTES = ["Never take insurance", "Dealer stands on soft 17", "Always split aces", "Page 2", ""]
# What a careless writer does. These may be refused.
SLIPS = ["no heading", "no header", "odd label", "odd heading"]


class Card:
    def __init__(self, chart, rng, slip):
        self.rng, self.lines, self.width = rng, [], 0
        apart = rng.random() < 0.6
        blocks = [
            (kind, self.rows(kind, rows, apart), columns)
            for kind, rows in chart.items()
            for columns in self.columns()
        ]
        if apart and (surrenders := self.surrenders(chart)):
            blocks.append(surrenders)
        rng.shuffle(blocks)
        slipped = rng.randrange(len(blocks))
        for number, block in enumerate(blocks):
            self.write(*block, slip if number == slipped else None)

    def columns(self):
        columns = self.rng.choice([range(10), range(9, -1, -1), self.rng.sample(range(10), 10)])
        cut = self.rng.choice([10, 10, 10, 3, 5])
        return [part for part in (columns[:cut], columns[cut:]) if part]

    def rows(self, kind, rows, apart):
        form, join = self.rng.choice(LABELS[kind]), self.rng.choice([" or ", " / ", None])
        written = []
        for row, cells in rows.items():
            label = form.format(row=row, low=kind == "soft" and int(row) - 11)
            if (kind, row) == ("soft", "12"):
                label = "soft 12"
            cells = [c[1].upper() if apart and c[0] == "R" else c for c in cells]
            joinable = join and written and "(" not in label and join not in written[-1][0]
            if joinable and written[-1][1] == cells and (kind != "hard" or join == " or "):
                written[-1][0] += join + label
            else:
                written.append([label, cells])
        return written

    def surrenders(self, chart):
        yes, no = self.rng.choice([("SUR", ""), ("Y", "N"), ("U", "—"), ("R", "-")])
        names = {"hard": self.rng.choice(["{}", "{} (not pairs)"]), "pairs": "{0},{0}"}
        rows = [
            [name.format(row), [yes if code[0] == "R" else no for code in cells]]
            for kind, name in names.items()
            for row, cells in chart[kind].items()
            if any(code[0] == "R" for code in cells)
        ]
        used = [n for n in range(10) if any(cells[n] == yes for _, cells in rows)]
        return rows and ("surrender", rows, self.rng.choice([used, used[::-1], range(10)]))

    def write(self, kind, rows, columns, slip):
        if slip != "no heading":
            odd = slip == "odd heading"
            self.lines.append(["The next part" if odd else self.rng.choice(HEADINGS[kind])])
        # Under a header of its own width, a block cannot be told from one that belongs there.
        if slip != "no header" or len(columns) == self.width:
            self.width = len(columns)
            self.lines.append([self.rng.choice(["", "Hand"]), *(UPCARDS[n] for n in columns)])
        odd = self.rng.randrange(len(rows)) if slip == "odd label" else None
        for number, (label, cells) in enumerate(rows):
            label += " (three cards)" if number == odd else ""
            self.lines.append([label, *(cells[n] for n in columns)])
        self.lines.append([self.rng.choice(NOTES)])

    def text(self):
        mark = self.rng.choice(",;\t|")
        lines = [[f'"{c}"' if mark in c else c for c in cells] for cells in self.lines]
        if mark == "|":
            return "\n".join(f"| {' | '.join(c)} |" if c[1:] else c[0] for c in lines)
        return "\n".join(mark.join(cells) for cells in lines)


def imported(name, text):
    Path("card.txt").write_text(text, encoding="utf-8")
    rules = rules_from(load(f"reference/{name}")["rules"])
    chart = complete_chart(
        rules, read_card(Path("card.txt")).rows, "card.txt", solver_fallbacks(here()).chart
    )[0]
    return {
        kind: {
            rank_of_value(row.number) if kind == "pairs" else row.label: list(chart.row(row))
            for row in rows
        }
        for kind, rows in SECTIONS.items()
    }


@pytest.mark.parametrize("name", REFERENCES)
def test_any_tidy_layout_imports(name):
    chart = reference_chart(name)
    for seed in range(40):
        text = Card(chart, Random(seed), None).text()
        assert imported(name, text) == chart, text


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.slow
def test_a_careless_layout_never_gives_another_chart(slip):
    for seed in range(120):
        name = REFERENCES[seed % len(REFERENCES)]
        text = Card(reference_chart(name), Random(seed), slip).text()
        try:
            assert imported(name, text) == reference_chart(name), text
        except CoachError as error:
            assert ", line " in error.place or "upcards" in error.cause, (str(error), text)


PLAIN = CARDS["plain"]
FULL = ",".join(UPCARDS)


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (PLAIN.replace("55,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,H,H", "55,as hard 10,,,,,,,,,"), "as hard 10"),
        (f"{PLAIN}Surrender,{FULL}\n10-6,,,,,,,,R,R,R\n", "two cards"),
        (f'{PLAIN}Surrender,{FULL}\n"9,7",,,,,,,,R,R,R\n', "particular cards"),
        (f"{PLAIN}Surrender,{FULL}\n16,R,R,R\n", "3 cells"),
        (f"{PLAIN}Surrender,9,10,A\n16,N,Y,Y\n", "hard 16 v 9"),
        (f"17+,S,S,S,S,S,S,S,S,S,S\n{PLAIN}", "line 1"),
        (f"Hard,{FULL},,Soft,{FULL}\n", "side by side"),
        ("".join(f"hard,{row},{up},H\n" for row in range(4, 9) for up in UPCARDS), "each cell"),
        (PLAIN * 2500, "1 MB"),
        (PLAIN * 100, "too long"),
    ],
    ids=range(10),
)
def test_a_card_that_is_refused_is_told_the_real_cause(coach, text, mention):
    assert_refused(import_card(coach, text), mention)


def test_an_oversized_yaml_card_is_refused_before_it_is_read(coach):
    text = "hard:\n" + "".join(f"  {n}: H\n" for n in range(50_000))
    assert_refused(import_card(coach, text, file="card.yaml"), "10,000 values")


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("A2,H,H,H,Dh,Dh,H,H,H,H,H\nA3,", "A,2 / A,3,"),
        PLAIN.replace("A8,S,S,S,S,S,S,S,S,S,S\nA9,", '"A,8-10",'),
        PLAIN.replace("\n12,", "\nPage,2\n12,"),
        PLAIN + "\nMy stakes\nWeek,Stake\n4,10\n5,15\n\nInsurance,No\nDouble after split,Yes\n",
    ],
    ids=range(4),
)
def test_joined_rows_and_stray_tables(coach, text):
    assert import_card(coach, text).err == ""
    assert chart_in(coach("chart", "--table", "mine", "--json").json) == CHART


def test_our_own_json_imports(coach):
    Path("card.json").write_text(coach("chart", "--json").out)
    assert coach("table", "new", "mine", "--chart", "card.json").status == 0
    assert chart_in(coach("chart", "--table", "mine", "--json").json) == CHART
