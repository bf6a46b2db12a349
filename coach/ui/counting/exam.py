"""The results of the counting exam, and whether the player is ready to count."""

from collections.abc import Sequence

from rich.text import Text

from coach.counting.betting.long_run import ACCEPTED_RUIN
from coach.counting.training.exam_result import (
    DEALERS_SPEED,
    FEWEST_CARDS,
    SHARE_NEEDED,
    CountingExamFault,
    CountingExamResult,
)
from coach.counting.training.mistake_causes import MistakeCause
from coach.counting.training.readiness import DAYS_PASSED, CountingReadiness, WhyOutdated
from coach.learning.readiness import EXAM_VALID_DAYS
from coach.strategy.index import IndexPlay
from coach.strategy.prose import join_words, plural
from coach.ui.layout import ACCENT, BAD, GOOD, Block, align_columns, dim_texts, text
from coach.ui.phrases import percent
from coach.ui.streams import quote_argument
from coach.ui.visits import format_chance

_MIN_ROUNDS_FOR_SHARES = 15  # with fewer, the share of the win lost to mistakes means nothing
_FAULT_NAMES: dict[str, str] = {
    CountingExamFault.COUNTING: "the running count",
    CountingExamFault.BETTING: "your bets",
    CountingExamFault.PLAYING: "your plays",
    CountingExamFault.PACE: "your speed",
}
_OUTDATED_MESSAGES = {
    WhyOutdated.OTHER_BETS: (
        "Your last counting exam was not with the bets that you now use, which are your saved "
        "ones or else coach's. To take it again, run: coach exam --counting"
    ),
    WhyOutdated.BETS_UNREADABLE: (
        "Your saved bets cannot be used. To see why, run: coach play --counting"
    ),
    WhyOutdated.BETS_DO_NOT_WIN: (
        "Your bets are not shown to win at this table as it is now. To see their odds, run: coach "
        "odds --counting"
    ),
    WhyOutdated.MORE_INDICES: (
        "Your last counting exam did not ask for your most valuable index plays. To take it "
        "again, run: coach exam --counting"
    ),
}


def exam_verdict_lines(result: CountingExamResult) -> Block:
    """Say whether the counting exam was passed, and how much of the expected win mistakes left."""
    if not result.finished:
        verdict = text(
            f"You stopped after {plural(result.rounds, 'round')}, so this is no pass and no fail.",
            "bold",
        )
    elif result.faults:
        verdict = text("FAIL", f"bold {BAD}")
    elif result.passed and result.is_conclusive:
        verdict = text("PASS", f"bold {GOOD}")
    elif result.speed > DEALERS_SPEED:
        verdict = text(
            f"Good, but a pass needs the cards dealt {DEALERS_SPEED} s apart or faster.", "bold"
        )
    else:
        verdict = text(f"This exam is too short for a pass. It needs {FEWEST_CARDS} cards.", "bold")
    missed_indices = _missed_indices_note(result.unknown_indices)
    if result.rounds < _MIN_ROUNDS_FOR_SHARES:
        return [verdict, *missed_indices]
    share = f"About {percent(result.share_of_win_kept)}" if result.share_of_win_kept else "None"
    win_kept = f"{share} of what your bets should win is left after these mistakes."
    if result.share_of_win_kept == 1:
        win_kept = (
            f"In {plural(result.rounds, 'round')}, you lost none of what your bets should win."
        )
    return [
        verdict,
        text(f"{win_kept} A pass needs {SHARE_NEEDED:.0%}."),
        *_risk_of_ruin_note(result),
        *missed_indices,
    ]


def _missed_indices_note(indices: Sequence[IndexPlay]) -> Block:
    """Name the index plays that the player missed and must know to pass the counting exam."""
    if not indices:
        return []
    if len(indices) == 1:
        return [text(f"A pass needs this index play, which you missed. {indices[0]}", "bold")]
    cells = join_words([str(index.cell) for index in indices])
    return [text(f"A pass needs these index plays, which you missed: {cells}.", "bold")]


def _risk_of_ruin_note(result: CountingExamResult) -> Block:
    """Say how the player's mistakes change the risk of ruin, if they change it visibly."""
    planned = format_chance(ACCEPTED_RUIN)
    actual = format_chance(result.ruin)
    if actual == planned:
        return []
    direction = "rises" if result.ruin > ACCEPTED_RUIN else "falls"
    figure = {"<1%": "under 1%", ">99%": "over 99%"}.get(actual, f"about {actual}")
    return [
        text(f"If you play like this, a {planned} chance of going broke {direction} to {figure}.")
    ]


