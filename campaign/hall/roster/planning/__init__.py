"""What a roster would change in a campaign. The preview shows this, and the import does it."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from campaign.hall.roster.answers import Answers
from campaign.hall.roster.headings import Column
from campaign.hall.roster.planning import cautions, checks, columns, merges, notes
from campaign.hall.roster.planning.earlier import Earlier
from campaign.hall.roster.planning.geography import Geography
from campaign.hall.roster.planning.matching import Matching
from campaign.hall.roster.planning.names import N, Names, Target
from campaign.hall.roster.planning.steps import Comparison, Step
from campaign.hall.roster.reading import Roster
from campaign.hall.roster.reading.rows import RosterRow
from campaign.hall.roster.sheet import Grid, first_few
from campaign.rules import titles
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast
from jousts.models import PlayerSheet
from jousts.models.sheets import figures


class ImportPlan:
    def __init__(self, cast: Cast, grid: Grid, given: Iterable[str] = ()) -> None:
        self.cast = cast
        given = list(given)
        self.answers = answers = Answers([*columns.remembered(cast.campaign, grid, given), *given])
        self.earlier = earlier = Earlier(cast.campaign)
        # The name of a retired House, such as one that was merged, can still be a slip.
        standing = [house.name for house in cast.houses.values() if not house.retired]
        self.roster = Roster(grid, answers, standing)
        self.tilt_sheets = {
            sheet.player_id: sheet
            for sheet in PlayerSheet.objects.filter(player__campaign=cast.campaign)
        }
        regions = [land.region for land in cast.lands.values()]
        self.houses = Names(Column.HOUSE, cast.houses.values(), earlier, answers)
        self.alliances = Names(Column.ALLIANCE, cast.alliances.values(), earlier, answers)
        self.regions = Names(Column.REGION, regions, earlier, answers)
        self.names: list[Names[Any]] = [self.houses, self.alliances, self.regions]

        # Houses come first, since a seat is mostly known by its House and its name.
        parts = self.roster.parts
        self.seats = Matching(parts, cast, earlier, self.houses).whatever_the_house()
        self._settle(self.houses, earlier.house_of)
        self.seats = Matching(parts, cast, earlier, self.houses).settle(answers)
        self._settle(self.alliances, earlier.alliance_of)
        self._settle(self.regions, {seat: pk for pk, seat in earlier.holder_of.items() if seat})

        self.steps = [self._step(part) for part in parts]
        self._release_regions()
        self.merges = list(merges.agreed(self.steps, cast, answers))
        self.geography = Geography(self.roster, cast, self.regions, answers)
        self.changes = self._changes()
        self.faults = self.roster.faults or checks.faults(self.steps, cast, self.tilt_sheets)

    @property
    def new_houses(self) -> list[Target[Any]]:
        return _new(step.house for step in self.steps if step.sets_house)

    @property
    def new_alliances(self) -> list[Target[Any]]:
        return _new(step.alliance for step in self.steps if step.sets_alliance)

    @property
    def new_regions(self) -> list[Target[Any]]:
        """Besides neutral land."""
        return _new(step.region for step in self.steps if step.takes_region)

    @property
    def renamed(self) -> list[Target[Any]]:
        return [one for names in self.names for one in names.existing.values() if one.is_renamed]

    @property
    def summary(self) -> str:
        """Empty when there is nothing to do."""
        counts = {
            "new House": len(self.new_houses),
            "new seat": len(self.steps) - len(self.seats),
            "new region": len(self.new_regions),
            "new neutral region": len(self.geography.new_lands),
            "new border": len(self.geography.joined),
            "parted border": len(self.geography.parted),
            "new alliance": len(self.new_alliances),
            "changed seat": sum(bool(step.changes) for step in self.steps),
            "changed name": len(self.renamed),
            "merged House": len(self.merges),
        }
        said = [counted(count, thing) for thing, count in counts.items() if count]
        return listed(said) if said else ""

    @property
    def digest(self) -> str:
        """Tells whether this is still the plan that a preview showed."""
        rows = [(step.part.row, step.seat and step.seat.pk, step.house.pk) for step in self.steps]
        return hashlib.sha256(ascii((self.summary, self.changes, rows)).encode()).hexdigest()

    @property
    def cautions(self) -> list[str]:
        of_rows = [
            f"Row {step.part.row}: {caution}"
            for step in self.steps
            for caution in cautions.of_step(step, self.earlier)
        ]
        return [*first_few(of_rows), *cautions.of_own_names(self.steps)]

    @property
    def notes(self) -> list[str]:
        if self.roster.faults:
            # A row that could not be read would count as a player who has been left off.
            return list(self.roster.notes)
        return [*self.roster.notes, *notes.left_alone(self.steps, self.cast, self.roster.columns)]

    def _settle(self, names: Names[Any], of_seat: dict[int, Any]) -> None:
        had = {row: of_seat.get(seat.pk) for row, seat in self.seats.items()}
        sizes = Counter(of_seat.get(seat.pk) for seat in self.cast.playing)
        names.settle(self.roster.parts, had, sizes)

    def _step(self, part: RosterRow) -> Step:
        step = Step(
            part=part,
            seat=self.seats.get(part.row),
            house=self.houses.targets[part.house],
            alliance=self.alliances.of(part),
            region=self.regions.of(part),
            name=part.name,
            person=part.player,
        )
        if step.seat is None:
            step.fill_new_seat()
        else:
            sheet = self.tilt_sheets.get(step.seat.pk)
            comparison = Comparison(step, step.seat, self.earlier, self.answers)
            comparison.fill(self.roster.columns, figures(sheet) if sheet else {})
        if step.takes_region and step.region and step.region.existing:
            self._mind_the_holder(step, step.region.existing.pk)
        return step

    def _mind_the_holder(self, step: Step, region_id: int) -> None:
        """A sheet says who began with a region. It never takes back what was won in play."""
        holder = self.cast.seat(self.cast.lands[region_id].holder_id)
        if holder is None or holder == step.seat:
            return
        if region_id in self._moved_by_play:
            step.takes_region = False
        else:
            step.dispossesses = holder

    @cached_property
    def _moved_by_play(self) -> set[int]:
        """The regions whose holder has them by a bout, a battle or a hand-over since play began."""
        last = {grant.region_id: grant for grant in titles.in_order(self.cast.grants)}
        return {pk for pk, grant in last.items() if not grant.is_from_set_up}

    def _release_regions(self) -> None:
        """A region written over another is held in its place, and not as well."""
        named = {step.region.pk for step in self.steps if step.region}
        takers = {step.seat.pk: step for step in self.steps if step.seat and step.takes_region}
        for pk, land in self.cast.lands.items():
            holder = land.holder_id
            if pk not in named and holder in takers and holder == self.earlier.holder_of[pk]:
                takers[holder].gives_up.append(land.region)

    def _changes(self) -> list[str]:
        changes = [f"{one.existing} is now called {one.name}." for one in self.renamed]
        for step in self.steps:
            if step.seat and step.changes:
                house = step.house if step.sets_house else self.houses.existing[step.seat.house.pk]
                changes.append(f"{step.name} of {house.name}: {'; '.join(step.changes)}.")
            if step.dispossesses and step.region:
                changes.append(f"{step.name} takes {step.region.name} from {step.dispossesses}.")
        return [*changes, *(merge.sentence for merge in self.merges), *self.geography.changes]


def _new(targets: Iterable[Target[N] | None]) -> list[Target[N]]:
    return [target for target in dict.fromkeys(targets) if target and not target.existing]
