"""Reports for a counter: index plays, the odds, and how the drills and the table went."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app.counter_odds import CounterOdds
from coach.app.odds import ROUNDS_AN_HOUR, Question
from coach.game.actions import Action
from coach.game.money import averaged, dollars, priced
from coach.learning.answer import Skill
from coach.learning.count_progress import Bests
from coach.learning.stats import Tally
from coach.odds.visit import ACCEPTED_RUIN
from coach.strategy.counting import Counting, Ranked
from coach.strategy.counts import signed
from coach.strategy.indices import comes_first
from coach.strategy.ramp import USUAL_SPREAD
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, flow, stacked, text
from coach.ui.phrases import percent
from coach.ui.reports.odds import chance, limit_note, money, picture, visit_in_words

_SKILLS = {
    Skill.RUNNING: "Running count",
    Skill.DECKS: "Decks left",
    Skill.TRUE: "True count",
    Skill.BET: "Bets",
    Skill.INDEX: "Plays at a count",
}
_COUNTS_SHOWN = 9
_SURE = 2  # standard errors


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
        how = "" if counting.basic.table.indices else " Use more with: coach settings --indices N"
        notes.append(f"The other {len(rest)} add {priced(100 * sum(rest), unit)} in all.{how}")
    title = f"{counting.basic.table.title}: {counting.system.title} index plays"
    return stacked([text(title, "bold")], lines, [text(note, QUIET) for note in notes])


def index_audit(wrong: Sequence[Ranked]) -> Block:
    if not wrong:
        return [text("Your indices are all within 1 of the solver's.", GOOD)]
    lines = [text(f"Indices that differ from the solver's: {len(wrong)}", f"bold {BAD}")]
    for entry in wrong:
        theirs = str(entry.solvers).partition(": ")[2] if entry.solvers else "no index."
        lines += [text(str(entry.play)), text(f"  The solver: {theirs}", QUIET)]
    return lines


def counter_report(found: CounterOdds, question: Question, width: int) -> Block:
    odds, run, unit = found.odds, found.long_run, found.odds.bet
    beaten, hourly = run.win > _SURE * run.standard_error, ROUNDS_AN_HOUR * run.win
    if beaten:
        verdict = text(f"On average, a counter wins {priced(hourly, unit)} an hour.", "bold")
    else:
        result = (
            f"loses {priced(-hourly, unit)} an hour"
            if run.win < -_SURE * run.standard_error
            else "about breaks even"
        )
        verdict = text(
            f"This game cannot be beaten with this spread: a counter {result}.", f"bold {BAD}"
        )
    swing = money(run.sd * ROUNDS_AN_HOUR**0.5, unit).lstrip("+")
    risk = [
        f"Luck moves an hour by about {swing} either way. You leave ahead "
        f"{chance(odds.visit.chance_ahead)} of the time."
    ]
    if beaten and (needed := run.bankroll_needed):
        risk.append(
            f"To cut the chance of ever going broke to {ACCEPTED_RUIN:.0%} takes "
            f"{money(needed, unit)[1:]}."
        )
    if found.ruin is not None and odds.visit.chance_broke is not None:
        risk.append(
            f"With {dollars(question.bankroll or 0)}, the chance of going broke is "
            f"{chance(odds.visit.chance_broke)} on this visit, and {chance(found.ruin)} in the end."
        )
    rules, error = odds.table.rules, priced(ROUNDS_AN_HOUR * run.standard_error, unit)
    capped = (
        unit * max(found.counting.ramp.units)
        <= rules.max_bet
        < unit * min(USUAL_SPREAD, max(found.counting.ramp.units) + 1)
    )
    cap = f" The table's maximum is {dollars(rules.max_bet)}." if capped else ""
    top = odds._replace(bet=unit * max(found.counting.ramp.units))
    return stacked(
        [
            text(f"{odds.table.title}, counting {found.counting.system.title}", "bold"),
            text(visit_in_words(question, None), QUIET),
        ],
        [verdict, text(" ".join(risk))],
        flow([picture(odds.visit, unit, min(width, 38)), _by_count(found)], width, gap=4),
        [
            text(found.counting.ramp.in_words(unit) + cap, QUIET),
            *map(text, limit_note(odds) or limit_note(top)),
            text(
                f"It assumes no mistakes, and {rules.penetration:.0%} dealt. Simulation error: "
                f"{error} an hour.",
                QUIET,
            ),
        ],
    )


def _by_count(found: CounterOdds) -> Block:
    """The ends gather all the counts beyond them."""
    lowest = -3
    highest = lowest + _COUNTS_SHOWN - 1
    lines = [text(f"{'Count':<8}{'rounds':>7}{'your edge':>11}", QUIET)]
    for row in range(lowest, highest + 1):
        here = [
            (f, e) for n, f, e in found.long_run.by_count if max(lowest, min(n, highest)) == row
        ]
        if share := sum(frequency for frequency, _ in here):
            edge = sum(frequency * edge for frequency, edge in here) / share
            label = {lowest: f"to {row}", highest: f"+{row} up"}.get(row, signed(row))
            lines.append(text(f"{label:<8}{chance(share):>7}{edge:>+z11.1%}"))
    return lines


def skills_block(tallies: Mapping[Skill, Tally], bests: Bests | None = None) -> Block:
    lines = []
    for skill, tally in tallies.items():
        score = f"{tally.right:,} of {tally.answers:,}"
        lines.append(text(f"{_SKILLS[skill]:<17}{score:>14}{percent(tally.accuracy or 0):>6}"))
    return lines + (bests_lines(bests) if bests else [])


def bests_lines(bests: Bests, before: Bests | None = None) -> Block:
    names = ("Best pace: {:.2f} s a card", "Best deck: {:.1f} s", "Best true counts: {:.1f} s each")
    return [
        text(name.format(best) + (" (new)" if before and best != was else ""))
        for name, best, was in zip(names, bests, before or bests, strict=True)
        if best is not None
    ]
