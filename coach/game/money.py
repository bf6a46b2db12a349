"""Money is whole cents everywhere; only these functions know about dollars."""

USUAL_BET = 10_00  # until the player sets their own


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
