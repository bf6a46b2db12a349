"""The `coach` command: its subcommands, and how failures become exit codes."""

import gc
import os
import shutil
import sys
from typing import Annotated

import typer

from coach import __version__
from coach.cli import counting, learn, look_up, odds, practice, progress, settings, tables
from coach.cli.options import Count, Json, Seed, TableOption, example
from coach.errors import CoachError, StorageError
from coach.ui.live.terminal import take_charge
from coach.ui.streams import is_closed_pipe, make_forgiving, report

_ALLOCATIONS = 50_000  # between collections, of which start-up would otherwise spend a tenth

app = typer.Typer(
    epilog=example("coach", "coach drill soft --vs 2-6", "coach hand A,7 9"),
    rich_markup_mode=None,  # plain help fits narrow and ASCII terminals, and starts sooner
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["--help", "-h"],
        "terminal_width": min(max(shutil.get_terminal_size().columns, 30), 80),
    },
)
app.add_typer(learn.app)
app.add_typer(practice.app)
app.add_typer(look_up.app)
app.add_typer(progress.app)
app.add_typer(odds.app)
app.add_typer(counting.app)
app.add_typer(tables.app, name="table")
app.add_typer(progress.history, name="history")
app.add_typer(settings.app)


@app.callback(invoke_without_command=True)
def coach(
    context: typer.Context,
    count: Count = None,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A blackjack strategy coach. With no command, it gives you today's ten minutes."""
    if version:
        print(f"coach {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from coach.ui.flows.today import run_today

        run_today(table, count, seed, json=json)
    elif json or (count, table, seed) != (None, None, None):
        # Ignoring a --table here would grade by the wrong chart.
        raise CoachError(
            "Options go after the command.", f"Write: coach {context.invoked_subcommand} --option"
        )


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    try:
        status = app(arguments, prog_name="coach", standalone_mode=False)
        sys.stdout.flush()
    except CoachError as error:
        report(error)
        return 1 if isinstance(error, StorageError) else 2
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "coach")
        quotes = "Put quotes round anything with spaces. " * ("extra argument" in error.message)
        cause = error.format_message().partition(", unable to parse")[0].rstrip(".")
        report(CoachError(f"{cause}.", f"{quotes}See: {path} --help"))
        return 2
    except typer.Abort:  # Ctrl-D at a menu
        return 0
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Output that cannot be written now would fail again, with a traceback, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not is_closed_pipe(error):
            place = error.filename or "output"
            report(StorageError(f"{error.strerror}.", "Check the disk, and try again.", place))
        return 1
    return status or 0


def main() -> None:
    make_forgiving()
    take_charge()
    gc.set_threshold(_ALLOCATIONS)
    # The solver's products are too small for threads, which only add to NumPy's start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(run(sys.argv[1:]))
