"""The exact solver, and the only package that imports NumPy. See docs/numbers.md."""
