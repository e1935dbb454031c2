from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.rules.refusal import Refusal
from jousts.rules.tilt import test as rules
from jousts.rules.tilt.dice import Pool, Roll
from jousts.rules.tilt.transcript import of_roll
from jousts.rules.tilt.typed import read_roll


def due(rolled, kept, modifier=0):
    return rules.Test(Pool(rolled, kept), target=12, modifier=modifier)


FOUR_KEEP_THREE = due(4, 3)
POSTED = (Path(__file__).parent / "samples" / "posted-rolls.tsv").read_text(encoding="utf-8")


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
        read_roll("12", due(2, 2))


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
    assert read_roll(typed, due(pool.rolled, pool.kept)) == roll


@given(st.text("0123456789 ,=+-²٣sdk[(:"))
def test_anything_typed_is_a_possible_roll_or_is_refused(typed):
    try:
        roll = read_roll(typed, FOUR_KEEP_THREE)
    except Refusal:
        return
    assert roll.kept_sum in range(3, 19) or len(roll.faces) == 4


@pytest.mark.parametrize(
    "typed",
    [
        "3 4 1 5 3 5 = 20",
        "3+4+1+5+3+5",
        "3-4-1-5-3-5",
        "[3][4][1][5][3][5]",
        "6d6k5: 3,4,1,5,3,5",
        "6d6k4: 3,4,1,5,3,5",
        "6d6 = 3, 4, 1, 5, 3, 5",
        "6d6kh5 (3, 4, ~~1~~, 5, 3, 5) = `20`",
        "Rolled 6d6b5: [3, 4, 1, 5, 3, 5] → [b]20[/b]",
        "3, 4, 1, 5, 3, 5. Total: 20",
        "5 5 4 3 3 (dropped 1)",
        "A's strike: 5 5 4 3 3 (dropped 1) = 20 v 18. A strike of 1 degree deals 2.",
    ],
)
def test_faces_are_read_as_forums_and_dice_rollers_post_them(typed):
    assert sorted(read_roll(typed, due(6, 5)).faces) == [1, 3, 3, 4, 5, 5]


@pytest.mark.parametrize(
    ("typed", "test", "kept_sum"),
    [
        ("Total: 20", due(6, 5), 20),
        ("Total: 32", due(6, 5, 2), 30),
        ("6d6k5 = 20", due(6, 5, 2), 20),
        ("6d6k5+2 = 20", due(6, 5, 2), 18),
        ("=12", due(4, 3, 2), 12),
        ("kept dice 2 +1 = 3 v 12.", due(2, 2, 1), 2),
        ("10+2", due(4, 3, 2), 10),
        ("5 4 1 +2", due(4, 3, 2), 10),
        ("5+4+1−2", due(4, 3, -2), 10),
        ("5 4 1 = 10", due(4, 3), 10),
        ("5+4+1+1+2", due(4, 3, 2), 10),
        ("5+4+1+2 = 12", due(4, 3, 2), 10),
        ("5+4+1+2 = 13", due(4, 3, 2), 11),
        ("5+4+1+2", due(4, 3), 11),
        ("5+4+1+2", due(4, 4, 2), 12),
        ("5+4+3+2", due(4, 3, 2), 12),
        ("5-4-1-2", due(4, 3, 2), 11),
    ],
)
def test_a_modifier_or_a_total_is_told_from_the_dice(typed, test, kept_sum):
    assert test.taken(read_roll(typed, test)).kept_sum == kept_sum


