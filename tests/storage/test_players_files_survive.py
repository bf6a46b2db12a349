"""What a player wrote or chose outlives an edit, a second writer and a crash."""

import json
import os
import re
from functools import partial
from pathlib import Path
from random import Random

import pytest

from coach.game.rulebook import rules_as_json
from coach.game.shorthand import shorthand
from tests.forking import start, status_of
from tests.helpers import assert_refused, chart_in, random_rules
from tests.storage.mishaps import die_at_write, write_slowly
from tests.terminal import unix_only

BY_HAND = """# By the cashier's cage.
rules:
  Decks: 6   # the dealer told me
  dealer_hits_soft_17: no
  surrender: late
"""
BETS = ("--bets", "0=10,2=40,4=100")
GAME = "6D S17 DAS LS 3:2; 75.0% dealt; $5 to $500; tags:-1.1.1.1.1.1.0.0.0.-1"


@pytest.fixture
def mine(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "mine.yaml").write_text(BY_HAND)
    return home / "tables" / "mine.yaml"


def edit(coach, rules, *options):
    ran = coach("table", "edit", "mine", "--rules", rules, *options)
    assert (ran.status, ran.err) == (0, "")
    return ran


def save(coach, *bets, table="mine"):
    return coach("odds", "--counting", "-t", table, *bets, "--save")


def bets_at(coach, table="mine"):
    found = coach("chart", "--indices", "-t", table, "--json").json["bets"]
    return [float(bet["amount"]) for bet in found]


def copy_named(ran):
    return Path(re.search(r"kept as (.*)", ran.out)[1])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edit_changes_only_what_it_must_and_keeps_a_copy(coach, mine, newline):
    mine.write_text(BY_HAND, newline=newline)
    ran = edit(coach, "8D, $25 min")
    expected = BY_HAND.replace("6  ", "8  ") + "  min_bet: 25\n"
    assert mine.read_bytes().decode() == expected.replace("\n", newline)
    assert copy_named(ran).read_text() == BY_HAND


@pytest.mark.parametrize(
    ("change", "line"),
    [("$25 min", "6d h17, minimum bet $25"), ("S17, 60% dealt", "6D S17 DAS NS 3:2, 60% dealt")],
)
def test_rules_in_shorthand_stay_on_one_line(coach, mine, change, line):
    mine.write_text("rules: 6d h17  # from the placard\n")
    edit(coach, change)
    assert mine.read_text() == f'rules: "{line}"  # from the placard\n'


def test_a_rule_that_is_now_known_loses_its_mark(coach, home):
    coach("table", "edit", "casino", "--rules", "$10 min")
    file = home / "tables" / "casino.yaml"
    before = file.read_text().splitlines()
    coach("table", "edit", "casino", "--rules", "LS")
    after = file.read_text().splitlines()
    assert [line for line in after if line not in before] == ["  surrender: late"]
    assert len(after) == len(before) - 1  # its line in the list


@pytest.mark.parametrize("seed", range(3))
def test_new_rules_change_the_chart_in_place_between_the_comments(coach, mine, seed):
    coach("table", "new", "mine", "--rules", "6D S17 DAS", "--force")
    lines = [f"{line}  # note {n}" for n, line in enumerate(mine.read_text().splitlines())]
    mine.write_text("\n".join(lines))
    rules = random_rules(Random(seed), rare=True)
    words = ", ".join(
        f"{key.replace('_', ' ')}: {str(value).lower()}"
        for key, value in rules_as_json(rules).items()
        if isinstance(value, bool)
    )
    table = edit(coach, f"{shorthand(rules)}, {words}", "--json").json
    text = mine.read_text()
    assert sorted(map(int, re.findall(r"# note (\d+)", text))) == list(range(len(lines)))
    assert re.search(r"(?m)^  decks: \d  # note", text)
    ours, solved = (coach("chart", "-t", t, "--json").json for t in ("mine", table["shorthand"]))
    assert (chart_in(ours), ours["by_cards"]) == (chart_in(solved), solved["by_cards"])


