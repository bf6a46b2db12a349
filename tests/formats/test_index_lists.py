"""A player's list of indices reads the same however it was kept, or names the line at fault."""

import re
from pathlib import Path

import pytest

from tests.helpers import assert_refused, load

RULES = ("--rules", "6D S17 DAS LS")
MEANT = {
    ("insurance", None, "A", 3, "insure", "decline"),
    ("hard", "16", "10", 0, "stand", "hit"),
    ("hard", "15", "10", 4, "stand", "hit"),
    ("pairs", "10", "5", 5, "split", "stand"),
    ("soft", "19", "6", 1, "double", "stand"),
    ("hard", "13", "2", 0, "stand", "hit"),
    ("hard", "14", "10", 3, "surrender", "hit"),
}
LISTS = {
    "typed": """My indices, 2026
        1. Insurance: +3
        2. 16 vs. 10: stand at 0
        3. 15 v T: stand 4+
        # not sure of this one
        4. T,T vs 5 - split at +5
        5. A,8 v 6  double down if TC >= 1
        6. Hit 13 against 2 at -1 or lower.
        Fab 4
        14 v 10 +3""",
    "bare": "S17 only\n6 decks\nins 3\n16 10 0\n15 10 4\n10 10 5 5\nA8 6 1\n13 2 -1-\n14 10 3",
    "bare commas": "Insurance,A,3\n16,10,0\n15,10,+4\n10,10,5,5\nA,8,6,1\n13,2,0\n14,10,3",
    "a book's hit": """Hand;Upcard;Index;Play
        Insurance;A;3;Take
        16;10;0;Stand
        15;10;4;S
        10,10;5;5;Split
        Soft 19;6;1;Double
        13;2;-1 or lower;Hit
        14;10;3;Surrender""",
    "columns in another order": """#,True count,Dealer,Action,Player hand,Notes
        1,3.0,A,,Insurance,"the best, by far"
        2,0,10,stand,16,
        3,4,10,stand,15,
        4,5,5,split,"10,10",draws heat
        5,1,6,double,"A,8",
        6,0,2,stand,13,
        7,3,10,surrender,14""",
    "markdown": """| Order | Play | Index |
        |--:|---|---|
        | 1 | Insurance | +3 |
        | 2 | 16 Vs. 10 | +0 |
        | 3 | 15 Vs. 10 | +4 |
        | 4 | 10,10 Vs. 5 | +5 |
        | 5 | A,8 Vs. 6 | +1 |
        | 6 | 13 Vs. 2 | 0 |
        | 7 | 14 Vs. 10 | +3 |""",
    "a chart": """Hard,2,3,4,5,6,7,8,9,10,A
        16,S,S,S,S,S,H,H,H,0+,H
        15,S,S,S,S,S,H,H,H,4+,H
        13,-1-,S,S,S,S,H,H,H,H,H
        Soft,2,3,4,5,6,7,8,9,10,A
        19,,,,,1+,,,,,
        Pairs,2,3,4,5,6,7,8,9,10,A
        10,10,N,N,N,5+,N,N,N,N,N,N
        Surrender,9,10,A
        14,,3+,
        Insurance,3+""",
    "a chart in text": """    2  3  4  5  6  7  8  9  10  A
        16   -  -  -  -  -  -  -  -  0   -
        15   -  -  -  -  -  -  -  -  S4  -
        14   -  -  -  -  -  -  -  -  R3+ -
        13   0  -  -  -  -  -  -  -  -   -
        A,8  -  -  -  -  1  -  -  -  -   -
        T,T  -  -  -  5  -  -  -  -  -   -
        insurance at 3""",
}


def imported(coach, text, *options):
    Path("mine.txt").write_text("\n".join(line.strip() for line in text.splitlines()))
    return coach("table", "new", "mine", *RULES, "--indices", "mine.txt", "--force", *options)


def plays(listed):
    names = ("section", "row", "upcard", "index", "at_or_above", "below")
    return {tuple(play[name] for name in names) for play in listed if play.get("in_use", True)}


@pytest.mark.parametrize("layout", LISTS)
def test_every_layout_gives_the_same_plays_and_the_table_then_has_them(coach, layout):
    ran = imported(coach, LISTS[layout], "--json")
    assert (ran.err, plays(ran.json["indices"]), ran.json["wrong_indices"]) == ("", MEANT, [])
    assert plays(coach("chart", "--indices", "-t", "mine", "--json").json["indices"]) == MEANT