@pytest.mark.parametrize(
    ("typed", "test", "query"),
    [
        ("5+4+1+2", due(4, 3, 2), "Type 5 4 1 2 if it is a die, or =10 if it is the modifier."),
        ("5+4+1+2", due(4, 3, 1), "Is the last 2 a die or the modifier?"),
        ("5-4-1-2", due(4, 3, -2), "Is the last 2 a die or the modifier?"),
        ("5+2", due(2, 2, 2), "Type 5 2 if it is a die, or =5 if it is the modifier."),
        ("Total: 14", due(4, 3, 2), "Type =12 if it does, or =14 if it does not."),
        ("3 4 1 5 3 5 = 21", due(6, 5), "The kept dice come to 20, not 21."),
        ("5 4 1 1 = 11", due(4, 3, 2), "come to 10, or 12 with the +2, not 11."),
        ("5 4 1 +2", due(4, 3), "This roll has no modifier, not +2."),
        ("5 4 1 1 +1", due(4, 3, 2), "This roll has +2, not +1."),
        ("5 4 1 (dropped 3)", due(4, 3), "Type 5 4 1 3 if those are the faces."),
        ("6d6k4 = 17", due(6, 5), "That is 6 dice, keep 4."),
        ("5d6 = 17", due(5, 4), "That is 5 dice, keep 5."),
        ("misses by 4", due(5, 4), "That does not say that 4 was rolled."),
        ("4d8: 5 4 1 1", due(4, 3), "Those dice have 8 sides."),
        ("6d6k5", due(6, 5), "That is not a roll."),
    ],
)
def test_a_roll_that_could_be_either_or_disagrees_with_itself_is_queried(typed, test, query):
    with pytest.raises(Refusal) as refused:
        read_roll(typed, test)
    assert query in refused.value.sentence


@given(st.lists(st.integers(1, 6), min_size=1, max_size=20), st.integers(-22, 22), st.data())
def test_any_roll_in_our_own_transcript_is_read_back(faces, modifier, data):
    test = due(len(faces), data.draw(st.integers(1, min(len(faces), 10))), modifier)
    by_faces = test.taken(Roll(tuple(faces)))
    result = data.draw(st.sampled_from([by_faces, test.taken(Roll(kept_sum=by_faces.kept_sum))]))

    assert test.taken(read_roll(of_roll(result), test)).total == result.total


@pytest.mark.parametrize(
    ("modifier", "total", "line"),
    [
        *(row.split("\t") for row in POSTED.splitlines()[1:]),
        (2, 13, "Strike: 5d6k4+2 13"),
        (2, 20, "(5d6b4+2) [20]"),
        (2, 20, "5d6k4+2: 20"),
        (2, 20, "5d6k4+2 (18) = 20"),
        (-2, 16, "Maud rolls 5d6k4 - 2 and gets 16"),
        (2, 20, "Maud rolls 6, 5, 4, 3 and 1"),
        (2, 20, "Ser Bo rolled 21 using 5d6+2 with rolls of 6,5,4,3,1."),
        (2, 20, "[12:05] Rider 2’s strike: 4D+1B+2 → 20 vs 14"),
        (0, 18, "#31 Round 3, 5d6 drop lowest 1: [s]1[/s] 3 4 5 6"),
        (0, 18, "Maud rolls 18"),
        (0, 18, "Strike 18, 2 degrees"),
        (2, 20, "18:22, Maud rolled 20 using 5d6+2, dropping the lowest dice only"),
        (2, 20, "18:22, Maud rolled 20 using 5d6+2, keeping the highest 4 dice only"),
        (2, 20, "[url=https://dice.example/roll/41]Strike[/url]: 5d6k4+2 20"),
        (2, 20, "@ann_92 1st pass (Passive 14) 5k4+2 = 20, 2 DoS"),
        (2, 20, "1#5d6k4+2 = 20 > 14"),
    ],
)
def test_a_rollers_whole_line_gives_its_total(modifier, total, line):
    test = due(5, 4, int(modifier))

    assert test.taken(read_roll(line, test)).total == int(total)


