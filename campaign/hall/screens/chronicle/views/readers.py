"""The Chronicle's pages are the same for staff and players, in a different frame."""

from typing import Any

from django.http import HttpResponse

from campaign.hall.chronicle.line_counts import lines_seen_by
from campaign.views.access import Access, Visit
from campaign.views.responses import page


def reader_id(request: Visit) -> int | None:
    """By the address, not the session: Control's laptop may be signed in as a player too."""
    return request.player.pk if request.access is Access.PLAYER else None


def sees_standings(request: Visit) -> bool:
    return reader_id(request) is None or not request.campaign.standings_hidden


def chronicle_page(request: Visit, name: str, **context: Any) -> HttpResponse:
    sees_all = reader_id(request) is None
    return page(
        request,
        f"hall/chronicle/{name}.html",
        frame="control.html" if sees_all else "phone.html",
        my="" if sees_all else "my-",
        sees_all=sees_all,
        sees_standings=sees_standings(request),
        lines_shown=lambda: _lines_shown(request),
        **context,
    )


def _lines_shown(request: Visit) -> int:
    """From this the browser works out how many lines are new."""
    if (player_id := reader_id(request)) is None:
        return request.campaign.revision
    return lines_seen_by(request.campaign, [player_id])[player_id]
