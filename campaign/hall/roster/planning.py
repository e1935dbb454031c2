"""What a roster would change in a campaign. The preview shows this, and the import does it.

A House, alliance or region is compared with what set-up last said, not with how things stand. So an
old sheet takes back nothing that has happened in play, and an edited cell still takes effect.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from campaign.hall.roster.headings import Column
from campaign.hall.roster.matching import SetUp, match
from campaign.hall.roster.reading import Roster, RosterRow
from campaign.hall.roster.sheet import Faults
from campaign.models import Named, Region
from campaign.rules.names import folded
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast, Seat

N = TypeVar("N", bound=Named)


@dataclass
class RowPlan:
    """What one row does. With no seat, it makes one."""

    part: RosterRow
    seat: Seat | None
    name: str
    person: str
    sets_house: bool = False
    sets_alliance: bool = False
    takes_region: bool = False
    gives_up: list[Region] = field(default_factory=list)

    @property
    def house(self) -> str:
        return self.seat.house.name if self.seat and not self.sets_house else self.part.house

    @property
    def signs_out(self) -> bool:
        """A seat that was uncast has nobody to sign out, so its printed card stays good."""
        was = self.seat.person if self.seat else ""
        return bool(was) and folded(was) != folded(self.person)

    @property
    def changes(self) -> list[str]:
        part, seat = self.part, self.seat
        if seat is None:
            return []
        card = ", with a new card" if self.signs_out else ""
        changes = {
            f"renamed from {seat.name}": self.name != seat.name,
            f"now played by {self.person or 'nobody'}{card}": self.person != seat.person,
            f"now in {part.house}": self.sets_house,
            f"now in {part.alliance or 'no alliance'}": self.sets_alliance,
            f"now holds {part.region}": self.takes_region,
            f"no longer holds {listed(self.gives_up)}": bool(self.gives_up),
        }
        return [change for change, happens in changes.items() if happens]


class ImportPlan:
    def __init__(self, cast: Cast, roster: Roster) -> None:
        self.cast = cast
        self.roster = roster
        self.set_up = SetUp.of(cast.campaign)
        self.houses = _by_name(cast.houses.values(), {part.house for part in roster.parts})
        self.alliances = _by_name(cast.alliances.values(), {part.alliance for part in roster.parts})
        regions = [land.region for land in cast.lands.values()]
        self.regions = _by_name(regions, {part.region for part in roster.parts})
        self.seats = match(roster.parts, cast, self.set_up)
        self.steps = [self._step(part, self.seats.get(part.row)) for part in roster.parts]
        self._release_regions()
        if faults := [*self._retired(), *self._namesakes()]:
            raise Faults(faults)

    @property
    def new_houses(self) -> list[str]:
        return _missing((s.part.house for s in self.steps if s.sets_house), self.houses)

    @property
    def new_alliances(self) -> list[str]:
        return _missing((s.part.alliance for s in self.steps if s.sets_alliance), self.alliances)

    @property
    def new_regions(self) -> list[str]:
        return _missing((s.part.region for s in self.steps if s.takes_region), self.regions)

    @property
    def summary(self) -> str:
        """Empty when there is nothing to do."""
        counts = {
            "new House": len(self.new_houses),
            "new seat": len(self.steps) - len(self.seats),
            "new region": len(self.new_regions),
            "new alliance": len(self.new_alliances),
            "changed seat": len(self.changes),
        }
        said = [counted(count, thing) for thing, count in counts.items() if count]
        return listed(said) if said else ""

    @property
    def changes(self) -> list[str]:
        return [f"{s.name} of {s.house}: {'; '.join(s.changes)}." for s in self.steps if s.changes]

    @property
    def digest(self) -> str:
        """Tells whether this is still the plan that a preview showed."""
        return hashlib.sha256(ascii((self.summary, self.changes)).encode()).hexdigest()

    @property
    def notes(self) -> list[str]:
        """What the import leaves alone, where someone might expect otherwise."""
        notes = [note for step in self.steps for note in self._left_alone(step)]
        named = {seat.pk for seat in self.seats.values()}
        if absent := [seat for seat in self.cast.playing if seat.pk not in named]:
            who = listed(absent) if len(absent) <= 10 else counted(len(absent), "seat")
            notes.append(f"Not on this roster, and left in the campaign: {who}.")
        if self.seats and {Column.RENOWN, Column.INFAMY} & set(self.roster.columns):
            notes.append("Renown and infamy are given only to new seats. Other ledgers stay.")
        return notes

    def _step(self, part: RosterRow, seat: Seat | None) -> RowPlan:
        if seat and seat.retired:
            return RowPlan(part, seat, seat.name, seat.person)
        region = self.regions.get(folded(part.region))
        is_on_offer = bool(part.region) and not (region and region.retired)
        if seat is None:
            return RowPlan(
                part,
                None,
                part.name,
                part.player,
                sets_house=True,
                sets_alliance=True,
                takes_region=is_on_offer,
            )
        house = self.cast.houses[self.set_up.house_of[seat.pk]]
        alliance = self.cast.alliances.get(self.set_up.alliance_of[seat.pk] or 0)
        is_realigned = folded(part.alliance) != folded(alliance.name if alliance else "")
        is_theirs = region is not None and self.set_up.holder_of[region.pk] == seat.pk
        return RowPlan(
            part,
            seat,
            part.character or (part.player if seat.name == seat.person else seat.name),
            part.player if Column.PLAYER in self.roster.columns else seat.person,
            sets_house=folded(part.house) != folded(house.name),
            sets_alliance=Column.ALLIANCE in self.roster.columns and is_realigned,
            takes_region=is_on_offer and not is_theirs,
        )

    def _release_regions(self) -> None:
        """A region written over another replaces it, or a mended typo would be a second banner."""
        named = {folded(part.region) for part in self.roster.parts}
        takers = {step.seat.pk: step for step in self.steps if step.seat and step.takes_region}
        for name, region in self.regions.items():
            holder = self.cast.lands[region.pk].holder_id
            if (
                name not in named
                and holder in takers
                and holder == self.set_up.holder_of[region.pk]
            ):
                takers[holder].gives_up.append(region)

    def _retired(self) -> Iterator[str]:
        for step in self.steps:
            house = self.houses.get(folded(step.part.house)) if step.sets_house else None
            alliance = (
                self.alliances.get(folded(step.part.alliance)) if step.sets_alliance else None
            )
            for body in (house, alliance):
                if body and body.retired:
                    yield f"Row {step.part.row}: {body} has been retired. Restore it first."

    def _namesakes(self) -> Iterator[str]:
        """Play can have moved a character into the House where a row would seat another."""
        before = {pk: (folded(s.house.name), folded(s.name)) for pk, s in self.cast.seats.items()}
        taken = Counter(before.values())
        arrivals = []
        for step in self.steps:
            was = before[step.seat.pk] if step.seat else None
            if (place := (folded(step.house), folded(step.name))) != was:
                taken.subtract([was] if was else [])
                taken[place] += 1
                arrivals.append((step, place))
        for step, place in arrivals:
            if taken[place] > 1:
                yield (
                    f"Row {step.part.row}: {step.house} already has a character called {step.name}."
                )

    def _left_alone(self, step: RowPlan) -> Iterator[str]:
        part, seat = step.part, step.seat
        if seat and seat.retired:
            yield f"Row {part.row}: {seat} stays retired."
            return
        if region := self.regions.get(folded(part.region)):
            holder = self.cast.seats.get(self.cast.lands[region.pk].holder_id or 0)
            if region.retired:
                yield f"Row {part.row}: {region} stays retired."
            elif not step.takes_region and holder != seat:
                yield f"Row {part.row}: {region} has since gone to {holder or 'nobody'}, and stays."
        if seat and not step.sets_house and folded(part.house) != folded(seat.house.name):
            yield f"Row {part.row}: {seat.name} has since moved to {seat.house}, and stays."
        if seat and not step.sets_alliance and Column.ALLIANCE in self.roster.columns:
            now = seat.alliance.name if seat.alliance else ""
            if folded(now) != folded(part.alliance):
                yield f"Row {part.row}: {seat} is now in {now or 'no alliance'}, and stays."


def _by_name(things: Iterable[N], as_written: set[str]) -> dict[str, N]:
    """Where stored data holds two spellings of one name, the sheet means the one that it uses."""
    exact_last = sorted(things, key=lambda thing: thing.name in as_written)
    return {folded(thing.name): thing for thing in exact_last}


def _missing(names: Iterable[str], known: Iterable[str]) -> list[str]:
    taken = set(known)
    return [name for name in dict.fromkeys(names) if name and folded(name) not in taken]
