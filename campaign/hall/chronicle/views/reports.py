"""What the Chronicle adds up."""

from django.http import HttpResponse

from campaign.hall.chronicle import honours as roll_of_honour
from campaign.hall.chronicle import past
from campaign.hall.chronicle.forms import ChartChoice, PurseChoice, RoundChoice
from campaign.hall.chronicle.realm import realm_after
from campaign.hall.chronicle.statement import Statement
from campaign.hall.chronicle.views.readers import chronicle_page, reader_id, sees_standings
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast
from campaign.services.standings import holdings
from campaign.views.access import Visit, for_player, for_staff
from jousts.display.brackets import brackets_of
from jousts.models import Joust, Knockout


def _standings(request: Visit) -> HttpResponse:
    if not sees_standings(request):
        return chronicle_page(request, "hidden")
    form = RoundChoice(request.campaign, request.GET)
    number = form.round_or_now
    then = past.standings_after(form.cast, number)
    tables = {"Houses": then.houses, "Alliances": then.alliances, "Players": then.players}
    return chronicle_page(request, "standings", form=form, number=number, tables=tables)


def _realm(request: Visit) -> HttpResponse:
    form = RoundChoice(request.campaign, request.GET)
    number = form.round_or_now
    then = realm_after(form.cast, number)
    return chronicle_page(request, "realm", form=form, number=number, realm=then)


def _brackets(request: Visit) -> HttpResponse:
    """Unless a round is asked for, those of the latest that had any."""
    form = RoundChoice(request.campaign, request.GET)
    drawn = Knockout.objects.filter(joust__campaign=request.campaign)
    number = form.round_number
    if number is None:
        number = drawn.values_list("action__round_number", flat=True).last() or 0
    ids = drawn.filter(action__round_number=number).values("joust")
    found = brackets_of(Joust.objects.filter(pk__in=ids).announced().whole(), form.cast)
    return chronicle_page(request, "brackets", form=form, brackets=found)


def _charts(request: Visit) -> HttpResponse:
    if not sees_standings(request):
        return chronicle_page(request, "hidden")
    form = ChartChoice(request.campaign, request.GET, reader_id(request))
    return chronicle_page(request, "charts", form=form)


def _honours(request: Visit) -> HttpResponse:
    found = roll_of_honour.honours(Cast(request.campaign))
    return chronicle_page(request, "honours", honours=found)


standings, my_standings = for_staff(_standings), for_player(_standings)
realm, my_realm = for_staff(_realm), for_player(_realm)
brackets, my_brackets = for_staff(_brackets), for_player(_brackets)
charts, my_charts = for_staff(_charts), for_player(_charts)
honours, my_honours = for_staff(_honours), for_player(_honours)


@for_staff
def statement(request: Visit) -> HttpResponse:
    form = PurseChoice(request.campaign, request.GET)
    if (owner := form.owner) is None:
        return chronicle_page(request, "statement", form=form)
    purses = holdings(request.campaign, [owner.purse_id, *(s.purse_id for s in form.members)])
    return chronicle_page(
        request,
        "statement",
        form=form,
        total=sum((purse.owned for purse in purses.values()), Tokens()),
        members=[(seat, purses[seat.purse_id].owned) for seat in form.members],
        statement=Statement.of(owner.purse_id, request.GET.get("page")),
    )
