version: 1
about: Any two cards, as often as they really come
hands: [hard, soft, pairs]
forms: opening
order: natural
