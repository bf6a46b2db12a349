"""The errors that reach a user: a cause, a place and a remedy."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

# Always by its source: the name "coach" on the public index is another project's.
UPGRADE = (
    "Upgrade coach from its folder or git URL: pip install -U PATH-OR-GIT-URL, or the same with "
    "pipx install -f or uv tool install -U"
)


class CoachError(Exception):
    """Input that cannot be used. `argument` names the one at fault, where that is the place."""

    def __init__(self, cause: str, remedy: str = "", place: str = "", argument: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.place = place
        self.argument = argument

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        return f"{where}{self.cause} {self.remedy}".strip()


class OverridableError(CoachError):
    """An option would get round it, which is for the command line to say."""


class NobodyToAskError(CoachError):
    """Without a terminal it takes options, which are for the command line to name."""


class NewerVersionError(CoachError):
    """A later release wrote the file, so this one must leave it alone."""

    def __init__(self, version: int, place: str = "") -> None:
        super().__init__(f"Version {version} is from a newer coach.", UPGRADE, place)


class DamagedBetsError(CoachError):
    """Saved bets cannot be read. The command line says which options get round them."""


class StorageError(CoachError):
    """The input was fine, but the disk or the database failed."""


class NotSavedError(StorageError):
    """A write failed and left what was stored intact."""


class BusyError(NotSavedError):
    """Another program holds the history, or a file, for now."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Give a place to any error raised inside that has none yet."""
    try:
        yield
    except CoachError as error:
        error.place = error.place or place
        raise


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with control characters spelled out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, accepted: Iterable[str]) -> str:
    """A remedy that lists the accepted words, led by the nearest one if any is near."""
    words = list(accepted)
    # A name with another number in it is another thing, and not a slip of the finger.
    digits = re.findall(r"\d+", word)
    alike = [name for name in words if not digits or re.findall(r"\d+", name) in (digits, [])]
    near = get_close_matches(word[:60], alike, n=1, cutoff=0.7)
    guess = f"Did you mean {near[0]}? " if near else ""
    return f"{guess}Use one of: {', '.join(words)}."
