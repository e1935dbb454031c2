"""Nothing here waits: each test tells the hall what time it is."""

from random import Random

import pytest
from django.utils import timezone

from campaign.hall.demo.tourney import Tourney
from campaign.hall.practice import hall, riding, running
from campaign.hall.practice.hall import PracticeHall
from campaign.rules.refusal import Refusal
from campaign.services import clock, dispatches, history
from campaign.services.presence import phones
from jousts.models import Appeal
from jousts.rules.bout import Format
from jousts.services import scorekeeping
from tests.hall.practice.practice import LONG_ENOUGH

ASKS_TO_HOST = "Isolde sent Control a joust proposal."


@pytest.fixture(autouse=True)
def no_surprises(monkeypatch):
    monkeypatch.setattr(riding, "DISPUTES", 0)
    monkeypatch.setattr(riding, "GOES_QUIET", 0)


def test_they_act_as_their_own_phones_and_only_while_the_clock_runs(practice):
    assert practice.play() is None

    practice.start()

    [sent] = practice.play_out()
    assert (sent.sentence, sent.recorded_by, sent.account) == (ASKS_TO_HOST, "Isolde", None)
    practice.announce()
    clock.pause(practice.control)
    assert practice.play() is None


def test_they_act_only_while_a_screen_is_watching(practice, client):
    practice.start()
    running.play_those_watched({}, later := timezone.now() + LONG_ENOUGH)
    assert practice.campaign.actions.last().sentence == "The clock was started."

    client.get("/c/practice/live?panels=clock-0")

    running.play_those_watched({}, later)
    assert practice.campaign.actions.last().sentence == ASKS_TO_HOST


def test_they_leave_control_time_to_undo_and_then_go_one_at_a_time(practice):
    practice.start()
    announced = practice.announce().announcement.action
    assert practice.play_at(hall.SECONDS_TO_UNDO, announced) is None

    undone = history.undo(practice.control, announced)
    assert practice.play_at(14, undone) is None

    first = practice.play_at(15, practice.announce().announcement.action)
    assert "attend" in first.sentence
    assert practice.play_at(1, first) is None
    assert "attend" in practice.play_at(7, first).sentence


def test_a_change_of_phase_can_be_undone_though_a_bout_is_being_ridden(practice):
    practice.to_a_bout()
    practice.play()
    gloaming = practice.advance()

    assert practice.play_at(hall.SECONDS_TO_UNDO - 1, gloaming) is None
    assert "claimed" in practice.play_at(hall.SECONDS_TO_UNDO, gloaming).sentence


def test_two_processes_that_look_at_once_make_one_move(practice, monkeypatch):
    practice.start()
    practice.announce()
    other, made, make = PracticeHall(practice.campaign.pk), [], practice.hall._make

    def once_the_other_has_moved(move, seen, now):
        made.append(other.play(now))
        return make(move, seen, now)

    monkeypatch.setattr(practice.hall, "_make", once_the_other_has_moved)

    assert practice.play() is None
    assert made == [practice.campaign.actions.last()]
    # It was never tried, so it does not rest on the service refusing a repeat.
    assert practice.hall.refused == {}


def test_a_refusal_holds_up_nobody_else_and_is_tried_again(practice, monkeypatch, caplog):
    def refuse(*args, **kwargs):
        if is_refusing:
            raise Refusal("No.")
        return send(*args, **kwargs)

    send, is_refusing = dispatches.send, True
    monkeypatch.setattr(dispatches, "send", refuse)
    practice.advance()

    # Enough for everyone's papers, two orders and a note.
    made = list(filter(None, (practice.play() for _ in range(20))))

    assert {action.kind for action in made} == {"papers"}
    assert sorted(name for _, name in practice.hall.refused) == ["note", "order", "order"]
    assert caplog.records == []
    is_refusing = False
    assert practice.play() is None
    assert "sent Control" in practice.play_at(600, made[-1]).sentence


def test_a_player_whose_phone_is_taken_waits_for_whoever_has_it(practice, laptop):
    isolde = practice.hosts[0]
    practice.start()
    laptop.get(f"/p/{isolde.link}")
    laptop.get(f"/c/practice/live?panels=news-{isolde.pk}")

    assert practice.play() is None

    phones.here.clear()
    assert practice.play().sentence == ASKS_TO_HOST


def test_a_seat_whose_card_somebody_has_used_is_theirs_for_good(practice, phone_of):
    practice.start()
    phone_of(practice.hosts[0])

    assert practice.play() is None
    assert practice.hosts[0].pk not in phones.connected()


def test_each_counts_as_having_a_phone_until_they_go_quiet(practice, monkeypatch):
    monkeypatch.setattr(riding, "GOES_QUIET", 1)
    everyone = set(practice.campaign.players.values_list("pk", flat=True))
    practice.to_a_bout()
    for _ in range(4):
        judged = practice.play()
        assert phones.connected() == everyone

    assert practice.play_at(riding.SILENCE - 1, judged) is None
    assert everyone - phones.connected() == {player.pk for player in practice.hosts}
    assert "Pass 2" in practice.play_at(riding.SILENCE, judged).sentence


def test_a_loser_may_dispute_a_pass_and_rides_on_once_it_stands(practice, monkeypatch):
    monkeypatch.setattr(riding, "DISPUTES", 1)
    practice.to_a_bout()

    assert "disputed pass" in practice.play_out()[-1].sentence

    scorekeeping.answer(practice.control, Appeal.objects.get())
    assert "claimed" in practice.play().sentence


@pytest.mark.thorough
def test_they_ride_a_tilt_to_its_end_and_leave_the_result_to_control(practice):
    Tourney(practice.control, Random(1)).equip(practice.hosts)
    practice.to_a_bout(format=Format.TILT)

    practice.play_out()

    [bout] = practice.state.open_bouts
    assert bout.unconfirmed
    assert practice.hall.refused == {}
