import html

from django.utils.html import strip_tags

from campaign.hall.live.rendering import PanelId, render
from campaign.hall.live.state import CampaignState
from campaign.models import Campaign


def drawn(game, name, number=0):
    """A panel's words, as a fresh page would have them."""
    state, panel_id = (
        CampaignState(Campaign.objects.get(pk=game.campaign.pk)),
        PanelId(name, number),
    )
    return " ".join(html.unescape(strip_tags(render(state, [panel_id])[panel_id])).split())
