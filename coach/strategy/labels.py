"""The names that people give to a chart's rows: `16`, `soft 18`, `A7`, `8-8`, `17+`, `5-8`."""

import re
import unicodedata

from coach.game.cards import ACE, VALUE
from coach.strategy.chart import ROWS, Kind, Row

_KINDS = {"h": Kind.HARD, "s": Kind.SOFT, "p": Kind.PAIRS}
_KIND_WORD = re.compile(r"(?:hard|soft|pairs?(?: of)?)[ _-]?|\b[hsp] ?(?=\d)")
_AND_UP = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))")
_AND_DOWN = re.compile(r"(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))")
_CARD = r"(10|[2-9atjqk])"
_TWO_CARDS = re.compile(rf"{_CARD}[ ,+/-]*{_CARD}")
_VALUE = {rank.lower(): value for rank, value in VALUE.items()} | {"t": 10}
_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens"

# Cards may print rows that hold no decision, so those are understood and then dropped.
_ORDER = {
    Kind.HARD: range(2, 22),
    Kind.SOFT: range(12, 22),
    Kind.PAIRS: (*range(2, 11), ACE),
}


def tidy(text: str) -> str:
    """Lower case, with plain dashes, plain apostrophes and single spaces."""
    plain = unicodedata.normalize("NFKC", text).lower()
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", plain).replace("\u2019", "'").split())


def parse_rows(label: str, section: Kind | None = None) -> tuple[Row, ...] | None:
    """The chart rows that a label covers, or None if it is no label.

    A bare number belongs to `section`, or else to the hard totals.
    """
    text = tidy(label[:60]).replace("ace ", "a ").replace("ace,", "a,").replace("ace-", "a-")
    named = {_KINDS[word[0]] for word in _KIND_WORD.findall(text)}
    if len(named) > 1:
        return None
    ends = _ends(_KIND_WORD.sub("", text).strip(), next(iter(named), section or Kind.HARD))
    if ends is None or not named <= {ends[0].kind}:
        return None
    kind, order = ends[0].kind, _ORDER[ends[0].kind]
    low, high = sorted(order.index(end.number) for end in ends)
    return tuple(row for number in order[low : high + 1] if (row := Row(kind, number)) in ROWS)


def _ends(text: str, kind: Kind) -> tuple[Row, Row] | None:
    if row := _row(text, kind):
        return row, row
    for pattern, end in ((_AND_UP, -1), (_AND_DOWN, 0)):
        if (match := pattern.fullmatch(text)) and (row := _row(match[1] or match[2], kind)):
            return row, Row(row.kind, _ORDER[row.kind][end])
    for dash in re.finditer(r" ?(-|to|\.\.) ?", text):
        first, last = _row(text[: dash.start()], kind), _row(text[dash.end() :], kind)
        if first and last and first.kind is last.kind:
            return first, last
    return None


def _row(text: str, kind: Kind) -> Row | None:
    if text.isascii() and text.isdigit() and int(text) in _ORDER[kind]:
        return Row(kind, int(text))
    if re.fullmatch(r"11[ ,-]*11|1[ ,-]+1", text) or (kind is Kind.PAIRS and text in ("a", "11")):
        return Row(Kind.PAIRS, ACE)
    if text in _PLURALS.split():
        return Row(Kind.PAIRS, _PLURALS.split().index(text) + 1)
    if match := re.fullmatch(rf"{_CARD}('?s)" + ("?" if kind is Kind.PAIRS else ""), text):
        return Row(Kind.PAIRS, _VALUE[match[1]])
    if match := _TWO_CARDS.fullmatch(text):
        low, high = sorted(_VALUE[card] for card in match.groups())
        if low == high:
            return Row(Kind.PAIRS, low)
        if low == ACE:
            return Row(Kind.SOFT, 11 + high)
    return None
