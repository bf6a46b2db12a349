version: 2
about: What you get right, but take too long over
only: slow
