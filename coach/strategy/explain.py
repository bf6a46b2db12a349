"""Explain a play in words. Each reason is built from this table's own chart and figures."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from coach.game.actions import Action, Situation, cannot_afford_split, why_not_allowed
from coach.game.cards import UPCARDS, is_pair, rank_of_value
from coach.game.money import cash, format_expected_value
from coach.game.payout import taken_by_blackjack
from coach.game.rules import Rules
from coach.strategy.chart import CODES, ROWS, Cell, Chart, HandCondition, RowKind
from coach.strategy.grading import Grader
from coach.strategy.ideas import why_play_beats
from coach.strategy.neighbours import adjoining_cells
from coach.strategy.prose import (
    conditions_in_words,
    sentence_case,
    upcard_in_words,
    upcard_list,
    verb_for,
)
from coach.strategy.values import OutcomeChances, dealer_blackjack_chance

_GRADED_BY_YOUR_CHART = "You are graded by your chart until you correct its file."

# The order in which a sentence about a row names its plays. The last one used is the "otherwise".
_PHRASE_ORDER = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)


class PlayFigures(NamedTuple):
    """One play's expected value, and its chances to win, push and lose."""

    action: Action
    value: float  # in initial bets
    chances: OutcomeChances | None  # None for a split or a surrender


def reasons(grader: Grader, situation: Situation, chosen: Action | None = None) -> list[str]:
    """The sentences that explain the chart's play for a hand.

    They give the idea that makes it better than `chosen` or the next best play, then the row to
    memorise, why any first choice is not available, and any note on what is at stake.
    """
    if len(situation.legal) == 1:
        return [why_not_allowed(grader.rules, situation, Action.HIT) or ""]
    sentences = (
        *_why_play_is_best(grader, situation, chosen),
        hint(grader, situation),
        fallback_reason(grader, situation),
        stakes_note(grader, situation, chosen),
    )
    return [sentence for sentence in dict.fromkeys(sentences) if sentence]


def stakes_note(grader: Grader, situation: Situation, chosen: Action | None) -> str | None:
    """A note for when a play wins or loses an unusual amount, as a free double does, or None.

    Without it, the chances shown for a play would not add up to its average. It covers the chart's
    play and `chosen`, or every legal play if none was chosen.
    """
    values = grader.values
    notes = []
    shown = {grader.play(situation), chosen} if chosen else set(situation.legal)
    if Action.DOUBLE in shown and values.chance_of_losing_first_bet_only(situation):
        takes = "takes only the first bet here"
        if taken_by_blackjack(grader.rules).busted:
            unless = " unless you bust" if situation.state.can_bust() else ""
            takes = f"spares a double's second bet{unless}"
        notes.append(f"A dealer's blackjack {takes}, so some doubles lose just one bet.")
    if free_note := _free_bet_note(situation, shown):
        notes.append(free_note)
    if Action.HIT in shown and values.may_double_after_hitting(situation):
        notes.append("The average for a hit includes the chance of doubling later.")
    return " ".join(notes) or None


def _free_bet_note(situation: Situation, shown: Collection[Action]) -> str | None:
    """A sentence on what a loss costs, if some of the stake in the `shown` plays is the house's.

    Otherwise None. `shown` are the plays whose figures the player is being shown.
    """
    shows_double = Action.DOUBLE in shown
    double_is_free = Action.DOUBLE in situation.free_plays
    if situation.free:
        exception = ""
        if shows_double and not double_is_free:
            exception = ", except the money that you add to double"
        return f"On a free hand, a loss costs you nothing{exception}."
    if shows_double and double_is_free:
        return "If a free double loses, you lose only your first bet."
    return None


def compare_plays(
    grader: Grader, situation: Situation, chosen: Action | None = None
) -> list[PlayFigures]:
    """The figures of the chart's play, and of the one `chosen` or else the best other play.

    The list is empty for insurance, and for a hand with only one legal play.
    """
    if len(situation.legal) == 1 or situation.is_insurance:
        return []
    values = grader.values.of(situation)
    outcomes = grader.values.outcomes(situation)
    play = grader.play(situation)
    rivals = [action for action in values if action is not play]
    rival = chosen if chosen and chosen in rivals else max(rivals, key=values.__getitem__)
    return [PlayFigures(action, values[action], outcomes.get(action)) for action in (play, rival)]