def test_a_file_that_cannot_be_edited_in_place_still_keeps_its_comments(coach, mine):
    report = coach("chart", "-t", "free-bet", "--json").json
    mine.write_text(f"# As coach gave it.\n{json.dumps(report)}\n")
    assert edit(coach, "NFREE NP22", "--json").json["wrong"] == []
    assert mine.read_text().startswith("# As coach gave it.\n")
    assert coach("chart", "-t", "mine", "--check").status == 0


def test_indices_that_an_edit_or_a_new_table_removes_are_in_the_copy(coach, mine):
    for command in (("edit", "mine", "--rules", "RSA"), ("new", "mine", "--rules", "2D H17")):
        mine.write_text(f"{BY_HAND}indices:\n  12 v 3: stand at +2\n")
        ran = coach("table", *command, "--force")
        assert ("12 v 3" in mine.read_text(), "12 v 3" in copy_named(ran).read_text()) == (
            False,
            True,
        )


def test_a_file_that_an_export_replaces_is_copied_first(coach):
    Path("notes.csv").write_text("my notes")
    assert copy_named(coach("history", "export", "notes.csv", "--force")).read_text() == "my notes"


def test_saved_bets_follow_the_table_and_the_edit_says_what_they_risk(coach, mine):
    def needed():
        odds = coach("odds", "--counting", "-t", "mine", "--json").json["tables"][0]
        return f"${float(odds['bankroll_needed']):,.0f}"

    save(coach, *BETS)
    assert "bets of $10-$100 are kept." in edit(coach, "$10-$300").words
    before, said = needed(), edit(coach, "85% dealt").words
    assert f"they now need a bankroll of {needed()}. It was {before}." in said
    assert bets_at(coach) == [10, 40, 100]
    assert "not shown to win" in edit(coach, "CSM").words
    edit(coach, "85% dealt")
    assert "no longer fit, since mine takes only $25 to $300" in edit(coach, "$25 min").words
    assert "saved bets are for a table with other" in coach("play", "--counting", "-t", "mine").err


def test_an_edit_leaves_the_bets_of_another_table_alone(coach, mine):
    coach("table", "new", "other", "--rules", "6D S17 DAS LS $10-$500")
    save(coach, "--bets", "0=15,3=150", table="other")
    save(coach, *BETS)
    assert "no longer apply, because you saved others" in edit(coach, "$10 min").words
    assert bets_at(coach, "other") == [15, 150]


def test_saving_bets_or_settings_keeps_the_comments(coach, mine, home):
    bets = f'# For March.\nbets:\n  "{GAME}": 0=10,3=80  # too timid?\n'
    (home / "bets.yaml").write_text(bets)
    (home / "settings.yaml").write_text("version: 2\nbet: 15  # all that I can spare\n")
    assert copy_named(save(coach, *BETS)).read_text() == bets
    assert (home / "bets.yaml").read_text() == bets.replace("0=10,3=80", BETS[1])
    coach("settings", "--bet", 20)
    assert "bet: 20.00  # all that I can spare\n" in (home / "settings.yaml").read_text()


def test_a_bad_line_for_another_game_stops_nothing_and_stays(coach, mine, home):
    (home / "bets.yaml").write_text("bets:\n  another game: 0=ten\n")
    assert (save(coach, *BETS).status, bets_at(coach)) == (0, [10, 40, 100])
    assert "0=ten" in (home / "bets.yaml").read_text()


@pytest.mark.parametrize(
    "damage", [f'"{GAME}": 0=ten', f'"{GAME}": 0=10\n  "{GAME}": 0=20', '"no end', "\0"]
)
def test_damaged_bets_are_named_with_a_way_out_that_works(coach, mine, home, damage):
    other = f'"{GAME.replace("75.0", "80.0")}": 0=15,3=150  # Fridays'
    (home / "bets.yaml").write_text(text := f"bets:\n  {other}\n  {damage}\n")
    assert_refused(ran := coach("play", "--counting", "-t", "mine"), "--bets none --save")
    assert "workbook" not in ran.err
    assert coach("play", "--counting", "-t", "mine", *BETS).status == 0
    assert copy_named(save(coach, "--bets", "none")).read_text() == text
    assert coach("play", "--counting", "-t", "mine").status == 0
    assert other in (home / "bets.yaml").read_text()


