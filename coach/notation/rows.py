"""Parse the labels that people give to a strategy chart's rows.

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

_MAX_LABEL_LENGTH = 80
_KIND_BY_PREFIX = {"ha": RowKind.HARD, "so": RowKind.SOFT, "pa": RowKind.PAIRS, "sp": RowKind.PAIRS}
_KIND_BY_PREFIX |= {"h": RowKind.HARD, "s": RowKind.SOFT, "p": RowKind.PAIRS}
_KIND_WORD = re.compile(
    r"(hard|soft|(?<![a-z])pair|split)(?:s\b)?(?: of)?[ _-]?"
    r"|(?<![\w'])([hs](?= ?\d)|p(?= ?[\dat])) ?"
)
_AND_UP = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))")
_AND_DOWN = re.compile(r"(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))")
_CARD = r"(10|[2-9atjqk])"
_TWO_CARDS = re.compile(rf"{_CARD}[ ,:+/-]*{_CARD}")
_ACE_WITH_SEVERAL = re.compile(rf"a[ ,:+-]*{_CARD} ?(-|to|/|or) ?{_CARD}")  # `A,2-5`
_REMARK = re.compile(r"(.+?) ?[(\[](.*)[)\]]")
_NOT_PAIRS = re.compile(r"\b(?:not|no|non|except|excl\w*\.?|but not|other than)[ -](?:an? )?(.+)")
_FREE = re.compile(r"^free (?:hand:? )?|,? \(?free(?: hand)?\)?")
_CARD_COUNT = re.compile(r",? (?:with |of |\()?([3-9])(\+| or more)? cards?( or more)?\)?$")
# The separators between several hands in one label, in the order in which they are tried.
_JOINS = (r" ?(?:,? (?:or|and) |&|;) ?", r" / |, ", "/", " ", ",")
_VALUE = {rank.lower(): value for rank, value in VALUE.items()} | {"t": TEN}
_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens"

# Each section's row numbers, in chart order. Printed strategy cards may have rows with no decision,
# such as hard 21, so those are parsed too, and `parse_rows` then drops them.
_ROW_NUMBERS = {
    RowKind.HARD: range(2, 22),
    RowKind.SOFT: range(12, 22),
    RowKind.PAIRS: (*range(2, 11), ACE),
}
_Rows = tuple[Row, ...]


@lru_cache(maxsize=1024)
def parse_rows(label: str, section: RowKind | None = None) -> _Rows | None:
    """Return the chart rows that a label like `12-16` or `A,7` covers, or None if it is unclear.

    A bare number belongs to `section`, or else to the hard totals. The result is empty for a
    label that is understood but has no decision, such as `21`.
    """
    if len(label) > _MAX_LABEL_LENGTH:
        return None
    rows = _parse_with_remark(_normalize_label(label), section or RowKind.HARD)
    return None if rows is None else tuple(row for row in dict.fromkeys(rows) if row in ROWS)


def split_hand_condition(label: str) -> tuple[str, HandCondition]:
    """Split a row's label into the plain label and the condition that limits its hands.

    `free hard 17` is `hard 17` for hands that the house staked at Free Bet, and
    `hard 16 with 4+ cards` is `hard 16` for four cards or more. A plain label gets an empty
    condition.
    """
    rest, free_mentions = _FREE.subn("", tidy(label))
    is_free = free_mentions > 0
    if card_count := _CARD_COUNT.search(rest):
        or_more = bool(card_count[2] or card_count[3])
        return rest[: card_count.start()], HandCondition(is_free, int(card_count[1]), or_more)
    plain_label = rest if is_free else label
    return plain_label, HandCondition(is_free)


def is_one_label(label: str) -> bool:
    """Whether the label names a single hand or range, and not a list of them."""
    return (
        len(label) <= _MAX_LABEL_LENGTH
        and _parse_span(_normalize_label(label), RowKind.HARD) is not None
    )


def named_kind(label: str) -> RowKind | None:
    """Return the section that a label names in words, as `soft 13` does and `A,2` does not."""
    word = re.match(r"(hard|soft|pair)s?\b.", tidy(label))
    return _KIND_BY_PREFIX[word[1][:2]] if word else None


def excludes_pairs(label: str) -> bool:
    """Whether a row's label leaves pairs out, as `16 (not 8s)` does."""
    return _NOT_PAIRS.search(tidy(label)) is not None


def _normalize_label(label: str) -> str:
    """Lower-case a label, drop any brackets round the whole of it, and write `ace` as `a`."""
    text = tidy(label)
    if whole := re.fullmatch(r"[(\[]([^()\[\]]+)[)\]]", text):  # as in `(A,7)`
        text = whole[1].strip()
    return re.sub(r"\bace\b", "a", text)


def _parse_with_remark(text: str, kind: RowKind) -> _Rows | None:
    """Parse a row label that may end in a remark, such as `16 (not 8,8)` or `A,7 (soft 18)`.

    A remark may name the section, restate the hand or leave pairs out. Any other might change the
    meaning, so the result is then None. A bare number is a row of the section `kind`.
    """
    exclusion = _NOT_PAIRS.search(text)
    if exclusion and exclusion.start() > 0:
        excluded = exclusion[1].rstrip(")]")
        excluded_kinds = {row.kind for row in _parse_list(excluded, RowKind.HARD) or ()}
        if excluded in ("pair", "pairs") or excluded_kinds == {RowKind.PAIRS}:
            return _parse_list(text[: exclusion.start()].rstrip(" ,([-"), kind)
        return None
    if not (match := _REMARK.fullmatch(text)):
        return _parse_list(text, kind)
    hand, remark = match.groups()
    if _KIND_WORD.fullmatch(remark):
        return _parse_list(f"{remark} {hand}", kind)
    for label, restatement in ((hand, remark), (remark, hand)):
        rows = _parse_list(label, kind)
        if not rows:
            continue
        if _parse_list(restatement, rows[0].kind) == rows or restatement == _pair_total(rows):
            return rows
    return None


