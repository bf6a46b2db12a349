"""The names that people give to a chart's rows.

label  = [free] rows [with N[+] cards] [(remark)]     free hard 17     16 (not 8,8)
rows   = span, ...                                    A,2 / A,3
span   = [hard | soft | pair] (row | row-row | row or more | row or less)
row    = total | two cards | plural of a card         16     A,7     8-8     eights
"""

import re
from functools import lru_cache

from coach.game.cards import ACE, TEN, VALUE
from coach.notation.words import tidy
from coach.strategy.chart import ROWS, HandCondition, Row, RowKind

_LONGEST = 80
_KINDS = {"ha": RowKind.HARD, "so": RowKind.SOFT, "pa": RowKind.PAIRS, "sp": RowKind.PAIRS}
_KINDS |= {"h": RowKind.HARD, "s": RowKind.SOFT, "p": RowKind.PAIRS}
_KIND_WORD = re.compile(
    r"(hard|soft|(?<![a-z])pair|split)(?:s\b)?(?: of)?[ _-]?"
    r"|(?<![\w'])([hs](?= ?\d)|p(?= ?[\dat])) ?"
)
_AND_UP = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))")
_AND_DOWN = re.compile(r"(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))")
_CARD = r"(10|[2-9atjqk])"
_TWO_CARDS = re.compile(rf"{_CARD}[ ,:+/-]*{_CARD}")
_ACE_AND_SOME = re.compile(rf"a[ ,:+-]*{_CARD} ?(-|to|/|or) ?{_CARD}")
_REMARK = re.compile(r"(.+?) ?[(\[](.*)[)\]]")
_NOT_PAIRS = re.compile(r"\b(?:not|no|non|except|excl\w*\.?|but not|other than)[ -](?:an? )?(.+)")
_FREE = re.compile(r"^free (?:hand:? )?|,? \(?free(?: hand)?\)?")
_LENGTH = re.compile(r",? (?:with |of |\()?([3-9])(\+| or more)? cards?( or more)?\)?$")
# What joins several hands on one row, the loosest first.
_JOINS = (r" ?(?:,? (?:or|and) |&|;) ?", r" / |, ", "/", " ", ",")
_VALUE = {rank.lower(): value for rank, value in VALUE.items()} | {"t": TEN}
_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens"

# Cards may print rows that hold no decision, so those are understood and then dropped.
_ORDER = {
    RowKind.HARD: range(2, 22),
    RowKind.SOFT: range(12, 22),
    RowKind.PAIRS: (*range(2, 11), ACE),
}
_Rows = tuple[Row, ...]


@lru_cache(maxsize=1024)
def parse_rows(label: str, section: RowKind | None = None) -> _Rows | None:
    """The chart rows that a label covers, or None if it has no sure meaning.

    A bare number belongs to `section`, or else to the hard totals.
    """
    if len(label) > _LONGEST:
        return None
    rows = _remarked(_plain(label), section or RowKind.HARD)
    return None if rows is None else tuple(row for row in dict.fromkeys(rows) if row in ROWS)


def parse_when(label: str) -> tuple[str, HandCondition]:
    """Split "free hard 17" into the plain label and the condition on it."""
    rest, frees = _FREE.subn("", tidy(label))
    if length := _LENGTH.search(rest):
        when = HandCondition(frees > 0, int(length[1]), bool(length[2] or length[3]))
        return rest[: length.start()], when
    return rest if frees else label, HandCondition(frees > 0)


def is_one_label(label: str) -> bool:
    """Whether this names a single hand or range, and not a list of them."""
    return len(label) <= _LONGEST and _span(_plain(label), RowKind.HARD) is not None


def named_kind(label: str) -> RowKind | None:
    """The section that a label names outright, as `soft 13` does and `A,2` does not."""
    word = re.match(r"(hard|soft|pair)s?\b.", tidy(label))
    return _KINDS[word[1][:2]] if word else None


def excepts_pairs(label: str) -> bool:
    """As `16 (not 8s)` does."""
    return _NOT_PAIRS.search(tidy(label)) is not None


def _plain(label: str) -> str:
    text = tidy(label)
    if whole := re.fullmatch(r"[(\[]([^()\[\]]+)[)\]]", text):  # as in `(A,7)`
        text = whole[1].strip()
    return re.sub(r"\bace\b", "a", text)


