"""Tables, cards and drills as people type and save them."""

import re
from pathlib import Path

import pytest

from coach.formats.drill_file import read_drill
from tests.helpers import ROOT, always_stand, assert_refused, chart_in, reference_chart

ONLINE = "8D S17 DAS LS SPL2 RSA HSA DSA"
CHART = reference_chart("online")
CLEAN = (ROOT / "charts" / "online.yaml").read_text().replace("Online, 8 decks", "Café")
UPCARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]


def as_lists(text):
    return re.sub(
        r"(?m)^(    [\dA]\S*:) +(.*)$", lambda m: f"{m[1]} [{', '.join(m[2].split())}]", text
    )


def with_card_labels(text):
    head, soft = text.split("  soft:")
    return f"{head}  soft:" + soft.replace("18:", "A,7:").replace("17:", "A6:").replace(
        "16:", "soft 16:"
    )


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().replace("CAFÉ", "Café").encode(),
        CLEAN.replace("_", " ").encode(),
        CLEAN.replace("_", "-").encode(),
        CLEAN.replace("true", "Yes").replace("false", "NO").replace("3:2", "3 to 2").encode(),
        re.sub(r"(?m)^( +)", lambda m: "\t" * (len(m[1]) // 2), CLEAN).encode(),
        f"---\n{CLEAN}---\n".encode(),
        as_lists(CLEAN).encode(),
        with_card_labels(CLEAN).encode(),
        CLEAN.replace("4-8:", "5-8:").replace("Dh", "d").replace("Ds", "D").encode(),
        CLEAN[: CLEAN.index("chart:")].encode(),
    ],
    ids=range(17),
)
def test_a_table_file_reads_the_same_however_it_was_saved(coach, data):
    Path("table.yaml").write_text(CLEAN, encoding="utf-8")
    clean = coach("chart", "--table", "table.yaml", "--json").json
    Path("table.yaml").write_bytes(data)
    assert coach("chart", "--table", "table.yaml", "--json").json == clean
    assert (clean["title"], chart_in(clean)) == ("Café", CHART)


def line_of(words):
    return f"line {CLEAN[: CLEAN.index(words)].count(chr(10)) + 1}"


@pytest.mark.parametrize(
    ("old", "new", "mentions"),
    [
        ("decks: 8", "dekcs: 8", ["Did you mean decks?"]),
        ("surrender: late", "surender: late", ["Did you mean surrender?"]),
        ("decks: 8", "decks: 12", ["decks", "1 to 8"]),
        ("surrender: late", "surrender: yes", ["none, late, early or early-except-ace"]),
        ("max_hands: 3", "DECKS: 6", ["twice"]),
        ("max_hands: 3", "max_hands: [3]", ["single value"]),
        ("max_hands: 3", "max_hands: *three", ["aliases"]),
        ("max_hands: 3", "max_hands: " + "[" * 5000, ["nested"]),
        ("max_hands: 3", "max_hands:3", ["space"]),
        ("max_hands: 3", "max_hands: \x07", ["control character"]),
        ("version: 1", "version: 99", ["newer", "pip install -U followed by the folder"]),
        ("9:     H  Dh", "9:     H  X ", ["hard 9 v 3", "'X'", "Dh"]),
        ("9:     H  Dh", "9:     P  Dh", ["hard 9 v 2", "pairs only"]),
        ("9:     H  Dh", "9:     Dh", ["9 cells"]),
        ("9:     H  Dh", "nine!: H  Dh", ["'nine!'", "soft 18"]),
        ("9:     H  Dh", "8:     H  Dh", ["hard 8", "twice"]),
    ],
)
def test_an_error_names_the_file_the_line_and_the_remedy(coach, old, new, mentions):
    Path("table.yaml").write_text(CLEAN.replace(old, new), encoding="utf-8")
    assert_refused(
        coach("chart", "--table", "table.yaml"), f"table.yaml, {line_of(old)}:", *mentions
    )


@pytest.mark.parametrize(
    ("data", "mention"),
    [
        (b"", "no rules"),
        (b"- a\n- b\n", "name: value"),
        (b"rules:\n  decks: 6\n", "dealer_hits_soft_17"),
        (b"rules: 6D H17 ES\n", "obo"),
        (b"PK\x03\x04\x00\x00\x00", "not a text file"),
        (b"#" * 1_000_001, "1 MB"),
    ],
    ids=range(6),
)
def test_other_unusable_files(coach, data, mention):
    Path("table.yaml").write_bytes(data)
    assert_refused(coach("chart", "--table", "table.yaml"), "table.yaml", mention)


