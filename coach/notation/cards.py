"""Parse typed cards and dealer upcards.

cards    = card, card, ...              A,7   A7   a-7   T6   K Q   Ah 7d
card     = rank [suit]                  10   T   queen   Q♠   ace of spades
upcard   = card | 1 | 11
upcards  = upcard | upcard-upcard, ...  6   2-6   9,10,A   2 and 3
against  = v | vs | versus | against    between a hand and its upcard
"""

import re

from coach.errors import CoachError, quoted
from coach.game.cards import RANKS, UPCARDS, VALUE

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANK_BY_SPELLING = {
    **dict(zip(_RANK_NAMES.upper().split(), RANKS, strict=True)),
    **{rank: rank for rank in RANKS},
    "T": "10",
}
_RANK = "|".join(sorted(_RANK_BY_SPELLING, key=len, reverse=True))
_CARD = re.compile(rf"({_RANK})(?:[♠♥♦♣♤♡♢♧]\ufe0f?|(?<![A-Z]{{2}})(?!SIX|SEVEN)[SHDC])?")
_FILLER = re.compile(r"\b(?:OF (?:SPADE|HEART|DIAMOND|CLUB)S|AND(?: AN?(?= \w))?|AN)\b|[\[\]&]")

# The `v`, `vs` or `against` between a hand and its upcard. It may touch a card's letter on either
# side, as in `AAvT`, but does not match the `v` in `five` or `seven`.
AGAINST = re.compile(
    r"(?<![befgil-pru-z])(?:versus|against|vs?\.?)(?=[^b-z]|[tjqk][shdc]?\b|$)"
    r"(?: (?:an? |the )?dealer'?s?)?"
)


def parse_ranks(text: str) -> tuple[str, ...]:
    """Parse cards into their ranks, from forms like `A,7`, `A7`, `a-7`, `T6`, `K Q` or `Ah 7d`.

    Suits are dropped, and `T` becomes "10": `Kh T a` gives ("K", "10", "A").
    """
    ranks: list[str] = []
    for word in re.split(r"[\s,+/-]+", _FILLER.sub(" ", text.upper()).strip()):
        if _CARD.sub("", word):
            raise CoachError(f"{quoted(word)} is not a card.", "Use A, 2-10, T, J, Q or K.")
        ranks += [_RANK_BY_SPELLING[spelling] for spelling in _CARD.findall(word)]
    if not ranks:
        raise CoachError("No cards were given.", "Type them like A,7 or 10,2,4.")
    return tuple(ranks)


def parse_upcard(text: str) -> str:
    """Parse one card, such as `6`, `T` or `a queen`, into its rank. `1` and `11` are the ace."""
    without_filler = _FILLER.sub(" ", text.upper()).strip()
    word = re.sub(r"^A +(?=\w)", "", without_filler)  # the article, as in `a six`
    if word in ("1", "11"):
        return "A"
    card = _CARD.fullmatch(word)
    if not card:
        raise CoachError(f"{quoted(text)} is not an upcard.", "Use 2-10, T, J, Q, K or A.")
    return _RANK_BY_SPELLING[card[1]]


def parse_upcards(text: str) -> frozenset[int]:
    """Parse `6`, `2-6` or `9,10,A` into card values. A range runs in chart order, ace last.

    An ace's value is 1, and a picture card's is 10.
    """
    values: set[int] = set()
    listed = re.sub(r" ?(-|\bto\b) ?", "-", text.strip(" ,"))
    for part in re.split(r"[\s,]+(?:and[\s,]+)?", listed):
        first, dash, last = part.partition("-")
        low = UPCARDS.index(VALUE[parse_upcard(first)])
        high = UPCARDS.index(VALUE[parse_upcard(last)]) if dash else low
        if low > high:
            raise CoachError(
                f"The range {quoted(part)} runs backwards.",
                "Put the lower card first. The ace comes after 10.",
            )
        values.update(UPCARDS[low : high + 1])
    return frozenset(values)
