version: 1
about: Hard totals, with no ace counted as 11
hands: hard
