"""`--help` for a command whose options for counting are listed apart from the rest."""

from typing import Any

from typer.core import TyperCommand

ORDINARY = "Options"
COUNTING = "Options for counting cards"


class CommandWithSections(TyperCommand):
    """A command that lists each option under the heading that its `rich_help_panel` names.

    Typer does that itself only in its rich help, which does not fit a narrow terminal.
    """

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write the options part of the help, with the ordinary options first."""
        sections: dict[str, list[tuple[str, str]]] = {ORDINARY: []}
        for parameter in self.get_params(ctx):
            entry = parameter.get_help_record(ctx)
            if entry:
                heading = getattr(parameter, "rich_help_panel", None) or ORDINARY
                sections.setdefault(heading, []).append(entry)
        for heading, entries in sections.items():
            with formatter.section(heading):
                formatter.write_dl(entries)
