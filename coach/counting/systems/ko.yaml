version: 2
name: KO
tags:
  2-7: +1
  8-9: 0
  10: -1
  A: -1
