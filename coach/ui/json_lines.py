"""The JSON front end: one object a line out, one reply a line in."""

from coach.errors import StorageError
from coach.game.cards import ranks_of
from coach.game.money import decimal
from coach.game.round import View
from coach.training.ports import BetPrompt, Feedback, Notice, Question
from coach.ui import phrases
from coach.ui.line_reader import LineReader
from coach.ui.streams import emit, warn


class JsonLines:
    def __init__(self) -> None:
        self._reader = LineReader()

    def ask(self, question: Question) -> str | None:
        cards, upcard, hands, legal, _ = question.situation
        emit({"type": "question", "cards": cards, "upcard": upcard, "hands": hands, "legal": legal})
        return self._reader.read(question.seconds)

    def answered(self, feedback: Feedback | None) -> None:
        if feedback:
            answer = feedback.answer
            emit(
                {
                    "type": "verdict",
                    "result": answer.result,
                    "expected": answer.expected,
                    "cost": answer.cost,
                    "chosen": answer.chosen,
                    "hinted": answer.hinted,
                    "reasons": feedback.reasons,
                    "warning": feedback.warning,
                }
            )

    def notice(self, kind: Notice, message: str) -> None:
        if kind is not Notice.ASIDE:
            emit({"type": kind, "message": message})

    def saving(self, trouble: StorageError | None) -> None:
        warn(phrases.not_saving(trouble) if trouble else "The held answers are now stored.")

    def ask_bet(self, prompt: BetPrompt) -> str:
        amounts = {"bankroll": prompt.bankroll, "min": prompt.least, "max": prompt.most}
        emit({"type": "bet", **{name: decimal(cents) for name, cents in amounts.items()}})
        return self._reader.read() or ""

    def round_over(self, view: View, bankroll: int) -> None:
        assert view.settlement is not None
        hands = [
            {"cards": ranks_of(hand.cards), "outcome": outcome, "net": decimal(net)}
            for hand, (outcome, net) in zip(view.hands, view.settlement.payouts, strict=True)
        ]
        emit(
            {
                "type": "round",
                "net": decimal(view.settlement.net),
                "bankroll": decimal(bankroll),
                "dealer": ranks_of(view.dealer),
                "hands": hands,
            }
        )

    def last_look(self, why: str) -> None:
        """The summary says all that a program needs."""
