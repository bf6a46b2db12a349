"""A change to what a hand is paid reaches the round, the solver and the simulator alike.

Two rules that coach does not offer are put into `payout`, and nowhere else. The values are those of
a solver written apart from ours.
"""

from dataclasses import asdict, dataclass
from random import Random

import numpy as np
import pytest

from coach.game import payout
from coach.game.cards import Card, rank_worth
from coach.game.payout import Outcome
from coach.game.round import Round
from coach.game.rule_words import parse_rules
from coach.game.rules import Rules
from coach.game.shoe import Shoe
from coach.odds.lookups import Lookups, Strategy
from coach.odds.simulator import play, shuffled
from coach.solver.solve import solve
from tests.helpers import hand, play_by_chart


@dataclass(frozen=True, kw_only=True)
class HouseRules(Rules):
    charlie: int | None = None
    pushes_22: bool = False

    @property
    def long_hand(self):
        return self.charlie or 3


def house(shorthand, **more):
    return HouseRules(**asdict(parse_rules(shorthand)), **more)


@pytest.fixture(autouse=True)
def house_payouts(monkeypatch):
    decided, outcome = payout.decided, payout._outcome

    def with_charlie(rules, held):
        return decided(rules, held) or (Outcome.WIN if held.state.cards == rules.charlie else None)

    def with_push(rules, held, dealer):
        pushes = rules.pushes_22 and dealer.points == 22 and not with_charlie(rules, held)
        return Outcome.PUSH if pushes else outcome(rules, held, dealer)

    monkeypatch.setattr(payout, "decided", with_charlie)
    monkeypatch.setattr(payout, "_outcome", with_push)


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        (
            house("8D S17 NDAS SPL1 PEEKA", charlie=6),
            {
                "2,3 v 10": {"stand": -0.57677808, "hit": -0.34037001, "double": -1.15355616},
                "A,A,2,4,4 v 10": {"stand": -0.57484087, "hit": 0.27958733},
                "8,8 v 6": {"split": 0.23041945},
            },
        ),
        (
            house("6D H17 RSA", pushes_22=True),
            {
                "A,7 v 9": {"stand": -0.23920439, "hit": -0.14300954, "double": -0.39795383},
                "6,10 v 6": {"stand": -0.21220747, "hit": -0.47166242, "double": -0.94332483},
            },
        ),
    ],
)
def test_the_solver_prices_it(rules, values):
    solved = solve(rules).values
    for cards, expected in values.items():
        ours = solved.of(hand(rules, cards))
        assert {play: ours[play] for play in expected} == pytest.approx(expected, abs=1e-8)


def test_the_simulator_and_the_round_pay_it_alike():
    rules = house("2D H17 DAS LS", charlie=5, pushes_22=True)
    solution, shoes = solve(rules), shuffled(2, 1500, np.random.default_rng(1))
    lookups = Lookups(Strategy(solution.values, [solution.chart]))
    charlies = pushes = 0
    for cards, net in zip(shoes.tolist(), play(lookups, shoes).nets[0], strict=True):
        shoe = Shoe(2, Random(0))
        shoe.stack(Card(rank_worth(card + 1), "s") for card in cards[:40])
        round_ = Round(rules, shoe, lookups.bet)
        assert play_by_chart(round_, solution) * lookups.bet == net
        (first, *_), (result, *_) = round_.view.hands, round_.settlement.payouts
        if len(first.cards) == 5 and first.state.points <= 21:
            charlies += 1
            assert result.outcome == "win"
        elif first.state.points < 17 and result.outcome == "push":
            pushes += 1
    assert min(charlies, pushes) > 10
