"""The questions that are asked once."""

from contextlib import suppress

from coach.app.home import Home
from coach.app.stage import Stage
from coach.app.tables.finding import readable_tables
from coach.errors import NotSavedError
from coach.storage.recorder import PATIENCE
from coach.storage.settings import Level

_UNSURE = "?"
_COMMONEST = "shoe-h17"  # which is also what "I don't know" to every rule gives
_LEVELS = {
    "I am new to it": Level.NEW,
    "I know some strategy": Level.SOME,
    "I know the chart": Level.CHART,
}


def level_for_first_run(home: Home, stage: Stage) -> Level | None:
    """The player's answer, or None if it has been given before or their history speaks for them."""
    if home.settings.level:
        return None
    with home.history(PATIENCE) as history:
        if history.memories():
            return None
    level = stage.choose("How well do you know blackjack?", _LEVELS, keep=False)
    with suppress(NotSavedError):  # the sitting is about to say so
        home.save(level=level)
    return level


def table_for_first_run(home: Home, stage: Stage) -> str:
    """The player's table, asked for if none has been chosen."""
    if home.settings.table:
        return home.settings.table
    choices = {table.title: table.name for table in readable_tables(home, stage.warn)}
    unsure = {"I don't know: assume the commonest": _UNSURE}
    choices = unsure | choices if home.settings.level is Level.NEW else choices | unsure
    choices["Another: ask me its rules"] = ""
    name = stage.choose("Which table do you play?", choices, keep=False)
    if name == _UNSURE:
        name = _COMMONEST
        stage.advise("We assume the commonest casino table. When you know yours: coach table")
    elif not name:
        from coach.app.tables.new import UNNAMED, create_table

        name = create_table(home, stage, UNNAMED).name
    with suppress(NotSavedError):  # the drill is about to say so
        home.save(table=name)
    return name
