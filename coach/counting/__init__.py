"""Card counting: the model of a count, a counter's bets and strategy, and their training.

Each of `model`, `betting`, `strategy` and `training` imports only those before it.
"""
