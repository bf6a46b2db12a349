"""Recognise the name of a counting system, however it is spelled.

name = [the] words [count] [system]      Hi-Lo     the high-low count     Hi-Opt II
"""

import re

from coach.notation.words import tidy

SYSTEM_ALIASES = {"knockout": "ko", "wonghalves": "halves"}


def bare_system_name(name: str) -> str:
    """Reduce a counting system's name to its core: `The Hi-Opt II count` becomes `hi-opt 2`."""
    plain = re.sub(r"^the |\W*(count(ing)?)?\W*(system)?$", "", tidy(name))
    return re.sub(r"(?:\b|(?<=opt)|(?<=omega))i{1,3}$", lambda roman: str(len(roman[0])), plain)


def name_key(name: str) -> str:
    """Return the key that all spellings of a name share: `hiopt1` for `Hi-Opt I` or `hi opt 1`."""
    return re.sub(r"[\W_]|(?<=hi)gh|(?<=lo)w", "", bare_system_name(name))


def name_keys_in(title: str) -> list[str]:
    """Return the `name_key` of each run of up to three words in a title, to find systems in it."""
    words = re.findall(r"[^\W_]+", tidy(title[:200]))
    runs = [words[start : start + size] for size in (3, 2, 1) for start in range(len(words))]
    return [name_key(" ".join(run)) for run in runs]
