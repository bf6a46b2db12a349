"""The pages that can be read from the home screen: progress, the odds and a trip."""

from coach.app.practice.session import Session
from coach.app.progress.odds import (
    ROUNDS_AN_HOUR,
    USUAL_HOURS,
    Odds,
    OddsRequest,
    OddsShown,
    odds_at,
)
from coach.app.progress.settings import change_settings
from coach.app.progress.standing import standing
from coach.app.progress.trip import TripShown, briefing
from coach.app.screens import Entry, Screens
from coach.errors import CoachError
from coach.notation.money import parse_money
from coach.notation.words import parse_trip

_USUAL_VISIT = OddsRequest(None, USUAL_HOURS * ROUNDS_AN_HOUR, None, seed=0)


def show_progress(session: Session, screens: Screens) -> None:
    home, name = session.home, session.table_given
    screens.read(
        "Your progress", standing(home, name, 0, None, None, screens.waiting, all_tables=False)
    )


def show_odds(session: Session, screens: Screens) -> None:
    """For the usual visit, until the player gives another bet or what they will bring."""
    shown = OddsShown(_odds(session, _USUAL_VISIT), _USUAL_VISIT)
    offers = [Entry("b", "change the bet", "Bet"), Entry("m", "the money you bring", "Bankroll")]
    while label := screens.read("The odds of a visit", shown, offers):
        if typed := screens.ask_for("The odds of a visit", label, "Type an amount, like 25."):
            try:
                cents = parse_money(typed)
                changed = {"Bet": shown.request._replace(bet=cents)}
                request = changed.get(label, shown.request._replace(bankroll=cents))
                shown = OddsShown(_odds(session, request), request)
            except CoachError as error:
                screens.warn(error)


def show_trip(session: Session, screens: Screens) -> None:
    odds = _odds(session, _USUAL_VISIT)
    offers = [Entry("d", "set the date", True)]
    hint = "Type it as YYYY-MM-DD. To clear it, type none."
    while screens.read(
        "A trip", TripShown(briefing(session.home, session.table), odds, _USUAL_VISIT), offers
    ):
        if typed := screens.ask_for("A trip", "Date", hint):
            try:
                change_settings(session.home, {"trip": parse_trip(typed)})
                session.reload(session.table)
            except CoachError as error:
                screens.warn(error)


def _odds(session: Session, request: OddsRequest) -> Odds:
    (odds,) = odds_at(session.home, [session.table_given], request, session.stage.waiting)
    return odds
