"""How far a player's own index may be from the solver's."""

import pytest

from tests.counting.test_verdicts import own_table


@pytest.mark.parametrize(("index", "status"), [(1, 1), (2, 0), (4, 0), (5, 1)])
def test_an_index_may_be_one_off_but_not_two(coach, index, status):
    # At six decks, the published index for insurance is +3.
    checked = coach("chart", "--check", *own_table(f"insurance: +{index}"), "--json")
    assert (checked.status, len(checked.json["wrong_indices"])) == (status, status)
