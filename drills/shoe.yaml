version: 1
about: Opening hands, as often as a shoe deals them
hands: [hard, soft, pairs]
forms: opening
order: natural
