"""Looking up one hand."""

from collections.abc import Sequence

from coach.app.solutions import grader_for, solution_for
from coach.app.tables import bet_within, table_in_use
from coach.counting.method import AtCount
from coach.errors import CoachError
from coach.game.actions import Action, refusal
from coach.storage.settings import load_settings
from coach.strategy.advice import advice_for
from coach.strategy.rule_changes import rule_changes
from coach.strategy.typed_hand import read_words
from coach.ui.streams import emit


def show_hand(
    words: Sequence[str],
    hands: int,
    played: Action | None,
    table: str | None,
    at: AtCount | None,
    *,
    json: bool,
) -> None:
    here = table_in_use(table)
    grader, counting = grader_for(here), None
    if at:
        from coach.ui.flows.counter import set_up

        counting = set_up(here, at.method, bet_within(grader.table, None))
        grader = counting.grader_at(at.true_count)
    situation = read_words(grader, words, hands)
    if played and (why := refusal(grader.rules, situation, played)):
        raise CoachError(why, f"Use {', '.join(situation.legal)}.", argument="played")
    advice = advice_for(grader, situation, played)
    more: dict[str, object] = {}
    if at and counting:
        from coach.ui.reports.json_counting import at_count

        more, said = at_count(counting, at.true_count), advice.reasons
        if len(situation.legal) > 1:
            warning = counting.dispute(situation)
            said = counting.reasons(situation, at.true_count) + ([warning] if warning else [])
        advice = advice._replace(reasons=said + counting.about_figures(situation, at.true_count))
    cost = (grader.grade(situation, played).cost or 0.0) if played else 0.0
    if json:
        emit(advice._asdict() | more | ({"played": played, "cost": cost} if played else {}))
        return
    from coach.ui.layout import show_page, stacked
    from coach.ui.reports import hand

    settings = load_settings()
    notes = [hand.played_note(advice, played, cost, settings.bet)] if played else []
    report = hand.advice_report(grader.table, advice, settings.bet, notes)
    assumed = hand.table_note(grader.table, chosen=bool(table or settings.table))
    show_page(lambda _: stacked(report, assumed))
    # The other tables' plays are the solver's, so they would not square with an edited cell.
    if advice.total < 21 and not at and not grader.disputed(situation):
        hand.show_rule_changes(lambda: rule_changes(grader.rules, situation, solution_for))
