"""Counting cards: systems, indices, bets, their exercises, course and odds."""
