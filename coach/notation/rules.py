"""Parse a table's rules: `6D H17 DAS LS`, or `6 decks, dealer hits soft 17, no surrender`.

    rules   = clause, ...                        parted by commas, slashes or full stops
    clause  = phrase [and] phrase ...
    phrase  = [no] wording [allowed | forbidden]
    wording = a rule's shorthand | its words | one in `rule_spellings` | a `depth`

`rule_wording` tidies the text first. Each phrase allows some of the values of one rule, and a
negated phrase allows the others. A rule is settled once its phrases together allow exactly one.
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
from coach.game.rulebook import DEFAULTS, RULEBOOK, RULES_BY_KEY, tokens_of
from coach.game.rules import Rules
from coach.notation.depth import match_depth_phrase, share_dealt
from coach.notation.rule_spellings import SPELLINGS, UNSUPPORTED, VAGUE, WITH_A_VALUE
from coach.notation.rule_values import parse_rule_value
from coach.notation.rule_wording import normalize_rule_text
from coach.notation.words import tidy

_MAX_TEXT_LENGTH = 1000
# A dash may be a minus or a bullet, and a "no" may belong to the rule before it.
_AMBIGUOUS = re.compile(r"(?<=\s)-[a-z]\w*|\bno \w+ yes\b")
_HOW_TO_WRITE = (
    'Write rules like "6 decks, dealer hits soft 17, late surrender", or in shorthand, like '
    '"6D H17 DAS LS". '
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
_PHRASE_ENDING = r"(?: (?:allowed|forbidden|(?:no|false|none|off)$))?(?= |$)"


class _Phrase(NamedTuple):
    """A piece of the text that is about one rule, and the values of that rule that it allows."""

    text: str
    rule: Rule
    values: tuple[Any, ...]  # empty for penetration, until the number of decks is known


_SHORTHAND = {
    token: _Phrase(token, rule, (option.value,))
    for rule in RULEBOOK
    for option in rule.options
    for token in option.tokens.lower().split()
}


def looks_like_rules(text: str) -> bool:
    """Whether the text starts with a table rule, whatever follows it."""
    first = next(_split_into_clauses(text[:_MAX_TEXT_LENGTH]), "")
    return _leading_phrase(first) is not None


def refuse_other_games(text: str, *, within: bool = True) -> None:
    """Raise `CoachError` if the text names a variant that coach does not teach, like Spanish 21.

    With `within`, the name may be anywhere in the text. Without it, it must be the whole text.
    """
    find = re.search if within else re.fullmatch
    for game, pattern in OTHER_GAMES.items():
        name = rf"(?:(?:blackjack|bj)[\W_]?)?{pattern}(?:[\W_]?(?:21|blackjack))?"
        if find(rf"(?<![a-z]){name}(?![a-z])", tidy(text[:_MAX_TEXT_LENGTH])):
            raise CoachError(
                f"{game} is another game, which coach does not teach.",
                "Its best plays differ from coach's charts: do not play by them.",
            )


def free_bet_warning(rules: Rules, typed: str) -> str | None:
    """Return a warning if the rules have free bets without the push on a dealer's 22, else None.

    Casinos pay for free bets with that push, so the player may just have left it out. There is no
    warning if the `typed` text mentions 22.
    """
    if not rules.free_bets or rules.dealer_22_pushes or "22" in typed:
        return None
    return (
        "Free bets alone would give you a large edge. Did you mean Free Bet, where a dealer's 22 "
        "pushes? If so, add P22 to the rules. If not, add NP22."
    )


def parse_rules(text: str) -> Rules:
    """Parse a table's rules from shorthand, such as `6D H17 DAS LS`, or from ordinary words."""
    rules, _ = amend_rules({}, text)
    return rules


def amend_rules(values: dict[str, Any], text: str) -> tuple[Rules, set[str]]:
    """Apply the rules typed in `text` on top of `values`, which holds rule values by their keys.

    Returns the resulting rules, and the keys of those that the text mentioned.
    """
    phrases = _parse_shorthand(text) or _parse_words(text)
    stated: dict[str, _Phrase] = {}
    for phrase in phrases:
        if phrase.values:
            key = phrase.rule.key
            stated[key] = _combine_phrases(stated.get(key, phrase), phrase)
    certain = {key: phrase.values[0] for key, phrase in stated.items() if len(phrase.values) == 1}
    changes = {key: _resolve_value(phrase, values | certain) for key, phrase in stated.items()}
    rules = make_rules(values | changes)

    # Penetration comes last, because its value may depend on the number of decks.
    for phrase in phrases:
        if not phrase.values and (depth := match_depth_phrase(phrase.text)):
            penetration = share_dealt(depth, rules.decks)
            phrase = phrase._replace(values=(penetration,))
            stated["penetration"] = _combine_phrases(stated.get("penetration", phrase), phrase)
            rules = replace(rules, penetration=penetration)
    return rules, set(stated)


