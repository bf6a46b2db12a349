"""Tables with a Charlie, doubling after a hit, free bets or an Australian dealer, end to end."""

import json
from pathlib import Path

import pytest

from tests.helpers import assert_refused, points, value_of

UPCARDS = [*map(str, range(2, 11)), "A"]
ACTIONS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
CHARLIE, DAH, MIXED = "6D S17 5CC", "8D S17 DAH", "6D H17 RSA HSA LS Free Bet DAH 6CC"
TABLES = ("free-bet", "australian", CHARLIE, DAH, MIXED)


def place(cell):
    return cell["section"], cell["row"], cell["upcard"], cell.get("cards"), "free" in cell


def by_the_report(chart, bet="10"):
    """A player who has only the JSON of `coach chart`."""
    by_cards = {place(cell): cell["code"] for cell in chart["by_cards"]}

    def reply(line):
        if line["type"] != "question":
            return {"bet": bet, "choice": "b"}.get(line["type"], "")
        if "decline" in line["legal"]:
            return "decline"
        (total, soft), free = points(line["cards"]), line.get("free", False)
        section, row, upcard = "soft" if soft else "hard", str(total), value_of(line["upcard"])
        if "split" in line["legal"]:
            section, row = "pairs", value_of(line["cards"][0])
        code = (chart["free"] if free else chart)[section][row][UPCARDS.index(upcard)]
        code = by_cards.get((section, row, upcard, len(line["cards"]), free), code)
        return next((ACTIONS[c] for c in code.lower() if ACTIONS[c] in line["legal"]), "stand")

    return reply


@pytest.mark.parametrize("table", TABLES)
def test_a_player_who_follows_the_chart_is_never_wrong(coach, table):
    chart = coach("chart", "-t", table, "--json").json
    player, asked = by_the_report(chart), []
    for command in ("drill -n 40 --play-out", "drill multi-card after-split -n 60", "play -n 150"):
        ran = coach(*command.split(), "-t", table, "--seed", 1, "--json", replies=player)
        assert {verdict["result"] for verdict in ran.of_type("verdict")} == {"correct"}
        asked += ran.of_type("question")
    exam = coach("exam", "-n", 40, "-t", table, "--seed", 1, "--json", replies=player).json
    assert exam["accuracy"] == 1
    assert {line.get("free") for line in asked} == ({True, False} if "free" in chart else {None})


@pytest.mark.parametrize("table", ["free-bet", CHARLIE, DAH])
@pytest.mark.slow
def test_the_course_ends_at_the_chart(coach, table):
    chart = coach("chart", "-t", table, "--json").json
    lessons = coach("learn", "--list", "-t", table, "--json").json["lessons"]
    taught = {place(cell): cell["code"] for lesson in lessons for cell in lesson["cells"]}
    special = {place(cell): cell["code"] for cell in chart["by_cards"]}
    for section, rows in chart.get("free", {}).items():
        for row, codes in rows.items():
            for upcard, free, real in zip(UPCARDS, codes, chart[section][row], strict=True):
                special |= {(section, row, upcard, None, True): free} if free != real else {}
    assert special == {cell: code for cell, code in taught.items() if any(cell[3:])} != {}
    assert lessons[-1]["house_edge"] == pytest.approx(chart["house_edge"], abs=1e-12)

    for lesson in lessons:
        if special := [cell for cell in lesson["cells"] if any(place(cell)[3:])]:
            command = ("learn", lesson["number"], "-t", table, "--seed", 1, "--json")
            ran = coach(*command, replies=by_the_report(chart))
            assert (ran.json["passed"], ran.json["accuracy"]) == (True, 1)
            own = special[0]
            assert sum(
                line.get("free", False) if "free" in own else len(line["cards"]) >= own["cards"]
                for line in ran.of_type("question")
            ) >= (2 if lesson["title"].startswith("Small savings") else 4)


@pytest.mark.parametrize(
    ("table", "words", "usual", "action", "said"),
    [
        (CHARLIE, "2,3,4,6 v 5", "stand", "hit", "One more card makes a Charlie"),
        (CHARLIE, "hard 13 v 2, 3 cards", "stand", "hit", "Hard 13, 3 cards: stand against 3-6"),
        (DAH, "2,3,6 v 6", "hit", "double", "Hard 11: double"),
        ("free-bet", "A,7 v 4 --free", "stand", "double", "takes real money"),
        ("free-bet", "hard 17 v 8, free hand", "stand", "hit", "no better than a loss"),
        ("free-bet", "4,4 v A", "hit", "split", "This split is free"),
    ],
)
def test_the_ordinary_play_is_a_miss_with_a_reason(coach, table, words, usual, action, said):
    advice = coach("hand", *words.split(), "--played", usual, "-t", table, "--json").json
    assert (advice["action"], advice["cost"] > 0) == (action, True)
    assert said in " ".join(advice["reasons"])


def test_a_special_miss_is_its_own_item_and_survives_an_export(coach):
    play = ("play", "-t", "free-bet", "--cards", "7,8,7,10,10,10", "--json")
    ran = coach(*play, replies=["10", "p", "s", "s"])
    assert [verdict["result"] for verdict in ran.of_type("verdict")][1:] == ["correct", "wrong"]
    stats = coach("stats", "-t", "free-bet", "--json").json
    (leak,) = stats["leaks"]
    assert (place(leak), leak["play"]) == (("hard", "17", "8", None, True), "hit")
    for name in ("all.csv", "all.jsonl"):
        coach("history", "export", name)
        coach("history", "reset", "--yes")
        coach("history", "import", name)
        assert coach("stats", "-t", "free-bet", "--json").json == stats
    again = coach("drill", "mistakes", "-t", "free-bet", "--json").lines[0]
    assert (points(again["cards"]), again["upcard"], again["free"]) == ((17, False), "8", True)


