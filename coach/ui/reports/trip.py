"""The `coach trip` briefing before a casino visit: one screen, or a page to print."""

from collections.abc import Iterable
from datetime import date
from html import escape

from rich.text import Text

from coach.app.progress.odds import OddsRequest, TableOdds
from coach.app.progress.trip import RuleToCheck, TripReport
from coach.game.money import cash, format_cost
from coach.game.rules import HAND_HELD_DECKS
from coach.game.signals import HELD_CARDS_ADVICE, signals_at
from coach.learning.item import Item
from coach.strategy.chart import CODES, Chart
from coach.strategy.prose import plural, sentence_case
from coach.ui.layout import ACCENT, QUIET, Block, stack_blocks, text
from coach.ui.phrases import trip_line
from coach.ui.reports.outlook import (
    FULL_DETAIL_WIDTH,
    bullets,
    readiness_verdict,
    reasons_not_ready,
)
from coach.ui.reports.printable import as_html
from coach.ui.streams import replace_control_characters
from coach.ui.visits import describe_assumptions, format_bets_as_money, luck_sentence

_NO_WEAK_HANDS = "You have no recent mistakes to go over."
_BANKROLL_CAVEAT = "That supposes that you can always cover a double or a split."
_RULES_CAVEAT = "If one differs, so may the chart and the odds."


def trip_report(report: TripReport, width: int, *, on_screen: bool = False) -> Block:
    """Brief the player for a casino trip: readiness, weak hands, rules to check, and money.

    `on_screen` is for the full-screen page, which can scroll and has a key to set the date.
    """
    briefing, odds, request, _ = report
    readiness = briefing.outlook.readiness
    in_full = on_screen or width >= FULL_DETAIL_WIDTH
    reasons = reasons_not_ready(readiness, briefing.bet)
    if reasons and not in_full:
        reasons = ["To see why, run: coach stats"]
    elif len(reasons) > 1 and not on_screen:
        reasons = [reasons[0], f"For {plural(len(reasons) - 1, 'more reason')}, run: coach stats"]
    status = [readiness_verdict(readiness, briefing.table.title), *bullets(reasons, width)]
    if trip := briefing.outlook.trip:
        status.append(text(trip_line(trip)))
    else:
        no_date = "No date is set." if on_screen else "To set the day, run: coach trip YYYY-MM-DD"
        status.append(text(no_date))
    weakest = briefing.weakest if in_full else briefing.weakest[:3]
    weak_hands = [text(f"  {_hand_and_right_play(briefing.table.chart, item)}") for item in weakest]
    heading = text("Plays to remember, from recent misses", "bold")
    rules_to_check = _list_rules_to_check(briefing.checks, in_full=in_full)
    print_label = "To print this with your chart, run: " if in_full else ""
    return stack_blocks(
        status,
        [heading, *weak_hands] if weak_hands else [text(_NO_WEAK_HANDS)],
        [Text.assemble(("Check these rules at the table: ", "bold"), rules_to_check)],
        [text(_describe_visit_cost(odds, request, in_full=in_full)), _money_to_bring_line(report)],
        [Text.assemble((print_label, QUIET), ("coach trip --output trip.html", ACCENT))],
    )


def trip_page_html(report: TripReport) -> str:
    """Return the briefing for a casino trip as a web page to print, with the chart as a card."""
    briefing, odds, request, _ = report
    readiness = briefing.outlook.readiness
    trip = briefing.outlook.trip
    weak_hands = [_hand_and_right_play(briefing.table.chart, item) for item in briefing.weakest]
    title = readiness_verdict(readiness, briefing.table.title).plain
    day = date.fromordinal(trip.day) if trip else None
    cost = [
        _describe_visit_cost(odds, request, in_full=True),
        describe_assumptions(request, briefing.table),
    ]
    parts = [
        _html_elements("h1", [title]),
        _html_elements("p", [f"Trip on {day:%A}, {day}."] if day else []),
        _html_list(reasons_not_ready(readiness, briefing.bet)),
        '<div class="columns"><div><h2>Plays to remember, from recent misses</h2>',
        _html_list(weak_hands) or _html_elements("p", [_NO_WEAK_HANDS]),
        "</div><div><h2>Check at the table</h2>",
        _html_list([sentence_case(describe_rule_to_check(check)) for check in briefing.checks]),
        _html_elements("p", [_RULES_CAVEAT]),
        "</div></div><h2>What the visit may cost</h2>",
        _html_elements("p", [" ".join(cost)]),
    ]
    above = "\n".join(filter(None, parts))
    return as_html(briefing.table, blank=False, above=above, beside=_sidebar_html(report))


