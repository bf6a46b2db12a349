"""The cards on the table."""

from collections.abc import Sequence

from rich.text import Text

from coach.game.cards import Card, is_blackjack, ranks_of, state_of
from coach.game.money import dollars
from coach.game.payout import Outcome
from coach.game.round import View
from coach.game.settlement import Payout
from coach.ui.layout import ACCENT, BAD, QUIET, Block, drawn, flow, money_style, side_by_side, text
from coach.ui.phrases import hand_kind

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_LABEL_WIDTH = 8
_OVERLAP = 4  # columns that show of a card under another


def felt(view: View, width: int, *, totals: bool, money: bool, compact: bool) -> Block:
    """`compact` gives each hand one line, for a window with no room for the drawings."""
    draw = _one_line if compact else _drawing
    dealer = draw([*view.dealer, *[None] * view.face_down], faded=False)
    if view.settlement:
        dealer = side_by_side([dealer, [Text()] * (len(dealer) // 2) + [_dealer_total(view)]], 1)

    hands = []
    for number, hand in enumerate(view.hands):
        cards = draw(hand.cards, faded=not view.settlement and number != view.active)
        caption = _caption(view, number, totals=totals, money=money)
        hands.append(side_by_side([cards, [caption]], 1) if compact else [*cards, caption])
    room = 0 if compact else width - _LABEL_WIDTH
    others = [
        _one_line(hand.cards, faded=hand.surrendered) for seat in view.others for hand in seat
    ]
    return [
        *_labelled("Dealer", dealer),
        *(
            _labelled("Others", flow(others, width - _LABEL_WIDTH, gap=1, spaced=False))
            if others
            else []
        ),
        *(_labelled("You", flow(hands, room, gap=2, spaced=False)) if hands else []),
    ]


def loose_cards(cards: Sequence[Card], *, compact: bool) -> Block:
    return (_one_line if compact else _drawing)(cards, faded=False) if cards else []


def _labelled(label: str, block: Block) -> Block:
    drawing = len(block) > 1 and not block[0].plain.startswith("[")
    labels = [Text()] * drawing + [text(label.ljust(_LABEL_WIDTH), QUIET)]
    return side_by_side([labels, block], 0)


def _drawing(cards: Sequence[Card | None], *, faded: bool) -> Block:
    lines = [Text(style=QUIET if faded else "") for _ in range(4)]
    for place, card in enumerate(cards, start=1):
        shown = None if place == len(cards) else _OVERLAP
        face = (f"{card.rank:<4}", f"{' ' + _SUITS[card.suit]:<4}") if card else ("░░░░",) * 2
        lines[0].append(drawn("╭────╮")[:shown])
        lines[3].append(drawn("╰────╯")[:shown])
        for line, inside in zip(lines[1:3], face, strict=True):
            line.append(drawn("│")).append(drawn(inside)[: shown and shown - 1], _ink(card))
            line.append("" if shown else drawn("│"))
    return lines


def _one_line(cards: Sequence[Card | None], *, faded: bool) -> Block:
    faces = [
        Text(drawn(card.rank + _SUITS[card.suit] if card else "░░"), _ink(card)) for card in cards
    ]
    return [Text.assemble("[", Text(" ").join(faces), "]", style=QUIET if faded else "")]


def _ink(card: Card | None) -> str:
    if card is None:
        return QUIET
    return f"bold {BAD}" if card.suit in "hd" else "bold"


def _dealer_total(view: View) -> Text:
    points = state_of(ranks_of(view.dealer)).points
    if is_blackjack(ranks_of(view.dealer)):
        return text("blackjack")
    return text(f"{points} bust" if points > 21 and not view.is_pushing_22 else str(points))


def _caption(view: View, number: int, *, totals: bool, money: bool) -> Text:
    hand = view.hands[number]
    total = hand.state
    if view.settlement:
        return _result(total.points, view.settlement.payouts[number])
    active = number == view.active
    words = [drawn("▸")] if active and len(view.hands) > 1 else []
    if totals and len(hand.cards) > 1:
        named = "blackjack" if view.is_natural(number) else hand_kind(ranks_of(hand.cards))
        words.append(f"{total.points} bust" if total.points > 21 else named)
    if money:
        real = [dollars(hand.stake - hand.free)] if hand.stake > hand.free else []
        words.append("+".join(real + ["free"] * bool(hand.free)))
    return text(" ".join(words), f"bold {ACCENT}" if active and len(view.hands) > 1 else QUIET)


def _result(points: int, payout: Payout) -> Text:
    words = [] if payout.outcome is Outcome.BLACKJACK else [str(points)]
    words += [payout.outcome, dollars(payout.net, signed=True) if payout.net else ""]
    return text(" ".join(words).strip(), money_style(payout.net))
