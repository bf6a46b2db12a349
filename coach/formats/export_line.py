"""One line of an export, checked column by column and then as a whole."""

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
from coach.game.money import decimal
from coach.game.shorthand import shorthand
from coach.learning.answer import Mode, Skill
from coach.notation.cards import parse_ranks, parse_upcard
from coach.notation.money import parse_money
from coach.notation.rules import parse_rules
from coach.strategy.chart import HandCondition
from coach.strategy.grading import Grade

VERSION = 6
_ADDED_IN = {
    2: ("kind", "bet", "true_count", "system", "lesson", "questions", "shown"),
    3: ("free", "special"),
    4: ("running_count",),
    5: ("drill",),
    6: ("drill_name",),
}
BEFORE_A_NAME = "drill "  # so that a spreadsheet takes no drill's name for a formula or a number
_BEFORE_IT_WAS_ADDED = {"kind": "hand", "free": "no"}  # any other column was empty
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+?\d+")  # a long number, as a spreadsheet saves it
_Model = TypeVar("_Model", bound=BaseModel)
REMEDY = "Nothing was imported. Mend or remove that line, or export again."


def _spaced(cards: str) -> str:
    """Cards with spaces between, even where a spreadsheet has made a time of an older export's."""
    return re.sub(r"(?i)^0?(\d+):00(:00)? ?AM$", r"\1 A", cards).replace("+", " ")


def _time(text: str) -> str:
    at = datetime.fromisoformat(text.upper())
    if at.tzinfo is None or not 2 <= at.year < 9000:
        raise ValueError(text)
    return timestamp(at)


def _label(text: str) -> str:
    """A name, a number or a few cards: never anything that a spreadsheet would run."""
    text = unicodedata.normalize("NFC", text)
    if not re.fullmatch(r"-?[0-9]+([.,][0-9]+)?|\w[\w .:/-]{0,999}", text):
        raise ValueError(text)
    return text.lower().replace(",", ".")


def _drill_name(text: str) -> str:
    return re.sub(f"(?i)^{BEFORE_A_NAME}", "", " ".join(text.split()))


def _read_by(read: Callable[[str], object]) -> AfterValidator:
    """Most columns hold the same few values over and over, so what they mean is remembered."""

    @lru_cache(maxsize=10_000)
    def validate(text: str) -> object:
        try:
            return read(text)
        except (CoachError, OverflowError):
            raise ValueError(text) from None

    return AfterValidator(validate)


def _with_point(text: str | None) -> str | None:
    return text and text.replace(",", ".")


_Identifier = Annotated[str, Field(pattern=r"^[a-z0-9_][a-z0-9_-]{0,63}$")]
_Signed = Annotated[int, Field(gt=-(10**15), lt=10**15), BeforeValidator(_with_point)]
_Whole = Annotated[int, Field(ge=0, lt=10**15), BeforeValidator(_with_point)]
_Amount = Annotated[float, Field(ge=0, le=1e9, allow_inf_nan=False), BeforeValidator(_with_point)]
_Time = Annotated[str, _read_by(_time)]
_Label = Annotated[str, _read_by(_label)]
_Rules = Annotated[str, _read_by(lambda text: shorthand(parse_rules(text)))]
_Money = Annotated[str, _read_by(lambda text: decimal(parse_money(text.replace(",", "."))))]
_Shown = Annotated[str, _read_by(lambda text: _label(_spaced(text) if text[0].isalnum() else text))]
_Cards = Annotated[str, _read_by(lambda text: " ".join(parse_ranks(_spaced(text))))]
_Upcard = Annotated[str, _read_by(lambda text: parse_upcard(text.removesuffix(".0")))]
_Actions = Annotated[str, _read_by(lambda text: " ".join(map(Action, text.split())))]
_DrillName = Annotated[str, _read_by(_drill_name)]
_Special = Annotated[str, _read_by(lambda text: HandCondition.tagged(text).tag)]


class _Version(BaseModel):
    version: _Whole


class _AnyLine(BaseModel):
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
    expected: _Label
    chosen: _Label | None


class _DecisionLine(_AnyLine):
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


_DECISIONS = {skill for skill in Skill if skill.is_decision}


def record_in(fields: Mapping[str, object]) -> AnswerRecord:
    """The record that a line holds, given its fields as JSON or CSV has them."""
    cells = {name: _text_of(value).lower() or None for name, value in fields.items()}
    if "drill_name" in fields:  # the one column whose letter case matters
        cells["drill_name"] = _text_of(fields["drill_name"]) or None
    version = _checked(_Version, cells, fields).version
    if version > VERSION:
        raise NewerVersionError(version)
    for later in range(version + 1, VERSION + 1):
        cells |= {name: _BEFORE_IT_WAS_ADDED.get(name) for name in _ADDED_IN.get(later, ())}
    is_rounded = _ROUNDED.fullmatch(cells.get("position") or "")
    if is_rounded:
        cells["position"] = "0"

    is_decision = cells.get("kind") in _DECISIONS
    line = _checked(_DecisionLine if is_decision else _PlainLine, cells, fields)
    record = AnswerRecord(**vars(line))
    if is_rounded:  # the position came from the time, and so can be worked out again
        record = record._replace(position=position_at(datetime.fromisoformat(record.at)))
    if is_decision and (fault := _contradiction(record)):
        raise CoachError(fault, REMEDY)
    return record


def _text_of(value: object) -> str:
    return "" if value is None else str(value).strip()


def _checked(
    model: type[_Model], cells: Mapping[str, str | None], as_written: Mapping[str, object]
) -> _Model:
    try:
        return model.model_validate(cells)
    except ValidationError as errors:
        name = str(errors.errors()[0]["loc"][0])
    if name not in as_written:
        raise CoachError(f"This line has no {name}.", REMEDY)
    raise CoachError(f"{name} cannot be {quoted(_text_of(as_written[name]))}.", REMEDY)


def _contradiction(record: AnswerRecord) -> str | None:
    cards, legal = tuple(record.cards.split()), record.legal.split()
    insurance = tuple(legal) == INSURANCE
    if len(cards) < 2 or state_of(cards).points > (21 if insurance else 20):
        return f"The cards {record.cards} hold no decision."
    if not 1 <= record.hands <= 4:
        return f"hands cannot be {record.hands}."
    if (Action.SPLIT in legal and not is_pair(cards)) or (Action.INSURE in legal and not insurance):
        return "The legal actions do not fit the cards."
    misfiled = record.special and (
        insurance or not HandCondition.tagged(record.special).fits(len(cards), free=record.free)
    )
    if misfiled or (record.free and record.hands < 2):
        return "free or special does not fit the hand."
    if record.expected not in legal or record.chosen not in (None, *legal):
        return "The expected or chosen action is not among the legal ones."
    as_charted = record.chosen == record.expected and record.share == 1
    if as_charted != (record.result == Grade.CORRECT):
        return f"The result {record.result} does not fit the actions."
    return None
