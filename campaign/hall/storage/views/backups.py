import hashlib

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.storage import drives
from campaign.hall.storage.backups import folders, retention, saving, scheduler, transfer
from campaign.hall.storage.forms import SecondFolderForm
from campaign.views.access import Visit, for_owner
from campaign.views.responses import go, page

# Less than the time after which a page gives up on its request.
WAIT_SECONDS = 5


@for_owner
def backups(request: Visit) -> HttpResponse:
    first, second = folders.first(), folders.second()
    form = SecondFolderForm(initial={"folder": second and second.parent})
    kept = retention.contents(first)
    return page(
        request,
        "hall/storage/backups.html",
        first=first,
        second=second,
        kept=kept,
        form=form,
        drives=drives.writable(),
    )


@for_owner
def status(request: Visit) -> HttpResponse:
    last = retention.newest(folders.first())
    shown = {
        "age": last and _age(last),
        # So that an old backup of a game at rest alarms nobody.
        "is_current": last and scheduler.is_current(folders.first(), transfer.source()),
        "troubles": scheduler.troubles(),
    }
    digest = hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]
    # Left alone while nothing changes, so that a screen reader announces a warning once.
    if request.GET.get("shown") == digest:
        return HttpResponse(status=204)
    return page(request, "hall/storage/backup_status.html", digest=digest, **shown)


@for_owner
@require_POST
def back_up_now(request: Visit) -> HttpResponse:
    scheduler.take(retention.Occasion.ASKED)
    if not scheduler.settle(WAIT_SECONDS):
        saying = "Backed up on this laptop. The second folder’s copy is still being written."
    elif scheduler.troubles():
        saying = "Backed up on this laptop only."
    else:
        saying = "Backed up."
    return go(request, reverse("backups"), saying)


@for_owner
@require_POST
def choose_second(request: Visit) -> HttpResponse:
    scheduler.choose_second(valid(SecondFolderForm(request.POST))["folder"])
    return go(request, reverse("backups"), "A backup is there now, and later ones will follow.")


@for_owner
@require_POST
def forget_second(request: Visit) -> HttpResponse:
    folders.forget_second()
    return go(request, reverse("backups"), "Backups now stay on this laptop.")


@for_owner
def download(request: Visit) -> HttpResponse:
    name = f"tiltyard-{timezone.localtime():%Y-%m-%d-%H%M}.sqlite3"
    return _attachment(name, saving.to_bytes())


@for_owner
def download_kept(request: Visit, name: str) -> HttpResponse:
    kept = {backup.path.name: backup.path for backup in retention.contents(folders.first())}
    try:
        return _attachment(name, kept[name].read_bytes())
    except (KeyError, OSError):
        raise Http404 from None


def _attachment(name: str, content: bytes) -> HttpResponse:
    response = HttpResponse(content, content_type="application/vnd.sqlite3")
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _age(backup: retention.Backup) -> str:
    now = timezone.now()
    if (now - backup.at).total_seconds() < 60:
        return "under a minute"
    return timesince(backup.at, now, depth=1)
