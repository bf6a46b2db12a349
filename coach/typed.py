"""Text as people type it."""

import re
import unicodedata


def tidy(text: str) -> str:
    """Lower case, with plain dashes, plain apostrophes and single spaces."""
    plain = unicodedata.normalize("NFKC", text).lower()
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", plain).replace("\u2019", "'").split())
