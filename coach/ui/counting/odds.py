"""A counter's odds, at one table or several."""

from collections.abc import Sequence
from math import hypot

from rich.text import Text

from coach.app.counting.betting import CounterOdds
from coach.app.progress.odds import OddsRequest
from coach.counting.betting.long_run import ACCEPTED_RUIN, KELLYS_RUIN, SURE, LongRunVerdict
from coach.errors import CoachError
from coach.game.money import averaged, cash, priced
from coach.odds.visit import VisitOdds
from coach.strategy.prose import listed, sentence_case
from coach.ui.counting.indices import bets_range
from coach.ui.layout import BAD, NEAR, QUIET, Block, columns, quiet, text
from coach.ui.streams import as_argument
from coach.ui.visits import (
    Column,
    OddsSections,
    assumptions,
    called,
    chance,
    is_often_broke,
    limits,
    luck,
    money,
)

_ROUGH = 0.25  # of the win: an error above this is pointed out
_WORTH_SAYING = 0.05
_RUIN = "the chance of ever going broke"
_NEEDED = f"For {ACCEPTED_RUIN:.0%} ruin"
_TO_FIT = "For bets that fit, use --risk 5%."
_N0 = "how long the win takes to equal the usual swing of luck"
_SCORE = f"the win in 100 rounds with 10,000 to bet, at {KELLYS_RUIN:.1%} ruin"


def counter_sections(found: CounterOdds, visit: VisitOdds, request: OddsRequest) -> OddsSections:
    table, unit, run = found.counting.table, found.bets.unit, found.long_run
    ahead = f"you leave ahead {chance(visit.chance_ahead)} of the time."
    wins = run.verdict is LongRunVerdict.WINS
    this_visit = f"It is a small edge with large swings: {ahead}" if wins else sentence_case(ahead)
    hands = found.bets.most_hands
    assumed = assumptions(request, table, *assumed_of_counters([found]), hands=hands)
    assumed += " A bet is cut to what is left." * is_often_broke(visit)
    if run.standard_error > _WORTH_SAYING * abs(run.win):
        assumed += f" Simulation error: {priced(request.pace * run.standard_error, unit)} an hour."
    has_room = not (found.risk or found.are_saved or found.is_reckless)  # the picture says as much
    whose = ": your saved bets" * found.are_saved
    if found.risk:
        whose = f": the best bets for {100 * found.risk:g}% ruin"
    return OddsSections(
        title=f"{table.title}, counting {found.counting.title}{whose}",
        bet=None,
        lead=[
            *bets_notes(found),
            *_hourly(found, request),
            text(this_visit),
            *[text(luck(visit, unit))] * (has_room or is_often_broke(visit)),
            *(_yardsticks(found, request) if wins else []),
            *map(_as_warning, filter(None, [warning(found)])),
        ],
        figures=_bets(found),
        notes=[text(assumed, QUIET)],
    )


def _hourly(found: CounterOdds, request: OddsRequest) -> Block:
    run, unit = found.long_run, found.bets.unit
    hourly, doubt = request.pace * run.win, request.pace * SURE * run.standard_error
    if run.verdict is LongRunVerdict.UNCLEAR:
        low, high = averaged(hourly - doubt, unit), averaged(hourly + doubt, unit)
        return [
            text("Too close to tell whether a counter wins or loses.", "bold"),
            text(f"The simulation is too rough for that: it gives {low} to {high} an hour."),
        ]
    amount = f"{_about(found)}{priced(abs(hourly), unit)} an hour"
    if run.verdict is LongRunVerdict.LOSES:
        lost = f"This game cannot be beaten with these bets: a counter loses {amount}."
        return [text(lost, f"bold {BAD}")]
    return [text(f"With money for every bet, a counter wins {amount} on average.", "bold")]


def _about(found: CounterOdds) -> str:
    return "roughly " * (found.long_run.standard_error > _ROUGH * abs(found.long_run.win))


def _yardsticks(found: CounterOdds, request: OddsRequest) -> Block:
    """The figures that counters compare games by, each with what it means."""
    figures, about = counter_column(found, request), _about(found)
    needed = f"{about}{figures[_NEEDED]}"
    ruin = (f"Ruin {ACCEPTED_RUIN:.0%}", f"{_RUIN}, if you bring {needed}")
    if found.ruin is not None:
        enough = f". For {ACCEPTED_RUIN:.0%} it takes {needed}" * (found.risk is None)
        ruin = (f"Ruin {about}{_ruin(found.ruin)}", _RUIN + enough)
    lines = ruin, (f"N0 {about}{figures['N0']}", _N0), (f"SCORE {about}{figures['SCORE']}", _SCORE)
    return [Text.assemble((figure, "bold"), f": {meaning}.") for figure, meaning in lines]


def _ruin(share: float) -> str:
    """Finer than most chances, since 4.6% and 5.4% are on either side of a common choice."""
    return f"{share:.1%}" if 0.0005 <= share < 0.2 else "<0.1%" if share < 0.2 else chance(share)


def warning(found: CounterOdds) -> str | None:
    if not found.is_reckless:
        return None
    return f"These bets risk too much for {cash(found.bankroll or 0)}. {_TO_FIT}"


def _as_warning(words: str) -> Text:
    return text(words, f"bold {NEAR}")


def assumed_of_counters(tables: Sequence[CounterOdds]) -> list[str]:
    systems = dict.fromkeys(found.counting.system for found in tables)
    said = ["no mistakes"]
    if blind := [system.title for system in systems if not system.tags[0]]:
        said.append(f"no side count of aces (which understates {listed(blind)})")
    if any(found.counting.are_own for found in tables):
        wrong = sum(len(found.counting.wrong) for found in tables)
        said.append("your own indices" + f" (the solver disputes {wrong})" * bool(wrong))
    return said


