"""Parse the penetration, or how deep the shoe is dealt, from among a table's rules.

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


def match_depth_phrase(text: str) -> re.Match[str] | None:
    """Match a phrase about penetration, such as `75% dealt`, at the start of the text.

    A ratio of 1 or more, such as `3/2`, does not match, because it is a blackjack payout.
    """
    for phrase in _PHRASES:
        match = re.match(rf"{phrase}(?= |$)", text)
        if not match:
            continue
        is_payout = match["of"] and float(match["count"]) >= int(match["of"])
        if not is_payout:
            return match
    return None


def share_dealt(phrase: re.Match[str], decks: int) -> float:
    """Convert a matched penetration phrase to the fraction of the shoe that is dealt, 0 to 1.

    Raises `CoachError` if the phrase is ambiguous, or does not fit a shoe of this many decks.
    """
    amount = float(phrase["count"])
    keyword = phrase["word"]  # such as `pen`, `dealt` or `cut off`; it may be empty
    unit = phrase["unit"]
    out_of = phrase["of"]  # the 8 of `6.5/8`
    is_cut_off = bool(re.fullmatch(_CUT, keyword))

    if out_of:
        may_be_any_fraction = keyword and not unit  # as in `3/4 dealt`
        if int(out_of) != decks and not may_be_any_fraction:
            raise _unclear_depth_error(phrase, f"counts {out_of} decks, but the table has {decks}")
        share = amount / int(out_of)
    elif not unit and amount > 8 and (is_cut_off or amount < 50):
        raise _unclear_depth_error(phrase, "could be cards or a percentage")
    elif unit in ("%", "percent") or (not unit and amount > 8):
        share = amount / 100
    elif unit == "card":
        share = amount / decks / 52
    elif unit or is_cut_off or amount >= 1:
        share = amount / decks
    else:
        share = amount
    if share > 1:
        raise _unclear_depth_error(phrase, "is more than the whole shoe")

    if is_cut_off:
        could_be_either_part = share > 0.5
    else:
        is_in_decks = out_of or unit in ("deck", "d", "card") or (not unit and 1 <= amount <= 8)
        could_be_either_part = bool(is_in_decks) and share < 0.5 and "dealt" not in keyword
    if could_be_either_part:
        raise _unclear_depth_error(phrase, "could be the part that is dealt, or the part cut off")
    return round(1 - share if is_cut_off else share, 6)


def _unclear_depth_error(phrase: re.Match[str], problem: str) -> CoachError:
    """Build the error that quotes a penetration phrase, followed by `problem`: what is wrong."""
    return CoachError(
        f"{quoted(phrase[0].strip())} {problem}.", "Give the share that is dealt, like 75% dealt."
    )