def _parse_shorthand(text: str) -> list[_Phrase] | None:
    """Parse text that is all shorthand, like `6D H17 DAS`, into phrases. None for any other text.

    This is the fast path: it compiles no regular expression.
    """
    words = text.lower().split()
    if len(text) <= _MAX_TEXT_LENGTH and all(word in _SHORTHAND for word in words):
        return [_SHORTHAND[word] for word in words]
    return None


def _parse_words(text: str) -> list[_Phrase]:
    """Parse rules in any wording into phrases, refusing what is ambiguous or unsupported."""
    refuse_other_games(text)
    if len(text) > _MAX_TEXT_LENGTH:
        raise CoachError(f"The rules run to over {_MAX_TEXT_LENGTH:,} characters.", _HOW_TO_WRITE)
    is_bulleted_list = text.lstrip().startswith("-")
    if not is_bulleted_list and (ambiguous := _AMBIGUOUS.search(tidy(text))):
        raise CoachError(
            f"{quoted(ambiguous[0].upper())} cannot be read for certain.",
            "Write each rule like DAS or NO DAS, with commas between.",
        )
    for pattern, message in UNSUPPORTED.items():
        if re.search(pattern, normalize_rule_text(text)):
            raise CoachError(message, "The chart would be wrong at that table.")
    return [phrase for clause in _split_into_clauses(text) for phrase in _parse_clause(clause)]


def _split_into_clauses(text: str) -> Iterator[str]:
    """Standardise the wording of typed rules, and split them at commas and other punctuation."""
    plain = normalize_rule_text(text.replace("\n", ","))
    # A slash separates rules, unless it is in a ratio. A single slash is read as "and", since one
    # "no" might cover both sides of it, as in `no DAS/LS`.
    slash = r"(?<!\d)/|/(?!\d+(?![\w:]))|(?<=[a-z]\d\d)/"
    separator = "," if len(re.findall(slash, plain)) > 1 else " and "
    plain = re.sub(slash, separator, plain)
    clauses = re.split(r"[,;|()·•]|\.(?!\d)| - ", plain)
    return filter(None, (" ".join(clause.split()) for clause in clauses))


def _parse_clause(clause: str) -> Iterator[_Phrase]:
    """Yield the phrases of a clause from left to right, and raise at a word that is not a rule."""
    previous: _Phrase | None = None
    while rest := re.sub(r"^(?:and|&|\+)\b ?", "", clause):
        phrase = _leading_phrase(rest)
        if phrase is None:
            word = rest.split()[0]
            unread = rest if word in ("no", "not", "or", "nor") else word
            raise CoachError(
                f"{quoted(unread.upper())} is not a rule.", _did_you_mean(word) + _HOW_TO_WRITE
            )
        if previous and _may_share_a_negation(previous, phrase, joined=rest != clause):
            first = previous.text.upper()
            second = phrase.text.upper()
            raise CoachError(
                f"The 'no' in {quoted(first)} may or may not cover {quoted(second)} too.",
                f"Write '{first}, {second}' or '{first}, NO {second}'.",
            )
        yield phrase
        previous = phrase
        clause = rest[len(phrase.text) :].lstrip()


def _may_share_a_negation(first: _Phrase, second: _Phrase, *, joined: bool) -> bool:
    """Whether the "no" that starts the first phrase might be meant for the second as well.

    Examples are `no DAS LS` and `no surrender and double after split`. `joined` says that an
    "and" stands between the two.
    """
    first_is_negated = re.match("not? ", first.text)
    second_is_optional = second.rule.key == "surrender" or (
        second.rule.is_flag and second.rule.key in DEFAULTS
    )
    second_is_allowed = second.values not in ((False,), ("none",))
    both_are_short = re.fullmatch(r"not? \w{2,4} \w{2,4}", f"{first.text} {second.text}")
    return bool(
        first_is_negated and second_is_optional and second_is_allowed and (joined or both_are_short)
    )


