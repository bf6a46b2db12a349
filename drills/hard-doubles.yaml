version: 1
name: hard doubles
about: When to double without an ace, and when not to
hands:
  - hard
  - 5,5
forms: opening
plays: double
neighbours: yes
