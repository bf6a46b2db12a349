"""The map in docs/architecture.md, held."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from tests.helpers import ROOT

# A part may import only itself and those before it.
LAYERS = (
    "errors", "game", "strategy", "solver", "odds", "learning", "practice", "counting.model",
    "counting.betting", "counting.strategy", "counting.training", "notation", "formats", "storage",
    "app", "ui", "ui.counting", "ui.reports", "ui.json", "ui.terminal", "ui.live", "ui.screens",
    "ui.news", "ui.screen_stage", "ui.stage", "cli", "api", "__main__",
)  # fmt: skip
HOMES = {
    "numpy": {"solver", "odds", "counting"},
    "rich": {"ui"},
    "questionary": {"ui"},
    "prompt_toolkit": {"ui"},
    "typer": {"cli"},
    "yaml": {"formats"},
    "pydantic": {"formats", "storage"},
    "pickle": {"storage"},
    "sqlite3": {"storage"},
    "fsrs": {"learning"},
    "gc": set(),
}
UNIX_ONLY = {"termios", "tty", "fcntl", "resource", "pwd", "curses", "readline"}
SLOW_TO_LOAD = {
    "numpy",
    "questionary",
    "prompt_toolkit",
    "chardet",
    "filelock",
    "shellingham",
    "rich",
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in (ROOT / "coach").rglob("*.py")
    if path.stem != "__init__"
}


def imported(nodes):
    """Our own modules by their full names, and libraries by their first."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            yield node.module
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("coach."):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


def layer_of(name):
    return max(n for n, layer in enumerate(LAYERS) if f"{name}.".startswith(f"coach.{layer}."))


def package_of(module):
    return module.split(".")[1]


def users_of(name):
    return {
        module
        for module, tree in MODULES.items()
        for node in ast.walk(tree)
        if name in (getattr(node, "id", None), getattr(node, "attr", None))
    }


@pytest.mark.parametrize("package", sorted(set(map(package_of, MODULES))))
def test_imports_point_one_way_and_only_the_top_talks(package):
    for module, tree in MODULES.items():
        if package_of(module) != package:
            continue
        for name in imported(ast.walk(tree)):
            if name in MODULES:
                assert layer_of(name) <= layer_of(module), (module, name)
            assert package in HOMES.get(name, {package}), (module, name)
        assert not UNIX_ONLY & set(imported(tree.body)), module
        if package not in ("ui", "cli"):
            for node in ast.walk(tree):
                assert getattr(node, "id", None) not in ("print", "input"), module
                if isinstance(node, ast.Constant):
                    assert not re.search(r"--[a-z]", str(node.value)), (module, node.value)


def test_there_is_no_cycle():
    graph = {module: set(imported(ast.walk(tree))) for module, tree in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) >= set(MODULES)


def loaded_by(module, found=frozenset()):
    """The module, and all of ours that it imports at the top."""
    found |= {module}
    for name in imported(MODULES[module].body):
        if name in MODULES and name not in found:
            found = loaded_by(name, found)
    return found


def test_only_what_a_plain_drill_does_without_is_imported_late():
    needed = loaded_by("coach.cli.drill")
    for module, tree in MODULES.items():
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            for name in imported(ast.walk(function)):
                if name not in MODULES:
                    assert name in SLOW_TO_LOAD, (module, name)
                elif module != "coach.cli.app":  # which loads each command when it is wanted
                    assert name not in needed, (module, name)


@pytest.mark.parametrize("command", ["chart", "hand", "odds"])
def test_a_command_that_only_reports_does_not_load_the_practice_session(command):
    assert "coach.app.practice.session" not in loaded_by(f"coach.cli.{command}")


def test_no_folder_has_more_than_twenty_source_files():
    sizes = Counter(path.parent for path in (ROOT / "coach").rglob("*.py"))
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_typed_text_is_read_only_from_notation_up():
    below = LAYERS.index("notation")
    for module, tree in MODULES.items():
        if layer_of(module) < below:
            readers = [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
            assert not [name for name in readers if name.startswith("parse")], module


@pytest.mark.parametrize("name", ["load_settings", "save_settings", "open_history", "data_folder"])
def test_only_the_home_finds_what_is_stored(name):
    assert users_of(name) - {"coach.storage.places"} == {"coach.app.home"}


def test_the_screens_run_no_use_case_and_touch_no_store():
    for module, tree in MODULES.items():
        for node in ast.walk(tree) if package_of(module) == "ui" else ():
            if isinstance(node, ast.ImportFrom) and node.module.startswith("coach.app."):
                assert all(alias.name[0].isupper() for alias in node.names), (
                    module
                )  # types and constants
            elif isinstance(node, ast.ImportFrom) and node.module == "coach.app":
                assert [alias.name for alias in node.names] == ["stage"], module
            assert not any(name.startswith("coach.storage") for name in imported([node])), module


def test_there_is_one_assignment_to_a_line_apart_from_a_few_swaps():
    assignments = [
        (module, node.lineno)
        for module, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Tuple)
        and isinstance(node.value, ast.Tuple)
    ]
    lines = sum(tree.body[-1].end_lineno for tree in MODULES.values())
    assert len(assignments) <= 3 * lines / 1000, assignments


def is_a_condition(node):
    """Whether an expression is plainly true or false, by its form or its name."""
    name = getattr(node, "id", None) or getattr(node, "attr", "")
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_test = isinstance(node, ast.Call) and ast.unparse(node.func) in ("bool", "any", "all")
    return (
        isinstance(node, ast.Compare) or is_negation or is_test or name.startswith(("is_", "has_"))
    )


def is_a_text_or_a_list(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.JoinedStr | ast.List | ast.Tuple)


def test_no_text_or_list_is_multiplied_by_a_condition():
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
                assert not (is_a_text_or_a_list(node.left) and is_a_condition(node.right)), module
