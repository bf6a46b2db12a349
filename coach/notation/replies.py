"""A player's reply to a prompt in a sitting.

reply    = command | what the prompt asks for
command  = ? | u | q | hint | undo | quit
a hand   : action [amount]      h   double 4
a bet    : bet | nothing        75   2x75
a count  : number               -2   1.5
a choice : its letter | its words
a row    : a letter for each upcard     SSSSSHHHHH   h d d d d h h h h h
"""

from contextlib import suppress

from coach.errors import CoachError, quoted
from coach.game.actions import KEYS, Action
from coach.game.bet import Bet
from coach.game.seat import Move
from coach.notation.money import parse_bet, parse_money
from coach.notation.numbers import number_in
from coach.notation.plays import ACTION_WORDS
from coach.practice import ports
from coach.practice.ports import Command

_TOO_LARGE = 10_000  # to be any count
CHART_LETTERS = ("h", "s", "d", "p", "r")
COMMANDS = {"?": Command.HINT, "u": Command.UNDO, "q": Command.QUIT}
_COMMAND_WORDS = COMMANDS | {command.name.lower(): command for command in COMMANDS.values()}


def parse_reply(prompt: ports.Prompt, text: str | None) -> ports.Reply:
    """`text` is None when time ran out."""
    if text is None:
        return Command.TIME_UP
    command = _COMMAND_WORDS.get(text.strip().lower())
    if command and not (
        command is Command.HINT and isinstance(prompt, ports.BetPrompt) and not prompt.counted
    ):
        return command
    match prompt:
        case ports.HandPrompt():
            return _move(text, prompt.situation.legal)
        case ports.BetPrompt():
            return _bet(text, prompt)
        case ports.ChoicePrompt():
            return _choice(text, prompt)
        case ports.RowPrompt():
            return _plays(text, len(prompt.row.upcards))
        case ports.Page():
            return ports.PageRead()
        case ports.RunningCountPrompt() | ports.DecksLeftPrompt() | ports.TrueCountPrompt():
            return _number(text)


def _number(text: str) -> ports.NumberReply:
    number = number_in(text)
    if number is None or abs(number) >= _TOO_LARGE:
        raise CoachError(f"{quoted(text.strip())} is not a number.", "Type it like 3, -2 or 1.5.")
    return ports.NumberReply(round(number, 3) + 0.0)  # adding 0 turns -0 into 0


def _plays(text: str, count: int) -> ports.RowReply:
    letters = [letter for letter in text.lower() if not letter.isspace() and letter != ","]
    remedy = f"Give {count} of {', '.join(CHART_LETTERS).upper()}: one for each upcard."
    if strange := [letter for letter in letters if letter not in CHART_LETTERS]:
        raise CoachError(f"{quoted(strange[0])} is not a play.", remedy)
    if len(letters) != count:
        raise CoachError(
            f"That is too {'few' if len(letters) < count else 'many'} letters.", remedy
        )
    return ports.RowReply(tuple(ACTION_WORDS[letter] for letter in letters))


def _choice(text: str, prompt: ports.ChoicePrompt) -> ports.ChoiceReply:
    for letter, option in prompt.lettered.items():
        if text.strip().lower() in (letter, option.lower()):
            return ports.ChoiceReply(letter)
    raise CoachError(
        f"{quoted(text.strip())} is not an answer.", f"Use {', '.join(prompt.lettered)}."
    )


def _bet(text: str, prompt: ports.BetPrompt) -> Bet:
    with suppress(CoachError):
        if (bet := parse_bet(text) if text.strip() else prompt.usual).cents or prompt.counted:
            return bet
    raise prompt.refusal(quoted(text.strip()))


def _move(text: str, legal: tuple[Action, ...]) -> Move:
    """`legal` only words the error: whether the move is allowed is for the round to say."""
    word, *amount = text.lower().split(maxsplit=1) or [""]
    if word not in ACTION_WORDS or (
        amount and ACTION_WORDS[word] not in (Action.DOUBLE, Action.INSURE)
    ):
        keys = ", ".join(f"{KEYS[action]} ({action})" for action in legal)
        raise CoachError(f"{quoted(text.strip())} is not an answer.", f"Use {keys}.")
    if not amount or amount == ["down"]:
        return Move(ACTION_WORDS[word])
    return Move(ACTION_WORDS[word], parse_money(amount[0]))
