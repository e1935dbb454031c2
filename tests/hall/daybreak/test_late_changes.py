"""What changes between an order's sending and its acceptance."""

import pytest

from campaign.rules.battles import Army
from tests.hall.live.drawing import drawn
from tests.pages import post

pytestmark = pytest.mark.usefixtures("no_backups")


@pytest.fixture
def sent(game, phone_of):
    game.advance_to("day_break")
    order = {
        "region": game.saltmarsh.pk,
        "players": game.jerome.pk,
        "banners": game.banner("Fen").pk,
    }
    post(phone_of(game.jerome), game.url("ledger/send/order"), **order)
    return game.campaign.actions.last().about_id


def test_a_banner_that_has_changed_hands_brings_no_stranger_to_the_attack(game, laptop, sent):
    game.cede(game.region("Fen"), game.wren, with_banner=True)
    assert "Jérôme no longer has the Fen banner" in drawn(game, "inbox")

    post(laptop, game.url(f"inbox/{sent}/accept"))

    [fight] = game.battlefield.fights.values()
    assert [one.seat.name for one in fight.sides[Army.ATTACK].fighters] == ["Jérôme"]


def test_high_noon_warns_of_an_order_still_in_the_inbox(game, laptop, sent):
    asked = post(laptop, game.url("desk/advance"), leaving=game.today.phase.pk)

    assert "1 battle order from a phone is still waiting" in asked.text
