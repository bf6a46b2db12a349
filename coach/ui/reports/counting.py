"""Reports for a counter: index plays, and how the drills and the table went."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.counting.counter import Counting, Ranked
from coach.counting.indices import comes_first
from coach.counting.progress import Bests
from coach.game.actions import Action
from coach.game.money import averaged, priced
from coach.learning.answer import Answer, Skill
from coach.learning.stats import Tally
from coach.strategy.prose import signed
from coach.ui.counting.verdicts import bet_correction
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, stacked, text
from coach.ui.phrases import at_count, percent, plural

_SKILLS = {
    Skill.RUNNING: "Running count",
    Skill.DECKS: "Decks left",
    Skill.TRUE: "True count",
    Skill.BET: "Bets",
    Skill.INDEX: "Plays at a count",
}


def index_list(counting: Counting, unit: int, width: int) -> Block:
    """The plays in use, the most valuable first."""
    wide = width >= 56
    heading = f"{'':<13}{'From':>4} {'play':<10}{'else':<9}" + (f"{'per 100':>11}" if wide else "")
    lines = [text(heading.rstrip(), QUIET)]
    unless: dict[Action | None, None] = {}
    for index, gain, in_use, _ in counting.ranked:
        if in_use:
            plays = f" {index.at_or_above:<10}{index.below:<9}"
            worth = f"{averaged(100 * gain, unit):>11}" if wide else ""
            at = (f"{signed(index.at):>4}", f"bold {ACCENT}")
            first = comes_first(counting.basic.chart, counting.in_use, index)
            unless[first] = None
            lines.append(
                Text.assemble(
                    f"{f'{index.cell}*' if first else index.cell!s:<13}", at, plays, (worth, QUIET)
                )
            )
    notes = [f"Gains are per 100 rounds. {counting.ramp.in_words(unit)}"] if wide else []
    if firsts := [first for first in unless if first]:
        notes.insert(0, f"* Only if you may not {' or '.join(firsts)}, which comes first.")
    if rest := [entry.gain for entry in counting.ranked if not entry.in_use]:
        how = "" if counting.table.indices else " Use more with: coach settings --indices N"
        notes.append(f"The other {len(rest)} add {priced(100 * sum(rest), unit)} in all.{how}")
    title = f"{counting.table.title}: {counting.system.title} index plays"
    return stacked([text(title, "bold")], lines, [text(note, QUIET) for note in notes])


def index_audit(wrong: Sequence[Ranked]) -> Block:
    if not wrong:
        return [text("Your indices are all within 1 of the solver's.", GOOD)]
    lines = [text(f"Indices that differ from the solver's: {len(wrong)}", f"bold {BAD}")]
    for entry in wrong:
        theirs = entry.solvers.plays if entry.solvers else "no index"
        lines += [text(str(entry.play)), text(f"  The solver: {theirs}.", QUIET)]
    return lines


def skills_block(tallies: Mapping[Skill, Tally], bests: Bests | None = None) -> Block:
    lines = []
    for skill, tally in tallies.items():
        score = f"{tally.right:,} of {tally.answers:,}"
        lines.append(text(f"{_SKILLS[skill]:<17}{score:>14}{percent(tally.accuracy or 0):>6}"))
    return lines + (bests_lines(bests) if bests else [])


def wrong_bets_block(bets: Sequence[Answer], most: int) -> Block:
    """The same slip made twice is one line, and the commonest come first."""
    slips = Counter(f"Bet{at_count(bet)}: {bet_correction(bet)}" for bet in bets)
    lines = [f"  {slip}{f' (x{n})' * (n > 1)}" for slip, n in slips.most_common(most)]
    more = [text(f"  and {len(slips) - most} more", QUIET)] * (len(slips) > most)
    return [text(plural(len(bets), "wrong bet")), *map(text, lines), *more] if bets else []


def bests_lines(bests: Bests, before: Bests | None = None) -> Block:
    names = ("Best pace: {:.2f} s a card", "Best deck: {:.1f} s", "Best true counts: {:.1f} s each")
    return [
        text(name.format(best) + (" (new)" if before and best != was else ""))
        for name, best, was in zip(names, bests, before or bests, strict=True)
        if best is not None
    ]
