"""The pages that can be read from the home screen: progress and the odds."""

from coach.app.practice.drills import run_drill
from coach.app.practice.session import Session
from coach.app.progress.odds import USUAL_VISIT, OddsReport, OddsRequest, TableOdds, odds_at
from coach.app.progress.stats_report import standing
from coach.app.screens import FullScreenStage, MenuEntry
from coach.errors import CoachError
from coach.learning.answer import Mode
from coach.notation.money import parse_money
from coach.practice.drills import Drill, DrillRequest, ProgressFilter
from coach.practice.sitting import SittingOptions


def show_progress(session: Session, screens: FullScreenStage) -> None:
    title = "Your progress"
    with screens.waiting(title):
        name = session.table_given
        found = standing(session.home, name, 0, None, None, screens.waiting, all_tables=False)
    offers = [MenuEntry("z", "drill the slow hands", True)] if found.stats.slowest() else []
    if screens.read(title, found, offers):
        slow = DrillRequest([Drill("slow", only=ProgressFilter.SLOW)])
        run_drill(session, slow, SittingOptions(Mode.DRILL))


def show_odds(session: Session, screens: FullScreenStage) -> None:
    """For the usual visit, until the player gives another bet or what they will bring."""
    title = "The odds of a visit"
    shown = OddsReport(_odds(session, USUAL_VISIT), USUAL_VISIT)
    bet = MenuEntry("b", "change the bet", "Your bet")
    bankroll = MenuEntry("m", "the money you bring", "The money that you bring")
    while label := screens.read(title, shown, [bet, bankroll]):
        if typed := screens.ask_for(title, label, "Type an amount, like 25."):
            try:
                if label == bet.value:
                    request = shown.request._replace(bet=parse_money(typed))
                else:
                    request = shown.request._replace(bankroll=parse_money(typed))
                shown = OddsReport(_odds(session, request), request)
            except CoachError as error:
                screens.warn(error)


def _odds(session: Session, request: OddsRequest) -> TableOdds:
    (odds,) = odds_at(session.home, [session.table_given], request, session.stage.waiting)
    return odds
