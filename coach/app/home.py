"""The player's environment: folders, settings, history, cache, clock and random numbers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random

from coach.errors import CoachError
from coach.formats.files import is_file
from coach.game.money import USUAL_SYMBOL
from coach.game.rules import Rules
from coach.practice.ports import Clock
from coach.storage import places
from coach.storage.cache import Cache
from coach.storage.database import BUSY_TIMEOUT_SECONDS
from coach.storage.history import History, open_history
from coach.storage.settings import Settings, load_settings, save_settings

DEFAULT_TABLE = "online"


@dataclass
class Home:
    """The player's data folder, and all else that a use case needs from the outside world."""

    folder: Path
    cache: Cache
    clock: Clock = field(default_factory=Clock)
    rng: Random = field(default_factory=Random)  # deals the cards where no seed is given
    most_cards: int = 240_000_000  # the most to shuffle in one simulation, even if it stays rough

    @classmethod
    def from_environment(cls) -> "Home":
        """Make the `Home` for the folder in `COACH_HOME`, or else for this user's usual folders."""
        return cls(places.data_folder(), Cache(places.cache_folder()))

    @property
    def settings_file(self) -> Path:
        return self.folder / "settings.yaml"

    @property
    def plan_file(self) -> Path:
        """The file that holds the minutes a day to practise before a casino trip."""
        return self.folder / "trip-plan.yaml"

    @property
    def last_drill_file(self) -> Path:
        """The file that holds the name of the drill last chosen."""
        return self.folder / "last-drill.yaml"

    @property
    def bets_file(self) -> Path:
        """The file that holds a card counter's saved bets for each count."""
        return self.folder / "bets.yaml"

    @cached_property
    def settings(self) -> Settings:
        """The player's settings, read on first use so that a bad file stops only what needs it."""
        return load_settings(self.settings_file)

    def update_settings(self, **changes: object) -> None:
        """Change these settings, both in the settings file and on this object."""
        self.settings = save_settings(self.settings_file, changes)

    @property
    def table_name(self) -> str:
        """The name of the player's chosen table, or of the default if they have chosen none."""
        return self.settings.table or DEFAULT_TABLE

    @cached_property
    def wants_ascii(self) -> bool:
        """Whether to draw with ASCII characters only. False if the settings cannot be read.

        A bad settings file should not stop a command that only draws.
        """
        with suppress(CoachError):
            return self.settings.ascii
        return False

    @property
    def currency(self) -> str:
        """The player's currency symbol, or the default if it is unset or cannot be read.

        A bad settings file should not stop a command that only shows an amount.
        """
        with suppress(CoachError):
            return self.settings.currency or USUAL_SYMBOL
        return USUAL_SYMBOL

    def bet_at(self, rules: Rules, requested: int | None = None) -> int:
        """The `requested` bet as it is, or else the usual bet moved within the table's limits."""
        return requested or rules.nearest_bet(self.settings.bet)

    @contextmanager
    def history(self, timeout: float = BUSY_TIMEOUT_SECONDS) -> Iterator[History]:
        """Open the player's history of answers, first finishing any import that was cut short.

        `timeout` is the seconds to wait for another writer.
        """
        path = self.folder / places.HISTORY
        with open_history(path, lambda: self.settings.pace, timeout) as history:
            if is_file(self.folder / places.UNFINISHED_IMPORT):
                from coach.storage.importing import finish_import

                finish_import(history)
            yield history
