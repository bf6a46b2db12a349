"""How a test-out went, and whether the player is ready to count."""

from collections.abc import Sequence

from rich.text import Text

from coach.counting.betting.long_run import ACCEPTED_RUIN
from coach.counting.training.mistake_causes import MistakeCause
from coach.counting.training.readiness import DAYS_PASSED, CountingReadiness, WhyOutdated
from coach.counting.training.test_out_result import (
    DEALERS_SPEED,
    FEWEST_CARDS,
    SHARE_NEEDED,
    TestOutFault,
    TestOutResult,
)
from coach.learning.readiness import EXAM_LASTS
from coach.strategy.index import IndexPlay
from coach.strategy.prose import listed, plural
from coach.ui.layout import ACCENT, BAD, GOOD, Block, columns, quiet, text
from coach.ui.phrases import percent
from coach.ui.streams import as_argument
from coach.ui.visits import chance

_FEW_ROUNDS = 15  # too few for a share of the win to mean anything
_WHAT = {
    TestOutFault.COUNTING: "the running count",
    TestOutFault.BETTING: "your bets",
    TestOutFault.PLAYING: "your plays",
    TestOutFault.PACE: "your pace",
}
_OUTDATED = {
    WhyOutdated.OTHER_BETS: "Your last test-out was not with the bets that you now use, which are "
    "your saved ones or else coach's: coach exam --counting",
    WhyOutdated.BETS_UNREADABLE: (
        "Your saved bets cannot be used. To see why, run: coach play --counting"
    ),
    WhyOutdated.BETS_DO_NOT_WIN: "Your bets are not shown to win at this table as it is now: "
    "coach odds --counting",
    WhyOutdated.MORE_INDICES: "Your last test-out did not ask for your most valuable indices: "
    "coach exam --counting",
}


def result_lead(result: TestOutResult) -> Block:
    if not result.finished:
        verdict = text(
            f"Stopped after {plural(result.rounds, 'round')}: no pass, and no fail.", "bold"
        )
    elif result.faults:
        verdict = text("FAIL", f"bold {BAD}")
    elif result.passed and result.is_conclusive:
        verdict = text("PASS", f"bold {GOOD}")
    elif result.speed > DEALERS_SPEED:
        verdict = text(f"Good, but only cards {DEALERS_SPEED} s apart or less count.", "bold")
    else:
        verdict = text(f"Too short to show anything: it takes {FEWEST_CARDS} cards.", "bold")
    unknown = _unknown_indices(result.unknown_indices)
    if result.rounds < _FEW_ROUNDS:
        return [verdict, *unknown]
    share = f"About {percent(result.survives)}" if result.survives else "None"
    kept = f"{share} of the plan's win would survive these slips."
    if result.survives == 1:
        kept = f"In {plural(result.rounds, 'round')}, nothing was lost of the plan's win."
    return [verdict, text(f"{kept} A pass needs {SHARE_NEEDED:.0%}."), *_risk(result), *unknown]


def _unknown_indices(indices: Sequence[IndexPlay]) -> Block:
    if not indices:
        return []
    if len(indices) == 1:
        return [text(f"A pass needs this index, which you missed. {indices[0]}", "bold")]
    cells = listed([str(index.cell) for index in indices])
    return [text(f"A pass needs these indices, which you missed: {cells}.", "bold")]


def _risk(result: TestOutResult) -> Block:
    planned, yours = chance(ACCEPTED_RUIN), chance(result.ruin)
    if yours == planned:
        return []
    way = "rises" if result.ruin > ACCEPTED_RUIN else "falls"
    figure = {"<1%": "under 1%", ">99%": "over 99%"}.get(yours, f"about {yours}")
    return [text(f"Played like this, a {planned} risk of ruin {way} to {figure}.")]


