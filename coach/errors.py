"""The errors that a user sees. Each says what went wrong, where, and what to do about it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

# Never "pip install -U coach": on PyPI, that name belongs to another project.
HOW_TO_UPGRADE = (
    "Upgrade coach in the way that you installed it. If that was with pip, run pip install -U "
    "followed by the folder or git URL that has the new version. The other ways are pipx install "
    "-f and uv tool install -U."
)


class CoachError(Exception):
    """An error to show the user, usually for input that cannot be used.

    `cause` says what is wrong, and `remedy` what to do. `place` says where the fault is, such as
    in which file. If it is in an argument instead, `argument` is that argument's name.
    """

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
    """A refusal that an option can get round. The command-line layer adds the option's name."""


class NoTerminalError(CoachError):
    """There is no terminal to ask questions at. The command-line layer adds what to pass."""


class NewerVersionError(CoachError):
    """A later release wrote the file, so this one must leave it alone."""

    def __init__(self, version: int, place: str = "") -> None:
        super().__init__(f"Version {version} is from a newer coach.", HOW_TO_UPGRADE, place)


class DamagedBetsError(CoachError):
    """Saved bets cannot be read. The command line says which options get round them."""


class UnclearSystemError(CoachError):
    """A list of index plays may be for another counting system. The CLI names the option to use."""


class StorageError(CoachError):
    """The input was fine, but the disk or the database failed."""


class NotSavedError(StorageError):
    """A write failed and left what was stored intact."""


class BusyError(NotSavedError):
    """The history database, or a file, is locked by another program for now."""


@contextmanager
def errors_located_at(place: str) -> Iterator[None]:
    """Set `place` on any CoachError that is raised in the `with` block and has no place yet."""
    try:
        yield
    except CoachError as error:
        error.place = error.place or place
        raise


def quoted(text: str) -> str:
    """Quote a user's text for a message, cut to 40 characters, with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggest_choices(word: str, accepted: Iterable[str]) -> str:
    """A remedy for an unknown word: "Did you mean hit? Use one of: hit, stand."

    The guess is left out if no accepted word is close.
    """
    choices = list(accepted)
    # A name with a different number in it means something else, so it is not taken for a typo.
    numbers = re.findall(r"\d+", word)
    candidates = choices
    if numbers:
        candidates = [name for name in choices if re.findall(r"\d+", name) in (numbers, [])]
    closest = get_close_matches(word[:60], candidates, n=1, cutoff=0.7)
    guess = f"Did you mean {closest[0]}? " if closest else ""
    return f"{guess}Use one of: {', '.join(choices)}."
