"""The night before: one screen, or one printed page with the card."""

from collections.abc import Iterable
from datetime import date
from html import escape

from rich.text import Text

from coach.app.progress.odds import OddsRequest, TableOdds
from coach.app.progress.trip import RuleToCheck, TripReport
from coach.game.money import cash, priced
from coach.game.rules import HAND_HELD
from coach.game.signals import HELD_CARDS, signals_at
from coach.learning.item import Item
from coach.strategy.chart import CODES, Chart
from coach.strategy.prose import plural, sentence_case
from coach.ui.layout import ACCENT, QUIET, Block, stacked, text
from coach.ui.phrases import trip_line
from coach.ui.reports.outlook import ROOMY, bullets, obstacles, verdict
from coach.ui.reports.printable import as_html
from coach.ui.streams import clean
from coach.ui.visits import assumptions, luck, money

_NONE_WEAK = "No weak hand has shown itself lately."
_ALWAYS_COVERED = "That supposes that you can always cover a double or a split."
_IF_IT_DIFFERS = "If one differs, so may the chart and the odds."


def trip_report(shown: TripReport, width: int, *, on_screen: bool = False) -> Block:
    """A page `on_screen` can scroll, and has a key to set the date."""
    found, odds, request, _ = shown
    readiness = found.outlook.readiness
    roomy = on_screen or width >= ROOMY
    standing = [verdict(readiness, found.table.title)]
    said = obstacles(readiness, found.bet)
    if said and not roomy:
        said = ["To see why: coach stats"]
    elif len(said) > 1 and not on_screen:
        said = [said[0], f"{plural(len(said) - 1, 'more reason')}: coach stats"]
    standing += bullets(said, width)
    if trip := found.outlook.trip:
        standing.append(text(trip_line(trip)))
    else:
        no_date = "No date is set." if on_screen else "To plan for a day: coach trip YYYY-MM-DD"
        standing.append(text(no_date))
    weak = [f"  {_weak_hand(found.table.chart, item)}" for item in found.weakest]
    weak = weak if roomy else weak[:3]
    heading = text("Your costliest recent misses", "bold")
    onward = "coach trip --output trip.html"
    return stacked(
        standing,
        [heading, *map(text, weak)] if weak else [text(_NONE_WEAK)],
        [Text.assemble(("Confirm at the table: ", "bold"), _in_short(found.checks, roomy=roomy))],
        [text(_cost(odds, request, in_full=roomy)), _bring(shown)],
        [Text.assemble(("Print it, with the card: " * roomy, QUIET), (onward, ACCENT))],
    )


def trip_page(shown: TripReport) -> str:
    found, odds, request, _ = shown
    readiness, trip = found.outlook.readiness, found.outlook.trip
    weak = [_weak_hand(found.table.chart, item) for item in found.weakest]
    title = verdict(readiness, found.table.title).plain
    day = date.fromordinal(trip.day) if trip else None
    cost = [_cost(odds, request, in_full=True), assumptions(request, found.table)]
    parts = [
        _tagged("h1", [title]),
        _tagged("p", [f"Trip on {day:%A}, {day}."] if day else []),
        _listed(obstacles(readiness, found.bet)),
        '<div class="columns"><div><h2>Your costliest recent misses</h2>',
        _listed(weak) or _tagged("p", [_NONE_WEAK]),
        "</div><div><h2>Confirm at the table</h2>",
        _listed([sentence_case(check_in_words(check)) for check in found.checks]),
        _tagged("p", [_IF_IT_DIFFERS]),
        "</div></div><h2>What the visit may cost</h2>",
        _tagged("p", [" ".join(cost)]),
    ]
    above = "\n".join(filter(None, parts))
    return as_html(found.table, blank=False, above=above, beside=_beside_the_card(shown))


def check_in_words(check: RuleToCheck) -> str:
    return check.words + " (assumed)" * check.assumed


def _in_short(checks: list[RuleToCheck], *, roomy: bool) -> str:
    if not roomy:
        more = f", and {len(checks) - 3} more on the printed page"
        return f"{', '.join(check.words for check in checks[:3])}{more}."
    words = [check.words + "*" * check.assumed for check in checks]
    return f"{', '.join(words)}." + " (* assumed)" * any(check.assumed for check in checks)


def _weak_hand(chart: Chart, item: Item) -> str:
    unless = f" if you cannot {CODES[chart[item.cell]][0]}" if item.fallback else ""
    return f"{item.cell}: {item.play}{unless}"


def _bring(shown: TripReport) -> Text:
    cents, chance = shown.bring
    lasting = f" for a {chance:.0%} chance of lasting the visit."
    return Text.assemble((f"Bring {cash(cents)}", "bold"), lasting)


def _beside_the_card(shown: TripReport) -> str:
    rules = shown.briefing.table.rules
    signals = signals_at(rules).items()
    parts = [
        "<h2>Money to bring</h2>",
        _tagged("p", [f"{_bring(shown).plain} {_ALWAYS_COVERED}"]),
        "<h2>Hand signals</h2>",
        *(f"<p><b>{play.title()}:</b> {signal}.</p>" for play, signal in signals),
        _tagged("p", [HELD_CARDS] if rules.decks in HAND_HELD else []),
    ]
    return "\n".join(parts)


def _cost(odds: TableOdds, request: OddsRequest, *, in_full: bool) -> str:
    visit, bet = (odds.own or odds).visit, odds.bet
    verb = "win" if visit.expected > 0 else "cost"
    how = "as you play" if odds.own else "if you play by the chart"
    average = (
        f"{request.rounds / request.pace:g} hours at {cash(bet)} ({request.rounds} rounds) "
        f"{verb} about {priced(abs(visit.expected), bet)} on average, {how}."
    )
    worst = f"1 visit in 20 loses {money(-visit.percentiles[0], bet, signed=False)} or more."
    return f"{average} {luck(visit, bet) if in_full else worst}"


def _tagged(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(clean(words))}</{tag}>" for words in texts)


def _listed(texts: list[str]) -> str:
    return f"<ul>{_tagged('li', texts)}</ul>" if texts else ""
