"""Finding out the rule on the hole card, by questions that a player can answer from watching."""

from typing import NamedTuple

from coach.app.stage import Stage
from coach.game.rulebook import RULES_BY_KEY
from coach.game.rules import HoleCard

UNSURE = "I don't know"
_RULE = RULES_BY_KEY["hole_card"]


class _Question(NamedTuple):
    """One question in the decision tree that leads to a hole-card rule."""

    words: str
    hint: str
    # Each answer leads to a rule or to another question. Failing all else, the first is assumed.
    answers: dict[str, "HoleCard | _Question"]


def _answers_for(*rules: HoleCard) -> dict[str, "HoleCard | _Question"]:
    """Make menu choices for these hole-card rules: each rule, keyed by its description."""
    return {_RULE.option(rule).answer: rule for rule in rules}


_SPLIT_LOSS_QUESTION = _Question(
    "To a dealer blackjack, a split loses",
    "Watch what the dealer takes from a player who has split, or ask.",
    _answers_for(HoleCard.OBBO, HoleCard.BB_PLUS_ONE, HoleCard.OBO),
)
_DOUBLE_LOSS_QUESTION = _Question(
    "To a dealer blackjack, a double loses",
    "Watch what the dealer takes when a player has doubled and the dealer then makes blackjack, "
    "or ask.",
    {**_answers_for(HoleCard.ENHC), "Only the first bet": _SPLIT_LOSS_QUESTION},
)
_PEEK_QUESTION = _Question(
    "Does the dealer look at it first?",
    "Watch a round in which they show an ace, or a card that counts 10. They may slide the "
    "face-down card into a small reader before anyone plays.",
    {**_answers_for(HoleCard.PEEK, HoleCard.PEEK_ACE), "No, never": _DOUBLE_LOSS_QUESTION},
)
_FIRST_QUESTION = _Question(
    _RULE.question,
    _RULE.how_to_find_out,
    {"Two cards, one face down": _PEEK_QUESTION, "One card only": _DOUBLE_LOSS_QUESTION},
)


def ask_hole_card(stage: Stage, likeliest: HoleCard) -> tuple[HoleCard, bool]:
    """Ask questions to find the hole-card rule. Return it, and whether the player knew it.

    If they cannot answer one, the rule is guessed: `likeliest`, if that fits their answers so far.
    """
    step: HoleCard | _Question = _FIRST_QUESTION
    while isinstance(step, _Question):
        # A dealer who has a hole card nearly always looks at it.
        fitting = (
            [HoleCard.PEEK, HoleCard.PEEK_ACE] if step is _PEEK_QUESTION else _reachable_rules(step)
        )
        guess = likeliest if likeliest in fitting else fitting[0]
        # Where two answers lead to the guess, the last is the commoner: no hole card at all.
        labels = [
            label for label, branch in step.answers.items() if guess in _reachable_rules(branch)
        ]
        assumed_label = labels[-1]
        hint = f'{step.hint} If you don\'t know, coach assumes "{assumed_label}".'
        choices = {**step.answers, UNSURE: None}
        answer = stage.choose(
            step.words, choices, keep=False, hint=hint, first=step.answers[assumed_label]
        )
        if answer is None:
            return guess, False
        step = answer
    return step, True


def _reachable_rules(step: HoleCard | _Question) -> list[HoleCard]:
    """Every hole-card rule that can be reached from this point in the tree of questions."""
    if isinstance(step, HoleCard):
        return [step]
    return [rule for answer in step.answers.values() for rule in _reachable_rules(answer)]
