version: 3
table:
bet: 10.00
totals: yes
level:
trip: none
ascii: yes
pace: 6.0
