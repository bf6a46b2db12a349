version: 1
about: Hard 12 to 16, where one card can bust you
hands: hard 12-16
