"""Whole rounds, their summary, and the offer of more chips."""

from collections.abc import Sequence

from coach.app.play import Funds
from coach.game.money import dollars
from coach.practice.play import FRESH_BANKROLL, TablePlay
from coach.practice.sitting import Plan
from coach.ui import menus
from coach.ui.flows.stage import Stage
from coach.ui.reports import json_reports, summaries


def run_play(stage: Stage, plan: Plan, funds: Funds, stacked: Sequence[str]) -> None:
    session = stage.session
    while True:
        play = TablePlay(session.grader, session.rng, funds.cents, session.settings.bet, funds.keep)
        play.stack(stacked)
        funds.sit_down()
        _play(stage, plan, play)
        if not play.broke or not _wants_more_chips(stage, funds):
            return
        funds.refill()
        stacked = ()


def _play(stage: Stage, plan: Plan, play: TablePlay) -> None:
    with stage.sitting(stage.session.table.title, plan) as sitting:
        play.play(sitting)
    edge = stage.session.grader.solution.house_edge
    stage.report(
        json_reports.summary(sitting.hands) | json_reports.ledger(play.ledger(), play.bankroll),
        lambda width: summaries.play_summary(play, sitting.hands, edge, width),
    )


def _wants_more_chips(stage: Stage, funds: Funds) -> bool:
    fresh = dollars(FRESH_BANKROLL)
    if stage.may_offer and stage.session.table.rules.min_bet <= FRESH_BANKROLL:
        return menus.choose(
            "You are out of chips.", {f"Take a fresh {fresh}": True, "Leave": False}
        )
    if funds.are_saved:
        stage.advise(f"For a fresh {fresh}: coach play --fresh")
    return False
