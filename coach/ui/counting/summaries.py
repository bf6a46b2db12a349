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


_BETS_FOR_A_BANKROLL = (
    "For bets that fit your money, run: coach odds --counting --bankroll 10000 --risk 5%"
)
# The commands to suggest at the foot of each counting lesson, by the lesson's key.
_LESSON_FOOTNOTES = {
    "counting running": ["To practise, run: coach count cards"],
    "counting true": ["To practise, run: coach count decks", "Then run: coach count true"],
    "counting bets": [_BETS_FOR_A_BANKROLL],
    "counting key": ["To see your key count, run: coach chart --indices", _BETS_FOR_A_BANKROLL],
    "counting indices": [
        "To see them, run: coach chart --indices",
        "To learn them, run: coach drill indices",
    ],
    "counting risk": [
        "To see what you could win, run: coach odds --counting",
        "To try it all, run: coach play --counting",
    ],
}
COUNTING_COURSE = Course(
    "coach learn --counting",
    "That is all the theory. To practise, run coach count. When you are ready for the exam, run: "
    "coach exam --counting",
    footnotes=_LESSON_FOOTNOTES,
)


def counting_scores(answers: Sequence[Answer]) -> Block:
    """Show how many of these answers were right at each counting skill that was asked."""
    tallies = {}
    for skill in COUNTING_SKILLS:
        tally = tally_of(answer for answer in answers if answer.skill is skill)
        if tally.answers:
            tallies[skill] = tally
    return skills_block(tallies) or [text("You gave no answers.")]


def wrong_bets(answers: Sequence[Answer]) -> list[Answer]:
    """Pick out the answers that are wrong bets."""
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
        "Best speed: {:.2f} s a card",
        "Best time for a deck: {:.1f} s",
        "Best speed at true counts: {:.1f} s each",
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
