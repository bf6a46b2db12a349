"""What differs on Windows, as far as it can be shown anywhere. `.ci/wine` shows the rest."""

import errno
import os
from pathlib import Path

import pytest

from coach.ui.terminal import windows
from tests.cli.test_anywhere import launch
from tests.helpers import assert_refused


class Console:
    """Stands in for kernel32. Handle 1 is a console, and any other a pipe."""

    mode = 0x0002

    def GetConsoleMode(self, handle, mode):  # noqa: N802
        mode._obj.value = self.mode
        return handle == 1

    def SetConsoleMode(self, handle, mode):  # noqa: N802
        self.mode = mode


@pytest.mark.parametrize(("handle", "mode"), [(1, 0x0007), (2, 0x0002)])
def test_a_classic_console_is_asked_for_escape_sequences(handle, mode):
    windows.allow_escapes(console := Console(), handle)
    assert console.mode == mode


@pytest.mark.parametrize("name", ["nul", "CON", "com1", "aux.v2", "lpt3 .x"])
def test_a_device_cannot_name_a_table(coach, name):
    assert_refused(coach("table", "new", name, "--rules", "8D S17"), "Windows", "another name")


def test_a_name_that_only_starts_like_one_can(coach):
    assert coach("table", "new", "conrad", "--rules", "8D S17").status == 0


def test_a_forbidden_file_name_is_not_blamed_on_the_disk(coach, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(Path, "open", refuse)
    ran = coach("history", "export", "what?.csv")
    assert_refused(ran, "Choose another", status=1)
    assert "space" not in ran.err


def test_a_path_may_have_forward_slashes(coach, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "sep", "\\")
        ran = coach("drill", "mine/missing")
    assert_refused(ran, "Check the file's name")


def test_a_pipe_may_start_with_a_byte_order_mark():
    ran = launch("drill 8,8 --vs 6 --json", "\xef\xbb\xbfp\n", PYTHONIOENCODING="cp1252")
    assert b'"result": "correct"' in ran.stdout
