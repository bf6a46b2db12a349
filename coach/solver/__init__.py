"""The exact solver, in NumPy: what every action is worth, the best chart, and the house edge.

It enumerates the cards. It does not simulate, and it does not assume an infinite deck. To follow
the method, read the modules in this order:

- `hands` lists every hand that has not busted.
- `dealer` finds the chance of each of the dealer's totals, once any given cards are out.
- `stakes` turns those chances into what standing and doubling pay back.
- `unsplit` values standing, hitting and doubling, and `splits` values splitting.
- `solve` gathers the values into a `Solution`, and `edge` finds the house edge of any chart.

A comment or docstring such as "[hand, upcard]" names the axes of an array. docs/numbers.md says
what the figures mean and how they are checked.
"""
