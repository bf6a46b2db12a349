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
