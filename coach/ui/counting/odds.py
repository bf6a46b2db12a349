"""The parts of `coach odds` for a card counter, at one table or several.

A game here is one table played with one counting system.
"""

from collections.abc import Sequence
from math import hypot

from rich.text import Text

from coach.app.counting.betting import CounterOdds
from coach.app.progress.odds import OddsRequest
from coach.counting.betting.long_run import (
    ACCEPTED_RUIN,
    KELLYS_RUIN,
    SURE_STANDARD_ERRORS,
    LongRunVerdict,
)
from coach.errors import CoachError
from coach.game.money import cash, format_cost, format_expected_value
from coach.odds.visit import VisitOdds
from coach.strategy.prose import join_words, sentence_case
from coach.ui.counting.indices import bets_range
from coach.ui.layout import BAD, NEAR, QUIET, Block, align_columns, dim_texts, text
from coach.ui.streams import quote_argument
from coach.ui.visits import (
    Column,
    OddsSections,
    describe_assumptions,
    describe_bet_limits,
    format_bets_as_money,
    format_chance,
    is_often_broke,
    luck_sentence,
    table_display_name,
)

# Limits on the simulation's standard error, as shares of the win.
_ROUGH_ERROR = 0.25  # above this, figures are called rough
_ERROR_WORTH_SHOWING = 0.05  # above this, the error is stated
_RUIN_MEANING = "the chance of ever going broke"
_BANKROLL_NEEDED_LABEL = f"Money for {ACCEPTED_RUIN:.0%} ruin"
_HOW_TO_LOWER_RISK = "To have coach choose safer bets, add --risk 5%."
_N0_MEANING = "the time for your average win to match ordinary luck"
_SCORE_MEANING = f"the win in 100 rounds with 10,000, at {KELLYS_RUIN:.1%} ruin"


def counter_sections(odds: CounterOdds, visit: VisitOdds, request: OddsRequest) -> OddsSections:
    """Build the parts of the odds report for a card counter at one table.

    They are the title, the opening sentences, a table of bets by count, and the assumptions.
    """
    table = odds.counting.table
    unit = odds.bets.unit
    long_run = odds.long_run
    wins = long_run.verdict is LongRunVerdict.WINS

    title = f"{table.title}, counting cards with {odds.counting.title}"
    if odds.risk:
        title += f": the best bets for {100 * odds.risk:g}% ruin"
    elif odds.are_saved:
        title += ": your saved bets"

    ahead = f"you leave ahead {format_chance(visit.chance_ahead)} of the time."
    this_visit = f"It is a small edge with large swings: {ahead}" if wins else sentence_case(ahead)
    lead = [*bets_notes(odds), *_hourly_win_lines(odds, request), text(this_visit)]
    # The histogram shows the range of luck too, so a crowded page can do without the sentence.
    is_crowded = odds.risk or odds.are_saved or odds.is_reckless
    if not is_crowded or is_often_broke(visit):
        lead.append(text(luck_sentence(visit, unit)))
    if wins:
        lead += _ruin_n0_and_score_lines(odds, request)
    else:
        lead.append(text("To learn how counting cards can win, run: coach learn --counting"))
    if warning := overbetting_warning(odds):
        lead.append(_style_as_warning(warning))

    assumed = describe_assumptions(
        request, table, *counting_assumptions([odds]), hands=odds.bets.most_hands
    )
    if is_often_broke(visit):
        assumed += " With too little for a bet, you bet what is left."
    if long_run.standard_error > _ERROR_WORTH_SHOWING * abs(long_run.win):
        hourly_error = format_cost(request.pace * long_run.standard_error, unit)
        assumed += f" The simulation's usual error is {hourly_error} an hour."
    return OddsSections(
        title=title, bet=None, lead=lead, figures=_bets_table(odds), notes=[text(assumed, QUIET)]
    )


