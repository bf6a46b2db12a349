import csv
import io
from pathlib import Path

import pytest

from tests.helpers import (
    REFERENCES,
    ROOT,
    SHIPPED,
    always_stand,
    assert_refused,
    best_edge,
    by_the_book,
    chart_in,
    grader_at,
    load,
    reference_chart,
)


@pytest.mark.parametrize("name", sorted({*SHIPPED} & {*REFERENCES}))
def test_every_shipped_chart_equals_the_reference_and_passes_the_check(coach, name):
    chart, reference = coach("chart", "--table", name, "--json").json, load(f"reference/{name}")
    assert chart_in(chart) == reference_chart(name)
    assert chart["rules"].items() >= reference["rules"].items()
    assert chart["house_edge"] == pytest.approx(reference["house_edge"], abs=1e-8)
    assert coach("chart", "--table", name, "--check").status == 0
    lines = coach("chart", "--table", name).out.splitlines()
    assert len(lines) < 24


@pytest.mark.parametrize("name", sorted({*SHIPPED} - {*REFERENCES}))
def test_the_other_shipped_charts_are_all_but_as_good_as_the_second_solvers_best(coach, name):
    check = coach("chart", "--table", name, "--check", "--json").json
    assert check["wrong"] == []
    assert 0 < check["house_edge"] - best_edge(grader_at(name).rules) < 3e-5


@pytest.mark.parametrize("case", load("hands"), ids=lambda case: case["cards"])
def test_the_worked_hands(coach, case):
    options = ("--table", case["table"], "--hands", case["hands"], "--json")
    advice = coach("hand", case["cards"], case["upcard"], *options).json
    assert (advice["action"], advice["legal"]) == (case["action"], case["legal"])
    assert list(advice["ev"]) == case["legal"]


@pytest.mark.parametrize(
    ("typed", "table", "cards"),
    [
        ("16 10", "online", "10 6"),
        ("soft18 9", "online", "A 7"),
        ("88 9", "online", "8 8"),
        ("22 9", "online", "2 2"),
        ("20 9", "online", "10 10"),
        ("12 4", "single-deck", "9 3"),  # 10,2 is likelier, but is better hit
    ],
)
def test_two_cards_stand_in_for_a_total(coach, typed, table, cards):
    assert coach("hand", *typed.split(), "--table", table, "--json").json["cards"] == cards.split()


def test_a_hand_names_the_rule_changes_that_flip_it(coach):
    said = coach("hand", "6,5", "A", "--table", "6D S17 SPL1").words
    assert "be double at a table with a dealer who hits soft 17, or with 1 or 2 decks." in said
    # The default table also doubles split aces, which has to go with this change.
    assert "be hit at a table with no double after split" in coach("hand", "2,2", "2").words


def test_an_edited_chart_does_not_pass_for_perfect_play(coach):
    shipped = (ROOT / "charts" / "online.yaml").read_text()
    Path("edited.yaml").write_text(
        shipped.replace("11:    Dh Dh Dh Dh Dh", "11:    S  S  S  S  S ")
    )
    coach("exam", "--json", replies=by_the_book())
    coach("table", "use", "edited.yaml")
    assert (
        coach("stats", "--json").json["player_house_edge"]
        >= coach("chart", "--json").json["house_edge"]
        > 0.01
    )
    assert "The play would be" not in coach("hand", "6,5", "6").out
    summary = coach("play", "--cards", "6,6,5,10,5", "--json", replies=["100", "s"]).json
    values = load("reference/online")["ev"]["5,6 v 6"]
    assert summary["correct"] == 1
    assert summary["mistakes"] == f"{100 * (values['double'] - values['stand']):.2f}"


def test_a_miss_can_be_cleared_at_a_table_that_lacks_the_mistaken_action(coach):
    coach("drill", "hard14", "--vs", 10, replies="r")
    coach("drill", "hard14", "--vs", 10, "--table", "shoe-h17", replies="hhhh")
    stats = coach("stats", "--table", "shoe-h17", "--json").json
    assert (stats["mastery"]["hard"]["14"][8], stats["leaks"]) == ("solid", [])


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        ("hand A 9", "two cards"),
        ("hand K,Q,5 9", "busted"),
        ("hand A,7 1x", "upcard"),
        ("hand soft9 6", "soft 12-20"),
        ("hand 8,8 6 --hands 4", "at most 3"),
        ("hand A,5,2 6 --hands 2 --table casino", "one card"),
        ("hand A,A,A,A A --table single-deck", "holds 4"),
        ("hand A,7", "UPCARD"),
        ("chart --format pdf", "html"),
        ("chart --check --diff casino", "separate reports"),
        ("--table casino chart", "after the command"),
        ("stats --since soon", "YYYY-MM-DD"),
        ("stats --type sofft", "soft"),
        ("table new ../up --rules 6D,H17", "cannot name"),
        ("table new online --rules 6D,H17", "exists"),
        ("table new mine", "--rules"),
        ("table use nowhere", "online"),
        ("settings --bet free", "--bet"),
        ("history import nothing.csv", "nothing.csv"),
        ("shuffle", "--help"),
    ],
)
def test_bad_input(coach, arguments, mention):
    assert_refused(coach(*arguments.split()), mention)


def test_check_prices_a_wrong_cell(coach):
    shipped = (ROOT / "charts" / "online.yaml").read_text()
    Path("edited.yaml").write_text(shipped.replace("18:    S  Ds", "18:    H  Dh"))
    ran = coach("chart", "--table", "edited.yaml", "--check", "--json")
    values = load("reference/online")["ev"]
    first, second = ran.json["wrong"]
    assert (ran.status, first["row"], first["upcard"], first["best"]) == (1, "18", "2", "S")
    assert first["cost"] == pytest.approx(
        values["A,7 v 2"]["stand"] - values["A,7 v 2"]["hit"], abs=1e-7
    )
    assert (first["fallback"], second["fallback"]) == (False, True)
    assert ran.json["house_edge"] > ran.json["best_house_edge"]


