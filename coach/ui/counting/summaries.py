"""Parts of the results of a counter's drills and play, and the counting course's pointers."""

from collections import Counter
from collections.abc import Mapping, Sequence

from coach.app.practice.course import Course
from coach.counting.training.progress import BestTimes
from coach.learning.answer import COUNTING_SKILLS, Answer, Skill
from coach.learning.stats import Tally, tally_of
from coach.strategy.prose import plural
from coach.ui.layout import Block, align_columns, and_more_line, text
from coach.ui.phrases import at_count_suffix, bet_correction, percent

_SKILL_LABELS = {
    Skill.RUNNING: "Running count",
    Skill.DECKS: "Decks left",
    Skill.TRUE: "True count",
    Skill.BET: "Bets",
    Skill.INDEX: "Plays at a count",
}


_BETS_FOR_A_BANKROLL = "Bets for your bankroll: coach odds --counting --bankroll 10000 --risk 5%"
# The commands to suggest at the foot of each counting lesson, by the lesson's key.
_LESSON_FOOTNOTES = {
    "counting running": ["Practise with: coach count cards"],
    "counting true": ["Practise with: coach count decks", "and with: coach count true"],
    "counting bets": [_BETS_FOR_A_BANKROLL],
    "counting key": ["See yours: coach chart --indices", _BETS_FOR_A_BANKROLL],
    "counting indices": ["See them: coach chart --indices", "Learn them: coach drill indices"],
    "counting risk": ["Your figures: coach odds --counting", "Try it all: coach play --counting"],
}
COUNTING_COURSE = Course(
    "coach learn --counting",
    "That is all the theory. The rest is practice, with coach count, and then the "
    "test-out: coach exam --counting",
    footnotes=_LESSON_FOOTNOTES,
)


def counting_scores(answers: Sequence[Answer]) -> Block:
    """Show how many of these answers were right at each counting skill that was asked."""
    tallies = {}
    for skill in COUNTING_SKILLS:
        tally = tally_of(answer for answer in answers if answer.skill is skill)
        if tally.answers:
            tallies[skill] = tally
    return skills_block(tallies) or [text("Nothing answered.")]


def wrong_bets(answers: Sequence[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.skill is Skill.BET and not answer.right]


def skills_block(tallies: Mapping[Skill, Tally], bests: BestTimes | None = None) -> Block:
    """Draw a row of accuracy for each counting skill, followed by any best times."""
    rows = [
        [
            _SKILL_LABELS[skill],
            f"{tally.right:,} of {tally.answers:,}",
            percent(tally.accuracy or 0),
        ]
        for skill, tally in tallies.items()
    ]
    return align_columns(rows, "<17", ">14", ">6") + (best_times_lines(bests) if bests else [])


def wrong_bets_block(bets: Sequence[Answer], most: int) -> Block:
    """List up to `most` of these wrong bets, commonest first, each with the right bet.

    A mistake that was made more than once is listed once.
    """
    if not bets:
        return []
    mistakes = Counter(f"Bet{at_count_suffix(bet)}: {bet_correction(bet)}" for bet in bets)
    lines = [text(plural(len(bets), "wrong bet"))]
    for mistake, times in mistakes.most_common(most):
        repeats = f" (x{times})" if times > 1 else ""
        lines.append(text(f"  {mistake}{repeats}"))
    return lines + and_more_line(len(mistakes) - most)


def best_times_lines(bests: BestTimes, before: BestTimes | None = None) -> Block:
    """List the player's best times at the counting drills, marking any changed since `before`."""
    templates = (
        "Best pace: {:.2f} s a card",
        "Best deck: {:.1f} s",
        "Best true counts: {:.1f} s each",
    )
    lines = []
    for template, best, previous in zip(templates, bests, before or bests, strict=True):
        if best is None:
            continue
        line = template.format(best)
        if before and best != previous:
            line += " (new)"
        lines.append(text(line))
    return lines
