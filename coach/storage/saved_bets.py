"""The bets that a counter has kept, each for one game and one system.

A game's line is read only when that game is played, so a bad line stops no other.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from coach.counting.betting.bets import EVERY_COUNT, steps_text
from coach.errors import CoachError, DamagedBetsError, NewerVersionError
from coach.formats.files import MAX_BYTES, is_file, reading, write_edited
from coach.formats.yaml_edit import comments_in, with_value, without
from coach.formats.yaml_file import YamlNode, parse_yaml, yaml_text
from coach.game.bet import BetSteps
from coach.game.money import cash, using_symbol
from coach.notation.bets import parse_steps
from coach.storage.safeguards import back_up, sole_writer
from coach.strategy.table import Table

VERSION = 1
_EMPTY = f"version: {VERSION}\nbets:\n"
_Lines = dict[str, list[YamlNode]]  # the bets that are written for each game


def game_key(table: Table, system_key: str) -> str:
    """What bets are filed under, so its spelling must never change."""
    rules = table.rules
    with using_symbol(lambda: "$"):
        limits = f"{cash(rules.min_bet)} to {cash(rules.max_bet)}"
    return f"{table.key}; {rules.penetration:.1%} dealt; {limits}; {system_key}"


def rules_and_system_of(game: str) -> tuple[str, str]:
    """The table's key and the system's, from a game's."""
    return game.partition("; ")[0], game.rpartition("; ")[2]


def load_bets(path: Path, game: str) -> BetSteps:
    """Empty where there are none."""
    try:
        return _steps(_lines(yaml_text(path), path).get(game, [])) if is_file(path) else ()
    except NewerVersionError:
        raise
    except CoachError as error:
        cause = f"The saved bets cannot be read. {error.cause}"
        raise DamagedBetsError(cause, "Mend that in the file,", error.place) from None


def readable_bets(path: Path) -> dict[str, BetSteps]:
    """Every game's, less any that cannot be read."""
    found = {}
    with suppress(CoachError):
        for game, written in _lines(yaml_text(path), path).items():
            with suppress(CoachError):
                found[game] = _steps(written)
    return found


def save_bets(path: Path, games: Mapping[str, BetSteps]) -> Path | None:
    """Keep these games' bets, and clear any with no steps. Returns any backup that was made."""
    with sole_writer(path):
        text, loses_something = _text_to_edit(path)
        before = _lines(text, path)
        for game, steps in games.items():
            written = [node.value for node in before.get(game, [])]
            loses_something |= written not in ([], [steps_text(steps)])
            if len(written) > 1 or not steps:
                text = without(text, ["bets", game])
            if steps:
                text = with_value(text, ["bets", game], steps_text(steps))
        backup = back_up(path.parent, path) if loses_something else None
        write_edited(path, text)
    return backup


def _lines(text: str, path: Path) -> _Lines:
    games = parse_yaml(text, path).versioned(("bets",), VERSION).get("bets")
    found: _Lines = {}
    for game, bets in games.pairs() if games and games.value else ():
        found.setdefault(game.text(), []).append(bets)
    return found


def _steps(written: list[YamlNode]) -> BetSteps:
    if not written:
        return ()
    if len(written) > 1:
        raise CoachError("This game is given twice.", place=written[1].place)
    try:
        return parse_steps(written[0].text(), EVERY_COUNT.stop)
    except CoachError as error:
        raise CoachError(error.cause, place=written[0].place) from None


def _text_to_edit(path: Path) -> tuple[str, bool]:
    """The file's text, and whether damaged lines had to be left out of it."""
    if not is_file(path):
        return _EMPTY, False
    try:
        text = yaml_text(path)
        _lines(text, path)
    except NewerVersionError:
        raise
    except CoachError:
        return _salvaged(path), True
    return text, False


def _salvaged(path: Path) -> str:
    """The comments of a damaged file, and each game's line that can be read on its own."""
    with reading(path) as file:
        lines = file.read(MAX_BYTES).decode(errors="replace").splitlines()
    kept = []
    for line in filter(str.isprintable, map(str.strip, lines)):
        try:
            games = _lines(f"{_EMPTY}  {line}", path)
        except CoachError:
            games = {}
        kept += [line] if any("; " in game for game in games) else comments_in(line)
    return _EMPTY + "".join(f"  {line}\n" for line in kept)
