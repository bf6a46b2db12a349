version: 1
about: When to split, and when not to
hands: pairs
