"""Practice: what to ask, how to deal it, the loop that asks, and what the answers show."""
