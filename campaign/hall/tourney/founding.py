"""Making a tourney, and entering its riders. It is all set-up, so Start again keeps it."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction

from campaign.hall.roster.sheet import Faults, Grid
from campaign.hall.tourney.planning import RidersPlan, RiderStep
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
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Refusal
from campaign.services import ledger, setup, signin
from campaign.services.actions import Entry, action
from jousts.models import Announcement, Joust, Notice, Npc, PlayerSheet, Reply
from jousts.models.sheets import figures
from jousts.rules.bout import Format
from jousts.services.riders import Entrant

VENUE = "The lists"


@transaction.atomic
def create(
    name: str, by: Account | None, grid: Grid, given: Sequence[str] = (), *, key: str = ""
) -> Campaign:
    campaign = setup.create_campaign(name, by, key=key)
    if not campaign.is_tourney:
        open_the_lists(setup.control(campaign, by))
        campaign.refresh_from_db()
        enter(setup.control(campaign, by), grid, given)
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
def enter(entry: Entry, grid: Grid, given: Sequence[str] = (), digest: str = "") -> None:
    """`digest` is that of the plan that was previewed, if one was."""
    if not entry.campaign.is_tourney:
        raise Refusal("That is for a tourney. A campaign imports a cast list.")
    plan = RidersPlan(entry.campaign, grid, given)
    if plan.faults:
        raise Faults(plan.faults)
    if digest not in ("", plan.digest):
        raise Refusal("The riders have changed since that preview. Preview the list again.")
    if not plan.summary:
        raise Refusal("No row changes anything.")
    for step in plan.steps:
        if step.known and step.changes_kind:
            setup.save(step.known, {"retired": True})
        if step.known is None or step.changes_kind:
            _add(entry, step)
        elif step.changes:
            _change(step.known, step)
    changes = [
        f"{step.sheet.name}: {'; '.join(step.changes)}." for step in plan.steps if step.changes
    ]
    entry.log_private(plan.summary)
    entry.action.details = changes


def _change(rider: Entrant, step: RiderStep) -> None:
    if isinstance(rider, Npc):
        setup.save(
            rider, figures(step.sheet) | {"retired": rider.retired and not step.changes_kind}
        )
        return
    setup.save(PlayerSheet.objects.get(player=rider), figures(step.sheet))
    card = signin.new_card(rider) if step.gets_a_new_link or step.changes_kind else {}
    is_retired = rider.retired and not step.changes_kind
    setup.save(rider, {"person": step.person, "retired": is_retired, **card})


def _add(entry: Entry, step: RiderStep) -> None:
    campaign, name = entry.campaign, step.sheet.name
    namesake = setup.namesake(entry, Npc if step.is_npc else Player, name, None)
    if isinstance(namesake, Npc | Player):
        # They are changing back to what they were.
        _change(namesake, step)
    elif step.is_npc:
        campaign.npcs.create(name=name, purse_id=ledger.bank(campaign), **figures(step.sheet))
    else:
        [purse] = ledger.open_purses(campaign, Purse.Kind.PLAYER)
        player = campaign.players.create(
            name=name, person=step.person, purse=purse, code=signin.free_code()
        )
        PlayerSheet.objects.create(player=player, **figures(step.sheet))
        # A House each, for the sake of its shield.
        entry.add(Membership, player=player, house=_house(entry, name))
        entry.add(Allegiance, player=player, alliance=None)
        entry.add(Reply, joust=joust_of(campaign), player=player, attending=True)


def _house(entry: Entry, name: str) -> House:
    [purse] = ledger.open_purses(entry.campaign, Purse.Kind.HOUSE)
    arms = next(setup.free_arms(entry.campaign))
    return entry.campaign.houses.create(name=name, purse=purse, **arms)