def describe_rule_to_check(check: RuleToCheck) -> str:
    """Return a rule to confirm at the casino, with `(assumed)` after it if it was only assumed."""
    return f"{check.words} (assumed)" if check.assumed else check.words


def _list_rules_to_check(checks: list[RuleToCheck], *, in_full: bool) -> str:
    """List the rules to confirm at the casino: all if `in_full`, or else the first three.

    The full list stars those that were only assumed. The short one says how many more there are.
    """
    if not in_full:
        more = f", and {len(checks) - 3} more on the printed page"
        return f"{', '.join(check.words for check in checks[:3])}{more}."
    rules = [f"{check.words}*" if check.assumed else check.words for check in checks]
    footnote = " (* coach only assumed these)" if any(check.assumed for check in checks) else ""
    return f"{', '.join(rules)}.{footnote}"


def _hand_and_right_play(chart: Chart, item: Item) -> str:
    """Name the chart cell that `item` is about, and its right play.

    If that play is the cell's second choice, add the first: `hit if you cannot double`.
    """
    if item.fallback:
        first_choice = CODES[chart[item.cell]][0]
        return f"{item.cell}: {item.play} if you cannot {first_choice}"
    return f"{item.cell}: {item.play}"


def _money_to_bring_line(report: TripReport) -> Text:
    """Say how much money to bring, and the chance that it lasts the visit."""
    cents, chance = report.bring
    lasting = f" for a {chance:.0%} chance of lasting the visit."
    return Text.assemble((f"Bring {cash(cents)}", "bold"), lasting)


def _sidebar_html(report: TripReport) -> str:
    """Return the HTML to print beside the pocket card: the money to bring, and the hand signals."""
    rules = report.briefing.table.rules
    signals = signals_at(rules).items()
    parts = [
        "<h2>Money to bring</h2>",
        _html_elements("p", [f"{_money_to_bring_line(report).plain} {_BANKROLL_CAVEAT}"]),
        "<h2>Hand signals</h2>",
        *(f"<p><b>{play.title()}:</b> {signal}.</p>" for play, signal in signals),
        _html_elements("p", [HELD_CARDS_ADVICE] if rules.decks in HAND_HELD_DECKS else []),
    ]
    return "\n".join(parts)


def _describe_visit_cost(odds: TableOdds, request: OddsRequest, *, in_full: bool) -> str:
    """Say what the visit costs on average, and how much luck may change that.

    The player's own play is used if it has been estimated, or else the chart's. Unless `in_full`,
    the only figure for luck is the loss on a bad visit.
    """
    visit = odds.own.visit if odds.own else odds.visit
    bet = odds.bet
    verb = "win" if visit.expected > 0 else "cost"
    how = "as you play" if odds.own else "if you play by the chart"
    average = (
        f"{request.rounds / request.pace:g} hours at {cash(bet)} ({request.rounds} rounds) "
        f"{verb} about {format_cost(abs(visit.expected), bet)} on average, {how}."
    )
    bad_visit = (
        f"1 visit in 20 loses {format_bets_as_money(-visit.percentiles[0], bet, signed=False)} or "
        "more."
    )
    return f"{average} {luck_sentence(visit, bet) if in_full else bad_visit}"


def _html_elements(tag: str, texts: Iterable[str]) -> str:
    """Escape each text and wrap it in the HTML tag: `<p>one</p><p>two</p>`."""
    return "".join(f"<{tag}>{escape(replace_control_characters(words))}</{tag}>" for words in texts)


def _html_list(texts: list[str]) -> str:
    """Return the texts as a bulleted HTML list, or an empty string if there are none."""
    return f"<ul>{_html_elements('li', texts)}</ul>" if texts else ""
