"""The JSON front end: one object a line out, one reply a line in."""

import json

from coach.game.cards import ranks_of
from coach.game.money import decimal
from coach.learning.answer import COUNTS, Answer
from coach.practice import ports
from coach.ui import phrases
from coach.ui.counting.live import count_fields, count_prompt_fields, whole_or_half
from coach.ui.live.line_reader import LineReader
from coach.ui.live.replies import parse_reply
from coach.ui.streams import emit, warn


class JsonLines:
    def __init__(self) -> None:
        self._reader = LineReader()

    def ask(
        self, prompt: ports.Prompt, progress: ports.Progress, seconds: float | None
    ) -> ports.Reply:
        emit(_prompt(prompt))
        return parse_reply(prompt, self._reader.read(seconds))

    def answered(self, feedback: ports.Feedback | None) -> None:
        if feedback:
            answer = feedback.answer
            emit(
                {
                    "type": "verdict",
                    "result": answer.result,
                    "expected": _value(answer, answer.expected),
                    "cost": answer.cost,
                    "chosen": _value(answer, answer.chosen),
                    "hinted": answer.hinted,
                    "reasons": phrases.reasons(feedback),
                    "warning": phrases.warning(feedback.explanation),
                }
            )

    def tell(self, event: ports.Event) -> None:
        match event:
            case ports.Notice(kind, message) if kind is not ports.NoticeKind.ASIDE:
                emit({"type": kind, "message": message})
            case ports.RoundOver():
                emit(_round(event))
            case ports.Seen(cards):
                emit({"type": "seen", "cards": ranks_of(cards)})
            case ports.Shuffled(start):
                emit({"type": "shuffle", **({"start": whole_or_half(start)} if start else {})})
            case ports.Saving():
                warn(phrases.saving(event))


def _value(answer: Answer, text: str | None) -> object:
    return json.loads(text) if text and answer.skill in COUNTS else text


def _prompt(prompt: ports.Prompt) -> dict[str, object]:
    match prompt:
        case ports.HandPrompt(situation):
            return {
                "type": "question",
                "cards": situation.cards,
                "upcard": situation.upcard,
                "hands": situation.hands,
                "legal": situation.legal,
                **({"free": situation.free} if prompt.table.rules.free_bets else {}),
                **({"spot": spot} if (spot := prompt.view.spot) else {}),
                **count_fields(prompt.at_count),
            }
        case ports.Page():
            return {
                "type": "page",
                "title": prompt.title,
                "text": [*prompt.paragraphs, *prompt.footnotes],
            }
        case ports.ChoicePrompt(question, _, cards):
            return {
                "type": "choice",
                "question": question,
                "options": prompt.lettered,
                "cards": ranks_of(cards),
            }
        case ports.BetPrompt():
            amounts = {"bankroll": prompt.bankroll, "min": prompt.least, "max": prompt.most}
            return {"type": "bet", **{name: decimal(cents) for name, cents in amounts.items()}}
        case _:
            return {"type": "count", **count_prompt_fields(prompt)}


def _round(over: ports.RoundOver) -> dict[str, object]:
    view = over.view
    assert view.settlement is not None
    hands: list[dict[str, object]] = [
        {"cards": ranks_of(hand.cards), "outcome": payout.outcome, "net": decimal(payout.net)}
        for hand, payout in zip(view.hands, view.settlement.payouts, strict=True)
    ]
    if 2 in view.spots:
        hands = [hand | {"spot": spot} for hand, spot in zip(hands, view.spots, strict=True)]
    return {
        "type": "round",
        "net": decimal(view.settlement.net),
        "bankroll": decimal(over.bankroll),
        "dealer": ranks_of(view.dealer),
        "hands": hands,
    }
