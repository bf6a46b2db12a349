"""Parse what a player types in reply to a question during practice.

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
from coach.game.actions import ACTION_KEYS, Action
from coach.game.bet import Bet
from coach.game.seat import Move
from coach.notation.money import parse_bet, parse_money
from coach.notation.numbers import try_parse_number
from coach.notation.plays import ACTION_WORDS
from coach.practice import ports
from coach.practice.ports import Command

_TOO_LARGE = 10_000  # no count or number of decks comes near this
CHART_LETTERS = ("h", "s", "d", "p", "r")
COMMANDS = {"?": Command.HINT, "u": Command.UNDO, "q": Command.QUIT}
_COMMAND_WORDS = COMMANDS | {command.name.lower(): command for command in COMMANDS.values()}


def parse_reply(prompt: ports.Prompt, text: str | None) -> ports.Reply:
    """Parse typed text into a command (hint, undo, quit) or the answer that the prompt asks for.

    `text` is None when time ran out.
    """
    if text is None:
        return Command.TIME_UP
    command = _COMMAND_WORDS.get(text.strip().lower())
    is_ungraded_bet = isinstance(prompt, ports.BetPrompt) and not prompt.counted  # it has no hint
    if command and not (command is Command.HINT and is_ungraded_bet):
        return command
    match prompt:
        case ports.HandPrompt():
            return _parse_move(text, prompt.situation.legal)
        case ports.BetPrompt():
            return _parse_bet_reply(text, prompt)
        case ports.ChoicePrompt():
            return _parse_choice_reply(text, prompt)
        case ports.RowPrompt():
            return _parse_row_reply(text, len(prompt.row.upcards))
        case ports.Page():
            return ports.PageRead()
        case ports.RunningCountPrompt() | ports.DecksLeftPrompt() | ports.TrueCountPrompt():
            return _parse_number_reply(text)


def _parse_number_reply(text: str) -> ports.NumberReply:
    """Parse a typed count or number of decks, rounded to three decimal places."""
    number = try_parse_number(text)
    if number is None or abs(number) >= _TOO_LARGE:
        raise CoachError(f"{quoted(text.strip())} is not a number.", "Type it like 3, -2 or 1.5.")
    return ports.NumberReply(round(number, 3) + 0.0)  # adding 0 turns -0 into 0


def _parse_row_reply(text: str, count: int) -> ports.RowReply:
    """Parse a chart row typed from memory, such as `SSSSSHHHHH`: one letter for each upcard.

    Raises `CoachError` unless there are exactly `count` letters, each of them a play.
    """
    letters = [letter for letter in text.lower() if not letter.isspace() and letter != ","]
    remedy = f"Give {count} of {', '.join(CHART_LETTERS).upper()}: one for each upcard."
    if unknown := [letter for letter in letters if letter not in CHART_LETTERS]:
        raise CoachError(f"{quoted(unknown[0])} is not a play.", remedy)
    if len(letters) != count:
        few_or_many = "few" if len(letters) < count else "many"
        raise CoachError(f"That is too {few_or_many} letters.", remedy)
    return ports.RowReply(tuple(ACTION_WORDS[letter] for letter in letters))


def _parse_choice_reply(text: str, prompt: ports.ChoicePrompt) -> ports.ChoiceReply:
    """Parse the answer to a multiple-choice question, given as an option's letter or its words."""
    for letter, option in prompt.options_by_letter.items():
        if text.strip().lower() in (letter, option.lower()):
            return ports.ChoiceReply(letter)
    raise CoachError(
        f"{quoted(text.strip())} is not an answer.", f"Use {', '.join(prompt.options_by_letter)}."
    )


def _parse_bet_reply(text: str, prompt: ports.BetPrompt) -> Bet:
    """Parse a typed bet. Empty text is the usual bet, and only a card counter may bet 0."""
    with suppress(CoachError):
        bet = parse_bet(text) if text.strip() else prompt.usual
        if bet.cents or prompt.counted:
            return bet
    raise prompt.refusal(quoted(text.strip()))


def _parse_move(text: str, legal: tuple[Action, ...]) -> Move:
    """Parse an action, which for a double or insurance may have an amount: `h`, `double 4`.

    `legal` is used only to word the error. The round decides whether the move is allowed.
    """
    word, *amount = text.lower().split(maxsplit=1) or [""]
    action = ACTION_WORDS.get(word)
    takes_an_amount = action in (Action.DOUBLE, Action.INSURE)
    if action is None or (amount and not takes_an_amount):
        keys = ", ".join(f"{ACTION_KEYS[choice]} ({choice})" for choice in legal)
        raise CoachError(f"{quoted(text.strip())} is not an answer.", f"Use {keys}.")
    if not amount or amount == ["down"]:
        return Move(action)
    return Move(action, parse_money(amount[0]))
