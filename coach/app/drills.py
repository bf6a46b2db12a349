"""Finding drills by name, file or the rows that they deal, and setting one up."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coach.app.session import Session
from coach.errors import CoachError, quoted, suggestion
from coach.formats.drill_file import ROW_REMEDY, is_total, read_drill, rows_named
from coach.game.cards import parse_upcards
from coach.learning.decisions import Decision, decisions_of
from coach.learning.hand_groups import Form
from coach.learning.scheduler import Scheduler
from coach.practice import quiz
from coach.practice.drills import Drill, Order, Request, Selector
from coach.storage import places
from coach.strategy.grading import Grader
from coach.strategy.labels import parse_rows
from coach.strategy.prose import row_list, upcard_list
from coach.strategy.typed_hand import AGAINST
from coach.typed import tidy, usual_name


def drill_files() -> dict[str, Path]:
    return places.yaml_files(places.shipped("drills"), places.home() / "drills")


def readable_drills(unreadable: Callable[[CoachError], None]) -> dict[str, Drill]:
    """One bad file does not hide the rest."""
    drills = {}
    for name, path in sorted(drill_files().items()):
        try:
            drills[name] = read_drill(path)
        except CoachError as error:
            unreadable(error)
    return drills


def asks_for_indices(words: Sequence[str]) -> bool:
    """A player's own drill of that name comes first."""
    named = set(map(tidy, words)) & {"indices", "indexes", "index", "deviations"}
    return bool(named - set(drill_files()))


def find_drills(words: Sequence[str]) -> list[Drill]:
    """`soft 18` typed without quotes is one row, not the soft drill and hard 18.

    `hard 16 v 10` names the upcards too.
    """
    said = [part for word in words for part in _parted(word)]
    against = next((n for n, word in enumerate(said) if n and AGAINST.fullmatch(tidy(word))), None)
    if against is not None and not places.as_file(" ".join(words)):
        upcards = parse_upcards(",".join(said[against + 1 :]))
        drills = find_drills(said[:against])
        return [_against(drill, upcards) for drill in drills]
    labels: list[str] = []
    section = ""  # named by the row before, as in `soft 13 14 15`
    for word in (word.rstrip(",") or word for word in words):
        if labels and tidy(word) in ("hands", "totals"):
            continue
        if labels and tidy(labels[-1]) in ("hard", "soft") and is_total(labels[-1], word):
            section = labels.pop()
        elif not is_total(section, word):
            section = ""
        labels.append(f"{section} {word}".lstrip())
    return [find_drill(text) for text in labels]


def _parted(word: str) -> list[str]:
    """`16vT` as its three words. The name of a drill or a file stays whole."""
    hand, *upcards = AGAINST.split(tidy(word), maxsplit=1)
    if not (hand and upcards and upcards[0]) or tidy(word) in drill_files() or places.as_file(word):
        return [word]
    known = parse_rows(hand) is not None or hand.endswith(" ")
    return [word[: len(hand)].strip(), "v", upcards[0].strip()] if known else [word]


def _against(drill: Drill, upcards: frozenset[int]) -> Drill:
    name = f"{drill.name} v {upcard_list(list(upcards))}"
    return replace(drill, name=name, upcards=upcards & set(drill.upcards))


def find_drill(text: str) -> Drill:
    """A drill's name or file, a row or a range of rows."""
    files = drill_files()
    if (name := tidy(text)) in files or (name := usual_name(text, files)) in files:
        return read_drill(files[name])
    if parse_rows(text) is not None:
        rows = rows_named(text)
        return Drill(row_list(list(rows)), rows=rows)
    if path := places.as_file(text):
        return read_drill(path)
    raise CoachError(
        f"{quoted(text)} is not a drill, a row or a file.",
        f"{suggestion(name, [*files, 'indices'])} {ROW_REMEDY}",
    )


class Assembled(NamedTuple):
    source: quiz.Source
    decisions: list[Decision]
    left_out: list[CoachError]  # why any one of the drills has no hands


def assemble(session: Session, request: Request, *, mix: bool = False) -> Assembled:
    grader, selector, rng = session.grader, session.selector, session.rng
    groups, left_out = selector.select(request)
    extras = selector.look_alikes(request, groups) if mix else []
    decisions = session.decisions if groups == selector.groups else decisions_of(grader, groups)
    if all(drill.order is Order.NATURAL for drill in request.drills):
        source = quiz.natural(grader.rules, groups + extras, rng)
    else:
        scheduler = Scheduler(session.learner, decisions, rng, decisions_of(grader, extras))
        # Someone who asks for split hands or long ones wants the rare ones too.
        common_first = all(Form.OPENING in drill.forms for drill in request.drills)
        source = quiz.coached(
            grader, scheduler.pick, session.learner, rng, common_first=common_first
        )
    return Assembled(source, decisions, left_out)


def at_both_tables(session: Session, request: Request, there: Grader) -> quiz.Pose:
    """The hands that change, at either table, among some that do not: so the table must be read."""
    learner, rng = session.learner, session.rng
    poses = []
    for grader, other in ((session.grader, there), (there, session.grader)):
        selector = Selector(grader, learner.memories, session.today)
        with suppress(CoachError):  # a hand may be one that only this table deals
            groups, _ = selector.select(request._replace(unlike=other))
            alike = decisions_of(grader, selector.look_alikes(request, groups))
            scheduler = Scheduler(learner, decisions_of(grader, groups), rng, alike)
            poses.append(
                quiz.dealt(grader, quiz.coached(grader, scheduler.pick, learner, rng), rng)
            )
    return lambda answers: rng.choice(poses)(answers)
