"""Typer's wiring: it reads the options, calls a use case, and hands the result to `ui`."""
