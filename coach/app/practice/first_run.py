"""The questions for a new player: how well they know the game, and which table they play."""

from contextlib import suppress

from coach.app.home import Home
from coach.app.stage import Stage
from coach.app.tables.finding import readable_tables
from coach.errors import NotSavedError
from coach.game.regions import REGION_QUESTION, REGIONS, Region
from coach.game.shorthand import shorthand
from coach.storage.recorder import WRITE_TIMEOUT_SECONDS
from coach.storage.settings import ExperienceLevel

_LEVELS = {
    "I am new to it": ExperienceLevel.NEW,
    "I have played a little": ExperienceLevel.SOME,
    "I know basic strategy": ExperienceLevel.CHART,
}


def level_for_first_run(home: Home, stage: Stage) -> ExperienceLevel | None:
    """Ask how well the player knows blackjack, and save and return the answer.

    Return None without asking if they have said before, or already have answers in their history.
    """
    if home.settings.level:
        return None
    with home.history(WRITE_TIMEOUT_SECONDS) as history:
        if history.memories():
            return None
    level = stage.choose("How well do you know blackjack?", _LEVELS, keep=False)
    with suppress(NotSavedError):  # the sitting that follows reports that nothing can be saved
        home.update_settings(level=level)
    return level


def table_for_first_run(home: Home, stage: Stage) -> str:
    """Return the name of the player's table. If none has been chosen, ask, and save it."""
    if home.settings.table:
        return home.settings.table
    region = None
    if home.settings.level is ExperienceLevel.NEW:
        region = _ask_region(stage, "Where are you likeliest to play?", "I know my table's rules")
    name = _assume_regions_table(home, stage, region) if region else _ask_table(home, stage)
    with suppress(NotSavedError):  # the drill that follows reports that nothing can be saved
        home.update_settings(table=name)
    return name


def _ask_table(home: Home, stage: Stage) -> str:
    """Ask the player to pick a table, assume a region's or set one up, and return its name."""
    choices: dict[str, str | None] = {
        table.title: table.name for table in readable_tables(home, stage.warn)
    }
    choices["I don't know: assume the usual"] = None
    choices["Another: ask me its rules"] = ""
    while (name := stage.choose("Which table do you play?", choices, keep=False)) is None:
        if region := _ask_region(stage, REGION_QUESTION, "Back to the tables"):
            return _assume_regions_table(home, stage, region)
    if name:
        return name
    from coach.app.tables.new import UNNAMED, create_table

    return create_table(home, stage, UNNAMED).name


def _ask_region(stage: Stage, question: str, way_out: str) -> Region | None:
    """Ask where the player plays. Return None if they take `way_out`, the last choice."""
    choices: dict[str, Region | None] = {region.answer: region for region in REGIONS}
    hint = "Rules differ from place to place. coach starts from the usual ones there."
    return stage.choose(question, choices | {way_out: None}, keep=False, hint=hint)


def _assume_regions_table(home: Home, stage: Stage, region: Region) -> str:
    """Set up the region's usual table and its currency, and return the table's name.

    If nothing can be saved, return the table's rules in shorthand, which serve in place of a name.
    """
    from coach.app.tables.new import ensure_regional_table
    from coach.app.tables.setting_up import should_ask_currency

    stage.advise(
        f"Your table's rules are assumed. The source is {region.source}. "
        "To check them, run: coach table show"
    )
    try:
        if should_ask_currency(home, region):
            home.update_settings(currency=region.currency)
        return ensure_regional_table(home, region)
    except NotSavedError:  # the drill that follows reports that nothing can be saved
        return shorthand(region.rules)
