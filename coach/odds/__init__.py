"""The simulator, and the odds of a visit to a table. Only `visit` loads without NumPy.

A comment or docstring such as "[round, shoe]" names the axes of an array.
"""
