"""What a socket would push, for a browser that is refused one."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.forms.base import Form, valid
from campaign.hall.live import rendering
from campaign.hall.live.hub import hub
from campaign.services.presence import onlookers, phones
from campaign.views.access import Visit, for_anyone


class PollForm(Form):
    panels = forms.CharField(required=False)
    # The era and the revision that the page has. Without them, it is sent every panel.
    era = forms.CharField(required=False)
    since = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


@for_anyone
@require_safe
def poll(request: Visit) -> HttpResponse:
    campaign, asked = request.campaign, valid(PollForm(request.GET))
    panel_ids = rendering.admitted(asked["panels"], request.visitor)
    if panel_ids is None:
        raise PermissionDenied
    onlookers.note(campaign.pk)
    phones.note(rendering.players_of(panel_ids))
    since = asked["since"] if asked["era"] == campaign.era else None
    # Most often nothing has happened, and then nothing more is read.
    is_current = since == campaign.revision and not rendering.restless(panel_ids)
    panels = "" if is_current else hub.renderer(campaign.pk).changed(campaign, panel_ids, since)
    push = f"{rendering.beat(campaign.era, campaign.revision)}\n{panels}"
    return HttpResponse(push, content_type="text/plain; charset=utf-8")


@for_anyone
def ping(request: Visit) -> HttpResponse:
    """Screens ask here before reconnecting: browsers slow down after many failed sockets."""
    return HttpResponse(status=204)
