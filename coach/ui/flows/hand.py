"""Looking up one hand."""

from collections.abc import Sequence

from coach.app.solutions import grader_for, solution_for
from coach.app.tables import table_in_use
from coach.errors import CoachError
from coach.game.actions import Action, refusal
from coach.storage.settings import load_settings
from coach.strategy.advice import advice_for
from coach.strategy.rule_changes import rule_changes
from coach.strategy.typed_hand import read_words
from coach.ui.streams import emit


def show_hand(
    words: Sequence[str], hands: int, played: Action | None, table: str | None, *, json: bool
) -> None:
    grader = grader_for(table_in_use(table))
    situation = read_words(grader, words, hands)
    if played and (why := refusal(grader.rules, situation, played)):
        raise CoachError(why, f"Use {', '.join(situation.legal)}.", argument="played")
    advice = advice_for(grader, situation, played)
    cost = (grader.grade(situation, played).cost or 0.0) if played else 0.0
    if json:
        emit(advice._asdict() | ({"played": played, "cost": cost} if played else {}))
        return
    from coach.ui.layout import show_page, stacked
    from coach.ui.reports import hand

    settings = load_settings()
    notes = [hand.played_note(advice, played, cost, settings.bet)] if played else []
    report = hand.advice_report(grader.table, advice, settings.bet, notes)
    assumed = hand.table_note(grader.table, chosen=bool(table or settings.table))
    show_page(lambda _: stacked(report, assumed))
    # The other tables' plays are the solver's, so they would not square with an edited cell.
    if advice.total < 21 and not grader.disputed(situation):
        hand.show_rule_changes(lambda: rule_changes(grader.rules, situation, solution_for))
