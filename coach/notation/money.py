"""Parse amounts of money, bets and currency symbols.

amount  = [symbol] whole [. cents] [symbol]     10   $10   10.50   1,000   25 kr
bet     = [hands x] amount | 0                  75   2x75   0, which sits out
symbol  = a few letters or currency signs       £   HK$   kr.

An amount may have the player's own symbol, or one of the common signs.
"""

import re
import unicodedata
from string import digits

from coach.errors import CoachError, quoted
from coach.game.bet import MOST_HANDS, SIT_OUT, Bet
from coach.game.money import USUAL_SYMBOL, currency_symbol
from coach.game.rulebook import RULEBOOK
from coach.notation.words import tidy

_COMMON_SIGNS = "$£€"
_LONGEST_SYMBOL = 4
_AMOUNT = re.compile(r"(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})?(?:\.(\d{0,2})0*)?", re.ASCII)


def parse_money(text: str) -> int:
    """Parse `10`, `$10`, `10.50` or `1,000` into a positive number of cents.

    `1.000` is refused, because the dot could be a decimal point or separate thousands.
    """
    figures = _without_symbol(text)
    if ambiguous := re.fullmatch(r"([1-9]\d{0,2})\.(\d{3})", figures, re.ASCII):
        whole, fraction = ambiguous.groups()
        prefix = f"{currency_symbol()}{whole}"
        raise CoachError(
            f"{quoted(text)} could mean {prefix},{fraction} or {prefix}.{fraction[:2]}.",
            f"Write {whole}{fraction} or {whole}.{fraction[:2]}.",
        )
    if match := _AMOUNT.fullmatch(figures):
        whole, fraction = match.groups(default="0")
        cents = int(whole.replace(",", "")) * 100 + int(fraction.ljust(2, "0"))
        if cents:
            return cents
    raise CoachError(f"{quoted(text)} is not an amount above zero.", "Give one like 10 or 12.50.")


def parse_bet(text: str) -> Bet:
    """Parse a bet: `75` on one hand, `2x75` or `2 x $75` on each of two, or `0` to sit out."""
    if multiple := re.fullmatch(r"(\d{1,3}) ?[x*\u00d7] ?(.*)", tidy(text)):
        hands = int(multiple[1])
        amount = multiple[2]
    else:
        hands = 1
        amount = text.strip()
    if not 1 <= hands <= MOST_HANDS:
        raise CoachError(f"{quoted(text.strip())} is not one hand or two.", "Write 75 or 2x75.")
    if re.fullmatch(r"0+(\.0*)?", _without_symbol(amount)):
        return SIT_OUT
    return Bet(parse_money(amount), hands)


def parse_symbol(text: str) -> str:
    """Parse the currency symbol to show before amounts, such as `£` or `kr`.

    It may hold no digit or sign that could change how an amount reads. `none` gives the default.
    """
    if tidy(text) == "none":  # the word that clears other settings too
        return USUAL_SYMBOL
    symbol = unicodedata.normalize("NFC", text.strip())
    stem = symbol[:-1] if symbol.endswith((".", "/")) else symbol
    is_legible = all(letter.isalpha() or unicodedata.category(letter) == "Sc" for letter in stem)
    if not (stem and is_legible and len(symbol) <= _LONGEST_SYMBOL):
        raise CoachError(
            f"{quoted(text)} is not a symbol for money.",
            f"Give up to {_LONGEST_SYMBOL} letters or currency signs, like £, kr or CHF.",
        )
    return symbol


def with_dollar_signs(text: str) -> str:
    """In typed table rules, replace the player's currency symbol before a number with `$`.

    A symbol that could be the start of a rule is left alone, as in `D9` or `LS 3:2`.
    """
    symbol = currency_symbol()
    tokens = (
        token for rule in RULEBOOK for option in rule.options for token in option.tokens.split()
    )
    if any(token.rstrip(digits) == symbol.upper() for token in tokens):
        return text
    return re.sub(rf"(?i)(?<!\w){re.escape(symbol)} ?(?=\d)", "$", text)


def _without_symbol(text: str) -> str:
    """Strip the player's currency symbol, or a common one, from the start or end of an amount."""
    figures = text.strip()
    if figures[:1].isdigit() and figures[-1].isdigit():
        return figures  # there is no symbol, so the settings need not be read
    own_symbol = currency_symbol()
    any_symbol = "|".join(map(re.escape, (own_symbol, tidy(own_symbol), *_COMMON_SIGNS)))
    return re.sub(rf"(?i)^(?:{any_symbol}) ?| ?(?:{any_symbol})$", "", figures, count=1)
