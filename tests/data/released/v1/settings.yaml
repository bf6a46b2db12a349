version: 1
table: local
bet: 25.00
totals: yes
