"""A simulated counter, who has only the JSON to go by."""

from functools import cache
from math import floor
from random import Random

from tests.helpers import points, value_of

UPCARDS = [*map(str, range(2, 11)), "A"]
ACTIONS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
RAMP = ("--ramp", "1,4,8,12")
SYSTEMS = {  # as published, for A, 2 to 9 and ten
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
}


def tags_of(system):
    *tags, ten = SYSTEMS[system]
    return dict(zip("A23456789", tags, strict=True)) | dict.fromkeys(["10", *"JQK"], ten)


class Counter:
    """Counts just the cards reported as seen, and plays by the charts that coach prints."""

    def __init__(self, coach, table, off=0, tray_error=0.0, system="hi-lo", bets=RAMP, drops=0.0):
        self.coach, self.off, self.tray_error, self.drops = coach, off, tray_error, drops
        self.table, self.options = table, ("-t", table, "--system", system, *bets)
        self.plan = coach("chart", "--indices", *self.options, "--json").json
        flag = "--true-count" if self.plan["balanced"] else "--running-count"
        self.chart_at = cache(lambda n: coach("chart", flag, n, *self.options, "--json").json)
        self.decks, self.tags = self.chart_at(0)["rules"]["decks"], tags_of(system)
        self.running, self.seen, self.rng = self.plan["start"], 0, Random(0)

    def hears(self, line):
        if line["type"] == "shuffle":
            self.running, self.seen = self.plan["start"], 0
        elif line["type"] == "seen":
            kept = [card for card in line["cards"] if self.rng.random() >= self.drops]
            self.running += sum(self.tags[card] for card in kept)
            self.seen += len(line["cards"])

    def bet(self, count):
        bets = self.plan["bets"]
        bet = ([bet for bet in bets if bet["from"] <= count] or bets[:1])[-1]
        return "2x" * (bet["hands"] == 2) + bet["amount"].removesuffix(".00")

    def __call__(self, line):
        count = running = self.running + self.off
        if self.plan["balanced"]:
            count = floor(52 * running / (52 * (self.decks + self.tray_error) - self.seen))
        if line["type"] == "count":
            return str(running)
        if line["type"] == "bet":
            return self.bet(count)
        if "true_count" in line:  # it is given, as at the end of a counting exam
            count = line.get("running_count", line["true_count"])
        return self.decide(line, count)

    def decide(self, line, count):
        # The chart is the same from one index to the next.
        turns = sorted(play["index"] for play in self.plan["indices"] if play["in_use"])
        chart = self.chart_at(max([turns[0] - 1, *(turn for turn in turns if turn <= count)]))
        if "insure" in line["legal"]:
            return "insure" if chart["insure"] else "decline"
        total, soft = points(line["cards"])
        row = chart["soft" if soft else "hard"][str(total)]
        if "split" in line["legal"]:
            row = chart["pairs"][value_of(line["cards"][0])]
        code = row[UPCARDS.index(value_of(line["upcard"]))].lower()
        return next(ACTIONS[c] for c in code if ACTIONS[c] in line["legal"])

    def play(self, *options):
        return self.sit("play", "--bankroll", 10**6, *options)

    def sit(self, command, *options):
        self.hears({"type": "shuffle"})
        return self.coach(command, "--counting", *self.options, "--json", *options, replies=self)


class Mistaken(Counter):
    """Perfect, but for one index: played as off the top, or else the wrong way round."""

    def __init__(self, coach, table, rank, *, reverses, **how):
        super().__init__(coach, table, **how)
        self.index = [play for play in self.plan["indices"] if play["in_use"]][rank]
        self.reverses = reverses
        self.basic = coach("chart", "-t", table, "--json").json

    def decide(self, line, count):
        index, right = self.index, super().decide(line, count)
        plays = index["at_or_above"], index["below"]
        if not (self.is_its_hand(line) and right in plays and set(plays) <= set(line["legal"])):
            return right
        if self.reverses:
            return plays[right == plays[0]]
        if index["section"] == "insurance":
            return "decline"
        code = self.basic[index["section"]][index["row"]][UPCARDS.index(index["upcard"])]
        return next((ACTIONS[c] for c in code.lower() if ACTIONS[c] in plays), plays[1])

    def is_its_hand(self, line):
        total, soft = points(line["cards"])
        row = "soft" if soft else "hard", str(total)
        if "insure" in line["legal"]:
            row = "insurance", None
        elif "split" in line["legal"]:
            row = "pairs", value_of(line["cards"][0])
        return (*row, value_of(line["upcard"])) == cell_named(self.index)


def cell_named(play):
    return play["section"], play["row"], play["upcard"]
