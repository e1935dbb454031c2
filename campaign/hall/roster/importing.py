"""Carrying out a plan. Rows are made in bulk, since every other writer waits meanwhile."""

from collections.abc import Iterable
from typing import Any

from campaign.hall.roster.headings import Column
from campaign.hall.roster.planning import ImportPlan, columns
from campaign.hall.roster.planning.names import Target
from campaign.hall.roster.planning.steps import Step
from campaign.hall.roster.reading.lines import NAMES
from campaign.hall.roster.sheet import Faults, Grid
from campaign.hall.storage import backups
from campaign.hall.storage.backups.retention import Occasion
from campaign.models import (
    Allegiance,
    Alliance,
    Banner,
    Border,
    ColumnReading,
    House,
    Listing,
    Membership,
    Named,
    Player,
    Purse,
    Region,
    Renaming,
    Retirement,
)
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import ledger, practice, row_changes, setup, signin
from campaign.services.actions import Entry, action
from campaign.services.cast import Cast
from jousts.models import PlayerSheet
from jousts.rules.tilt.sheet import LIMITS


@action(Kind.SETUP)
def import_roster(entry: Entry, grid: Grid, given: Iterable[str] = (), previewed: str = "") -> None:
    """A question with no answer given takes its likely one.

    `previewed` is the digest of the plan that Control agreed to, if they were shown one.
    """
    plan = ImportPlan(entry.cast, grid, given)
    if previewed and previewed != plan.digest:
        raise Refusal("Not imported: the cast has changed since this preview. Preview it again.")
    if plan.faults:
        raise Faults(plan.faults)
    entry.log_private(f"The roster was imported: {plan.summary or 'nothing changed'}.")
    entry.action.details = plan.changes
    if plan.summary:
        _back_up()
        practice.end(entry)
        _Import(entry, plan).carry_out()
    else:
        entry.action.undoable = False


def _back_up() -> None:
    try:
        # This transaction holds the write lock, so nothing comes between backup and import.
        backups.take(Occasion.IMPORT)
    except Refusal as failure:
        raise Refusal(f"Nothing was imported. {failure.sentence}") from failure


