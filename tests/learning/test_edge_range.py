"""The range around a player's house edge, against players whose true loss is known."""

from dataclasses import replace
from random import Random
from statistics import mean, quantiles

from coach.learning.estimate import estimated_loss
from coach.learning.learner import LearnerModel
from coach.learning.survey import survey_decisions
from coach.strategy.grading import Grade
from tests.learning.test_promises import answer, learner_after


def told_and_true(survey, template, rng):
    """A player who has one decision in five wrong, and is asked two in three of them."""
    decisions = survey.decisions
    mistakes = {d: min(d.costs, key=d.costs.get) for d in decisions if rng.random() < 0.2}
    learner = LearnerModel(survey, {}, template.day)
    for decision in rng.sample(decisions, 2 * len(decisions) // 3):
        play, fallback = decision.item.play, decision.item.fallback
        given = replace(
            template,
            situation=decision.groups[0].example,
            expected=play,
            fallback=fallback,
            chosen=mistakes.get(decision, play),
            result=Grade.WRONG if decision in mistakes else Grade.CORRECT,
        )
        for _ in range(1 if given.right else 3):  # a miss is asked again
            learner.learn(given)
    true = sum(decision.losses[mistake] for decision, mistake in mistakes.items())
    return estimated_loss(learner, decisions), true


def test_the_range_holds_the_truth_without_being_far_wider_than_that_takes():
    template, rng = answer("10,3 v 2", "s"), Random(1)
    survey = survey_decisions([d for d in learner_after()[1].values() if not d.obvious])
    players = [told_and_true(survey, template, rng) for _ in range(30)]
    needed = quantiles([abs(told.likely - true) for told, true in players], n=10)[-1]
    reach = mean(told.high - told.likely for told, _ in players)
    assert sum(told.low <= true <= told.high for told, true in players) >= 24
    assert reach < 4 * needed  # it errs on the wide side
