version: 2
name: special plays
about: Plays that only unusual tables have
special: yes