def test_the_published_plays_need_only_their_counts(coach):
    published = load("counting")["published_indices"]["plays"]
    hands = [f"{p['row']},{p['row']}" if p["section"] == "pairs" else p["row"] for p in published]
    lines = [
        f"{hand}\t{play['upcard']}\t{play['index']}" if hand else f"Insurance\t\t{play['index']}"
        for hand, play in zip(hands, published, strict=True)
    ]
    assert plays(imported(coach, "\n".join(lines), "--json").json["indices"]) == plays(published)


@pytest.mark.parametrize("form", ["csv", "md", "yaml"])
def test_our_own_printed_list_reads_back(coach, form):
    chart = ("chart", "--indices", "-t", RULES[1])
    Path(f"ours.{form}").write_text(coach(*chart, "--format", form).out)
    ran = coach("table", "new", "mine", *RULES, "--indices", f"ours.{form}", "--json")
    assert plays(ran.json["indices"]) == plays(coach(*chart, "--json").json["indices"])


def test_it_says_what_the_solver_settled_what_differs_and_what_that_costs(coach):
    text = "Old notes\n13 v 2: hit -1\n12 v 3: stand at +7\n16 v 10: stand at 0"
    found, said = imported(coach, text, "--json").json, imported(coach, text).words
    assert [play["row"] for play in found["indices"] if play["settled"]] == ["13"]
    ((wrong,), titles) = found["wrong_indices"], found["passed_over"]
    assert (wrong["row"], wrong["best"], titles) == ("12", 2, ["Old notes"])
    listed = coach("chart", "--indices", "-t", RULES[1], "--json").json["indices"]
    worth = next(p["gain"] for p in listed if (p["row"], p["upcard"]) == ("12", "3"))
    assert 0.5 * worth < wrong["cost"] < worth  # few hands come at +7 or more
    assert "hard 13 v 2* -1 stand hit" in said
    assert f"Yours costs ${1000 * wrong['cost']:.2f} per 100 rounds" in said
    assert "starting with insurance" in said
    imported(coach, text, "--repair")
    assert coach("chart", "--check", "-t", "mine").status == 0


def test_a_list_is_for_the_system_given(coach):
    found = imported(coach, "insurance: 3\n16 v 10: RC -7", "--system", "KO", "--json").json
    assert (found["system"], found["wrong_indices"]) == ("ko", [])
    assert coach("chart", "--indices", "-t", "mine", "--json").json["balanced"] is False


def test_or_for_the_one_in_its_title_and_a_running_count_is_not_taken_for_a_true_one(coach):
    assert imported(coach, "Hi-Opt II indices\ninsurance: 5", "--json").json["system"] == "hi-opt-2"
    assert imported(coach, "A book of plays\ninsurance: 3", "--json").json["system"] == "hi-lo"
    assert_refused(imported(coach, "insurance 3\n16 v 10 stand RC > 0"), "line 2", "true count")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("12 v 4: 0-", [("4", 0, "stand")]),
        ("12,4,0,Hit", [("4", 0, "stand")]),
        ("12 v 4: hit at 0 or lower", [("4", 1, "stand")]),
        ("15 v 10: 0-", [("10", 0, "surrender")]),
        ("Stand on 16 against a 10 at 0", [("10", 0, "stand")]),
        ("Double 11 against a 1", [("A", 1, "double")]),
        ("13 v 2 - -1 - stand", [("2", -1, "stand")]),
        ("Fab 4\ninsurance: 2-", [("A", 3, "insure")]),
        ("99 v A SP 3+", [("A", 3, "split")]),
        ("A,8 vs 5/6 (+1)", [("5", 1, "double"), ("6", 1, "double")]),
        ("16 v 9: R -1 / S 5", [("9", -1, "surrender"), ("9", 5, "stand")]),
    ],
)
def test_lines_as_cards_and_books_have_them(coach, text, meant):
    found = imported(coach, text, "--json").json["indices"]
    assert sorted((play["upcard"], play["index"], play["at_or_above"]) for play in found) == meant