def card(hard="{}", soft="A{low}", pair="{0}{0}", spell=lambda code, kind: code, columns=range(10)):
    """The online chart as lines of cells, by section."""
    labels = {
        "hard": hard.format,
        "soft": lambda row: soft.format(row, low=int(row) - 11),
        "pairs": pair.format,
    }
    return {
        kind: [
            [labels[kind](row), *(spell(cells[column], kind) for column in columns)]
            for row, cells in rows.items()
            if (kind, row) != ("soft", "12")
        ]
        for kind, rows in CHART.items()
    }


def joined(lines, separator=","):
    return "".join(separator.join(line) + "\n" for line in lines)


def one_block(sections, header=("", *UPCARDS)):
    return [header, *(line for lines in sections.values() for line in lines)]


def headed_blocks(sections):
    titles = {"hard": "Hard hands", "soft": "SOFT TOTALS", "pairs": "Splitting pairs"}
    return [
        line
        for kind in ("soft", "pairs", "hard")
        for line in ([titles[kind]], ["", *UPCARDS], *sections[kind], [])
    ]


def in_words(code, kind):
    words = {"h": "Hit", "s": "Stand", "d": "Double down", "p": "Split", "r": "Surrender"}
    return " / ".join(words[letter] for letter in code.lower())


def yes_or_no(code, kind):
    return code[0] if kind != "pairs" else "Y/N" if code == "P" else "N"


def without_surrender(code, kind):
    return code[1].upper() if code[0] == "R" else code


SURRENDERS = [["Late surrender", *UPCARDS], ["16", *[""] * 7, *"YYY"], ["15", *[""] * 8, "SUR", ""]]
COURT = [9, *range(9), 8, 8, 8]
CARDS = {
    "plain": joined(one_block(card())),
    "titled": "Dealer hits soft 17? No\n\n"
    + joined(one_block(card()))
    + "\nH,Hit\nP,Split\nPage 1\n",
    "unquoted commas": joined(one_block(card(soft="A,{low}", pair="{0},{0}"))),
    "no corner": joined(one_block(card(), header=UPCARDS)),
    "margin": joined([["", *line, "note"] for line in one_block(card())]),
    "words": joined(one_block(card("Hard {}", "Soft {}", "{0}-{0}", in_words)), "\t"),
    "spaces": joined(one_block(card("hard {}", "soft {}")), "   "),
    "court cards": joined(one_block(card(columns=COURT), ["", "Ace", *UPCARDS[:9], *"JQK"]), ";"),
    "blocks": joined(headed_blocks(card(soft="{}", pair="{}", spell=yes_or_no))),
    "surrender block": joined(one_block(card(spell=without_surrender)) + SURRENDERS),
    "commas within semicolons": joined(headed_blocks(card(pair="{0},{0}")), ";"),
    "labels on the right": joined(line[::-1] for line in one_block(card())),
    "transposed": joined(zip(*one_block(card()), strict=True)),
}


def import_card(coach, text, *more, rules=ONLINE, file="card.csv"):
    Path(file).write_text(text, encoding="utf-8")
    return coach("table", "new", "mine", "--rules", rules, "--chart", file, *more)


@pytest.mark.parametrize("form", CARDS)
def test_a_players_card_imports_to_the_reference_chart(coach, form):
    ran = import_card(coach, CARDS[form])
    assert ran.status == 0, ran.err
    assert "leaves out soft 12" in ran.words
    assert chart_in(coach("chart", "--table", "mine", "--json").json) == CHART


@pytest.mark.parametrize(
    ("old", "new", "mentions"),
    [
        *(
            ("\n12,H,", f"\n12,{code},", ["line 10", "hard 12 v 2", code, "Dh"])
            for code in ("X", "B", "2", "H/R", "Hit/Surrender")
        ),
        ("\n12,H,", "\n12,,", ["line 10", "hard 12 v 2", "empty"]),
        ("\nA7,", "\ns8,", ["'s8'", "A,7"]),
        ("\n12,H,H,S,S,S,H,H,H,H,H", "", ["no row for hard 12"]),
        ("\n12,H,", "\n12,H,H,", ["line 10", "more than"]),
        (",2,3,", ",3,", ["upcards"]),
    ],
)
def test_an_import_never_guesses(coach, home, old, new, mentions):
    assert_refused(import_card(coach, CARDS["plain"].replace(old, new, 1)), "card.csv", *mentions)
    assert not (home / "tables").exists()


