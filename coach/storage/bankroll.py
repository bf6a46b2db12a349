"""The play-money bankroll kept between runs."""

from coach.practice.play import FRESH_BANKROLL
from coach.storage.database import Database, whole


class Bankroll:
    def __init__(self, database: Database) -> None:
        self._database = database

    def balance(self) -> int:
        with self._database.reading() as db:
            row = db.execute("SELECT cents FROM bankroll").fetchone()
            return max(0, whole(row[0], least=-(2**63))) if row else FRESH_BANKROLL

    def add(self, net: int) -> None:
        """Adds rather than sets, so that two running copies keep each other's results.

        If both lose the same money, the sum goes below zero, and later wins pay that off first.
        """
        with self._database.writing() as db:
            db.execute("INSERT OR IGNORE INTO bankroll VALUES (1, ?)", (FRESH_BANKROLL,))
            db.execute("UPDATE bankroll SET cents = cents + ?", (net,))

    def refill(self) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM bankroll")
