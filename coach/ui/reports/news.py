"""What a use case has to tell a person, as it goes."""

from collections.abc import Iterator, Sequence

from coach.app.home import Home
from coach.app.stage import CardRead, CourseDone, CourseLeft, News, PaceSet, Pointer, TableSaved
from coach.game.money import dollars
from coach.practice.play import FRESH_BANKROLL
from coach.strategy.chart import Row
from coach.strategy.prose import row_list
from coach.ui.layout import Block, text
from coach.ui.phrases import plural
from coach.ui.reports.charts import audit_report
from coach.ui.reports.course import learn_command
from coach.ui.reports.summaries import pace_note, summary_report

_POINTERS = {
    Pointer.PLACED: [
        "",
        "From now on, coach asks what costs you most.",
        "For the chart rule by rule, less what your answers tick off: coach learn",
    ],
    Pointer.MISTAKES: ["Drill them with: coach drill mistakes"],
    Pointer.FRESH_CHIPS: [f"For a fresh {dollars(FRESH_BANKROLL)}: coach play --fresh"],
    Pointer.TABLE_ASSUMED: [
        "We assume the commonest casino table. When you know yours: coach table"
    ],
}


def news_report(news: News, home: Home, width: int) -> Block:
    match news:
        case Pointer():
            return [*map(text, _POINTERS[news])]
        case PaceSet(pace, best):
            return [text(pace_note(pace, best))]
        case CourseLeft() | CourseDone():
            return [*map(text, _after_the_course(news))]
        case CardRead(table, audit, solved_rows):
            return [
                *_filled_in(solved_rows),
                *audit_report(table, audit, home.settings.bet),
                text(),
            ]
        case TableSaved():
            return [*map(text, _saved(news))]
        case _:
            return summary_report(news, width)


def _after_the_course(news: CourseLeft | CourseDone) -> list[str]:
    command = learn_command(counting=news.counting)
    if isinstance(news, CourseDone):
        onward = "That is the whole chart. To make it stick, practise a little each day: coach"
        if news.counting:
            onward = "That is all the theory. The rest is practice: coach count"
        return ["You have done every lesson.", onward] if news.already else [onward]
    if news.unfinished is None:
        return [f"Next: {command}"]
    return [f"To take it again: {command}{'' if news.is_next else f' {news.unfinished.number}'}"]


def _filled_in(rows: Sequence[Row]) -> Block:
    if not rows:
        return []
    return [
        text(f"The card leaves out {row_list([*rows])}, so the solver filled those in."),
        text(),
    ]


def _saved(news: TableSaved) -> Iterator[str]:
    if news.repaired:
        yield f"Repaired {plural(len(news.audit.wrong), 'cell')}."
    elif news.audit.wrong:
        yield "Your cells are kept as written. To repair them, import again with --repair --force."
    yield f"Saved {news.table.title}: {news.table.key}, house edge {news.house_edge:.2%}."
    yield f"File: {news.path}"
