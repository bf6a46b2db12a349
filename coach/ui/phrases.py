"""Words and sentences that several front ends or reports share."""

from datetime import date
from math import ceil

from coach.app.progress.student import TripPlan
from coach.errors import BusyError
from coach.game.actions import Action, Situation, free_double_totals
from coach.game.bet import Bet
from coach.game.cards import VALUE, is_pair, rank_of_value, state_of
from coach.game.money import USUAL_BET, cash
from coach.game.payout import Outcome
from coach.game.round import TableView
from coach.learning.answer import Answer, HandAnswer, Skill
from coach.learning.readiness import FEWEST_EXAM_HANDS, LONGEST_SITTING, NextStep
from coach.learning.stats import Tally
from coach.practice.ports import Explanation, Feedback, SaveStatus
from coach.strategy.chart import CODES, Cell, Chart, RowKind
from coach.strategy.explain import comparison_in_words
from coach.strategy.lessons import special_lines
from coach.strategy.prose import format_signed, join_words, plural, ranges_in_words
from coach.strategy.table import Table

# Introduces the chart rows that are shown for a hand that the player keeps missing.
RETEACH_INTRO = "You keep missing this one. Here it is with the rows around it:"
NEW_TO_COUNTING = "This is for players who count cards. To learn how, run: coach learn --counting"
NEXT_COMMANDS = {
    NextStep.LEARN: "coach learn",
    NextStep.PRACTISE: "coach",
    NextStep.EXAM: f"coach exam -n {FEWEST_EXAM_HANDS}",
    NextStep.PLAY: "coach play",
}
# What each chart code means: `Dh` is "double, else hit".
LEGEND = {code: ", else ".join(actions) for code, actions in CODES.items()}


def format_minutes(seconds: float) -> str:
    """Format a duration as minutes and seconds: 75 is `1:15`."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def percent(share: float) -> str:
    """Format a fraction as a whole percentage, never rounding up to 100%: 0.999 is `99%`."""
    shown = min(share, 0.99) if share < 1 else 1
    return f"{shown:.0%}"


def format_score(tally: Tally) -> str:
    """A score in words: `18 of 20 right (90%)`."""
    return f"{tally.right:,} of {tally.answers:,} right ({percent(tally.accuracy or 0)})"


def hints_and_pace(tally: Tally) -> str:
    """The words that follow a score, such as `, 2 with a hint, 1.8 s a hand`."""
    hinted = f", {tally.hinted} with a hint" if tally.hinted else ""
    return f"{hinted}, {tally.pace:.1f} s a hand"


def format_seconds_rounded_up(seconds: float) -> str:
    """Format seconds rounded up to a tenth: 2.01 is `2.1 s`.

    Rounding up keeps a time that is over the player's target from looking equal to it.
    """
    return f"{ceil(round(10 * seconds, 6)) / 10:.1f} s"


def too_slow_phrase(tally: Tally, pace: float | None) -> str:
    """Words saying that an exam averaged more seconds a hand than the target `pace`."""
    taken = format_seconds_rounded_up(tally.pace or 0)
    return f"averaged {taken} a hand. To be ready, you need {pace:g} s or less"


def trip_line(trip: TripPlan) -> str:
    """A line that says when the player's casino trip is, and how long to practise each day."""
    if not trip.days_left:
        return "Your trip is today."
    day = date.fromordinal(trip.day)
    when = f"{day:%b %d}, in {plural(trip.days_left, 'day')}" if trip.days_left < 300 else day
    in_parts = ", in several goes" if trip.minutes > LONGEST_SITTING else ""
    more = " More would help." if trip.falls_short else ""
    return f"Trip on {when}: practise about {trip.minutes} minutes a day{in_parts}.{more}"


def hand_name(situation: Situation) -> str:
    """Name a hand to be played, noting if it is insurance, a Free Bet hand or after a split."""
    if situation.is_insurance:
        return f"insurance on {','.join(situation.cards)}"
    if situation.free:
        return f"{situation}, free hand"
    return f"{situation} after a split" if situation.hands > 1 else str(situation)


def play_name(situation: Situation, action: Action) -> str:
    """Name a play, as `double`, or as `free double` where the house puts up the stake."""
    return f"free {action}" if action in situation.free_plays else action


def chart_notes(table: Table) -> dict[str, list[str]]:
    """The notes under the chart of a table with rare rules, as lists of lines by heading."""
    rules = table.rules
    notes = special_lines(table.chart, rules)
    if not rules.free_bets:
        return notes
    doubles = (
        f"doubles on two-card hard {join_words(ranges_in_words(free_double_totals(rules)), 'or')}"
    )
    free_bets = [
        doubles,
        "splits of any pair but tens",
        "a free hand is the new hand of such a split",
    ]
    return {"Paid for you": free_bets} | notes


