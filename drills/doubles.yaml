version: 1
about: When to double, and when not to
forms: opening
plays: double
neighbours: yes
