"""A sprint or a streak on some drill, run for as long as the player asks for another."""

from dataclasses import replace
from functools import partial

from coach.app.practice.drill_keys import key_for_score, name_for_records
from coach.app.practice.results import repeat
from coach.app.practice.session import Session
from coach.app.stage import ChallengeOver
from coach.learning.answer import AnswerContext, Mode
from coach.learning.decisions import Decision, decisions_of
from coach.learning.records import PastRun, best_run
from coach.practice import quiz
from coach.practice.challenges import HOW_IT_GOES, by_the_rules, run_streak
from coach.practice.drills import DrillRequest, HandSelection
from coach.practice.fixed_mix import FixedMix, balanced_mix, natural_mix
from coach.practice.ports import Notice, NoticeKind, Page
from coach.practice.sitting import Sitting, SittingOptions
from coach.strategy.explain import reasons
from coach.strategy.prose import sentence_case


def run_challenge(
    session: Session, request: DrillRequest, options: SittingOptions, *, mix: bool = False
) -> None:
    """The `options` name the mode. With `mix`, look-alike hands are dealt too."""
    retry = SittingOptions(Mode.DRILL, totals=options.totals)
    once = partial(_challenge_once, session, request, options, mix=mix)
    again = partial(once, is_first=False)
    repeat(session, once(is_first=True), again, f"another {options.mode}", retry)


def _challenge_once(
    session: Session, request: DrillRequest, options: SittingOptions, *, mix: bool, is_first: bool
) -> ChallengeOver:
    session.catch_up()
    grader, mode = session.grader, options.mode
    selector = session.selector_at(grader)
    selection = selector.select(request)
    groups = selection.groups
    if mix:
        groups = groups + selector.look_alikes(request, groups)
    hands = _mix_of(decisions_of(grader, groups), selection)
    pose = session.dealt(hands.source(grader, session.rng))

    name = name_for_records(request) + (" with look-alikes" if mix else "")
    key = key_for_score(request, groups)
    earlier = session.past_runs(mode, key)
    best = best_run(earlier)
    no_record = _why_no_record(session, request, hands)
    context = AnswerContext() if no_record else AnswerContext(drill=key, drill_name=name)
    to_beat = best.score if best and not no_record else None
    options = replace(by_the_rules(options), context=context, to_beat=to_beat)

    with session.sitting(f"{sentence_case(mode)}: {name}", options) as sitting:
        if is_first:
            standing = no_record or _record_in_words(best)
            _introduce(session, sitting, [*selection.notes, HOW_IT_GOES[mode], standing])
        (run_streak if mode is Mode.STREAK else quiz.run_quiz)(sitting, pose)

    misses = [answer for answer in sitting.hands if not answer.right]
    why = {miss.id: reasons(grader, miss.situation, miss.chosen) for miss in misses}
    over = ChallengeOver(sitting.hands, session.settings.pace, mode, earlier, no_record, why)
    session.stage.show(over)
    return over


def _mix_of(decisions: list[Decision], selection: HandSelection) -> FixedMix:
    if selection.is_natural:
        return natural_mix(decisions)
    featured = {play for drill in selection.by_drill if drill.neighbours for play in drill.plays}
    return balanced_mix(decisions, featured)


def _introduce(session: Session, sitting: Sitting, sentences: list[str]) -> None:
    """On a screen, a sprint waits until the player is ready. Anything else starts at once."""
    if session.stage.on_screen and sitting.options.mode is Mode.SPRINT:
        sitting.read(Page("The clock starts when you go on", sentences))
        sitting.start_clock()
    else:
        for sentence in sentences:
            sitting.front.tell(Notice(NoticeKind.ASIDE, sentence))


def _why_no_record(session: Session, request: DrillRequest, hands: FixedMix) -> str | None:
    if changing := [drill.name for drill in request.drills if drill.only]:
        return f"This sets no record, because the hands of {changing[0]} change as you learn."
    if hands.takes_one_key:
        return "This sets no record, because one key answers nearly every hand."
    if session.is_seeded:
        return "This sets no record, because a seed deals the same hands each time."
    return None


def _record_in_words(best: PastRun | None) -> str:
    return f"Your record is {best.score}." if best else "You have no record here yet."
