version: 1
name: Hi-Opt II
tags:
  2-3: +1
  4-5: +2
  6-7: +1
  8-9: 0
  10: -2
  A: 0
