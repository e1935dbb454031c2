"""Riders' sheets, for players and NPCs."""

from dataclasses import asdict, dataclass

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import valid
from campaign.forms.edits import laid_over
from campaign.services.cast import Cast
from campaign.views.access import Visit, for_referee, for_staff
from campaign.views.responses import address, go, page
from jousts.forms.sheets import NpcForm, PlayerSheetForm, SheetForm
from jousts.models import PlayerSheet, Rulings
from jousts.models.sheets import Figures
from jousts.rules.tilt.rulings import DamageRank
from jousts.rules.tilt.sheet import Sheet
from jousts.services import sheets
from jousts.services.riders import Jouster


@dataclass(frozen=True)
class ListedSheet:
    rider: Jouster
    sheet: Sheet | None = None
    base: int = 0

    @classmethod
    def of(cls, rider: Jouster, row: Figures | None, rank: DamageRank) -> "ListedSheet":
        if row is None:
            return cls(rider)
        sheet = row.sheet(str(rider))
        return cls(rider, sheet, sheet.base(rank))


@for_referee
@require_safe
def list_sheets(request: Visit) -> HttpResponse:
    campaign, rank = request.campaign, _damage_rank(request)
    rows = {row.player_id: row for row in PlayerSheet.objects.filter(player__campaign=campaign)}
    return page(
        request,
        "jousts/sheets.html",
        players=[ListedSheet.of(seat, rows.get(seat.pk), rank) for seat in Cast(campaign).playing],
        npcs=[ListedSheet.of(npc, npc, rank) for npc in campaign.npcs.order_by("retired", "name")],
    )


@for_referee
@require_safe
def derive_figures(request: Visit) -> HttpResponse:
    form, rank = PlayerSheetForm(request.GET), _damage_rank(request)
    figures = {"sheet": form.sheet, "base": form.sheet.base(rank)} if form.is_valid() else {}
    return page(request, "jousts/tilt/figures.html", **figures)


@for_referee
def write(request: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(request.campaign.players, pk=pk)
    seat = Cast(request.campaign).only([pk])[pk]
    stored = sheets.of(seat)
    if request.method == "POST":
        sheet = _filled_in(PlayerSheetForm(_edited(stored, request.POST)))
        return _back(request, sheets.write(request.actor, player, sheet))
    return page(request, "jousts/sheet.html", form=PlayerSheetForm(sheet=stored), rider=seat)


@for_staff
def add_npc(request: Visit) -> HttpResponse:
    if request.method == "POST":
        return _back(request, sheets.add_npc(request.actor, _filled_in(NpcForm(request.POST))))
    return page(request, "jousts/sheet.html", form=NpcForm())


@for_staff
def edit_npc(request: Visit, pk: int) -> HttpResponse:
    npc = get_object_or_404(request.campaign.npcs, pk=pk)
    if request.method == "POST":
        sheet = _filled_in(NpcForm(_edited(sheets.of(npc), request.POST)))
        return _back(request, sheets.edit_npc(request.actor, npc, sheet))
    form = NpcForm(sheet=sheets.of(npc))
    return page(request, "jousts/sheet.html", form=form, rider=npc, npc=npc)


@for_staff
@require_POST
def retire_npc(request: Visit, pk: int) -> HttpResponse:
    npc, retired = get_object_or_404(request.campaign.npcs, pk=pk), "restore" not in request.POST
    return _back(request, sheets.retire_npc(request.actor, npc, retired=retired))


def _edited(stored: Sheet | None, posted: QueryDict) -> QueryDict:
    return laid_over(asdict(stored), posted) if stored else posted


def _filled_in(form: SheetForm) -> Sheet:
    valid(form)
    return form.sheet


def _damage_rank(request: Visit) -> DamageRank:
    return DamageRank(Rulings.of(request.campaign).damage_rank)


def _back(request: Visit, saying: object) -> HttpResponse:
    return go(request, address(request.campaign, "sheets"), saying)