@pytest.mark.parametrize(
    "line",
    [
        *("Maud rolls 20", "Strike: 20 (+2)", "Pass 1: 20", "20 vs 14", "**20**", "[20]"),
        *("5d6k4+2: 18, 19", "5d6r1+2 = 20", "5d6kh4ro1+2 = 20", "4d6: 6,5,4,3 Total: 18"),
        *("Pass 14: 5d6k4+2", "5d6k4+2 vs passive 14", "5d6k4+2 >14", "5d6k4+2 needs 14"),
        *("5d6k4+2, joust 7", "5d6k4+2 [roll14]", "[dice=Strike 14]5d6k4+2[/dice]", "miss by 4"),
    ],
)
def test_a_line_that_does_not_give_one_total_is_asked_about(line):
    with pytest.raises(Refusal):
        read_roll(line, due(5, 4, 2))


@st.composite
def posted_rolls(draw):
    """A roll, and a line as some roller might print it."""
    faces = draw(st.lists(st.integers(1, 6), min_size=1, max_size=10))
    test = due(len(faces), draw(st.integers(1, len(faces))), draw(st.integers(-4, 4)))
    result, kept, added = test.taken(Roll(tuple(faces))), test.pool.kept, test.modifier

    def one_of(*options):
        return draw(st.sampled_from(options))

    keep = one_of(
        *(f"{word}{kept}" for word in ("k", "kh", "b", "h", " k")), f"dl{len(faces) - kept}"
    )
    modifier = one_of(f"{added:+}", f" {added:+}", f" {'+' if added > 0 else '-'} {abs(added)}")
    modifier = modifier if added else ""
    notation = one_of("{}", "({})", "[{}]", "rolling {}").format(f"{len(faces)}d6{keep}{modifier}")
    listed = one_of(", ", ",", " ", "+", " + ", "][").join(map(str, faces))
    dice = one_of("[{}]", "({})", "Roll: [{}]", "with rolls of {}").format(listed)
    label = one_of(
        "", "Strike: ", "Pass 2, strike: ", "Rider 1's lance: ", "Maud rolls ", "#12 Bo "
    )
    total = one_of("= {}", "Total: {}", "→ **{}**", "Result: {}", "[{}]").format(result.total)
    layout = one_of(
        f"{notation}{one_of(':', '')} {total}",
        f"{notation}: {result.total}",
        f"{notation} {dice} {total}",
        f"{notation}: {dice}{modifier} {total}",
        f"{notation}: {dice}",
        f"{notation} = {result.kept_sum}{modifier} = {result.total}",
        f"rolled {result.total} using {notation} {dice}",
        f"{dice}{modifier} {total}",
        f"{dice}{modifier}",
        total.strip("=→[] "),
    )
    # By the manual, a number by itself is the sum of the kept dice.
    is_bare = not label and layout.strip("-").isdecimal()
    return result, str(result.kept_sum) if is_bare else label + layout


def test_no_posted_roll_is_misread_and_most_are_read():
    outcomes = []

    @given(posted_rolls())
    @settings(max_examples=1500, derandomize=True, deadline=None)
    def read(posted):
        result, line = posted
        try:
            total = result.test.taken(read_roll(line, result.test)).total
        except Refusal:
            total = None
        assert total in (None, result.total)
        outcomes.append(total is not None)

    read()
    assert sum(outcomes) > 0.8 * len(outcomes)


@pytest.mark.parametrize(
    ("kind", "typed", "shown"),
    [
        ("strike", "5d6k4+2: 20", "Read as <b>18 + 2 = 20, a strike of 2 degrees</b>."),
        ("seat", "1 1 1 2 2", "Read as <b>6 + 2 = 8, unhorsed</b>."),
        ("strike", "5d6k4+1: 19", "18 + 2 = 20, a strike of 2 degrees. The roller&#x27;s +1 is"),
        ("strike", "Total: 20", "Does 20 include the +2?"),
    ],
)
def test_the_reading_is_shown_before_anything_is_recorded(client, kind, typed, shown):
    test = {"rolled": 5, "kept": 4, "target": 14, "modifier": 2}

    assert shown in client.get("/tilt/reading", {"kind": kind, "roll": typed, **test}).text
