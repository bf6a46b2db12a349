from pathlib import Path

import pytest

from coach.formats.files import read_text
from tests.helpers import ROOT

TEXTS = [
    "hands: 8,8",
    "name: Joe\u2019s\nvs: 2\u20136",
    "name: Café\nrules: 6D H17\n# \u201cÜber\u201d €5",
    *(f"# Größe \u2013 é\n{path.read_text()}" for path in sorted(ROOT.glob("[cd]*s/*.yaml"))[::4]),
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_back_however_it_was_saved(encoding):
    for text in (text + end for text in TEXTS for end in ("", "\n")):
        Path("file").write_text(text, encoding)
        assert read_text(Path("file")) == text


@pytest.mark.parametrize(
    "name", ["Casino €10", "Казино", "カジノ", "赌场", "Καζίνο", "كازينو", "é"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_in_any_script(coach, name, encoding):
    Path("own.yaml").write_text(f"name: {name}\nrules: 8D S17", encoding)
    assert read_text(Path("own.yaml")).startswith(f"name: {name}\n")


def test_an_export_under_a_title_in_another_script(coach):
    coach("drill", "8,8", replies="pp")
    coach("history", "export", "all.csv")
    lines = Path("all.csv").read_text().replace(",hand,10.00,,,,", ",hand,10.00,,,урок,")
    Path("all.csv").write_text(f"€10\n{lines}", "utf-8")
    coach("history", "reset", "--yes")
    assert coach("history", "import", "all.csv").status == 0
    coach("history", "export", "again.csv")
    assert "урок" in Path("again.csv").read_text("utf-8")
