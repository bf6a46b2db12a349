"""Writing a player's table, so that its old file and its saved bets are not lost."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from coach.app.counting.betting import simulated_results, simulation_spec
from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import build_counting_strategy, why_uncountable
from coach.app.counting.systems import system_with_key
from coach.app.home import Home
from coach.app.stage import Stage, Waiting
from coach.app.tables.finding import readable_tables
from coach.app.tables.news import BetsAfterChange, SavedBetsOutcome
from coach.counting.betting.bets import Bets
from coach.counting.model.system import CountingSystem
from coach.errors import CoachError, OverridableError, quoted
from coach.formats.files import is_file, write_keeping_line_endings
from coach.game.bet import BetSteps
from coach.storage import places
from coach.storage.safeguards import back_up, sole_writer
from coach.storage.saved_bets import game_key, readable_bets, save_bets, split_game_key
from coach.strategy.table import Table

# File names that Windows reserves for devices.
_WINDOWS_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)")


def lock_tables(home: Home) -> AbstractContextManager[None]:
    """Lock the player's tables against other running copies of coach.

    Hold the lock from reading a table until it is saved.
    """
    return sole_writer(home.folder / "tables")


def save_table(
    home: Home, path: Path, text: str, old: Table | None, new: Table
) -> tuple[list[Path], list[BetsAfterChange]]:
    """Write a table's file, backing up the old one and carrying over its saved bets.

    Returns the backups that were made, and what became of the bets for the `old` table. `text` is
    the file's contents for the `new` table. `old` is None if it replaces no table.
    """
    backups = [back_up(home.folder, path)] if is_file(path) else []
    bets = _plan_bets_carry_over(home, old, new) if old else {}
    # The bets are copied first and never moved, so a crash here leaves the old table whole.
    kept = {
        game: change.bets.steps
        for game, change in bets.items()
        if change.outcome is SavedBetsOutcome.KEPT
    }
    if kept and (backup := save_bets(home.bets_file, kept)):
        backups.append(backup)
    write_keeping_line_endings(path, text)
    return backups, list(bets.values())


def add_bankrolls_needed(
    home: Home,
    changes: list[BetsAfterChange],
    old: Table | None,
    new: Table,
    waiting: Waiting,
) -> list[BetsAfterChange]:
    """Return `changes` with the bankroll that the bets need at the `old` table and at the `new`.

    Each change says what became of a counter's saved bets, and only those that were kept get the
    figures. Nothing is added unless the playing rules, the chart or the penetration changed.
    """
    if old is None or old.fingerprint_as_dealt == new.fingerprint_as_dealt:
        return changes
    priced = []
    for change in changes:
        if change.system and change.outcome is SavedBetsOutcome.KEPT:
            before = _bankroll_needed(home, old, change.system, change.bets.steps, waiting)
            after = _bankroll_needed(home, new, change.system, change.bets.steps, waiting)
            change = change._replace(bankrolls=(before, after))
        priced.append(change)
    return priced


def confirm_replacing(stage: Stage, warning: str) -> None:
    """Ask whether to replace something, and raise `OverridableError` unless the player agrees.

    With no terminal to ask at, it always raises.
    """
    if not (stage.on_screen and stage.choose(warning, {"Keep it": False, "Replace it": True})):
        raise OverridableError(warning)


def own_table_path(home: Home, name: str) -> Path:
    """The file for the player's own table of this name. Raises if the name is not allowed."""
    folder = home.folder / "tables"
    if not re.fullmatch(r"\w[\w .-]{0,39}", name) or name.endswith((".", " ")):
        raise CoachError(
            f"{quoted(name)} cannot name a table.",
            "Use up to 40 letters, digits, spaces, dots and dashes.",
        )
    if existing := places.yaml_files(folder).get(name.lower()):
        return existing
    if _WINDOWS_DEVICES.match(name):  # on any system, since the folder may later move to Windows
        raise CoachError(
            f"{quoted(name)} cannot name a table: Windows keeps it for a device.",
            "Choose another name.",
        )
    return folder / f"{name.lower()}.yaml"


def _plan_bets_carry_over(home: Home, old: Table, new: Table) -> dict[str, BetsAfterChange]:
    """Decide, for each system's bets saved at the old table, whether they carry over to the new.

    The result is keyed by the `game_key` at the new table.
    """
    saved = readable_bets(home.bets_file)
    changes = {}
    for old_game, steps in saved.items():
        _, system_key = split_game_key(old_game)
        new_game = game_key(new, system_key)
        if old_game != game_key(old, system_key) or new_game == old_game:
            continue
        bets = Bets.from_steps(steps)
        if any(new.rules.nearest_bet(bet.cents) != bet.cents for bet in bets.distinct_bets):
            fate = SavedBetsOutcome.OUTSIDE_LIMITS
        elif saved.get(new_game, steps) != steps and _shares_game_with_another_table(home, new):
            fate = SavedBetsOutcome.GAME_HAS_OTHERS
        else:
            fate = SavedBetsOutcome.KEPT
        changes[new_game] = BetsAfterChange(system_with_key(home, old, system_key), bets, fate)
    return changes


def _shares_game_with_another_table(home: Home, table: Table) -> bool:
    """Whether some other table has this one's rules, penetration and limits."""
    others = readable_tables(home, on_error=lambda error: None)
    game = game_key(table, "")
    return any(other.name != table.name and game_key(other, "") == game for other in others)


def _bankroll_needed(
    home: Home, table: Table, system: CountingSystem, steps: BetSteps, waiting: Waiting
) -> int | None:
    """The bankroll in cents that these bets need here, for the usual risk of ruin.

    None if the table cannot be counted, or the bets are not shown to win.
    """
    if why_uncountable(table):
        return None
    counting = build_counting_strategy(
        home, table, CountingChoices(system.name, bets=steps), waiting
    )
    with waiting("Pricing your saved bets") as progress:
        spec = simulation_spec(home, counting, counting.in_use, seats=0, seed=0)
        results = simulated_results(home, counting, spec, progress)
        units = results.long_run(counting.bets).bankroll_needed
    return None if units is None else round(units * counting.bets.unit)
