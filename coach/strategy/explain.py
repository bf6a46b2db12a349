"""Reasons in words. Each is built from this table's chart and figures, so it holds here."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from coach.game.actions import Action, Situation, kept_from_splitting, refusal
from coach.game.cards import UPCARDS, is_pair, rank_worth
from coach.game.money import averaged, cash
from coach.game.payout import taken_by_blackjack
from coach.game.rules import Rules
from coach.strategy.chart import CODES, ROWS, Cell, Chart, HandCondition, RowKind
from coach.strategy.grading import Grader
from coach.strategy.ideas import ideas
from coach.strategy.neighbours import adjoining
from coach.strategy.prose import (
    sentence_case,
    upcard_in_words,
    upcard_list,
    verb_for,
    whens_in_words,
)
from coach.strategy.values import OutcomeChances, dealer_blackjack

# The last play that a row uses becomes its "otherwise".
_PHRASE_ORDER = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)


class PlayFigures(NamedTuple):
    """What one play leads to."""

    action: Action
    value: float
    chances: OutcomeChances | None  # for a play that ends in one result


def reasons(grader: Grader, situation: Situation, chosen: Action | None = None) -> list[str]:
    """The idea that sets the play above `chosen`, the row to memorise, and any fallback."""
    if len(situation.legal) == 1:
        return [refusal(grader.rules, situation, Action.HIT) or ""]
    found = (
        *_ideas(grader, situation, chosen),
        hint(grader, situation),
        fallback_reason(grader, situation),
        about_stakes(grader, situation, chosen),
    )
    return [reason for reason in dict.fromkeys(found) if reason]


def about_stakes(grader: Grader, situation: Situation, chosen: Action | None) -> str | None:
    """Without this, a play's chances would not add up to its average."""
    values, said = grader.values, []
    shown = {grader.play(situation), chosen} if chosen else set(situation.legal)
    if Action.DOUBLE in shown and values.first_bet_only(situation):
        takes = "takes only the first bet here"
        if taken_by_blackjack(grader.rules).busted:
            unless = " unless you bust" if situation.state.can_bust() else ""
            takes = f"spares a double's second bet{unless}"
        said.append(f"A dealer's blackjack {takes}, so some doubles lose just one.")
    if free := _about_free_bets(situation, shown):
        said.append(free)
    if Action.HIT in shown and values.doubles_later(situation):
        said.append("A hit's average allows for doubling later.")
    return " ".join(said) or None


def _about_free_bets(situation: Situation, shown: Collection[Action]) -> str | None:
    """What a loss costs, where some of the stake is the house's."""
    doubles = Action.DOUBLE in shown
    is_free = Action.DOUBLE in situation.free_plays
    if situation.free:
        but = ", except the money that you add to double" if doubles and not is_free else ""
        return f"On a free hand, a loss costs you nothing{but}."
    if doubles and is_free:
        return "If a free double loses, you lose only your first bet."
    return None


def prospects(
    grader: Grader, situation: Situation, chosen: Action | None = None
) -> list[PlayFigures]:
    """The chart's play, and then the one chosen or else its nearest rival."""
    if len(situation.legal) == 1 or situation.is_insurance:
        return []
    values, outcomes = grader.values.of(situation), grader.values.outcomes(situation)
    play = grader.play(situation)
    rivals = [action for action in values if action is not play]
    rival = chosen if chosen and chosen in rivals else max(rivals, key=values.__getitem__)
    return [PlayFigures(action, values[action], outcomes.get(action)) for action in (play, rival)]


def prospects_in_words(compared: Sequence[PlayFigures], bet: int) -> list[str]:
    """The average always comes too, since the play that wins more often may be the worse."""
    parts = []
    for action, value, chances in compared:
        odds = ""
        if chances:
            odds = (
                f"wins {chances.win:.0%}, pushes {chances.push:.0%}, loses {chances.lose:.0%} and "
            )
        parts.append(f"{action} {odds}averages {averaged(value, bet)}")
    return [f"On a {cash(bet)} bet, {'; '.join(parts)}."] if parts else []


def hint(grader: Grader, situation: Situation) -> str:
    """The hand's row in a sentence, or its play where no row speaks for it."""
    if grader.is_charted(situation):
        return row_phrase(grader.chart, grader.rules, grader.chart.place_of(situation))
    denied = Action.SPLIT if kept_from_splitting(grader.rules, situation) else Action.HIT
    return (
        f"{refusal(grader.rules, situation, denied)} The chart has no cell for that, and "
        f"{grader.play(situation)} is worth most."
    )


def row_phrase(chart: Chart, rules: Rules, cell: Cell) -> str:
    """The cell's row in a sentence, and how the cell itself changes on any special hand."""
    row = cell.row
    if row.kind is RowKind.INSURANCE:
        return (
            "Insurance: always decline, even with blackjack."
            if chart.insures is None
            else f"Insurance: {'take' if chart.insures else 'decline'} it at this count."
        )
    if row.plain not in ROWS:
        return "21: always stand."
    upcards: dict[Action, list[int]] = {play: [] for play in _PHRASE_ORDER}
    for upcard in UPCARDS:
        upcards[chart.plays(Cell(row, upcard), rules)[0]].append(upcard)
    *named, rest = (play for play in _PHRASE_ORDER if upcards[play])
    parts = [f"{play} against {upcard_list(upcards[play])}" for play in named]
    parts.append(f"{'otherwise' if named else 'always'} {rest}")
    return f"{sentence_case(str(row))}: {', '.join(parts)}.{_how_it_changes(chart, rules, cell)}"


