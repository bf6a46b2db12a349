version: 1
about: Three or more cards, where the play may differ
forms: multi-card
