from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.tokens import Tokens, transfers

amounts = st.builds(Tokens, st.integers(-9, 9), st.integers(-9, 9))


def test_standing_is_renown_less_infamy():
    assert Tokens(4, 5).standing == -1


def test_a_debt_in_one_token_leaves_the_other_free_to_spend():
    assert Tokens(-2, 3).covers(Tokens(infamy=3))
    assert not Tokens(-2, 3).covers(Tokens(renown=1))


@given(st.lists(amounts, max_size=5))
def test_transfers_bring_about_exactly_the_changes_asked_for(changes):
    changes = dict(enumerate([*changes, -sum(changes, Tokens())]))
    renown, infamy = Counter(), Counter()
    for source, target, moved in transfers(changes):
        assert moved
        assert not moved.losses
        renown.update({source: -moved.renown, target: moved.renown})
        infamy.update({source: -moved.infamy, target: moved.infamy})

    assert {owner: Tokens(renown[owner], infamy[owner]) for owner in changes} == changes