def insurance_rule(chart: Chart) -> str:
    """A sentence that says whether this chart takes insurance."""
    if chart.insures is None:
        return "Never take insurance."
    return f"{'Take' if chart.insures else 'Decline'} insurance at this count."


def insurance_offer(view: TableView) -> str:
    """The question that offers the player insurance, or even money."""
    return "Insure for even money?" if view.even_money else "Insurance?"


def save_status_message(status: SaveStatus) -> str:
    """A message that says why answers cannot be saved yet, or that they now have been."""
    if isinstance(status.trouble, BusyError):
        return (
            "Another program is using the history. Your answers will be saved once it has finished."
        )
    return status.trouble.cause if status.trouble else "Your answers are now saved."


def chart_warning(explanation: Explanation) -> str | None:
    """The warning that the solver disputes the chart's play, if any, with a command to check it."""
    if not explanation.warning:
        return explanation.warning
    return f"{explanation.warning} To check it, run: coach chart --check"


def chosen_play_name(answer: HandAnswer) -> str:
    """Name the play that the player chose, such as `hit` or `double for less`."""
    if answer.share < 1 and (answer.chosen is Action.DOUBLE or answer.chosen is answer.expected):
        return f"{answer.chosen} for less"
    return str(answer.chosen)


def play_correction(answer: HandAnswer) -> str:
    """The right play and then the player's wrong one: `double, not hit`."""
    if answer.chosen is None:
        return f"{answer.expected}; out of time"
    return f"{answer.expected}, not {chosen_play_name(answer)}"


def hand_kind(cards: tuple[str, ...]) -> str:
    """Describe cards as a pair or a total: `pair of 8s`, `pair of aces` or `hard 16`.

    Any two cards of equal value are a pair, so K,10 is `pair of 10s`.
    """
    if not is_pair(cards):
        return str(state_of(cards))
    return "pair of aces" if cards[0] == "A" else f"pair of {VALUE[cards[0]]}s"


def explanation_sentences(feedback: Feedback) -> list[str]:
    """The sentences that explain a verdict: the reasons, and then how each play turns out."""
    explanation = feedback.explanation
    bet = feedback.answer.context.bet or USUAL_BET
    return [*explanation.reasons, *comparison_in_words(explanation.prospects, bet)]


def at_count_suffix(answer: Answer) -> str:
    """A suffix such as ` at +3`, for the count at which an answer was given. Empty if none."""
    count = answer.context.at_count
    return f" at {count}" if count else ""


def drill_command(cell: Cell) -> str:
    """The command that drills one chart cell, such as `coach drill hard16 --vs 10`."""
    if cell.row.kind is RowKind.INSURANCE:
        return "coach drill insurance"
    return f"coach drill {str(cell.row.plain).replace(' ', '')} --vs {rank_of_value(cell.upcard)}"


def round_result(view: TableView) -> str:
    """Say what the player won or lost on a finished round: `You win $10.`"""
    assert view.settlement is not None
    if not view.hands:
        return "You sat that one out."
    net = view.settlement.net
    insurance = view.settlement.insurance
    if net > 0:
        result = f"You win {cash(net)}"
    elif net < 0:
        result = f"You lose {cash(-net)}"
    else:
        result = "You break even"
    if insurance:
        result += f" (insurance {cash(insurance, signed=True)})"
    is_pushed = any(payout.outcome is Outcome.PUSH for payout in view.settlement.payouts)
    why = "A dealer's 22 pushes here. " if view.is_pushing_22 and is_pushed else ""
    return f"{why}{result}."


def bet_correction(answer: Answer) -> str:
    """The right bet and then the player's wrong one: `$80, not $10`."""
    expected, chosen = expected_and_chosen(answer)
    return f"{expected}, not {chosen}" if answer.chosen else f"{expected}; out of time"


def expected_and_chosen(answer: Answer) -> tuple[str, str]:
    """The right answer and the player's, formatted, for a question on a bet or a count."""
    return _format_answer(answer.skill, answer.expected), _format_answer(
        answer.skill, answer.chosen or "0"
    )


def _format_answer(skill: Skill, stored: str) -> str:
    """Format a stored answer as a bet, a number of decks or a signed count, by its `skill`."""
    if skill is Skill.BET:
        return str(Bet.from_stored_text(stored))
    return f"{round(float(stored), 1):g}" if skill is Skill.DECKS else format_signed(float(stored))
