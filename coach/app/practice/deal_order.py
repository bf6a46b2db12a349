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


def exercises_for_drill(
    session: Session,
    request: DrillRequest,
    selection: HandSelection,
    look_alikes: Sequence[HandGroup],
) -> quiz.ExerciseSource:
    """Return a function that deals a drill's next hand, in the order that suits the drill.

    A natural drill follows the shoe's frequencies. A drill that sets a play against hands where it
    is tempting but wrong deals half of each. The whole chart, or a drill of weak, missed or slow
    hands, goes by what the player needs most. Any other drill does too, but gives each kind of hand
    in it a share. `look_alikes` are easily confused hands to mix in.
    """
    grader = session.grader
    drills = selection.by_drill
    if selection.is_natural:
        groups = [*selection.groups, *look_alikes]
        return session.as_exercises(quiz.natural_source(grader.rules, groups, session.rng))
    if any(drill.neighbours for drill in drills):
        return _coached_exercises(
            session, grader, _half_and_half_picker(session, selection, look_alikes)
        )
    is_whole_chart = request.is_everything
    decisions = session.decisions if is_whole_chart else decisions_of(grader, selection.groups)
    is_chosen_for_player = is_whole_chart or any(drill.only for drill in drills)
    scheduler_class = Scheduler if is_chosen_for_player else EveryKindScheduler
    look_alike_decisions = decisions_of(grader, look_alikes)
    scheduler = scheduler_class(session.learner, decisions, session.rng, look_alike_decisions)
    # Someone who asks for split hands or long ones wants the rare ones too.
    common_first = all(HandForm.OPENING in drill.forms for drill in drills)
    return _coached_exercises(session, grader, scheduler.pick, common_first=common_first)


def exercises_at_both_tables(
    session: Session, request: DrillRequest, other_table: Grader
) -> quiz.ExerciseSource:
    """Return a function that deals hands which two tables play differently, at either table.

    Similar hands that do not change are mixed in, so the player must notice which table it is.
    """
    sources = []
    for grader, other in ((session.grader, other_table), (other_table, session.grader)):
        selector = session.selector_at(grader)
        with suppress(NoHandsError):  # the hands that differ may come up at only one of the tables
            groups = selector.select(request._replace(unlike=other)).groups
            decisions = decisions_of(grader, groups)
            look_alikes = decisions_of(grader, selector.look_alikes(request, groups))
            scheduler = Scheduler(session.learner, decisions, session.rng, look_alikes)
            sources.append(_coached_exercises(session, grader, scheduler.pick))
    return lambda answers: session.rng.choice(sources)(answers)


def _half_and_half_picker(
    session: Session, selection: HandSelection, look_alikes: Sequence[HandGroup]
) -> quiz.DecisionPicker:
    """Return a function that picks decisions, of which half call for the play being drilled.

    In a drill on doubling, half are doubles and half are not. `look_alikes` are easily confused
    hands to mix in. If several drills were selected, each is as likely as another to be next.
    """
    picks = []
    for drill, groups in selection.by_drill.items():
        decisions = decisions_of(session.grader, [*groups, *look_alikes])
        scheduler = HalfAndHalfScheduler(session.learner, decisions, drill.plays, session.rng)
        picks.append(scheduler.pick)
    return lambda answers: session.rng.choice(picks)(answers)


def _coached_exercises(
    session: Session, grader: Grader, pick: quiz.DecisionPicker, *, common_first: bool = True
) -> quiz.ExerciseSource:
    """Return a function that deals an instructive hand for each decision that `pick` chooses.

    Its cards are chosen to test a likely mistake. With `common_first`, rare hands wait until the
    decision's last two answers are right.
    """
    source = quiz.coached_source(
        grader, pick, session.learner, session.rng, common_first=common_first
    )
    return quiz.as_exercises(grader, source, session.rng)
