from django.http import Http404, HttpResponse

from campaign.hall.server import stopping
from campaign.hall.storage.backups import scheduler
from campaign.views.access import Visit, for_owner, not_a_tap
from campaign.views.responses import page

BACKUP_SECONDS = 20


@for_owner
@not_a_tap
def stop(request: Visit) -> HttpResponse:
    if not (stopping.is_offered() and stopping.stop_soon):
        raise Http404
    if request.method != "POST":
        return page(request, "hall/server/stop.html")
    # Now, so that the page can say whether the stick has everything.
    scheduler.catch_up()
    is_written = scheduler.settle(BACKUP_SECONDS)
    troubles = scheduler.troubles() if is_written else ["The last backup was not finished."]
    stopping.stop_soon()
    return page(request, "hall/server/stopped.html", troubles=troubles)