@pytest.mark.parametrize(
    "line",
    [
        "banana",
        "16 v Z: 3",
        "12 v 3",
        "12 v 3: 1.5",
        "12 v 3: split at 2",
        "25 v 3: 2",
        "20 v 6: 1",
        "16 v 10: stand at 2",
        "12,3,2,whenever",
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_nothing_is_saved(coach, line):
    assert_refused(imported(coach, f"16 v 10: 0\n{line}\n12 v 2: 3"), "mine.txt, line 2")
    assert_refused(coach("chart", "-t", "mine"), "no table")


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("16 v Z: 3\n12 v 2: 3", "line 1"),
        ("16,Z,3\n12,2,3", "line 1"),
        ("Hand,2,3,,5,6,7,8,9,10,A\n12,3,2,0,-2,-1,,,,,", "line 2"),
        ("Dealer,Hand,Mood\n3,9,1", "'Mood'"),
        ("Just a title", "No line"),
        ("Hand,Upcard,Index,H17\n16,10,0,1", "'H17'"),
        ("Upcard,Hand,Index\n5,10,10,5", "line 2"),
        (",2,3,4,5,6,7,8,9,10,A\n12,3,2,soon,,,,,,,", "line 2"),
        (",2,3,4,5,6,7,8,9,10,A\n10,10,,,,5,4", "quotes"),
        ("2 3 4 5 6 7 8 9 10 A\n12 3 2 0", "each empty cell"),
    ],
)
def test_other_refusals(coach, text, mention):
    assert_refused(imported(coach, text), mention, " v ")


@pytest.mark.parametrize(
    ("rules", "mention"), [("6D S17", "no surrender"), ("6D S17 CSM", "every")]
)
def test_a_list_that_does_not_fit_the_table(coach, rules, mention):
    Path("mine.txt").write_text("14 v 10: surrender at 3")
    assert_refused(
        coach("table", "new", "mine", "--rules", rules, "--indices", "mine.txt"), mention
    )


