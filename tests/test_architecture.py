import ast

import pytest

from tests.helpers import ROOT

# A package may import only itself and those before it.
LAYERS = ["errors", "typed", "game", "strategy", "solver", "training", "storage", "ui", "cli"]
HOMES = {
    "numpy": {"solver"},
    "rich": {"ui"},
    "questionary": {"ui"},
    "typer": {"cli"},
    "yaml": {"storage"},
    "sqlite3": {"storage"},
}
UNIX_ONLY = {"termios", "tty", "fcntl", "resource", "pwd", "curses", "readline"}


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


@pytest.mark.parametrize("layer", LAYERS[2:])
def test_imports_point_one_way(layer):
    for path in (ROOT / "coach" / layer).glob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for top, *rest in imported(ast.walk(tree)):
            if top == "coach" and rest:
                assert LAYERS.index(rest[0]) <= LAYERS.index(layer), path
            assert layer in HOMES.get(top, {layer}), path
        assert not UNIX_ONLY & {top for top, *_ in imported(tree.body)}, path
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        assert layer in ("ui", "cli") or not names & {"print", "input"}, path
