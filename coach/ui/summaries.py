"""How a drill, an exam or a spell at the table went."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.game.actions import Action
from coach.game.money import dollars, priced
from coach.training.answer import Answer, Item
from coach.training.exam import FEWEST_HANDS, PASS_MARK, passed
from coach.training.play import Seat
from coach.training.stats import tally_of
from coach.ui.felt import money_style
from coach.ui.layout import BAD, GOOD, QUIET, Block, stacked, text
from coach.ui.phrases import correction, hand_name, minutes, percent, plural

_MISSES_SHOWN = 10
_Slip = tuple[Item, Action | None]


def drill_summary(answers: Sequence[Answer], bets: Mapping[str, int], width: int) -> Block:
    return stacked([_score(answers)], _misses(answers, bets, width, _MISSES_SHOWN))


def exam_summary(
    answers: Sequence[Answer], bets: Mapping[str, int], questions: int, width: int
) -> Block:
    if passed(answers, questions) and questions < FEWEST_HANDS:
        result = text(f"Too few hands to show anything: take {FEWEST_HANDS} or more.", "bold")
    elif passed(answers, questions):
        result = text("PASS", f"bold {GOOD}")
    elif len(answers) < questions:
        result = text(f"FAIL: unfinished, at {len(answers)} of {questions}", f"bold {BAD}")
    else:
        result = text("FAIL", f"bold {BAD}")
    taken = minutes(sum(answer.ms for answer in answers) / 1000)
    lines = [result, _score(answers), text(f"Time {taken}. The pass mark is {PASS_MARK:.0%}.")]
    return stacked(lines, _misses(answers, bets, width, len(answers)))


def play_summary(
    seat: Seat, answers: Sequence[Answer], bets: Mapping[str, int], house_edge: float, width: int
) -> Block:
    ledger = seat.ledger(house_edge)
    figures = {
        "Perfect play expects": ledger.expected,
        "Your mistakes": -ledger.mistakes,
        "Luck": ledger.luck,
    }
    account = [text(f"{plural(ledger.rounds, 'round')}, {dollars(ledger.staked)} bet", "bold")]
    account += [_figure(label, cents) for label, cents in figures.items()]
    account.append(_figure("Result", ledger.result, f"bold {money_style(ledger.result)}"))
    notes = ["The unfinished round is void: its bets are back."] * seat.voided
    notes.append(f"Bankroll {dollars(seat.bankroll)}.")
    if house_edge > 0:
        notes.append(
            f"Perfect play does not beat this table: the house keeps {house_edge:.2%} of what "
            "you bet, in the long run."
        )
    else:
        notes.append(
            f"These rules would give perfect play an edge of {-house_edge:.2%}. That is rare: "
            "check them before you count on it."
        )
    return stacked(
        [_score(answers)] if answers else [],
        _misses(answers, bets, width, len(answers)),
        account if ledger.rounds else [],
        [text(note) for note in notes],
    )


def _figure(label: str, cents: int, style: str = "") -> Text:
    return text(f"  {label:<21}{dollars(cents, signed=True, exact=True):>12}", style)


def _score(answers: Sequence[Answer]) -> Text:
    tally = tally_of(answers)
    if tally.accuracy is None:
        return text("No hands answered.")
    hinted = f", {tally.hinted} hinted" if tally.hinted else ""
    return Text.assemble(
        (f"{tally.right} of {tally.answers} right ({percent(tally.accuracy)})", "bold"),
        f"{hinted}, {tally.pace:.1f} s a hand",
    )


def _misses(answers: Sequence[Answer], bets: Mapping[str, int], width: int, most: int) -> Block:
    """The same slip made twice is one line, and the dearest come first."""
    times: Counter[_Slip] = Counter()
    cents: dict[_Slip, float] = {}
    first: dict[_Slip, Answer] = {}
    for answer in answers:
        if not answer.right:
            slip = answer.item, answer.chosen
            times[slip] += 1
            cents[slip] = cents.get(slip, 0) + (answer.cost or 0) * bets[answer.id]
            first.setdefault(slip, answer)
    if not times:
        return []

    lost = sum(cents.values())
    lines = [text(plural(times.total(), "mistake") + f", costing {priced(lost, 1)}" * bool(lost))]
    for slip in sorted(cents, key=lambda slip: -cents[slip])[:most]:
        answer = first[slip]
        hand = f"{answer.item} (x{times[slip]})" if times[slip] > 1 else hand_name(answer.situation)
        plays = correction(answer)
        cost = (f"{priced(cents[slip], 1):>11}" if cents[slip] else "", QUIET)
        if width >= 76:
            lines.append(Text.assemble(f"  {hand:<33} {plays:<28}", cost))
        else:
            lines += [text(f"  {hand}"), Text.assemble(f"    {plays:<23}", cost)]
    return lines + [text(f"  and {len(times) - most} more", QUIET)] * (len(times) > most)
