"""A counter's bets: choosing them, what they win in the long run, and their risk."""
