version: 1
about: The hands that you play after a split
forms: after-split
