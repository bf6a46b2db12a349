"""The pages of the manual: their commands, and the samples of output that they show.

A `text` or `json` block that directly follows an `sh` block shows what those commands print. A
`text` block under `<!-- picture: NAME -->` shows the snapshot of that name in
`tests/data/screens/`. To bring both kinds up to date, run the tests with
COACH_TEST_SNAPSHOTS=write.
"""

import json
import re
import textwrap

from tests.helpers import DATA, ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
COMMANDS_AND_SAMPLE = re.compile(
    r"```sh\n(?P<commands>.*?)```\n(?:```(?P<language>text|json)\n(?P<sample>.*?)```\n)?", re.DOTALL
)
PICTURE = re.compile(r"<!-- picture: (?P<name>\S+) -->\n```text\n(?P<sample>.*?)```\n", re.DOTALL)

_WIDTH = 100
_LONGEST_TEXT = 72
_LONGEST_WORD = 20  # a list of such words or numbers is shown whole
_ENTRIES_SHOWN = 2


def read(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", read(page))


def code_in_sentences(page):
    """Each piece of code between single backticks, with any line break in it undone."""
    prose = re.sub(r"(?s)```.*?```", "", read(page))
    return [" ".join(code.split()) for code in re.findall(r"`([^`]+)`", prose)]


def with_sample(match, sample):
    """The text of a match, with its sample replaced."""
    before = match.string[match.start() : match.start("sample")]
    return f"{before}{sample}```\n"


def trimmed(screen):
    """A screen without its margins, and with no two empty lines together."""
    lines = [line.rstrip() for line in screen.splitlines()]
    text = textwrap.dedent("\n".join(lines)).strip("\n")
    return re.sub(r"\n{3,}", "\n\n", text) + "\n"


def picture(name):
    """The snapshot of a screen at 80 by 24."""
    snapshot = (DATA / "screens" / f"{name}.txt").read_text("utf-8")
    return trimmed(re.search(r"(?s)===== 80x24\n(.*?)=====", snapshot)[1])


class JsonSamples:
    """Makes one page's samples of JSON short enough to read."""

    def __init__(self):
        self._shapes_shown = set()

    def of(self, output):
        """The sample for these lines of JSON. A conversation does not repeat a kind of line."""
        sample = ""
        for document in map(json.loads, output.splitlines()):
            shape = (document.get("type"), *document)
            if "type" not in document or shape not in self._shapes_shown:
                self._shapes_shown.add(shape)
                sample += _laid_out(_shortened(document), indent=0, used=0) + "\n"
        return sample


def _shortened(value):
    """The value with its numbers rounded, and only the start of any long text, list or map."""
    if isinstance(value, float):
        return float(f"{value:.4g}")
    if isinstance(value, str):
        return textwrap.shorten(value, _LONGEST_TEXT, placeholder="...")
    if isinstance(value, list):
        is_short = all(len(str(entry)) <= _LONGEST_WORD for entry in value)
        return [_shortened(entry) for entry in (value if is_short else value[:1])]
    if isinstance(value, dict):
        # A map has a like entry for each row, upcard or day, where a record has named fields.
        kinds = {type(entry) for entry in value.values()}
        has_named_fields = all(key.isidentifier() for key in value)
        is_map = kinds == {dict} or (kinds == {list} and not has_named_fields)
        entries = list(value.items())[: _ENTRIES_SHOWN if is_map else None]
        return {key: _shortened(entry) for key, entry in entries}
    return value


def _laid_out(value, indent, used):
    """JSON on one line if it fits, and otherwise with as many entries to a line as fit."""
    flat = json.dumps(value, ensure_ascii=False)
    if used + len(flat) < _WIDTH or not isinstance(value, dict | list):
        return flat
    inner = indent + 2
    is_record = isinstance(value, dict)
    labels = [f'"{key}": ' for key in value] if is_record else [""] * len(value)
    entries = value.values() if is_record else value
    lines = []
    for label, entry in zip(labels, entries, strict=True):
        text = label + _laid_out(entry, inner, inner + len(label))
        can_share = lines and "\n" not in lines[-1] + text
        if can_share and len(f"{lines[-1]}, {text},") <= _WIDTH:
            lines[-1] += f", {text}"
        else:
            lines.append(" " * inner + text)
    opening, closing = "{}" if is_record else "[]"
    body = ",\n".join(lines)
    return f"{opening}\n{body}\n{' ' * indent}{closing}"
