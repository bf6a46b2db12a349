"""What a spell at the table came to."""


class Ledger:
    """The settled rounds, in cents: result = expected - mistakes + luck."""

    def __init__(self) -> None:
        self.rounds = self.result = 0
        self.staked = 0  # initial bets
        self._expected = self._mistakes = 0.0

    def enter(self, bet: int, net: int, expected: float, mistakes: float) -> None:
        self.rounds += 1
        self.staked += bet
        self.result += net
        self._expected += expected
        self._mistakes += mistakes

    @property
    def expected(self) -> int:
        """By perfect play."""
        return round(self._expected)

    @property
    def mistakes(self) -> int:
        return round(self._mistakes)

    @property
    def luck(self) -> int:
        return self.result - self.expected + self.mistakes
