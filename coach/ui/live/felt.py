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
    flow_blocks,
    glyphs_or_ascii,
    money_style,
    side_by_side,
    text,
    width_of,
)
from coach.ui.live.cards import CardSize, draw_cards
from coach.ui.live.tray import STACK_WIDTH, tray_line, tray_stack
from coach.ui.phrases import hand_kind
from coach.ui.terminal.parts import centre_block, indent_block

_LABEL_WIDTH = 8
# The line of a drawing of cards beside which its label, such as "Dealer", is written.
_LABEL_LINE = {CardSize.LARGE: 3, CardSize.USUAL: 1, CardSize.ONE_LINE: 0}
_GAP = 2  # columns between two seats, and before the tray
# The minimum and the preferred width of another player's seat, in columns.
_SEAT_WIDTHS = {CardSize.LARGE: (34, 42), CardSize.USUAL: (17, 20), CardSize.ONE_LINE: (22, 24)}


class FeltScale(NamedTuple):
    """How large each part of the picture is drawn."""

    cards: CardSize  # the dealer's and the player's
    others: CardSize  # the other players' cards
    is_tray_upright: bool  # if not, the discard tray is drawn on one line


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
    """The sizes at which the table could be drawn, the largest first.

    Large cards are left out unless the window `is_large`. `has_others` and `has_tray` say whether
    there are other players and a discard tray to draw. Without them, sizes that would look the same
    are listed once.
    """
    scales = []
    for cards, others, is_tray_upright in _SCALES:
        if cards is CardSize.LARGE and not is_large:
            continue
        scale = FeltScale(cards, others if has_others else cards, is_tray_upright and has_tray)
        if scale not in scales:
            scales.append(scale)
    return scales


