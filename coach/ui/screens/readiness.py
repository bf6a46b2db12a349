"""How near the player is to being ready for a real table, in a bar and a sentence or two."""

from rich.text import Text

from coach.app.progress.overview import Overview
from coach.learning.readiness import DAYS_NEEDED, Readiness
from coach.learning.stats import days_in_a_row
from coach.strategy.prose import plural
from coach.ui.layout import GOOD, Block, text
from coach.ui.pictures import filled_bar

_MAX_BAR_WIDTH = 30


def readiness_lines(now: Readiness, width: int, before: Readiness | None = None) -> Block:
    """Two lines: whether the player is ready, with a progress bar, and what is left to do.

    The part of the bar that was gained since `before` is in another shade.
    """
    verdict = (
        text("Ready for the table", f"bold {GOOD}") if now.ready else text("Not ready yet", "bold")
    )
    length = min(width - verdict.cell_len - 2, _MAX_BAR_WIDTH)
    bar = filled_bar(now.progress_to_ready, length, before.progress_to_ready if before else None)
    return [Text.assemble(verdict, "  ", bar), text(to_do_sentence(now))]


def to_do_sentence(readiness: Readiness) -> str:
    """A sentence that lists what the player must still do to be ready for a real table."""
    if readiness.ready:
        return "A little practice each day keeps you ready."
    tasks = []
    if not readiness.has_a_sound_chart:
        tasks.append("correct the mistakes in your chart")
    if not readiness.is_practised:
        tasks.append(f"practise on at least {plural(DAYS_NEEDED - readiness.days, 'more day')}")
    elif readiness.to_prove:
        tasks.append(f"get about {plural(len(readiness.to_prove), 'hand')} right on a second day")
    elif not (readiness.knows_the_hands or readiness.missed):
        tasks.append("practise until the last few hands have been asked")
    if readiness.missed:
        tasks.insert(0, "get each earlier miss right twice")
    if not readiness.has_passed_exam:
        tasks.append("pass the exam")
    elif not readiness.is_quick:
        tasks.append(f"pass the exam at {readiness.pace:g} s a hand")
    *first, last = tasks
    return f"To do: {', '.join(first)}, and {last}." if first else f"To do: {last}."


def streak_and_reviews_line(overview: Overview) -> Text:
    """A line on how many days in a row the player has practised, and the reviews due tomorrow."""
    sentences = []
    days = days_in_a_row(overview.by_day, overview.today)
    if days > 1:
        sentences.append(f"You have practised {days} days in a row.")
    due = overview.due_tomorrow
    if due and overview.today in overview.by_day:
        reviews = plural(due, "more hand" if overview.due_today else "hand")
        sentences.append(f"{reviews} {'is' if due == 1 else 'are'} due for review tomorrow.")
    return text(" ".join(sentences))
