from django import template
from django.utils.safestring import SafeString

from campaign.hall.live.drawing import Address, framed
from campaign.hall.live.scene import Scene

register = template.Library()


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str, number: int = 0) -> SafeString:
    """Draw a panel into a page. The page's socket then keeps it current."""
    request, address = context["request"], Address(name, number)
    assert address.admits(request.visitor), f"{name} is not for this visitor"
    if not hasattr(request, "scene"):
        request.scene = Scene(request.campaign)
    return framed(request.scene, address)
