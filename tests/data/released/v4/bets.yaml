version: 1
bets:
  "6D S17 DAS SPL2 LS 3:2; 75.0% dealt; $5 to $500; tags:-1.1.1.1.1.1.1.0.0.-1:4": -5=10,-2=40,3=2x75
