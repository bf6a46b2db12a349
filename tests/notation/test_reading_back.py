"""Whatever coach writes, it reads back the same."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from coach.counting.betting.bets import steps_text
from coach.errors import CoachError
from coach.formats.table_file import rule_text
from coach.formats.yaml_file import parse_yaml, to_yaml_scalar
from coach.game.actions import Action, situation_at
from coach.game.bet import SIT_OUT, Bet
from coach.game.cards import RANKS, UPCARDS, state_of
from coach.game.money import cash, format_decimal
from coach.game.rulebook import DEFAULTS, RULEBOOK
from coach.game.shorthand import rules_in_words, shorthand
from coach.notation.bets import parse_bet_steps
from coach.notation.cards import parse_ranks, parse_upcards
from coach.notation.hands import parse_hand_question
from coach.notation.index_lines import parse_index_line
from coach.notation.index_plays import index_lines
from coach.notation.money import parse_bet, parse_money
from coach.notation.numbers import try_parse_number
from coach.notation.rows import parse_rows, split_hand_condition
from coach.notation.rule_values import parse_rule_value
from coach.notation.rules import parse_rules
from coach.strategy.chart import CELLS, ROWS, HandCondition
from coach.strategy.index import IndexPlay
from coach.strategy.prose import format_signed, upcard_list
from tests.helpers import grader_at, random_rules

CENTS = st.integers(1, 10**11)
BETS = st.builds(Bet, CENTS, st.integers(1, 2))
COUNTS = st.integers(-40, 40)
CARDS = st.lists(st.sampled_from(RANKS), min_size=2, max_size=5).map(tuple)
RULES = st.randoms(use_true_random=True).map(lambda rng: random_rules(rng, rare=rng.random() < 0.5))
TOKENS = [token for rule in RULEBOOK for option in rule.options for token in option.tokens.split()]
online = cache(grader_at)


@given(CENTS)
def test_money(cents):
    assert parse_money(format_decimal(cents)) == parse_money(cash(cents)) == cents


@given(BETS | st.just(SIT_OUT))
def test_a_bet(bet):
    assert (
        parse_bet(bet.stored_text)
        == parse_bet(str(bet))
        == Bet.from_stored_text(bet.stored_text)
        == bet
    )


@given(st.dictionaries(COUNTS, BETS | st.just(SIT_OUT), max_size=6), COUNTS, BETS)
def test_a_counters_bets(others, count, bet):
    steps = tuple(sorted((others | {count: bet}).items()))
    assert parse_bet_steps(steps_text(steps)) == steps


@given(st.integers(-200, 200))
def test_a_running_count(halves):
    assert try_parse_number(format_signed(halves / 2)) == halves / 2


@given(CARDS)
def test_cards(cards):
    assert parse_ranks(",".join(cards)) == cards


@given(st.frozensets(st.sampled_from(UPCARDS), min_size=1))
def test_upcards(upcards):
    assert parse_upcards(upcard_list(list(upcards))) == upcards


@given(CARDS.filter(lambda cards: state_of(cards).points <= 21), st.sampled_from(RANKS))
def test_a_hand(cards, upcard):
    hand = situation_at(online().rules, cards, upcard)
    assert parse_hand_question(online(), [str(hand)], 1) == hand


@given(st.sampled_from(ROWS), st.booleans(), st.sampled_from([0, 3, 4, 5, 6]), st.booleans())
def test_a_row(row, free, cards, or_more):
    when = HandCondition(free, cards, or_more and cards > 0)
    label, read_when = split_hand_condition(row._replace(when=when).full_label)
    assert (parse_rows(label), parse_rows(str(row)), read_when) == ((row,), (row,), when)


@given(st.sampled_from(CELLS), COUNTS, st.permutations([Action.HIT, Action.STAND, Action.DOUBLE]))
def test_an_index(cell, count, plays):
    index = IndexPlay(cell, count, *plays[:2])
    for line in (*index_lines([index]), str(index)):
        (read,) = parse_index_line(line, None, "line 1")
        assert (read.cell, read.at, read.at_or_above, read.below) == index


@given(RULES)
def test_playing_rules(rules):
    unsaid = {key: DEFAULTS[key] for key in ("penetration", "double_for_less")}
    for text in (shorthand(rules), ", ".join(rules_in_words(rules))):
        assert parse_rules(text) == replace(rules, **unsaid)


@given(RULES, st.fractions(1, 2, max_denominator=20), st.integers(0, 1000), CENTS)
def test_each_rule_of_a_tables_file(rules, payout, thousandths, limit):
    rules = replace(rules, blackjack_pays=payout, penetration=thousandths / 1000, max_bet=limit)
    for rule in RULEBOOK:
        assert parse_rule_value(rule, rule_text(rules, rule.key)) == getattr(rules, rule.key)


@given(st.lists(st.sampled_from(TOKENS), max_size=4))
def test_shorthand_means_the_same_with_commas_which_take_the_long_way(tokens):
    def read(separator):
        try:
            return parse_rules(separator.join(["6D", "H17", *tokens]))
        except CoachError as error:
            return error.cause

    assert read(" ") == read(", ")


@given(st.text(" :#-,'\"\\\n\t[]{}&*!|>%@`~?.aZ09é\u2028\x85\x00\U0001f0a1"))
def test_any_text_in_a_yaml_file(text):
    ((_, value),) = parse_yaml(f"name: {to_yaml_scalar(text)}\n", Path("file.yaml")).pairs()
    assert value.value == text
