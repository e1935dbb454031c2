from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms.base import valid
from campaign.hall.storage import shelving
from campaign.hall.storage.forms import ArchiveForm, DeletionForm
from campaign.services.today import Today
from campaign.views.access import Visit, for_control
from campaign.views.responses import go, page


@for_control
def archive(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if request.method == "POST":
        archived = valid(ArchiveForm(request.POST))["archived"]
        return go(request, reverse("home"), shelving.archive(request.actor, archived=archived))
    return page(
        request, "hall/storage/archive.html", form=DeletionForm(campaign), today=Today.of(campaign)
    )


@for_control
@require_POST
def delete(request: Visit) -> HttpResponse:
    shelving.delete(
        request.campaign, valid(DeletionForm(request.campaign, request.POST))["revision"]
    )
    return go(
        request, reverse("home"), f"{request.campaign} was deleted. A backup was taken first."
    )
