"""Amounts of money, and a bet.

amount  = [$] dollars [. cents]     10   $10   10.50   1,000
bet     = [hands x] amount | 0      75   2x75   0, which sits out
"""

import re

from coach.errors import CoachError, quoted
from coach.game.bet import MOST_HANDS, SIT_OUT, Bet
from coach.notation.words import tidy

_AMOUNT = re.compile(r"\$? ?(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})?(?:\.(\d{0,2})0*)?", re.ASCII)


def parse_money(text: str) -> int:
    """Read `10`, `$10`, `10.50` or `1,000` as a positive number of cents."""
    if dotted := re.fullmatch(r"\$? ?([1-9]\d{0,2})\.(\d{3})", text.strip(), re.ASCII):
        whole, fraction = dotted.groups()
        raise CoachError(
            f"{quoted(text)} could mean ${whole},{fraction} or ${whole}.{fraction[:2]}.",
            f"Write {whole}{fraction} or {whole}.{fraction[:2]}.",
        )
    match = _AMOUNT.fullmatch(text.strip())
    if match:
        whole, fraction = match.groups(default="0")
        if cents := int(whole.replace(",", "")) * 100 + int(fraction.ljust(2, "0")):
            return cents
    raise CoachError(
        f"{quoted(text)} is not an amount above zero.", "Give dollars, like 10 or 12.50."
    )


def parse_bet(text: str) -> Bet:
    """Read `75`, `2x75`, `2 x $75` or `0`."""
    times = re.fullmatch(r"(\d{1,3}) ?[x*\u00d7] ?(.*)", tidy(text))
    hands, amount = (int(times[1]), times[2]) if times else (1, text.strip())
    if not 1 <= hands <= MOST_HANDS:
        raise CoachError(f"{quoted(text.strip())} is not one hand or two.", "Write 75 or 2x75.")
    return SIT_OUT if re.fullmatch(r"\$?0+(\.0*)?", amount) else Bet(parse_money(amount), hands)
