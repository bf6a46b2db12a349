version: 1
about: Hard totals
hands: hard
