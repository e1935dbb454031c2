"""What one row does to its seat."""

from dataclasses import dataclass, field
from typing import Any

from campaign.hall.roster.answers import Answers, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.likeness import resembles
from campaign.hall.roster.planning.earlier import Earlier
from campaign.hall.roster.planning.names import Target
from campaign.hall.roster.reading.rows import RosterRow
from campaign.models import Alliance, House, Region
from campaign.rules.names import same_name
from campaign.rules.wording import listed
from campaign.services.cast import Seat

SPELLING = "spelling"
RECAST = "recast"


@dataclass(kw_only=True)
class Step:
    """With no seat, it makes one."""

    part: RosterRow
    seat: Seat | None
    # What the row's cells stand for.
    house: Target[House]
    alliance: Target[Alliance] | None
    region: Target[Region] | None

    name: str
    person: str
    # The role that it is given, if that changes.
    role: str | None = None
    signs_out: bool = False
    sets_house: bool = False
    sets_alliance: bool = False
    takes_region: bool = False
    # Whoever holds that region until then.
    dispossesses: Seat | None = None
    gives_up: list[Region] = field(default_factory=list)
    # The figures of its tilt sheet that change.
    figures: dict[str, int] = field(default_factory=dict)

    @property
    def changes(self) -> list[str]:
        if (seat := self.seat) is None:
            return []
        card = ", with a new card" if self.signs_out else ""
        alliance = self.alliance.name if self.alliance else "no alliance"
        region = self.region.name if self.region else ""
        changes = {
            f"renamed from {seat.name}": self.name != seat.name,
            f"now played by {self.person or 'nobody'}{card}": self.person != seat.person,
            f"now the {self.role}" if self.role else "now has no role": self.role is not None,
            f"now in {self.house.name}": self.sets_house,
            f"now in {alliance}": self.sets_alliance,
            f"now holds {region}": self.takes_region,
            f"no longer holds {listed(self.gives_up)}": bool(self.gives_up),
            "tilt sheet changed": bool(self.figures),
        }
        return [change for change, happens in changes.items() if happens]

    def fill_new_seat(self) -> None:
        self.sets_house = self.sets_alliance = True
        self.takes_region = self.region is not None and not self.region.is_retired
        self.figures, self.role = self.part.figures, self.part.role


class Comparison:
    """A cell that is as the last sheet had it does nothing, so an old sheet takes nothing back."""

    def __init__(self, step: Step, seat: Seat, earlier: Earlier, answers: Answers) -> None:
        self.step = step
        self.part = step.part
        self.seat = seat
        self.earlier = earlier
        self.answers = answers

    def fill(self, columns: list[Column], figures: dict[str, int]) -> None:
        """`figures` are those of the seat's tilt sheet, if it has one."""
        step, seat, earlier = self.step, self.seat, self.earlier
        step.name, step.person = seat.name, seat.person
        if seat.retired:
            return
        if Column.PLAYER in columns and self._is_edited(Column.PLAYER):
            step.person = self.part.player
            step.signs_out = self._is_recast()
        if self.part.character and self._is_edited("name"):
            step.name = self.part.name
        elif not self.part.character and seat.name == seat.person:
            step.name = step.person
        if Column.ROLE in columns and self.part.role != earlier.role_of[seat.pk]:
            step.role = self.part.role

        if self._means_another(Column.HOUSE, step.house):
            step.sets_house = step.house.pk != earlier.house_of[seat.pk]
        if Column.ALLIANCE in columns and self._means_another(Column.ALLIANCE, step.alliance):
            step.sets_alliance = not _is(step.alliance, earlier.alliance_of[seat.pk])
        if step.region and self._means_another(Column.REGION, step.region):
            is_theirs = earlier.holder_of.get(step.region.pk or 0) == seat.pk
            step.takes_region = not is_theirs and not step.region.is_retired

        listed_figures = earlier.cell(seat.pk, "figures") or {}
        for figure, value in self.part.figures.items():
            if value not in (figures.get(figure), listed_figures.get(figure)):
                step.figures[figure] = value

    def _is_edited(self, cell: str) -> bool:
        return bool(self.earlier.cell(self.seat.pk, cell) != getattr(self.part, cell))

    def _means_another(self, column: Column, target: Target[Any] | None) -> bool:
        written, was = getattr(self.part, column), self.earlier.cell(self.seat.pk, column)
        if was is None:
            return True
        if same_name(was, written) and key_for(column, written) not in self.answers.given:
            return False
        return not _is(target, getattr(self.earlier.listings[self.seat.pk], f"{column}_id"))

    def _is_recast(self) -> bool:
        was, now = self.seat.person, self.part.player
        # A seat that was uncast has nobody to sign out, so its printed card stays good.
        if not was or same_name(was, now):
            return False
        if not now:
            return True
        is_alike = resembles(was, now)
        answer = self.answers.choose(
            key_for("person", self.part.row),
            {SPELLING: "A spelling: the card still works", RECAST: "A recast: it needs a new card"},
            SPELLING if is_alike else RECAST,
            question=f"Is “{now}” the same person as {was}?" if is_alike else "",
            row=self.part.row,
        )
        return answer == RECAST


def _is(target: Target[Any] | None, pk: int | None) -> bool:
    """An empty cell is none. One that is yet to be made is not."""
    return pk is None if target is None else pk is not None and target.pk == pk
