"""How near the player is to ready, in a bar and a sentence or two."""

from rich.text import Text

from coach.app.progress.overview import Overview
from coach.learning.readiness import DAYS_NEEDED, Readiness
from coach.learning.stats import days_in_a_row
from coach.strategy.prose import plural
from coach.ui.layout import GOOD, Block, text
from coach.ui.pictures import filled_bar

_LONGEST_BAR = 30


def readiness_lines(now: Readiness, width: int, before: Readiness | None = None) -> Block:
    verdict = (
        text("Ready for the table", f"bold {GOOD}") if now.ready else text("Not ready yet", "bold")
    )
    length = min(width - verdict.cell_len - 2, _LONGEST_BAR)
    bar = filled_bar(now.nearness, length, before.nearness if before else None)
    return [Text.assemble(verdict, "  ", bar), text(what_is_left(now))]


def what_is_left(found: Readiness) -> str:
    if found.ready:
        return "A little practice each day keeps you so."
    left = []
    if not found.has_a_sound_chart:
        left.append("mend the mistakes in your chart")
    if not found.is_practised:
        left.append(f"practise on at least {plural(DAYS_NEEDED - found.days, 'more day')}")
    elif found.to_prove:
        left.append(f"get about {plural(len(found.to_prove), 'hand')} right on a second day")
    elif not (found.knows_the_hands or found.missed):
        left.append("practise until the last few hands have been asked")
    if found.missed:
        left.insert(0, "put your misses right")
    if not found.is_examined:
        left.append("pass the exam")
    elif not found.is_quick:
        left.append(f"pass the exam at {found.pace:g} s a hand")
    *first, last = left
    return f"To do: {', '.join(first)}, and {last}." if first else f"To do: {last}."


def habit_line(overview: Overview) -> Text:
    """The days in a row, and what is due next."""
    said = []
    if (days := days_in_a_row(overview.by_day, overview.today)) > 1:
        said.append(f"{days} days in a row.")
    if (due := overview.due_tomorrow) and overview.today in overview.by_day:
        reviews = plural(due, "more review" if overview.due_today else "review")
        said.append(f"{reviews} {'is' if due == 1 else 'are'} due tomorrow.")
    return text(" ".join(said))
