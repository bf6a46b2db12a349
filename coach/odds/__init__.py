"""The simulator, and how a visit may go. Only `visit` loads without NumPy."""
