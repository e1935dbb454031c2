"""While any screen is open, pages share one state with the panels. No page may change it."""

from campaign.hall.live.hub import hub
from campaign.hall.live.rendering import render
from campaign.hall.live.room import Room
from campaign.hall.live.state import CampaignState
from campaign.models import Campaign
from tests.hall.live.test_panels import Screens
from tests.routes import routes


def test_opening_every_page_changes_nothing_that_the_panels_show(
    ids, game, client_for, no_backups, monkeypatch
):
    campaign = Campaign.objects.get(pk=game.campaign.pk)
    monkeypatch.setitem(hub.rooms, campaign.pk, Room(campaign.pk))
    shared, on_show = hub.state(campaign), Screens(game).on_show()

    for route in routes():
        client_for[route.access].get(route.path("spring", **ids))

    assert hub.state(campaign) is shared
    shared.drawn.clear()
    seen, fresh = render(shared, on_show), render(CampaignState(campaign), on_show)
    assert [panel for panel in on_show if seen[panel] != fresh[panel]] == []
