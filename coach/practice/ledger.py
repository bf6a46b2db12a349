"""The running totals of some rounds of play, with the result split into its causes."""


class Ledger:
    """Totals over the settled rounds, in cents: result = expected - mistakes + luck."""

    def __init__(self) -> None:
        """Start the running totals of rounds, bets, results and mistakes at zero."""
        self.rounds = 0
        self.result = 0
        self.staked = 0  # the sum of the initial bets
        self._expected = 0.0
        self._mistakes = 0.0

    def add_round(self, bet: int, net: int, expected: float, mistakes: float) -> None:
        """Add a settled round's bet, result, expected result and cost of mistakes, in cents."""
        self.rounds += 1
        self.staked += bet
        self.result += net
        self._expected += expected
        self._mistakes += mistakes

    @property
    def expected(self) -> int:
        """What perfect play would win on average with these bets, in cents. A loss is negative."""
        return round(self._expected)

    @property
    def mistakes(self) -> int:
        """What the player's mistakes cost on average, in cents."""
        return round(self._mistakes)

    @property
    def luck(self) -> int:
        """The part of the result that neither the odds nor the mistakes explain, in cents."""
        return self.result - self.expected + self.mistakes
