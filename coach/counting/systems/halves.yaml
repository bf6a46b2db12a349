version: 2
name: Halves
tags:
  2: +0.5
  3-4: +1
  5: +1.5
  6: +1
  7: +0.5
  8: 0
  9: -0.5
  10: -1
  A: -1
