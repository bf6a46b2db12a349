"""Stand-ins for the player, the clock and the log, and short ways to name things."""

import atexit
import json
import os
import shutil
import tempfile
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from random import Random

from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import build_counting_strategy
from coach.app.solutions import grader_for, survey_for
from coach.app.tables.finding import find_table
from coach.app.tables.look_up import look_up_hand
from coach.errors import CoachError
from coach.game.actions import Action, situation_at
from coach.game.round import Round
from coach.game.rule_checks import make_rules
from coach.game.rulebook import RULES_BY_KEY
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.learning.answer import Mode
from coach.learning.learner import LearnerModel
from coach.learning.survey import survey_decisions
from coach.notation.cards import parse_ranks
from coach.notation.replies import parse_reply
from coach.notation.rule_values import parse_rule_value
from coach.practice import quiz
from coach.practice.ports import HandPrompt
from coach.practice.sitting import Sitting, SittingOptions
from coach.ui.reports.hand import hand_report
from tests.launch import home_for_tests, shared_cache

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
REFERENCES = sorted(path.stem for path in (DATA / "reference").glob("*.json"))
SHIPPED = sorted(path.stem for path in (ROOT / "charts").iterdir())


def _shared_cache():
    """One for a whole run, its workers included, so that each table is solved only once."""
    if "COACH_TEST_CACHE" not in os.environ:
        os.environ["COACH_TEST_CACHE"] = folder = tempfile.mkdtemp(prefix="coach-cache-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return shared_cache()


CACHE = _shared_cache()
CHANCE = Random()  # seeded afresh for each test


def here(**more):
    """The home that COACH_HOME names, as a new launch would find it."""
    return replace(home_for_tests(CACHE, CHANCE), **more)


def load(name):
    return json.loads((DATA / f"{name}.json").read_text())


def best_edge(rules):
    """By the second solver, for the best play of the exact cards. A chart's is a little higher."""
    (edge,) = (t["house_edge"] for t in load("rare-rules") if rules_from(t["rules"]) == rules)
    return edge


def rules_from(values):
    return make_rules(
        {key: parse_rule_value(RULES_BY_KEY[key], str(value)) for key, value in values.items()}
    )


def grader_at(table="online"):
    return grader_for(here(), find_table(here(), table))


def surveyed(grader):
    return survey_for(here(), grader)


def no_waiting(label):
    return nullcontext(lambda share: None)


def counting_for(table, **method):
    return build_counting_strategy(
        here(), find_table(here(), table), CountingChoices(**method), no_waiting
    )


def explained(question, table="online", hands=1, *, free=False, played=None):
    """What `coach hand` says, less the rule changes, for which it solves a dozen other tables."""
    found = look_up_hand(
        here(), find_table(here(), table), None, [question], hands, played, free=free
    )
    lines = hand_report(found, 10_00, table_chosen=True)
    return " ".join(" ".join(line.plain for line in lines).split())


def hand(rules, text, hands=1, **more):
    """`hand(rules, "A,7 v 9")`."""
    cards, upcard = text.split(" v ")
    return situation_at(rules, parse_ranks(cards), upcard, hands, **more)


def stacked_shoe(rules, cards, rng=None):
    shoe = Shoe(rules.decks, rng or Random(0))
    shoe.stack([shoe.take((rank,)) for rank in parse_ranks(cards)])
    return shoe


def random_rules(rng, *, rare=False):
    choices = {
        "decks": [1, 1, 2, 4, 6, 8],
        "blackjack_pays": ["3:2", "6:5", "7:5", "1:1"],
        "hole_card": ["peek", "peek-ace", "enhc", "obo"],
        "double_on": ["any", "any", "any", "8-11", "9-11", "10-11", "11"],
        "max_hands": [2, 3, 4],
        "surrender": ["none", "late", "early", "early-except-ace"],
        "penetration": [0, 0.5, 0.75, 1],
    }
    flags = "dealer_hits_soft_17 double_after_split double_for_less resplit_aces hit_split_aces"
    choices |= {key: ["yes", "no"] for key in (*flags.split(), "double_split_aces")}
    if rare:
        choices["hole_card"] += ["peek", "obbo", "bb+1", "bb+1"]
        choices["double_on"] += ["hard"]
        choices |= {"charlie": ["none", "none", "none", 5, 6, 7], "free_bets": ["yes"] * 4 + ["no"]}
        choices |= {key: ["yes", "no", "no"] for key in ("double_after_hit", "dealer_22_pushes")}
    while True:
        try:
            return rules_from({key: rng.choice(values) for key, values in choices.items()})
        except CoachError:
            continue


class FakeClock:
    def __init__(self, time=datetime(2026, 3, 2, 9, tzinfo=UTC)):
        self.time = time
        self.elapsed = 0.0

    def now(self):
        return self.time

    def seconds(self):
        return self.elapsed


class NoLog:
    def add(self, answer):
        pass

    def undo(self, answer, at):
        pass


class Player:
    """A front end that types a function of the hand, and keeps what it is told."""

    def __init__(self, play, on_miss=lambda hand: None, bet=lambda prompt: ""):
        self.play, self.on_miss, self.bet = play, on_miss, bet
        self.prompts, self.feedback, self.events = [], [], []

    def ask(self, prompt, progress, seconds):
        self.prompts.append(prompt)
        is_hand = isinstance(prompt, HandPrompt)
        return parse_reply(prompt, self.play(prompt.situation) if is_hand else self.bet(prompt))

    def answered(self, feedback):
        self.feedback.append(feedback)
        if feedback and not feedback.answer.right and feedback.answer.skill.is_decision:
            self.on_miss(feedback.answer.situation)

    def tell(self, event):
        self.events.append(event)


class FakeStage:
    """Seats a player at every sitting, keeps the news, and has no screens between them."""

    on_screen = True

    def __init__(self, player):
        self.player, self.news = player, []
        self.show = self.warn = self.news.append
        self.advise = lambda *sentences: self.news.extend(sentences)

    def front_end(self, table, title, plan):
        return nullcontext(self.player)

    waiting = staticmethod(no_waiting)
    full_screen = nullcontext


def sit(grader, player, *, learner=None, log=None, clock=None, mode=Mode.DRILL, **plan):
    clock = clock or FakeClock()
    learner = learner or LearnerModel(survey_decisions([]), {}, clock.now().toordinal())
    return Sitting(
        SittingOptions(mode, **plan), grader.table.key, learner, player, log or NoLog(), clock
    )


def quizzed(grader, player, source, rng, **options):
    """The answers that the player gives to hands from this source."""
    sitting = sit(grader, player, **options)
    quiz.run_quiz(sitting, quiz.as_exercises(grader, source, rng))
    return sitting.hands


@cache
def reference_chart(name):
    """As `coach chart --json` spells it."""
    chart = load(f"reference/{name}")["chart"]
    return {
        kind: {row: cells.split() for row, cells in rows.items()} for kind, rows in chart.items()
    }


def chart_in(document):
    return {kind: document[kind] for kind in ("hard", "soft", "pairs")}


def points(cards):
    """A second way to total a hand: the best of every way to count its aces."""
    low = sum(1 if card == "A" else 10 if card in "JQK" else int(card) for card in cards)
    best = max(
        (low + 10 * n for n in range(cards.count("A") + 1) if low + 10 * n <= 21), default=low
    )
    return best, best != low


def value_of(rank):
    return "10" if rank in "JQK" else rank


def by_the_book(name="online"):
    """A JSON player that reads the reference chart, sharing no code with the grader."""
    chart = reference_chart(name)
    actions = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}

    def reply(line):
        if line["type"] == "bet":
            return "10"
        if "decline" in line["legal"]:
            return "decline"
        total, soft = points(line["cards"])
        if "split" in line["legal"]:
            row = chart["pairs"][value_of(line["cards"][0])]
        else:
            row = chart["soft" if soft else "hard"][str(total)]
        code = row[[*map(str, range(2, 11)), "A"].index(value_of(line["upcard"]))]
        return next((actions[c] for c in code.lower() if actions[c] in line["legal"]), "stand")

    return reply


