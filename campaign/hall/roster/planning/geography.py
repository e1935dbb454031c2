"""What a roster would change on the map: new neutral land, and borders joined or parted."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.hall.roster.answers import LEAVE_OUT, NEW, Answers, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.likeness import Lookalikes
from campaign.hall.roster.planning.names import SAME, Names, Target
from campaign.hall.roster.reading import Roster
from campaign.hall.roster.reading.lands import LandRow
from campaign.models import Border, Region, Renaming
from campaign.rules.names import folded
from campaign.services.cast import Cast

Land = Target[Region]


class Crossing(NamedTuple):
    """A border, from the region whose row lists it."""

    region: Land
    neighbour: Land

    def __str__(self) -> str:
        return f"{self.region.name} and {self.neighbour.name}"


class Geography:
    """As with seats, only what differs from the last sheet is changed.

    So an old sheet does not bring back a border that Control has since parted on the map.
    """

    def __init__(
        self, roster: Roster, cast: Cast, regions: Names[Region], answers: Answers
    ) -> None:
        self.cast = cast
        self.answers = answers
        self.existing = regions.existing
        self.new_lands: list[Land] = []
        self._by_name = self._known(regions)
        self._lookalikes = Lookalikes(self._by_name)
        # Every row's own region first, since a border can name one that comes later.
        rows = [(land, self._own_region(land)) for land in roster.lands]
        # By row number.
        self.neighbours = {land.row: list(self._neighbours(land, own)) for land, own in rows}
        listed = {
            frozenset((own, other)): Crossing(own, other)
            for land, own in rows
            for other in self.neighbours[land.row]
        }
        before = self._listed_before()
        self.joined = [
            crossing
            for pair, crossing in listed.items()
            if pair not in before and not self._is_joined(crossing)
        ]
        speaks_for = {own for _, own in rows} if Column.BORDERS in roster.columns else set()
        self.parted = [
            crossing
            for pair, crossing in before.items()
            if pair not in listed and crossing.region in speaks_for and self._is_joined(crossing)
        ]

    @property
    def changes(self) -> list[str]:
        """Borders of new regions go without saying."""
        return [
            *(f"{land.name} is new neutral land." for land in self.new_lands),
            *(f"{one} now share a border." for one in self.joined if all(end.pk for end in one)),
            *(f"{one} no longer share a border." for one in self.parted),
        ]

    def _known(self, regions: Names[Region]) -> dict[str, Land]:
        """By folded name: as the sheet writes it, or else as it is now, or else as it once was."""
        known = {folded(thing.name): self.existing[pk] for pk, thing in regions.things.items()}
        renamings = Renaming.objects.filter(action__campaign=self.cast.campaign).reverse()
        for old, new in renamings.values_list("old", "new"):
            if folded(new) in known:
                known.setdefault(folded(old), known[folded(new)])
        return known | {folded(written): land for written, land in regions.targets.items()}

    def _own_region(self, land: LandRow) -> Land:
        if known := self._by_name.get(folded(land.region)):
            return known
        # Rows of one sheet are taken at their word, however alike their names are.
        like = self._like(land.region)
        doubt = f"“{land.region}” is very like a region that the campaign has."
        found = self._ask(land.region, land.row, doubt) if like and like.existing else None
        return found or self._add(land.region)

    def _neighbours(self, land: LandRow, own: Land) -> Iterator[Land]:
        for written in (name for cell in land.borders for name in self._if_commas_part(cell)):
            key = key_for("border", folded(written))
            if folded(written) not in self._by_name and key not in self.answers.choices:
                doubt = f"{land.region} borders “{written}”, which is no known region."
                self._ask(written, land.row, doubt, may_leave_out=True)
            other = self._by_name.get(folded(written))
            if other and other is not own and not (other.is_retired or own.is_retired):
                yield other

    def _if_commas_part(self, written: str) -> list[str]:
        """Many will use commas. That is safe to follow when they part a region from the rest."""
        parts = [part.strip() for part in written.split(",") if part.strip()]
        is_list = any(folded(part) in self._by_name for part in parts)
        return parts if is_list and folded(written) not in self._by_name else [written]

    def _like(self, written: str) -> Land | None:
        return self._by_name.get(self._lookalikes.nearest(written) or "")

    def _ask(
        self, written: str, row: int, doubt: str, *, may_leave_out: bool = False
    ) -> Land | None:
        like = self._like(written)
        options = {SAME: f"A misspelling of {like.name}"} if like else {}
        options[NEW] = "New neutral land"
        if may_leave_out:
            options[LEAVE_OUT] = "Leave that border out"
        answer = self.answers.choose(
            key_for("border", folded(written)),
            options,
            SAME if like else NEW,
            question=f"{doubt} What is it?",
            row=row,
            is_optional=like is None,
        )
        if answer == SAME and like:
            self._by_name[folded(written)] = like
            return like
        return self._add(written) if answer == NEW else None

    def _add(self, name: str) -> Land:
        land = self._by_name[folded(name)] = Target(name)
        self._lookalikes.add(folded(name))
        self.new_lands.append(land)
        return land

    def _is_joined(self, crossing: Crossing) -> bool:
        region, neighbour = crossing
        return region.pk is not None and neighbour.pk in self.cast.neighbours(region.pk)

    def _listed_before(self) -> dict[frozenset[Land], Crossing]:
        facts = Border.objects.filter(region__campaign=self.cast.campaign, is_listed=True)
        listed = {}
        for one, other, is_joined in facts.values_list("region", "neighbour", "is_joined"):
            crossing = Crossing(self.existing[one], self.existing[other])
            listed[frozenset(crossing)] = crossing if is_joined else None
        return {pair: crossing for pair, crossing in listed.items() if crossing}
