version: 1
name: Single deck, 6 to 5

rules:
  decks: 1
  dealer_hits_soft_17: true
  blackjack_pays: 6:5
  hole_card: peek
  double_on: any
  double_after_split: false
  double_for_less: false
  max_hands: 4
  resplit_aces: false
  hit_split_aces: false
  double_split_aces: false
  surrender: none
  penetration: 0.5              # assumed
  min_bet: 5
  max_bet: 500

# Not on the table's own rule sheet: check these before you bet.
assumed:
  - penetration

# H hit   S stand   P split   Dh, Ds double, else hit or stand
# Rh, Rs, Rp surrender, else hit, stand or split
chart:
  hard:
    #      2  3  4  5  6  7  8  9  10 A
    4-7:   H  H  H  H  H  H  H  H  H  H
    8:     H  H  H  Dh Dh H  H  H  H  H
    9:     Dh Dh Dh Dh Dh H  H  H  H  H
    10:    Dh Dh Dh Dh Dh Dh Dh Dh H  H
    11:    Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh
    12:    H  H  S  S  S  H  H  H  H  H
    13:    S  S  S  S  S  H  H  H  H  H
    14:    S  S  S  S  S  H  H  H  H  H
    15:    S  S  S  S  S  H  H  H  H  H
    16:    S  S  S  S  S  H  H  H  H  H
    17+:   S  S  S  S  S  S  S  S  S  S
  soft:
    #      2  3  4  5  6  7  8  9  10 A
    12:    H  H  H  Dh Dh H  H  H  H  H
    13:    H  H  Dh Dh Dh H  H  H  H  H
    14:    H  H  Dh Dh Dh H  H  H  H  H
    15:    H  H  Dh Dh Dh H  H  H  H  H
    16:    H  H  Dh Dh Dh H  H  H  H  H
    17:    Dh Dh Dh Dh Dh H  H  H  H  H
    18:    S  Ds Ds Ds Ds S  S  H  H  H
    19:    S  S  S  S  Ds S  S  S  S  S
    20:    S  S  S  S  S  S  S  S  S  S
  pairs:
    #      2  3  4  5  6  7  8  9  10 A
    2,2:   H  P  P  P  P  P  H  H  H  H
    3,3:   H  H  P  P  P  P  H  H  H  H
    4,4:   H  H  H  Dh Dh H  H  H  H  H
    5,5:   Dh Dh Dh Dh Dh Dh Dh Dh H  H
    6,6:   P  P  P  P  P  H  H  H  H  H
    7,7:   P  P  P  P  P  P  H  H  S  H
    8,8:   P  P  P  P  P  P  P  P  P  P
    9,9:   P  P  P  P  P  S  P  P  S  S
    10,10: S  S  S  S  S  S  S  S  S  S
    A,A:   P  P  P  P  P  P  P  P  P  P
