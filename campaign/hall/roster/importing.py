"""Carrying out a plan. Rows are made in bulk, since every other writer waits meanwhile."""

from campaign.hall.roster.planning import ImportPlan, RowPlan
from campaign.hall.roster.reading import Roster
from campaign.models import (
    Allegiance,
    Alliance,
    Banner,
    House,
    Membership,
    Player,
    Purse,
    Region,
    Title,
)
from campaign.rules import heraldry
from campaign.rules.kinds import Kind
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import ledger, signin
from campaign.services.actions import Entry, action


@action(Kind.SETUP, undoable=False)
def import_roster(entry: Entry, roster: Roster, previewed: str = "") -> None:
    """`previewed` is the digest of the plan that Control agreed to, if they were shown one."""
    plan = ImportPlan(entry.cast, roster)
    if previewed and previewed != plan.digest:
        raise Refusal("Not imported: the cast has changed since this preview. Preview it again.")
    houses = plan.houses | _create_houses(entry, plan.new_houses)
    alliances = plan.alliances | _create_alliances(entry, plan.new_alliances)
    players = {row: seat.pk for row, seat in plan.seats.items()}
    players |= _seat(entry, [step for step in plan.steps if step.seat is None])
    # Nothing earlier concerned a new purse, so its filling should block no undo.
    entry.subjects.clear()

    for step in plan.steps:
        _update(entry, step)
    Membership.objects.bulk_create(
        Membership(
            action=entry.action,
            player_id=players[step.part.row],
            house=houses[folded(step.part.house)],
        )
        for step in plan.steps
        if step.sets_house
    )
    Allegiance.objects.bulk_create(
        Allegiance(
            action=entry.action,
            player_id=players[step.part.row],
            alliance=alliances.get(folded(step.part.alliance)),
        )
        for step in plan.steps
        if step.sets_alliance
    )
    _grant_regions(entry, plan, houses, players)
    entry.log_private(f"The roster was imported: {plan.summary or 'nothing changed'}.")
    entry.action.details = plan.changes


def _create_houses(entry: Entry, names: list[str]) -> dict[str, House]:
    campaign, purses = (
        entry.campaign,
        ledger.open_purses(entry.campaign, Purse.Kind.HOUSE, len(names)),
    )
    houses = House.objects.bulk_create(
        House(campaign=campaign, name=name, purse=purse, **heraldry.arms(nth))
        for nth, (name, purse) in enumerate(
            zip(names, purses, strict=True), campaign.houses.count()
        )
    )
    return {folded(house.name): house for house in houses}


def _create_alliances(entry: Entry, names: list[str]) -> dict[str, Alliance]:
    purses = ledger.open_purses(entry.campaign, Purse.Kind.ALLIANCE, len(names))
    alliances = Alliance.objects.bulk_create(
        Alliance(campaign=entry.campaign, name=name, purse=purse)
        for name, purse in zip(names, purses, strict=True)
    )
    return {folded(alliance.name): alliance for alliance in alliances}


def _seat(entry: Entry, steps: list[RowPlan]) -> dict[int, int]:
    """The new players' ids, by row."""
    campaign, bank = entry.campaign, ledger.bank(entry.campaign)
    purses = ledger.open_purses(entry.campaign, Purse.Kind.PLAYER, len(steps))
    players = Player.objects.bulk_create(
        Player(campaign=campaign, name=step.name, person=step.person, purse=purse, code=code)
        for step, purse, code in zip(steps, purses, signin.free_codes(len(steps)), strict=True)
    )
    openings = (
        Tokens(
            campaign.opening_renown if step.part.renown is None else step.part.renown,
            campaign.opening_infamy if step.part.infamy is None else step.part.infamy,
        )
        for step in steps
    )
    fillings = ((bank, purse.pk, tokens) for purse, tokens in zip(purses, openings, strict=True))
    ledger.move_all(entry, fillings, "Opening tokens")
    return {step.part.row: player.pk for step, player in zip(steps, players, strict=True)}


def _update(entry: Entry, step: RowPlan) -> None:
    if (seat := step.seat) is None:
        return
    if (step.name, step.person) != (seat.name, seat.person):
        card = signin.new_card() if step.signs_out else {}
        Player.objects.filter(pk=seat.pk).update(name=step.name, person=step.person, **card)
    if step.sets_house or step.sets_alliance:
        entry.changes(seat)


def _grant_regions(
    entry: Entry, plan: ImportPlan, houses: dict[str, House], players: dict[int, int]
) -> None:
    parts = {folded(step.part.region): step.part for step in plan.steps if step.takes_region}
    charted = Region.objects.bulk_create(
        Region(campaign=entry.campaign, name=part.region, home=houses[folded(part.house)])
        for name, part in parts.items()
        if name not in plan.regions
    )
    Banner.objects.bulk_create(
        Banner(action=entry.action, campaign=entry.campaign, region=region) for region in charted
    )
    regions = plan.regions | {folded(region.name): region for region in charted}
    holders: dict[Region, int | None] = {r: None for step in plan.steps for r in step.gives_up}
    holders |= {regions[name]: players[part.row] for name, part in parts.items()}
    Title.objects.bulk_create(
        Title(action=entry.action, region=region, holder_id=holder)
        for region, holder in holders.items()
    )
    for region, holder in holders.items():
        if land := plan.cast.lands.get(region.pk):
            concerned = filter(None, (land.holder_id, holder))
            entry.changes(region, *map(Player.subject_for, concerned))
