version: 1
name: Eights
about: One pair
hands: 8,8
vs: 2-6
forms: opening
plays: split
neighbours: no
order: coached
