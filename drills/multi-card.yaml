version: 1
about: Three or more cards, where the play may differ from two
forms: multi-card
