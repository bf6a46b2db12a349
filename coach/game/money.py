"""Money is whole cents everywhere; only these functions know about dollars."""

import re

from coach.errors import CoachError, quoted

USUAL_BET = 10_00  # until the player sets their own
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


def decimal(cents: int) -> str:
    """`-0.50`, as JSON carries money."""
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"


def dollars(cents: int, *, signed: bool = False, exact: bool = False) -> str:
    """`$1,000` or `-$0.50`, as people read money. `exact` keeps `.00`, for columns."""
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    whole, fraction = divmod(abs(cents), 100)
    return f"{sign}${whole:,}" + (f".{fraction:02}" if fraction or exact else "")


def priced(share: float, bet: int) -> str:
    """A share of a bet in money, never rounding a real cost down to nothing."""
    cents = round(share * bet)
    return "under $0.01" if share > 0 and not cents else dollars(cents, exact=True)


def averaged(value: float, bet: int) -> str:
    """An expected win or loss, in money."""
    return dollars(round(value * bet), signed=True, exact=True)
