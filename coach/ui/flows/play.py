"""Whole rounds, their summary, and the offer of more chips."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from coach.app.play import Funds
from coach.game.money import dollars
from coach.game.shoe import Shoe
from coach.practice.play import FRESH_BANKROLL, TablePlay
from coach.practice.sitting import Plan, Sitting
from coach.ui import menus
from coach.ui.flows.stage import Stage
from coach.ui.reports import json_reports, summaries

Play = TypeVar("Play", bound=TablePlay)


def run_play(
    stage: Stage, plan: Plan, funds: Funds, stacked: Sequence[str], bet: int | None
) -> None:
    session = stage.session

    def seated() -> TablePlay:
        shoe = Shoe(session.table.rules.decks, session.rng)
        return TablePlay(session.grader, shoe, funds.cents, bet or session.settings.bet, funds.keep)

    def sum_up(play: TablePlay, sitting: Sitting) -> None:
        hands, edge = sitting.hands, session.grader.solution.house_edge
        stage.report(
            json_reports.summary(hands) | json_reports.ledger(play.ledger, play.bankroll),
            lambda width: summaries.play_summary(play, hands, edge, width),
        )

    keep_playing(stage, plan, funds, stacked, seated, sum_up)


def keep_playing(
    stage: Stage,
    plan: Plan,
    funds: Funds,
    stacked: Sequence[str],
    seated: Callable[[], Play],
    sum_up: Callable[[Play, Sitting], None],
) -> None:
    while True:
        play = seated()
        play.stack(stacked)
        funds.sit_down()
        with stage.sitting(stage.session.table.title, plan) as sitting:
            play.play(sitting)
        sum_up(play, sitting)
        if not play.broke or not _wants_more_chips(stage, funds):
            return
        funds.refill()
        stacked = ()


def _wants_more_chips(stage: Stage, funds: Funds) -> bool:
    fresh = dollars(FRESH_BANKROLL)
    if stage.may_offer and stage.session.table.rules.min_bet <= FRESH_BANKROLL:
        return menus.choose(
            "You are out of chips.", {f"Take a fresh {fresh}": True, "Leave": False}
        )
    if funds.are_saved:
        stage.advise(f"For a fresh {fresh}: coach play --fresh")
    return False
