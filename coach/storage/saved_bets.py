"""The file of a card counter's saved bets, with one line for each game.

A game is a table's rules, penetration and limits, with a counting system. A game's bets are parsed
only when that game is played, so a bad line stops no other.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from coach.counting.betting.bets import EVERY_COUNT, steps_text
from coach.errors import CoachError, DamagedBetsError, NewerVersionError
from coach.formats.files import MAX_BYTES, is_file, open_for_reading, write_keeping_line_endings
from coach.formats.yaml_edit import comments_in, with_value, without_key
from coach.formats.yaml_file import YamlNode, parse_yaml, yaml_text
from coach.game.bet import BetSteps
from coach.game.money import cash, using_symbol
from coach.notation.bets import parse_bet_steps
from coach.storage.safeguards import back_up, sole_writer
from coach.strategy.table import Table

VERSION = 1
_EMPTY_FILE = f"version: {VERSION}\nbets:\n"
_EntriesByGame = dict[str, list[YamlNode]]  # each game's unparsed bets; two if it is listed twice


def game_key(table: Table, system_key: str) -> str:
    """The key that bets are saved under: the rules, penetration, limits and counting system.

    It is stored in players' files, so its spelling must never change.
    """
    rules = table.rules
    with using_symbol(lambda: "$"):
        limits = f"{cash(rules.min_bet)} to {cash(rules.max_bet)}"
    return f"{table.key}; {rules.penetration:.1%} dealt; {limits}; {system_key}"


def split_game_key(game: str) -> tuple[str, str]:
    """Take the table's key and the counting system's key out of a `game_key`."""
    return game.partition("; ")[0], game.rpartition("; ")[2]


def load_bets(path: Path, game: str) -> BetSteps:
    """The bets saved under this game key, or an empty tuple if there are none.

    Raises `DamagedBetsError` if the file or that game's line cannot be read.
    """
    try:
        if not is_file(path):
            return ()
        entries = _entries_by_game(yaml_text(path), path)
        return _parse_entry(entries.get(game, []))
    except NewerVersionError:
        raise
    except CoachError as error:
        cause = f"The saved bets cannot be read. {error.cause}"
        raise DamagedBetsError(cause, "Correct that in the file,", error.place) from None


def readable_bets(path: Path) -> dict[str, BetSteps]:
    """All the saved bets by game key, silently leaving out any that cannot be read."""
    bets_by_game = {}
    with suppress(CoachError):
        for game, nodes in _entries_by_game(yaml_text(path), path).items():
            with suppress(CoachError):
                bets_by_game[game] = _parse_entry(nodes)
    return bets_by_game


def save_bets(path: Path, games: Mapping[str, BetSteps]) -> Path | None:
    """Save these games' bets, and remove any game whose bets are empty.

    If that replaces other bets or drops damaged lines, the file is backed up first, and the path of
    the backup is returned.
    """
    with sole_writer(path):
        text, needs_backup = _text_to_edit(path)
        old_entries = _entries_by_game(text, path)
        for game, steps in games.items():
            old_values = [node.value for node in old_entries.get(game, [])]
            if old_values and old_values != [steps_text(steps)]:
                needs_backup = True
            if len(old_values) > 1 or not steps:
                text = without_key(text, ["bets", game])
            if steps:
                text = with_value(text, ["bets", game], steps_text(steps))
        backup = back_up(path.parent, path) if needs_backup else None
        write_keeping_line_endings(path, text)
    return backup


def _entries_by_game(text: str, path: Path) -> _EntriesByGame:
    """Parse the file's text as YAML, and return each game's unparsed bets by its key.

    A game has one YAML value for each time that it is listed. `path` is named in any error.
    """
    games = parse_yaml(text, path).versioned_fields(("bets",), VERSION).get("bets")
    entries: _EntriesByGame = {}
    if games and games.value:
        for game, bets in games.pairs():
            entries.setdefault(game.as_text(), []).append(bets)
    return entries


def _parse_entry(nodes: list[YamlNode]) -> BetSteps:
    """Parse one game's bets, given a YAML value for each time that the file lists the game.

    With no value, the bets are empty. More than one is an error.
    """
    if not nodes:
        return ()
    if len(nodes) > 1:
        raise CoachError("This game is given twice.", place=nodes[1].place)
    try:
        return parse_bet_steps(nodes[0].as_text(), EVERY_COUNT.stop)
    except CoachError as error:
        raise CoachError(error.cause, place=nodes[0].place) from None


def _text_to_edit(path: Path) -> tuple[str, bool]:
    """Return the bets file's text less any damaged lines, and whether it was damaged.

    A missing file gives the text of one with no bets. A newer coach's file is an error.
    """
    if not is_file(path):
        return _EMPTY_FILE, False
    try:
        text = yaml_text(path)
        _entries_by_game(text, path)  # raises if the file is damaged
    except NewerVersionError:
        raise
    except CoachError:
        return _salvage_text(path), True
    return text, False


def _salvage_text(path: Path) -> str:
    """Rebuild a damaged file's text from its comments and each game's line that parses alone."""
    with open_for_reading(path) as file:
        lines = file.read(MAX_BYTES).decode(errors="replace").splitlines()
    kept = []
    for line in filter(str.isprintable, map(str.strip, lines)):
        try:
            games = _entries_by_game(f"{_EMPTY_FILE}  {line}", path)
        except CoachError:
            games = {}
        if any("; " in game for game in games):  # every `game_key` has this separator
            kept.append(line)
        else:
            kept += comments_in(line)
    return _EMPTY_FILE + "".join(f"  {line}\n" for line in kept)
