"""The drills on the running count, the decks left and the true count."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from coach.counting.model.system import CountingSystem, tray_tolerance, true_count
from coach.counting.training.count_exercise import CountExercise, running_count_exercise
from coach.counting.training.progress import CardGrouping, card_paces, grouping_after
from coach.game.cards import Card, ranks_of, state_of
from coach.game.shoe import Shoe
from coach.learning.answer import Skill
from coach.learning.stats import CountAttempt
from coach.practice.ports import DecksLeftPrompt, Page, RunningCountPrompt, Tray, TrueCountPrompt
from coach.practice.sitting import Sitting
from coach.strategy.prose import format_signed, plural

# How many cards, pairs or hands go by in one question.
_GROUPS_PER_QUESTION = {
    CardGrouping.SINGLES: 10,
    CardGrouping.PAIRS: 7,
    CardGrouping.HANDS: 5,
    CardGrouping.DECK: 25,  # two cards short, or a balanced count would always end at 0
}
_INTRODUCTIONS = {
    CardGrouping.SINGLES: (
        "To count cards, you add a number for each card that you see, starting from 0. The cards "
        "go by one at a time, and get faster as you improve."
    ),
    CardGrouping.PAIRS: "Now in pairs. A high card and a low one often cancel.",
    CardGrouping.HANDS: "Now whole hands, as you see them at a table.",
    CardGrouping.DECK: (
        "Count a whole deck, less two cards, as fast as you can. Press space for each pair."
    ),
}
_DEEPEST = 0.85  # the most of the shoe that the discard tray is shown holding


@dataclass(frozen=True)
class CountDrill:
    """Makes the questions for a drill on the running count, the decks left or the true count."""

    skill: Skill
    system: CountingSystem
    decks: int
    earlier: Sequence[CountAttempt]  # from past runs of this drill
    rng: Random
    timed: bool  # cards go by against the clock, and are not shown all at once
    whole_deck: bool  # always count down a deck, in place of taking the groupings in turn

    @property
    def heading(self) -> tuple[str, str]:
        """The title, and the line under it."""
        return {
            Skill.RUNNING: (
                "Counting: running count",
                f"Add up what each card counts in {self.system.title}",
            ),
            Skill.DECKS: (
                "Counting: decks left",
                "The tray holds the used cards. If full, it would be the whole shoe",
            ),
            Skill.TRUE: (
                "Counting: true count",
                "The running count divided by the decks left, rounded down",
            ),
        }[self.skill]

    def attempts(self, sitting: Sitting) -> list[CountAttempt]:
        """All the player's attempts at this drill: the earlier ones, then this run's.

        An answer that needed a hint counts as wrong.
        """
        in_this_run = (
            CountAttempt(answer.context.grouping, answer.right and not answer.hinted, answer.ms)
            for answer in sitting.answers
        )
        return [*self.earlier, *in_this_run]

    def next_exercise(self, sitting: Sitting) -> CountExercise:
        """Make the next question on this drill's skill: running count, decks left or true count.

        `sitting` is the run in progress, whose answers set how a running count's cards are shown.
        """
        if self.skill is Skill.RUNNING:
            return self._running_count_question(sitting)
        return (
            self._decks_left_question()
            if self.skill is Skill.DECKS
            else self._true_count_question()
        )

    def _running_count_question(self, sitting: Sitting) -> CountExercise:
        """Deal cards to be counted, in a grouping and at a pace that follow the player's results.

        In a timed drill, a page to read comes first at the start and whenever the grouping changes.
        """
        attempts = self.attempts(sitting)
        system = self.system
        grouping = CardGrouping.DECK if self.whole_deck else grouping_after(attempts)
        if self.timed and (not sitting.answers or grouping != attempts[-1].grouping):
            sitting.read(Page("Get ready", [_INTRODUCTIONS[grouping], f"{system.in_words()}."]))
        shoe = Shoe(1, self.rng)
        groups = tuple(_draw_group(grouping, shoe) for _ in range(_GROUPS_PER_QUESTION[grouping]))
        running = sum(system.sum_of_tags(ranks_of(group)) for group in groups)
        seconds_a_card = None if grouping is CardGrouping.DECK else card_paces(attempts)[-1]
        prompt = RunningCountPrompt(groups, seconds_a_card)
        return running_count_exercise(system, prompt, running, grouping if self.timed else None)

    def _decks_left_question(self) -> CountExercise:
        """A question that shows a randomly filled discard tray, and asks for the decks left."""
        decks = self.decks
        tolerance = tray_tolerance(decks)
        discards = self.rng.randint(5 * decks, round(_DEEPEST * 52 * decks))
        return CountExercise(
            skill=Skill.DECKS,
            system=self.system,
            prompt=DecksLeftPrompt(Tray(discards, decks)),
            expected=decks - discards / 52,
            tolerance=tolerance,
            shown=f"{discards} of {52 * decks}",
            help=(
                f"The empty part of the tray is what is left. Half of the tray is {decks / 2:g} "
                f"of {decks}."
            ),
            why=(
                f"The tray holds {discards / 52:.1f} of {plural(decks, 'deck')}. An answer within "
                f"{tolerance:g} is right."
            ),
        )

    def _true_count_question(self) -> CountExercise:
        """A question that gives a running count and the decks left, and asks for the true count."""
        step = tray_tolerance(self.decks)
        decks_left = step * self.rng.randint(2, round(self.decks / step) - 1)
        # A large running count is plausible only with many cards dealt, and many still left.
        reach = min(decks_left, 2 * (self.decks - decks_left)) * self.system.true_counts[-1]
        unrounded = reach * self.rng.uniform(-0.4, 0.7)
        running = self.system.step * round(unrounded / self.system.step)
        division = (
            f"{format_signed(running)} / {decks_left:g} is {round(running / decks_left, 2):+g}"
        )
        return CountExercise(
            skill=Skill.TRUE,
            system=self.system,
            prompt=TrueCountPrompt(running, decks_left),
            expected=true_count(running, 52 * decks_left),
            shown=f"running {running:g} decks {decks_left:g}",
            help="Divide by the decks left, and round down: -0.5 is -1.",
            why=f"{division}. Always round down.",
        )


def _draw_group(grouping: CardGrouping, shoe: Shoe) -> tuple[Card, ...]:
    """Draw the cards that are shown together: one, a pair, or a hand drawn to 17 or more."""
    cards = [shoe.draw() for _ in range(1 if grouping is CardGrouping.SINGLES else 2)]
    while grouping is CardGrouping.HANDS and state_of(ranks_of(cards)).points < 17:
        cards.append(shoe.draw())
    return tuple(cards)
