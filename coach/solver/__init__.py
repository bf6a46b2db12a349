"""The exact solver, in NumPy. See docs/numbers.md."""
