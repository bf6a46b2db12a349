import ast
import re

import pytest

from tests.helpers import ROOT

# A part may import only itself and those before it.
LAYERS = (
    "errors", "typed", "game", "strategy", "solver", "odds", "learning", "practice", "counting",
    "formats", "storage", "app", "ui", "ui.reports", "ui.live", "ui.stage", "cli", "api",
    "__main__",
)  # fmt: skip
HOMES = {
    "numpy": {"solver", "odds", "counting"},
    "rich": {"ui"},
    "questionary": {"ui"},
    "typer": {"cli"},
    "yaml": {"formats"},
    "sqlite3": {"storage"},
    "fsrs": {"learning"},
}
UNIX_ONLY = {"termios", "tty", "fcntl", "resource", "pwd", "curses", "readline"}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in (ROOT / "coach").rglob("*.py")
    if path.stem != "__init__"
}


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(name):
    return max(n for n, layer in enumerate(LAYERS) if f"{name}.".startswith(f"coach.{layer}."))


@pytest.mark.parametrize("package", sorted({name.split(".")[1] for name in MODULES}))
def test_imports_point_one_way_and_only_the_top_talks(package):
    for module, tree in MODULES.items():
        if module.split(".")[1] != package:
            continue
        for name in imported(ast.walk(tree)):
            if name.startswith("coach.") and name != "coach.__version__":
                assert layer_of(name) <= layer_of(module), (module, name)
            assert package in HOMES.get(name.split(".")[0], {package}), (module, name)
        assert not UNIX_ONLY & set(imported(tree.body)), module
        if package not in ("ui", "cli"):
            for node in ast.walk(tree):
                assert getattr(node, "id", None) not in ("print", "input"), module
                if isinstance(node, ast.Constant):
                    assert not re.search(r"--[a-z]", str(node.value)), (module, node.value)