class _Import:
    def __init__(self, entry: Entry, plan: ImportPlan) -> None:
        self.entry = entry
        self.campaign = entry.campaign
        self.plan = plan
        # Ids, which grow as rows are made. Players' are by row number.
        self.made: dict[Target[Any], int] = {}
        self.players = {row: seat.pk for row, seat in plan.seats.items()}

    def carry_out(self) -> None:
        self._make_houses()
        self._make_alliances()
        self._make_seats()
        self._make_regions()
        # Nothing earlier concerned a new purse, so its filling should block no undo.
        self.entry.subjects.clear()

        self._rename()
        self._enrol()
        self._merge_houses()
        self._grant_regions()
        self._write_borders()
        self._write_tilt_sheets()
        self._write_listings()
        self._remember_columns()

    def _id(self, target: Target[Any] | None) -> Any:
        return (target.pk or self.made.get(target)) if target else None

    def _note_made(self, targets: list[Target[Any]], rows: Iterable[Named]) -> None:
        made = dict(zip(targets, rows, strict=True))
        row_changes.note_made(self.entry, made.values())
        self.made |= {target: row.pk for target, row in made.items()}

    def _make_houses(self) -> None:
        targets, arms = self.plan.new_houses, setup.free_arms(self.campaign)
        purses = ledger.open_purses(self.campaign, Purse.Kind.HOUSE, len(targets))
        houses = House.objects.bulk_create(
            House(campaign=self.campaign, name=target.name, purse=purse, **next(arms))
            for target, purse in zip(targets, purses, strict=True)
        )
        self._note_made(targets, houses)

    def _make_alliances(self) -> None:
        targets = self.plan.new_alliances
        purses = ledger.open_purses(self.campaign, Purse.Kind.ALLIANCE, len(targets))
        alliances = Alliance.objects.bulk_create(
            Alliance(campaign=self.campaign, name=target.name, purse=purse)
            for target, purse in zip(targets, purses, strict=True)
        )
        self._note_made(targets, alliances)

    def _make_seats(self) -> None:
        steps = [step for step in self.plan.steps if step.seat is None]
        purses = ledger.open_purses(self.campaign, Purse.Kind.PLAYER, len(steps))
        players = Player.objects.bulk_create(
            Player(
                campaign=self.campaign,
                name=step.name,
                person=step.person,
                role=step.part.role,
                purse=purse,
                code=code,
            )
            for step, purse, code in zip(steps, purses, signin.free_codes(len(steps)), strict=True)
        )
        row_changes.note_made(self.entry, players)
        fillings = {}
        for step, player in zip(steps, players, strict=True):
            self.players[step.part.row] = player.pk
            fillings[player.purse_id] = self._opening_tokens(step)
        setup.fill_purses(self.entry, fillings)

    def _opening_tokens(self, step: Step) -> Tokens:
        renown, infamy = step.part.renown, step.part.infamy
        return Tokens(
            self.campaign.opening_renown if renown is None else renown,
            self.campaign.opening_infamy if infamy is None else infamy,
        )

    def _make_regions(self) -> None:
        targets = [*self.plan.new_regions, *self.plan.geography.new_lands]
        homes = {step.region: self._home(step) for step in self.plan.steps}
        regions = Region.objects.bulk_create(
            Region(campaign=self.campaign, name=target.name, home_id=homes.get(target))
            for target in targets
        )
        self._note_made(targets, regions)
        Banner.objects.bulk_create(
            Banner(action=self.entry.action, campaign=self.campaign, region=region)
            for region in regions
        )

    def _home(self, step: Step) -> Any:
        """The row's House, unless that has been deleted and its seat put in another."""
        return self._id(step.house) or (step.seat and step.seat.house.pk)

    def _rename(self) -> None:
        for target in self.plan.renamed:
            assert target.existing
            self.entry.add(Renaming, old=target.existing.name, new=target.name)
            row_changes.overwrite(self.entry, target.existing, {"name": target.name})
        players = self.campaign.players.in_bulk()
        for step in self.plan.steps:
            if step.seat and step.name != step.seat.name:
                self.entry.add(Renaming, old=step.seat.name, new=step.name)
            if step.seat and (step.name, step.person) != (step.seat.name, step.seat.person):
                card = signin.new_card(players[step.seat.pk]) if step.signs_out else {}
                values = {"name": step.name, "person": step.person, **card}
                row_changes.overwrite(self.entry, players[step.seat.pk], values)
            if step.seat and step.role is not None:
                row_changes.overwrite(self.entry, players[step.seat.pk], {"role": step.role})

    def _enrol(self) -> None:
        memberships, allegiances = [], []
        for step in self.plan.steps:
            whose = {"action": self.entry.action, "player_id": self.players[step.part.row]}
            if step.sets_house:
                memberships.append(Membership(**whose, house_id=self._id(step.house)))
            if step.sets_alliance:
                allegiances.append(Allegiance(**whose, alliance_id=self._id(step.alliance)))
            if step.seat and (step.sets_house or step.sets_alliance):
                self.entry.changes(step.seat)
        Membership.objects.bulk_create(memberships)
        Allegiance.objects.bulk_create(allegiances)

    def _merge_houses(self) -> None:
        """Retired and not deleted, so that undo can bring them back."""
        for merge in self.plan.merges:
            for region in merge.regions:
                row_changes.overwrite(self.entry, region, {"home_id": merge.into.pk})
            row_changes.overwrite(self.entry, merge.house, {"retired": True})
            self.entry.add(Retirement, member=merge.house.subject, is_retired=True)
            self.entry.changes(merge.house, *merge.regions)

    def _grant_regions(self) -> None:
        holders: dict[int, int | None] = dict.fromkeys(map(self._id, self.plan.geography.new_lands))
        for step in self.plan.steps:
            holders |= {region.pk: None for region in step.gives_up}
            if step.takes_region:
                holders[self._id(step.region)] = self.players[step.part.row]
        # The plan has the cast as it was, and some of these holders have only just been seated.
        self.entry.cast = Cast(self.campaign)
        setup.give_regions(self.entry, holders)

    def _write_borders(self) -> None:
        geography = self.plan.geography
        Border.objects.bulk_create(
            Border(
                action=self.entry.action,
                region_id=self._id(region),
                neighbour_id=self._id(neighbour),
                is_joined=is_joined,
                is_listed=True,
            )
            for crossings, is_joined in ((geography.joined, True), (geography.parted, False))
            for region, neighbour in crossings
        )

    def _write_tilt_sheets(self) -> None:
        new = []
        for step in self.plan.steps:
            player = self.players[step.part.row]
            if step.figures and (sheet := self.plan.tilt_sheets.get(player)):
                row_changes.overwrite(self.entry, sheet, step.figures)
            elif step.figures:
                figures = dict.fromkeys(LIMITS, 0) | step.part.figures
                new.append(PlayerSheet(player_id=player, **figures))
        row_changes.note_made(self.entry, PlayerSheet.objects.bulk_create(new), watching=LIMITS)

    def _write_listings(self) -> None:
        Listing.objects.bulk_create(
            self._listing(step) for step in self.plan.steps if not (step.seat and step.seat.retired)
        )

    def _remember_columns(self) -> None:
        layout = self.plan.roster.layout
        if layout.headings.number:
            headings, meanings = columns.digest(layout.headings), columns.settled(layout)
            self.entry.add(ColumnReading, headings=headings, meanings=meanings)

    def _listing(self, step: Step) -> Listing:
        """What this sheet has no column for stays as the last one had it."""
        part, present = step.part, self.plan.roster.columns
        listing = Listing(action=self.entry.action, player_id=self.players[part.row], cells={})
        if last := self.plan.earlier.listings.get(listing.player_id):
            listing.cells = dict(last.cells)
            listing.alliance_id, listing.region_id = last.alliance_id, last.region_id
        kept = (column for column in (*NAMES, Column.ROLE) if column in present)
        listing.cells |= {column: getattr(part, column) for column in kept}
        listing.cells["name"] = part.name
        listing.cells["figures"] = listing.cells.get("figures", {}) | part.figures
        listing.house_id = self._id(step.house)
        if Column.ALLIANCE in present:
            listing.alliance_id = self._id(step.alliance)
        if Column.REGION in present:
            listing.region_id = self._id(step.region)
        return listing
