version: 1
about: Every double, and the hands beside them that are not
forms: opening
plays: double
neighbours: yes
