"""A sprint or a streak on some drill, run for as long as the player asks for another."""

from dataclasses import replace
from functools import partial

from coach.app.practice.drill_keys import key_for_score, name_for_records
from coach.app.practice.results import repeat_while_wanted
from coach.app.practice.session import Session
from coach.app.stage import ChallengeOver
from coach.learning.answer import AnswerContext, Mode
from coach.learning.decisions import Decision, decisions_of
from coach.learning.records import PastRun, best_run
from coach.practice import quiz
from coach.practice.challenges import CHALLENGE_INSTRUCTIONS, run_streak, with_challenge_rules
from coach.practice.drills import DrillRequest, HandSelection
from coach.practice.fixed_mix import FixedMix, balanced_mix, natural_mix
from coach.practice.ports import Notice, NoticeKind, Page
from coach.practice.sitting import Sitting, SittingOptions
from coach.strategy.explain import reasons
from coach.strategy.prose import sentence_case


def run_challenge(
    session: Session, request: DrillRequest, options: SittingOptions, *, mix: bool = False
) -> None:
    """Run a sprint or a streak, as `options.mode` says, and again while the player asks.

    A sprint is against the clock, and a streak ends at the first miss. With `mix`, hands that are
    easily confused with the drill's are dealt too.
    """
    retry = SittingOptions(Mode.DRILL, totals=options.totals)
    once = partial(_run_challenge_once, session, request, options, mix=mix)
    again = partial(once, is_first=False)
    repeat_while_wanted(session, once(is_first=True), again, f"another {options.mode}", retry)


def _run_challenge_once(
    session: Session, request: DrillRequest, options: SittingOptions, *, mix: bool, is_first: bool
) -> ChallengeOver:
    """Run one timed sprint, or one streak until a miss, and show and return its summary.

    With `mix`, hands that are easily confused with the drill's are dealt too. With `is_first`, the
    instructions and the record to beat are shown first.
    """
    session.reload_if_stale()
    grader = session.grader
    mode = options.mode
    selector = session.selector_at(grader)
    selection = selector.select(request)
    groups = selection.groups
    if mix:
        groups = groups + selector.look_alikes(request, groups)
    fixed_mix = _mix_for(decisions_of(grader, groups), selection)
    next_exercise = session.as_exercises(fixed_mix.source(grader, session.rng))

    name = name_for_records(request)
    if mix:
        name += " with look-alikes"
    key = key_for_score(request, groups)
    earlier_runs = session.past_runs(mode, key)
    best = best_run(earlier_runs)
    no_record = _why_no_record(session, request, fixed_mix)
    context = AnswerContext() if no_record else AnswerContext(drill=key, drill_name=name)
    to_beat = best.score if best and not no_record else None
    options = replace(with_challenge_rules(options), context=context, to_beat=to_beat)

    with session.sitting(f"{sentence_case(mode)}: {name}", options) as sitting:
        if is_first:
            record_note = no_record or _record_in_words(best)
            _introduce(
                session, sitting, [*selection.notes, CHALLENGE_INSTRUCTIONS[mode], record_note]
            )
        if mode is Mode.STREAK:
            run_streak(sitting, next_exercise)
        else:
            quiz.run_quiz(sitting, next_exercise)

    misses = [answer for answer in sitting.hands if not answer.right]
    reasons_by_miss = {miss.id: reasons(grader, miss.situation, miss.chosen) for miss in misses}
    summary = ChallengeOver(
        sitting.hands, session.settings.pace, mode, earlier_runs, no_record, reasons_by_miss
    )
    session.stage.show(summary)
    return summary


def _mix_for(decisions: list[Decision], selection: HandSelection) -> FixedMix:
    """Choose the fixed shares in which a sprint or a streak deals these decisions.

    A drill that deals hands as often as a real shoe does keeps those frequencies. Any other is
    balanced between the plays. If it sets one play against hands where that play is tempting but
    wrong, half of the hands are kept for that play.
    """
    if selection.is_natural:
        return natural_mix(decisions)
    featured = {play for drill in selection.by_drill if drill.neighbours for play in drill.plays}
    return balanced_mix(decisions, featured)


def _introduce(session: Session, sitting: Sitting, sentences: list[str]) -> None:
    """Show the sentences that open a challenge.

    On a screen, a sprint waits until the player is ready. Anything else starts at once.
    """
    if session.stage.on_screen and sitting.options.mode is Mode.SPRINT:
        sitting.read(Page("The clock starts when you go on", sentences))
        sitting.start_clock()
    else:
        for sentence in sentences:
            sitting.front.tell(Notice(NoticeKind.ASIDE, sentence))


def _why_no_record(session: Session, request: DrillRequest, fixed_mix: FixedMix) -> str | None:
    """Return the sentence that says why this run cannot set a record, or None if it can."""
    if changing := [drill.name for drill in request.drills if drill.only]:
        return (
            f"This sets no record, because the hands in the {changing[0]} drill change as you "
            "learn."
        )
    if fixed_mix.is_nearly_all_one_play:
        return "This sets no record, because nearly every hand has the same answer."
    if session.is_seeded:
        return "This sets no record, because a seed deals the same hands each time."
    return None


def _record_in_words(best: PastRun | None) -> str:
    """A sentence that gives the player's best score in this sprint or streak, if they have one."""
    return f"Your record is {best.score}." if best else "You have no record here yet."
