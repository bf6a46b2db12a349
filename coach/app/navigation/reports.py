"""The pages that can be read from the home screen: progress and the odds."""

from coach.app.practice.drills import run_drill
from coach.app.practice.session import Session
from coach.app.progress.odds import (
    USUAL_VISIT,
    OddsReport,
    OddsRequest,
    TableOdds,
    flat_bet_odds_at_tables,
)
from coach.app.progress.stats_report import build_stats_report
from coach.app.screens import FullScreenStage, MenuEntry
from coach.errors import CoachError
from coach.learning.answer import Mode
from coach.notation.money import parse_money
from coach.practice.drills import Drill, DrillRequest, ProgressFilter
from coach.practice.sitting import SittingOptions


def show_progress(session: Session, screens: FullScreenStage) -> None:
    """Show the "Your progress" screen, with an offer to drill the player's slow hands."""
    title = "Your progress"
    with screens.waiting(title):
        report = build_stats_report(
            session.home,
            session.table_name_unless_usual,
            since=0,
            days=None,
            kind=None,
            waiting=screens.waiting,
            all_tables=False,
        )
    offers = []
    if report.stats.slowest():
        offers.append(MenuEntry("z", "drill the slow hands", value=True))
    if screens.read(title, report, offers):
        slow_drill = DrillRequest([Drill("slow", only=ProgressFilter.SLOW)])
        run_drill(session, slow_drill, SittingOptions(Mode.DRILL))


def show_odds(session: Session, screens: FullScreenStage) -> None:
    """Show the odds of a typical casino visit, and let the player change the bet or bankroll."""
    title = "The odds of a visit"
    report = OddsReport(_odds_at_session_table(session, USUAL_VISIT), USUAL_VISIT)
    bet_entry = MenuEntry("b", "change the bet", "Your bet")
    bankroll_entry = MenuEntry("m", "the money you bring", "The money that you bring")
    while label := screens.read(title, report, [bet_entry, bankroll_entry]):
        if typed := screens.ask_for(title, label, "Type an amount, like 25."):
            try:
                if label == bet_entry.value:
                    request = report.request._replace(bet=parse_money(typed))
                else:
                    request = report.request._replace(bankroll=parse_money(typed))
                report = OddsReport(_odds_at_session_table(session, request), request)
            except CoachError as error:
                screens.warn(error)


def _odds_at_session_table(session: Session, request: OddsRequest) -> TableOdds:
    """Work out the odds of the requested casino visit at the session's table."""
    (odds,) = flat_bet_odds_at_tables(
        session.home, [session.table_name_unless_usual], request, session.stage.waiting
    )
    return odds