def _pair_total(rows: _Rows) -> str | None:
    """Return a pair's total as text, like "16" for 8,8. None unless `rows` is a single pair.

    A,A gives "12".
    """
    row, *others = rows
    if row.kind is not RowKind.PAIRS or others:
        return None
    return str(12 if row.number == ACE else 2 * row.number)


def _parse_list(text: str, kind: RowKind, joins: tuple[str, ...] = _JOINS) -> _Rows | None:
    """Parse one hand or range, or a list of them such as `A,2 / A,3`, into rows, or else None.

    A bare number is in the same section as the hand before it, or in `kind` if it comes first.
    `joins` are the separators still to try.
    """
    if rows := _parse_span(text, kind):
        return rows
    for position, join in enumerate(joins):
        parts = re.split(join, text)
        if len(parts) == 1:
            continue
        # Every separator but the first, "or" and "and", may also stand between a hand's cards.
        if position > 0 and kind is RowKind.HARD and _could_be_cards(parts):
            continue
        all_rows: list[Row] = []
        for part in parts:
            part_kind = all_rows[-1].kind if all_rows else kind
            rows = _parse_list(part, part_kind, joins[position + 1 :])
            if not rows:
                break
            all_rows += rows
        else:
            return tuple(all_rows)
    return None


def _could_be_cards(parts: list[str]) -> bool:
    """Whether the parts of a label could be the cards of one hand, and not a list of totals.

    `10,6` is a hand of two cards, and not hard 10 and hard 6. Nor is `2,2,3` a list.
    """
    cards = [part for part in parts if re.fullmatch(_CARD, _KIND_WORD.sub("", part))]
    return len(cards) > 1 and not any(named_kind(part) is RowKind.PAIRS for part in parts)


def _parse_span(text: str, section: RowKind) -> _Rows | None:
    """Parse one hand or range, such as `soft 13-15` or `17+`, into its rows, or else None.

    A bare number is a row of `section`, unless the text names another.
    """
    named_kinds = {
        _KIND_BY_PREFIX[(word or letter)[:2]] for word, letter in _KIND_WORD.findall(text)
    }
    text = _KIND_WORD.sub("", text).strip()
    ace_hands = _ACE_WITH_SEVERAL.fullmatch(text)
    if ace_hands and named_kinds <= {RowKind.SOFT}:
        first_card, separator, last_card = ace_hands.groups()
        return _parse_list(f"a{first_card} {separator} a{last_card}", RowKind.SOFT)
    ends = _parse_range_ends(text, next(iter(named_kinds), section))
    if ends is None or not named_kinds <= {ends[0].kind}:
        return None
    kind = ends[0].kind
    numbers = _ROW_NUMBERS[kind]
    low, high = sorted(numbers.index(end.number) for end in ends)
    return tuple(Row(kind, number) for number in numbers[low : high + 1])


def _parse_range_ends(text: str, kind: RowKind) -> tuple[Row, Row] | None:
    """Return the rows at the two ends of a range like `12-16` or `17+`, or else None.

    A single hand is both of its own ends. `17+` runs to the top of its section, hard 21. A bare
    number is a row of the section `kind`.
    """
    if row := _parse_single_row(text, kind):
        return row, row
    for pattern, end in ((_AND_UP, -1), (_AND_DOWN, 0)):
        match = pattern.fullmatch(text)
        if match and (row := _parse_single_row(match[1] or match[2], kind)):
            return row, Row(row.kind, _ROW_NUMBERS[row.kind][end])
    for dash in re.finditer(r" ?(-|to|thru|through|\.\.) ?", text):
        first = _parse_single_row(text[: dash.start()], kind)
        last = _parse_single_row(text[dash.end() :], kind)
        if first and last and first.kind is last.kind:
            return first, last
    return None


def _parse_single_row(text: str, kind: RowKind) -> Row | None:
    """Parse a total, a pair (`8,8`, `eights`) or an ace and a card into its row, or else None.

    A bare number is a row of the section `kind`.
    """
    if text.isascii() and text.isdigit() and int(text) in _ROW_NUMBERS[kind]:
        return Row(kind, int(text))
    is_among_pairs = kind is RowKind.PAIRS
    if re.fullmatch(r"11[ ,-]*11|1[ ,-]+1", text) or (is_among_pairs and text in ("a", "11")):
        return Row(RowKind.PAIRS, ACE)
    if text in _PLURALS.split():
        return Row(RowKind.PAIRS, _PLURALS.split().index(text) + 1)
    plural_ending = "('?s)?" if is_among_pairs else "('?s)"
    if match := re.fullmatch(_CARD + plural_ending, text):
        return Row(RowKind.PAIRS, _VALUE[match[1]])
    if match := _TWO_CARDS.fullmatch(text):
        low, high = sorted(_VALUE[card] for card in match.groups())
        if low == high:
            return Row(RowKind.PAIRS, low)
        if low == ACE:
            return Row(RowKind.SOFT, 11 + high)
    return None
