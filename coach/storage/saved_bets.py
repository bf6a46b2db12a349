"""The bets that a counter has kept, each for one game and one system."""

from pathlib import Path

from coach.counting.bets import EVERY_COUNT, Steps, parse_steps, steps_text
from coach.counting.system import System
from coach.errors import located
from coach.formats.files import is_file, write_text
from coach.formats.yaml_file import read_yaml, scalar
from coach.game.money import dollars
from coach.strategy.table import Table

VERSION = 1


def game_key(table: Table, system: System) -> str:
    """What bets are filed under, so its spelling must never change."""
    rules = table.rules
    limits = f"{dollars(rules.min_bet)} to {dollars(rules.max_bet)}"
    return f"{table.key}; {rules.penetration:.1%} dealt; {limits}; {system.key}"


def load_bets(path: Path) -> dict[str, Steps]:
    games = read_yaml(path).versioned(("bets",), VERSION).get("bets") if is_file(path) else None
    found = {}
    for game, bets in games.pairs() if games and games.value else ():
        with located(bets.place):
            found[game.text()] = parse_steps(bets.text(), EVERY_COUNT.stop)
    return found


def save_bets(path: Path, games: dict[str, Steps]) -> None:
    """A game with no steps is left out."""
    lines = [f"  {scalar(game)}: {steps_text(steps)}" for game, steps in games.items() if steps]
    write_text(path, "\n".join([f"version: {VERSION}", "bets:", *lines, ""]))
