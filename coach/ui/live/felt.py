"""The picture of the table: the dealer, any other players, the player, and the discard tray."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.text import Text

from coach.game.cards import is_blackjack, ranks_of, state_of
from coach.game.money import cash
from coach.game.payout import Outcome
from coach.game.round import TableView
from coach.game.settlement import Hand, Payout
from coach.practice.ports import Tray
from coach.ui.layout import (
    ACCENT,
    QUIET,
    Block,
    drawn,
    flow,
    money_style,
    side_by_side,
    text,
    width_of,
)
from coach.ui.live.cards import CardSize, draw_cards
from coach.ui.live.tray import STACK_WIDTH, tray_line, tray_stack
from coach.ui.phrases import hand_kind
from coach.ui.terminal.parts import centred, indented

_LABEL_WIDTH = 8
_LABEL_LINE = {CardSize.LARGE: 3, CardSize.USUAL: 1, CardSize.ONE_LINE: 0}
_GAP = 2  # columns between two seats, and before the tray
# The columns that another player's seat has: the fewest, and those that it has if there is room.
_SEAT_WIDTHS = {CardSize.LARGE: (34, 42), CardSize.USUAL: (17, 20), CardSize.ONE_LINE: (22, 24)}


class FeltScale(NamedTuple):
    """How large each part of the picture is drawn."""

    cards: CardSize  # the dealer's and the player's
    others: CardSize
    is_tray_upright: bool  # or else it lies on one line


_SCALES = (  # the largest first
    FeltScale(CardSize.LARGE, CardSize.LARGE, is_tray_upright=True),
    FeltScale(CardSize.LARGE, CardSize.USUAL, is_tray_upright=True),
    FeltScale(CardSize.USUAL, CardSize.USUAL, is_tray_upright=True),
    FeltScale(CardSize.USUAL, CardSize.ONE_LINE, is_tray_upright=True),
    FeltScale(CardSize.USUAL, CardSize.ONE_LINE, is_tray_upright=False),
    FeltScale(CardSize.ONE_LINE, CardSize.ONE_LINE, is_tray_upright=True),
    FeltScale(CardSize.ONE_LINE, CardSize.ONE_LINE, is_tray_upright=False),
)


def scales_to_try(*, is_large: bool, has_others: bool, has_tray: bool) -> list[FeltScale]:
    """The largest first, less any that differ only in a part that is not on this table."""
    scales = (
        FeltScale(cards, others if has_others else cards, is_upright and has_tray)
        for cards, others, is_upright in _SCALES
        if is_large or cards is not CardSize.LARGE
    )
    return list(dict.fromkeys(scales))


class Felt(NamedTuple):
    """What is on the table, and how much the picture tells of it."""

    view: TableView
    tray: Tray | None
    shows_totals: bool
    shows_bets: bool
    marks_decks: bool  # on the tray

    def lines(self, width: int, scale: FeltScale) -> Block:
        """They may be wider than `width`, where this scale is too large for it."""
        if self.tray is None:
            return self._hands(width, width, scale)
        if not scale.is_tray_upright:
            return centred([tray_line(self.tray)], width) + self._hands(width, width, scale)
        room = width - STACK_WIDTH - _GAP
        hands = self._hands(width, room, scale)
        gap = max(room - width_of(hands), 0) + _GAP
        return side_by_side([hands, tray_stack(self.tray, marked=self.marks_decks)], gap)

    def _hands(self, width: int, room: int, scale: FeltScale) -> Block:
        """Two cards are in the middle of `width`, and more stay within `room` if they can."""
        dealer = _labelled("Dealer", self._dealer(scale.cards), scale.cards)
        ours = _labelled("You", self._ours(room - _LABEL_WIDTH, scale.cards), scale.cards)
        middle = _start_of_two_cards(width, scale.cards) - _LABEL_WIDTH
        margin = max(0, min(middle, room - width_of(dealer + ours)))
        others = self._others(width, room, scale.others)
        if others and _fits_one_seat_only(room, scale.others):
            margin = 0  # so everyone is in one column
        if others and scale.others is CardSize.LARGE:
            others = [Text(), *others, Text()]
        lines = [*indented(dealer, margin), *others, *indented(ours, margin)]
        if self.shows_bets:  # a place that waits for a card is not squeezed out as a blank line
            return [line or text(" ") for line in lines]
        return lines

    def _dealer(self, size: CardSize) -> Block:
        view = self.view
        cards = draw_cards([*view.dealer, None] if view.face_down else view.dealer, size)
        if not (view.settlement or (self.shows_totals and len(view.dealer) > 1)):
            return cards
        total = [Text()] * (len(cards) // 2) + [_dealer_total(view)]
        return side_by_side([cards, total], 1)

    def _ours(self, room: int, size: CardSize) -> Block:
        view = self.view
        is_compact = size is CardSize.ONE_LINE
        if not view.hands:
            return draw_cards((), size) if is_compact else [*draw_cards((), size), Text()]
        is_one_being_played = not view.settlement and view.active < len(view.hands)
        hands = []
        for number, hand in enumerate(view.hands):
            cards = draw_cards(
                hand.cards, size, faded=is_one_being_played and number != view.active
            )
            caption = self._caption(number)
            hands.append(side_by_side([cards, [caption]], 1) if is_compact else [*cards, caption])
        return flow(hands, 0 if is_compact else room, gap=2, spaced=False)

    def _caption(self, number: int) -> Text:
        view = self.view
        hand = view.hands[number]
        total = hand.state
        if view.settlement:
            return _result(total.points, view.settlement.payouts[number])
        is_pointed_at = number == view.active and len(view.hands) > 1
        words = [drawn("▸")] if is_pointed_at else []
        if self.shows_totals and len(hand.cards) > 1:
            named = "blackjack" if view.is_natural(number) else hand_kind(ranks_of(hand.cards))
            words.append(f"{total.points} bust" if total.points > 21 else named)
        if self.shows_bets:
            stakes = [cash(hand.stake - hand.free)] if hand.stake > hand.free else []
            words.append("+".join([*stakes, "free"] if hand.free else stakes))
        return text(" ".join(words), f"bold {ACCENT}" if is_pointed_at else QUIET)

    def _others(self, width: int, room: int, size: CardSize) -> Block:
        """In rows of as many seats as fit."""
        seats = [
            self._seat(number, hands, size) for number, hands in enumerate(self.view.others, 1)
        ]
        if not seats:
            return []
        if _fits_one_seat_only(room, size):
            return [line for seat in seats for line in seat]
        fewest, usual = _SEAT_WIDTHS[size]
        rows = ceil(len(seats) / (room // fewest))
        in_a_row = ceil(len(seats) / rows)
        step = min(usual, room // in_a_row)
        centred_start = _start_of_two_cards(width, size) - (in_a_row - 1) * step // 2
        first = max(0, min(centred_start, room - in_a_row * step))
        places = range(first, first + in_a_row * step, step)
        return [
            line
            for start in range(0, len(seats), in_a_row)
            for line in _in_places(seats[start : start + in_a_row], places, room)
        ]

    def _seat(self, number: int, hands: Sequence[Hand], size: CardSize) -> Block:
        drawings = [draw_cards(hand.cards, size, faded=hand.surrendered) for hand in hands]
        cards = side_by_side(drawings or [draw_cards((), size)], 1)
        name = f"Seat {number}"
        if size is CardSize.ONE_LINE:
            return _labelled(name, cards, size)
        if self.shows_totals and hands and len(hands[0].cards) > 1:
            totals = [_other_total(hand) for hand in hands if len(hand.cards) > 1]
            name += f": {', '.join(totals)}"
        return [*cards, text(name, QUIET)]


def _fits_one_seat_only(room: int, size: CardSize) -> bool:
    fewest, _ = _SEAT_WIDTHS[size]
    return room < 2 * fewest


def _start_of_two_cards(width: int, size: CardSize) -> int:
    """The column at which they are in the middle."""
    return (width - width_of(draw_cards([None, None], size))) // 2


def _in_places(seats: Sequence[Block], places: Sequence[int], room: int) -> Block:
    """Each seat starts at its column, unless a long hand needs it to move over."""
    starts = []
    end = 0
    for seat, place in zip(seats, places, strict=False):
        starts.append(max(place, end))
        end = starts[-1] + width_of(seat) + _GAP
    end = room
    for number in reversed(range(len(seats))):
        starts[number] = min(starts[number], end - width_of(seats[number]))
        end = starts[number] - _GAP
    overflow = max(-starts[0], 0)
    row: Block = []
    for seat, start in zip(seats, starts, strict=True):
        row = side_by_side([row, seat], start + overflow - width_of(row))
    return row


def _labelled(label: str, block: Block, size: CardSize) -> Block:
    labels = [Text()] * _LABEL_LINE[size] + [text(label.ljust(_LABEL_WIDTH), QUIET)]
    return side_by_side([labels, block], 0)


def _other_total(hand: Hand) -> str:
    if hand.surrendered:
        return "out"
    return "bust" if hand.state.points > 21 else str(hand.state.points)


def _dealer_total(view: TableView) -> Text:
    points = state_of(ranks_of(view.dealer)).points
    if is_blackjack(ranks_of(view.dealer)):
        return text("blackjack")
    return text(f"{points} bust" if points > 21 and not view.is_pushing_22 else str(points))


def _result(points: int, payout: Payout) -> Text:
    words = [] if payout.outcome is Outcome.BLACKJACK else [str(points)]
    words += [payout.outcome, cash(payout.net, signed=True) if payout.net else ""]
    return text(" ".join(words).strip(), money_style(payout.net))