def result_table(result: TestOutResult) -> Block:
    def row(fault: TestOutFault, label: str, yours: str, allowed: str) -> list[Text]:
        lost = result.lost.get(MistakeCause(fault), 0) if fault is not TestOutFault.PACE else 0
        lost *= result.rounds >= _FEW_ROUNDS
        cost = "" if not lost else "all" if lost >= 1 else percent(max(lost, 0.01))
        style = f"bold {BAD}" if fault in result.faults else ""
        return [text(cell, style) for cell in (label, yours, allowed, cost)]

    pace_allowed = f"{result.pace_allowed:g} s" if result.pace_allowed else "-"
    rows = [
        quiet("", "you", "allowed", "win lost"),
        row(
            TestOutFault.COUNTING, "Count slips", str(result.count_slips), str(result.slips_allowed)
        ),
        row(
            TestOutFault.BETTING,
            "Wrong bets",
            str(result.wrong_bets),
            str(result.wrong_bets_allowed),
        ),
        row(TestOutFault.PLAYING, "Wrong plays", str(result.wrong_plays), "-"),
        row(TestOutFault.PACE, "An answer", f"{result.pace:.1f} s", pace_allowed),
    ]
    if result.time_outs:
        rows.append(row(TestOutFault.PACE, "Time-outs", str(result.time_outs), "0"))
    return columns(rows, "<12", ">6", ">9", ">10") if result.rounds else []


def what_is_next(result: TestOutResult, system: str | None) -> Block:
    """`system` is the one that was asked for, if any."""
    pointers = {}
    if result.to_drill:
        pointers[f"Drill {_WHAT[result.to_drill]}"] = command_to_drill(result, system)
    if result.passed and result.is_conclusive:
        pointers[f"Ready to count takes a pass on {DAYS_PASSED} days"] = "coach stats"
    return [Text.assemble(f"{why}: ", text(how, f"bold {ACCENT}")) for why, how in pointers.items()]


def command_to_drill(result: TestOutResult, system: str | None) -> str:
    is_about_indices = result.missed_indices or result.unknown_indices
    if result.to_drill is TestOutFault.PLAYING and not is_about_indices:
        return "coach drill"
    command = {
        TestOutFault.COUNTING: "coach count cards",
        TestOutFault.PLAYING: "coach drill indices",
        TestOutFault.PACE: f"coach play --counting --speed {DEALERS_SPEED}",
    }.get(result.to_drill or TestOutFault.BETTING, "coach play --counting")
    return command + (f" --system {as_argument(system)}" if system else "")


def counting_obstacles(found: CountingReadiness) -> list[str]:
    """A sentence for each thing that stands between the player and ready to count."""
    said = [found.uncountable] if found.uncountable else []
    if not found.knows_the_chart:
        said.append("You are not ready at basic strategy, which comes first.")
    if found.last is None:
        which = f"no {found.system} test-out" if found.system else "no test-out"
        said.append(f"You have {which} here in the last {EXAM_LASTS} days: coach exam --counting")
    elif not found.last.passed:
        drill = [f": drill {what}" for fault, what in _WHAT.items() if fault == found.last.to_drill]
        said.append(f"Your last test-out was not a pass{''.join(drill)}.")
    elif found.days_passed < DAYS_PASSED:
        said.append(f"You have passed the test-out on {found.days_passed} of {DAYS_PASSED} days.")
    elif found.outdated:
        said.append(_OUTDATED[found.outdated])
    return said


def counting_verdict(found: CountingReadiness) -> Text:
    if not found.ready:
        return text("Not ready to count yet", "bold")
    return Text.assemble(("Ready to count", f"bold {GOOD}"), " with ", text(found.system or ""))


def readiness_line(found: CountingReadiness) -> Text:
    """With the first reason alone, until there has been a test-out."""
    why = counting_obstacles(found)[: None if found.last else 1]
    said = " ".join(why) or f"You passed the test-out on {found.days_passed} days."
    return Text.assemble(counting_verdict(found), ". ", text(said))
