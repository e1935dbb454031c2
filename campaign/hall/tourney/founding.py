"""Making a tourney, and entering its riders. It is all set-up, so Start again keeps it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction

from campaign.hall.tourney.reading import ListedRider
from campaign.models import (
    Account,
    Allegiance,
    Campaign,
    ClockReading,
    House,
    Membership,
    Phase,
    Player,
    Purse,
    Round,
)
from campaign.rules import heraldry
from campaign.rules.kinds import Kind
from campaign.rules.names import folded
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted
from campaign.services import ledger, setup, signin
from campaign.services.actions import Entry, action
from jousts.models import Announcement, Joust, Knockout, Notice, Npc, PlayerSheet, Reply
from jousts.models.sheets import figures
from jousts.rules.bout import Format

VENUE = "The lists"


@transaction.atomic
def create(
    name: str, by: Account | None, entrants: Sequence[ListedRider], *, key: str = ""
) -> Campaign:
    campaign = setup.create_campaign(name, by, key=key)
    if not campaign.is_tourney:
        open_the_lists(setup.control(campaign, by))
        campaign.refresh_from_db()
        enter(setup.control(campaign, by), entrants)
    return campaign


def joust_of(campaign: Campaign) -> Joust:
    return Joust.objects.filter(campaign=campaign).earliest("pk")


@action(Kind.SETUP, undoable=False)
def open_the_lists(entry: Entry) -> None:
    """All that a bout needs, and that a tourney never shows: a venue, a joust and a High Noon."""
    campaign = entry.campaign
    if campaign.houses.exists():
        raise Refusal("A campaign with a cast cannot become a tourney.")
    setup.save(campaign, {"is_tourney": True, "gifts_by_phone": False, "planned_rounds": 1})
    hosts = _house(entry, VENUE)
    venue = campaign.regions.create(name=VENUE, home=hosts)
    setup.give_regions(entry, {venue.pk: None})
    round_ = entry.add(Round, campaign=campaign, number=1)
    phase = entry.add(Phase, round=round_, time_of_day=TimeOfDay.HIGH_NOON)
    entry.add(ClockReading, phase=phase, left=timedelta(), at=entry.action.at, running=False)
    joust = entry.add(Joust, campaign=campaign)
    entry.add(Notice, joust=joust, house=hosts, venue=venue, format=Format.TILT, everyone=True)
    entry.add(Announcement, joust=joust, round=round_)
    entry.log_private("The lists were opened.")


@action(Kind.SETUP, undoable=False)
def enter(entry: Entry, entrants: Sequence[ListedRider]) -> None:
    """A name that is already entered keeps its link, and whatever the list has no column for."""
    campaign = entry.campaign
    if not campaign.is_tourney:
        raise Refusal("That is for a tourney. A campaign imports a cast list.")
    riders: list[Player | Npc] = [*campaign.players.all(), *campaign.npcs.all()]
    known, joust = {folded(rider.name): rider for rider in riders}, joust_of(campaign)
    new = [entrant for entrant in entrants if folded(entrant.sheet.name) not in known]
    if new and Knockout.objects.filter(joust=joust).exists():
        raise Refusal(f"The draw has been made without {new[0].sheet.name}. Undo the draw first.")
    for entrant in entrants:
        rider = known.get(folded(entrant.sheet.name)) or _add(entry, joust, entrant)
        row = rider if isinstance(rider, Npc) else PlayerSheet.objects.get(player=rider)
        setup.save(row, figures(replace(row.sheet(rider.name), **entrant.given)))
    told = [f"Entered: {counted(len(new), 'rider')}."]
    if replaced := len(entrants) - len(new):
        told.append(f"Changed: {counted(replaced, 'sheet')}.")
    entry.log_private(" ".join(told))


def _add(entry: Entry, joust: Joust, entrant: ListedRider) -> Player | Npc:
    campaign, name = entry.campaign, entrant.sheet.name
    if entrant.is_npc:
        bank = ledger.bank(campaign)
        return campaign.npcs.create(name=name, purse_id=bank, **figures(entrant.sheet))
    [purse] = ledger.open_purses(campaign, Purse.Kind.PLAYER)
    player = campaign.players.create(
        name=name, person=entrant.person, purse=purse, code=signin.free_code()
    )
    PlayerSheet.objects.create(player=player, **figures(entrant.sheet))
    # A House each, for the sake of its shield.
    entry.add(Membership, player=player, house=_house(entry, name))
    entry.add(Allegiance, player=player, alliance=None)
    entry.add(Reply, joust=joust, player=player, attending=True)
    return player


def _house(entry: Entry, name: str) -> House:
    [purse] = ledger.open_purses(entry.campaign, Purse.Kind.HOUSE)
    arms = heraldry.arms(entry.campaign.houses.count())
    return entry.campaign.houses.create(name=name, purse=purse, **arms)
