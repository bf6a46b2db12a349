"""The loop that asks questions, what it needs from a front end, and each kind of practice."""
