"""Parse a play, either as an answer to a question or as a cell of someone's chart.

    action  = its name | its key | yes | no       stand   s   double down
    cell    = play [/ fallback]                   H   Dh   double/stand   Y/N

`_SPELLINGS` has every way to write a cell.
"""

import re
from functools import lru_cache

from coach.errors import CoachError, quoted, suggest_choices
from coach.game.actions import ACTION_KEYS, INSURANCE, Action
from coach.notation.words import tidy

ACTION_WORDS = {
    **{key: action for action, key in ACTION_KEYS.items()},
    **{str(action): action for action in Action},
    "yes": Action.INSURE,
    "no": Action.DECLINE,
}

# Besides a chart's own codes, a written cell can be one of these.
BARE_DOUBLE = "D"  # with no fallback named
BARE_SURRENDER = "R"
NO_SPLIT = "N"  # play the pair as its total
# Codes that mean "split if doubling after a split is allowed", each with what to do if it is not.
SPLIT_IF_DAS = {
    "Y/N": NO_SPLIT,
    "Ph": "H",
    "Ps": "S",
    "Pd": BARE_DOUBLE,
}
_SPELLINGS = {
    "H": "h hit",
    "S": "s st stand stay",
    "P": "p sp spl split y yes split/hit split/stand",
    "Dh": "dh d/h double/hit",
    "Ds": "ds d/s double/stand",
    "Rh": "rh r/h uh sur/h sr/h surrender/hit",
    "Rs": "rs r/s us sur/s sr/s surrender/stand",
    "Rp": "rp r/p usp sur/p sr/p surrender/split",
    BARE_DOUBLE: "d dd dbl double",
    BARE_SURRENDER: "r u sr su sur surr surrender",
    NO_SPLIT: "n no",
    "Y/N": "y/n",
    "Ph": "ph p/h",
    "Ps": "ps p/s",
    "Pd": "pd p/d",
}
_CODE_BY_SPELLING = {word: code for code, words in _SPELLINGS.items() for word in words.split()}


def parse_action(text: str) -> Action:
    """Parse a typed play, such as `h`, `hit` or `double down`, or raise `CoachError`."""
    word = tidy(text).removesuffix(" down")
    if word not in ACTION_WORDS:
        plays = [action for action in Action if action not in INSURANCE]
        raise CoachError(f"{quoted(text)} is not an action.", suggest_choices(word, plays))
    return ACTION_WORDS[word]


def is_blank(text: str) -> bool:
    """Whether a chart cell is empty, or holds only placeholders such as dashes and dots."""
    return not text.strip(" .-:\u2013\u2014\u00b7")


@lru_cache(maxsize=1024)
def cell_code(text: str) -> str | None:
    """Return the standard code for a written chart cell, as `Dh` for `double/hit`, or else None."""
    word = tidy(text).replace("double down", "double")
    return _CODE_BY_SPELLING.get(re.sub(r" ?/ ?|,? (?:else|otherwise) ", "/", word))
