"""Writing a player's table, so that its old file and its saved bets are not lost."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from coach.app.counting.betting import simulated_results, simulation_spec
from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import counting_at, why_uncountable
from coach.app.counting.systems import system_with_key
from coach.app.home import Home
from coach.app.stage import Stage, Waiting
from coach.app.tables.finding import readable_tables
from coach.app.tables.news import BetsAfterChange, SavedBetsOutcome
from coach.counting.betting.bets import Bets
from coach.counting.model.system import CountingSystem
from coach.errors import CoachError, OverridableError, quoted
from coach.formats.files import is_file, write_edited
from coach.game.bet import BetSteps
from coach.storage import places
from coach.storage.safeguards import back_up, sole_writer
from coach.storage.saved_bets import game_key, readable_bets, rules_and_system_of, save_bets
from coach.strategy.table import Table

_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)")


def changing_tables(home: Home) -> AbstractContextManager[None]:
    """Hold this from reading a table until it is saved."""
    return sole_writer(home.folder / "tables")


def save_table(
    home: Home, path: Path, text: str, old: Table | None, new: Table
) -> tuple[list[Path], list[BetsAfterChange]]:
    """Returns the backups that were made, and what became of the bets for the `old` table."""
    backups = [back_up(home.folder, path)] if is_file(path) else []
    bets = _bets_after(home, old, new) if old else {}
    # The bets are copied first and never moved, so a crash here leaves the old table whole.
    kept = {
        game: found.bets.steps
        for game, found in bets.items()
        if found.fate is SavedBetsOutcome.KEPT
    }
    if kept and (backup := save_bets(home.bets_file, kept)):
        backups.append(backup)
    write_edited(path, text)
    return backups, list(bets.values())


def with_risks(
    home: Home,
    saved: list[BetsAfterChange],
    old: Table | None,
    new: Table,
    waiting: Waiting,
) -> list[BetsAfterChange]:
    """Add the bankroll that each of the kept bets needs, if more than the limits have changed."""
    if old is None or old.fingerprint_as_dealt == new.fingerprint_as_dealt:
        return saved
    priced = []
    for found in saved:
        if found.system and found.fate is SavedBetsOutcome.KEPT:
            before, after = (
                _bankroll_needed(home, table, found.system, found.bets.steps, waiting)
                for table in (old, new)
            )
            found = found._replace(bankrolls=(before, after))
        priced.append(found)
    return priced


def check_replacing(stage: Stage, what: str) -> None:
    if not (stage.on_screen and stage.choose(what, {"Keep it": False, "Replace it": True})):
        raise OverridableError(what)


def path_for(home: Home, name: str) -> Path:
    folder = home.folder / "tables"
    if not re.fullmatch(r"\w[\w .-]{0,39}", name) or name.endswith((".", " ")):
        raise CoachError(
            f"{quoted(name)} cannot name a table.",
            "Use up to 40 letters, digits, spaces, dots and dashes.",
        )
    if existing := places.yaml_files(folder).get(name.lower()):
        return existing
    if _DEVICES.match(name):  # on any system, since a home may move to another
        raise CoachError(
            f"{quoted(name)} cannot name a table: Windows keeps it for a device.",
            "Choose another name.",
        )
    return folder / f"{name.lower()}.yaml"


def _bets_after(home: Home, old: Table, new: Table) -> dict[str, BetsAfterChange]:
    """For each system with bets at the old table, by the key of its game at the new one."""
    saved = readable_bets(home.bets_file)
    found = {}
    for old_game, steps in saved.items():
        _, system_key = rules_and_system_of(old_game)
        game = game_key(new, system_key)
        if old_game != game_key(old, system_key) or game == old_game:
            continue
        bets = Bets.of(steps)
        if any(new.rules.nearest_bet(bet.cents) != bet.cents for bet in bets.placed):
            fate = SavedBetsOutcome.OUTSIDE_LIMITS
        elif saved.get(game, steps) != steps and _is_another_tables(home, new):
            fate = SavedBetsOutcome.GAME_HAS_OTHERS
        else:
            fate = SavedBetsOutcome.KEPT
        found[game] = BetsAfterChange(system_with_key(home, old, system_key), bets, fate)
    return found


def _is_another_tables(home: Home, table: Table) -> bool:
    """Whether some other table has this one's rules, depth and limits."""
    others = readable_tables(home, unreadable=lambda error: None)
    return any(o.name != table.name and game_key(o, "") == game_key(table, "") for o in others)


def _bankroll_needed(
    home: Home, table: Table, system: CountingSystem, steps: BetSteps, waiting: Waiting
) -> int | None:
    if why_uncountable(table):
        return None
    counting = counting_at(home, table, CountingChoices(system.name, bets=steps), waiting)
    with waiting("Pricing your saved bets") as progress:
        spec = simulation_spec(home, counting, counting.in_use, seats=0, seed=0)
        units = (
            simulated_results(home, counting, spec, progress)
            .long_run(counting.bets)
            .bankroll_needed
        )
    return None if units is None else round(units * counting.bets.unit)