class Felt(NamedTuple):
    """Draws a blackjack table: the cards on it, with or without totals, bets and a discard tray."""

    view: TableView
    tray: Tray | None
    shows_totals: bool
    shows_bets: bool
    marks_decks: bool  # whether the tray has a mark at each whole deck

    def lines(self, width: int, scale: FeltScale) -> Block:
        """Draw the table. The lines are wider than `width` if this scale is too large for it."""
        if self.tray is None:
            return self._draw_all_hands(width, width, scale)
        if not scale.is_tray_upright:
            return centre_block([tray_line(self.tray)], width) + self._draw_all_hands(
                width, width, scale
            )
        max_width = width - STACK_WIDTH - _GAP
        hands = self._draw_all_hands(width, max_width, scale)
        gap = max(max_width - width_of(hands), 0) + _GAP
        return side_by_side([hands, tray_stack(self.tray, marked=self.marks_decks)], gap)

    def _draw_all_hands(self, width: int, max_width: int, scale: FeltScale) -> Block:
        """Draw everyone's cards: the dealer's, then any other players', then the player's own.

        A two-card hand is centred in `width`. Longer hands stay within `max_width` if they can.
        """
        dealer = _add_label("Dealer", self._draw_dealer(scale.cards), scale.cards)
        player = _add_label(
            "You", self._draw_player_hands(max_width - _LABEL_WIDTH, scale.cards), scale.cards
        )
        centred_margin = _start_of_two_cards(width, scale.cards) - _LABEL_WIDTH
        margin = max(0, min(centred_margin, max_width - width_of(dealer + player)))
        others = self._draw_other_players(width, max_width, scale.others)
        if others and _fits_one_seat_only(max_width, scale.others):
            margin = 0  # so everyone is in one column
        if others and scale.others is CardSize.LARGE:
            others = [Text(), *others, Text()]
        lines = [*indent_block(dealer, margin), *others, *indent_block(player, margin)]
        if self.shows_bets:
            # A page that is too tall drops its empty lines. A space keeps the ones that cards
            # are about to be dealt onto.
            return [line or text(" ") for line in lines]
        return lines

    def _draw_dealer(self, size: CardSize) -> Block:
        """Draw the dealer's cards, including any that is face down.

        Their total is beside them once the round is settled, or sooner if totals are turned on and
        more than one card is face up.
        """
        view = self.view
        cards = draw_cards([*view.dealer, None] if view.face_down else view.dealer, size)
        shows_total = view.settlement or (self.shows_totals and len(view.dealer) > 1)
        if not shows_total:
            return cards
        total = [Text()] * (len(cards) // 2) + [_dealer_total(view)]
        return side_by_side([cards, total], 1)

    def _draw_player_hands(self, max_width: int, size: CardSize) -> Block:
        """Draw the player's hands with their captions, dimming any that is not being played now."""
        view = self.view
        is_compact = size is CardSize.ONE_LINE
        if not view.hands:
            return draw_cards((), size) if is_compact else [*draw_cards((), size), Text()]
        is_one_being_played = not view.settlement and view.active < len(view.hands)
        hands = []
        for number, hand in enumerate(view.hands):
            is_faded = is_one_being_played and number != view.active
            cards = draw_cards(hand.cards, size, faded=is_faded)
            caption = self._caption(number)
            hands.append(side_by_side([cards, [caption]], 1) if is_compact else [*cards, caption])
        width = 0 if is_compact else max_width  # a width of 0 puts each hand on a line of its own
        return flow_blocks(hands, width, gap=2, spaced=False)

    def _caption(self, hand_index: int) -> Text:
        """The caption for one of the player's hands: its total and bet, or its final result."""
        view = self.view
        hand = view.hands[hand_index]
        total = hand.state
        if view.settlement:
            return _result_caption(total.points, view.settlement.payouts[hand_index])
        is_pointed_at = hand_index == view.active and len(view.hands) > 1
        words = [glyphs_or_ascii("▸")] if is_pointed_at else []
        if self.shows_totals and len(hand.cards) > 1:
            description = (
                "blackjack" if view.is_natural(hand_index) else hand_kind(ranks_of(hand.cards))
            )
            words.append(f"{total.points} bust" if total.points > 21 else description)
        if self.shows_bets:
            stakes = [cash(hand.stake - hand.free)] if hand.stake > hand.free else []
            if hand.free:
                stakes.append("free")
            words.append("+".join(stakes))
        return text(" ".join(words), f"bold {ACCENT}" if is_pointed_at else QUIET)

    def _draw_other_players(self, width: int, max_width: int, size: CardSize) -> Block:
        """Draw the other players' seats, in rows of as many as fit in `max_width`."""
        seats = [
            self._draw_seat(number, hands, size) for number, hands in enumerate(self.view.others, 1)
        ]
        if not seats:
            return []
        if _fits_one_seat_only(max_width, size):
            return [line for seat in seats for line in seat]
        min_seat_width, preferred_seat_width = _SEAT_WIDTHS[size]
        rows = ceil(len(seats) / (max_width // min_seat_width))
        per_row = ceil(len(seats) / rows)
        step = min(preferred_seat_width, max_width // per_row)
        centred_start = _start_of_two_cards(width, size) - (per_row - 1) * step // 2
        first_column = max(0, min(centred_start, max_width - per_row * step))
        columns = range(first_column, first_column + per_row * step, step)
        lines = []
        for start in range(0, len(seats), per_row):
            lines += _draw_row_of_seats(seats[start : start + per_row], columns, max_width)
        return lines

    def _draw_seat(self, number: int, hands: Sequence[Hand], size: CardSize) -> Block:
        """Draw another player's hands, labelled with their seat number and any totals."""
        drawings = [draw_cards(hand.cards, size, faded=hand.surrendered) for hand in hands]
        cards = side_by_side(drawings or [draw_cards((), size)], 1)
        name = f"Seat {number}"
        if size is CardSize.ONE_LINE:
            return _add_label(name, cards, size)
        if self.shows_totals and hands and len(hands[0].cards) > 1:
            totals = [_other_player_total(hand) for hand in hands if len(hand.cards) > 1]
            name += f": {', '.join(totals)}"
        return [*cards, text(name, QUIET)]


def _fits_one_seat_only(max_width: int, size: CardSize) -> bool:
    """Whether `max_width` is too narrow for two other players' seats side by side."""
    min_seat_width, _ = _SEAT_WIDTHS[size]
    return max_width < 2 * min_seat_width


def _start_of_two_cards(width: int, size: CardSize) -> int:
    """The column at which a two-card hand starts, when it is centred in `width`."""
    return (width - width_of(draw_cards([None, None], size))) // 2


def _draw_row_of_seats(seats: Sequence[Block], columns: Sequence[int], max_width: int) -> Block:
    """Draw seats side by side, each at its column unless a long hand makes it move over."""
    # Push seats to the right until none overlaps, and then back to the left until the last fits.
    starts = []
    end = 0
    for seat, column in zip(seats, columns, strict=False):
        starts.append(max(column, end))
        end = starts[-1] + width_of(seat) + _GAP
    end = max_width
    for number in reversed(range(len(seats))):
        starts[number] = min(starts[number], end - width_of(seats[number]))
        end = starts[number] - _GAP
    overflow = max(-starts[0], 0)
    row: Block = []
    for seat, start in zip(seats, starts, strict=True):
        row = side_by_side([row, seat], start + overflow - width_of(row))
    return row


def _add_label(label: str, block: Block, size: CardSize) -> Block:
    """Put a label such as `Dealer` to the left of a drawing of cards."""
    labels = [Text()] * _LABEL_LINE[size] + [text(label.ljust(_LABEL_WIDTH), QUIET)]
    return side_by_side([labels, block], 0)


def _other_player_total(hand: Hand) -> str:
    """Another player's total as it is shown: the points, `bust`, or `gave up` by surrender."""
    if hand.surrendered:
        return "gave up"
    return "bust" if hand.state.points > 21 else str(hand.state.points)


def _dealer_total(view: TableView) -> Text:
    """The dealer's total as it is shown: `19`, `24 bust` or `blackjack`."""
    points = state_of(ranks_of(view.dealer)).points
    if is_blackjack(ranks_of(view.dealer)):
        return text("blackjack")
    return text(f"{points} bust" if points > 21 and not view.is_pushing_22 else str(points))


def _result_caption(points: int, payout: Payout) -> Text:
    """A settled hand's total, outcome and money won or lost, in green or red."""
    words = [] if payout.outcome is Outcome.BLACKJACK else [str(points)]
    words.append(payout.outcome)
    if payout.net:
        words.append(cash(payout.net, signed=True))
    return text(" ".join(words), money_style(payout.net))
