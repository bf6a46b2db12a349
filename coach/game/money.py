"""Format money, which is whole cents everywhere, with the player's own currency symbol."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

USUAL_BET = 10_00  # until the player sets their own
USUAL_SYMBOL = "$"
_GET_SYMBOL: ContextVar[Callable[[], str]] = ContextVar("symbol", default=lambda: USUAL_SYMBOL)


@contextmanager
def using_symbol(get_symbol: Callable[[], str]) -> Iterator[None]:
    """Set the currency symbol with which money is shown and read inside the `with` block.

    `get_symbol` is not called until the symbol is needed.
    """
    token = _GET_SYMBOL.set(get_symbol)
    try:
        yield
    finally:
        _GET_SYMBOL.reset(token)


def currency_symbol() -> str:
    get_symbol = _GET_SYMBOL.get()
    return get_symbol()


def format_decimal(cents: int) -> str:
    """Format cents with two decimals and no currency symbol, as in JSON: `-0.50`."""
    sign = "-" if cents < 0 else ""
    whole, fraction = divmod(abs(cents), 100)
    return f"{sign}{whole}.{fraction:02}"


def format_as_typed(cents: int) -> str:
    """Format cents as a user would type the amount: `10` or `12.50`."""
    return format_decimal(cents).removesuffix(".00")


def cash(cents: int, *, signed: bool = False, exact: bool = False) -> str:
    """Format cents for people to read: `$1,000` or `-$0.50`.

    `signed` puts a plus before a gain. `exact` keeps `.00`, so that columns line up.
    """
    sign = ""
    if cents < 0:
        sign = "-"
    elif signed and cents:
        sign = "+"
    whole, fraction = divmod(abs(cents), 100)
    decimals = f".{fraction:02}" if fraction or exact else ""
    return f"{sign}{currency_symbol()}{whole:,}{decimals}"


def format_cost(share: float, bet: int) -> str:
    """Format a cost, given as a share of a bet, as money: 0.05 of a $10 bet is `$0.50`.

    A real cost that would round to nothing is shown as `under $0.01`.
    """
    cents = round(share * bet)
    return f"under {cash(1)}" if share > 0 and not cents else cash(cents, exact=True)


def format_expected_value(value: float, bet: int) -> str:
    """Format an expected value, given in bets, as signed money: 0.12 of a $10 bet is `+$1.20`."""
    return cash(round(value * bet), signed=True, exact=True)
