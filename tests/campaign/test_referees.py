"""What the server makes of a tap's device, actor and pass."""

from dataclasses import replace

import pytest

from campaign.models import Battle
from campaign.services import history, referees
from campaign.services.battlefield import orders
from campaign.services.battlefield.orders import Plan
from jousts.models import Bout
from tests.pages import post, text
from tests.visitors import as_control


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


@pytest.fixture
def bout(game):
    return game.start(2)


@pytest.fixture
def tap(game, laptop, bout):
    return lambda step, **fields: post(laptop, game.url(f"bouts/{bout.pk}/{step}"), **fields)


def winners(bout):
    return [row.winner for row in bout.passes.model.objects.filter(bout=bout)]


def test_only_the_device_that_last_recorded_may_go_on(tap, bout):
    tap("pass", winner=0, number=1)

    refused = tap("pass", winner=0, number=2, device="phone")

    assert refused.status_code == 422
    assert "Ada is recording bout" in text(refused)
    assert "Pass 1 went to Maud. (Ada)" in text(refused)
    assert winners(bout) == [0]


def test_taking_over_turns_the_tables_and_blocks_no_undo(game, control, tap, bout):
    tap("pass", winner=0, number=1)
    first = game.campaign.actions.last()

    tap("take-over", device="phone")

    assert tap("pass", winner=1, number=2).status_code == 422
    history.undo(control, first)
    assert winners(bout) == []


def test_a_pass_is_recorded_only_as_the_pass_that_it_names(tap, bout):
    tap("pass", winner=0, number=1)

    assert "for pass 1, and this is pass 2" in text(tap("pass", winner=0, number=1))
    assert "for pass 3" in text(tap("lift", showing_0=1, showing_1=1, number=3))
    assert winners(bout) == [0]


def test_a_riders_seal_takes_nothing_over_and_makes_no_pass_stale(game, tap, bout, phone_of):
    tap("pass", winner=0, number=1)
    seen = game.campaign.actions.last().revision
    seal = {"number": 2, "count": 1, "face": 1, "device": "phone"}
    post(phone_of(game.maud), game.url(f"ledger/bouts/{bout.pk}/seal"), **seal)

    tap("pass", winner=1, number=2, as_of=seen)

    assert bout.claims.model.objects.count() == 1
    assert winners(bout) == [0, 1]


def test_the_other_version_keeps_a_seal_covered(tap):
    tap("seal", side=0, number=1, count=4, face=6)

    refused = text(tap("pass", winner=0, number=1, device="phone"))

    assert "Maud sealed a claim" in refused
    assert "4 × 6" not in refused


def test_a_page_that_names_another_actor_is_refused(game, ada, bout, phone_of):
    claim = {"number": 1, "count": 1, "face": 1}
    phone, url = phone_of(game.soren), game.url(f"ledger/bouts/{bout.pk}/seal")
    other = as_control(type(ada).objects.create(name="Bea", is_owner=True))

    assert "signed in as Søren" in text(post(phone, url, actor=game.maud.subject, **claim))
    assert "signed in as Bea" in text(
        post(other, game.url("clock/pause"), actor=f"account:{ada.pk}")
    )
    assert f'data-actor="{game.soren.subject}"' in text(phone.get(game.url("ledger")))
    assert post(phone, url, actor=game.soren.subject, **claim).status_code == 200


def test_a_repeat_is_answered_as_recorded_though_its_form_no_longer_fits(game, laptop):
    award = {"players": game.wren.pk, "renown": 1, "reason": "x", "deed": "award", "key": "one"}
    post(laptop, game.url("purses/award"), **award)
    game.campaign.players.filter(pk=game.wren.pk).update(retired=True)

    again = post(laptop, game.url("purses/award"), **award)

    assert (again.status_code, game.purse(game.wren)) == (200, (4, 3))


def test_a_slip_like_a_bout_of_its_round_is_asked_about(game, laptop):
    def enter(**changes):
        riders = {"challenger": game.soren.pk, "challenged": game.maud.pk}
        slip = riders | {"round": 1, "renown_0": 1, "renown_1": 1, "ending": "1"} | changes
        return post(laptop, game.url("bouts/late"), **slip).status_code

    game.win(1)

    assert enter() == 422
    assert Bout.objects.count() == 1
    assert enter(ending="0") == 200
    assert enter(sure="yes") == 200


def test_so_is_a_second_order_from_one_house_on_one_target(game, laptop):
    order = {"region": game.saltmarsh.pk, "house": game.ashgrove.pk}
    post(laptop, game.url("battles/new"), **order)

    asked = post(laptop, game.url("battles/new"), **order)
    assert "Ashgrove already attacks Saltmarsh this round." in text(asked)
    assert Battle.objects.count() == 1

    post(laptop, game.url("battles/new"), sure="yes", **order)
    assert Battle.objects.count() == 2


def test_whoever_took_a_battles_order_is_not_its_referee(game, control):
    game.advance_to("day_break")
    plan, flying = Plan(game.saltmarsh, game.ashgrove), [game.banner("Fen")]
    order = orders.order(replace(control, device="phone"), plan, [], flying)
    battle = Battle.objects.get(pk=order.about_id)
    game.advance_to("high_noon")

    orders.infiltrate(replace(control, device="laptop"), battle, is_infiltrating=True)

    assert referees.last_refereed(battle).device == "laptop"
