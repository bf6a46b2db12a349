"""A counter's practice: the counting drills, the index plays, and whole shoes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from coach.app.counter_odds import edges_by_count
from coach.app.counting import system_in_use
from coach.app.play import Funds
from coach.app.tables import bet_within
from coach.counting.count_drills import CountDrill
from coach.counting.index_drill import index_decisions, index_drill
from coach.counting.method import Method
from coach.counting.play import CountingPlay
from coach.counting.progress import bests, most_needed
from coach.errors import CoachError
from coach.game.money import decimal, dollars
from coach.learning.answer import COUNTING, Answer, Mode, Skill
from coach.learning.learner import Learner
from coach.learning.stats import Tally, tally_of
from coach.practice import quiz
from coach.practice.sitting import Plan, Sitting
from coach.ui.flows.counter import set_up
from coach.ui.flows.play import keep_playing
from coach.ui.flows.practice import DRILL_LENGTH
from coach.ui.flows.stage import Stage
from coach.ui.layout import Block, stacked, text
from coach.ui.reports import json_counting, json_reports, summaries
from coach.ui.reports.counting import bests_lines, skills_block, wrong_bets_block
from coach.ui.waiting import progress_bar

_COUNTS_ASKED = 10


def run_count(
    stage: Stage,
    skill: Skill | None,
    count: int | None,
    system_name: str | None,
    *,
    whole_deck: bool,
) -> None:
    session = stage.session
    system = system_in_use(system_name, session.table)
    before = session.history.attempts(system.key)
    asked = skill or most_needed(before)
    decks, timed = session.table.rules.decks, stage.on_screen
    drill = CountDrill(asked, system, decks, before[asked], session.rng, timed, whole_deck)
    title, about = drill.heading
    plan = Plan(Mode.COUNT, count or (_COUNTS_ASKED if timed else None), about=about)
    with stage.sitting(title, plan) as sitting:
        quiz.run_quiz(sitting, lambda _: drill.pose(sitting))
    records = bests({**before, asked: drill.attempts(sitting)})
    stage.report(
        json_reports.summary(sitting.answers) | {"bests": records._asdict()},
        lambda _: _skills(sitting.answers) + bests_lines(records, bests(before)),
    )


def run_index_drill(stage: Stage, method: Method, upcards: Collection[int], plan: Plan) -> None:
    session = stage.session
    counting = set_up(session.table, method, bet_within(session.table, None))
    decisions = index_decisions(counting, session.selector.groups, upcards)
    session.learner = Learner(decisions, session.learner.memories, session.today, session.trip)
    plan = replace(plan, count=plan.count or (DRILL_LENGTH if stage.on_screen else None))
    with stage.sitting(f"Index plays, {counting.system.title}", plan) as sitting:
        quiz.run_quiz(sitting, index_drill(counting, decisions, session.learner, session.rng))
    stage.report(
        json_reports.summary(sitting.hands),
        lambda width: summaries.drill_summary(sitting.hands, width),
    )


def run_counting_play(
    stage: Stage,
    plan: Plan,
    funds: Funds,
    stacked_cards: Sequence[str],
    method: Method,
    bet: int | None,
    others: int,
) -> None:
    session = stage.session
    rules, unit = session.table.rules, bet_within(session.table, bet)
    counting = set_up(session.table, method, unit)
    if any(
        units and not rules.min_bet <= units * unit <= rules.max_bet
        for units in counting.ramp.units
    ):
        raise CoachError(
            f"With a unit of {dollars(unit)}, the ramp leaves this table's limits.",
            f"It takes {dollars(rules.min_bet)} to {dollars(rules.max_bet)}. Change --bet or "
            "--ramp.",
        )

    with progress_bar("Simulating") as progress:
        edge_at = edges_by_count(counting, others, progress)

    def sum_up(play: CountingPlay, sitting: Sitting) -> None:
        costs, answers, hands = play.blame.costs(play.ledger), sitting.answers, sitting.hands
        labelled = {f"Slips in {cause}": cents for cause, cents in costs.items()}
        bets = [answer for answer in answers if answer.skill is Skill.BET and not answer.right]
        most = 2 if bets and not all(answer.right for answer in hands) else 4  # of each, to fit
        stage.report(
            json_reports.summary(answers)
            | json_counting.wrong_bets(bets)
            | json_reports.ledger(play.ledger, play.bankroll)
            | {cause: decimal(cents) for cause, cents in costs.items()}
            | {"ramp": counting.ramp.units},
            lambda width: stacked(
                _skills(answers),
                summaries.misses(hands, width, most, "wrong play") + wrong_bets_block(bets, most),
                summaries.account(play, labelled),
                [*map(text, summaries.standing(play))],
            ),
        )

    def seated() -> CountingPlay:
        return CountingPlay(counting, edge_at, others, session.rng, funds.cents, unit, funds.keep)

    keep_playing(stage, plan, funds, stacked_cards, seated, sum_up)


def _skills(answers: Sequence[Answer]) -> Block:
    tallies: dict[Skill, Tally] = {
        s: tally_of(a for a in answers if a.skill is s) for s in COUNTING
    }
    answered = {skill: tally for skill, tally in tallies.items() if tally.answers}
    return skills_block(answered) or [text("Nothing answered.")]