def _how_it_changes(chart: Chart, rules: Rules, cell: Cell) -> str:
    changes: dict[str, list[HandCondition]] = {}
    for other in chart.special_under.get(cell.plain, ()):
        is_narrower = other.broader == cell or (
            not cell.row.is_special and chart.source(other.broader) == cell
        )
        if is_narrower and (plays := chart.plays(other, rules)) != chart.plays(cell, rules):
            changes.setdefault(", else ".join(plays), []).append(other.row.when)
    said = "; ".join(f"{play} {whens_in_words(whens)}" for play, whens in changes.items())
    return f" Against {upcard_in_words(cell.upcard)}, {said}." if said else ""


def fallback_reason(grader: Grader, situation: Situation) -> str | None:
    cell, play = grader.chart.cell_for(situation), grader.play(situation)
    if cell.row.plain not in ROWS or not grader.is_charted(situation):
        return None
    said = []
    if cell.row.kind is not RowKind.PAIRS and is_pair(situation.cards):
        why = refusal(grader.rules, situation, Action.SPLIT)
        said.append(f"{why} Play the pair as {cell.row.plain}.")
    if (first := CODES[grader.chart[cell]][0]) is not play:
        why = (
            refusal(grader.rules, situation, first) or "Your bankroll covers only part of a double."
        )
        said.append(f"{why[:-1]}, so {play}.")
    return " ".join(said) or None


def exception_reason(grader: Grader, situation: Situation, better: Action) -> str:
    """Why a play off the chart is right for these cards."""
    if better is Action.DOUBLE and situation.spare < 1:
        return "You cannot cover a full double, but this much is worth more than the fallback."
    if grader.disputed(situation) or situation.is_split_ace:
        return f"On this hand, {better} is at least as good as the chart's play."
    return (
        f"The chart says {grader.play(situation)} for {grader.chart.cell_for(situation)}, but with "
        f"{','.join(situation.cards)} out of the shoe, {better} is at least as good."
    )


def dispute(grader: Grader, situation: Situation) -> str | None:
    """A warning, where the table's chart holds a cell that the solver disagrees with."""
    rules, best = grader.rules, grader.solution.chart
    cell = max(grader.chart.cell_for(situation), best.cell_for(situation))  # the narrower
    if better := grader.disputed(situation):
        return (
            f"Your chart says {grader.play(situation)} on {cell}, but the solver finds "
            f"{better} better for that cell."
        )
    if cell.row.plain in ROWS and grader.chart.plays(cell, rules) != best.plays(cell, rules):
        return (
            f"Your chart has {grader.chart[cell]} on {cell}, but the solver finds "
            f"{', else '.join(CODES[best[cell]])} better."
        )
    return None


def rule_edge(grader: Grader, situation: Situation, chosen: Action) -> str | None:
    """Where along its row, or in the next one, the chart turns to the play that was chosen."""
    row, upcard = cell = grader.chart.place_of(situation)
    if row.plain not in ROWS or not grader.is_charted(situation) or grader.is_fallback(situation):
        return None
    if row.is_special and chosen in grader.chart.plays(cell.plain, grader.rules):
        return f"That may be right on {cell.plain}, but not {whens_in_words([row.when])}."
    codes = [grader.chart.plays(Cell(row, up), grader.rules) for up in UPCARDS]
    here = UPCARDS.index(upcard)
    if places := [place for place, plays in enumerate(codes) if plays[0] is chosen]:
        there = min(places, key=lambda place: abs(place - here))
        this, that = (
            f"{codes[place][0]} against {rank_worth(UPCARDS[place])}"
            for place in (there + (1 if here > there else -1), there)
        )
        return f"Mind the edge: on {row}, {this} but {that}."
    for near in adjoining(cell) if row.kind is not RowKind.PAIRS else ():
        if grader.chart.plays(near, grader.rules)[0] is chosen:
            this = f"{verb_for(codes[here][0])} {row.plain}"
            that = f"{verb_for(chosen)} {near.row.plain}"
            return f"Mind the edge: against {rank_worth(upcard)}{row.when}, {this} but {that}."
    if any(chosen in plays for plays in codes) or row.plain in grader.chart.rows_under:
        return None
    return f"Remember it this way: never {verb_for(chosen)} {row}, whatever the dealer shows."


def _ideas(grader: Grader, situation: Situation, chosen: Action | None) -> list[str]:
    if situation.is_insurance:
        chance = dealer_blackjack(grader.values.shoe, situation)
        return [
            "Insurance is a side bet, whatever you hold. "
            f"The dealer has blackjack {chance:.1%} of the time; the bet needs 33.3%."
        ]
    play, rival = prospects(grader, situation, chosen)
    if play.value <= rival.value:  # the chart is wrong for these cards, and no idea says otherwise
        return []
    return ideas(grader.values, situation, play.action, rival.action)
