"""Recall: filling in the chart from memory, a row at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from coach.errors import CoachError
from coach.game.actions import KEYS, Action, Situation, fits_shoe
from coach.game.cards import UPCARDS, rank_worth
from coach.game.rules import Rules
from coach.learning.answer import AnswerContext, AnswerStamp, HandAnswer, RowAnswer, Skill
from coach.learning.learner import LearnerModel
from coach.practice.drills import DrillRequest, HandSelection, NoHandsError
from coach.practice.ports import Explanation, Notice, Response, RowPrompt, RowReply
from coach.practice.sitting import Sitting, new_id
from coach.strategy.chart import SECTIONS, Cell, Row, RowToRecall, hands_in, posed
from coach.strategy.grading import Grade, Grader
from coach.strategy.table import Table


def rows_to_recall(
    table: Table, request: DrillRequest, selection: HandSelection
) -> list[RowToRecall]:
    """Each row in which a drill has a hand, against every upcard that was asked for.

    A table's special rows are asked only where there is no other. A cell that the shoe has too
    few cards for, such as five aces at one deck, is left out.
    """
    chart = table.chart
    upcards: dict[Row, set[int]] = defaultdict(set)
    for drill, groups in selection.by_drill.items():
        wanted = set(drill.upcards) & set(request.upcards)
        for row in {group.item.cell.row for group in groups}:
            cells = (Cell(row, upcard) for upcard in wanted)
            asked = (cell for cell in cells if not drill.cells or cell in drill.cells)
            upcards[row] |= {cell.upcard for cell in asked if any(_hands_in(table.rules, cell))}
    plain = [
        line
        for kind in SECTIONS
        for band in chart.rows_in_bands(kind)
        for line in _lines(band, upcards)
    ]
    special = [line for row in chart.special_rows for line in _lines([row], upcards)]
    if not (plain or special):
        raise NoHandsError("Insurance has no row on the chart to fill in.", "Choose another drill.")
    return plain or special


def _lines(band: Sequence[Row], upcards: dict[Row, set[int]]) -> Iterable[RowToRecall]:
    """Rows that share a line on a printed card share one here."""
    for asked, alike in groupby(band, key=upcards.get):
        rows = list(alike)
        if asked:
            label = rows[0].label if len(rows) == 1 else f"{rows[0].label}-{rows[-1].label}"
            # The row nearest the middle of the section speaks for the others.
            is_at_the_top = band[0] == SECTIONS[band[0].kind][0]
            row = rows[-1] if is_at_the_top else rows[0]
            yield RowToRecall(label, row, tuple(up for up in UPCARDS if up in asked))


@dataclass(frozen=True)
class RowExercise:
    """Only a cell's first choice is asked."""

    grader: Grader
    rows: tuple[RowToRecall, ...]
    done: tuple[RowAnswer, ...]

    @property
    def prompt(self) -> RowPrompt:
        return RowPrompt(self.rows, self.done, self.grader.table)

    def hint(self) -> Notice:
        raise CoachError("Recall has no hints.")

    def accept(self, response: Response) -> RowReply:
        assert isinstance(response, RowReply)
        return response

    def grade(
        self, response: RowReply | None, stamp: AnswerStamp, context: AnswerContext
    ) -> RowAnswer:
        assert response is not None  # recall has no time limit
        asked = self.prompt.row
        cells = [Cell(asked.row, upcard) for upcard in asked.upcards]
        plays = [self.grader.chart.plays(cell, self.grader.rules)[0] for cell in cells]
        misses = [
            self._miss(cell, play, chosen, stamp, context)
            for cell, play, chosen in zip(cells, plays, response.plays, strict=True)
            if chosen is not play
        ]
        upcards = " ".join(map(rank_worth, asked.upcards))
        return RowAnswer(
            **stamp,
            skill=Skill.ROW,
            context=context,
            expected=_letters(plays),
            chosen=_letters(response.plays),
            result=Grade.WRONG if misses else Grade.CORRECT,
            shown=f"{asked.row.spelled} v {upcards}".lower().replace(",", "-").replace("+", ""),
            asked=asked,
            misses=tuple(misses),
        )

    def explain(self, answer: RowAnswer, learner: LearnerModel) -> Explanation:
        return Explanation()

    def _miss(
        self, cell: Cell, play: Action, chosen: Action, stamp: AnswerStamp, context: AnswerContext
    ) -> HandAnswer:
        """A missed cell is kept as a miss on one of its hands, so that practice brings it up."""
        hand = _hand_for(self.grader, cell, play)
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
            when=self.grader.chart.source(cell).row.when,
            result=Grade.WRONG,
            cost=self.grader.grade(hand, chosen).cost if is_allowed else None,
        )


def _hand_for(grader: Grader, cell: Cell, play: Action) -> Situation:
    """One on which the cell's play is strictly the best, if there is any."""
    hands = list(_hands_in(grader.rules, cell))
    telling = (hand for hand in hands if grader.play(hand) is play and grader.is_clear_cut(hand))
    return next(telling, hands[0])


def _hands_in(rules: Rules, cell: Cell) -> Iterable[Situation]:
    """Those that the shoe has the cards for."""
    hands = (posed(rules, cell, cards) for cards in hands_in(cell.row))
    return (hand for hand in hands if fits_shoe(rules.decks, hand.cards, hand.upcard, hand.hands))


def _letters(plays: Collection[Action]) -> str:
    return "".join(KEYS[play] for play in plays)


def run_recall(sitting: Sitting, grader: Grader, rows: Sequence[RowToRecall]) -> None:
    while not sitting.over:
        sitting.ask(RowExercise(grader, tuple(rows), tuple(rows_answered(sitting))))


def rows_answered(sitting: Sitting) -> list[RowAnswer]:
    return [answer for answer in sitting.answers if isinstance(answer, RowAnswer)]
