version: 1
about: Soft totals, with an ace counted as 11
hands: soft
