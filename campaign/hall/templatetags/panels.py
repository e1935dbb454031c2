from typing import Any

from django import template
from django.utils.safestring import SafeString

from campaign.hall.live.hub import hub
from campaign.hall.live.renderer import PanelRenderer
from campaign.hall.live.rendering import PanelId
from campaign.hall.realm.holders import Realm

register = template.Library()


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str, number: int = 0) -> SafeString:
    """Render a panel into a page. The page's socket then keeps it current."""
    request, panel_id = context["request"], PanelId(name, number)
    assert panel_id.admits(request.visitor), f"{name} is not for this visitor"
    return _renderer(request).for_page(request.campaign, panel_id)


@register.simple_tag(takes_context=True)
def present_realm(context: template.Context) -> Realm:
    """As the page's panels have it, and without reading it again for every phone."""
    return hub.state(context["request"].campaign).realm


def _renderer(request: Any) -> PanelRenderer:
    if not hasattr(request, "panel_renderer"):
        request.panel_renderer = hub.renderer(request.campaign.pk)
    renderer: PanelRenderer = request.panel_renderer
    return renderer
