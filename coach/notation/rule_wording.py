"""Rewrite the many wordings of a table's rules in one standard form, for `rules` to parse.

`Dealer hits soft 17; 6 decks` becomes `hit soft 17; 6 deck`. That takes five steps, in order:
amounts, contractions, punctuation, single words and stock phrases.
"""

import re
from functools import lru_cache

from coach.notation.money import with_dollar_signs
from coach.notation.words import tidy

_Rewrites = tuple[tuple[str, str], ...]  # patterns, each with what replaces it

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_FIGURES: _Rewrites = (
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBER_WORDS, start=1)),
    (r"[£€]", "$"),
    (r"(?<![\w:/.])(\d)(?: ?1\u20442| 1/2| and (?:a )?half)", r"\1.5"),
    (r"\b17's\b|\b17s? or (?:more|higher|above)\b", "17"),
    (r"\b16 or (?:less|lower|below|under)\b", "16"),
)
# Every way to give the limits first becomes `$5-$500`, and then a minimum and a maximum.
_LIMITS: _Rewrites = (
    (r"(?<![\w$.:/-])(\d{1,3})-(\d{3,5})\b(?! (?:table )?limit)", r"$\1-$\2"),
    (r"(?<=\d),(?=000\b)|(?:(?<=\$\d)|(?<=\$\d\d)),(?=\d00\b)", ""),
    (r"(?<![.\d])(\d+)k\b", r"\g<1>000"),
    (r"\b(?:table )?limits?:? \$?(\d[\d.]*) ?(?:-|/|to) ?\$?(\d+(?:\.\d+)?)", r"$\1-$\2"),
    (r"\$?(\d[\d.]*) ?(?:-|/|to) ?\$?(\d[\d.]*) (?:table )?limits?", r"$\1-$\2"),
    (r"\$(\d[\d.]*) ?(?:-|/|to) ?\$?(\d+(?:\.\d+)?)(?![\w:])", r", $\1 min, $\2 max,"),
    (r"(\$\d+) table", r"\1 min"),
)
_CONTRACTIONS: _Rewrites = (
    (r"\bcan(?:'t|not)\b", "can not"),
    (r"n't\b", " not"),
    (r"\bno(?=das\b|rsa\b|hsa\b|ls\b)", "no "),
    (r"\bre[ -]split", "resplit"),
    (r"\b(8|9|10)(?:(?:[ ,/-]|or|and|to|9|10)+)11\b", r"\1-11"),
)
# `DAS: no` becomes `das forbidden` before the remaining colons are dropped.
_PUNCTUATION: _Rewrites = (
    (r"(?<=[a-z])[_-]|[_-](?=[a-z])", " "),
    (r"(?:[:=?] ?(?:no|false|none|off)|not (?:allowed|offered|permitted))\b", " forbidden"),
    (r"(?<!\d)[:=?]|[:=?](?!\d)|\bin short\b|\brules?\b|\bw/(?!o)", " "),
    (r"\b(?:without|w/o|never|non)\b", "no"),
)
# These apply before plurals become singular, because `free bet` is the name of a game and
# `free bets` is just one of its rules.
_NAMES: _Rewrites = (
    (r"(?<!no )(?<!not )\bfree ?bet\b(?: blackjack| bj| 21)?(?! +forbidden)", "p22, free"),
    (r"\bdealer's\b", " "),
    (r"\bdoubl(?:es?|ing) down\b", "double"),
    (r"\b(?:cards? +(?:is|are) +)?(?:re-?)?shuffl(?:e[sdr]?|ing)\b", "shuffle"),
)
_PLURALS = "stand peek deck ace hand card pay bet draw 17 hit split resplit double"
_OTHER_SPELLINGS = {
    "allowed": "yes true offered permitted available ok",
    "hit": "hitting",
    "split": "splitting",
    "resplit": "resplitting",
    "double": "doubling",
    "peek": "check checks checking",
    " ": "a an the dealer who player you must may can does do is on with game shoe",
}
_STANDARD_WORD = {
    **{f"{word}s": word for word in _PLURALS.split()},
    **{other: word for word, others in _OTHER_SPELLINGS.items() for other in others.split()},
}
# Phrases that are printed on the felt but are true of every table, and so are dropped.
_TRUE_EVERYWHERE = (
    r"\b(?:(?:draw|hit) +(?:(?:up )?to +)?16\b(?! +and +soft)|stand +hard 17\b"
    r"|insurance +pay +2(?: to |[:/-])1\b)"
)
_SPLITS = r"(split +(?:up )?(?:to )?(?:\d(?: hand| times)?|twice))[ ,(]+"
_STOCK_PHRASES: _Rewrites = (
    (_TRUE_EVERYWHERE, ","),
    (r"\b(?:standard|52 ?card) +(?=(?:standard +|52 ?card +)?deck)|(?<=deck) +of 52 card", " "),
    (r"\bhalf +deck", "0.5 deck"),
    (rf"{_SPLITS}(?:except|but not) +(?:for )?ace", r"\1, nrsa"),
    (rf"{_SPLITS}incl(?:uding|\.)? ace", r"\1, rsa"),
    (r", +ace +(?:only )?once", ", nrsa"),
)


def normalize_rule_text(text: str) -> str:
    """Rewrite typed rules in standard words: `Dealer hits soft 17` becomes `hit soft 17`."""
    return _normalize_wording(with_dollar_signs(text))


@lru_cache(maxsize=256)
def _normalize_wording(text: str) -> str:
    """Drop filler words from typed rules, and standardise numbers, punctuation and spellings.

    The player's currency symbol must already be `$`, so that the cached result is independent of
    the settings.
    """
    text = _apply_rewrites(tidy(text), _FIGURES, _LIMITS)
    text = _apply_rewrites(text, _CONTRACTIONS)
    text = _apply_rewrites(text, _PUNCTUATION)
    text = _apply_rewrites(text, _NAMES)
    text = re.sub(r"\w+", lambda word: _STANDARD_WORD.get(word[0], word[0]), text)
    text = _apply_rewrites(text, _STOCK_PHRASES)
    return " ".join(text.split())


def _apply_rewrites(text: str, *tables: _Rewrites) -> str:
    """Apply every (pattern, replacement) pair of these tables to the text, in order."""
    for table in tables:
        for pattern, replacement in table:
            text = re.sub(pattern, replacement, text)
    return text
