"""Blackjack itself: cards, rules, what is legal, and a round from the bet to settlement."""