def comparison_in_words(compared: Sequence[PlayFigures], bet: int) -> list[str]:
    """A sentence that compares plays by their chances and their average result on this bet.

    It comes in a list, which is empty if there are no plays. The average is always given, since
    the play that wins more often may be the worse one.
    """
    parts = []
    for action, value, chances in compared:
        odds = ""
        if chances:
            odds = (
                f"wins {chances.win:.0%}, pushes {chances.push:.0%}, loses {chances.lose:.0%} and "
            )
        parts.append(f"{action} {odds}averages {format_expected_value(value, bet)}")
    return [f"On a {cash(bet)} bet, {'; '.join(parts)}."] if parts else []


def hint(grader: Grader, situation: Situation) -> str:
    """The hand's chart row as a sentence, or its best play if the chart does not cover it."""
    if grader.is_charted(situation):
        return row_phrase(grader.chart, grader.rules, grader.chart.cell_to_look_up(situation))
    denied = Action.SPLIT if cannot_afford_split(grader.rules, situation) else Action.HIT
    return (
        f"{why_not_allowed(grader.rules, situation, denied)} The chart does not cover that, and "
        f"{grader.play(situation)} is worth most."
    )


def row_phrase(chart: Chart, rules: Rules, cell: Cell) -> str:
    """The cell's row as a sentence: "Hard 12: stand against 4-6, otherwise hit."

    A second sentence gives any exceptions to the cell, for free hands or a number of cards.
    """
    row = cell.row
    if row.kind is RowKind.INSURANCE:
        if chart.insures is None:
            return "Insurance: always decline, even with blackjack."
        return f"Insurance: {'take' if chart.insures else 'decline'} it at this count."
    if row.plain not in ROWS:
        return "21: always stand."
    upcards_by_play: dict[Action, list[int]] = {play: [] for play in _PHRASE_ORDER}
    for upcard in UPCARDS:
        first_choice = chart.plays(Cell(row, upcard), rules)[0]
        upcards_by_play[first_choice].append(upcard)
    *earlier_plays, last_play = (play for play in _PHRASE_ORDER if upcards_by_play[play])
    parts = [f"{play} against {upcard_list(upcards_by_play[play])}" for play in earlier_plays]
    parts.append(f"{'otherwise' if earlier_plays else 'always'} {last_play}")
    exceptions = _exceptions_sentence(chart, rules, cell)
    return f"{sentence_case(str(row))}: {', '.join(parts)}.{exceptions}"


def _exceptions_sentence(chart: Chart, rules: Rules, cell: Cell) -> str:
    """The cell's exceptions, after a space: " Against a 10, stand with 4 cards." Empty if none."""
    conditions_by_play: dict[str, list[HandCondition]] = {}
    for special in chart.special_cells_by_plain_cell.get(cell.plain, ()):
        is_exception = special.broader == cell or (
            not cell.row.is_special and chart.source_cell(special.broader) == cell
        )
        if not is_exception:
            continue
        plays = chart.plays(special, rules)
        if plays != chart.plays(cell, rules):
            conditions_by_play.setdefault(", else ".join(plays), []).append(special.row.when)
    exceptions = "; ".join(
        f"{play} {conditions_in_words(conditions)}"
        for play, conditions in conditions_by_play.items()
    )
    return f" Against {upcard_in_words(cell.upcard)}, {exceptions}." if exceptions else ""


def fallback_reason(grader: Grader, situation: Situation) -> str | None:
    """Why a pair is played as its total, or a cell's second choice is played. None if neither."""
    cell = grader.chart.cell_for(situation)
    play = grader.play(situation)
    if cell.row.plain not in ROWS or not grader.is_charted(situation):
        return None
    sentences = []
    if cell.row.kind is not RowKind.PAIRS and is_pair(situation.cards):
        why = why_not_allowed(grader.rules, situation, Action.SPLIT)
        sentences.append(f"{why} Play the pair as {cell.row.plain}.")
    first_choice = CODES[grader.chart[cell]][0]
    if first_choice is not play:
        why = why_not_allowed(grader.rules, situation, first_choice)
        why = why or "Your bankroll covers only part of a double."
        sentences.append(f"{why[:-1]}, so {play}.")
    return " ".join(sentences) or None


