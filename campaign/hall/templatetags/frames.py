"""What the frames round Control's pages and a phone's need."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaign.hall.screens import guide_parts, tabs
from campaign.hall.screens.set_up import checklist
from campaign.hall.screens.tabs import Tab
from campaign.hall.server import stopping
from campaign.services.today import Today
from campaign.views.responses import address

register = template.Library()


@register.simple_tag(takes_context=True)
def control_tabs(context: template.Context) -> list[tuple[Tab, bool]]:
    if context["request"].visitor.is_referee:
        return _marked(context, tabs.REFEREE)
    return _marked(context, tabs.NARRATOR if context["campaign"].is_tourney else tabs.CONTROL)


@register.simple_tag(takes_context=True)
def phone_tabs(context: template.Context) -> list[tuple[Tab, bool]]:
    return _marked(context, tabs.RIDER if context["campaign"].is_tourney else tabs.PLAYER)


@register.simple_tag(takes_context=True)
def guide_to_this_screen(context: template.Context) -> str:
    """The address of its part of Control's guide."""
    request = context["request"]
    campaign, match = context.get("campaign"), request.resolver_match
    guide = (
        address(campaign, "guide") if campaign and request.visitor.role else reverse("plain-guide")
    )
    # An address that leads nowhere has no route, and its page of refusal has a masthead too.
    anchor = guide_parts.part_for(match and match.url_name)
    return f"{guide}#{anchor}" if anchor else guide


@register.inclusion_tag("hall/set_up/way_back.html", takes_context=True)
def way_back_to_set_up(context: template.Context) -> dict[str, Any]:
    """Until the first Dawn it is on the cast's page too, where an import ends."""
    request = context["request"]
    campaign, here = request.campaign, request.resolver_match.url_name
    is_setting_up = here in checklist.PAGES or (here == "cast" and not Today.of(campaign).phase)
    return {
        "campaign": campaign,
        "is_shown": is_setting_up and not (campaign.is_tourney or request.visitor.is_referee),
    }


def _marked(context: template.Context, shown: list[Tab]) -> list[tuple[Tab, bool]]:
    here = context["request"].resolver_match.url_name
    return [(tab, tab.covers(here)) for tab in shown]


@register.simple_tag(takes_context=True)
def link_to_stop(context: template.Context) -> str:
    if context["request"].visitor.is_owner and stopping.is_offered():
        return format_html('<a href="{}">Stop Tiltyard</a>', reverse("stop"))
    return ""
