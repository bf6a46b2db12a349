version: 1
name: Omega II
tags:
  2-3: +1
  4-6: +2
  7: +1
  8: 0
  9: -1
  10: -2
  A: 0