@unix_only
def test_a_name_that_would_not_read_back_is_not_saved(coach):
    for name in (os.fsdecode(b"caf\xe9.yaml"), "trailing.yaml "):
        Path(name).write_text(BY_HAND)
        assert_refused(coach("table", "use", name))
        assert coach("settings", "--json").json["table"] == "online"


def plan_minutes(coach, home, text):
    coach("trip", "2099-06-01")
    (home / "trip-plan.yaml").write_text(f"{text}\ntrip: 2099-06-01\nuntil: 2099-05-01\n")
    return coach("settings", "--json").json["minutes_a_day"]


@pytest.mark.parametrize("minutes", [99999, "9" * 400, -3], ids=["huge", "endless", "negative"])
def test_a_plan_of_impossible_minutes_is_made_afresh(coach, home, minutes):
    assert plan_minutes(coach, home, "minutes: 12") == 12
    assert plan_minutes(coach, home, f"minutes: {minutes}") == 5


def test_a_newer_plan_is_left_alone(coach, home):
    plan_minutes(coach, home, "version: 9\nsittings: 2")
    before = (home / "trip-plan.yaml").read_text()
    coach("drill", "8,8", replies="p")
    coach("history", "reset", "--yes")
    assert (home / "trip-plan.yaml").read_text() == before


def survives(moment, *arguments):
    """Whether the command ends before the moment at which it is to be killed."""
    return status_of(start(*arguments, prepare=partial(die_at_write, moment))) == 0


def test_two_writers_at_once_both_keep_their_change(coach, mine):
    tables = ("mine", "6D S17 DAS LS $10-$500")
    commands = [("odds", "--counting", "-t", table, *BETS) for table in tables]
    for command in commands:
        coach(*command)  # so that neither is held up by simulating
    for pair in (
        [(*command, "--save") for command in commands],
        [("settings", "--bet", "25"), ("settings", "--hide-totals")],
    ):
        writers = [start(*command, prepare=write_slowly) for command in pair]
        assert [*map(status_of, writers)] == [0, 0]
    settings = coach("settings", "--json").json
    assert [bets_at(coach, table) for table in tables] == [[10, 40, 100]] * 2
    assert (settings["bet"], settings["totals"]) == ("25.00", False)


@unix_only
def test_an_edit_killed_at_any_write_leaves_the_old_table_or_the_new_with_its_bets(coach, mine):
    save(coach, *BETS)
    seen = []
    for moment in range(1, 99):
        mine.write_text(BY_HAND)
        if survives(moment, "table", "edit", "mine", "--rules", "$10 min"):
            break
        assert bets_at(coach) == [10, 40, 100]
        seen.append(mine.read_text().removeprefix(BY_HAND))
    assert set(seen) == {"", "  min_bet: 10\n"}


@unix_only
def test_a_save_killed_at_any_write_leaves_the_old_bets_or_the_new(coach, mine):
    command = ("odds", "--counting", "-t", "mine", "--bets", "0=10,2=50")
    coach(*command)  # so that the save is not held up by simulating
    seen = set()
    for moment in range(1, 99):
        save(coach, *BETS)
        if survives(moment, *command, "--save"):
            break
        seen.add(tuple(bets_at(coach)))
    assert seen == {(10, 40, 100), (10, 50)}


def test_play_says_when_the_saved_bets_are_for_another_depth(coach):
    def is_warned(*options):
        return "another shuffle point" in coach("play", "--counting", *options, replies="q").err

    deeper = "6D S17 DAS SPL2 LS 80%"
    assert not is_warned("-t", "casino")
    coach("odds", "--counting", "-t", deeper, "--bets", "0=10,2=50", "--save")
    assert is_warned("-t", "casino")
    assert not is_warned("-t", deeper)
    assert not is_warned("-t", "casino", "--system", "ko")
