"""What a player's reply means."""

from enum import Enum

from coach.errors import CoachError, quoted
from coach.game.actions import Action
from coach.game.money import parse_money
from coach.game.round import Move

KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.INSURE: "y",
    Action.DECLINE: "n",
}


class Command(Enum):
    HINT = "?"
    UNDO = "u"
    QUIT = "q"


_ACTIONS = {
    **{key: action for action, key in KEYS.items()},
    **{str(action): action for action in Action},
    "yes": Action.INSURE,
    "no": Action.DECLINE,
}
_COMMANDS = {word: command for command in Command for word in (command.value, command.name.lower())}


def parse_command(text: str) -> Command | None:
    return _COMMANDS.get(text.strip().lower())


def parse_move(text: str, legal: tuple[Action, ...]) -> Move:
    """`legal` only words the error: whether the move is allowed is for the round to say."""
    word, *amount = text.lower().split(maxsplit=1) or [""]
    if word not in _ACTIONS or (amount and _ACTIONS[word] not in (Action.DOUBLE, Action.INSURE)):
        keys = ", ".join(f"{KEYS[action]} ({action})" for action in legal)
        raise CoachError(f"{quoted(text.strip())} is not an answer.", f"Use {keys}.")
    if not amount or amount == ["down"]:
        return Move(_ACTIONS[word])
    return Move(_ACTIONS[word], parse_money(amount[0]))
