"""The questions that are asked once."""

from contextlib import suppress

from coach.app.home import Home
from coach.app.stage import Stage
from coach.app.tables.finding import readable_tables
from coach.errors import NotSavedError
from coach.game.regions import REGIONS, WHERE, Region
from coach.game.shorthand import shorthand
from coach.storage.recorder import PATIENCE
from coach.storage.settings import ExperienceLevel

_LEVELS = {
    "I am new to it": ExperienceLevel.NEW,
    "I know some strategy": ExperienceLevel.SOME,
    "I know the chart": ExperienceLevel.CHART,
}


def level_for_first_run(home: Home, stage: Stage) -> ExperienceLevel | None:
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
    region = None
    if home.settings.level is ExperienceLevel.NEW:
        region = _ask_region(stage, "Where are you likeliest to play?", "I know my table's rules")
    name = _usual_table(home, stage, region) if region else _ask_table(home, stage)
    with suppress(NotSavedError):  # the drill is about to say so
        home.save(table=name)
    return name


def _ask_table(home: Home, stage: Stage) -> str:
    choices: dict[str, str | None] = {
        table.title: table.name for table in readable_tables(home, stage.warn)
    }
    choices["I don't know: assume the usual"] = None
    choices["Another: ask me its rules"] = ""
    while (name := stage.choose("Which table do you play?", choices, keep=False)) is None:
        if region := _ask_region(stage, WHERE, "Back to the tables"):
            return _usual_table(home, stage, region)
    if name:
        return name
    from coach.app.tables.new import UNNAMED, create_table

    return create_table(home, stage, UNNAMED).name


def _ask_region(stage: Stage, question: str, way_out: str) -> Region | None:
    """None if the player takes the `way_out`, which is the last choice."""
    choices: dict[str, Region | None] = {region.answer: region for region in REGIONS}
    hint = "Rules differ from place to place. We start from the usual ones there."
    return stage.choose(question, choices | {way_out: None}, keep=False, hint=hint)


def _usual_table(home: Home, stage: Stage, region: Region) -> str:
    """Its name; or, where nothing can be saved, its rules. The region's money is taken too."""
    from coach.app.tables.new import usual_table
    from coach.app.tables.setting_up import has_other_money

    stage.advise(
        f"Your table's rules are assumed. The source is {region.source}. "
        "To check them: coach table show"
    )
    try:
        if has_other_money(home, region):
            home.save(currency=region.currency)
        return usual_table(home, region)
    except NotSavedError:  # the drill is about to say so
        return shorthand(region.rules)
