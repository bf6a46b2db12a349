"""Reasons in words. Each is built from this table's chart and figures, so it holds here."""

from coach.game.actions import Action, Situation, kept_from_splitting, refusal
from coach.game.cards import UPCARDS, VALUES, Composition, is_pair, rank_worth, total_of
from coach.game.rules import Rules
from coach.strategy.chart import CODES, ROWS, Cell, Chart, Kind, Row, cell_of
from coach.strategy.grading import Grader
from coach.strategy.prose import sentence_case, upcard_list
from coach.strategy.values import deal_chance, dealer_blackjack

# The last play that a row uses becomes its "otherwise".
_PHRASE_ORDER = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)


def reasons(grader: Grader, situation: Situation, chosen: Action | None = None) -> list[str]:
    """The row to memorise, why a fallback applies, and what sets the play above `chosen`."""
    if len(situation.legal) == 1:
        return [refusal(grader.rules, situation, Action.HIT) or ""]
    found = (
        hint(grader, situation),
        fallback_reason(grader, situation),
        _driving_fact(grader, situation, chosen),
    )
    return [reason for reason in found if reason]


def hint(grader: Grader, situation: Situation) -> str:
    """The hand's row in a sentence, or its play where no row speaks for it."""
    if grader.is_charted(situation):
        return row_phrase(grader.chart, grader.rules, cell_of(situation).row)
    denied = Action.SPLIT if kept_from_splitting(grader.rules, situation) else Action.HIT
    return (
        f"{refusal(grader.rules, situation, denied)} The chart has no cell for that, and "
        f"{grader.play(situation)} is worth most."
    )


def row_phrase(chart: Chart, rules: Rules, row: Row) -> str:
    if row.kind is Kind.INSURANCE:
        return "Insurance: always decline, even with blackjack."
    if row not in ROWS:
        return "21: always stand."
    upcards: dict[Action, list[int]] = {play: [] for play in _PHRASE_ORDER}
    for upcard in UPCARDS:
        upcards[chart.plays(Cell(row, upcard), rules)[0]].append(upcard)
    *named, rest = (play for play in _PHRASE_ORDER if upcards[play])
    parts = [f"{play} against {upcard_list(upcards[play])}" for play in named]
    parts.append(f"{'otherwise' if named else 'always'} {rest}")
    return f"{sentence_case(str(row))}: {', '.join(parts)}."


def fallback_reason(grader: Grader, situation: Situation) -> str | None:
    cell, play = cell_of(situation), grader.play(situation)
    if cell.row not in ROWS or not grader.is_charted(situation):
        return None
    said = []
    if cell.row.kind is not Kind.PAIRS and is_pair(situation.cards):
        why = refusal(grader.rules, situation, Action.SPLIT)
        said.append(f"{why} Play the pair as {cell.row}.")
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
        f"The chart says {grader.play(situation)} for {cell_of(situation)}, but with "
        f"{','.join(situation.cards)} out of the shoe, {better} is at least as good."
    )


def dispute(grader: Grader, situation: Situation) -> str | None:
    """A warning, where the table's chart holds a cell that the solver disagrees with."""
    cell, rules = cell_of(situation), grader.rules
    if better := grader.disputed(situation):
        return (
            f"Your chart says {grader.play(situation)} on {cell}, but the solver finds "
            f"{better} better for that cell."
        )
    best = grader.solution.chart
    if cell.row in ROWS and grader.chart.plays(cell, rules) != best.plays(cell, rules):
        return (
            f"Your chart has {grader.chart[cell]} on {cell}, but the solver finds "
            f"{', else '.join(CODES[best[cell]])} better."
        )
    return None


def _driving_fact(grader: Grader, situation: Situation, chosen: Action | None) -> str | None:
    values, play = grader.values, grader.play(situation)
    if situation.is_insurance:
        chance = dealer_blackjack(values.shoe, situation)
        return f"The dealer has blackjack {chance:.1%} of the time; the bet needs 33.3%."

    dealer = f"The dealer's {situation.upcard} busts {values.dealer_busts(situation.upcard):.0%}"
    others = values.of(situation)
    value = others.pop(play)
    rival = chosen if chosen and chosen in others else max(others, key=others.__getitem__)
    if {play, rival} == {Action.HIT, Action.STAND}:
        busts = _bust_chance(values.shoe, situation)
        hit = f"a hit busts you {busts:.0%}" if busts else "one card cannot bust you"
        return f"{dealer} of the time; {hit}."
    compared = f"{play} averages {value:+.1%} of your bet, {rival} {others[rival]:+.1%}."
    return f"{dealer} of the time: {compared}"


def _bust_chance(shoe: Composition, situation: Situation) -> float:
    seen = (*situation.cards, situation.upcard)
    return sum(
        deal_chance(shoe, (rank,), seen)
        for rank in map(rank_worth, VALUES)
        if total_of((*situation.cards, rank)).points > 21
    )
