from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaign.hall.live.hub import hub
from campaign.hall.live.rendering import PanelId
from campaign.services.snapshot import snapshot

Handler = Callable[[HttpRequest], HttpResponse]


def reply_with_panel(get_response: Handler) -> Handler:
    """Answer a form inside a panel with that panel too, so that a tap never waits for a push."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        panel_id = PanelId.parse(request.headers.get("X-Panel", ""))
        actor, visitor = getattr(request, "actor", None), getattr(request, "visitor", None)
        if panel_id and actor and visitor and panel_id.admits(visitor):
            with snapshot():
                # The taps that wait behind this one were made on seeing it.
                if recorded := actor.recorded():
                    response["X-Action"] = recorded.pk
                    response["X-Revision"] = recorded.revision
                response.write(hub.renderer(actor.campaign.pk).panel(panel_id))
        return response

    return middleware
