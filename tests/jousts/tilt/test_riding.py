from dataclasses import replace
from random import Random

import pytest

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.dice import Roll
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.steps import StepKind, TiltStep
from jousts.rules.tilt.working import workings
from jousts.services import dice
from tests.jousts.tilt.cast import FIRST, SECOND, A, B, begin, choose, example, ride, type_in


def test_the_example_is_ridden_as_the_rules_show():
    tilt = example()

    runs = [run for ridden in tilt.passes for run in ridden.runs]
    assert [(run.total, run.strike.test.target, run.degrees) for run in runs] == [
        (20, 18, 1),
        (13, 13, 1),
        (27, 18, 2),
        (9, 11, 0),
    ]
    assert [run.seat and (run.seat.total, run.seat.test.target) for run in runs] == [
        (11, 9),
        (16, 9),
        None,
        (9, 12),
    ]
    assert [(run.wound, run.fall, run.health) for run in runs] == [
        (0, 0, 12),
        (2, 0, 9),
        (0, 0, 12),
        (9, 7, 0),
    ]
    assert (runs[1].seat.kept, runs[1].seat.dropped) == ([6, 5, 4, 3], [2, 2])
    assert (tilt.verdict.victor, tilt.verdict.line, tilt.due) == (FIRST, 1, ())


def test_a_pass_is_entered_in_turns_from_whoever_goes_first():
    tilt = ride(begin(first=SECOND), strikes=(12, 12))

    turns = [(entry.step, entry.side) for entry in tilt.entries[2:]]
    assert turns == [(step, side) for step in list(StepKind)[1:] for side in (SECOND, FIRST)]


def test_manoeuvres_are_sealed_in_either_order_and_shown_only_together():
    tilt = begin().enter(TiltStep(SECOND, StepKind.MANOEUVRE, Manoeuvre.BRACED))

    assert [str(due) for due in tilt.due] == ["Maud's manoeuvre"]
    assert workings(tilt) == []
    with pytest.raises(Refusal, match="waiting for Maud's manoeuvre"):
        tilt.enter(TiltStep(SECOND, StepKind.MANOEUVRE, Manoeuvre.DEFENSIVE))


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        (TiltStep(SECOND, StepKind.STRIKE, roll=Roll(kept_sum=12)), "waiting for Maud's strike"),
        (TiltStep(FIRST, StepKind.STRIKE), "A strike cannot be declined"),
        (TiltStep(FIRST, StepKind.STRIKE, roll=Roll((6, 6))), "That is 2 dice"),
    ],
)
def test_an_entry_that_is_not_what_is_due_is_refused(entry, sentence):
    with pytest.raises(Refusal, match=sentence):
        choose(begin()).enter(entry)


def test_nothing_is_entered_after_the_verdict():
    with pytest.raises(Refusal, match="This tilt is over"):
        choose(example())


def test_breath_restores_a_point_a_degree_up_to_full():
    struck = type_in(choose(begin()), "12", "5", "18")
    grazed = type_in(choose(begin(A, B)), "18", "3", "24")

    assert type_in(struck, "10").current.runs[SECOND].health == 7 + 3
    assert type_in(grazed, "18").current.runs[SECOND].health == B.health


def test_no_breath_is_offered_after_the_last_pass():
    assert type_in(choose(begin(passes=1)), "12", "5", "18").verdict.victor is FIRST


def test_a_tilt_is_replayed_from_its_rows():
    tilt = ride(ride(begin(), strikes=(12, 5)), strikes=(5, 17))
    tilt = type_in(choose(tilt, "braced", "none"), "1 2 3 4 5")

    assert begin().replay(TiltStep.from_row(**entry.row) for entry in tilt.entries) == tilt


@pytest.mark.parametrize("sheets", [(A, B), (A, replace(A, name="Twin"))])
def test_swapping_who_goes_first_changes_nothing(sheets):
    def ridden(first, seed):
        hands = {side: Random(f"{seed} {side}") for side in (FIRST, SECOND)}
        tilt = begin(*sheets, first=first)
        while tilt.due:
            due, hand = tilt.due[0], hands[tilt.due[0].side]
            chosen = TiltStep(due.side, due.step, hand.choice(list(Manoeuvre)))
            tilt = tilt.enter(dice.roll_for(due, hand) if due.test else chosen)
        return [(each.runs, each.verdict) for each in tilt.passes]

    for seed in range(100):
        assert ridden(FIRST, seed) == ridden(SECOND, seed)
