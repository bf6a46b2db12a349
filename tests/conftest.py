import gc
import io
import json
import os
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from coach.app.home import Home
from coach.cli.app import run
from coach.practice import ports
from coach.ui import stage
from tests.desk import Desk
from tests.helpers import CACHE, CHANCE, ROOT, FakeClock, here

IN_MEMORY = "/dev/shm"

# Every run tries the same examples. `--hypothesis-profile thorough` tries many new ones.
settings.register_profile(
    "thorough",
    max_examples=3000,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "seeded", settings.get_profile("thorough"), max_examples=80, derandomize=True
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Settings for the workers, and for every coach that a test starts."""
    os.environ["PYTHONPATH"] = str(ROOT)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each core already has a worker
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each launch would compile coach afresh
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(CACHE.folder / "hypothesis")
    gc.set_threshold(200_000, 100)  # a worker keeps many tables in memory, which are slow to sweep
    # Each answer waits for the disk, so the homes are kept in memory where there is room.
    if os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 10**9:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test in a terminal spends much of its time waiting."""
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty COACH_HOME and works in a folder of its own."""
    monkeypatch.setenv("COACH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "FORCE_COLOR", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_cards_every_run(request, monkeypatch):
    """A command with no --seed deals the same each time that its test is run.

    Set COACH_TEST_SEED to deal other cards, and so find a test that passes only by luck.
    """
    seed = request.node.name + os.environ.get("COACH_TEST_SEED", "")
    CHANCE.seed(seed)
    monkeypatch.setenv("COACH_TEST_DEAL", ascii(seed))


@pytest.fixture(autouse=True)
def length_of_simulations(request, monkeypatch):
    """They take seconds, so they are cut short unless the test is about their figures.

    `@pytest.mark.precise` gives a test the full length, or else the `cards` that it names.
    """
    precise = request.node.get_closest_marker("precise")
    cards = precise.kwargs.get("cards", Home.most_cards) if precise else 1_000_000
    monkeypatch.setenv("COACH_TEST_CARDS", str(cards))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return self.lines[-1]

    def of_type(self, kind):
        return [line for line in self.lines if line["type"] == kind]

    @property
    def words(self):
        """The output with its wrapping undone."""
        return " ".join(self.out.split())


class Utf8(io.StringIO):
    encoding = "utf-8"


class Replies(io.StringIO):
    """Standard input that answers the last JSON line written. `reply.hears` is told every one."""

    def __init__(self, reply, out):
        super().__init__()
        self.reply, self.out, self.read_to = reply, out, 0

    def readline(self, size=-1):
        self.out.seek(self.read_to)
        lines = [json.loads(line) for line in self.out.read().splitlines()]
        self.read_to = self.out.tell()
        for line in lines if hasattr(self.reply, "hears") else ():
            self.reply.hears(line)
        return self.reply(lines[-1]) + "\n"


def call(*arguments, replies=()):
    """Run a command in this process. `replies` is a list, or a function of the last JSON line."""
    streams = sys.stdin, sys.stdout, sys.stderr
    out, err = Utf8(), Utf8()
    typed = Replies(replies, out) if callable(replies) else Utf8("".join(f"{r}\n" for r in replies))
    sys.stdin, sys.stdout, sys.stderr = typed, out, err
    try:
        status = run([str(argument) for argument in arguments], here())
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
    return Ran(status, out.getvalue(), err.getvalue())


@pytest.fixture
def coach():
    return call


@pytest.fixture
def at_screen(monkeypatch, clock):
    """Runs a script at coach's full screen, in this process. See `tests/desk.py`."""

    def run_script(script, *arguments, size=(80, 24)):
        desk = Desk(script, clock, size)
        with monkeypatch.context() as patch:
            patch.setattr(stage, "is_interactive", lambda: True)
            patch.setattr(stage, "Terminal", lambda: desk)
            ran = call(*arguments)
        assert desk.is_script_over or desk.last_key == "q", f"coach left early: {ran}"
        return ran

    return run_script


@pytest.fixture
def clock(monkeypatch):
    """A clock that the test moves, in place of the one that every command reads."""
    fake = FakeClock()
    monkeypatch.setattr(ports.Clock, "now", lambda _: fake.now())
    monkeypatch.setattr(ports.Clock, "seconds", lambda _: fake.seconds())
    return fake
