import pytest

from campaign.hall import demo
from campaign.hall.storage import audit
from campaign.models import LedgerLine, Payout, Purse
from campaign.services.today import Today
from jousts.models import Bout, Stake
from jousts.services.round_jousts import RoundJousts


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Purse.objects.filter(kind="player").update(renown=9), "but its lines make"),
        (lambda: LedgerLine.objects.first().delete(), "does not follow"),
        (lambda: Payout.objects.update(renown=7), "but its results make"),
        (lambda: Stake.objects.update(renown=7), "but the open bouts have staked"),
    ],
)
def test_damage_is_found(game, damage, fault):
    game.to_the_lists()
    game.win()
    game.start(1, game.yelena, game.osric)
    assert audit.faults(game.campaign) == []

    damage()

    assert fault in audit.faults(game.campaign)[0]


@pytest.mark.thorough
def test_the_practice_campaign_is_sound_and_ready_to_ride(db):
    campaign = demo.make()

    today = Today.of(campaign)
    assert (campaign.houses.count(), campaign.players.count()) == (8, 32)
    assert (today.number, today.time_of_day) == (3, "high_noon")
    assert len(RoundJousts(today.round).joust_of) >= 8
    assert Bout.objects.filter(round__campaign=campaign, claims__isnull=False).exists()
    assert audit.faults(campaign) == []