def test_split_if_das_follows_the_table(coach):
    import_card(
        coach, CARDS["plain"].replace("44,H,H,H,P,P", "44,H,H,H,Ph,Y/N"), rules="6D S17 NDAS"
    )
    assert coach("chart", "--table", "mine", "--json").json["pairs"]["4"] == ["H"] * 10


def test_wrong_cells_are_kept_and_priced_until_repaired(coach):
    wrong = CARDS["plain"].replace("\n12,H,", "\n12,S,")
    ran = import_card(coach, wrong)
    assert (ran.status, "1 wrong play" in ran.out, "hard 12 v 2" in ran.out) == (0, True, True)
    assert coach("chart", "--table", "mine", "--check").status == 1

    assert_refused(import_card(coach, wrong, "--repair"), "exists", "--force")
    assert import_card(coach, wrong, "--repair", "--force", "--json").json["repaired"]
    assert chart_in(coach("chart", "--table", "mine", "--json").json) == CHART


@pytest.mark.parametrize("form", ["csv", "yaml", "md"])
def test_an_exported_chart_imports_back_unchanged(coach, form):
    Path("odd.yaml").write_text(CLEAN.replace("17+:   S", "17+:   Rs"), encoding="utf-8")
    exported = coach("chart", "--table", "odd.yaml", "--format", form).out
    assert import_card(coach, exported, file=f"card.{form}").status == 0
    before, after = (coach("chart", "--table", t, "--json").json for t in ("odd.yaml", "mine"))
    assert chart_in(before) == chart_in(after) != CHART


@pytest.mark.parametrize(
    "text",
    [
        "hands: [A7, 88]\nvs: [9, 10]\nforms: [opening]",
        "hands: [A,7, 8,8]\nvs: 9-10\nforms: opening",
        "Hands: soft 18, 8-8\r\nVS: 9, T\r\nFORMS: Opening\r\nNeighbours: No",
        "hands:\n\t- A,7\n\t- 8,8\nvs: 9 to 10\nforms:\n\t- opening",
    ],
)
def test_a_players_own_drill(coach, home, text):
    Path("mine.yaml").write_text(text, encoding="utf-16")
    ran = coach("drill", "mine.yaml", "-n", 30, "--json", "--seed", 1, replies=always_stand)
    assert {"".join(sorted(q["cards"])) for q in ran.of_type("question")} == {"7A", "88"}
    assert {q["upcard"] for q in ran.of_type("question")} <= {"9", "10", "J", "Q", "K"}

    (home / "drills").mkdir()
    Path("mine.yaml").rename(home / "drills" / "mine.yaml")
    assert "mine" in coach("drill", "--list").out
    assert coach("drill", "mine").status == 0


@pytest.mark.parametrize("hands", ["9, A,7", "[9, A,7]", "A,7, 9", "9, 7,A"])
def test_an_ace_in_a_list_of_rows(hands):
    Path("mine.yaml").write_text(f"hands: {hands}")
    assert set(map(str, read_drill(Path("mine.yaml")).rows)) == {"hard 9", "soft 18"}


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("hand: soft", "Did you mean hands?"),
        ("hands: [soft 25]", "'soft 25'"),
        ("hands:", "no value"),
        ("vs: 12", "upcard"),
        ("forms: multicard", "Did you mean multi-card?"),
        ("neighbours: maybe", "yes or no"),
    ],
)
def test_a_bad_drill_file(coach, line, mention):
    Path("mine.yaml").write_text(f"name: Mine\n{line}\n")
    assert_refused(coach("drill", "mine.yaml"), "mine.yaml, line 2", mention)


@pytest.mark.parametrize("key", ["table", "level", "trip", "system", "indices", "pace"])
def test_a_setting_left_empty_is_as_if_it_were_not_there(coach, home, key):
    unset = coach("settings", "--json").json
    home.mkdir(exist_ok=True)
    (home / "settings.yaml").write_text(f"{key}:\n")
    assert coach("settings", "--json").json == unset
