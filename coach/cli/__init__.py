"""Typer's wiring. Each command imports its modules when it runs, so that the rest start fast."""
