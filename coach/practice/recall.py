"""Recall: filling in the chart from memory, a row at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from coach.errors import CoachError
from coach.game.actions import ACTION_KEYS, Action, Situation, fits_shoe
from coach.game.cards import UPCARDS, rank_of_value
from coach.game.rules import Rules
from coach.learning.answer import AnswerContext, AnswerStamp, HandAnswer, RowAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.drills import DrillRequest, HandSelection, NoHandsError
from coach.practice.ports import Explanation, Notice, Response, RowPrompt, RowReply
from coach.practice.sitting import Sitting, new_id
from coach.strategy.chart import SECTIONS, Cell, Row, RowToRecall, hands_in, situation_in_cell
from coach.strategy.grading import Grade, Grader
from coach.strategy.table import Table


def rows_to_recall(
    table: Table, request: DrillRequest, selection: HandSelection
) -> list[RowToRecall]:
    """Return the chart rows for the player to fill in from memory, with the upcards to ask.

    They are the rows in which `selection` has a hand, against the upcards that both the drill and
    `request` allow. Rows for Free Bet hands or for a number of cards are asked only if no ordinary
    row is. A cell that the shoe has too few cards for, such as five aces at one deck, is left out.
    """
    chart = table.chart
    upcards: dict[Row, set[int]] = defaultdict(set)
    for drill, groups in selection.by_drill.items():
        wanted = set(drill.upcards) & set(request.upcards)
        for row in {group.item.cell.row for group in groups}:
            cells = (Cell(row, upcard) for upcard in wanted)
            asked = (cell for cell in cells if not drill.cells or cell in drill.cells)
            upcards[row] |= {
                cell.upcard for cell in asked if any(_possible_hands(table.rules, cell))
            }
    ordinary = [
        line
        for kind in SECTIONS
        for band in chart.rows_by_printed_line(kind)
        for line in _merge_like_rows(band, upcards)
    ]
    special = [line for row in chart.special_rows for line in _merge_like_rows([row], upcards)]
    if not (ordinary or special):
        raise NoHandsError("Insurance has no row on the chart to fill in.", "Choose another drill.")
    return ordinary or special


def _merge_like_rows(band: Sequence[Row], upcards: dict[Row, set[int]]) -> Iterable[RowToRecall]:
    """Merge adjacent rows that are asked against the same upcards, and yield a question for each.

    `band` is the rows that share a line on a printed card, such as hard 13 to 16. `upcards` gives
    those to ask for each row, and a row with none is left out.
    """
    for asked_upcards, alike in groupby(band, key=upcards.get):
        rows = list(alike)
        if asked_upcards:
            label = rows[0].label if len(rows) == 1 else f"{rows[0].label}-{rows[-1].label}"
            # The row nearest the middle of the section is graded on behalf of the others.
            is_at_the_top = band[0] == SECTIONS[band[0].kind][0]
            row = rows[-1] if is_at_the_top else rows[0]
            yield RowToRecall(
                label, row, tuple(upcard for upcard in UPCARDS if upcard in asked_upcards)
            )


@dataclass(frozen=True)
class RowExercise:
    """The question that fills in one row of the chart. Only each cell's first choice is asked."""

    grader: Grader
    rows: tuple[RowToRecall, ...]
    done: tuple[RowAnswer, ...]

    @property
    def prompt(self) -> RowPrompt:
        """What the front end shows to ask for the next row of the chart."""
        return RowPrompt(self.rows, self.done, self.grader.table)

    def hint(self) -> Notice:
        """Always raise `CoachError`: recall has no hints."""
        raise CoachError("Recall has no hints.")

    def accept(self, response: Response) -> RowReply:
        """Return the player's response, which is always a row of plays."""
        assert isinstance(response, RowReply)
        return response

    def grade(
        self, response: RowReply | None, stamp: AnswerStamp, context: AnswerContext
    ) -> RowAnswer:
        """Compare each play with the chart, and return the row's answer with its missed cells.

        `response` is never None, as there is no time limit. `stamp` (id, time and so on) and
        `context` (such as the drill) are copied into the answer.
        """
        assert response is not None  # recall has no time limit
        asked = self.prompt.row
        cells = [Cell(asked.row, upcard) for upcard in asked.upcards]
        plays = [self.grader.chart.plays(cell, self.grader.rules)[0] for cell in cells]
        misses = [
            self._missed_cell_answer(cell, play, chosen, stamp, context)
            for cell, play, chosen in zip(cells, plays, response.plays, strict=True)
            if chosen is not play
        ]
        upcards = " ".join(map(rank_of_value, asked.upcards))
        return RowAnswer(
            **stamp,
            skill=Skill.ROW,
            context=context,
            expected=_key_letters(plays),
            chosen=_key_letters(response.plays),
            result=Grade.WRONG if misses else Grade.CORRECT,
            shown=f"{asked.row.full_label} v {upcards}".lower().replace(",", "-").replace("+", ""),
            asked=asked,
            misses=tuple(misses),
        )

    def explain(self, answer: RowAnswer, learner: LearnerModel) -> Explanation:
        """Return an empty explanation: no reasons are given for a row."""
        return Explanation()

    def _missed_cell_answer(
        self, cell: Cell, play: Action, chosen: Action, stamp: AnswerStamp, context: AnswerContext
    ) -> HandAnswer:
        """Build a wrong answer on an example hand of a missed cell, so that later practice asks it.

        `play` is the chart's and `chosen` the player's. `stamp` and `context` are those of the
        whole row's answer. Nothing is logged here.
        """
        hand = _example_hand(self.grader, cell, play)
        is_allowed = chosen in hand.legal
        own_stamp: AnswerStamp = {**stamp, "id": new_id(), "ms": 0}
        return HandAnswer(
            **own_stamp,
            skill=Skill.CELL,
            context=context,
            situation=hand,
            expected=play,
            chosen=chosen if is_allowed else None,
            fallback=False,
            share=1.0,
            when=self.grader.chart.source_cell(cell).row.when,
            result=Grade.WRONG,
            cost=self.grader.grade(hand, chosen).cost if is_allowed else None,
        )


def _example_hand(grader: Grader, cell: Cell, play: Action) -> Situation:
    """Return a hand in the cell: if possible, one on which `play` is strictly the best."""
    hands = list(_possible_hands(grader.rules, cell))
    clear_cut = (hand for hand in hands if grader.play(hand) is play and grader.is_clear_cut(hand))
    return next(clear_cut, hands[0])


def _possible_hands(rules: Rules, cell: Cell) -> Iterable[Situation]:
    """Yield the hands in the cell that the shoe has enough cards for."""
    hands = (situation_in_cell(rules, cell, cards) for cards in hands_in(cell.row))
    return (hand for hand in hands if fits_shoe(rules.decks, hand.cards, hand.upcard, hand.hands))


def _key_letters(plays: Collection[Action]) -> str:
    """Spell the plays by the keys that make them, such as "hhsd"."""
    return "".join(ACTION_KEYS[play] for play in plays)


def run_recall(sitting: Sitting, grader: Grader, rows: Sequence[RowToRecall]) -> None:
    """Ask for each row in turn until the sitting is over."""
    while not sitting.is_over:
        sitting.ask(RowExercise(grader, tuple(rows), tuple(rows_answered(sitting))))


def rows_answered(sitting: Sitting) -> list[RowAnswer]:
    """Return the sitting's answers so far that filled in a row."""
    return [answer for answer in sitting.answers if isinstance(answer, RowAnswer)]
