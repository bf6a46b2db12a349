"""A drill on one of the counts: what to ask next, given how the player has done."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from coach.counting.model.system import CountingSystem, tray_tolerance, true_count
from coach.counting.training.count_exercise import CountExercise, running_exercise
from coach.counting.training.progress import CardGrouping, grouping_after, paces
from coach.game.cards import Card, ranks_of, state_of
from coach.game.shoe import Shoe
from coach.learning.answer import Skill
from coach.learning.stats import CountAttempt
from coach.practice.ports import DecksLeftPrompt, Page, RunningCountPrompt, Tray, TrueCountPrompt
from coach.practice.sitting import Sitting
from coach.strategy.prose import signed

_GROUPS = {
    CardGrouping.SINGLES: 10,
    CardGrouping.PAIRS: 7,
    CardGrouping.HANDS: 5,
    CardGrouping.DECK: 25,  # it lacks two cards, or the count would be 0
}
_INTRODUCTIONS = {
    CardGrouping.SINGLES: (
        "Cards go by one at a time. Add up their tags, from 0. The pace follows how you do."
    ),
    CardGrouping.PAIRS: "Now in pairs. A high card and a low one often cancel.",
    CardGrouping.HANDS: "Now whole hands, as you see them at a table.",
    CardGrouping.DECK: "A deck, less two cards, against the clock. Press space for each pair.",
}
_DEEPEST = 0.85  # of the shoe


@dataclass(frozen=True)
class CountDrill:
    skill: Skill
    system: CountingSystem
    decks: int
    earlier: Sequence[CountAttempt]
    rng: Random
    timed: bool  # which cards shown all at once are not
    whole_deck: bool

    @property
    def heading(self) -> tuple[str, str]:
        """The title, and the line under it."""
        return {
            Skill.RUNNING: ("Running count", self.system.title),
            Skill.DECKS: ("Discard tray", "A full tray would be the whole shoe"),
            Skill.TRUE: ("True count", "Running count per deck left, rounded down"),
        }[self.skill]

    def attempts(self, sitting: Sitting) -> list[CountAttempt]:
        now = (
            CountAttempt(a.context.grouping, a.right and not a.hinted, a.ms)
            for a in sitting.answers
        )
        return [*self.earlier, *now]

    def pose(self, sitting: Sitting) -> CountExercise:
        if self.skill is Skill.RUNNING:
            return self._running_count(sitting)
        return self._decks_left() if self.skill is Skill.DECKS else self._true_count()

    def _running_count(self, sitting: Sitting) -> CountExercise:
        attempts, system = self.attempts(sitting), self.system
        grouping = CardGrouping.DECK if self.whole_deck else grouping_after(attempts)
        if self.timed and (not sitting.answers or grouping != attempts[-1].grouping):
            sitting.read(Page("Get ready", [_INTRODUCTIONS[grouping], f"{system.in_words()}."]))
        shoe = Shoe(1, self.rng)
        groups = tuple(_group(grouping, shoe) for _ in range(_GROUPS[grouping]))
        running = sum(system.sum_of(ranks_of(group)) for group in groups)
        prompt = RunningCountPrompt(
            groups, None if grouping is CardGrouping.DECK else paces(attempts)[-1]
        )
        return running_exercise(system, prompt, running, grouping if self.timed else None)

    def _decks_left(self) -> CountExercise:
        decks, tolerance = self.decks, tray_tolerance(self.decks)
        discards = self.rng.randint(5 * decks, round(_DEEPEST * 52 * decks))
        return CountExercise(
            skill=Skill.DECKS,
            system=self.system,
            prompt=DecksLeftPrompt(Tray(discards, decks)),
            expected=decks - discards / 52,
            tolerance=tolerance,
            shown=f"{discards} of {52 * decks}",
            help=f"The empty part is what is left. Half the tray is {decks / 2:g}.",
            why=f"The tray holds {discards / 52:.1f} of {decks}. Within {tolerance:g} is right.",
        )

    def _true_count(self) -> CountExercise:
        step = tray_tolerance(self.decks)
        left = step * self.rng.randint(2, round(self.decks / step) - 1)
        # A count needs cards to have been dealt, as well as cards to be left.
        reach = min(left, 2 * (self.decks - left)) * self.system.true_counts[-1]
        running = self.system.step * round(reach * self.rng.uniform(-0.4, 0.7) / self.system.step)
        division = f"{signed(running)} / {left:g} is {round(running / left, 2):+g}"
        return CountExercise(
            skill=Skill.TRUE,
            system=self.system,
            prompt=TrueCountPrompt(running, left),
            expected=true_count(running, 52 * left),
            shown=f"running {running:g} decks {left:g}",
            help="Divide by the decks left, and round down: -0.5 is -1.",
            why=f"{division}. Always round down.",
        )


def _group(grouping: CardGrouping, shoe: Shoe) -> tuple[Card, ...]:
    cards = [shoe.draw() for _ in range(1 if grouping is CardGrouping.SINGLES else 2)]
    while grouping is CardGrouping.HANDS and state_of(ranks_of(cards)).points < 17:
        cards.append(shoe.draw())
    return tuple(cards)
