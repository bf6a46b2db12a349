version: 1
name: Hi-Opt I
tags:
  2: 0
  3-6: +1
  7-9: 0
  10: -1
  A: 0
