version: 2
name: special plays
about: Free hands, and plays that depend on the number of cards
special: yes
