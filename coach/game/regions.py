"""The usual rules in each part of the world, which are assumed where a player does not know one.

docs/tables.md says which of these rules each source gives, and which are our own judgement.
"""

from typing import NamedTuple

from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender

REGION_QUESTION = "Where do you play?"


class Region(NamedTuple):
    """A place to play, with the rules that are usual there."""

    answer: str  # how it is listed under "Where do you play?"
    name: str  # the name of a table with exactly these rules
    title: str  # that table's title
    rules: Rules
    source: str  # where these rules were published
    currency: str | None = None  # the symbol


_WATTENBERGER = "Norm Wattenberger's Modern Blackjack"
REGIONS = (
    Region(
        "The United States or Canada",
        "usual-america",
        "Usual in North America",
        Rules(decks=6, dealer_hits_soft_17=True),
        _WATTENBERGER,
        "$",
    ),
    Region(
        "Britain",
        "usual-britain",
        "Usual in Britain",
        Rules(decks=6, dealer_hits_soft_17=False, hole_card=HoleCard.ENHC),
        "the Wizard of Odds and UK Casino Table Games",
        "£",
    ),
    Region(
        "Elsewhere in Europe",
        "usual-europe",
        "Usual in Europe",
        Rules(
            decks=6,
            dealer_hits_soft_17=False,
            hole_card=HoleCard.ENHC,
            double_on=DoubleOn.NINE_TO_ELEVEN,
        ),
        "the Wizard of Odds and Casino Copenhagen",
        "€",
    ),
    Region(
        "Australia",
        "usual-australia",
        "Usual in Australia",
        Rules(
            decks=8,
            dealer_hits_soft_17=False,
            hole_card=HoleCard.BB_PLUS_ONE,
            double_on=DoubleOn.NINE_TO_ELEVEN,
            max_hands=2,
        ),
        "the Wizard of Odds",
        "$",
    ),
    Region(
        "Macau",
        "usual-macau",
        "Usual in Macau",
        Rules(
            decks=6,
            dealer_hits_soft_17=False,
            hole_card=HoleCard.OBO,
            surrender=Surrender.EARLY_EXCEPT_ACE,
            penetration=0.0,
        ),
        "the Wizard of Odds",
        "HK$",
    ),
    Region(
        "Online",
        "usual-online",
        "An online game",
        Rules(
            decks=8,
            dealer_hits_soft_17=False,
            max_hands=3,
            resplit_aces=True,
            hit_split_aces=True,
            double_split_aces=True,
            surrender=Surrender.LATE,
            penetration=0.0,
            min_bet=1_00,
            max_bet=100_00,
        ),
        "the rule sheet of one online game, and others differ widely",
    ),
    Region(
        "Somewhere else",
        "usual-elsewhere",
        "Usual outside America",
        Rules(decks=6, dealer_hits_soft_17=False, hole_card=HoleCard.ENHC),
        _WATTENBERGER,
    ),
)
