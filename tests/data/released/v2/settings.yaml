version: 2
table: local
bet: 25.00
totals: yes
level: some
trip: 2099-06-01
system: hi-lo
indices: 3
