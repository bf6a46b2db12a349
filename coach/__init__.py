"""A blackjack strategy coach for the terminal. The public Python names are in `coach.api`."""

__version__ = "2.0.0"
