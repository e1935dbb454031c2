"""Where a screen ends up after the game has moved to another laptop."""

from django.test import Client

from campaign.models import Account
from campaign.services import accounts
from tests.visitors import as_referee


def test_a_fresh_link_takes_a_referee_to_their_table(game, ada):
    as_referee(ada, "Rex")
    token = accounts.invite_back(Account.objects.get(name="Rex"), ada)

    landed = Client().post(f"/welcome/{token}", follow=True)

    assert landed.request["PATH_INFO"] == game.url("my-table")


def test_only_a_screen_whose_campaign_is_missing_looks_again_by_itself(game, laptop):
    waiting, lost = Client().get("/c/autumn/herald"), laptop.get(game.url("bouts/999"))

    assert (waiting.status_code, waiting["Refresh"]) == (404, "10")
    assert (lost.status_code, lost.get("Refresh")) == (404, None)
