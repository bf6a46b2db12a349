"""Validate one line of an exported history, column by column and then as a whole."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from coach.errors import CoachError, NewerVersionError, quoted
from coach.formats.records import AnswerRecord, position_at, timestamp
from coach.game.actions import INSURANCE, Action
from coach.game.cards import is_pair, state_of
from coach.game.money import format_decimal
from coach.game.shorthand import shorthand
from coach.learning.answer import Mode, Skill
from coach.notation.cards import parse_ranks, parse_upcard
from coach.notation.money import parse_money
from coach.notation.rules import parse_rules
from coach.strategy.chart import HandCondition
from coach.strategy.grading import Grade

VERSION = 6
_COLUMNS_ADDED_IN = {
    2: ("kind", "bet", "true_count", "system", "lesson", "questions", "shown"),
    3: ("free", "special"),
    4: ("running_count",),
    5: ("drill",),
    6: ("drill_name",),
}
# Put before a drill's name, so that a spreadsheet does not take it for a formula or a number.
DRILL_NAME_PREFIX = "drill "
# The value of a column in a line from before that column was added. Any other column is empty.
_OLD_VERSION_DEFAULTS = {"kind": "hand", "free": "no"}
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+?\d+")  # a long number, as a spreadsheet saves it
_Model = TypeVar("_Model", bound=BaseModel)
REMEDY = "Nothing was imported. Correct or remove that line, or export again."


def _space_separated_cards(cards: str) -> str:
    """Convert exported cards like `9+A` to `9 A`.

    Older exports wrote `9 A`, which a spreadsheet turns into `9:00 AM`, so that is undone too.
    """
    return re.sub(r"(?i)^0?(\d+):00(:00)? ?AM$", r"\1 A", cards).replace("+", " ")


def _parse_timestamp(text: str) -> str:
    """Check an ISO 8601 time, which must have a UTC offset, and return it in the stored form.

    That is ISO 8601 to the millisecond. A bad time raises `ValueError`.
    """
    moment = datetime.fromisoformat(text.upper())
    if moment.tzinfo is None or not 2 <= moment.year < 9000:
        raise ValueError(text)
    return timestamp(moment)


def _parse_safe_label(text: str) -> str:
    """Check that text is just a name, a number or a few cards, and return it in lower case.

    Anything that a spreadsheet might run as a formula raises `ValueError`. A decimal comma
    becomes a point.
    """
    text = unicodedata.normalize("NFC", text)
    if not re.fullmatch(r"-?[0-9]+([.,][0-9]+)?|\w[\w .:/-]{0,999}", text):
        raise ValueError(text)
    return text.lower().replace(",", ".")


def _strip_drill_prefix(text: str) -> str:
    """Remove the word "drill" that an export puts before a drill's name."""
    return re.sub(f"(?i)^{DRILL_NAME_PREFIX}", "", " ".join(text.split()))


def _parse_shown(text: str) -> str:
    """Check the `shown` column: the question that was asked, which may be cards or a number.

    Returns it in lower case, with cards like `9+A` as `9 a`. Anything that a spreadsheet might run
    as a formula raises `ValueError`.
    """
    if text[0].isalnum():  # so a leading + is not mistaken for the + between cards
        text = _space_separated_cards(text)
    return _parse_safe_label(text)


def _cached_validator(parse: Callable[[str], object]) -> AfterValidator:
    """Wrap a parser of one column as a pydantic validator that caches its results.

    The cache pays because most columns hold the same few values over and over.
    """

    @lru_cache(maxsize=10_000)
    def validate(text: str) -> object:
        try:
            return parse(text)
        except (CoachError, OverflowError):
            raise ValueError(text) from None

    return AfterValidator(validate)


def _with_decimal_point(text: str | None) -> str | None:
    """Replace a decimal comma, as some spreadsheets write it, with a point."""
    return None if text is None else text.replace(",", ".")


_Identifier = Annotated[str, Field(pattern=r"^[a-z0-9_][a-z0-9_-]{0,63}$")]
_Signed = Annotated[int, Field(gt=-(10**15), lt=10**15), BeforeValidator(_with_decimal_point)]
_Whole = Annotated[int, Field(ge=0, lt=10**15), BeforeValidator(_with_decimal_point)]
_Amount = Annotated[
    float, Field(ge=0, le=1e9, allow_inf_nan=False), BeforeValidator(_with_decimal_point)
]
_Time = Annotated[str, _cached_validator(_parse_timestamp)]
_Label = Annotated[str, _cached_validator(_parse_safe_label)]
_Rules = Annotated[str, _cached_validator(lambda text: shorthand(parse_rules(text)))]
_Money = Annotated[
    str, _cached_validator(lambda text: format_decimal(parse_money(text.replace(",", "."))))
]
_Shown = Annotated[str, _cached_validator(_parse_shown)]
_Cards = Annotated[
    str, _cached_validator(lambda text: " ".join(parse_ranks(_space_separated_cards(text))))
]
_Upcard = Annotated[str, _cached_validator(lambda text: parse_upcard(text.removesuffix(".0")))]
_Actions = Annotated[str, _cached_validator(lambda text: " ".join(map(Action, text.split())))]
_DrillName = Annotated[str, _cached_validator(_strip_drill_prefix)]
_Special = Annotated[str, _cached_validator(lambda text: HandCondition.from_tag(text).tag)]


