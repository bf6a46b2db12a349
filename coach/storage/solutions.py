"""The way to the solver, through its cache.

A missing, stale, damaged or unwritable cache only costs time.
"""

import json
import sys
import zlib
from array import array
from contextlib import suppress
from pathlib import Path
from typing import Any

from coach.errors import NotSavedError
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.storage import places
from coach.storage.files import writing
from coach.strategy.audit import Audit, wrong_cells
from coach.strategy.chart import CELLS, Chart
from coach.strategy.grading import Grader
from coach.strategy.table import Table
from coach.strategy.values import Figures, Solution, Values

SOLVER_VERSION = 1  # raise it with any change to the figures or to their layout
_KEPT_FILES = 100  # half a megabyte each
_solved: dict[Rules, Solution] = {}


def solution_for(rules: Rules) -> Solution:
    if rules not in _solved:
        name = shorthand(rules).replace(" ", "-").replace(":", "to")
        path = places.cache() / f"{name}.solution"
        _solved[rules] = _read(path, rules) or _solve(path, rules)
    return _solved[rules]


def grader_for(table: Table) -> Grader:
    return Grader(table, solution_for(table.rules))


def house_edge(table: Table) -> float:
    """Of the table's chart as written."""
    solution = solution_for(table.rules)
    if table.chart == solution.chart:
        return solution.house_edge
    from coach.solver import solve

    return solve.house_edge(solution.values, table.chart)


def audit_of(table: Table) -> Audit:
    grader = grader_for(table)
    return Audit(wrong_cells(grader), house_edge(table), grader.solution.house_edge)


def _solve(path: Path, rules: Rules) -> Solution:
    from coach.solver.solve import solve

    solution = solve(rules)
    with suppress(NotSavedError, OSError):
        _write(path, solution)
        files = sorted(path.parent.glob("*.solution"), key=lambda file: file.stat().st_mtime)
        for oldest in files[:-_KEPT_FILES]:
            oldest.unlink()
    return solution


def _stamp(rules: Rules) -> str:
    return f"{SOLVER_VERSION} {sys.byteorder} {shorthand(rules)}"


def _write(path: Path, solution: Solution) -> None:
    """A checksum, one line of JSON, and then the figures as raw arrays."""
    figures = solution.values.figures
    header = {
        "stamp": _stamp(solution.values.rules),
        "house_edge": solution.house_edge,
        "chart": [solution.chart[cell] for cell in CELLS],
        "arrays": [(figure.typecode, len(figure)) for figure in figures],
    }
    body = b"".join([json.dumps(header).encode(), b"\n", *(figure.tobytes() for figure in figures)])
    with writing(path, durable=False) as file:
        file.write(zlib.crc32(body).to_bytes(4) + body)


def _read(path: Path, rules: Rules) -> Solution | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    line, _, raw = data[4:].partition(b"\n")
    if not line or zlib.crc32(data[4:]).to_bytes(4) != data[:4]:
        return None
    header = json.loads(line)
    if header.get("stamp") != _stamp(rules):
        return None
    figures: list[array[Any]] = []
    start = 0
    for typecode, length in header["arrays"]:
        figures.append(array(typecode, raw[start : start + 8 * length]))
        start += 8 * length
    chart = Chart(dict(zip(CELLS, header["chart"], strict=True)))
    return Solution(Values(rules, Figures(*figures)), chart, header["house_edge"])