def _leading_phrase(text: str) -> _Phrase | None:
    """Return the longest phrase about a rule that the text starts with, or None.

    Of equally long matches, a wording that has its own "no" wins over the negation of another.
    """
    if depth := match_depth_phrase(text):
        return _Phrase(depth[0], RULES_BY_KEY["penetration"], ())  # its value needs the decks
    candidates = [
        (match, rule, values)
        for pattern, rule, values in _phrase_patterns()
        if (match := pattern.match(text))
    ]
    if not candidates:
        return None
    match, rule, values = max(candidates, key=lambda candidate: _match_rank(candidate[0]))
    wording = match[0]
    leading_negations, *value_groups = match.groups()
    if not values:
        value_text = next(filter(None, value_groups))
        values = (parse_rule_value(rule, value_text),)

    negations = len(leading_negations.split())
    if re.search(" (forbidden|no|false|none|off)$", wording):
        negations += 1
    if not negations:
        return _Phrase(wording, rule, values)
    if negations > 1 or rule.free_form or wording.endswith("allowed"):
        raise CoachError(
            f"{quoted(wording)} cannot be read for certain.",
            f"Say what the rule is: {tokens_of(rule, ' or ') or rule.accepted_values}.",
        )
    other_values = tuple(option.value for option in rule.options if option.value not in values)
    return _Phrase(wording, rule, other_values)


def _match_rank(match: re.Match[str]) -> tuple[int, int]:
    """Return a sort key for a match of a rule's wording: (its end, minus the length of group 1).

    Group 1 is any leading "no". So the longest match ranks highest, and of equally long ones, that
    which reads the least of the text as a negation.
    """
    return match.end(), -len(match[1])


@cache
def _phrase_patterns() -> list[tuple[re.Pattern[str], Rule, tuple[Any, ...]]]:
    """Compile the regex for every wording of every rule, with the rule and the values it allows.

    Group 1 of each regex captures any leading "no". Where no values are listed, a later group
    captures the value.
    """
    patterns: list[tuple[str, Rule, tuple[Any, ...]]] = []
    for rule in RULEBOOK:
        for option in rule.options:
            own_wordings = (normalize_rule_text(option.words), *option.tokens.lower().split())
            other_wordings = SPELLINGS.get(rule.key, {}).get(option.value)
            patterns += [
                (pattern, rule, (option.value,))
                for pattern in (other_wordings, "|".join(map(re.escape, own_wordings)))
                if pattern
            ]
        if rule.key in VAGUE:
            pattern, values = VAGUE[rule.key]
            patterns.append((pattern, rule, values))
        if rule.key in WITH_A_VALUE:
            patterns.append((WITH_A_VALUE[rule.key], rule, ()))
    return [
        (re.compile(f"({_NEGATIONS}?)(?:{pattern}){_PHRASE_ENDING}"), rule, values)
        for pattern, rule, values in patterns
    ]


def _combine_phrases(earlier: _Phrase, later: _Phrase) -> _Phrase:
    """Merge two phrases about one rule into one that allows only the values that both allow.

    Raises `CoachError` if they contradict each other. The more specific phrase's text is kept.
    """
    values = tuple(value for value in earlier.values if value in later.values)
    if not values:
        raise CoachError(
            f"{earlier.text.upper()} and {later.text.upper()} contradict each other.",
            f"Keep one of them: both set {later.rule.key}.",
        )
    more_specific = min(earlier, later, key=lambda phrase: len(phrase.values))
    return more_specific._replace(values=values)


def _resolve_value(phrase: _Phrase, known_values: dict[str, Any]) -> Any:
    """Return the one value that a phrase means, or raise `CoachError` if it could mean several.

    For a vague phrase, such as `surrender`, values that contradict the other rules in
    `known_values` are ruled out first, and then rare ones. Neither step may rule out them all.
    """
    text, rule, values = phrase
    consistent = [
        value for value in values if not contradiction(DEFAULTS | known_values | {rule.key: value})
    ]
    possible = consistent or values
    ordinary = [value for value in possible if not rule.option(value).rare]
    likely = ordinary or possible
    if len(likely) > 1:
        readings = [rule.option(value).token for value in possible]
        raise CoachError(
            f"{quoted(text)} could mean {' or '.join(readings)}.",
            f"Say which: {'; '.join(rule.option(value).words for value in possible)}.",
        )
    return likely[0]


def _did_you_mean(word: str) -> str:
    """Return a sentence that suggests the shorthand most like a mistyped word, or else "".

    It lists all the choices for the rule that the shorthand belongs to.
    """
    rule_by_token = {
        option.token: rule for rule in RULEBOOK for option in rule.options if option.token
    }
    # A token's shape has # for each number, so that `9D` is like `6D`.
    rule_by_shape = {re.sub(r"\d+", "#", token): rule for token, rule in rule_by_token.items()}
    closest = get_close_matches(
        re.sub(r"\d+", "#", word.upper()[:60]), rule_by_shape, n=1, cutoff=0.65
    )
    return f"Did you mean one of {tokens_of(rule_by_shape[closest[0]])}? " if closest else ""
