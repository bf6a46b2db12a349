"""Counting cards. Each of these uses only those before it: model, betting, strategy, training."""
