"""A counter's odds, at one table or several."""

from collections.abc import Sequence
from math import hypot, sqrt

from coach.app.odds import Question
from coach.counting.long_run import ACCEPTED_RUIN, SURE, CounterOdds, Finding
from coach.game.money import averaged, decimal, dollars, priced
from coach.odds.visit import Visit
from coach.ui.counting.indices import method_fields
from coach.ui.fields import Document
from coach.ui.layout import BAD, QUIET, Block, columns, quiet, text
from coach.ui.visits import Column, Sections, assumptions, called, chance, limits, luck, money

_ROUGH = 0.25  # of the win: an error above this is pointed out


def counter_sections(found: CounterOdds, visit: Visit, question: Question) -> Sections:
    table, unit = found.counting.table, found.unit
    this_visit = f"You leave ahead {chance(visit.chance_ahead)} of the time. {luck(visit, unit)}"
    error = priced(question.pace * found.long_run.standard_error, unit)
    assumed = assumptions(question, table, *assumed_of_counters([found]))
    assumed += " A bet is cut to what is left." if question.bankroll else ""
    return Sections(
        title=f"{table.title}, counting {found.counting.system.title}",
        bet=None,
        lead=[*ramp_note(found), *_long_run(found, question), text(this_visit)],
        figures=_bets(found),
        notes=[text(f"{assumed} Simulation error: {error} an hour.", QUIET)],
    )


def _long_run(found: CounterOdds, question: Question) -> Block:
    run, unit = found.long_run, found.unit
    hourly, doubt = question.pace * run.win, question.pace * SURE * run.standard_error
    if run.verdict is Finding.UNCLEAR:
        low, high = averaged(hourly - doubt, unit), averaged(hourly + doubt, unit)
        return [
            text("Too close to tell whether a counter wins or loses.", "bold"),
            text(f"The simulation is too rough for that: it gives {low} to {high} an hour."),
        ]
    about = "roughly " * (run.standard_error > _ROUGH * abs(run.win))
    amount = f"{about}{priced(abs(hourly), unit)} an hour"
    if (needed := run.bankroll_needed) is None:
        lost = f"This game cannot be beaten with these bets: a counter loses {amount}."
        return [text(lost, f"bold {BAD}")]
    swing = money(run.sd * sqrt(question.pace), unit, signed=False)
    risk = (
        f"Luck moves an hour by about {swing} either way. To cut the chance of ever going broke "
        f"to {ACCEPTED_RUIN:.0%} takes {about}{money(needed, unit, signed=False)}"
    )
    if found.ruin is not None:
        risk += f"; with {dollars(question.bankroll or 0)} it is {about}{chance(found.ruin)}"
    won = f"With money for every bet, a counter wins {amount} on average."
    return [text(won, "bold"), text(f"{risk}.")]


def assumed_of_counters(tables: Sequence[CounterOdds]) -> list[str]:
    aces_unseen = any(not found.counting.system.tags[0] for found in tables)
    said = ["no mistakes", *["no side count of aces"] * aces_unseen]
    if any(found.counting.are_own for found in tables):
        wrong = sum(len(found.counting.wrong) for found in tables)
        said.append("your own indices" + f" (the solver disputes {wrong})" * bool(wrong))
    return said


def ramp_note(found: CounterOdds) -> Block:
    table = found.counting.table
    if found.ramp == found.counting.ramp and found.spread * found.unit <= table.rules.max_bet:
        return []
    return [text(f"{limits(table)}, so the bets are kept to that.")]


def _bets(found: CounterOdds) -> Block:
    rows = []
    for tier in found.ramp.tiers():
        here = [(f, e) for count, f, e in found.long_run.by_count if tier.low <= count <= tier.high]
        if share := sum(frequency for frequency, _ in here):
            edge = sum(frequency * edge for frequency, edge in here) / share
            bet = dollars(round(tier.units * found.unit)) if tier.units else "sit out"
            rows.append([str(tier), bet, chance(share), f"{edge:+z.1%}"])
    return columns([quiet("Count", "bet", "rounds", "your edge"), *rows], "<11", ">8", ">8", ">11")


def counter_column(found: CounterOdds, question: Question) -> Column:
    run, unit = found.long_run, found.unit
    bets = [round(tier.units * unit) for tier in found.ramp.tiers() if tier.units] or [0]
    hourly, needed = averaged(question.pace * run.win, unit), run.bankroll_needed
    column = {
        "System": found.counting.system.title,
        "Bets": f"{dollars(min(bets))}-{dollars(max(bets))}",
        "An hour": "too close" if run.verdict is Finding.UNCLEAR else hourly,
        "Error an hour": priced(question.pace * run.standard_error, unit),
        f"For {ACCEPTED_RUIN:.0%} ruin": money(needed, unit, signed=False) if needed else "-",
    }
    if question.bankroll:
        column["Ruin, ever"] = "-" if found.ruin is None else chance(found.ruin)
    return column


def best_for_counting(tables: Sequence[CounterOdds]) -> str:
    first, second, *_ = sorted(tables, key=lambda found: -found.long_run.win * found.unit)
    if first.long_run.verdict is not Finding.WINS:
        return "None of these is shown to win with these bets."
    lead = first.long_run.win * first.unit - second.long_run.win * second.unit
    error = hypot(*(found.long_run.standard_error * found.unit for found in (first, second)))
    if lead <= SURE * error:
        return "Too close to tell which wins most."
    return f"Wins most an hour: {called(first.counting.table)}."


def counter_fields(found: CounterOdds) -> Document:
    """What a counter's odds add to the usual fields, or put in their place."""
    run, needed = found.long_run, found.long_run.bankroll_needed
    return {
        "win_per_round": run.win,
        "standard_error": run.standard_error,
        "verdict": run.verdict,
        **method_fields(found.counting),
        "ramp": found.ramp.units,
        "mean_bet": run.mean_bet,
        "lifetime_ruin": found.ruin,
        "bankroll_needed": needed and decimal(round(needed * found.unit)),
        "by_count": {str(n): {"frequency": share, "edge": edge} for n, share, edge in run.by_count},
    }
