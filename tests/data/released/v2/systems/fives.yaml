version: 1
name: Tens and fives
tags:
  2-4: 0
  5: +4
  6-9: 0
  10: -1
  A: 0