def _hourly_win_lines(odds: CounterOdds, request: OddsRequest) -> Block:
    """Say what a counter wins or loses an hour, or that the simulation cannot tell which."""
    long_run = odds.long_run
    unit = odds.bets.unit
    hourly = request.pace * long_run.win
    margin = request.pace * SURE_STANDARD_ERRORS * long_run.standard_error
    if long_run.verdict is LongRunVerdict.UNCLEAR:
        low = format_expected_value(hourly - margin, unit)
        high = format_expected_value(hourly + margin, unit)
        return [
            text("It is too close to tell whether counting cards wins or loses here.", "bold"),
            text(f"The simulation is too rough for that: it gives {low} to {high} an hour."),
        ]
    amount = f"{_roughly_prefix(odds)}{format_cost(abs(hourly), unit)} an hour"
    if long_run.verdict is LongRunVerdict.LOSES:
        message = f"Counting cards does not win here with these bets: you lose {amount}."
        return [text(message, f"bold {BAD}")]
    return [text(f"If you can afford every bet, counting cards wins {amount} on average.", "bold")]


def _roughly_prefix(odds: CounterOdds) -> str:
    """Return `roughly ` if the simulation's error is large beside the win, or else nothing."""
    is_rough = odds.long_run.standard_error > _ROUGH_ERROR * abs(odds.long_run.win)
    return "roughly " if is_rough else ""


def _ruin_n0_and_score_lines(odds: CounterOdds, request: OddsRequest) -> Block:
    """Show and explain the figures that counters compare games by: risk of ruin, N0 and SCORE."""
    figures = counter_column(odds, request)
    roughly = _roughly_prefix(odds)
    bankroll_needed = f"{roughly}{figures[_BANKROLL_NEEDED_LABEL]}"
    if odds.ruin is None:
        ruin = f"Ruin {ACCEPTED_RUIN:.0%}"
        ruin_meaning = f"{_RUIN_MEANING}, if you bring {bankroll_needed}"
    else:
        ruin = f"Ruin {roughly}{_format_ruin(odds.ruin)}"
        ruin_meaning = _RUIN_MEANING
        if odds.risk is None:
            ruin_meaning += f". For {ACCEPTED_RUIN:.0%}, bring {bankroll_needed}"
    lines = [
        (ruin, ruin_meaning),
        (f"N0 {roughly}{figures['N0']}", _N0_MEANING),
        (f"SCORE {roughly}{figures['SCORE']}", _SCORE_MEANING),
    ]
    return [Text.assemble((figure, "bold"), f": {meaning}.") for figure, meaning in lines]


def _format_ruin(probability: float) -> str:
    """Write a risk of ruin as a percentage, with one decimal place if it is under 20%.

    Other chances are whole percentages, but 4.6% and 5.4% lie on either side of the common 5% goal.
    """
    if probability < 0.0005:
        return "<0.1%"
    if probability < 0.2:
        return f"{probability:.1%}"
    return format_chance(probability)


def overbetting_warning(odds: CounterOdds) -> str | None:
    """Return a warning if the counter's bets are too large for their bankroll, or else None."""
    if not odds.is_reckless:
        return None
    return f"These bets risk too much for {cash(odds.bankroll or 0)}. {_HOW_TO_LOWER_RISK}"


def _style_as_warning(words: str) -> Text:
    return text(words, f"bold {NEAR}")


def counting_assumptions(games: Sequence[CounterOdds]) -> list[str]:
    """List what the simulation assumed about the counter, such as `no mistakes`."""
    systems = dict.fromkeys(game.counting.system for game in games)
    assumed = ["no mistakes"]
    if ace_neutral := [system.title for system in systems if not system.tags[0]]:
        assumed.append(f"no separate count of aces (which understates {join_words(ace_neutral)})")
    if any(game.counting.uses_own_indices for game in games):
        wrong = sum(len(game.counting.wrong_indices) for game in games)
        disputed = f" (coach finds {wrong} wrong)" if wrong else ""
        assumed.append(f"your own index plays{disputed}")
    return assumed


