"""Printing the outcome of table play, of counting practice, and of importing or saving a table.

A plain drill has none of these outcomes, so it never imports this module.
"""

from collections.abc import Mapping
from functools import partial

from coach.app.counting.news import CountDrillOver, CountingExamOver, CountingNews
from coach.app.home import Home
from coach.app.stage import PlayOver
from coach.app.tables.news import ImportedChart, ImportedIndices, TableNews, TableSaved
from coach.counting.training.play import CountingPlay
from coach.ui.counting.indices import imported_indices_report
from coach.ui.counting.saved_bets import describe_bets_after_change
from coach.ui.json.counting_summaries import (
    count_summary_json,
    counting_exam_json,
    counting_play_json,
)
from coach.ui.json.saved_table import table_saved_json
from coach.ui.json.summaries import play_json
from coach.ui.layout import Block, print_lines, show_page, show_summary
from coach.ui.reports.checks import imported_card_report, table_saved_lines
from coach.ui.reports.play_summaries import counting_summary, play_summary
from coach.ui.streams import emit_json, print_backup_path


def show_news(home: Home, news: PlayOver | CountingNews | TableNews) -> None:
    """Print the outcome of play, of counting practice or of a table's set-up, for a person.

    `home` supplies the player's usual bet, at which an imported chart's mistakes are priced.
    """
    match news:
        case PlayOver() | CountingExamOver() | CountDrillOver():
            show_summary(partial(news_report, news))
        case ImportedChart():
            print_lines(*imported_card_report(news, home.settings.bet))
        case ImportedIndices():
            show_page(partial(imported_indices_report, news))
        case TableSaved():
            print_lines(*table_saved_lines(news))
            for backup in news.backups:
                print_backup_path(backup)
            print_lines(*(describe_bets_after_change(bets, news.table) for bets in news.saved_bets))


def news_report(news: PlayOver | CountingNews | TableNews, width: int) -> Block:
    """The lines that sum up finished play or counting practice.

    Empty for the outcome of importing or saving a table, which is printed during the set-up.
    """
    if isinstance(news, PlayOver):
        return play_summary(news, width)
    return counting_summary(news, width) if isinstance(news, CountingNews) else []


def emit_news(news: PlayOver | CountingNews | TableNews) -> None:
    """Print the outcome of play, counting practice or a table's set-up as a line of JSON."""
    if document := _news_json(news):
        emit_json(document)


def _news_json(news: PlayOver | CountingNews | TableNews) -> Mapping[str, object] | None:
    """The JSON document for an outcome, or None for an import, which has none of its own."""
    match news:
        case PlayOver(play=CountingPlay() as play):
            return counting_play_json(news, play)
        case PlayOver():
            return play_json(news)
        case CountingExamOver():
            return counting_exam_json(news)
        case CountDrillOver():
            return count_summary_json(news)
        case TableSaved():
            return table_saved_json(news)
        case ImportedChart() | ImportedIndices():
            return None  # the document for the table that is saved next covers the import
