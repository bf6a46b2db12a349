version: 1
about: Every surrender, and the hands beside them that are not
forms: opening
plays: surrender
neighbours: yes
