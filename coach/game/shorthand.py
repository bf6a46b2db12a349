"""Rules as players write them: `6D H17 DAS LS RSA 6:5`."""

import re

from coach.errors import CoachError, quoted
from coach.game.rulebook import make_rules, parse_rule, written_rules
from coach.game.rules import Rules

# The first token for a value is the one that we write.
_TOKENS = {
    **{f"{decks}D": ("decks", str(decks)) for decks in range(1, 9)},
    "SD": ("decks", "1"),
    "DD": ("decks", "2"),
    "S17": ("dealer_hits_soft_17", "false"),
    "H17": ("dealer_hits_soft_17", "true"),
    "DAS": ("double_after_split", "true"),
    "DS": ("double_after_split", "true"),
    "NDAS": ("double_after_split", "false"),
    "DOA": ("double_on", "any"),
    "DA2": ("double_on", "any"),
    "D9": ("double_on", "9-11"),
    "D10": ("double_on", "10-11"),
    **{f"SPL{splits}": ("max_hands", str(splits + 1)) for splits in range(1, 4)},
    "RSA": ("resplit_aces", "true"),
    "NRSA": ("resplit_aces", "false"),
    "HSA": ("hit_split_aces", "true"),
    "DSA": ("double_split_aces", "true"),
    "LS": ("surrender", "late"),
    "ES": ("surrender", "early"),
    "ES10": ("surrender", "early-except-ace"),
    "NS": ("surrender", "none"),
    "PEEK": ("hole_card", "peek"),
    "ENHC": ("hole_card", "enhc"),
    "OBO": ("hole_card", "obo"),
    "CSM": ("penetration", "0"),
}
_ACCEPTED = (
    "Use 1D-8D, SD, DD; S17, H17; DAS, DS, NDAS; DOA, DA2, D9, D10; SPL1-SPL3; RSA, NRSA, HSA, "
    "DSA; LS, ES, ES10, NS; PEEK, ENHC, OBO; CSM; 3:2, 6:5, 7:5, 1:1."
)
_GOES_WITHOUT_SAYING = ("DOA", "SPL3", "NRSA", "PEEK", "CSM")


def looks_like_shorthand(text: str) -> bool:
    return any(token in _TOKENS for token in _split(text))


def parse_shorthand(text: str) -> Rules:
    values: dict[str, object] = {}
    said_by: dict[str, str] = {}
    for token in _split(text):
        key, value = _read(token)
        if values.setdefault(key, value) != value:
            raise CoachError(f"{said_by[key]} and {token} both set {key}.", "Keep one of them.")
        said_by[key] = token
    return make_rules(values)


def shorthand(rules: Rules) -> str:
    """The playing rules in one fixed spelling.

    History and the solver's cache are filed under it, so the spelling must never change.
    """
    written = written_rules(rules)
    tokens: dict[str, str] = {}
    for token, (key, value) in _TOKENS.items():
        if written[key] == value:
            tokens.setdefault(key, token)
    said = [token for token in tokens.values() if token not in _GOES_WITHOUT_SAYING]
    return " ".join([*said, written["blackjack_pays"]])


def _split(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text.upper())


def _read(token: str) -> tuple[str, object]:
    if token in _TOKENS:
        key, value = _TOKENS[token]
    elif re.fullmatch(r"\d+:\d+", token):
        key, value = "blackjack_pays", token
    else:
        raise CoachError(f"{quoted(token)} is not a rule.", _ACCEPTED)
    return key, parse_rule(key, value)
