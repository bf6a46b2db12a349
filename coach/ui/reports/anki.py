"""Flashcards as the text file that Anki imports."""

import csv
import io
import re
from collections.abc import Iterable
from html import escape

from coach.app.progress.flashcards import Flashcard
from coach.game.shorthand import rules_on_one_line
from coach.strategy.prose import sentence_case
from coach.strategy.table import Table
from coach.ui.phrases import hand_kind, hand_name
from coach.ui.streams import replace_control_characters

HOW_TO_IMPORT = (
    "In Anki, use File > Import. Check that the note type is Basic, with one card for each note. "
    "In another language, pick it yourself: it is Einfach in German, and Basique in French."
)


def as_anki(table: Table, cards: Iterable[Flashcard]) -> str:
    """Return the flashcards as the text of a tab-separated file for Anki to import.

    The table's title appears only in the deck's name, which Anki never reads as markup.
    """
    title = re.sub(
        ":+", ":", replace_control_characters(table.title)
    )  # two colons would begin a subdeck
    deck = f"Blackjack - {title.strip()}"
    headers = {
        "separator": "tab",
        "html": "true",
        "notetype": "Basic",
        "tags": "coach",  # a column of tags would erase the player's own at the next import
        "guid column": 1,
        "deck column": 4,  # before 25.07, Anki does not create a deck named only in a header
    }
    rules = rules_on_one_line(table.rules, briefly=True)
    out = io.StringIO()
    out.writelines(f"#{name}:{value}\n" for name, value in headers.items())
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(
        (_note_id(table, card), _front_html(card, rules), _back_html(card), deck) for card in cards
    )
    return out.getvalue()


def _note_id(table: Table, card: Flashcard) -> str:
    """Return the ID by which Anki recognises a flashcard when it is imported again.

    Players' existing decks depend on it, so it must not change. It leaves out the play, so that
    correcting a chart updates the note and does not add another.
    """
    (kind, number, when), upcard = card.item.cell
    words = f"coach {table.key} {kind} {number} {upcard} {card.item.fallback:d} {when.tag}"
    return words.rstrip().replace(" ", "-")


def _front_html(card: Flashcard, rules: str) -> str:
    """Return the HTML for a flashcard's question: the hand, and the table's rules."""
    hand = card.hand
    prompt = "Insurance?" if hand.is_insurance else sentence_case(hand_kind(hand.cards))
    hand_label = str(hand) if hand.is_insurance else hand_name(hand)
    return f"<b>{escape(hand_label)}</b><br>{prompt}<br><br><small>{escape(rules)}</small>"


def _back_html(card: Flashcard) -> str:
    """Return the HTML for a flashcard's answer: the right play, and the reasons for it."""
    reasons = "<br>".join(escape(reason, quote=False) for reason in card.reasons)
    return f"<b>{sentence_case(card.item.play)}</b><br><br>{reasons}"
