"""Cards and upcards.

cards    = card, card, ...              A,7   A7   a-7   T6   K Q   Ah 7d
card     = rank [suit]                  10   T   queen   Q♠   ace of spades
upcard   = card | 1 | 11
upcards  = upcard | upcard-upcard, ...  6   2-6   9,10,A   2 and 3
against  = v | vs | versus | against    between a hand and its upcard
"""

import re

from coach.errors import CoachError, quoted
from coach.game.cards import RANKS, UPCARDS, VALUE

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SPELLED = {
    **dict(zip(_NAMES.upper().split(), RANKS, strict=True)),
    **{rank: rank for rank in RANKS},
    "T": "10",
}
_RANK = "|".join(sorted(_SPELLED, key=len, reverse=True))
_CARD = re.compile(rf"({_RANK})(?:[♠♥♦♣♤♡♢♧]\ufe0f?|(?<![A-Z]{{2}})(?!SIX|SEVEN)[SHDC])?")
_CHATTER = re.compile(r"\b(?:OF (?:SPADE|HEART|DIAMOND|CLUB)S|AND(?: AN?(?= \w))?|AN)\b|[\[\]&]")

# It may touch a card's letter on either side, as in `AAvT`, but is no part of `five` or `seven`.
AGAINST = re.compile(
    r"(?<![befgil-pru-z])(?:versus|against|vs?\.?)(?=[^b-z]|[tjqk][shdc]?\b|$)"
    r"(?: (?:an? |the )?dealer'?s?)?"
)


def parse_ranks(text: str) -> tuple[str, ...]:
    """Read cards as players type them: `A,7`, `A7`, `a-7`, `T6`, `K Q`, `Ah 7d`."""
    ranks: list[str] = []
    for word in re.split(r"[\s,+/-]+", _CHATTER.sub(" ", text.upper()).strip()):
        if _CARD.sub("", word):
            raise CoachError(f"{quoted(word)} is not a card.", "Use A, 2-10, T, J, Q or K.")
        ranks += [_SPELLED[spelling] for spelling in _CARD.findall(word)]
    if not ranks:
        raise CoachError("No cards were given.", "Type them like A,7 or 10,2,4.")
    return tuple(ranks)


def parse_upcard(text: str) -> str:
    word = re.sub(r"^A +(?=\w)", "", _CHATTER.sub(" ", text.upper()).strip())
    card = _CARD.fullmatch(word)
    rank = "A" if word in ("1", "11") else card and _SPELLED[card[1]]
    if not rank:
        raise CoachError(f"{quoted(text)} is not an upcard.", "Use 2-10, T, J, Q, K or A.")
    return rank


def parse_upcards(text: str) -> frozenset[int]:
    """Read `6`, `2-6` or `9,10,A` as values. A range runs in chart order, ace last."""
    values: set[int] = set()
    listed = re.sub(r" ?(-|\bto\b) ?", "-", text.strip(" ,"))
    for part in re.split(r"[\s,]+(?:and[\s,]+)?", listed):
        first, dash, last = part.partition("-")
        low, high = (
            UPCARDS.index(VALUE[parse_upcard(end)]) for end in (first, last if dash else first)
        )
        if low > high:
            raise CoachError(f"The range {quoted(part)} runs backwards.", "Upcards go 2-10, A.")
        values.update(UPCARDS[low : high + 1])
    return frozenset(values)