class _Version(BaseModel):
    """The version column alone, which is checked before the others."""

    version: _Whole


class _AnyLine(BaseModel):
    """The columns that every kind of answer has."""

    id: _Identifier
    at: _Time
    position: _Whole
    run: _Identifier
    mode: Mode
    rules: _Rules
    kind: Skill
    result: Grade
    cost: _Amount | None
    hinted: bool
    ms: _Whole
    undone_at: _Time | None
    bet: _Money | None
    true_count: _Signed | None
    system: _Label | None
    lesson: _Label | None
    questions: _Whole | None
    shown: _Shown | None
    running_count: _Signed | None
    drill: _Identifier | None
    drill_name: _DrillName | None


class _PlainLine(_AnyLine):
    """The line for an answer that is not the play of a hand, such as a count or a bet."""

    expected: _Label
    chosen: _Label | None


class _DecisionLine(_AnyLine):
    """The line for an answer that is the play of a hand."""

    cards: _Cards
    upcard: _Upcard
    hands: _Whole
    legal: _Actions
    expected: Action
    fallback: bool
    chosen: Action | None
    share: _Amount
    free: bool
    special: _Special | None


_DECISION_SKILLS = {skill for skill in Skill if skill.is_decision}


def parse_record(fields: Mapping[str, object]) -> AnswerRecord:
    """Validate one exported line's fields, from JSON or CSV, and return its record.

    Columns that were added after the line's version are given their defaults.
    """
    cells = {name: _cell_text(value).lower() or None for name, value in fields.items()}
    if "drill_name" in fields:  # the one column whose letter case matters
        cells["drill_name"] = _cell_text(fields["drill_name"]) or None
    version = _validate_columns(_Version, cells, fields).version
    if version > VERSION:
        raise NewerVersionError(version)
    for later_version in range(version + 1, VERSION + 1):
        for name in _COLUMNS_ADDED_IN.get(later_version, ()):
            cells[name] = _OLD_VERSION_DEFAULTS.get(name)
    is_rounded = _ROUNDED.fullmatch(cells.get("position") or "")
    if is_rounded:
        cells["position"] = "0"

    is_decision = cells.get("kind") in _DECISION_SKILLS
    line = _validate_columns(_DecisionLine if is_decision else _PlainLine, cells, fields)
    record = AnswerRecord(**vars(line))
    if is_rounded:  # the position came from the time, and so can be worked out again
        record = record._replace(position=position_at(datetime.fromisoformat(record.at)))
    if is_decision and (fault := _find_contradiction(record)):
        raise CoachError(fault, REMEDY)
    return record


def _cell_text(value: object) -> str:
    """Return a JSON or CSV value as stripped text, with "" for None."""
    return "" if value is None else str(value).strip()


def _validate_columns(
    model: type[_Model], cells: Mapping[str, str | None], as_written: Mapping[str, object]
) -> _Model:
    """Validate the cells against a model, or raise `CoachError` naming the first bad column.

    `as_written` holds the line's original values, to quote in the error.
    """
    try:
        return model.model_validate(cells)
    except ValidationError as errors:
        name = str(errors.errors()[0]["loc"][0])
    if name not in as_written:
        raise CoachError(f"This line has no {name}.", REMEDY)
    raise CoachError(f"{name} cannot be {quoted(_cell_text(as_written[name]))}.", REMEDY)


def _find_contradiction(record: AnswerRecord) -> str | None:
    """Return a sentence on how the columns of a played hand disagree, or None if they agree."""
    cards = tuple(record.cards.split())
    legal = record.legal.split()
    is_insurance = tuple(legal) == INSURANCE
    if len(cards) < 2 or state_of(cards).points > (21 if is_insurance else 20):
        return f"The cards {record.cards} hold no decision."
    if not 1 <= record.hands <= 4:
        return f"hands cannot be {record.hands}."
    if (Action.SPLIT in legal and not is_pair(cards)) or (
        Action.INSURE in legal and not is_insurance
    ):
        return "The plays that this line lists as legal do not fit its cards."
    special_does_not_fit = record.special and (
        is_insurance
        or not HandCondition.from_tag(record.special).fits(len(cards), free=record.free)
    )
    if special_does_not_fit or (record.free and record.hands < 2):
        return "free or special does not fit the hand."
    if record.expected not in legal or record.chosen not in (None, *legal):
        return (
            "The right play or the chosen one is not among the plays that this line lists as legal."
        )
    followed_the_chart = record.chosen == record.expected and record.share == 1
    if followed_the_chart != (record.result == Grade.CORRECT):
        return f"The result {record.result} does not fit the actions."
    return None
