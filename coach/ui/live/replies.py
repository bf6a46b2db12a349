"""From what a player typed to the reply that it means."""

from coach.errors import CoachError, quoted
from coach.game.actions import Action
from coach.game.money import parse_money
from coach.game.seat import Move
from coach.practice.ports import Bet, BetPrompt, Command, HandPrompt, Prompt, Reply

KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.INSURE: "y",
    Action.DECLINE: "n",
}


_ACTIONS = {
    **{key: action for action, key in KEYS.items()},
    **{str(action): action for action in Action},
    "yes": Action.INSURE,
    "no": Action.DECLINE,
}
COMMANDS = {"?": Command.HINT, "u": Command.UNDO, "q": Command.QUIT}
_COMMAND_WORDS = COMMANDS | {command.name.lower(): command for command in COMMANDS.values()}


def parse_reply(prompt: Prompt, text: str | None) -> Reply:
    """`text` is None when time ran out."""
    if text is None:
        return Command.TIME_UP
    command = _COMMAND_WORDS.get(text.strip().lower())
    if command and not (command is Command.HINT and isinstance(prompt, BetPrompt)):
        return command
    match prompt:
        case HandPrompt():
            return _move(text, prompt.situation.legal)
        case BetPrompt():
            return _bet(text, prompt)


def _bet(text: str, prompt: BetPrompt) -> Bet:
    try:
        return Bet(parse_money(text) if text.strip() else prompt.usual)
    except CoachError:
        raise prompt.refusal(quoted(text.strip())) from None


def _move(text: str, legal: tuple[Action, ...]) -> Move:
    """`legal` only words the error: whether the move is allowed is for the round to say."""
    word, *amount = text.lower().split(maxsplit=1) or [""]
    if word not in _ACTIONS or (amount and _ACTIONS[word] not in (Action.DOUBLE, Action.INSURE)):
        keys = ", ".join(f"{KEYS[action]} ({action})" for action in legal)
        raise CoachError(f"{quoted(text.strip())} is not an answer.", f"Use {keys}.")
    if not amount or amount == ["down"]:
        return Move(_ACTIONS[word])
    return Move(_ACTIONS[word], parse_money(amount[0]))
