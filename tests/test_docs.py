"""The manual's commands run, its samples are real, and nothing is left out of it."""

import doctest
import os
import re
import shlex
from importlib import import_module
from pathlib import Path
from typing import is_typeddict

import pytest
import shellingham
import typer

from coach.cli.app import app
from coach.game.rulebook import RULES_BY_KEY
from tests import manual
from tests.bench import NAMES as BENCHMARKS
from tests.helpers import ROOT, always_stand
from tests.manual import PAGES, blocks


def run_line(coach, line):
    """Run a line of shell, which may pipe replies in or send the output to a file."""
    feeder, _, command = line.rpartition(" | ")
    command, _, file = command.partition(" > ")
    replies = shlex.split(feeder)[1].removesuffix(r"\n").split(r"\n") if feeder else ()
    program, *arguments = shlex.split(command, comments=True)
    assert program == "coach", line
    ran = coach(*arguments, replies=replies)
    assert ran.status == 0, (line, ran.err)
    if file:
        Path(file).write_text(ran.out, encoding="utf-8")
    return ran.out


def assert_up_to_date(page, expected):
    if os.environ.get("COACH_TEST_SNAPSHOTS") == "write":
        PAGES[page].write_text(expected, encoding="utf-8")
    assert manual.read(page) == expected


# This page shows a counter's odds, so their simulation must run to its full length.
WITH_FULL_SIMULATIONS = pytest.param("interfaces.md", marks=pytest.mark.precise)


@pytest.mark.parametrize("page", [*sorted(set(PAGES) - {"interfaces.md"}), WITH_FULL_SIMULATIONS])
@pytest.mark.slow
def test_a_pages_commands_run_and_its_samples_are_what_they_print(coach, clock, home, page):
    json_samples = manual.JsonSamples()

    def run_block(block):
        lines = block["commands"].splitlines()
        # .ci/run runs the README's two commands that install coach.
        outputs = [
            run_line(coach, line) for line in lines if not line.startswith("python3 -m venv")
        ]
        if block["language"] == "json":
            documents = "".join(output for output in outputs if output.startswith("{"))
            documents = documents.replace(str(home), "~/coach")
            documents = re.sub(r"history-[\d-]+", "history-DATE", documents)
            return manual.with_sample(block, json_samples.of(documents))
        if block["language"] == "text":
            return manual.with_sample(block, manual.trimmed("".join(outputs)))
        return block[0]

    def redraw(picture):
        return manual.with_sample(picture, manual.picture(picture["name"]))

    expected = manual.COMMANDS_AND_SAMPLE.sub(run_block, manual.read(page))
    assert_up_to_date(page, manual.PICTURE.sub(redraw, expected))


CODE_IN_SENTENCES = {code for page in PAGES for code in manual.code_in_sentences(page)}


@pytest.mark.slow
def test_the_commands_in_the_manuals_sentences_run(coach, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):  # where completion is installed
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(shellingham, "detect_shell", lambda: ("bash", "bash"))
    coach("table", "use", "casino")
    coach("settings", "--pace", "none")  # so that any right answer is among the slowest
    coach("drill", "-n", 20, "--json", replies=always_stand)
    commands = sorted(code for code in CODE_IN_SENTENCES if code.split()[0] == "coach")
    assert len(commands) > 20
    for command in commands:
        try:
            run_line(coach, command)
        except SystemExit as stop:  # typer's own options leave this way
            assert stop.code == 0, command


def test_the_manual_names_each_benchmark_and_no_other():
    named = re.findall(r"python -m tests\.bench (\w+)", " ".join(map(manual.read, PAGES)))
    assert sorted(named) == sorted(BENCHMARKS)


@pytest.mark.parametrize("page", sorted(PAGES))
def test_each_link_leads_to_a_file_and_a_heading_that_exist(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", manual.read(page)):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in anchors, (file, anchor)


def test_the_manual_shows_or_names_every_field_of_every_json_document():
    page = manual.read("interfaces.md")
    for path in (ROOT / "coach" / "ui" / "json").glob("[a-z]*.py"):
        module = import_module(f"coach.ui.json.{path.stem}")
        for document in filter(is_typeddict, vars(module).values()):
            for field in document.__annotations__:
                assert f'"{field}":' in page or f"`{field}`" in page, (document, field)


def test_the_python_example():
    result = doctest.testfile(str(ROOT / "docs" / "interfaces.md"), module_relative=False)
    assert (result.failed, result.attempted) == (0, 3)


def test_the_drill_example(coach):
    Path("example.yaml").write_text(blocks("drills.md", "yaml")[0])
    assert "A" in coach("drill", "example.yaml", "--json").lines[0]["cards"]


def commands(command, path=()):
    yield path
    for name in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from commands(command.get_command(None, name), (*path, name))


@pytest.mark.parametrize("path", list(commands(typer.main.get_command(app))), ids=" ".join)
def test_each_command_is_documented_and_its_help_has_an_example_that_runs(coach, path):
    assert " ".join(("coach", *path)) in "".join(map(manual.read, PAGES))
    run_line(coach, "coach chart --format yaml > card.yaml")
    run_line(coach, "coach history export progress.csv")
    examples = coach(*path, "--help").out.split("Example:")[1].strip().splitlines()
    assert examples
    for line in examples:
        run_line(coach, line)


def test_every_rule_drill_and_table_is_in_the_manual(coach):
    assert all(f"`{key}`" in manual.read("tables.md") for key in RULES_BY_KEY)
    assert all(f"`{path.stem}`" in manual.read("drills.md") for path in (ROOT / "drills").iterdir())
    for path in (ROOT / "charts").iterdir():
        edge = coach("chart", "-t", path.stem, "--json").json["house_edge"]
        assert re.search(rf"`{path.stem}`.*{edge:.4%}", manual.read("tables.md"))
