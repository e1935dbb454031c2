import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import Pool, Roll
from jousts.rules.tilt.typed import read_roll

FOUR_KEEP_THREE = Pool(4, 3)


@pytest.mark.parametrize(
    "typed", ["6 5 4 4", "6,5,4,4", "6544", " 6, 5, 4, 4, ", "[6, 5, 4, 4]", "654 4", "６５４４"]
)
def test_faces_are_read_as_people_type_them(typed):
    assert read_roll(typed, FOUR_KEEP_THREE) == Roll((6, 5, 4, 4))


@pytest.mark.parametrize(("typed", "kept"), [("15", 15), ("=15", 15), ("Sum 15", 15), ("3", 3)])
def test_one_small_number_is_the_sum_of_the_kept_dice(typed, kept):
    assert read_roll(typed, FOUR_KEEP_THREE) == Roll(kept_sum=kept)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("6 5 4", "That is 3 dice."),
        ("65443", "That is 5 dice."),
        ("6 5 7 4", "A die cannot show 7."),
        ("6504", "A die cannot show 0."),
        ("12 + 2 1", "A die cannot show 12."),
        ("19", "The highest 3 dice cannot come to 19."),
        ("2", "The highest 3 dice cannot come to 2."),
        ("-5", "That is not a roll."),
        ("six", "That is not a roll."),
        ("", "Nothing was typed."),
    ],
)
def test_a_roll_that_cannot_be_is_told_what_was_expected(typed, fault):
    with pytest.raises(Refusal) as refused:
        read_roll(typed, FOUR_KEEP_THREE)
    assert refused.value.sentence == (
        f"{fault} Give the faces of 4 dice, or the sum of the highest 3 dice, from 3 to 18."
    )


def test_twelve_on_two_dice_is_not_guessed_at():
    with pytest.raises(Refusal, match="Type 1 2 for the faces, or =12 for the sum"):
        read_roll("12", Pool(2, 2))


@pytest.mark.parametrize(
    ("typed", "pool", "roll"),
    [
        ("12", Pool(2, 1), Roll((1, 2))),
        ("12", Pool(3, 2), Roll(kept_sum=12)),
        ("=12", Pool(2, 2), Roll(kept_sum=12)),
        ("13", Pool(2, 2), Roll((1, 3))),
        ("10", Pool(2, 2), Roll(kept_sum=10)),
        ("4", Pool(1, 1), Roll((4,))),
    ],
)
def test_digits_that_can_mean_only_one_thing_mean_that(typed, pool, roll):
    assert read_roll(typed, pool) == roll


@given(st.text("0123456789 ,=-²٣s"))
def test_anything_typed_is_a_possible_roll_or_is_refused(typed):
    try:
        roll = read_roll(typed, FOUR_KEEP_THREE)
    except Refusal:
        return
    assert roll.kept_sum in range(3, 19) or len(roll.faces) == 4
