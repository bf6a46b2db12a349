"""A counter's practice: the counting drills, the index plays, and whole shoes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from coach.app.counter_odds import edges_by_count
from coach.app.counting import system_in_use
from coach.app.play import Funds
from coach.app.tables import bet_within
from coach.counting.count_drills import cards_exercise, tray_exercise
from coach.counting.count_exercises import DecksLeft, RunningCount, TrueCount
from coach.counting.hand_exercise import index_decisions, index_drill
from coach.counting.method import Method
from coach.counting.play import CountingPlay
from coach.counting.progress import (
    DECK,
    HANDS,
    PAIRS,
    SINGLES,
    Attempt,
    bests,
    most_needed,
    stage_after,
)
from coach.errors import CoachError
from coach.game.money import decimal, dollars
from coach.learning.answer import COUNTING, Answer, HandAnswer, Mode, Skill
from coach.learning.learner import Learner
from coach.learning.stats import Tally, tally_of
from coach.practice import quiz
from coach.practice.ports import Page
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
_STAGES = {
    SINGLES: "Cards go by one at a time. Add up their tags, from 0. The pace follows how you do.",
    PAIRS: "Now in pairs. A high card and a low one often cancel.",
    HANDS: "Now whole hands, as you see them at a table.",
    DECK: "A deck, less two cards, against the clock. Press space for each pair.",
}
_TITLES = {Skill.RUNNING: "Running count", Skill.DECKS: "Discard tray", Skill.TRUE: "True count"}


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
    about = {
        Skill.RUNNING: system.title,
        Skill.DECKS: "A full tray would be the whole shoe",
        Skill.TRUE: "Running count per deck left, rounded down",
    }
    plan = Plan(
        Mode.COUNT, count or (_COUNTS_ASKED if stage.on_screen else None), about=about[asked]
    )

    def attempts() -> list[Attempt]:
        now = (Attempt(a.context.lesson, a.right and not a.hinted, a.ms) for a in sitting.answers)
        return [*before[asked], *now]

    def pose(_: Sequence[HandAnswer]) -> RunningCount | DecksLeft | TrueCount:
        so_far = attempts()
        if asked is not Skill.RUNNING:
            return tray_exercise(asked, system, session.table.rules.decks, session.rng)
        now = DECK if whole_deck else stage_after(so_far)
        if stage.on_screen and (not sitting.answers or now != so_far[-1].stage):
            sitting.read(Page("Get ready", [_STAGES[now], f"{'; '.join(system.in_words())}."]))
        return cards_exercise(now, system, so_far, session.rng, timed=stage.on_screen)

    with stage.sitting(_TITLES[asked], plan) as sitting:
        quiz.run_quiz(sitting, pose)
    records = bests({**before, asked: attempts()})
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
        costs, answers, hands = play.costs(), sitting.answers, sitting.hands
        labelled = {f"Slips in {cause}": cents for cause, cents in costs.items()}
        bets = [answer for answer in answers if answer.skill is Skill.BET and not answer.right]
        most = 2 if bets and not all(answer.right for answer in hands) else 4  # of each, to fit
        stage.report(
            json_reports.summary(answers)
            | json_counting.wrong_bets(bets)
            | json_reports.ledger(play.ledger(), play.bankroll)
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