@pytest.mark.parametrize(
    ("rules", "count"), [("6D S17 SPL2 LS NDAS", 7), ("6D S17 SPL2 ES OBO", 15)]
)
def test_diff_finds_as_many_changes_as_the_manual_says(coach, rules, count):
    assert (
        len(coach("chart", "--table", "casino", "--diff", rules, "--json").json["changes"]) == count
    )


def test_tables_can_be_made_chosen_and_shown(coach):
    assert coach("table", "new", "Local", "--rules", "2D H17 DAS").status == 0
    coach("table", "use", "local")
    assert chart_in(coach("chart", "--json").json) == reference_chart("double-deck")
    listed = coach("table", "list", "--json").json
    assert listed["current"] == "local"
    assert {table["name"] for table in listed["tables"]} == {*SHIPPED, "local"}
    assumed = coach("table", "show", "online", "--json").json["assumed"]
    assert assumed == ["resplit_aces", "double_split_aces"]


def test_a_table_that_has_gone_is_never_replaced_by_another(coach):
    Path("gone.yaml").write_text("rules: 6D H17")
    coach("table", "use", "gone.yaml")
    Path("gone.yaml").unlink()
    assert_refused(coach("drill"), "gone.yaml", "coach table use")
    assert coach("table", "use", "casino").status == 0


def test_accuracy_is_per_table_and_mastery_carries_over(coach):
    coach("drill", "8,8", "--vs", 6, replies="pp")
    coach("drill", "A7", "--vs", 9, replies="s")
    stats = coach("stats", "--json").json
    assert (stats["answers"], stats["correct"], stats["streak"], stats["best_streak"]) == (
        3,
        2,
        0,
        2,
    )
    assert stats["by_type"]["pairs"]["accuracy"] == stats["by_upcard"]["6"]["accuracy"] == 1
    assert stats["by_action"]["hit"]["correct"] == 0
    assert [leak["command"] for leak in stats["leaks"]] == ["coach drill soft18 --vs 9"]
    assert stats["player_house_edge"] is None
    assert "To estimate yours" in coach("stats").words

    elsewhere = coach("stats", "--table", "casino", "--json").json
    assert elsewhere["answers"] == 0
    assert elsewhere["mastery"]["pairs"]["8"] == ["unseen"] * 4 + ["solid"] + ["unseen"] * 5
    assert elsewhere["mastery"]["soft"]["18"][7] == "missed"
    assert coach("stats", "--table", "casino", "--all-tables", "--json").json["answers"] == 3
    assert coach("stats", "--type", "soft", "--days", 2, "--json").json["answers"] == 1
    assert coach("stats", "--since", "2999-01-01", "--json").json["answers"] == 0


def test_the_players_house_edge(coach):
    coach("exam", "--json", replies=by_the_book())
    perfect = coach("stats", "--json").json
    assert perfect["player_house_edge"] == pytest.approx(perfect["house_edge"], abs=3e-4)

    def insures(line):
        return "insure" if "insure" in line["legal"] else by_the_book()(line)

    coach("history", "reset", "--yes")
    coach("exam", "--json", replies=insures)
    # An ace shows one round in 13, and half a bet then loses about 7.5% at eight decks.
    assert coach("stats", "--json").json["leaks"][0]["cost"] == pytest.approx(
        0.5 * 0.075 / 13, rel=0.05
    )


def test_a_players_text_stays_text(coach):
    name = r'"=cmd|[bold]x[/y]<script>\e[31m"'
    Path("odd.yaml").write_text(f"name: {name}\nrules: 6D H17")
    shown = {
        form: coach("chart", "--table", "odd.yaml", "--format", form).out
        for form in ("text", "csv", "html", "md", "yaml")
    }
    assert "[bold]x[/y]" in shown["text"]
    assert not any("\x1b" in out for out in shown.values())
    assert "<script>" not in shown["html"] + shown["md"]
    assert not any(
        cell.startswith(tuple("=+-@"))
        for row in csv.reader(io.StringIO(shown["csv"]))
        for cell in row
    )
    Path("again.yaml").write_text(shown["yaml"])
    assert (
        coach("table", "show", "again.yaml", "--json").json["title"]
        == "=cmd|[bold]x[/y]<script>\x1b[31m"
    )


@pytest.mark.parametrize("form", ["text", "csv", "md", "html", "yaml"])
def test_a_blank_card_gives_nothing_away(coach, form):
    blank, full = (coach("chart", "--format", form, *more).out for more in (["--blank"], []))
    assert blank.count("Dh") <= 1 < full.count("Dh")
    assert "http" not in full


@pytest.mark.parametrize("columns", [40, 60, 80])
def test_every_report_fits(coach, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    coach("drill", "-n", 60, "--json", replies=always_stand)
    for command in (
        "chart", "chart --check", "chart --diff european", "stats", "table list", "table show",
        "drill --list", "hand 10,6 7", "drill 8,8", "exam", "play",
    ):  # fmt: skip
        ran = coach(*command.split(), replies=["10", "s", "n", "h"])
        assert ran.status == 0
        assert max(len(line.rstrip()) for line in ran.out.splitlines()) <= columns, command
    assert " ".join(reference_chart("online")["hard"]["16"]) in coach("chart").words