def said(found):
    return sorted(
        f"{play['at_or_above']} {play['section']} {play['row']} v {play['upcard']} {play['index']}"
        for play in found["indices"]
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "Surrender\n15 v 9 +2\n15 v 10 0\n\n16 v 9 +5\n10 v A +4",
            "double hard 10 v A 4|stand hard 16 v 9 5|"
            "surrender hard 15 v 10 0|surrender hard 15 v 9 2",
        ),
        (
            "Fab 4\n15 v 9 +2\nInsurance +3\n16 v 10 0",
            "insure insurance None v A 3|stand hard 16 v 10 0|surrender hard 15 v 9 2",
        ),
        (
            "### Late surrender\n15 v A +1\n### The Illustrious 18 (shoes)\n15 v 10 +4",
            "stand hard 15 v 10 4|surrender hard 15 v A 1",
        ),
        (
            "# Surrenders\n15 v A +1\n# Whatever is left\n16 v 10 0",
            "stand hard 16 v 10 0|surrender hard 15 v A 1",
        ),
        (
            "Soft\n19 v 6 +1\n\n19 v 5 +1\n16 v 10: stand at 0\n9 v 2 +1",
            "double hard 9 v 2 1|double soft 19 v 5 1|double soft 19 v 6 1|stand hard 16 v 10 0",
        ),
        ("## Risky soft doubles\n18 v 2: double at +1", "double soft 18 v 2 1"),
        ("Pairs\n\n9 v 7 +3\n\n10 v 6 +4", "split pairs 10 v 6 4|split pairs 9 v 7 3"),
        (
            "Hand,Index,Basic strategy,Deviation\n13 v 3,-2,Stand,Hit\n12 v 6,-1,Stand,Hit",
            "stand hard 12 v 6 -1|stand hard 13 v 3 -2",
        ),
        ("13 v 2 hit -2", "stand hard 13 v 2 -1"),
        ("13 v 2: hit at -1", "stand hard 13 v 2 0"),
        ("8 v 2: double at +13", "double hard 8 v 2 13"),
        ("__Insurance or even money:__ take at +3", "insure insurance None v A 3"),
        ("**Insurance / Even money**: yes, 3+", "insure insurance None v A 3"),
        ("Hand;Dealer;TC;Action\nA,8;6;1;Double / Stand", "double soft 19 v 6 1"),
        (
            'Hand,Upcard,Index,Notes\n12,2,3,"so easy\n\n9,2,1 to forget"\n12,3,2,',
            "stand hard 12 v 2 3|stand hard 12 v 3 2",
        ),
        ("|No.|Play|Index|Deviation|\n|7|9 vs 7|+3|Double (otherwise hit)|", "double hard 9 v 7 3"),
        ("#NOTE!\n#16 v 10: stand at 0\n12 v 3: stand at +2", "stand hard 12 v 3 2"),
        ("| Scenario | Action | TC |\n| 12 vs 3 | Stand | +2 |", "stand hard 12 v 3 2"),
        (
            "Your hand vs dealer,Default play,Index play,Count threshold\n"
            "12 v 3,Hit,Stand,2 or more",
            "stand hard 12 v 3 2",
        ),
    ],
)
def test_a_list_is_saved_as_the_plays_that_it_says(coach, text, meant):
    assert said(imported(coach, text, "--json").json) == meant.split("|")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Surrender\n14 v 10 +3\n10 v 10 +4", "no index play to surrender on hard 10 v 10"),
        ("Surrender\n14 v 10 +3\n16 v 9 +5", "far from coach's index to surrender"),
        ("\n\n14 v 10 +11", "far from coach's index to surrender"),
        ("\n\n18 v A: hit at -7", "above or below"),
        ("\n\n8 v 2: hit below +13", "what to do on hard 8 v 2 when you do not hit"),
        ("\n\n10 v 9: hit at +3 or more", "what to do on hard 10 v 9 when you do not hit"),
        ("Hand,Upcard,Index\n12,3,2\n13,2,(1)", "could mean -1, as in a spreadsheet, or +1"),
        (",2,3,4,5,6,7,8,9,10,A\n\n13,(1),,,,,,,,,", "could mean -1"),
        ("Hand,Upcard,Index\n12,3,2\n#DIV/0!,10,0", "'#DIV/0!' is a spreadsheet's error"),
        ('Hand,Upcard,Index\n12,3,2\n"#N/A",10,0', "'#N/A' is a spreadsheet's error"),
        (
            ",2,3,4,5,6,7,8,9,10,A\n12,3,2,,,,,,,,\n#NAME?,-1,,,,,,,,,",
            "'#NAME?' is a spreadsheet",
        ),
        ('Hand,Upcard,Index,Notes\n\n12,3,2,"oops\n12,2,3,', "never closed"),
        ("\n\n12 v 3: stand", "has no count"),
        ("\n\n12 v 3: stand at 1.5", "not a play and a whole count"),
        ("\n\n25 v 3: 2", "'25' is not a row"),
        ("\n\n12 v Z: 2", "'z' is not an upcard"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause_and_shows_a_line_that_would_do(coach, text, cause):
    ran = imported(coach, text)
    assert_refused(ran, "mine.txt, line 3", cause)
    example = re.search(r"like (.* at [-+]?\d+( or more, else hit)?)", ran.err)[1]
    assert imported(coach, example).status == 0


def test_a_list_that_names_two_systems_is_refused_with_the_option_that_settles_it(coach):
    ran = imported(coach, "# Hi-Lo\n12 v 3 +2\n# KO\n12 v 2 +4")
    assert_refused(ran, "mine.txt, line 3", "counting system KO", "such as --system ko")


def test_a_hand_that_may_or_may_not_be_under_its_heading_is_refused(coach):
    assert_refused(imported(coach, "Pairs\n10 v 6 +4\n\n9 v 7 +3"), "9,9 v 7", "hard 9 v 7")


def test_a_system_is_named_by_a_markdown_title_too(coach):
    assert imported(coach, "# My KO plays\n12 v 2 +4", "--json").json["system"] == "ko"


def shipped(coach, rules, *options):
    return coach("table", "new", "x", "--rules", rules, "--indices", "illustrious-18", *options)


def test_the_shipped_list_is_the_published_one_and_always_for_hi_lo(coach):
    coach("settings", "--system", "zen")
    found = shipped(coach, RULES[1], "--json").json
    published = plays(load("counting")["published_indices"]["plays"])
    assert (plays(found["indices"]), found["system"]) == (published, "hi-lo")
    assert (found["wrong_indices"], found["not_for_this_table"]) == ([], [])
    assert_refused(
        shipped(coach, RULES[1], "--force", "--system", "ko"), "only with the counting system Hi-Lo"
    )


def test_a_shipped_play_that_does_not_apply_is_left_out_and_named(coach):
    assert "here: double hard 10 v 10;" in shipped(coach, "6D S17 DAS ENHC").words
    found = shipped(coach, "6D S17 DAS ENHC", "--force", "--json").json
    assert len(found["indices"]) + len(found["not_for_this_table"]) == 18
    assert "double hard 10 v 10 4" not in said(found)
