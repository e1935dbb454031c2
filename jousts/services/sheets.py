"""Writing sheets for players and NPCs. They are set-up, so there is nothing to undo."""

from campaign.models import Player, Renaming
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, ledger, setup
from campaign.services.actions import Entry, action
from jousts.models import Npc, PlayerSheet, Seed
from jousts.models.sheets import figures
from jousts.rules.tilt.sheet import LIMITS, Sheet
from jousts.services.riders import Jouster


def of(rider: Jouster) -> Sheet | None:
    row = rider if isinstance(rider, Npc) else PlayerSheet.objects.filter(player=rider.pk).first()
    return row.sheet(str(rider)) if row else None


def described(sheet: Sheet) -> str:
    said = (f"{LIMITS[field].label} {value}" for field, value in figures(sheet).items() if value)
    return f"{', '.join(said)}."


@action(Kind.SETUP, undoable=False)
def write(entry: Entry, player: Player, sheet: Sheet) -> None:
    seat = entry.seat(player)
    PlayerSheet.objects.update_or_create(player=player, defaults=figures(sheet))
    entry.log_private(f"{seat}'s sheet was saved: {described(sheet)}", to=[seat.pk])


@action(Kind.SETUP, undoable=False)
def add_npc(entry: Entry, sheet: Sheet) -> None:
    _require_free_name(entry, sheet.name)
    bank = ledger.bank(entry.campaign)
    npc = entry.campaign.npcs.create(name=sheet.name, purse_id=bank, **figures(sheet))
    entry.action.about = npc.subject
    entry.log_private(f"The NPC {npc} was added: {described(sheet)}")


@action(Kind.SETUP, undoable=False)
def edit_npc(entry: Entry, npc: Npc, sheet: Sheet) -> None:
    if sheet.name != npc.name:
        _require_free_name(entry, sheet.name, besides=npc)
        entry.add(Renaming, old=npc.name, new=sheet.name)
    entry.campaign.npcs.filter(pk=npc.pk).update(name=sheet.name, **figures(sheet))
    renamed = "" if sheet.name == npc.name else f", as {sheet.name}"
    entry.log_private(f"{npc}'s sheet was saved{renamed}: {described(sheet)}")


@action(Kind.SETUP, undoable=False)
def retire_npc(entry: Entry, npc: Npc, *, retired: bool = True) -> None:
    seeded = Seed.objects.filter(npc=npc, knockout__joust__announcement__round=entry.today.round)
    if retired and seeded.exists():
        cast_changes.ask_before_retiring_from_a_draw(entry, npc)
    entry.campaign.npcs.filter(pk=npc.pk).update(retired=retired)
    entry.log_private(f"The NPC {npc} was {'retired' if retired else 'restored'}.")


def _require_free_name(entry: Entry, name: str, besides: Npc | None = None) -> None:
    if other := setup.namesake(entry, Npc, name, besides):
        raise Refusal(f"There is already an NPC called {other}.", field="name")
