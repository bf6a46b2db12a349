"""The map in docs/architecture.md, held."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from tests.helpers import ROOT

# A part may import only itself and those before it.
LAYERS = (
    "errors", "typed", "game", "strategy", "solver", "odds", "learning", "practice", "counting",
    "formats", "storage", "app", "ui", "ui.counting", "ui.reports", "ui.live", "ui.stage", "cli",
    "api", "__main__",
)  # fmt: skip
HOMES = {
    "numpy": {"solver", "odds", "counting"},
    "rich": {"ui"},
    "questionary": {"ui"},
    "typer": {"cli"},
    "yaml": {"formats"},
    "sqlite3": {"storage"},
    "fsrs": {"learning"},
    "gc": set(),
}
UNIX_ONLY = {"termios", "tty", "fcntl", "resource", "pwd", "curses", "readline"}
SLOW_TO_LOAD = {"numpy", "questionary", "chardet", "filelock", "shellingham"}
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


def is_slow_to_load(name):
    first = imported(MODULES[name].body) if name in MODULES else ()
    return name in SLOW_TO_LOAD or any(map(is_slow_to_load, first))


def test_only_what_is_slow_to_load_is_imported_late():
    for module, tree in MODULES.items():
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            for name in imported(ast.walk(function)):
                assert is_slow_to_load(name), (module, name)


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
