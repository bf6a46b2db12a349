version: 1
name: soft doubles
about: When to double with an ace, and when not to
hands: soft
forms: opening
plays: double
neighbours: yes
