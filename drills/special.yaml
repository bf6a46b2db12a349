version: 2
name: special plays
about: Free hands, and plays that go by number of cards
special: yes
