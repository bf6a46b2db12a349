"""How a counter's drills, course and play went."""

from collections import Counter
from collections.abc import Mapping, Sequence

from coach.app.practice.course import Course
from coach.counting.training.progress import BestTimes
from coach.learning.answer import COUNTING, Answer, Skill
from coach.learning.stats import Tally, tally_of
from coach.strategy.prose import plural
from coach.ui.layout import Block, and_more, columns, text
from coach.ui.phrases import at_count, bet_correction, percent

_SKILLS = {
    Skill.RUNNING: "Running count",
    Skill.DECKS: "Decks left",
    Skill.TRUE: "True count",
    Skill.BET: "Bets",
    Skill.INDEX: "Plays at a count",
}


_BETS_FOR_A_BANKROLL = "Bets for your bankroll: coach odds --counting --bankroll 10000 --risk 5%"
_TO_TRY = {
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
    footnotes=_TO_TRY,
)


def skills_of(answers: Sequence[Answer]) -> Block:
    tallies = {skill: tally_of(a for a in answers if a.skill is skill) for skill in COUNTING}
    answered = {skill: tally for skill, tally in tallies.items() if tally.answers}
    return skills_block(answered) or [text("Nothing answered.")]


def wrong_bets(answers: Sequence[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.skill is Skill.BET and not answer.right]


def skills_block(tallies: Mapping[Skill, Tally], bests: BestTimes | None = None) -> Block:
    rows = [
        [_SKILLS[skill], f"{tally.right:,} of {tally.answers:,}", percent(tally.accuracy or 0)]
        for skill, tally in tallies.items()
    ]
    return columns(rows, "<17", ">14", ">6") + (bests_lines(bests) if bests else [])


def wrong_bets_block(bets: Sequence[Answer], most: int) -> Block:
    """The same slip made twice is one line, and the commonest come first."""
    slips = Counter(f"Bet{at_count(bet)}: {bet_correction(bet)}" for bet in bets)
    lines = [f"  {slip}{f' (x{n})' * (n > 1)}" for slip, n in slips.most_common(most)]
    more = and_more(len(slips) - most)
    return [text(plural(len(bets), "wrong bet")), *map(text, lines), *more] if bets else []


def bests_lines(bests: BestTimes, before: BestTimes | None = None) -> Block:
    names = ("Best pace: {:.2f} s a card", "Best deck: {:.1f} s", "Best true counts: {:.1f} s each")
    return [
        text(name.format(best) + (" (new)" if before and best != was else ""))
        for name, best, was in zip(names, bests, before or bests, strict=True)
        if best is not None
    ]
