import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.refusal import Refusal
from jousts.rules.bracket import FINAL, Bracket, Meeting, check_field, match_name, path_from
from jousts.rules.sides import Side

EVERY_SIZE = range(2, 65)


def drawn(size):
    """Each rider is their own seed."""
    return Bracket(range(1, size + 1), {})


def first_stage(bracket):
    return {match: bracket.riders(match) for match in bracket.stages[0]}


def ride(bracket, victor_of, most=64):
    for _ in range(most):
        if ready := bracket.ready():
            match, riders = next(iter(ready.items()))
            met = Meeting(riders, victor_of(*riders))
            bracket = Bracket(bracket.seeds, {**bracket.meetings, match: met})
    return bracket


def test_eight_seeds_meet_in_the_usual_order():
    assert list(first_stage(drawn(8)).values()) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_at_every_size_everyone_is_drawn_once_and_the_top_seeds_take_the_byes():
    for size in EVERY_SIZE:
        pairs = first_stage(drawn(size)).values()
        riders = [rider for pair in pairs for rider in pair if rider]
        with_a_bye = [first for first, second in pairs if second is None]
        assert sorted(riders) == list(range(1, size + 1))
        assert sorted(with_a_bye) == list(range(1, 2 * len(pairs) - size + 1))
        assert len(with_a_bye) < len(pairs)


def test_at_every_size_seeds_1_and_2_are_apart_until_the_final():
    for size in EVERY_SIZE:
        start = {rider: match for match, pair in first_stage(drawn(size)).items() for rider in pair}
        one, two = ({start[seed], *path_from(start[seed])} for seed in (1, 2))
        assert one & two == {FINAL}


@given(size=st.sampled_from(EVERY_SIZE), chance=st.randoms(use_true_random=False))
def test_however_it_is_ridden_all_but_the_champion_lose_once(size, chance):
    ridden = ride(drawn(size), lambda *_: chance.choice(list(Side)))

    losers = [met.riders[met.victor.other] for met in ridden.meetings.values()]
    assert sorted([ridden.champion, *losers]) == list(range(1, size + 1))


@given(size=st.sampled_from(EVERY_SIZE), ridden=st.integers(0, 63))
def test_the_chances_sum_to_1_and_none_goes_to_a_loser(size, ridden):
    bracket = ride(drawn(size), lambda one, other: Side((one + other) % 2), most=ridden)

    chances = bracket.chances(lambda one, other: other / (one + other))

    assert sum(chances.values()) == pytest.approx(1)
    losers = {met.riders[met.victor.other] for met in bracket.meetings.values()}
    assert chances.keys() == set(bracket.seeds) - losers


def test_a_match_that_has_begun_stands_and_what_leads_to_it_is_not_ridden_again():
    semi_final, final = Meeting((2, 3), Side.CHALLENGER), Meeting((1, 2))
    bracket = Bracket([1, 2, 3, 4], {3: semi_final, FINAL: final})

    assert bracket.riders(FINAL) == (1, 2)
    assert bracket.ready() == {}


@pytest.mark.parametrize("size", [0, 1, 65])
def test_a_field_outside_the_limits_is_refused(size):
    with pytest.raises(Refusal, match="from 2 to 64"):
        check_field(size)


def test_matches_are_named_for_their_stage():
    names = [match_name(match) for match in (1, 3, 4, 15, 16, 63)]
    assert names == [
        *("the final", "a semi-final", "a quarter-final"),
        *("the last 16", "the last 32", "the last 64"),
    ]