def bets_notes(found: CounterOdds) -> Block:
    said = [f"{limits(found.counting.table)}, so the bets are kept to that."] * found.were_cut
    if found.misses_risk:
        error = why_no_bets([found])
        said.append(f"{error} The nearest are shown.")
    return [*map(text, said)]


def why_no_bets(
    games: Sequence[CounterOdds], sitting_out: Sequence[CounterOdds] = ()
) -> CoachError:
    """For games that all miss the risk. `sitting_out` has any that then meet it."""
    risk = f"a {100 * (games[0].risk or 0):g}% chance of ruin"
    bankroll = cash(games[0].bankroll or 0)
    needs = [
        f"{cash(needed)} at {_game(game)}" for game in games if (needed := game.bankroll_for_risk)
    ]
    losing = [_game(game) for game in games if not game.bankroll_for_risk]
    cause = f"No bets keep {bankroll} to {risk}."
    if losing:
        cause += f" None within the spread are shown to win at {listed(losing, 'or')}."
    remedies = [f"It takes a bankroll of {listed(needs, 'or')}."] if needs else []
    for count in dict.fromkeys(game.bets.sit_out for game in sitting_out):
        where = listed([_game(game) for game in sitting_out if game.bets.sit_out == count])
        remedies.append(f"With --sit-out {count}, {bankroll} is enough at {where}.")
    return CoachError(cause, " ".join(remedies) or "Widen the spread, or find a better game.")


def _game(found: CounterOdds) -> str:
    return f"{called(found.counting.table)} with {found.counting.system.title}"


def _bets(found: CounterOdds) -> Block:
    rows = []
    for tier in found.bets.tiers():
        here = [(f, e) for count, f, e in found.long_run.by_count if tier.low <= count <= tier.high]
        if share := sum(frequency for frequency, _ in here):
            edge = sum(frequency * edge for frequency, edge in here) / share
            bet = str(tier.bet) if tier.bet.cents else "sit out"
            rows.append(
                [str(tier), bet, "all" if share > 1 - 1e-9 else chance(share), f"{edge:+z.1%}"]
            )
    return columns([quiet("Count", "bet", "rounds", "your edge"), *rows], "<11", ">8", ">8", ">11")


def counter_column(found: CounterOdds, request: OddsRequest) -> Column:
    run, unit = found.long_run, found.bets.unit
    hourly, needed = averaged(request.pace * run.win, unit), run.bankroll_needed
    column = {
        "Bets": bets_range(found.bets),
        "An hour": "too close" if run.verdict is LongRunVerdict.UNCLEAR else hourly,
        "N0": f"{run.n0 / request.pace:,.0f} hours" if needed and run.n0 else "-",
        "SCORE": f"{run.score:.1f}" if needed else "-",
        _NEEDED: money(needed, unit, signed=False) if needed else "-",
    }
    if request.bankroll:
        column["Ruin"] = "-" if found.ruin is None else _ruin(found.ruin)
    return column


def name_among(found: CounterOdds, games: Sequence[CounterOdds]) -> str:
    """By whatever tells it from the others."""
    table, system = found.counting.table, found.counting.system
    if all(other.counting.system == system for other in games):
        return called(table)
    if all(other.counting.table == table for other in games):
        return system.title
    return f"{called(table)} with {system.title}"


def what_they_share(games: Sequence[CounterOdds]) -> str:
    tables = {called(found.counting.table) for found in games}
    systems = {found.counting.system.title for found in games}
    return "".join(f"{names.pop()}: " for names in (tables, systems) if len(names) == 1)


def comparison_notes(games: Sequence[CounterOdds]) -> Block:
    reckless = f"Ruin over {KELLYS_RUIN:.1%} is too much risk. {_TO_FIT}"
    return [
        text(_best(games), "bold"),
        *[_as_warning(reckless)] * any(found.is_reckless for found in games),
        *quiet(f"Ruin: {_RUIN}.", f"N0: {_N0}.", f"SCORE: {_SCORE}."),
    ]


def _best(tables: Sequence[CounterOdds]) -> str:
    def in_cents(found: CounterOdds) -> tuple[float, float]:
        run, unit = found.long_run, found.bets.unit
        return run.win * unit, run.standard_error * unit

    first, *rest = sorted((found for found in tables if not found.misses_risk), key=in_cents)[::-1]
    if first.long_run.verdict is not LongRunVerdict.WINS:
        return "None of these is shown to win with these bets."
    (win, error), (second, its_error) = in_cents(first), in_cents(rest[0]) if rest else (0, 0)
    if win - second <= SURE * hypot(error, its_error):
        return "Too close to tell which wins most."
    return f"Wins most an hour: {name_among(first, tables)}. It is a small edge with large swings."


def keeping_note(
    tables: Sequence[CounterOdds], *, save: bool, cleared: bool, system: str | None
) -> list[str]:
    """What became of the bets, or how to keep them."""
    if cleared and save:
        return ["Your saved bets are cleared."]
    kept = [found for found in tables if found.are_saved]
    if save:
        some = (
            "Those that meet the risk are saved"
            if len(kept) < len(tables)
            else "The bets are saved"
        )
        given = f", with --system {as_argument(system)}" if system else ""
        return [f"{some}. Play, the exam and the indices follow them{given}."]
    if len(tables) > 1:
        return [f"{name_among(one, tables)} has your saved bets." for one in kept]
    return ["To practise these bets, add --save."] * bool(tables[0].risk and not kept)
