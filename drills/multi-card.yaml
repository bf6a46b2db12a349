version: 1
about: Three cards or more, with no double or surrender left
forms: multi-card