def exam_mistakes_table(result: CountingExamResult) -> Block:
    """Draw a row for each kind of fault in the counting exam: how many, the limit, and the cost."""

    def row(fault: CountingExamFault, label: str, yours: str, allowed: str) -> list[Text]:
        """Return one row's cells with the fault's cost added, in red if it failed the exam."""
        cost = _share_of_win_lost(result, fault)
        style = f"bold {BAD}" if fault in result.faults else ""
        return [text(cell, style) for cell in (label, yours, allowed, cost)]

    pace_allowed = f"{result.pace_allowed:g} s" if result.pace_allowed else "-"
    rows = [
        dim_texts("", "you", "allowed", "win lost"),
        row(
            CountingExamFault.COUNTING,
            "Count slips",
            str(result.count_slips),
            str(result.slips_allowed),
        ),
        row(
            CountingExamFault.BETTING,
            "Wrong bets",
            str(result.wrong_bets),
            str(result.wrong_bets_allowed),
        ),
        row(CountingExamFault.PLAYING, "Wrong plays", str(result.wrong_plays), "-"),
        row(CountingExamFault.PACE, "Answer time", f"{result.pace:.1f} s", pace_allowed),
    ]
    if result.time_outs:
        rows.append(row(CountingExamFault.PACE, "Time-outs", str(result.time_outs), "0"))
    return align_columns(rows, "<12", ">6", ">9", ">10") if result.rounds else []


def _share_of_win_lost(result: CountingExamResult, fault: CountingExamFault) -> str:
    """Write the share of the expected win that this kind of fault cost: `12%`, `all` or nothing.

    It is empty for slowness, for a fault that cost nothing, and after too few rounds to tell.
    """
    if fault is CountingExamFault.PACE or result.rounds < _MIN_ROUNDS_FOR_SHARES:
        return ""
    lost = result.lost.get(MistakeCause(fault), 0)
    if not lost:
        return ""
    return "all" if lost >= 1 else percent(max(lost, 0.01))


def exam_next_steps(result: CountingExamResult, system: str | None) -> Block:
    """Suggest the commands to run after the counting exam.

    `system` is the counting system that the player named for the exam, if they named one.
    """
    commands = {}
    if result.to_drill:
        commands[f"To practise {_FAULT_NAMES[result.to_drill]}, run"] = command_to_drill(
            result, system
        )
    if result.passed and result.is_conclusive:
        commands[f"You need a pass on {DAYS_PASSED} days. To see if you are ready, run"] = (
            "coach stats"
        )
    return [
        Text.assemble(f"{purpose}: ", text(command, f"bold {ACCENT}"))
        for purpose, command in commands.items()
    ]


def command_to_drill(result: CountingExamResult, system: str | None) -> str:
    """Return the command that practises what the player did worst in the counting exam.

    `system` is a counting system to pass as `--system`, unless the drill is of basic strategy.
    """
    is_about_indices = result.missed_indices or result.unknown_indices
    match result.to_drill:
        case CountingExamFault.PLAYING if not is_about_indices:
            return "coach drill"  # basic strategy, so no counting system applies
        case CountingExamFault.PLAYING:
            command = "coach drill indices"
        case CountingExamFault.COUNTING:
            command = "coach count cards"
        case CountingExamFault.PACE:
            command = f"coach play --counting --speed {DEALERS_SPEED}"
        case _:
            command = "coach play --counting"
    if system:
        command += f" --system {quote_argument(system)}"
    return command


def reasons_not_ready_to_count(readiness: CountingReadiness) -> list[str]:
    """Return a sentence for each reason that the player is not yet ready to count in a casino."""
    reasons = [readiness.uncountable] if readiness.uncountable else []
    if not readiness.knows_the_chart:
        reasons.append("You are not yet ready with the ordinary chart, which comes first.")
    if readiness.last is None:
        no_exam = (
            f"no full {readiness.system} counting exam"
            if readiness.system
            else "no full counting exam"
        )
        reasons.append(
            f"You have finished {no_exam} here in the last {EXAM_VALID_DAYS} days. Run: coach exam "
            "--counting"
        )
    elif not readiness.last.passed:
        fault = readiness.last.to_drill
        advice = f", so practise {_FAULT_NAMES[fault]}" if fault in _FAULT_NAMES else ""
        reasons.append(f"You did not pass your last counting exam{advice}.")
    elif readiness.days_passed < DAYS_PASSED:
        reasons.append(
            f"You have passed the counting exam on {readiness.days_passed} of the {DAYS_PASSED} "
            "days needed."
        )
    elif readiness.outdated:
        reasons.append(_OUTDATED_MESSAGES[readiness.outdated])
    return reasons


def counting_verdict(readiness: CountingReadiness) -> Text:
    """Return `Ready to count with <system>` or `Not ready to count yet`."""
    if not readiness.ready:
        return text("Not ready to count yet", "bold")
    return Text.assemble(
        ("Ready to count", f"bold {GOOD}"), " with the system ", text(readiness.system or "")
    )


def counting_readiness_line(readiness: CountingReadiness) -> Text:
    """Say in one line whether the player is ready to count cards in a casino, and why.

    A player with no recent counting exam is given only the first reason.
    """
    reasons = reasons_not_ready_to_count(readiness)
    if not readiness.last:
        reasons = reasons[:1]
    explanation = (
        " ".join(reasons) or f"You passed the counting exam on {readiness.days_passed} days."
    )
    return Text.assemble(counting_verdict(readiness), ". ", text(explanation))
