version: 1
name: Hi-Lo
tags:
  2-6: +1
  7-9: 0
  10: -1
  A: -1
