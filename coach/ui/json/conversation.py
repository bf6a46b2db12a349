"""The JSON lines that coach writes while a program plays: prompts, verdicts and events.

The last line, a summary, is in `summaries`.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from coach.game.actions import Action
from coach.game.cards import rank_of_value, ranks_of
from coach.game.money import format_decimal
from coach.game.payout import Outcome
from coach.learning.answer import NUMBER_SKILLS, Answer, RowAnswer
from coach.practice import ports
from coach.strategy.grading import Grade
from coach.ui import phrases
from coach.ui.json.common import CountJson, RowJson, count_json, int_if_whole, row_json


class HandQuestionJson(TypedDict):
    type: Literal["question"]
    cards: Sequence[str]
    upcard: str
    hands: int
    legal: Sequence[Action]
    free: NotRequired[bool]  # at a table with free bets
    spot: NotRequired[int]  # for a player who bet on two hands
    coaching: NotRequired[str]  # what an introductory lesson says before the decision


class QuestionJson(HandQuestionJson, CountJson):
    """A hand to play, with a count only if the player is told one."""


class PageJson(TypedDict):
    type: Literal["page"]
    title: str
    text: list[str]


class ChoiceJson(TypedDict):
    type: Literal["choice"]
    question: str
    options: Mapping[str, str]
    cards: Sequence[str]


class BetPromptJson(TypedDict):
    type: Literal["bet"]
    bankroll: str
    min: str
    max: str


class CountPromptJson(TypedDict):
    type: Literal["count"]
    ask: Literal["running", "decks", "true"]
    cards: NotRequired[list[str]]
    discards: NotRequired[int]
    decks: NotRequired[int]
    running: NotRequired[float]
    decks_left: NotRequired[float]


class RowPromptJson(RowJson):
    type: Literal["row"]
    upcards: list[str]


PromptJson = QuestionJson | RowPromptJson | PageJson | ChoiceJson | BetPromptJson | CountPromptJson


def prompt_json(prompt: ports.Prompt) -> PromptJson:
    """Return the JSON line that asks for a play, row, choice, bet or count, or shows a page."""
    match prompt:
        case ports.HandPrompt():
            return _hand_question_json(prompt)
        case ports.RowPrompt(row=asked):
            upcards = [rank_of_value(upcard) for upcard in asked.upcards]
            return {"type": "row", **row_json(asked.row), "upcards": upcards}
        case ports.Page():
            text = [*prompt.paragraphs, *prompt.footnotes]
            return PageJson(type="page", title=prompt.title, text=text)
        case ports.ChoicePrompt(question, _, cards):
            return ChoiceJson(
                type="choice",
                question=question,
                options=prompt.options_by_letter,
                cards=ranks_of(cards),
            )
        case ports.BetPrompt():
            return BetPromptJson(
                type="bet",
                bankroll=format_decimal(prompt.bankroll),
                min=format_decimal(prompt.least),
                max=format_decimal(prompt.largest_bet),
            )
        case _:
            return _count_prompt_json(prompt)


def _hand_question_json(prompt: ports.HandPrompt) -> QuestionJson:
    """Return the JSON line that asks how to play a hand."""
    hand = prompt.situation
    document: HandQuestionJson = {
        "type": "question",
        "cards": hand.cards,
        "upcard": hand.upcard,
        "hands": hand.hands,
        "legal": hand.legal,
    }
    if prompt.table.rules.free_bets:
        document["free"] = hand.free
    if prompt.view.spot:
        document["spot"] = prompt.view.spot
    if prompt.coaching:
        document["coaching"] = prompt.coaching
    return {**document, **count_json(prompt.at_count)}


def _count_prompt_json(prompt: ports.CountPrompt) -> CountPromptJson:
    """Return the JSON line that asks for the running count, the decks left or the true count."""
    match prompt:
        case ports.RunningCountPrompt(groups):
            document: CountPromptJson = {"type": "count", "ask": "running"}
            cards = [card.rank for group in groups for card in group]
            if cards:
                document["cards"] = cards
            return document
        case ports.DecksLeftPrompt(tray):
            return {"type": "count", "ask": "decks", "discards": tray.discards, "decks": tray.decks}
        case ports.TrueCountPrompt(running, decks_left):
            running = int_if_whole(running)
            return {"type": "count", "ask": "true", "running": running, "decks_left": decks_left}


class VerdictJson(TypedDict):
    type: Literal["verdict"]
    result: Grade
    expected: str | float | None
    cost: float | None
    chosen: str | float | None
    hinted: bool
    reasons: Sequence[str]
    warning: str | None
    wrong: NotRequired[list[str]]  # the upcards that were missed in a row


def verdict_json(feedback: ports.Feedback) -> VerdictJson:
    """Return the JSON line that grades an answer, with the right answer, cost and reasons."""
    answer = feedback.answer
    document: VerdictJson = {
        "type": "verdict",
        "result": answer.result,
        "expected": _number_if_count(answer, answer.expected),
        "cost": answer.cost,
        "chosen": _number_if_count(answer, answer.chosen),
        "hinted": answer.hinted,
        "reasons": phrases.explanation_sentences(feedback),
        "warning": phrases.chart_warning(feedback.explanation),
    }
    if isinstance(answer, RowAnswer):
        document["expected"] = answer.expected.upper()
        document["chosen"] = answer.chosen.upper()
        document["wrong"] = [miss.situation.upcard for miss in answer.misses]
    return document


def _number_if_count(answer: Answer, text: str | None) -> str | float | None:
    """Return `text` as a number if the answer is a count, or else unchanged.

    The history stores a count as text, but JSON gives it as a number.
    """
    if text and answer.skill in NUMBER_SKILLS:
        number: float = json.loads(text)
        return number
    return text


class NoticeJson(TypedDict):
    type: ports.NoticeKind
    message: str


class SeenJson(TypedDict):
    type: Literal["seen"]
    cards: Sequence[str]


class ShuffleJson(TypedDict):
    type: Literal["shuffle"]
    start: NotRequired[float]  # where the count does not start from 0


class PaidHandJson(TypedDict):
    cards: Sequence[str]
    outcome: Outcome
    net: str
    spot: NotRequired[int]


class RoundJson(TypedDict):
    type: Literal["round"]
    net: str
    bankroll: str
    dealer: Sequence[str]
    hands: list[PaidHandJson]
    others: NotRequired[list[list[Sequence[str]]]]  # the cards of each hand of each other player


def event_json(event: ports.Event) -> NoticeJson | SeenJson | ShuffleJson | RoundJson | None:
    """Return the JSON line for a notice, finished round, cards seen or shuffle.

    Return None for an event that is shown only to a person.
    """
    match event:
        case ports.Notice(kind, message) if kind is not ports.NoticeKind.ASIDE:
            return NoticeJson(type=kind, message=message)
        case ports.RoundOver():
            return _round_json(event)
        case ports.CardsSeen(cards):
            return SeenJson(type="seen", cards=ranks_of(cards))
        case ports.Shuffled(start) if start:
            return ShuffleJson(type="shuffle", start=int_if_whole(start))
        case ports.Shuffled():
            return ShuffleJson(type="shuffle")
    return None


def _round_json(event: ports.RoundOver) -> RoundJson:
    """Return the JSON line for a finished round: everyone's cards, and what the player was paid."""
    view = event.view
    assert view.settlement is not None
    hands: list[PaidHandJson] = [
        {
            "cards": ranks_of(hand.cards),
            "outcome": payout.outcome,
            "net": format_decimal(payout.net),
        }
        for hand, payout in zip(view.hands, view.settlement.payouts, strict=True)
    ]
    if 2 in view.spots:  # the player bet on two spots
        for hand, spot in zip(hands, view.spots, strict=True):
            hand["spot"] = spot
    document: RoundJson = {
        "type": "round",
        "net": format_decimal(view.settlement.net),
        "bankroll": format_decimal(event.bankroll),
        "dealer": ranks_of(view.dealer),
        "hands": hands,
    }
    if view.others:
        document["others"] = [[ranks_of(hand.cards) for hand in seat] for seat in view.others]
    return document
