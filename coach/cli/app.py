"""The `coach` command: its subcommands, and how failures become exit codes."""

import os
import re
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

from coach import __version__
from coach.app.home import Home
from coach.cli import options
from coach.cli.options import adding_remedy, examples_epilog, switch
from coach.errors import CoachError, DamagedBetsError, StorageError
from coach.game.money import using_symbol
from coach.ui.layout import ascii_preference
from coach.ui.streams import configure_streams, is_closed_pipe, warn
from coach.ui.terminal.device import prepare_terminal

# For each of typer's usage errors: a pattern for its message, and our own cause and remedy.
_MISUSES = (
    (r"No such option: (\S+)", "There is no option {} here.", ""),
    (r"No such command '(.*?)'", "There is no command '{}'.", ""),
    (r"Missing argument '(.*?)'", "This command needs {}.", ""),
    (r"Missing (command)", "This command needs one more word, to say what to do.", ""),
    (r"Option '(.*?)' requires", "{} needs a value.", "Put one after it. "),
    (r"Option '(.*?)' does not take", "{} takes no value.", "Remove the value. "),
    (
        r"extra arg\S+ \((.*)\)",
        "The command has no use for '{}'.",
        "Put quotes round any value that has spaces in it. ",
    ),
)

_WAY_ROUND_DAMAGED_BETS = (
    "or clear it, keeping a copy. To clear it, run this, adding any --table or --system that you "
    "just gave: coach odds --counting --bets none --save"
)
# Each command's module in this package, in the order of the help.
_MODULES = {
    "learn": "learn",
    "drill": "drill",
    "exam": "exam",
    "play": "play",
    "hand": "hand",
    "chart": "chart",
    "stats": "progress",
    "trip": "trip",
    "odds": "odds",
    "count": "count",
    "table": "tables",
    "history": "progress",
    "settings": "progress",
}


@cache
def _command_named(name: str) -> Any:
    """Import the module that defines a command, and return the command."""
    root = typer.Typer(rich_markup_mode=None)
    root.add_typer(import_module(f"coach.cli.{_MODULES[name]}").app)
    command = get_group(root).commands[name]
    # Without a short help of its own, a command's line in a narrow list would be cut off.
    for listed in [command, *getattr(command, "commands", {}).values()]:
        listed.short_help = (listed.help or "").partition("\n")[0]
    return command


class _LazyCommands(TyperGroup):
    """The group of all commands, which imports each one's module only when it is wanted."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Load and return the command with this name, or None if there is none."""
        # An unknown name loads every command, so that typer can suggest the nearest.
        names = [cmd_name] if cmd_name in _MODULES else list(_MODULES)
        for name in names:
            self.add_command(_command_named(name))
        return self.commands.get(cmd_name)


app = typer.Typer(
    cls=_LazyCommands,
    epilog=examples_epilog("coach", "coach drill soft --vs 2-6", "coach hand A,7 9"),
    rich_markup_mode=None,  # plain help fits narrow and ASCII terminals, and starts sooner
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["--help", "-h"],
        "terminal_width": min(max(shutil.get_terminal_size().columns, 30), 80),
    },
)


@app.callback(invoke_without_command=True)
def coach(
    launch: options.LaunchContext,
    length: options.LengthOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
    version: Annotated[bool, switch("--version", "Show the version.")] = False,
) -> None:
    """Learn and practise the best way to play each blackjack hand.

    Run coach with no command to open the home screen, which leads to everything.
    """
    if version:
        print(f"coach {__version__}")
        raise typer.Exit
    if launch.invoked_subcommand is None:
        from coach.app.navigation.home import run_coach
        from coach.ui.stage import StreamStage

        run_coach(launch.obj, StreamStage(launch.obj, json=json), table, length, seed)
    elif json or (length, table, seed) != (None, None, None):
        # Ignoring a --table here would grade by the wrong chart.
        raise CoachError(
            "Options go after the command.",
            f"Put each word that starts with a dash after '{launch.invoked_subcommand}'.",
        )


def _refuse_completion_for_powershell(arguments: list[str]) -> None:
    """Refuse `--install-completion` in PowerShell, where typer would lift the execution policy."""
    if not any(word.startswith("--install-completion") for word in arguments):
        return
    import shellingham

    with suppress(shellingham.ShellDetectionFailure):
        if shellingham.detect_shell()[0] in ("powershell", "pwsh"):
            raise CoachError(
                "Nothing was installed, because in PowerShell it would also change a security "
                "setting, your execution policy.",
                "coach works without it. To have Tab finish your commands, run coach "
                "--show-completion, and paste its lines into the file that notepad $PROFILE opens.",
            )


def _command_in(arguments: list[str]) -> str:
    """The command that the arguments name, such as `coach table new`, without its options."""
    command: Any = get_group(app)
    context = typer.Context(command)
    path = ["coach"]
    for word in arguments:
        if not isinstance(command, TyperGroup) or word not in command.list_commands(context):
            break
        command = command.get_command(context, word)
        path.append(word)
    return " ".join(path)


def _reworded_usage_error(error: typer.TyperException, arguments: list[str]) -> CoachError:
    """Turn one of typer's usage errors into ours, which points to the command's help."""
    message = error.format_message()
    see_help = f"For help, run: {_command_in(arguments)} --help"
    for pattern, cause, remedy in _MISUSES:
        if match := re.search(pattern, message):
            guess = re.search(r"(?:Did you mean '|Possible options: )([\w-]+)", message)
            remedy = f"Did you mean {guess[1]}? " if guess else remedy
            return CoachError(cause.format(match[1][:40]), remedy + see_help)
    return CoachError("That command line cannot be read.", see_help)


def run(arguments: list[str], home: Home | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        home = home or Home.from_environment()
        _refuse_completion_for_powershell(arguments)
        with (
            adding_remedy(_WAY_ROUND_DAMAGED_BETS, DamagedBetsError),
            ascii_preference(lambda: home.wants_ascii),
            using_symbol(lambda: home.currency),
        ):
            status = app(arguments, prog_name="coach", standalone_mode=False, obj=home)
        sys.stdout.flush()
    except CoachError as error:
        warn(error)
        return 1 if isinstance(error, StorageError) else 2
    except typer.TyperException as error:
        warn(_reworded_usage_error(error, arguments))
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
            warn(StorageError(f"{error.strerror}.", "Check the disk, and try again.", place))
        return 1
    return status or 0


def main(home: Home | None = None) -> None:
    """Set the process up, run the command on its command line, and exit with its status."""
    configure_streams()
    prepare_terminal()
    if os.environ.get("FORCE_COLOR") == "":  # that means unset, but rich takes it for no terminal
        del os.environ["FORCE_COLOR"]
    # The solver's products are too small for threads, which only add to NumPy's start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would search every installed package for plugins, and coach has none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    sys.exit(run(sys.argv[1:], home))