def always_stand(line):
    return "10" if line["type"] == "bet" else "stand" if "stand" in line["legal"] else "insure"


def assert_refused(ran, *mentions, status=2):
    assert ran.status == status
    assert 1 <= len(ran.err.splitlines()) <= 2
    for mention in mentions:
        assert mention in ran.err


def play_by_chart(round_, player):
    """`player` is a grader or a solution."""
    while round_.situation:
        round_.apply(Move(player.play(round_.situation)))
    return round_.settlement.net / round_.bet


def play_opening(rules, player, situation, rounds, rng):
    """Nets from playing these opening cards by the chart, a fresh shoe each time."""
    first, second = situation.cards
    shoe, nets = Shoe(rules.decks, rng), []
    while len(nets) < rounds:
        shoe.stack([shoe.take((rank,)) for rank in (first, situation.upcard, second)])
        round_ = Round(rules, shoe, 100)
        if round_.situation and round_.situation.is_insurance:
            round_.apply(Move(Action.DECLINE))
        if round_.situation:  # a peek table's values assume that the dealer has no blackjack
            nets.append(play_by_chart(round_, player))
        shoe.clear_table(0)
    return nets


def amounts_in(document):
    """A counter's bets in dollars, from the lowest count up."""
    return [float(bet["amount"]) for bet in document["bets"]]
