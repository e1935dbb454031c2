"""A tilt in which any entry can be mended, without losing those that came after it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from jousts.rules.tilt.passes import Pass
from jousts.rules.tilt.steps import Slot, StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt


@dataclass(frozen=True)
class Draft:
    tilt: Tilt
    # Entries that a mend has left out of the tilt. Each goes back in if its turn comes.
    spare: Mapping[Slot, TiltStep] = field(default_factory=dict)

    @property
    def entered(self) -> dict[Slot, TiltStep]:
        entered, manoeuvres = {}, 0
        for entry in self.tilt.entries:
            manoeuvres += entry.step is StepKind.MANOEUVRE
            entered[Slot((manoeuvres + 1) // 2, entry.side, entry.step)] = entry
        return entered

    @property
    def waiting(self) -> dict[Slot, TiltStep]:
        return {slot: entry for slot, entry in self.spare.items() if self._is_ahead(slot)}

    @property
    def unfit(self) -> dict[Slot, TiltStep]:
        """The tilt has gone past these, or ended short of them."""
        return {slot: entry for slot, entry in self.spare.items() if not self._is_ahead(slot)}

    def back_to(self, slot: Slot) -> "Draft":
        """With that entry due again, and it and all that followed it spare."""
        entered = self.entered
        kept = list(entered).index(slot)
        tilt = self.tilt.beginning.replay(self.tilt.entries[:kept])
        return Draft(tilt, {**self.spare, **dict(list(entered.items())[kept:])})

    def enter(self, entries: Iterable[TiltStep]) -> "Draft":
        """These, and then the spare ones for as long as there is one for what is due."""
        spare, tilt = dict(self.spare), self.tilt
        for entry in entries:
            spare.pop(Slot(tilt.current.number, entry.side, entry.step), None)
            tilt = tilt.enter(entry)

        def take_spare(ridden: Pass) -> TiltStep | None:
            slot = ridden.slot
            return spare.pop(slot, None) if slot else None

        return Draft(tilt.ride(take_spare), spare)

    def entries_that_lead_to(self, later: "Draft") -> list[TiltStep]:
        """The fewest that `enter` needs to get there, since it adds the spare ones by itself."""
        added = list(later.entered.items())[len(self.tilt.entries) :]
        while len(added) > 1 and self.spare.get(added[-1][0]) == added[-1][1]:
            added.pop()
        return [entry for _, entry in added]

    def _is_ahead(self, slot: Slot) -> bool:
        due = self.tilt.current.slot
        return due is not None and self._turn(slot) >= self._turn(due)

    def _turn(self, slot: Slot) -> tuple[int, int, bool]:
        return slot.number, list(StepKind).index(slot.step), slot.side != self.tilt.current.first
