from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.hall.chronicle import passages
from campaign.hall.chronicle.chapters import chapters
from campaign.hall.chronicle.forms import HistoryFilter
from campaign.hall.screens.chronicle.story import Story
from campaign.hall.screens.chronicle.views.readers import chronicle_page, reader_id
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from campaign.services.cast import Seat
from campaign.services.standings import holdings
from campaign.views.access import Visit, for_player, for_referee, for_staff
from campaign.views.responses import done, done_quietly


def _read(request: Visit) -> HttpResponse:
    form = HistoryFilter(request.campaign, request.GET, reader_id(request))
    mending = reader_id(request) is None and request.visitor.is_control
    page = passages.read_page(form.query(), form.reader(), form.page)
    return chronicle_page(
        request,
        "lines",
        form=form,
        page=page,
        chapters=chapters(form, page.passages, with_summaries=False),
        story=Story.asked_for(form),
        owned=_owned_by(form.open_purse, request),
        mending=mending,
        undo_from=history.undo_horizon(request.campaign) if mending else None,
    )


def _owned_by(seat: Seat | None, request: Visit) -> Tokens | None:
    return holdings(request.campaign, [seat.purse_id])[seat.purse_id].owned if seat else None


def _print(request: Visit) -> HttpResponse:
    form = HistoryFilter(request.campaign, request.GET, reader_id(request))
    found = chapters(form, passages.in_full(form.query(), form.reader()), with_summaries=True)
    return chronicle_page(request, "print", form=form, chapters=found, brief="brief" in request.GET)


whole, as_seen = for_staff(_read), for_player(_read)
whole_to_print, as_seen_to_print = for_staff(_print), for_player(_print)


@for_referee
@require_POST
def undo(request: Visit, pk: int) -> HttpResponse:
    mistake = get_object_or_404(request.campaign.actions, pk=pk)
    if request.visitor.is_referee and not history.is_for_a_referee_to_undo(
        mistake, request.account
    ):
        raise Refusal("A referee undoes only what they have just recorded. Call Control.")
    action = history.undo(request.actor, mistake)
    return done_quietly() if "X-Panel" in request.headers else done(request, action)
