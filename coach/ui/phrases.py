"""Sentences that more than one front end says."""

from datetime import date
from math import ceil

from coach.app.progress.student import TripPlan
from coach.errors import BusyError
from coach.game.actions import Action, Situation, free_doubles
from coach.game.bet import Bet
from coach.game.cards import VALUE, is_pair, rank_worth, state_of
from coach.game.money import USUAL_BET, cash
from coach.game.payout import Outcome
from coach.game.round import TableView
from coach.learning.answer import Answer, HandAnswer, Skill
from coach.learning.readiness import FEWEST_HANDS, LONGEST_SITTING, NextStep
from coach.learning.stats import Tally
from coach.practice.ports import Explanation, Feedback, SaveStatus
from coach.strategy.chart import CODES, Cell, Chart, RowKind
from coach.strategy.explain import prospects_in_words
from coach.strategy.lessons import special_lines
from coach.strategy.prose import listed, plural, signed, spoken_runs
from coach.strategy.table import Table

RETEACH = "This one keeps slipping. See it among its neighbours:"
NEXT_COMMANDS = {
    NextStep.LEARN: "coach learn",
    NextStep.PRACTISE: "coach",
    NextStep.EXAM: f"coach exam -n {FEWEST_HANDS}",
    NextStep.PLAY: "coach play",
}
LEGEND = {code: ", else ".join(actions) for code, actions in CODES.items()}


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def percent(share: float) -> str:
    """Whole percents, but never 100 with a miss in it."""
    return f"{min(share, 0.99) if share < 1 else 1:.0%}"


def score(tally: Tally) -> str:
    return f"{tally.right:,} of {tally.answers:,} right ({percent(tally.accuracy or 0)})"


def hints_and_pace(tally: Tally) -> str:
    hinted = f", {tally.hinted} hinted" if tally.hinted else ""
    return f"{hinted}, {tally.pace:.1f} s a hand"


def seconds_up(seconds: float) -> str:
    """Rounded up to a tenth, so that a time over the pace never looks equal to it."""
    return f"{ceil(round(10 * seconds, 6)) / 10:.1f} s"


def too_slow(tally: Tally, pace: float | None) -> str:
    """How an exam missed the player's pace."""
    taken = seconds_up(tally.pace or 0)
    return f"averaged {taken} a hand, and ready needs your pace of {pace:g} s or less"


def trip_line(trip: TripPlan) -> str:
    if not trip.days_left:
        return "Your trip is today."
    day = date.fromordinal(trip.day)
    when = f"{day:%b %d}, in {plural(trip.days_left, 'day')}" if trip.days_left < 300 else day
    parts = ", in several sittings" if trip.minutes > LONGEST_SITTING else ""
    more = " More would help." * trip.falls_short
    return f"Trip on {when}: practise about {trip.minutes} minutes a day{parts}.{more}"


def hand_name(situation: Situation) -> str:
    if situation.is_insurance:
        return f"insurance on {','.join(situation.cards)}"
    if situation.free:
        return f"{situation}, free hand"
    return f"{situation} after a split" if situation.hands > 1 else str(situation)


def play_name(situation: Situation, action: Action) -> str:
    return f"free {action}" if action in situation.free_plays else action


def chart_notes(table: Table) -> dict[str, list[str]]:
    """What goes under the chart of a table with rare rules, by heading."""
    rules, notes = table.rules, special_lines(table.chart, table.rules)
    if not rules.free_bets:
        return notes
    doubles = f"doubles on two-card hard {listed(spoken_runs(free_doubles(rules)), 'or')}"
    return {
        "Free": [doubles, "splits of any pair but tens", "the new hand of such a split"]
    } | notes


def insurance_rule(chart: Chart) -> str:
    if chart.insures is None:
        return "Never take insurance."
    return f"{'Take' if chart.insures else 'Decline'} insurance at this count."


def insurance_offer(view: TableView) -> str:
    return "Insure for even money?" if view.even_money else "Insurance?"


def saving(news: SaveStatus) -> str:
    if isinstance(news.trouble, BusyError):
        return "Another program is using the history. Your answers are held until it is free."
    return news.trouble.cause if news.trouble else "The held answers are now stored."


def warning(explanation: Explanation) -> str | None:
    return explanation.warning and f"{explanation.warning} See: coach chart --check"


def what_was_done(answer: HandAnswer) -> str:
    if answer.share < 1 and (answer.chosen is Action.DOUBLE or answer.chosen is answer.expected):
        return f"{answer.chosen} for less"
    return str(answer.chosen)


def correction(answer: HandAnswer) -> str:
    """`double, not hit`."""
    if answer.chosen is None:
        return f"{answer.expected}; out of time"
    return f"{answer.expected}, not {what_was_done(answer)}"


def hand_kind(cards: tuple[str, ...]) -> str:
    """`pair of 8s` or `hard 16`."""
    if not is_pair(cards):
        return str(state_of(cards))
    return "pair of aces" if cards[0] == "A" else f"pair of {VALUE[cards[0]]}s"


def reasons(feedback: Feedback) -> list[str]:
    why = feedback.explanation
    return [
        *why.reasons,
        *prospects_in_words(why.prospects, feedback.answer.context.bet or USUAL_BET),
    ]


def at_count(answer: Answer) -> str:
    return f" at {count}" if (count := answer.context.at_count) else ""


def drill_command(cell: Cell) -> str:
    if cell.row.kind is RowKind.INSURANCE:
        return "coach drill insurance"
    return f"coach drill {str(cell.row.plain).replace(' ', '')} --vs {rank_worth(cell.upcard)}"


def round_result(view: TableView) -> str:
    assert view.settlement is not None
    if not view.hands:
        return "You sat that one out."
    net, insurance = view.settlement.net, view.settlement.insurance
    result = f"You {'win' if net > 0 else 'lose'} {cash(abs(net))}" if net else "You break even"
    if insurance:
        result += f" (insurance {cash(insurance, signed=True)})"
    is_pushed = any(payout.outcome is Outcome.PUSH for payout in view.settlement.payouts)
    why = "A dealer's 22 pushes here. " if view.is_pushing_22 and is_pushed else ""
    return f"{why}{result}."


def bet_correction(answer: Answer) -> str:
    """`$80, not $10`."""
    expected, chosen = expected_and_chosen(answer)
    return f"{expected}, not {chosen}" if answer.chosen else f"{expected}; out of time"


def expected_and_chosen(answer: Answer) -> tuple[str, str]:
    return _figure(answer.skill, answer.expected), _figure(answer.skill, answer.chosen or "0")


def _figure(skill: Skill, text: str) -> str:
    if skill is Skill.BET:
        return str(Bet.from_plain(text))
    return f"{round(float(text), 1):g}" if skill is Skill.DECKS else signed(float(text))
