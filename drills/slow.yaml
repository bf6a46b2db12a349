version: 2
about: What you get right, but slower than your pace
only: slow
