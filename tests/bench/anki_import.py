"""Import the deck twice with Anki's own package: python -m tests.bench.anki_import

It needs `pip install anki`, which is large, so it is no part of the tests.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from anki.collection import Collection, ImportCsvRequest

TABLE = 'name: "<b>Mine</b>::\\"x\\"\\t#tags:y"\nrules: 6D H17 DAS LS\n'

with tempfile.TemporaryDirectory() as folder:
    table, deck = Path(folder, "mine.yaml"), Path(folder, "deck.txt")
    table.write_text(TABLE)
    command = [sys.executable, "-m", "coach", "chart", "--format", "anki", "-t", table]
    deck.write_bytes(subprocess.check_output(command, env={"COACH_HOME": folder}))
    notes = len(deck.read_text("utf-8").splitlines()) - 6
    collection = Collection(str(Path(folder, "collection.anki2")))
    for again in (False, True):
        metadata = collection.get_csv_metadata(str(deck), None)
        collection.import_csv(ImportCsvRequest(path=str(deck), metadata=metadata))
        assert collection.note_count() == collection.card_count() == notes
        if not again:
            collection.tags.bulk_add(collection.find_notes("")[:5], "marked")
    assert len(collection.find_notes("tag:marked tag:coach")) == 5
    cards = map(collection.get_card, collection.find_cards(""))
    (name,) = {collection.decks.name(card.did) for card in cards}
    assert name == 'Blackjack - <b>Mine</b>:"x" #tags:y', name
    print(f"{notes} notes after two imports, with the player's tags kept, in the deck {name}")
    collection.close()
