version: 1
about: Split hands, up to the hand limit, aces included
forms: after-split
