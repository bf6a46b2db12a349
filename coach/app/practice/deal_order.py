"""How the hands that were selected for a drill are put in order and dealt."""

from collections.abc import Sequence
from contextlib import suppress

from coach.app.practice.session import Session
from coach.learning.decisions import decisions_of
from coach.learning.hand_groups import HandForm, HandGroup
from coach.learning.scheduler import Scheduler
from coach.learning.variety import EveryKindScheduler, HalfAndHalfScheduler
from coach.practice import quiz
from coach.practice.drills import DrillRequest, HandSelection, NoHandsError
from coach.strategy.grading import Grader


def pose_for(
    session: Session,
    request: DrillRequest,
    selection: HandSelection,
    look_alikes: Sequence[HandGroup],
) -> quiz.ExerciseSource:
    grader = session.grader
    drills = selection.by_drill
    if selection.is_natural:
        groups = [*selection.groups, *look_alikes]
        return session.dealt(quiz.natural(grader.rules, groups, session.rng))
    if any(drill.neighbours for drill in drills):
        return _coached(session, grader, _by_halves(session, selection, look_alikes))
    whole = request.is_everything
    decisions = session.decisions if whole else decisions_of(grader, selection.groups)
    is_chosen_for_player = whole or any(drill.only for drill in drills)
    kind = Scheduler if is_chosen_for_player else EveryKindScheduler
    scheduler = kind(session.learner, decisions, session.rng, decisions_of(grader, look_alikes))
    # Someone who asks for split hands or long ones wants the rare ones too.
    common_first = all(HandForm.OPENING in drill.forms for drill in drills)
    return _coached(session, grader, scheduler.pick, common_first=common_first)


def pose_at_both_tables(
    session: Session, request: DrillRequest, there: Grader
) -> quiz.ExerciseSource:
    """The hands that change, at either table, among some that do not: so the table must be read."""
    poses = []
    for grader, other in ((session.grader, there), (there, session.grader)):
        selector = session.selector_at(grader)
        with suppress(NoHandsError):  # a hand may be one that only this table deals
            groups = selector.select(request._replace(unlike=other)).groups
            decisions = decisions_of(grader, groups)
            look_alikes = decisions_of(grader, selector.look_alikes(request, groups))
            scheduler = Scheduler(session.learner, decisions, session.rng, look_alikes)
            poses.append(_coached(session, grader, scheduler.pick))
    return lambda answers: session.rng.choice(poses)(answers)


def _by_halves(
    session: Session, selection: HandSelection, look_alikes: Sequence[HandGroup]
) -> quiz.DecisionPicker:
    """Half of each drill's hands take its play. Each drill is as likely as another to be next."""
    picks = []
    for drill, groups in selection.by_drill.items():
        decisions = decisions_of(session.grader, [*groups, *look_alikes])
        picks.append(
            HalfAndHalfScheduler(session.learner, decisions, drill.plays, session.rng).pick
        )
    return lambda answers: session.rng.choice(picks)(answers)


def _coached(
    session: Session, grader: Grader, pick: quiz.DecisionPicker, *, common_first: bool = True
) -> quiz.ExerciseSource:
    source = quiz.coached(grader, pick, session.learner, session.rng, common_first=common_first)
    return quiz.dealt(grader, source, session.rng)
