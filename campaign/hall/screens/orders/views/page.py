from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import valid
from campaign.forms.dispatches import PaperNoteForm
from campaign.hall.daybreak.forms import PapersForm
from campaign.hall.daybreak.travel import travel
from campaign.rules.dispatches import MAX_NOTE_LENGTH, Sort
from campaign.services import dispatches
from campaign.views.access import Visit, for_referee
from campaign.views.proposals import being_edited
from campaign.views.responses import done, page, read_back

# What a player can hand in, by the name that the page knows it by.
SLIPS = {"papers": "Papers", "order": "Order", "reply": "Reply", "loan": "Loan", "note": "Note"}


@for_referee
@require_safe
def orders(request: Visit, slip: str = "papers") -> HttpResponse:
    """`slip` is the one that its address opens."""
    proposal = being_edited(request, Sort.ORDER)
    return page(
        request,
        "hall/orders/page.html",
        slips=SLIPS,
        slip=slip,
        dispatch_id=proposal.dispatch.pk if proposal else 0,
        longest_note=MAX_NOTE_LENGTH,
    )


@for_referee
@require_POST
def take_papers(request: Visit) -> HttpResponse:
    said = valid(PapersForm(request.campaign, request.POST))
    return read_back(request, travel(request.actor, said["player"], said["destination"]))


@for_referee
@require_POST
def take_note(request: Visit) -> HttpResponse:
    said = valid(PaperNoteForm(request.campaign, request.POST))
    content = {"words": said["words"]}
    return done(request, dispatches.send(request.actor, said["player"], Sort.NOTE, content))