def exception_reason(grader: Grader, situation: Situation, better: Action) -> str:
    """Why a play that is not the chart's is at least as good for these exact cards.

    `better` is that play. The result is a sentence for the player.
    """
    if better is Action.DOUBLE and situation.spare < 1:
        return "You cannot cover a full double, but this much is worth more than not doubling."
    if grader.solver_play_if_different(situation) or situation.is_split_ace:
        return f"On this hand, {better} is at least as good as the chart's play."
    return (
        f"The chart says {grader.play(situation)} for {grader.chart.cell_for(situation)}, but with "
        f"{','.join(situation.cards)} out of the shoe, {better} is at least as good."
    )


def solver_disagreement(grader: Grader, situation: Situation) -> str | None:
    """A warning if the solver disagrees with the table's chart on this hand's cell, or None."""
    rules = grader.rules
    best = grader.solution.chart
    # The two cells differ at most in their condition, and the narrower condition sorts last.
    cell = max(grader.chart.cell_for(situation), best.cell_for(situation))
    if better := grader.solver_play_if_different(situation):
        return (
            f"Your chart says {grader.play(situation)} on {cell}, but coach works out that it is "
            f"better to {better}. {_GRADED_BY_YOUR_CHART}"
        )
    if cell.row.plain in ROWS and grader.chart.plays(cell, rules) != best.plays(cell, rules):
        return (
            f"Your chart has {grader.chart[cell]} on {cell}, but coach works out that "
            f"{', else '.join(CODES[best[cell]])} is better. {_GRADED_BY_YOUR_CHART}"
        )
    return None


def boundary_tip(grader: Grader, situation: Situation, chosen: Action) -> str | None:
    """A tip after a wrong play, on where nearby in the chart that play becomes right.

    It looks along the hand's row, and then in the rows above and below. If the row never uses the
    play, the tip says so. None if no tip fits.
    """
    chart = grader.chart
    cell = chart.cell_to_look_up(situation)
    row, upcard = cell
    if row.plain not in ROWS or not grader.is_charted(situation) or grader.is_fallback(situation):
        return None
    if row.is_special and chosen in chart.plays(cell.plain, grader.rules):
        return f"That may be right on {cell.plain}, but not {conditions_in_words([row.when])}."

    row_plays = [chart.plays(Cell(row, other), grader.rules) for other in UPCARDS]
    hand_column = UPCARDS.index(upcard)
    chosen_columns = [column for column, plays in enumerate(row_plays) if plays[0] is chosen]
    if chosen_columns:
        nearest = min(chosen_columns, key=lambda column: abs(column - hand_column))
        # The column beside that one, on the hand's side of the boundary.
        beside_it = nearest + 1 if hand_column > nearest else nearest - 1
        this_side = f"{row_plays[beside_it][0]} against {rank_of_value(UPCARDS[beside_it])}"
        far_side = f"{row_plays[nearest][0]} against {rank_of_value(UPCARDS[nearest])}"
        return f"Note where the rule stops: on {row}, {this_side} but {far_side}."

    if row.kind is not RowKind.PAIRS:
        for neighbour in adjoining_cells(cell):
            if chart.plays(neighbour, grader.rules)[0] is chosen:
                against = f"against {rank_of_value(upcard)}{row.when}"
                this_side = f"{verb_for(row_plays[hand_column][0])} {row.plain}"
                far_side = f"{verb_for(chosen)} {neighbour.row.plain}"
                return f"Note where the rule stops: {against}, {this_side} but {far_side}."

    if any(chosen in plays for plays in row_plays) or row.plain in chart.special_rows_by_plain_row:
        return None
    return f"Remember it this way: never {verb_for(chosen)} {row}, whatever the dealer shows."


def _why_play_is_best(grader: Grader, situation: Situation, chosen: Action | None) -> list[str]:
    """Sentences on why the chart's play beats `chosen` or the next best play, if it does."""
    if situation.is_insurance:
        chance = dealer_blackjack_chance(grader.values.shoe, situation)
        return [
            f"Insurance is a side bet, whatever you hold. The dealer has blackjack {chance:.1%} of "
            "the time, and the bet needs 33.3% to break even."
        ]
    play, rival = compare_plays(grader, situation, chosen)
    if play.value <= rival.value:  # the chart's play is no better for these exact cards
        return []
    return why_play_beats(grader.values, situation, play.action, rival.action)
