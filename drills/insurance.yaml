version: 1
about: Insurance and even money
hands: insurance
