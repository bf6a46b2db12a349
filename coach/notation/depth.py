"""How deep the shoe is dealt, as one of a table's rules.

    depth   = amount (dealt | cut off) | (pen | dealt | cut off) amount | percentage | fraction
    amount  = number [/ decks] [% | decks | cards]      75%     6.5/8     1.5 decks cut off

Most of these mean nothing until the number of decks is known, so they are read after the rest.
"""

import re

from coach.errors import CoachError, quoted

_AMOUNT = (
    r"(?P<count>\d*\.?\d+)(?:(?:/| of | out of )(?P<of>\d+))? ?(?P<unit>%|percent|deck|card|d)?"
)
_DEALT = r"(?:deck )?pen(?:etration)?|dealt(?: out)?|shuffle after|cut (?:card )?at"
_CUT = r"cuts?(?: ?off)?|behind(?: cut card)?"
_PHRASES = (
    rf"(?P<word>{_DEALT}|{_CUT}) (?:of )?{_AMOUNT}(?: off)?",
    # In `6D pen 75%`, the word goes with the number after it.
    rf"(?!\d ?(?:d|deck) (?:{_DEALT}|{_CUT}) [\d.]){_AMOUNT} (?P<word>{_DEALT}|{_CUT})",
    rf"(?=[\d.]+(?:/| ?%| percent| of | out of )){_AMOUNT}(?P<word>)",
)


def depth_at(text: str) -> re.Match[str] | None:
    """The phrase that the text starts with, if any. A ratio of 1 or more is a payout."""
    for phrase in _PHRASES:
        match = re.match(rf"{phrase}(?= |$)", text)
        if match and not (match["of"] and float(match["count"]) >= int(match["of"])):
            return match
    return None


def share_dealt(said: re.Match[str], decks: int) -> float:
    count, word, unit = float(said["count"]), said["word"], said["unit"]
    cut = bool(re.fullmatch(_CUT, word))
    if said["of"]:
        if int(said["of"]) != decks and not (word and not unit):
            raise _unclear(said, f"counts {said['of']} decks, but the table has {decks}")
        share = count / int(said["of"])
    elif not unit and count > 8 and (cut or count < 50):
        raise _unclear(said, "could be cards or a percentage")
    elif unit in ("%", "percent") or (not unit and count > 8):
        share = count / 100
    elif unit or cut or count >= 1:
        share = count / decks / (52 if unit == "card" else 1)
    else:
        share = count
    if share > 1:
        raise _unclear(said, "is more than the whole shoe")
    in_decks = said["of"] or unit in ("deck", "d", "card") or (not unit and 1 <= count <= 8)
    either_end = share > 0.5 if cut else in_decks and share < 0.5 and "dealt" not in word
    if either_end:
        raise _unclear(said, "could be the part that is dealt, or the part cut off")
    return round(1 - share if cut else share, 6)


def _unclear(said: re.Match[str], why: str) -> CoachError:
    return CoachError(
        f"{quoted(said[0].strip())} {why}.", "Give the share that is dealt, like 75% dealt."
    )