def bets_notes(odds: CounterOdds) -> Block:
    """Say if the bets were cut to the table's limits, or miss the risk of ruin asked for."""
    notes = []
    if odds.were_cut_to_limits:
        notes.append(
            text(f"{describe_bet_limits(odds.counting.table)}, so the bets are kept to that.")
        )
    if odds.exceeds_risk:
        notes.append(
            text(f"{risk_not_met_error([odds])} For that table, the safest bets are shown.")
        )
    return notes


def risk_not_met_error(
    games: Sequence[CounterOdds], sitting_out: Sequence[CounterOdds] = ()
) -> CoachError:
    """Build the error that says no bets meet the risk of ruin asked for, and what would help.

    All of `games` miss that risk. `sitting_out` holds any that meet it if the player sits out the
    low counts.
    """
    risk = f"a {100 * (games[0].risk or 0):g}% chance of going broke"
    bankroll = cash(games[0].bankroll or 0)
    bankrolls_needed = [
        f"{cash(game.bankroll_for_risk)} at {_game_name(game)}"
        for game in games
        if game.bankroll_for_risk
    ]
    not_winning = [_game_name(game) for game in games if not game.bankroll_for_risk]
    cause = f"With {bankroll}, no bets are safe enough for {risk}."
    if not_winning:
        cause += f" None within the spread are shown to win at {join_words(not_winning, 'or')}."
    remedies = (
        [f"It takes a bankroll of {join_words(bankrolls_needed, 'or')}."]
        if bankrolls_needed
        else []
    )
    for count in dict.fromkeys(game.bets.sit_out for game in sitting_out):
        where = join_words([_game_name(game) for game in sitting_out if game.bets.sit_out == count])
        remedies.append(
            f"If you add --sit-out {count}, to bet nothing at counts of {count} or less, "
            f"{bankroll} is enough at {where}."
        )
    return CoachError(
        cause, " ".join(remedies) or "Allow a larger --spread, or find a better game."
    )


def _game_name(odds: CounterOdds) -> str:
    """Name the table and the counting system, as `<table> with Hi-Lo`."""
    return f"{table_display_name(odds.counting.table)} with {odds.counting.system.title}"


def _bets_table(odds: CounterOdds) -> Block:
    """Draw a row for each range of counts: the bet, the share of rounds, and the player's edge."""
    rows = []
    for tier in odds.bets.tiers():
        in_tier = [
            (frequency, edge)
            for count, frequency, edge in odds.long_run.by_count
            if tier.low <= count <= tier.high
        ]
        share = sum(frequency for frequency, _ in in_tier)
        if not share:
            continue
        mean_edge = sum(frequency * edge for frequency, edge in in_tier) / share
        bet = str(tier.bet) if tier.bet.cents else "sit out"
        rounds = "all" if share > 1 - 1e-9 else format_chance(share)
        rows.append([str(tier), bet, rounds, f"{mean_edge:+z.1%}"])
    return align_columns(
        [dim_texts("Count", "bet", "rounds", "your edge"), *rows], "<11", ">8", ">8", ">11"
    )


def counter_column(odds: CounterOdds, request: OddsRequest) -> Column:
    """Return a counter's figures by label: bets, hourly win, N0, SCORE, bankroll and ruin."""
    long_run = odds.long_run
    unit = odds.bets.unit
    hourly = format_expected_value(request.pace * long_run.win, unit)
    needed = long_run.bankroll_needed  # None unless the bets are shown to win
    column = {
        "Bets": bets_range(odds.bets),
        "Win an hour": "too close" if long_run.verdict is LongRunVerdict.UNCLEAR else hourly,
        "N0": f"{long_run.n0 / request.pace:,.0f} hours" if needed and long_run.n0 else "-",
        "SCORE": f"{long_run.score:.1f}" if needed else "-",
        _BANKROLL_NEEDED_LABEL: format_bets_as_money(needed, unit, signed=False) if needed else "-",
    }
    if request.bankroll:
        column["Ruin"] = "-" if odds.ruin is None else _format_ruin(odds.ruin)
    return column


