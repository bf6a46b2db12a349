"""An edit to a YAML file changes what it must, and nothing else."""

import pytest

from coach.formats.yaml_edit import with_list, with_value, without_key


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a:\n  b:   1   # why\n# end\n", "a:\n  b:   2,3   # why\n# end\n"),
        ("A:\n    c: 1  # why\n\n# next\nd: 4", "A:\n    c: 1  # why\n    b: 2,3\n\n# next\nd: 4"),
        ("a:\n  b:  # why\n", "a:\n  b: 2,3  # why\n"),
        ("a:  # why\n", "a:  # why\n  b: 2,3\n"),
        ("# only this\n", "# only this\na:\n  b: 2,3\n"),
        ("", "a:\n  b: 2,3\n"),
        ("a: {b: 1, c: 2}  # why\n", 'a: {b: "2,3", c: 2}  # why\n'),
        ("a: {c: 2}\n", 'a: {"b": "2,3", c: 2}\n'),
        ("a:\n  b:\n    - 1  # why\n    - 2\nc: 3\n", "a:\n  b: 2,3\n  # why\nc: 3\n"),
        ("é: é\na:\n  b: 1\n", "é: é\na:\n  b: 2,3\n"),
    ],
)
def test_setting_a_value(before, after):
    assert with_value(before, ["a", "b"], "2,3") == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a:\n  b:\n    # why\n    x: 1  # so\n  c: 2\n", "a:\n  # why\n  # so\n  c: 2\n"),
        ("a:\n  b: 1\n  c: 2\n  b: 3", "a:\n  c: 2\n"),
        ("a: {b: 1, c: 2}\n", "a: {c: 2}\n"),
        ("c: 2\n", "c: 2\n"),
    ],
)
def test_removing_a_key(before, after):
    assert without_key(before, ["a", "b"]) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a:\n  - x  # gone\n  - y  # stays\n", "a:\n  # gone\n  - y  # stays\n  - z\n"),
        ("a: x, y  # why\n", "a: [y, z]  # why\n"),
    ],
)
def test_setting_a_list(before, after):
    assert with_list(before, "a", ["y", "z"]) == after
