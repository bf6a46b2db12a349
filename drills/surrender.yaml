version: 1
about: When to surrender, and when not to
forms: opening
plays: surrender
neighbours: yes
