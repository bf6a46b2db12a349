version: 1
name: Zen
tags:
  2-3: +1
  4-6: +2
  7: +1
  8-9: 0
  10: -2
  A: -1
