"""A table's rules: `6D H17 DAS LS`, or `6 decks, dealer hits soft 17, no surrender`.

    rules   = clause, ...                        parted by commas, slashes or full stops
    clause  = phrase [and] phrase ...
    phrase  = [no] wording [allowed | forbidden]
    wording = a rule's shorthand | its words | one in `rule_spellings` | a `depth`

`rule_wording` tidies the text first. Each phrase leaves a set of values open for one rule, and a
negation leaves the others. A rule is read once its phrases leave exactly one.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from coach.errors import CoachError, quoted
from coach.game.rule import Rule
from coach.game.rule_checks import contradiction, make_rules
from coach.game.rulebook import DEFAULTS, RULE_KEYS, RULEBOOK, tokens_of
from coach.game.rules import Rules
from coach.notation.depth import depth_at, share_dealt
from coach.notation.rule_spellings import SPELLINGS, UNSOLVED, VAGUE, WITH_A_VALUE
from coach.notation.rule_values import parse_rule_value
from coach.notation.rule_wording import plainly
from coach.notation.words import tidy

_LONGEST = 1000
# A dash may be a minus or a bullet, and a "no" may belong to the rule before it.
_TWO_READINGS = re.compile(r"(?<=\s)-[a-z]\w*|\bno \w+ yes\b")
_HOW_TO_WRITE = (
    'Write rules like "6D H17 DAS LS", or like "6 decks, dealer hits soft 17, late surrender". '
    "To be asked instead, run coach table new NAME in a terminal."
)
OTHER_GAMES = {
    "Spanish 21": "spanish",
    "Blackjack Switch": "switch",
    "Pontoon": "pontoon",
    "Double Exposure": r"double[\W_]?exposure",
    "Super Fun 21": r"super[\W_]?fun",
}
_NEGATIONS = r"(?:not? )*"
_AFTER = r"(?: (?:allowed|forbidden|(?:no|false|none|off)$))?(?= |$)"


class _Phrase(NamedTuple):
    said: str
    rule: Rule
    values: tuple[Any, ...]


_SHORTHAND = {
    token: _Phrase(token, rule, (option.value,))
    for rule in RULEBOOK
    for option in rule.options
    for token in option.tokens.lower().split()
}


def looks_like_rules(text: str) -> bool:
    first = next(_clauses(text[:_LONGEST]), "")
    return _phrase_at(first) is not None


def refuse_other_games(text: str, *, within: bool = True) -> None:
    """Raises if the text names a game that only looks like blackjack, or has one `within`."""
    find = re.search if within else re.fullmatch
    for game, pattern in OTHER_GAMES.items():
        name = rf"(?:(?:blackjack|bj)[\W_]?)?{pattern}(?:[\W_]?(?:21|blackjack))?"
        if find(rf"(?<![a-z]){name}(?![a-z])", tidy(text[:_LONGEST])):
            raise CoachError(
                f"{game} is another game, which coach does not teach.",
                "Our charts are wrong there: do not play by them.",
            )


def doubt_about(rules: Rules, typed: str) -> str | None:
    """Casinos pay for free bets with the push on 22, so that may just have been left out."""
    if not rules.free_bets or rules.dealer_22_pushes or "22" in typed:
        return None
    return (
        "FREE alone gives you a large edge. Did you mean Free Bet, where a dealer's 22 pushes? "
        "If so add P22, and if not NP22."
    )


def parse_rules(text: str) -> Rules:
    rules, _ = amended({}, text)
    return rules


def amended(values: dict[str, Any], text: str) -> tuple[Rules, set[str]]:
    """Change these rules as the text says. Returns the rules, and the keys that it named."""
    phrases = _in_shorthand(text) or _in_words(text)
    said: dict[str, _Phrase] = {}
    for phrase in filter(lambda phrase: phrase.values, phrases):
        key = phrase.rule.key
        said[key] = _narrowed(said.get(key, phrase), phrase)
    sure = {key: phrase.values[0] for key, phrase in said.items() if len(phrase.values) == 1}
    rules = make_rules(values | {key: _only_value(one, values | sure) for key, one in said.items()})
    for phrase in phrases:
        if not phrase.values and (depth := depth_at(phrase.said)):
            phrase = phrase._replace(values=(share_dealt(depth, rules.decks),))
            said["penetration"] = _narrowed(said.get("penetration", phrase), phrase)
            rules = replace(rules, penetration=phrase.values[0])
    return rules, set(said)


def _in_shorthand(text: str) -> list[_Phrase] | None:
    """The phrases of text that is all shorthand, which is read without compiling any pattern."""
    words = text.lower().split()
    if len(text) <= _LONGEST and all(word in _SHORTHAND for word in words):
        return [_SHORTHAND[word] for word in words]
    return None


def _in_words(text: str) -> list[_Phrase]:
    refuse_other_games(text)
    if len(text) > _LONGEST:
        raise CoachError(f"The rules run to over {_LONGEST:,} characters.", _HOW_TO_WRITE)
    if not text.lstrip().startswith("-") and (unsure := _TWO_READINGS.search(tidy(text))):
        raise CoachError(
            f"{quoted(unsure[0].upper())} cannot be read for certain.",
            "Write each rule like DAS or NO DAS, with commas between.",
        )
    for pattern, why in UNSOLVED.items():
        if re.search(pattern, plainly(text)):
            raise CoachError(why, "Our chart would be wrong at that table.")
    return [phrase for clause in _clauses(text) for phrase in _phrases(clause)]


def _clauses(text: str) -> Iterator[str]:
    plain = plainly(text.replace("\n", ","))
    # A slash parts rules, unless it is in a ratio. A lone one may join two under one "no".
    slash = r"(?<!\d)/|/(?!\d+(?![\w:]))|(?<=[a-z]\d\d)/"
    plain = re.sub(slash, "," if len(re.findall(slash, plain)) > 1 else " and ", plain)
    clauses = re.split(r"[,;|()·•]|\.(?!\d)| - ", plain)
    return filter(None, (" ".join(clause.split()) for clause in clauses))


def _phrases(clause: str) -> Iterator[_Phrase]:
    before: _Phrase | None = None
    while rest := re.sub(r"^(?:and|&|\+)\b ?", "", clause):
        phrase = _phrase_at(rest)
        if phrase is None:
            word = rest.split()[0]
            unread = rest if word in ("no", "not", "or", "nor") else word
            raise CoachError(
                f"{quoted(unread.upper())} is not a rule.", _nearest(word) + _HOW_TO_WRITE
            )
        if before and _may_share_a_negation(before, phrase, joined=rest != clause):
            first, second = before.said.upper(), phrase.said.upper()
            raise CoachError(
                f"The 'no' in {quoted(first)} may or may not cover {quoted(second)} too.",
                f"Write '{first}, {second}' or '{first}, NO {second}'.",
            )
        yield phrase
        before, clause = phrase, rest[len(phrase.said) :].lstrip()


def _may_share_a_negation(first: _Phrase, second: _Phrase, *, joined: bool) -> bool:
    """As in `no DAS LS`, or `no surrender and double after split`."""
    permission = second.rule.key == "surrender" or (
        second.rule.is_flag and second.rule.key in DEFAULTS
    )
    granted = second.values not in ((False,), ("none",))
    terse = re.fullmatch(r"not? \w{2,4} \w{2,4}", f"{first.said} {second.said}")
    return bool(re.match("not? ", first.said) and permission and granted and (joined or terse))


def _phrase_at(text: str) -> _Phrase | None:
    """The longest phrase that the text starts with; of those, the one that says it outright."""
    if depth := depth_at(text):
        return _Phrase(depth[0], RULE_KEYS["penetration"], ())  # its value needs the decks
    matches = [
        (match, rule, values)
        for pattern, rule, values in _readings()
        if (match := pattern.match(text))
    ]
    if not matches:
        return None
    match, rule, values = max(matches, key=lambda found: (found[0].end(), -len(found[0][1])))
    said = match[0]
    if not values:
        values = (parse_rule_value(rule, next(filter(None, match.groups()[1:]))),)
    negations = len(match[1].split()) + bool(re.search(" (forbidden|no|false|none|off)$", said))
    if not negations:
        return _Phrase(said, rule, values)
    if negations > 1 or rule.open or said.endswith("allowed"):
        raise CoachError(
            f"{quoted(said)} cannot be read for certain.",
            f"Say what the rule is: {tokens_of(rule, ' or ') or rule.accepted}.",
        )
    return _Phrase(said, rule, tuple(o.value for o in rule.options if o.value not in values))


@cache
def _readings() -> list[tuple[re.Pattern[str], Rule, tuple[Any, ...]]]:
    """Every pattern, with the values that it allows. With none, its group holds the value."""
    patterns: list[tuple[str, Rule, tuple[Any, ...]]] = []
    for rule in RULEBOOK:
        for option in rule.options:
            own = (plainly(option.words), *option.tokens.lower().split())
            others = SPELLINGS.get(rule.key, {}).get(option.value)
            patterns += [
                (pattern, rule, (option.value,))
                for pattern in (others, "|".join(map(re.escape, own)))
                if pattern
            ]
        if rule.key in VAGUE:
            pattern, values = VAGUE[rule.key]
            patterns.append((pattern, rule, values))
        if rule.key in WITH_A_VALUE:
            patterns.append((WITH_A_VALUE[rule.key], rule, ()))
    return [
        (re.compile(f"({_NEGATIONS}?)(?:{pattern}){_AFTER}"), rule, values)
        for pattern, rule, values in patterns
    ]


def _narrowed(earlier: _Phrase, later: _Phrase) -> _Phrase:
    values = tuple(value for value in earlier.values if value in later.values)
    if not values:
        raise CoachError(
            f"{earlier.said.upper()} and {later.said.upper()} contradict each other.",
            f"Keep one of them: both set {later.rule.key}.",
        )
    return min(earlier, later, key=lambda phrase: len(phrase.values))._replace(values=values)


def _only_value(phrase: _Phrase, sure: dict[str, Any]) -> Any:
    """A vague phrase is clear where the other rules leave it one meaning."""
    said, rule, values = phrase
    possible = [v for v in values if not contradiction(DEFAULTS | sure | {rule.key: v})] or values
    ordinary = [value for value in possible if not rule.option(value).rare] or possible
    if len(ordinary) > 1:
        readings = [rule.option(value).token for value in possible]
        raise CoachError(
            f"{quoted(said)} could mean {' or '.join(readings)}.",
            f"Say which: {'; '.join(rule.option(value).words for value in possible)}.",
        )
    return ordinary[0]


def _nearest(word: str) -> str:
    """The choices for the rule whose shorthand is most like this word, if any is."""
    rules = {option.token: rule for rule in RULEBOOK for option in rule.options if option.token}
    shapes = {re.sub(r"\d+", "#", token): rule for token, rule in rules.items()}
    near = get_close_matches(re.sub(r"\d+", "#", word.upper()[:60]), shapes, n=1, cutoff=0.65)
    return f"Did you mean one of {tokens_of(shapes[near[0]])}? " if near else ""
