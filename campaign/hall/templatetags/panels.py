from django import template
from django.utils.safestring import SafeString

from campaign.hall.live.rendering import PanelId, framed
from campaign.hall.live.state import CampaignState

register = template.Library()


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str, number: int = 0) -> SafeString:
    """Render a panel into a page. The page's socket then keeps it current."""
    request, panel_id = context["request"], PanelId(name, number)
    assert panel_id.admits(request.visitor), f"{name} is not for this visitor"
    if not hasattr(request, "campaign_state"):
        request.campaign_state = CampaignState(request.campaign)
    return framed(request.campaign_state, panel_id)
