"""Flashcards as the text file that Anki imports."""

import csv
import io
import re
from collections.abc import Iterable
from html import escape

from coach.app.progress.flashcards import Flashcard
from coach.game.shorthand import rules_in_words
from coach.strategy.prose import sentence_case
from coach.strategy.table import Table
from coach.ui.phrases import hand_kind, hand_name
from coach.ui.streams import clean

HOW_TO_IMPORT = (
    "In Anki, use File > Import. Check that the note type is Basic, with one card for each note. "
    "In another language, pick it yourself: it is Einfach in German, and Basique in French."
)


def as_anki(table: Table, cards: Iterable[Flashcard]) -> str:
    """The table's name goes in the deck's alone, which Anki never reads as markup."""
    title = re.sub(":+", ":", clean(table.title))  # two colons would begin a subdeck
    deck = f"Blackjack - {title.strip()}"
    headers = {
        "separator": "tab",
        "html": "true",
        "notetype": "Basic",
        "tags": "coach",  # a column of tags would erase the player's own at the next import
        "guid column": 1,
        "deck column": 4,  # before Anki 25.07, a deck that only the header names is not made
    }
    rules = ", ".join(rules_in_words(table.rules, briefly=True))
    out = io.StringIO()
    out.writelines(f"#{name}:{value}\n" for name, value in headers.items())
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(
        (_id(table, card), _front(card, rules), _back(card), deck) for card in cards
    )
    return out.getvalue()


def _id(table: Table, card: Flashcard) -> str:
    """Decks in use rest on it. It leaves out the play, so that a mended chart mends its note."""
    (kind, number, when), upcard = card.item.cell
    words = f"coach {table.key} {kind} {number} {upcard} {card.item.fallback:d} {when.tag}"
    return words.rstrip().replace(" ", "-")


def _front(card: Flashcard, rules: str) -> str:
    hand = card.hand
    asked = "Insurance?" if hand.is_insurance else sentence_case(hand_kind(hand.cards))
    shown = str(hand) if hand.is_insurance else hand_name(hand)
    return f"<b>{escape(shown)}</b><br>{asked}<br><br><small>{escape(rules)}</small>"


def _back(card: Flashcard) -> str:
    said = "<br>".join(escape(reason, quote=False) for reason in card.reasons)
    return f"<b>{sentence_case(card.item.play)}</b><br><br>{said}"
