from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.hall import phases
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, clock, history, steady_time
from jousts.services import bouts
from tests.pages import errors, post


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(steady_time, "now", lambda: now[0])
    return lambda minutes: now.insert(0, now[0] + timedelta(minutes=minutes))


def minutes_left(game):
    return game.today.clock().read(steady_time.now()).left / timedelta(minutes=1)


def test_a_round_is_four_phases_each_with_its_own_length(game, wait):
    day = []
    for _ in range(5):
        game.advance()
        day.append((game.today.number, game.today.time_of_day.label, minutes_left(game)))

    assert day == [
        (1, "Dawn", 10),
        (1, "Day Break", 20),
        (1, "High Noon", 15),
        (1, "Gloaming", 15),
        (2, "Dawn", 10),
    ]


def test_a_paused_clock_loses_no_time(game, control, wait):
    game.advance()
    wait(2)
    clock.pause(control)
    wait(30)
    clock.start(control)
    wait(1)
    clock.extend(control, 5)

    assert minutes_left(game) == 12


def test_overtime_advances_nothing_and_an_extension_counts_from_now(game, control, wait):
    game.advance()
    wait(25)
    assert (game.today.time_of_day, minutes_left(game)) == ("dawn", -15)

    clock.extend(control, 5)

    assert minutes_left(game) == 5


def test_a_phase_change_is_undone_clock_and_all(game, control, wait):
    game.advance_to("gloaming")
    wait(4)
    clock.pause(control)

    history.undo(control, game.advance())

    assert (game.today.number, game.today.time_of_day, minutes_left(game)) == (1, "gloaming", 11)


def test_a_phase_change_stays_once_anything_is_recorded(game, control):
    dawn = game.advance()
    awards.award(control, [game.wren], Tokens(1), "A feast")

    with pytest.raises(Refusal, match="Control awarded 1 renown to Wren"):
        history.undo(control, dawn)


def test_two_control_advancing_together_do_not_skip_a_phase(game, control):
    game.advance()
    dawn = game.today.phase.pk
    phases.advance(control, dawn)

    with pytest.raises(Refusal, match="it is now Day Break"):
        phases.advance(control, dawn)


def test_high_noon_is_asked_about_first_with_what_it_will_reveal(game, control):
    game.advance_to("day_break")
    game.attack("Fen")

    with pytest.raises(Question, match="High Noon tells the hall") as asked:
        phases.advance(control, game.today.phase.pk)

    assert asked.value.points == ["Ashgrove attacks Saltmarsh."]
    assert game.today.time_of_day == "day_break"


def test_a_bout_runs_on_into_gloaming_but_not_into_the_next_round(game, control):
    game.to_the_lists()
    bout = game.start()
    game.advance_to("gloaming")
    for leave in (game.advance, lambda: phases.end(control)):
        with pytest.raises(Refusal, match=f"call or abandon bout {bout.number}"):
            leave()

    bouts.abandon(control, bout)
    game.advance()

    assert game.today.number == 2


def test_after_the_last_round_the_campaign_can_only_end(game, control):
    game.configure(planned_rounds=1)
    game.advance_to("gloaming")
    with pytest.raises(Refusal, match="That was the last round"):
        game.advance()

    phases.end(control)

    with pytest.raises(Refusal, match="The campaign has ended"):
        game.announce()


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("2", 2), ("4:30", 4.5), ("4.30", 4.5), ("0", 0), ("4.5", 10), ("601", 10)],
)
def test_control_sets_the_time_left(game, laptop, wait, typed, minutes):
    game.advance()

    answer = post(laptop, game.url("clock/set"), left=typed)

    assert minutes_left(game) == minutes
    assert ("left" in errors(answer)) == (minutes == 10)