def distinguishing_name(odds: CounterOdds, games: Sequence[CounterOdds]) -> str:
    """Name one of the compared games by what sets it apart: its table, its system, or both."""
    table = odds.counting.table
    system = odds.counting.system
    if all(other.counting.system == system for other in games):
        return table_display_name(table)
    if all(other.counting.table == table for other in games):
        return system.title
    return f"{table_display_name(table)} with {system.title}"


def shared_names_prefix(games: Sequence[CounterOdds]) -> str:
    """Name the table or counting system that all the games share, as a prefix: `Hi-Lo: `.

    If they share both, the table comes first. If they share neither, the prefix is empty.
    """
    tables = {table_display_name(game.counting.table) for game in games}
    systems = {game.counting.system.title for game in games}
    prefix = ""
    for names in (tables, systems):
        if len(names) == 1:
            prefix += f"{names.pop()}: "
    return prefix


def comparison_notes(games: Sequence[CounterOdds]) -> Block:
    """Say which of the compared games wins most, warn of too much risk, and explain the figures."""
    lines = [text(_best_game_sentence(games), "bold")]
    if any(game.is_reckless for game in games):
        warning = f"Ruin over {KELLYS_RUIN:.1%} is too much risk. {_HOW_TO_LOWER_RISK}"
        lines.append(_style_as_warning(warning))
    ruin_meaning = f"Ruin: {_RUIN_MEANING}."
    if games[0].bankroll:
        ruin_meaning += " Go broke: the chance on this visit."
    meanings = dim_texts(
        ruin_meaning,
        f"N0 (lower is better): {_N0_MEANING}.",
        f"SCORE (higher is better): {_SCORE_MEANING}.",
    )
    return lines + meanings


def _best_game_sentence(games: Sequence[CounterOdds]) -> str:
    """Name the game that wins most, or say that none wins or that it is too close to tell.

    Games whose bets miss the risk of ruin that was asked for are left out.
    """

    def win_and_error_in_cents(game: CounterOdds) -> tuple[float, float]:
        unit = game.bets.unit
        return game.long_run.win * unit, game.long_run.standard_error * unit

    candidates = [game for game in games if not game.exceeds_risk]
    *others, best = sorted(candidates, key=win_and_error_in_cents)
    if best.long_run.verdict is not LongRunVerdict.WINS:
        return "None of these is shown to win with these bets."
    best_win, best_error = win_and_error_in_cents(best)
    second_win, second_error = win_and_error_in_cents(others[-1]) if others else (0, 0)
    if best_win - second_win <= SURE_STANDARD_ERRORS * hypot(best_error, second_error):
        return "It is too close to tell which wins most."
    name = distinguishing_name(best, games)
    return f"Wins most an hour: {name}. It is a small edge with large swings."


def saved_bets_notes(
    games: Sequence[CounterOdds], *, save: bool, cleared: bool, system: str | None
) -> list[str]:
    """Say that a counter's bets were saved or cleared, which are saved, or how to save them.

    `save` is whether the player gave `--save`, and `cleared` whether that erased the saved bets
    instead. `system` is the `--system` that they must give to practise with the bets, if any.
    """
    if cleared and save:
        return ["Your saved bets are cleared."]
    saved = [game for game in games if game.are_saved]
    if save:
        if len(saved) < len(games):
            outcome = "Only the bets that meet the risk are saved"
        else:
            outcome = "The bets are saved"
        option = f", with --system {quote_argument(system)}" if system else ""
        return [f"{outcome}. Your practice and exams now use them{option}."]
    if len(games) > 1:
        return [f"{distinguishing_name(game, games)} has your saved bets." for game in saved]
    if games[0].risk and not saved:
        return ["To practise these bets, add --save."]
    return []
