"""What coach keeps for itself: the history, the bankroll, settings and the cache."""