@pytest.mark.parametrize("form", ["yaml", "csv", "md", "json"])
@pytest.mark.parametrize("table", [DAH, MIXED])
def test_special_plays_read_back_as_they_were_written(coach, home, table, form):
    coach("table", "new", "mine", "--rules", table)
    file, row = home / "tables" / "mine.yaml", "Hard 20 (4 cards or more)"
    file.write_text(f"{file.read_text()}    {row}: {'H ' * 10}")
    edited = coach("chart", "-t", "mine", "--json").json
    wrong = coach("chart", "-t", "mine", "--check", "--json").json["wrong"]
    assert {(cell["row"], cell["cards"] >= 4) for cell in wrong} == {("20", True)}

    how = ("--json",) if form == "json" else ("--format", form)
    Path(f"card.{form}").write_text(coach("chart", "-t", "mine", *how).out)
    new = ("table", "new", "copy", "--rules", table, "--chart", f"card.{form}", "--force", "--json")
    assert coach(*new).json["wrong"] == wrong
    names = {"name": "copy", "title": "copy"}
    assert coach("chart", "-t", "copy", "--json").json == edited | names
    coach(*new, "--repair")
    assert coach("chart", "-t", "copy", "--check").status == 0


def test_a_card_without_them_gets_them_from_the_solver(coach):
    card = coach("chart", "-t", "free-bet", "--format", "csv").out
    Path("plain.csv").write_text(card.partition("Special")[0])
    made = coach("table", "new", "x", "--rules", "6D H17 RSA Free Bet", "--chart", "plain.csv")
    assert "leaves out the special plays" in made.words
    ours, shipped = (coach("chart", "-t", name, "--json").json for name in ("x", "free-bet"))
    assert ours["free"] == shipped["free"]

    Path("whole.csv").write_text(card)
    elsewhere = coach("table", "new", "y", "--rules", "6D H17", "--chart", "whole.csv")
    assert_refused(elsewhere, "whole.csv, line", "Free hard 14", "goes by totals")


def test_the_lines_under_the_chart_are_on_the_printed_card_too(coach):
    for form in ("text", "html"):
        said = coach("chart", "-t", CHARLIE, "--format", form).words
        assert "With 4 cards" in said
        assert "hit hard 17 against 9, 10 or an ace" in said
    assert len(coach("chart", "-t", CHARLIE).out.splitlines()) <= 30
    assert "two-card hard 10 or 11" in coach("chart", "-t", "6D H17 D10 Free Bet").words
    assert coach("chart", "-t", "australian", "--json").json["by_cards"] == []


@pytest.mark.parametrize(
    ("rules", "version"),
    [("", 1), ("OBBO", 3), ("DHARD", 3), ("7CC", 3), ("DAH", 3), ("P22", 3), ("FREE NP22", 3)],
)
def test_only_a_file_with_a_rare_rule_has_the_new_version(coach, rules, version):
    text = coach("chart", "-t", f"8D S17 {rules}", "--format", "yaml").out
    assert text.startswith(f"version: {version}\n")
    assert ("charlie" in text) == (rules == "7CC")


def test_counting_works_or_says_why_not(coach):
    for table, why in ((CHARLIE, "number of cards"), (DAH, "number of"), ("free-bet", "is free")):
        for command in ("chart --indices", "play --counting", "odds --counting", "drill indices"):
            assert_refused(coach(*command.split(), "-t", table), why, "casino")
    indices = coach("chart", "--indices", "-t", "australian", "--json").json["indices"]
    assert [i["index"] for i in indices if i["section"] == "insurance"] == [3]


@pytest.mark.parametrize(
    "game", ["Spanish 21", "blackjack-switch", "PONTOON", "6D Double Exposure"]
)
def test_another_game_is_refused_by_name(coach, game):
    for command in (("chart", "-t"), ("table", "new", "x", "--rules")):
        assert_refused(coach(*command, game), "another game", "differ from coach's charts")


def test_a_table_may_not_be_named_for_another_game_but_may_share_a_word_with_it(coach):
    assert_refused(coach("table", "new", "Spanish 21", "--rules", "6D H17"), "another game")
    assert coach("table", "new", "Spanish Springs", "--rules", "6D H17").status == 0
    assert coach("chart", "-t", "spanish springs").status == 0


def test_free_bet_by_name_and_free_alone(coach):
    assert coach("table", "use", "Free Bet", "--json").json["current"] == "free-bet"
    for command in (("table", "use"), ("chart", "-t"), ("table", "new", "x", "--force", "--rules")):
        doubted, meant = (coach(*command, f"8D S17 FREE {more}", "--json") for more in ("", "NP22"))
        assert ("Did you mean Free Bet" in doubted.err, meant.err) == (True, "")
        assert json.loads(doubted.out)["shorthand"] == "8D S17 DAS NS 3:2 FREE"


@pytest.mark.parametrize(
    ("words", "table", "mention"),
    [
        ("17 8 --free", "casino", "no free bets"),
        ("10,K 6 --free", "free-bet", "tens is never free"),
        ("2,2,2,2,2,2 6", CHARLIE, "5 cards or fewer"),
        ("hard 5 v 6, 4 cards", CHARLIE, "4 cards"),
    ],
)
def test_a_hand_that_cannot_be(coach, words, table, mention):
    assert_refused(coach("hand", *words.split(), "-t", table), mention)