def _remarked(text: str, kind: RowKind) -> _Rows | None:
    """A remark may restate the hand or set pairs aside. Any other might change the meaning."""
    if (aside := _NOT_PAIRS.search(text)) and aside.start():
        others = aside[1].rstrip(")]")
        rows = _joined(others, RowKind.HARD)
        if others in ("pair", "pairs") or (rows and {row.kind for row in rows} == {RowKind.PAIRS}):
            return _joined(text[: aside.start()].rstrip(" ,([-"), kind)
        return None
    if not (remark := _REMARK.fullmatch(text)):
        return _joined(text, kind)
    hand, said = remark.groups()
    if _KIND_WORD.fullmatch(said):
        return _joined(f"{said} {hand}", kind)
    for first, second in ((hand, said), (said, hand)):
        rows = _joined(first, kind)
        if rows and (_joined(second, rows[0].kind) == rows or second == _pair_total(rows)):
            return rows
    return None


def _pair_total(rows: _Rows) -> str | None:
    (kind, number, _), *others = rows
    return (
        str(12 if number == ACE else 2 * number) if kind is RowKind.PAIRS and not others else None
    )


def _joined(text: str, kind: RowKind, joins: tuple[str, ...] = _JOINS) -> _Rows | None:
    """One hand or range, or a list of them in which a bare number follows the hand before it."""
    if rows := _span(text, kind):
        return rows
    for place, join in enumerate(joins):
        parts = re.split(join, text)
        if len(parts) == 1 or (place and kind is RowKind.HARD and _could_be_cards(parts)):
            continue
        found: list[Row] = []
        for part in parts:
            if not (rows := _joined(part, found[-1].kind if found else kind, joins[place + 1 :])):
                break
            found += rows
        else:
            return tuple(found)
    return None


def _could_be_cards(parts: list[str]) -> bool:
    """`10,6` is a hand of two cards, and not hard 10 and hard 6; nor is `2,2,3` a list."""
    cards = [part for part in parts if re.fullmatch(_CARD, _KIND_WORD.sub("", part))]
    return len(cards) > 1 and not any(named_kind(part) is RowKind.PAIRS for part in parts)


def _span(text: str, section: RowKind) -> _Rows | None:
    named = {_KINDS[(long or short)[:2]] for long, short in _KIND_WORD.findall(text)}
    text = _KIND_WORD.sub("", text).strip()
    if (some := _ACE_AND_SOME.fullmatch(text)) and named <= {RowKind.SOFT}:
        return _joined(f"a{some[1]} {some[2]} a{some[3]}", RowKind.SOFT)
    ends = _ends(text, next(iter(named), section))
    if ends is None or not named <= {ends[0].kind}:
        return None
    kind, order = ends[0].kind, _ORDER[ends[0].kind]
    low, high = sorted(order.index(end.number) for end in ends)
    return tuple(Row(kind, number) for number in order[low : high + 1])


def _ends(text: str, kind: RowKind) -> tuple[Row, Row] | None:
    if row := _row(text, kind):
        return row, row
    for pattern, end in ((_AND_UP, -1), (_AND_DOWN, 0)):
        if (match := pattern.fullmatch(text)) and (row := _row(match[1] or match[2], kind)):
            return row, Row(row.kind, _ORDER[row.kind][end])
    for dash in re.finditer(r" ?(-|to|thru|through|\.\.) ?", text):
        first, last = _row(text[: dash.start()], kind), _row(text[dash.end() :], kind)
        if first and last and first.kind is last.kind:
            return first, last
    return None


def _row(text: str, kind: RowKind) -> Row | None:
    if text.isascii() and text.isdigit() and int(text) in _ORDER[kind]:
        return Row(kind, int(text))
    if re.fullmatch(r"11[ ,-]*11|1[ ,-]+1", text) or (
        kind is RowKind.PAIRS and text in ("a", "11")
    ):
        return Row(RowKind.PAIRS, ACE)
    if text in _PLURALS.split():
        return Row(RowKind.PAIRS, _PLURALS.split().index(text) + 1)
    if match := re.fullmatch(rf"{_CARD}('?s)" + ("?" if kind is RowKind.PAIRS else ""), text):
        return Row(RowKind.PAIRS, _VALUE[match[1]])
    if match := _TWO_CARDS.fullmatch(text):
        low, high = sorted(_VALUE[card] for card in match.groups())
        if low == high:
            return Row(RowKind.PAIRS, low)
        if low == ACE:
            return Row(RowKind.SOFT, 11 + high)
    return None
